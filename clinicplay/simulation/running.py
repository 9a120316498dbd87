"""Plays every trial of an experiment on the same seeds."""

import os
from array import array
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clinicplay.core.errors import BadInput
from clinicplay.core.history import round_rows
from clinicplay.core.inspector import Row
from clinicplay.core.moves import Move
from clinicplay.core.words import quoted
from clinicplay.simulation.trials import Outcome, Trial, game_seed
from clinicplay.simulation.workers import MOST_JOBS, Workers

Progress = Callable[[int, int], object]
"""Is told how many tasks are done, and of how many."""

WINNER, ROUNDS, DECISIONS, FIRST_PLAYER, COURSE, PLAYS, SCORES = range(7)
"""The columns of a run, as in an `Outcome`."""


class Run(NamedTuple):
    rows: list[NDArray[np.int32]]
    """For each trial, a row for each game, with the columns above."""
    seed: int
    asked: int
    seconds: float
    interrupted: bool
    rounds: list[list[list[Row]]] | None = None
    """If they were asked for: for each trial and game, the rows of `Game.rounds`."""


@dataclass(frozen=True)
class _Games:
    """Trials take turns, so that a run that is cut short has played them all on the same seeds."""

    trials: tuple[Trial, ...]
    seed: int
    keeps_rounds: bool

    def __call__(self, task: int) -> tuple[Outcome, list[Row]]:
        number, index = divmod(task, len(self.trials))
        trial, seed, moves = self.trials[index], game_seed(self.seed, number), list[Move]()
        outcome = trial.outcome(seed, moves)
        return outcome, round_rows(trial.with_history(seed, moves)) if self.keeps_rounds else []


def run(
    trials: Sequence[Trial],
    games: int,
    seed: int,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    stop: Callable[[], bool] | None = None,
    keeps_rounds: bool = False,
) -> Run:
    games, seed = whole(games, "games", 1), whole(seed, "seed")
    kept, done, interrupted = [array("i") for _ in trials], 0, False
    rounds: list[list[list[Row]]] = [[] for _ in trials]
    tasks = games * len(trials)
    with Workers(checked_jobs(jobs), executor, stop) as workers, shown(progress, tasks, "game") as report:
        try:
            with closing(workers.results(_Games(tuple(trials), seed, keeps_rounds), tasks)) as outcomes:
                for outcome, figures in outcomes:
                    kept[done % len(trials)].extend((*outcome[:-1], *outcome.scores))
                    if keeps_rounds:
                        rounds[done % len(trials)].append(figures)
                    done += 1
                    report(done)
        except KeyboardInterrupt:
            interrupted = True
    played, widths = done // len(trials), [SCORES + len(trial.seats) for trial in trials]
    rows = [
        np.asarray(numbers)[: played * width].reshape(played, width)
        for numbers, width in zip(kept, widths, strict=True)
    ]
    return Run(
        rows, seed, games, workers.seconds, interrupted, [each[:played] for each in rounds] if keeps_rounds else None
    )


@contextmanager
def shown(progress: Progress | None, tasks: int, unit: str) -> Iterator[Callable[[int], object]]:
    """The caller's own report of progress, or else a bar in a terminal or a notebook, once the work proves long."""
    if progress is not None:
        yield lambda done: progress(done, tasks)
        return
    from tqdm.auto import tqdm

    # Voila shows a page only once it has run, and a bar that has closed by then as an error.
    is_unwanted = any(os.environ.get(name) for name in ("VOILA_KERNEL_ID", "TQDM_DISABLE"))
    with tqdm(total=tasks, unit=unit, delay=2, leave=False, disable=is_unwanted or None) as bar:
        yield lambda done: bar.update(done - bar.n)


def checked_jobs(jobs: int | None) -> int | None:
    return None if jobs is None else whole(jobs, "jobs", 1, MOST_JOBS)


def whole(number: Any, what: str, least: int | None = None, most: int | None = None) -> int:
    if isinstance(number, bool) or not hasattr(number, "__index__"):
        raise BadInput(f"{what} must be a whole number, not {quoted(number)}.")
    if least is not None and number < least:
        raise BadInput(f"{what} must be at least {least}, not {quoted(number)}.")
    if most is not None and number > most:
        raise BadInput(f"{what} must be at most {most:,}, not {quoted(number)}.")
    return int(number)
