"""What a large study costs to save and open, and whether stopping at a precision harms its estimates.

python benchmarks/studies.py files
python benchmarks/studies.py within [--runs N] [--seed S]

Both make up games, as a million real ones would take too long. `files` draws them from 2,000 real ones. `within` draws
them from known distributions, and lets the real rule say when to stop.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import clinicplay
from clinicplay.simulation import estimates
from clinicplay.simulation.results import Results
from clinicplay.simulation.study import COURSE, SCORES, WINNER, Study

_MOST = 6000


def with_rows(study: Study, rows: Any) -> Study:
    return replace(study, games=study.games._replace(rows=[rows], measured=[np.empty((len(rows), 0))]))


def seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def files() -> None:
    real, rng = clinicplay.simulate("sabbath-days", "random", 2000, jobs=1), np.random.default_rng(0)
    print("| Games | File | Save | Open, with `table` | And `games` | Playing them |\n|---|---|---|---|---|---|")
    for games in (100_000, 1_000_000):
        rows = rng.choice(real.study.games.rows[0], games)
        rows[:, COURSE] = rng.integers(0, 2**16, games)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "study.json"
            saving = seconds(partial(Results(with_rows(real.study, rows)).save, path))
            opening = seconds(lambda path=path: clinicplay.load_results(path).table)  # type: ignore[misc]
            listing = seconds(lambda path=path: clinicplay.load_results(path).games)  # type: ignore[misc]
            size, playing = path.stat().st_size / 1e6, real.seconds * games / real.played
        print(f"| {games:,} | {size:.1f} MB | {saving:.2f} s | {opening:.2f} s | {listing:.2f} s | {playing:,.0f} s |")


def within(runs: int, seed: int) -> None:
    solo, rng = clinicplay.simulate("clinic", "random", 1, players=1).study, np.random.default_rng(seed)
    cases: list[tuple[str, str, float, float, Callable[[], Any]]] = [
        (f"Win rate {rate}", "wins", 0.02, rate, partial(rng.binomial, 1, rate, _MOST))
        for rate in (0.5, 0.8, 0.95, 0.99)
    ]
    cases += [
        ("Score, bell-shaped", "score", 2, 250, partial(rng.binomial, 1000, 0.25, _MOST)),
        ("Score, with a long tail", "score", 2, 15, partial(rng.geometric, 1 / 15, _MOST)),
    ]
    print("| Case | Within | Games | Bias | Coverage | With a fixed number |\n|---|---|---|---|---|---|")
    for name, what, reach, truth, draw in cases:
        studies, stopped = [], []
        for _ in range(runs):
            rows = np.zeros((_MOST, SCORES + 1), np.int32)
            rows[:, WINNER if what == "wins" else SCORES] = draw() - (what == "wins")
            study = with_rows(solo, rows)
            looks = (
                games for games in estimates.looks(study) if estimates.is_precise(study.first(games), {what: reach})
            )
            studies.append(study)
            stopped.append(study.first(next(looks)))
        games = round(np.mean([study.played for study in stopped]))
        found, fixed = (
            np.array([estimates.estimate(study, what, [0], 0) for study in each])
            for each in (stopped, [study.first(games) for study in studies])
        )
        covered = [f"{((each[:, 1] <= truth) & (truth <= each[:, 2])).mean():.1%}" for each in (found, fixed)]
        bias = f"{found[:, 0].mean() - truth:+.4f} ± {1.96 * found[:, 0].std() / runs**0.5:.4f}"
        print(f"| {name} | {reach} | {games:,} | {bias} | {covered[0]} | {covered[1]} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["files", "within"])
    parser.add_argument("--runs", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    files() if given.what == "files" else within(given.runs, given.seed)
