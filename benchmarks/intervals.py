"""Whether what `advise` and `review` say of Clinic holds, when `expert` really plays on.

python benchmarks/intervals.py [--games N] [--playouts N] [--seed S] [--tables NAME...] [--jobs N]

`greedy` plays every other game, and `expert` the rest. Each is reviewed. One of its mistakes, and the first advice at
one of its choices of action from round 3 on, are then played out. The forecast was fitted on other seeds.
"""

import argparse
from functools import partial
from math import hypot
from random import Random
from statistics import fmean
from typing import Any

import clinicplay
from clinicplay.bots.guides import GUIDES
from clinicplay.bots.guides.guide import Line
from clinicplay.clinic.expansions import BOXES
from clinicplay.clinic.rules.solo import GOALS
from clinicplay.public.game import Game
from clinicplay.reviews.endings import played_out
from clinicplay.reviews.plays import plays_in
from clinicplay.simulation import intervals
from clinicplay.simulation.intervals import Estimate
from clinicplay.simulation.workers import Workers

Pair = tuple[Estimate, Estimate]
"""What was said, and what the playouts gave."""

TABLES: dict[str, list[dict[str, Any]]] = {
    "solo": [{"players": 1}],
    "rivals": [{"players": 2}, {"players": 3}],
    "sixth": [{"players": 1, "expansions": [each.name for each in BOXES["6th Extension"]]}],
    "goal": [{"players": 1, "goal": goal} for goal in GOALS],
}
BOTS = ("greedy", "expert")


def results(game: Game, line: Line, worlds: range) -> list[float]:
    return [GUIDES["clinic"].result(played_out(game.view("p1"), line, world, float("inf")), "p1") for world in worlds]


def gap(better: list[float], worse: list[float]) -> Estimate:
    return intervals.mean([one - other for one, other in zip(better, worse, strict=True)])


def study(table: str, playouts: int, first_seed: int, number: int) -> tuple[float, dict[str, Pair]]:
    """Of the first seat in one game: its luck, and the figures that were played out."""
    seed, options = first_seed + number, TABLES[table][number // 2 % len(TABLES[table])]
    game, rng = clinicplay.new_game("clinic", seed=seed, **options), Random(seed)
    while game.step(BOTS[number % 2]):
        pass
    found = clinicplay.review(game, seats="p1", jobs=1, progress=lambda done, total: None)
    line, worlds, pairs = found.game.timeline.current.line(), range(seed * playouts, (seed + 1) * playouts), {}
    if found.errors:
        mistake = rng.choice(found.errors)
        play = [play for play in plays_in(line) if play.start <= mistake.moment][-1]
        played, game = play.moves[mistake.moment - play.start :], found.at(mistake.moment)
        lost = gap(results(game, mistake.better_moves, worlds), results(game, played, worlds))
        pairs["A mistake's cost"] = mistake.lost, lost
    chosen = [node.parent for node in line if node.parent and node.move and node.move.verb == "choose"]
    game = found.at(rng.choice([node.number for node in chosen if node.to_move == "p1" and node.round >= 3]))
    advice = clinicplay.advise(game, playouts=0)
    best, last = (results(game, advice[index].moves, worlds) for index in (0, -1))
    pairs["First advice: the best choice's score"] = advice.best.score, intervals.mean(best)
    pairs["Its lead over the last choice"] = advice[-1].behind, gap(best, last)
    return found.accounts[0].luck.value, pairs


def holds(said: Estimate, true: Estimate) -> bool:
    """It allows for the playouts' own error."""
    return abs(said.value - true.value) <= hypot(said.high - said.value, true.high - true.value) + 1e-9


def shown(values: list[float]) -> str:
    return "{:+.1f} ({:+.1f} to {:+.1f})".format(*intervals.mean(values))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=40, help="At each table: 4 or more.")
    parser.add_argument("--playouts", type=int, default=8)
    parser.add_argument("--seed", type=int, default=30_000)
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=list(TABLES))
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()
    print("| Table | In Popularity | Said | Played out, less said | Intervals that hold |")
    for table in given.tables:
        with Workers(given.jobs) as workers:
            studies = list(workers.results(partial(study, table, given.playouts, given.seed), given.games))
        for name in dict.fromkeys(name for _, pairs in studies for name in pairs):
            pairs = [each[name] for _, each in studies if name in each]
            said, misses = fmean(said.value for said, _ in pairs), [true.value - said.value for said, true in pairs]
            held = sum(holds(*pair) for pair in pairs)
            print(f"| {table} | {name} | {said:.1f} | {shown(misses)} | {held} of {len(pairs)} |")
        for index, bot in enumerate(BOTS):
            print(f"| {table} | Luck, when `{bot}` plays | {shown([luck for luck, _ in studies[index::2]])} | | |")
