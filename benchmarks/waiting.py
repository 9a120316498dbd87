"""The processor time that users wait for: a game between two greedy bots, a review, and the first advice.

python benchmarks/waiting.py [greedy|review|advice|cores ...]

`cores` is in time by the clock, so it needs an idle machine.
"""

import argparse
import subprocess
import sys
from statistics import median
from time import process_time

import clinicplay

GAMES = 40


def greedy() -> None:
    clinicplay.simulate("clinic", "greedy", 1, seed=0, jobs=1)
    began = process_time()
    clinicplay.simulate("clinic", "greedy", GAMES, seed=1, jobs=1, progress=lambda *_: None)
    print(f"  a two-player greedy game: {(process_time() - began) / GAMES:.3f} s, the mean of {GAMES}")


def review() -> None:
    game, findings = clinicplay.simulate("clinic", "greedy", 1, seed=1, jobs=1).replay(0), []
    began = process_time()
    clinicplay.review(
        game,
        seats="p1",
        jobs=1,
        progress=lambda *_: None,
        found=lambda so_far: so_far.errors and findings.append(process_time()),
    )
    first = f", first findings after {findings[0] - began:.1f} s" if findings else ""
    print(f"  a review of one seat of two: {process_time() - began:.1f} s{first}")


def advice() -> None:
    for name in ("clinic", "sabbath-days", "eye-spy"):
        game, seconds, looks = clinicplay.new_game(name, seed=1), [], []
        for decision in range(400):
            if game.is_over:
                break
            if decision % (11 if name == "clinic" else 3) == 0:
                began = process_time()
                first = clinicplay.advise(game, seconds=0)
                seconds.append(process_time() - began)
                first.sharpen(playouts=0)
                looks.append(process_time() - began)
            game.step()
        print(
            f"  first advice in {name}: median {median(seconds):.2f} s, at most {max(seconds):.2f} s, of {len(seconds)}"
        )
        if name == "clinic":
            print(f"  having looked ahead: median {median(looks):.2f} s, at most {max(looks):.2f} s")


def cores() -> None:
    """Starting the workers is counted. Each try has worlds of its own, as the expert remembers positions."""
    playouts = {1: 0, 2: 0}
    for seed, jobs in enumerate((1, 2, 2, 1)):
        (game := clinicplay.new_game("clinic", players=2, seed=1)).next_phase()
        playouts[jobs] += clinicplay.advise(game, seconds=20, seed=seed, jobs=jobs).playouts
    print(f"  playouts of each choice in 40 s of advice: {playouts[1]} on one core, and {playouts[2]} on two")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", nargs="*", default=["greedy", "review", "advice"])
    parser.add_argument("--here", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    for work in arguments.work:
        if arguments.here:
            {"greedy": greedy, "review": review, "advice": advice, "cores": cores}[work]()
            continue
        # Each starts afresh, with nothing cached.
        subprocess.run([sys.executable, __file__, work, "--here"], check=True)
