"""Is the solved game's prediction met in the real engine? And how do other bots fare against `best`?

python benchmarks/eye_spy_solution.py [--games N] [--search-games N] [--seed S] [--jobs J]
"""

import argparse
from time import process_time

import clinicplay

RULE_SETS = [
    {},
    {"doctor_power": 2},
    {"reaching": "end-of-turn"},
    {"tie": "lost"},
    {"retreat": "home", "turn_limit": 15},
    {"tardis_cards": "all-go", "forced_moves": True},
    {"damage": "cards"},
]
RIVALS = [["rush", "best"], ["best", "hunt"], ["best", "guard"]]
SEARCHERS = [["search", "best"], ["best", "search"]]


def played(bots: list[str], games: int, rules: dict[str, object]) -> str:
    results = clinicplay.simulate("eye-spy", bots, games, arguments.seed, rules=rules, jobs=arguments.jobs)
    doctor = results.table.iloc[0]
    return f"the Doctor wins {doctor.win_rate:.1%} ({doctor.low:.1%} to {doctor.high:.1%}); {results.caption}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=4000)
    parser.add_argument("--search-games", type=int, default=0, help="games against search, which is slow")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    solve = clinicplay.solve_eye_spy
    for rules in RULE_SETS:
        began = process_time()
        solution = solve(rules)
        gaps = "".join(f"; {key} is not modelled" for key in solution.not_modelled)
        print(f"{rules or 'defaults'}: predicted {solution.start:.1%}, in {process_time() - began:.2f} s of CPU{gaps}")
        print(f"  {played(['best', 'best'], arguments.games, rules)}", flush=True)
    print("Against other bots, under the defaults:")
    for bots in RIVALS + SEARCHERS * bool(arguments.search_games):
        print(f"  {played(bots, arguments.search_games if 'search' in bots else arguments.games, {})}", flush=True)
