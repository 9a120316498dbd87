"""Whether the figures of Clinic's advice and review hold, against solo games that `expert` really plays on.

python benchmarks/intervals.py [--games N] [--playouts N] [--seed S]

The errors in clinicplay/bots/clinic/expert/forecast.py were fitted on seeds below 1000.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import hypot
from random import Random
from statistics import fmean

import clinicplay
from clinicplay.bots.guides.guide import Line
from clinicplay.public.game import Game
from clinicplay.reviews.endings import played_out
from clinicplay.reviews.plays import plays_in
from clinicplay.simulation import intervals
from clinicplay.simulation.intervals import Estimate

Pair = tuple[Estimate, Estimate]
"""What was said, and what the playouts gave."""


def played_by_greedy(seed: int) -> Game:
    game = clinicplay.new_game("clinic", players=1, seed=seed)
    while game.step("greedy"):
        pass
    return game


def scores(game: Game, line: Line, worlds: range) -> list[float]:
    return [played_out(game.view("p1"), line, world, float("inf")).scores()["p1"] for world in worlds]


def gap(better: list[float], worse: list[float]) -> Estimate:
    return intervals.mean([one - other for one, other in zip(better, worse, strict=True)])


def study(playouts: int, seed: int) -> tuple[float, dict[str, Pair]]:
    """Of one game by `greedy`: its luck, one of its mistakes, and the first advice at one of its actions."""
    rng, worlds = Random(seed), range(seed * playouts, (seed + 1) * playouts)
    found = clinicplay.review(played_by_greedy(seed), jobs=1, progress=lambda done, total: None)
    line, mistake = found.game.timeline.current.line(), rng.choice(found.errors)
    go = [go for go in plays_in(line) if go.start <= mistake.moment][-1]
    played, game = go.moves[mistake.moment - go.start :], found.at(mistake.moment)
    lost = gap(scores(game, mistake.better_moves, worlds), scores(game, played, worlds))
    game = found.at(rng.choice([n.parent.number for n in line if n.parent and n.move and n.move.verb == "choose"]))
    best, second = clinicplay.advise(game, playouts=0).choices[:2]
    ends = [scores(game, choice.moves, worlds) for choice in (best, second)]
    return found.accounts[0].luck.value, {
        "A mistake's cost": (mistake.lost, lost),
        "Advice's first score": (best.score, intervals.mean(ends[0])),
        "Advice's first gap": (second.behind, gap(*ends)),
    }


def holds(said: Estimate, true: Estimate) -> bool:
    return abs(said.value - true.value) <= hypot(said.high - said.value, true.high - true.value) + 1e-9


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--playouts", type=int, default=12)
    parser.add_argument("--seed", type=int, default=10_000)
    arguments = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        seeds = range(arguments.seed, arguments.seed + arguments.games)
        lucks, studies = zip(*pool.map(partial(study, arguments.playouts), seeds), strict=True)
    print("Mean luck, which should be 0: {:+.1f} ({:+.1f} to {:+.1f})".format(*intervals.mean(lucks)))
    for name in studies[0]:
        pairs = [one[name] for one in studies]
        said, true = (fmean(pair[side].value for pair in pairs) for side in (0, 1))
        print(f"{name}: said {said:.1f}, played {true:.1f}; {sum(holds(*pair) for pair in pairs)} of {len(pairs)} hold")
