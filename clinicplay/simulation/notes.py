"""What the figures alone would hide: a change that altered no game, and why; and what the bots never did."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from clinicplay.core.seats import CHANCE
from clinicplay.core.words import capitalised, counted, listed
from clinicplay.simulation.running import COURSE, PLAYS, SCORES, WINNER, Run
from clinicplay.simulation.trials import Trial, game_seed

_GAMES_LOOKED_INTO = 20
_DECISIONS_LOOKED_INTO = 1500


class NoEffect(UserWarning):
    """A change altered no game, or the bots never made a play that was being studied."""


class Sameness(NamedTuple):
    """Trials in which every game had the same moves and the same scores."""

    trials: list[int]
    note: str


def unaltered_variants(trials: Sequence[Trial], names: Sequence[str], run: Run) -> list[Sameness]:
    return [
        Sameness([index], f"“{names[index]}” altered no game: {_all_alike(run)}. {why(trials[0], trial, run)}")
        for index, trial in enumerate(trials)
        if index and _course(run, index) == _course(run, 0)
    ]


def unaltered_axes(trials: Sequence[Trial], labels: Sequence[Mapping[str, Any]], run: Run) -> Iterator[Sameness]:
    """For each swept setting, the values that made no difference to one another at any value of the other."""
    for key in labels[0]:
        columns: dict[str, list[int]] = defaultdict(list)
        for index, label in enumerate(labels):
            columns[str(label[key])].append(index)
        alike: dict[tuple[bytes, ...], list[str]] = defaultdict(list)
        for value, indexes in columns.items():
            alike[tuple(_course(run, index) for index in indexes)].append(value)
        for values in (values for values in alike.values() if len(values) > 1):
            reason = why(trials[columns[values[0]][0]], trials[columns[values[-1]][0]], run)
            note = f"Changing {key} between {listed(values)} altered no game: {_all_alike(run)}. {reason}"
            yield Sameness([index for value in values for index in columns[value]], note)


def plays_never_made(trials: Sequence[Trial], run: Run) -> list[str]:
    """Of those that some trial allows."""
    made: dict[str, bool] = defaultdict(bool)
    for trial, rows in zip(trials, run.rows, strict=True):
        for place, play in enumerate(trial.optional_plays.values()):
            made[play] |= bool((rows[:, PLAYS] >> place & 1).any())
    return [play for play, was_made in made.items() if not was_made]


def why(before: Trial, after: Trial, run: Run) -> str:
    """Why two trials played alike, as far as their settings and a look into their first games can tell."""
    inspector, settings = after.kind.inspector, after.rules.settings()
    keys = [key for key in settings if getattr(before.rules, key, None) != getattr(after.rules, key)]
    if keys and all(reasons := [inspector.why_idle(key, after.options) for key in keys]):
        return " ".join(dict.fromkeys(map(str, reasons)))
    if not keys and (before.options, before.bots) == (after.options, after.bots) and not (before.fork or after.fork):
        return "It is no change: both are set up alike."
    old, new = _looked_into(before, run), _looked_into(after, run)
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


def _looked_into(trial: Trial, run: Run) -> _Sample:
    sample, decisions = _Sample(0, Counter(), set(), set()), 0
    while sample.games < min(_GAMES_LOOKED_INTO, len(run.rows[0])) and decisions < _DECISIONS_LOOKED_INTO:
        luck = game_seed(run.seed, sample.games)
        state, log = trial.start(luck)
        earlier = len(log)
        for seat, move in trial.played(state, log, luck):
            if seat != CHANCE and len(moves := state.legal_moves()) > 1:
                decisions += 1
                sample.offered.update(each.verb for each in moves)
            sample.chosen.add(move.verb)
        sample.cited.update(rule for event in log[earlier:] for rule in event.rules)
        sample = sample._replace(games=sample.games + 1)
    return sample


def _course(run: Run, index: int) -> bytes:
    rows = run.rows[index]
    return np.hstack([rows[:, [WINNER, COURSE]], rows[:, SCORES:]]).tobytes()


def _all_alike(run: Run) -> str:
    games = len(run.rows[0])
    return f"{'the one' if games == 1 else f'all {games:,}'} had the same moves and scores"
