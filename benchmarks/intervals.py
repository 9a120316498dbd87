"""Whether what `likely_score`, `advise` and `review` say holds, when `expert` really plays on.

python benchmarks/intervals.py advice|review [--games N] [--playouts N] [--seed S] [--tables NAME...] [--rounds A B]

`advice` stops each game at one decision, and plays out the first and the last choice that advice
lists. In a third of the games of Clinic, `greedy` plays the first rounds. `review` reviews games by `greedy`, and plays
out one mistake of each. The forecast was fitted on other seeds. `--keep` is a file of the games that are measured.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from math import hypot, sqrt
from pathlib import Path
from random import Random
from statistics import fmean, variance
from typing import Any

from forecast import DECISIONS, TABLES, options_of, weak_rounds

import clinicplay
from clinicplay.bots import bot_move
from clinicplay.bots.guides import GUIDES
from clinicplay.bots.guides.guide import Line
from clinicplay.bots.playouts import Playout, new_world
from clinicplay.core.state import State
from clinicplay.public.game import Game
from clinicplay.reviews.plays import plays_in
from clinicplay.simulation import intervals
from clinicplay.simulation.intervals import Estimate, Z

Claim = tuple[str, Estimate | float, list[float]]
"""What a figure is, what was said, and what the playouts gave."""
DUELS = ("sabbath-days", "eye-spy")


def new_game(table: str, seed: int) -> Game:
    if table in DUELS:
        return clinicplay.new_game(table, seed=seed)
    return clinicplay.new_game("clinic", seed=seed, **options_of(table, seed))


class Outcomes:
    """How the mover fares after a line, in the same worlds for each."""

    def __init__(self, game: Game, count: int, rng: Random) -> None:
        self.view, worlds = game.view(game.to_move), [new_world(rng) for _ in range(count)]
        self.ends = cache(lambda line: [self._end(line, world) for world in worlds])

    def _end(self, line: Line, world: int) -> State:
        (playout := Playout(self.view, world, strongest=True)).follow(line)
        playout.play_on()
        return playout.state

    def results(self, line: Line) -> list[float]:
        return [GUIDES[self.view.kind.name].result(end, self.view.seat) for end in self.ends(line)]

    def wins(self, line: Line) -> list[float]:
        """100 for a sole win, so that their mean is in points of chance."""
        return [100 * (end.winners() == [self.view.seat]) for end in self.ends(line)]


def gaps(better: list[float], worse: list[float]) -> list[float]:
    return [one - other for one, other in zip(better, worse, strict=True)]


def advice(table: str, seed: int, given: Any) -> Iterator[Claim]:
    game, rng, decisions = new_game(table, seed), Random(seed), {}
    is_clinic = table not in DUELS
    weak = weak_rounds(table, seed) if is_clinic else 0
    while not game.is_over:
        state = game.state
        kind = type(state.step).__name__
        is_wanted = kind in DECISIONS and given.rounds[0] <= state.round <= given.rounds[1] if is_clinic else True
        if is_wanted and len(game.legal_moves()) > 1:
            key = (game.to_move, state.round, state.action, kind) if is_clinic else len(decisions)
            decisions.setdefault(key, game.timeline.current)
        game.step("greedy" if weak and state.round <= weak else "expert")
    if is_clinic and not weak:
        end, first = GUIDES["clinic"].result(game.state, "p1"), new_game(table, seed)
        yield "At the start, at a glance", clinicplay.likely_score(first, "p1", look_ahead=False), [end]
    for node in rng.sample(list(decisions.values()), len(decisions)):
        game.go_to(node)
        if len(found := clinicplay.advise(game, seconds=0)) > 1:
            break
    outcomes = Outcomes(game, given.playouts, rng)
    results, view = outcomes.results, outcomes.view
    tiers = {"First advice": found.choices}
    if is_clinic:
        if found.best.moves == (bot_move(game, "expert"),):
            yield "`likely_score`", clinicplay.likely_score(view, view.seat), results(found.best.moves)
        tiers = {"Advice at a glance": found.choices, "Advice before any playout": found.sharpen(playouts=0).choices}
    for tier, (best, *_, last) in tiers.items():
        yield f"{tier}: score", best.score, results(best.moves)
        yield f"{tier}: lead", last.behind, gaps(results(best.moves), results(last.moves))


def review(table: str, seed: int, given: Any) -> Iterator[Claim]:
    game, rng = new_game(table, seed), Random(seed)
    while game.step("greedy"):
        pass
    found = clinicplay.review(game, seats="p1", jobs=1, progress=lambda done, total: None)
    yield "Luck", fmean(account.luck.value for account in found.accounts), [0]
    if found.errors:
        mistake = rng.choice(found.errors)
        play = [play for play in plays_in(found.game.timeline.current.line()) if play.start <= mistake.moment][-1]
        outcomes = Outcomes(found.at(mistake.moment), given.playouts, rng)
        lines = mistake.better_moves, play.moves[mistake.moment - play.start :]
        yield "A mistake's cost", mistake.lost, gaps(*map(outcomes.results, lines))
        if game.seats[1:]:
            points = Estimate(*(100 * each for each in mistake.chance_lost))
            yield "Points of chance that it lost", points, gaps(*map(outcomes.wins, lines))


def row(claims: list[tuple[Any, list[float]]], digits: int) -> list[str]:
    said = [each if isinstance(each, float | int) else each[0] for each, _ in claims]
    misses = [value - fmean(results) for value, (_, results) in zip(said, claims, strict=True)]
    # The variance of a mean of playouts, which would be there even for a perfect forecast.
    noises = [variance(results) / len(results) if results[1:] else 0 for _, results in claims]
    square = fmean(miss**2 for miss in misses)
    share = sqrt(max(0, 1 - fmean(noises) / square)) if square else 0
    held = [
        abs(miss) <= hypot(each[2] - each[0], Z * sqrt(noise)) + 1e-9
        for (each, _), miss, noise in zip(claims, misses, noises, strict=True)
        if not isinstance(each, float | int)
    ]
    bias = "{:+.{n}f} ({:+.{n}f} to {:+.{n}f})".format(*intervals.mean(misses), n=digits)
    errors = [fmean(said), *(fmean(map(abs, misses)) * each for each in (1, share))]
    value, *errors = (f"{each:.{digits}f}" for each in errors)
    return [str(len(claims)), value, bias, *errors, f"{fmean(held):.0%}" if held else ""]


if __name__ == "__main__":
    studies, parser = {"advice": advice, "review": review}, argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", choices=studies)
    parser.add_argument("--games", type=int, default=40, help="At each table.")
    parser.add_argument("--playouts", type=int, default=4)
    parser.add_argument("--seed", type=int, default=20_000)
    parser.add_argument("--tables", nargs="+", choices=[*TABLES, *DUELS], default=["solo", "rivals", "sixth", "goal"])
    parser.add_argument("--rounds", nargs=2, type=int, default=[3, 5], help="Of the decision, in Clinic.")
    parser.add_argument("--keep", type=Path)
    given = parser.parse_args()
    lines = given.keep.read_text(encoding="utf-8").splitlines() if given.keep and given.keep.exists() else []
    kept = {(table, seed): claims for table, seed, claims in map(json.loads, lines)}
    print("| Table | Figure | Games | Said | Bias | Mean error | Less the playouts' noise | Intervals that hold |")
    for table in given.tables:
        figures = defaultdict(list)
        for seed in range(given.seed, given.seed + given.games):
            if (table, seed) not in kept:
                kept[table, seed] = list(studies[given.study](table, seed, given))
                if given.keep:
                    with given.keep.open("a", encoding="utf-8") as file:
                        print(json.dumps([table, seed, kept[table, seed]]), file=file)
            for name, *claim in kept[table, seed]:
                figures[name].append(claim)
        for name, claims in figures.items():
            print("|", " | ".join([table, name, *row(claims, 3 if table in DUELS else 1)]), "|", flush=True)
