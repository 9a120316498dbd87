"""`simulate`, `compare` and `sweep`."""

import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from itertools import islice, product
from pathlib import Path
from typing import Any
from zlib import crc32

from clinicplay.bots import name_of
from clinicplay.core.errors import BadInput
from clinicplay.core.files import as_plain, folded_keys
from clinicplay.core.settings import RuleSet
from clinicplay.core.words import quoted
from clinicplay.games import Rules
from clinicplay.public.game import Game
from clinicplay.simulation.notes import NoEffect
from clinicplay.simulation.requests import Request
from clinicplay.simulation.results import VARIANT, Results, Shape
from clinicplay.simulation.running import Progress, Run, run
from clinicplay.simulation.trials import Bots, Trial

BASELINE = "baseline"
MOST_TRIALS = 10_000


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the games that were finished as `result`."""

    def __init__(self, result: Results) -> None:
        super().__init__(f"Stopped after {result.played:,} games. In a notebook they are sys.last_value.result.")
        self.result = result


def simulate(
    game: str | Game,
    bots: Bots = None,
    games: int = 1000,
    seed: int = 0,
    *,
    rules: Rules = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    stop: Callable[[], bool] | None = None,
    rounds: bool = False,
    seat: str | None = None,
    **options: Any,
) -> Results:
    """Let bots play, one for each seat in order. A bot is a name, or a function `(view, rng) -> move`.

    `rules` and the `options` are as in `new_game`. The games run on all cores, on `jobs` of them, or on an `executor`,
    with the same results. `progress(done, total)` is told of each game, and the run ends once `stop()` is true.
    `rounds=True` keeps every game's `rounds()` as `results.rounds`.

    Given a game in place of a name, the bots play on from its present moment. Each time the luck to come is new, and
    what `seat` can't see is dealt afresh. That is the seat to move, unless you name one; `"all"` keeps every secret.
    """
    trials = [Request.of(game, rules, bots, seat, options).trial()]
    return _results("simulation", trials, [{}], run(trials, games, seed, jobs, executor, progress, stop, rounds))


def compare(
    game: str | Game,
    changes: Mapping[str, Any] | Game,
    bots: Bots = None,
    games: int = 1000,
    seed: int = 0,
    *,
    rules: Rules = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    stop: Callable[[], bool] | None = None,
    rounds: bool = False,
    seat: str | None = None,
    **options: Any,
) -> Results:
    """Play what `simulate` would, and again on the same seeds with some changes.

    `changes` is a dict of settings, options, `rules` or `bots`; or several such dicts, each under its name. A
    variant may also be a game, such as one from `edited`. If a change alters no game, a warning says so and why.
    """
    base, variants = Request.of(game, rules, bots, seat, options), _variants(changes)
    trials = [base.trial(), *(base.changed(variant).trial() for variant in variants.values())]
    labels = [{VARIANT: name} for name in (BASELINE, *variants)]
    return _results("comparison", trials, labels, run(trials, games, seed, jobs, executor, progress, stop, rounds))


def sweep(
    game: str | Game,
    values: Mapping[str, Iterable[Any]],
    bots: Bots = None,
    games: int = 1000,
    seed: int = 0,
    *,
    rules: Rules = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    stop: Callable[[], bool] | None = None,
    rounds: bool = False,
    seat: str | None = None,
    **options: Any,
) -> Results:
    """Play what `simulate` would for each value of one setting or option, or each pair of two, on the same seeds."""
    base, points = Request.of(game, rules, bots, seat, options), grid(values)
    trials = [base.changed(point).trial() for point in points]
    labels = labels_of(points, trials)
    return _results("sweep", trials, labels, run(trials, games, seed, jobs, executor, progress, stop, rounds))


def grid(values: Mapping[str, Iterable[Any]]) -> list[dict[str, Any]]:
    """Every combination of the values."""
    if not isinstance(values, Mapping) or len(values) not in (1, 2):
        raise BadInput('A sweep takes the values of one or two settings, such as {"doctor_power": [4, 5, 6]}.')
    axes = {}
    for key, given in folded_keys(values).items():
        is_a_list = isinstance(given, Iterable) and not isinstance(given, str | Mapping)
        axes[key] = list(islice(given, MOST_TRIALS + 1)) if is_a_list else []
        if not axes[key]:
            raise BadInput(f"{quoted(key)} needs a list of values to try, not {quoted(given)}.")
    points = list(islice(product(*axes.values()), MOST_TRIALS + 1))
    if len(points) > MOST_TRIALS:
        raise BadInput(f"A sweep can try at most {MOST_TRIALS:,} combinations.")
    return [dict(zip(axes, point, strict=True)) for point in points]


def labels_of(points: Sequence[Mapping[str, Any]], trials: Sequence[Trial]) -> list[dict[str, Any]]:
    """The points of a sweep as a table shows them, with each setting as the rule set read it."""
    labels = [
        {
            key: _label(key, getattr(trial.rules, key) if key in trial.rules.settings() else value)
            for key, value in point.items()
        }
        for point, trial in zip(points, trials, strict=True)
    ]
    seen = set()
    for label in labels:
        if (words := _in_words(label)) in seen:
            raise BadInput(f"The sweep has {words} twice.")
        seen.add(words)
    return labels


def _variants(changes: Mapping[str, Any] | Game) -> dict[str, Mapping[str, Any] | Game]:
    if isinstance(changes, Game):
        return {"variant": changes}
    if not isinstance(changes, Mapping) or not changes:
        raise BadInput('There is nothing to compare: give some changes, such as {"doctor_power": 6}.')
    if "rules" in changes or not all(isinstance(change, Mapping | Game) for change in changes.values()):
        return {_in_words(changes): changes}
    if BASELINE in changes:
        raise BadInput(f'"{BASELINE}" names the game without changes. Give that variant another name.')
    return {str(name): change for name, change in changes.items()}


def _in_words(changes: Mapping[str, Any]) -> str:
    return ", ".join(f"{key} = {_label(key, value)}" for key, value in changes.items())


def _label(key: str, value: Any) -> Any:
    if isinstance(value, RuleSet):
        return _in_words(value.differences()) or "default"
    if hasattr(value, "to_csv"):
        return f"a table of {len(value)} rows ({crc32(value.to_csv().encode()):08x})"
    if hasattr(value, "file"):
        return f"a position ({crc32(value.file.text().encode()):08x})"
    if isinstance(value := as_plain(value), list | tuple):
        joiner = {"bots": " v ", "expansions": " + "}.get(key, "/")
        return joiner.join(str(_label(key, item)) for item in value) or "none"
    if isinstance(value, Mapping):
        return _in_words(value) or "none"
    if isinstance(value, os.PathLike):
        return str(Path(value))
    return "default" if value is None else name_of(value) if callable(value) else value


def _results(shape: Shape, trials: Sequence[Trial], labels: Sequence[Mapping[str, Any]], played: Run) -> Results:
    results = Results(shape, trials, labels, played)
    if played.interrupted:
        raise Interrupted(results)
    # That the usual bots use no ability of the usual cards is noted, but is no cause for a warning.
    is_studied = any(getattr(trial.options, "cards", None) or len(trial.optional_plays) > 1 for trial in trials)
    if results.unaltered or (results.never_made and is_studied):
        warnings.warn(" ".join(results.notes), NoEffect, stacklevel=3)
    return results
