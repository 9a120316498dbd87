"""Plays the games that a study lacks, every variant on the same seeds."""

import os
import pickle
import time
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import dropwhile, takewhile
from math import isinf, nan
from numbers import Real
from typing import Any, NamedTuple

import cloudpickle
import numpy as np

from clinicplay.core.errors import BadInput
from clinicplay.core.history import round_rows
from clinicplay.core.moves import Move
from clinicplay.core.words import listed, quoted
from clinicplay.public.game import Game
from clinicplay.simulation.estimates import is_precise, looks
from clinicplay.simulation.gathering import Finished, Gathered
from clinicplay.simulation.study import Measure, Study
from clinicplay.simulation.trials import Trial, game_seed
from clinicplay.simulation.workers import MOST_JOBS, WorkerDied, Workers

Progress = Callable[[int, int], object]
"""Is told how many tasks are done, and of how many."""

_GAMES_REPEATED_AS_A_CHECK = 30
_LEAST_SECONDS_BETWEEN_SAVES = 1.0
_PLAY_FOR_EACH_SECOND_OF_SAVING = 20


class How(NamedTuple):
    """The way to run games, which never changes them."""

    jobs: int | None = None
    executor: Executor | None = None
    progress: Progress | None = None
    stop: Callable[[], bool] | None = None
    save: Callable[[Study], object] | None = None
    """Is given the study every so often, and at the end."""


class _Fault(NamedTuple):
    """An exception as a task's result, so that the games before it in its batch still arrive."""

    error: BaseException

    def __reduce__(self) -> tuple[Any, ...]:
        """It comes from a worker, where its traceback stays."""
        error, story = self.error, "".join(traceback.format_exception(self.error))
        try:
            packed = cloudpickle.dumps(error)
            pickle.loads(packed)
        except Exception:
            packed = pickle.dumps(RuntimeError(f"{type(error).__name__}: {error}"))
        return _arrived, (packed, story)


def _arrived(packed: bytes, story: str) -> _Fault:
    error = pickle.loads(packed)
    error.__cause__ = RuntimeError(f"In a worker process:\n{story}")
    return _Fault(error)


@dataclass(frozen=True)
class _Games:
    trials: Sequence[Trial]
    seed: int
    places: Sequence[int]
    """In the order of a whole run. Its variants take turns, so that if it is cut short they have the same seeds."""
    measures: Mapping[str, Measure]
    keeps_rounds: bool

    def __call__(self, task: int) -> Finished | _Fault:
        try:
            return self.play(task)
        except (Exception, SystemExit) as error:
            return _Fault(error)

    def game(self, task: int) -> tuple[int, int]:
        """Its number, and the place of its variant."""
        return divmod(self.places[task], len(self.trials))

    def play(self, task: int) -> Finished:
        number, index = self.game(task)
        trial, seed, moves = self.trials[index].of_game(number), game_seed(self.seed, number), list[Move]()
        outcome, uses = trial.outcome(seed, moves)
        if not self.measures and not self.keeps_rounds:
            return Finished(outcome, uses, [], [])
        game = trial.with_history(seed, moves)
        rounds = round_rows(game) if self.keeps_rounds else []
        # Each has a game of its own, as a measure may undo moves to look at an earlier moment.
        return Finished(outcome, uses, [_measured(*each, game.copy()) for each in self.measures.items()], rounds)


def _measured(name: str, measure: Measure, game: Game) -> float:
    value = measure(game)
    if value is not None and (not isinstance(value, Real | np.bool_) or isinf(value)):
        raise BadInput(f"The measure {quoted(name)} must give a number, or None for none, not {quoted(value)}.")
    return nan if value is None else float(value)


