"""Gathers finished games into a study's arrays as they arrive."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from clinicplay.core.inspector import Row
from clinicplay.simulation.study import Columns, Played, Study
from clinicplay.simulation.trials import NO_WINNER, Outcome
from clinicplay.simulation.usage import Use, add_game

_GAMES_HELD_LOOSE = 32


class Finished(NamedTuple):
    outcome: Outcome
    uses: Counter[Use]
    measured: list[float]
    rounds: list[Row]


class _Chain(NamedTuple):
    """Some games, and those before them. Only the latest link's usage is kept, which counts them all."""

    games: Played
    played: int
    before: "_Chain | None" = None


class Gathered:
    """Each change is one assignment, so that Ctrl-C can't leave half of one."""

    def __init__(self, study: Study) -> None:
        self._seats = [variant.seats for variant in study.variants]
        self._chain = _Chain(study.games, study.played)
        self._loose: tuple[Finished, ...] = ()

    def add(self, turn: Sequence[Finished]) -> None:
        """The next game of every variant."""
        self._loose = (*self._loose, *turn)
        if len(self._loose) >= _GAMES_HELD_LOOSE:
            self._pack()

    def games(self) -> Played:
        self._pack()
        if self._chain.before:
            parts, link = [self._chain.games], self._chain
            while link.before:
                link = link.before
                parts.append(link.games)
            self._chain = _Chain(_joined(parts[::-1]), self._chain.played)
        return self._chain.games

    def _pack(self) -> None:
        if not self._loose:
            return
        chain, variants = self._chain, len(self._seats)
        games = [self._loose[index::variants] for index in range(variants)]
        usage = chain.games.usage and [dict(tally) for tally in chain.games.usage]
        for tally, seats, finished in zip(usage or (), self._seats, games, strict=False):
            for outcome, uses, _, _ in finished:
                winner = None if outcome.winner == NO_WINNER else seats[outcome.winner]
                add_game(tally, uses, winner, dict(zip(seats, outcome.scores, strict=True)))
        part = Played(
            [np.array([each.outcome.row() for each in finished], np.int32) for finished in games],
            [np.array([each.measured for each in finished], np.float64) for finished in games],
            usage,
            chain.games.rounds and [_columns(finished, chain.played) for finished in games],
        )
        before = chain._replace(games=chain.games._replace(usage=None))
        self._chain, self._loose = _Chain(part, chain.played + len(games[0]), before), ()


def _columns(games: Sequence[Finished], first: int) -> Columns:
    rows = [{"number": number, **row} for number, game in enumerate(games, first) for row in game.rounds]
    return {key: [row[key] for row in rows] for key in (rows[0] if rows else ())}


def _joined(parts: Sequence[Played]) -> Played:
    rounds: list[Columns] | None = parts[0].rounds and [{} for _ in parts[0].rounds]
    for part in parts:
        for whole, columns in zip(rounds or (), part.rounds or (), strict=True):
            for key, cells in columns.items():
                whole.setdefault(key, []).extend(cells)
    rows = [np.concatenate(each) for each in zip(*(part.rows for part in parts), strict=True)]
    measured = [np.concatenate(each) for each in zip(*(part.measured for part in parts), strict=True)]
    return Played(rows, measured, parts[-1].usage, rounds)
