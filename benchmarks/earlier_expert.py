"""Clinic's expert against that of release 2, in one run and under release 2's rules.

git worktree add ../release-2 ccf5baa
python benchmarks/earlier_expert.py ../release-2 solo|sixth|two [--games N] [--seed S]

The old expert plays in a process of its own, on its own engine. Times are the processor's, for a whole game.
"""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path
from time import process_time
from typing import Any

import clinicplay
from clinicplay.clinic.expansions import BOXES
from clinicplay.simulation.intervals import mean, wilson

OLD_EXPERT = """
import json, sys, time, clinicplay
for line in sys.stdin:
    order, began, move = json.loads(line), time.process_time(), None
    if "options" in order:
        game = clinicplay.new_game("clinic", **order["options"])
    for each in order.get("moves", ()):
        game.play(each)
    while order.get("steps") and not game.is_over and (move is None or order["steps"] == "all"):
        move = str(game.step("expert"))
    print(json.dumps([move, game.scores, game.winners, time.process_time() - began]), flush=True)
"""


class OldExpert:
    def __init__(self, folder: Path) -> None:
        environment = os.environ | {"PYTHONPATH": str(folder.resolve()), "PYTHONDONTWRITEBYTECODE": "1"}
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self.process = subprocess.Popen([sys.executable, "-c", OLD_EXPERT], cwd=folder, env=environment, **pipes)

    def ask(self, **order: object) -> Any:
        assert self.process.stdin and self.process.stdout
        print(json.dumps(order), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())


def spread(values: list[float]) -> str:
    return "{:.1f} ({:.1f} to {:.1f})".format(*mean(values))


def alone(old: OldExpert, seeds: range, **options: Any) -> None:
    rows = []
    # The first game fills the caches of both.
    for seed in [seeds[0] - 1, *seeds]:
        _, scores, winners, seconds = old.ask(options={"players": 1, "seed": seed, **options}, steps="all")
        began, game = process_time(), clinicplay.new_game("clinic", players=1, seed=seed, revision=2, **options)
        while not game.is_over:
            game.step("expert")
        rows.append((scores["p1"], game.scores["p1"], seconds, process_time() - began, len(winners), len(game.winners)))
    before, now, slow, quick, won_before, won = map(list, zip(*rows[1:], strict=True))
    gains = [new - old for old, new in zip(before, now, strict=True)]
    print(f"Release 2: {spread(before)}, won {sum(won_before)}. Now: {spread(now)}, won {sum(won)}.")
    print(
        f"Gain: {spread(gains)}. Speed: {sum(slow) / sum(quick):.2f} times, at {sum(quick) / len(quick):.2f} s a game"
    )


def head_to_head(old: OldExpert, seeds: range) -> None:
    """Each seed is played from both seats."""
    wins, leads = 0, []
    for seed, (own, rival) in ((seed, seats) for seed in seeds for seats in (("p1", "p2"), ("p2", "p1"))):
        game, unseen = clinicplay.new_game("clinic", players=2, seed=seed, revision=2), []
        old.ask(options={"players": 2, "seed": seed})
        while not game.is_over:
            if game.to_move == rival:
                game.play(old.ask(moves=unseen, steps="one")[0])
                unseen = []
            else:
                unseen.append(str(game.step("expert")))
        wins += game.winners == [own]
        leads.append(game.scores[own] - game.scores[rival])
    print("Wins {:.0%} ({:.0%} to {:.0%})".format(*wilson(wins, len(leads))), f"of {len(leads)}, by {spread(leads)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="A checkout of release 2.")
    parser.add_argument("study", choices=("solo", "sixth", "two"))
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--seed", type=int, default=10_000, help="The expert was tuned on seeds below 1000.")
    given = parser.parse_args()
    rival = OldExpert(given.folder)
    with rival.process:
        if given.study == "two":
            head_to_head(rival, range(given.seed, given.seed + given.games // 2))
        else:
            names = [each.name for each in BOXES["6th Extension"]] * (given.study == "sixth")
            alone(rival, range(given.seed, given.seed + given.games), expansions=names)
