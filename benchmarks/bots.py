"""Does `search` beat the rule-of-thumb bots? It takes each seat in turn, on the seeds of a game without it.

python benchmarks/bots.py [GAME ...] [--games N] [--seed S] [--jobs J]
"""

import argparse

import clinicplay
from clinicplay.analysis.intervals import wilson

RIVALS = {"sabbath-days": ["thrifty", "thrifty"], "eye-spy": ["rush", "hunt"], "clinic": ["greedy", "greedy"]}


def measure(game: str, games: int, seed: int, jobs: int | None) -> None:
    first, second = RIVALS[game]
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
    rate, low, high = wilson(int(rows.wins.sum()), 2 * games)
    print(f"  both seats: wins {rate:.0%} ({low:.0%} to {high:.0%})", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(RIVALS), metavar="GAME")
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    for name in arguments.names:
        measure(name, arguments.games, arguments.seed, arguments.jobs)
