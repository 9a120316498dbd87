"""What the figures alone would hide: a change that altered no game, and why; and what the bots never did."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from clinicplay.core.errors import BadInput
from clinicplay.core.seats import CHANCE
from clinicplay.core.words import capitalised, counted, listed
from clinicplay.simulation.study import COURSE, PLAYS, SCORES, VARIANT, WINNER, Study
from clinicplay.simulation.trials import Trial, game_seed

_GAMES_LOOKED_INTO = 20
_DECISIONS_LOOKED_INTO = 1500


class NoEffect(UserWarning):
    """A change altered no game, or the bots never made a play that was being studied."""


class MovedOn(UserWarning):
    """The rules or the bots have changed since a study's games were played."""


class Sameness(NamedTuple):
    """Trials in which every game had the same moves and the same scores."""

    trials: list[int]
    note: str


def unaltered_variants(study: Study) -> list[Sameness]:
    return [
        Sameness(
            [index], f"“{label[VARIANT]}” altered no game: {_all_alike(study)}. {_reason(study, 0, index)}".strip()
        )
        for index, label in enumerate(study.labels)
        if index and _course(study, index) == _course(study, 0)
    ]


def unaltered_axes(study: Study) -> Iterator[Sameness]:
    """For each swept setting, the values that made no difference to one another at any value of the others."""
    labels = study.labels
    for key in labels[0]:
        columns: dict[str, list[int]] = defaultdict(list)
        for index, label in enumerate(labels):
            columns[str(label[key])].append(index)
        alike: dict[tuple[bytes, ...], list[str]] = defaultdict(list)
        for value, indexes in columns.items():
            alike[tuple(_course(study, index) for index in indexes)].append(value)
        for values in (values for values in alike.values() if len(values) > 1):
            reason = _reason(study, columns[values[0]][0], columns[values[-1]][0])
            note = f"Changing {key} between {listed(values)} altered no game: {_all_alike(study)}. {reason}".strip()
            yield Sameness([index for value in values for index in columns[value]], note)


def plays_never_made(study: Study) -> list[str]:
    """Of those that some trial allows."""
    made: dict[str, bool] = defaultdict(bool)
    for variant, rows in zip(study.variants, study.games.rows, strict=True):
        for place, play in enumerate(variant.plays):
            made[play] |= bool((rows[:, PLAYS] >> place & 1).any())
    return [play for play, was_made in made.items() if not was_made]


def _reason(study: Study, before: int, after: int) -> str:
    """None is given if it was not saved, and these games can no longer be played as they were."""
    if (pair := f"{before} {after}") not in study.reasons and not study.moved_on():
        with suppress(BadInput):
            study.reasons[pair] = _why(study.code.trials[before], study.code.trials[after], study)
    return study.reasons.get(pair, "")


def _why(before: Trial, after: Trial, study: Study) -> str:
    """Why two trials played alike, as far as their settings and a look into their first games can tell."""
    inspector, settings = after.kind.inspector, after.rules.settings()
    keys = [key for key in settings if getattr(before.rules, key, None) != getattr(after.rules, key)]
    if keys and all(reasons := [inspector.why_idle(key, after.options) for key in keys]):
        return " ".join(dict.fromkeys(map(str, reasons)))
    if not keys and (before.options, before.bots) == (after.options, after.bots) and not (before.fork or after.fork):
        return "It is no change: both are set up alike."
    old, new = _looked_into(before, study), _looked_into(after, study)
    offered = [verb for verb in new.offered | old.offered if new.offered[verb] != old.offered[verb]]
    if unused := [verb for verb in offered if verb not in new.chosen]:
        moves = listed((f"“{verb}”" for verb in unused), "or")
        return f"It changes when {moves} may be played, and these bots never chose that. Try bots that do."
    if before.bots != after.bots:
        return "These bots chose alike in every game."
    rules = list(dict.fromkeys(settings[key].rule for key in keys))
    if rules and not new.cited.intersection(rules):
        return f"{capitalised(listed(rules))} never came up in the log of the first {counted(new.games, 'game')}."
    return "What it changes never decided a move of these bots, or a score."


class _Sample(NamedTuple):
    games: int
    offered: Counter[str]
    chosen: set[str]
    cited: set[str]


def _looked_into(trial: Trial, study: Study) -> _Sample:
    sample, decisions = _Sample(0, Counter(), set(), set()), 0
    while sample.games < min(_GAMES_LOOKED_INTO, study.played) and decisions < _DECISIONS_LOOKED_INTO:
        luck = game_seed(study.seed, sample.games)
        game = trial.of_game(sample.games)
        state, log = game.start(luck)
        earlier = len(log)
        for seat, move in game.played(state, log, luck):
            if seat != CHANCE and len(moves := state.legal_moves()) > 1:
                decisions += 1
                sample.offered.update(each.verb for each in moves)
            sample.chosen.add(move.verb)
        sample.cited.update(rule for event in log[earlier:] for rule in event.rules)
        sample = sample._replace(games=sample.games + 1)
    return sample


def _course(study: Study, index: int) -> bytes:
    rows = study.games.rows[index]
    return np.hstack([rows[:, [WINNER, COURSE]], rows[:, SCORES:]]).tobytes()


def _all_alike(study: Study) -> str:
    games = study.played
    return f"{'the one' if games == 1 else f'all {games:,}'} had the same moves and scores"
