"""How the Doctor Who `expert` fares against the other bots, and how quick it is.

python benchmarks/duel_bots.py [--games N] [--seed S]
"""

import argparse
from time import process_time

import clinicplay

OPTIONS = {"teleports": True, "jettison": True}
TABLES = [("sabbath-days", "thrifty", {}, 1), ("eye-spy", "best", {}, 1), ("eye-spy", "best", OPTIONS, 4)]


def main(games: int, seed: int) -> None:
    for game, rival, rules, fewer in TABLES:
        seatings = {"doctor": {"bots": ["expert", rival]}, "sabbath": {"bots": [rival, "expert"]}}
        results = clinicplay.compare(game, seatings, rival, games // fewer, seed, rules=rules, jobs=1)
        print(f"{game} {rules or ''}, {games // fewer} games in each seat against {rival}")
        for row in results.table.query("bot == 'expert'").itertuples():
            print(
                f"  as {row.seat}: wins {row.win_rate:.0%} ({row.low:.0%} to {row.high:.0%}),"
                f" a change of {row.win_change:+.0%} ({row.win_change_low:+.0%} to {row.win_change_high:+.0%})"
            )
        began = process_time()
        clinicplay.simulate(game, bots="expert", games=100 // fewer, seed=seed, rules=rules, jobs=1)
        print(f"  in both seats: {100 // fewer / (process_time() - began):.0f} games a second", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seed", type=int, default=10_000, help="The expert was tuned on seeds below 1000.")
    main(**vars(parser.parse_args()))
