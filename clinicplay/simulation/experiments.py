"""`simulate`, `compare`, `sweep` and `load_results`."""

import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from itertools import islice, product
from pathlib import Path
from typing import Any
from zlib import crc32

from clinicplay.bots import Bot, name_of
from clinicplay.clinic.expansions import EXPANSIONS
from clinicplay.core.errors import BadInput
from clinicplay.core.files import File, FilePath, as_plain, folded_keys
from clinicplay.core.settings import RuleSet
from clinicplay.core.words import listed, quoted, slug
from clinicplay.games import Rules, one_or_many, registered
from clinicplay.sabbath.ability import register_ability
from clinicplay.simulation import study_file
from clinicplay.simulation.estimates import MOST_FOR_A_PRECISION, Within, checked_measures
from clinicplay.simulation.notes import MovedOn, NoEffect
from clinicplay.simulation.requests import Request, Starts, starting_games, switch
from clinicplay.simulation.results import Results, completed
from clinicplay.simulation.running import How, Progress, whole
from clinicplay.simulation.study import VARIANT, Measure, Shape, Study, name_among
from clinicplay.simulation.study_file import MOST_VARIANTS
from clinicplay.simulation.trials import Bots, Trial, listed_bots

BASELINE = "baseline"


class _Unsaid(int):
    """A default that can be told from the same number given."""


_GAMES = _Unsaid(1000)


def simulate(
    game: str | Starts,
    bots: Bots = None,
    games: int = _GAMES,
    seed: int = 0,
    *,
    rules: Rules = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    stop: Callable[[], bool] | None = None,
    rounds: bool = False,
    seat: str | None = None,
    keep: FilePath | None = None,
    within: Within = None,
    measures: Mapping[str, Measure] | None = None,
    **options: Any,
) -> Results:
    """Let bots play, one for each seat in order. A bot is a name, or a function `(view, rng) -> move`.

    `rules` and the `options` are as in `new_game`. The games run on all cores, on `jobs` of them, or on an `executor`,
    with the same results. `progress(done, total)` is told of each game, and the run ends once `stop()` is true.
    `rounds=True` keeps every game's `rounds()` as `results.rounds`.

    Given a game in place of a name, the bots play on from its present moment. Each time the luck to come is new, and
    what `seat` can't see is dealt afresh. That is the seat to move, unless you name one; `"all"` keeps every secret.
    Given a list of games, they play on from each in turn.

    `keep` is a file: its games are used, the rest are played, and it is saved as they
    go. `within=0.02` plays until win rates are known to ±0.02, with `games` (or 100,000) as the most.
    `within={"score": 2}` does so for scores, or for a measure. `measures` names functions that each give a number
    from a finished game.
    """
    trials = [Request.of(game, rules, bots, seat, options).trial()]
    study = _question("simulation", trials, [{}], seed, measures, rounds)
    return _answer(study, games, within, keep, How(jobs, executor, progress, stop))


def compare(
    game: str | Starts,
    changes: Mapping[str, Any] | Starts,
    bots: Bots = None,
    games: int = _GAMES,
    seed: int = 0,
    *,
    rules: Rules = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    stop: Callable[[], bool] | None = None,
    rounds: bool = False,
    seat: str | None = None,
    keep: FilePath | None = None,
    within: Within = None,
    measures: Mapping[str, Measure] | None = None,
    **options: Any,
) -> Results:
    """Play what `simulate` would, and again on the same seeds with some changes.

    `changes` is a dict of settings, options, `rules` or `bots`; or several such dicts, each under its name. A
    variant may also be a game, such as one from `edited`, or a list of games.
    If a change alters no game, a warning says so and why.
    """
    base, variants = Request.of(game, rules, bots, seat, options), _variants(changes)
    trials = [base.trial(), *(base.changed(variant).trial() for variant in variants.values())]
    labels = [{VARIANT: name} for name in (BASELINE, *variants)]
    study = _question("comparison", trials, labels, seed, measures, rounds)
    return _answer(study, games, within, keep, How(jobs, executor, progress, stop))


def sweep(
    game: str | Starts,
    values: Mapping[str, Iterable[Any]],
    bots: Bots = None,
    games: int = _GAMES,
    seed: int = 0,
    *,
    rules: Rules = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    stop: Callable[[], bool] | None = None,
    rounds: bool = False,
    seat: str | None = None,
    keep: FilePath | None = None,
    within: Within = None,
    measures: Mapping[str, Measure] | None = None,
    **options: Any,
) -> Results:
    """Play what `simulate` would for every combination of some settings' or options' values, on the same seeds."""
    base, points = Request.of(game, rules, bots, seat, options), grid(values)
    trials = [base.changed(point).trial() for point in points]
    labels = labels_of(points, trials)
    study = _question("sweep", trials, labels, seed, measures, rounds)
    return _answer(study, games, within, keep, How(jobs, executor, progress, stop))


