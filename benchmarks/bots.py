"""How well the bots play.

python benchmarks/bots.py solo|goals|tables|expansions|against-greedy|planned|search [--games N] [--seed S] [--jobs J]
"""

import argparse
from collections import Counter
from time import process_time

import clinicplay
from clinicplay.clinic.expansions import BOXES, EXPANSIONS
from clinicplay.clinic.rules.solo import GOALS
from clinicplay.simulation.intervals import mean, wilson

TOP_TITLE = 81
RIVALS = {"sabbath-days": ["thrifty", "thrifty"], "eye-spy": ["rush", "hunt"], "clinic": ["greedy", "greedy"]}
TABLES = {
    "the 3x3 board": {"board": "3x3"},
    "no parking on the rim": {"rules": {"rim_parking": False}},
    "every patient pays $14": {"rules": {"patient_fees": (14, 14, 14, 14)}},
    "4 rounds of 4 actions": {"rules": {"rounds": 4, "actions_per_round": 4}},
    **{box: {"expansions": list(names)} for box, names in BOXES.items()},
}


def spread(values: list[float]) -> str:
    return "{:.1f} ({:.1f} to {:.1f})".format(*mean(values))


def share(count: int, games: int) -> str:
    return "{:.0%} ({:.0%} to {:.0%})".format(*wilson(count, games))


def played(bots: list[str], games: int, seed: int, **options: object) -> tuple[list[clinicplay.Game], float]:
    """The games, and the processor's seconds for each. They are played here, as replaying one takes as long again."""
    began, found = process_time(), []
    for number in range(games):
        found.append(game := clinicplay.new_game("clinic", seed=seed + number, players=len(bots), **options))
        while not game.is_over:
            game.step(dict(zip(game.seats, bots, strict=True)))
    return found, (process_time() - began) / games


def solo(games: int, seed: int, jobs: int | None) -> None:
    for bot in ("greedy", "expert"):
        ends, seconds = played([bot], games, seed)
        scores = [game.scores["p1"] for game in ends]
        top = share(sum(score >= TOP_TITLE for score in scores), games)
        print(f"{bot}: {spread(scores)}, {min(scores)} to {max(scores)}; {TOP_TITLE}+ in {top}; {seconds:.2f} s")
        clinics = [game.view().players["p1"] for game in ends]
        built = Counter(tile for me in clinics for tile in {*me.tiles.values(), *["conveyor"] * bool(me.conveyors)})
        print("  games with each component:", dict(built.most_common()), flush=True)


def goals(games: int, seed: int, jobs: int | None) -> None:
    for goal in GOALS:
        ends, _ = played(["expert"], games, seed, goal=goal)
        scores, met = [game.scores["p1"] for game in ends], [game for game in ends if game.winners]
        top = sum(game.scores["p1"] >= TOP_TITLE for game in met)
        print(f"{goal}: met in {len(met)} of {games}, {top} with the top title; score {spread(scores)}", flush=True)


def tables(games: int, seed: int, jobs: int | None) -> None:
    for name, options in TABLES.items():
        greedy, expert = (played([bot], games, seed, **options)[0] for bot in ("greedy", "expert"))
        scores = [[game.scores["p1"] for game in ends] for ends in (greedy, expert)]
        gains = spread([better - plain for plain, better in zip(*scores, strict=True)])
        wins = [sum(bool(game.winners) for game in ends) for ends in (greedy, expert)]
        print(
            f"{name}: greedy {spread(scores[0])}, expert {spread(scores[1])}, more by {gains}; won {wins}", flush=True
        )


def expansions(games: int, seed: int, jobs: int | None) -> None:
    plain = [game.scores["p1"] for game in played(["expert"], games, seed)[0]]
    for name in EXPANSIONS:
        ends, _ = played(["expert"], games, seed, expansions=[name])
        changes = spread([game.scores["p1"] - score for game, score in zip(ends, plain, strict=True)])
        print(f"{name}: a change of {changes}; won {sum(bool(game.winners) for game in ends)}", flush=True)


def against_greedy(games: int, seed: int, jobs: int | None) -> None:
    wins = 0
    for seat, bots in {"p1": ["expert", "greedy"], "p2": ["greedy", "expert"]}.items():
        ends, seconds = played(bots, games, seed)
        wins += (won := sum(game.winners == [seat] for game in ends))
        own, rival = [game.scores[seat] for game in ends], [sum(g.scores.values()) - g.scores[seat] for g in ends]
        print(f"expert as {seat}: wins {won} of {games}; {spread(own)} to {spread(rival)}; {seconds:.2f} s", flush=True)
    print(f"both seats: {share(wins, 2 * games)}")


def planned(games: int, seed: int, jobs: int | None) -> None:
    """What comes of taking the planner's Move and Patient Care in every round, in place of the expert's own."""
    changes = []
    for own in played(["expert"], games, seed)[0]:
        game = clinicplay.new_game("clinic", seed=own.seed, players=1)
        while not game.is_over:
            for move in clinicplay.plan(game).moves if game.state.phase == "Move" else ():
                game.play(move)
            game.step("expert")
        changes.append(game.scores["p1"] - own.scores["p1"])
    print(f"a change of {spread(changes)}")


def search(games: int, seed: int, jobs: int | None) -> None:
    """It takes each seat in turn, on the seeds of a game without it."""
    for game, (first, second) in RIVALS.items():
        seatings = {"first": {"bots": ["search", second]}, "second": {"bots": [first, "search"]}}
        results = clinicplay.compare(game, seatings, RIVALS[game], games, seed, jobs=jobs)
        rows = results.table.query("bot == 'search'")
        print(f"{game}: {results.caption}; {results.seconds:.0f} s")
        for row in rows.itertuples():
            print(
                f"  as {row.seat}: wins {row.win_rate:.0%} ({row.low:.0%} to {row.high:.0%}),"
                f" a change of {row.win_change:+.0%} ({row.win_change_low:+.0%} to {row.win_change_high:+.0%});"
                f" score {row.score_change:+.2f} ({row.score_change_low:+.2f} to {row.score_change_high:+.2f})"
            )
        print(f"  both seats: wins {share(int(rows.wins.sum()), 2 * games)}", flush=True)


if __name__ == "__main__":
    each = (solo, goals, tables, expansions, against_greedy, planned, search)
    studies = {study.__name__.replace("_", "-"): study for study in each}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", choices=studies)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--seed", type=int, default=10_000, help="The expert was tuned on seeds below 1000.")
    parser.add_argument("--jobs", type=int, help="For search alone.")
    arguments = parser.parse_args()
    studies[arguments.study](arguments.games, arguments.seed, arguments.jobs)