class Run:
    """Whatever ends a run, its `study` has every game that all the variants had finished."""

    def __init__(self, study: Study, how: How) -> None:
        self._study, self._how = study, how._replace(jobs=checked_jobs(how.jobs))
        self._new = Gathered(study)
        self._workers: Workers | None = None
        self._save_at = 0.0
        self._is_in_doubt = False
        """Whether the study's games may be those of another bot of the user's, and so are no answer yet."""

    @property
    def study(self) -> Study:
        seconds = self._study.seconds + (self._workers.seconds if self._workers else 0)
        study = replace(self._study, games=self._new.games(), seconds=seconds)
        return study.first(0) if self._is_in_doubt else study

    def play(self, games: int, within: Mapping[str, float]) -> Study:
        """The first `games` of the study, or as many as reach the precision."""
        study = self._study
        reached = takewhile(min(games, study.played).__ge__, looks(study)) if within else ()
        enough = next((count for count in reached if is_precise(study.first(count), within)), games)
        if not self._confirm(adds_games=enough > study.played):
            return replace(self.study, asked=games)
        if enough > study.played:
            self._study = replace(self._study, asked=games, within=within)
            enough = self._add(games, within)
        return replace(self.study.first(enough), asked=enough, within=within)

    def repeat(self, games: int, what: str) -> bool:
        """Play again so many games in all, from all through the study and its variants. False if that was stopped."""
        study, done = self._study, 0
        places = _spread(games, study.played, len(study.variants))
        with self._playing(places) as finished:
            for done, game in enumerate(finished, start=1):
                number, index = divmod(places[done - 1], len(study.variants))
                row, measured = study.games.rows[index][number], study.games.measured[index][number]
                is_measured_alike = np.allclose(game.measured, measured, rtol=1e-9, atol=0, equal_nan=True)
                if game.outcome.row() != row.tolist() or not is_measured_alike:
                    raise BadInput(
                        f"{what} since this study's games were played, and they now go otherwise. Games from before "
                        "and after are never mixed, so it is left as it is. Start a new study."
                    )
        return done == len(places)

    def count_usage(self) -> Study:
        """By playing the games again, as the first few of a longer study have no tally of their own."""
        study = self._study
        study.check_code_is_given(with_measures=False)
        again = Run(Study.of(study.shape, study.code.trials, study.labels, study.seed), self._how)
        again._add(study.played, {})
        if not all(map(np.array_equal, again.study.games.rows, study.games.rows)):
            raise BadInput("These are the first games of a longer study, by other bots. Open it whole for its usage.")
        return again.study

    def _confirm(self, *, adds_games: bool) -> bool:
        """Code that has changed may carry a study on only if it plays the study's games as they were played."""
        study = self._study
        if adds_games:
            study.check_code_is_given()
        elif not study.code.is_fresh:
            return True
        then, now = study.versions, study.versions_now()
        changed = [
            f"Your {name}" for name, parts in then.own.items() if not parts.items() <= now.own.get(name, {}).items()
        ]
        games, self._is_in_doubt = study.played * len(study.variants), bool(changed) and not study.is_shipped
        if adds_games:
            changed += [f"The bot {name}" for name in now.bots if now.bots[name] != then.bots.get(name)]
        if adds_games and (study.is_shipped or not changed) and (changed or then.engine != now.engine):
            changed, games = ["The code of clinicplay"], _GAMES_REPEATED_AS_A_CHECK
        if changed:
            what = listed([changed[0], *(each[0].lower() + each[1:] for each in changed[1:])])
            if not self.repeat(games, f"{what} {'has' if len(changed) == 1 else 'have'} changed"):
                return False
            self._study, self._is_in_doubt = replace(study, versions=now), False
            self._save()
        return True

    def _add(self, games: int, within: Mapping[str, float]) -> int:
        """Returns the number of games that proved enough."""
        played, count = self._study.played, len(self._study.variants)
        due = dropwhile(played.__ge__, looks(self._study))
        look, turn = next(due), list[Finished]()
        self._save()
        try:
            with self._playing(range(played * count, games * count), is_timed=True) as finished:
                for game in finished:
                    turn.append(game)
                    if len(turn) < count:
                        continue
                    self._new.add(turn)
                    turn, played = [], played + 1
                    if within and played == look:
                        if is_precise(self.study, within):
                            games, self._study = played, replace(self._study, asked=played)
                            break
                        look = next(due)
                    if self._how.save and time.monotonic() >= self._save_at:
                        self._save()
        finally:
            self._save()
        return games

    @contextmanager
    def _playing(self, places: Sequence[int], *, is_timed: bool = False) -> Iterator[Iterator[Finished]]:
        study, how = self._study, self._how
        tasks = _Games(study.code.trials, study.seed, places, study.code.measures, study.games.rounds is not None)
        count = len(places)

        def checked(results: Iterator[Finished | _Fault]) -> Iterator[Finished]:
            try:
                for task, result in enumerate(results):
                    if isinstance(result, _Fault):
                        raise _placed(result.error, study, tasks, task)
                    yield result
                    report(task + 1)
            except WorkerDied as death:
                raise _placed(death, study, tasks, death.task) from death.__cause__

        with Workers(how.jobs, how.executor, how.stop) as workers, shown(how.progress, count, "game") as report:
            self._workers = workers if is_timed else None
            with closing(workers.results(tasks, count)) as results:
                yield checked(results)

    def _save(self) -> None:
        began, study = time.monotonic(), self._study
        if study.versions.own:
            # What a bot changes as it plays, such as a cache or a counter, doesn't say which bot it is.
            now = study.versions_now().own
            own = {name: dict(parts.items() & now.get(name, {}).items()) for name, parts in study.versions.own.items()}
            self._study = replace(self._study, versions=study.versions.model_copy(update={"own": own}))
        if self._how.save:
            self._how.save(self.study)
        rest = max(_LEAST_SECONDS_BETWEEN_SAVES, (time.monotonic() - began) * _PLAY_FOR_EACH_SECOND_OF_SAVING)
        self._save_at = time.monotonic() + rest


def _spread(count: int, played: int, variants: int) -> Sequence[int]:
    """The places of so many games. If they are fewer than the variants, the first and the last are among them."""
    if count >= played * variants:
        return range(played * variants)
    indexes = np.linspace(0, variants - 1, min(count, variants)).round().astype(int).tolist()
    return [at * played // count * variants + indexes[at % len(indexes)] for at in range(count)]


def _placed(error: BaseException, study: Study, tasks: _Games, task: int) -> BaseException:
    """The error, which now says in which game it arose, and can `repeat()` it in this process."""
    number, index = tasks.game(task)
    seed, label = game_seed(study.seed, number), study.variants[index].label
    variant = f" ({', '.join(f'{key} = {value}' for key, value in label.items())})" if label else ""
    place = f"in the game with seed {seed}{variant}"
    if isinstance(error, WorkerDied):
        again = f"A worker process died {place}, and died again when that game was repeated."
        once = f"A worker process died, perhaps killed or out of memory. No game up to seed {seed} did that again."
        error.args = (again if error.is_repeatable else once,)
    elif f"seed {seed}" not in str(error):
        if error.args in ((), (str(error),)):
            error.args = (f"{str(error).removesuffix('.') or 'It failed'}, {place}.",)
        if f"seed {seed}" not in str(error):
            error.add_note(f"This happened {place}.")
    vars(error).update(seed=seed, repeat=partial(tasks.play, task))
    return error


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