def grid(values: Mapping[str, Iterable[Any]]) -> list[dict[str, Any]]:
    """Every combination of the values."""
    if not isinstance(values, Mapping) or not values:
        raise BadInput('A sweep takes the values of one or more settings, such as {"doctor_power": [4, 5, 6]}.')
    axes = {}
    for key, given in folded_keys(values).items():
        is_a_list = isinstance(given, Iterable) and not isinstance(given, str | Mapping)
        axes[key] = list(islice(given, MOST_VARIANTS + 1)) if is_a_list else []
        if not axes[key]:
            raise BadInput(f"{quoted(key)} needs a list of values to try, not {quoted(given)}.")
    points = list(islice(product(*axes.values()), MOST_VARIANTS + 1))
    if len(points) > MOST_VARIANTS:
        raise BadInput(f"A sweep can try at most {MOST_VARIANTS:,} combinations.")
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


def _variants(changes: Mapping[str, Any] | Starts) -> dict[str, Mapping[str, Any] | Starts]:
    if starting_games(changes):
        return {"variant": changes}
    if not isinstance(changes, Mapping) or not changes:
        raise BadInput('There is nothing to compare: give some changes, such as {"doctor_power": 6}.')
    if "rules" in changes or not all(
        isinstance(change, Mapping) or starting_games(change) for change in changes.values()
    ):
        return {_in_words(changes): changes}
    if BASELINE in changes:
        raise BadInput(f'"{BASELINE}" names the game without changes. Give that variant another name.')
    return {str(name): change for name, change in changes.items()}


def _in_words(changes: Mapping[str, Any]) -> str:
    return ", ".join(f"{key} = {_label(key, value)}" for key, value in changes.items())


def _label(key: str, value: Any) -> Any:
    if isinstance(value, RuleSet):
        return _in_words(value.differences()) or "default"
    if slug(key) in EXPANSIONS:
        return switch(slug(key), value)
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


def _question(
    shape: Shape,
    trials: Sequence[Trial],
    labels: Sequence[Mapping[str, Any]],
    seed: int,
    measures: Mapping[str, Measure] | None,
    rounds: bool,
) -> Study:
    if len(lengths := sorted({len(trial.starts) for trial in trials} - {0})) > 1:
        raise BadInput(f"Starting games are compared in pairs, so their lists can't have {listed(lengths)} games.")
    checked = checked_measures(measures, labels[0])
    return Study.of(shape, trials, labels, whole(seed, "seed"), checked, bool(rounds))


def _answer(study: Study, games: int, within: Within, keep: FilePath | None, how: How) -> Results:
    if games is _GAMES:
        games = max(_GAMES if within is None else MOST_FOR_A_PRECISION, study.starts)
    results = completed(study, games, within, keep, how)
    # That the usual bots use no ability of the usual cards is noted, but is no cause for a warning.
    is_studied = any(variant.options.get("cards") or len(variant.plays) > 1 for variant in study.variants)
    if results.unaltered or (results.never_made and is_studied):
        warnings.warn(" ".join(results.notes), NoEffect, stacklevel=3)
    elif results.moved_on and keep is not None:
        warnings.warn(" ".join(results.moved_on), MovedOn, stacklevel=3)
    return results


def load_results(
    path: File,
    *,
    bots: Bot | Iterable[Bot] = (),
    measures: Mapping[str, Measure] | None = None,
    expansions: Iterable[Any] = (),
    abilities: Iterable[Any] = (),
) -> Results:
    """Open a saved study. It holds no code, and its tables and figures need none.

    To replay or extend one that used `bots`, `measures`, `expansions` or `abilities` of your own, give them again.
    """
    own: dict[str, Bot] = {}
    for bot in listed_bots(list(one_or_many(bots))):
        if not isinstance(bot, str):
            name_among(own, bot)
    registered(expansions)
    for ability in one_or_many(abilities):
        register_ability(ability)
    results = Results(study_file.read(path, own, checked_measures(measures, {})))
    if results.moved_on:
        warnings.warn(" ".join(results.moved_on), MovedOn, stacklevel=2)
    return results
