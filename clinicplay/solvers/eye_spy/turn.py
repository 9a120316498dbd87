"""One turn of Eye Spy as array operations. Tables are indexed by the Doctor's square, then Sabbath's."""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clinicplay.sabbath.cards import DOCTOR, SABBATH
from clinicplay.sabbath.eye_spy.movement import steps_of, wins_on_entry
from clinicplay.sabbath.eye_spy.state import EyeSpy
from clinicplay.sabbath.settings import CardOptions, EyeSpyRules
from clinicplay.sabbath.tardis import Tardis
from clinicplay.solvers.eye_spy.hands import Army, Chances, FightOdds

Squares = NDArray[np.intp]
_OFF_THE_BOARD = -1


class Setup(NamedTuple):
    """All that a solution depends on."""

    rules: EyeSpyRules
    tardis: Tardis
    rooms: frozenset[tuple[str, str]]
    doctor: Army
    sabbath: Army

    @classmethod
    def of(cls, state: EyeSpy) -> "Setup":
        """Rooms that are still to be placed are taken to stand in their usual pattern."""
        rooms = state.tardis.usual_rooms(state.rules.room_row) if state.step.name == "place" else state.rooms
        doctor, sabbath = (
            Army(side.leader_power, frozenset(side.all_cards()) - {side.leader})
            for side in (state.doctor, state.sabbath)
        )
        return cls(state.rules, state.tardis, frozenset(rooms.items()), doctor, sabbath)


class Turn:
    """The engine's moves, retreats and refuges, asked for once and kept as tables of squares."""

    def __init__(self, setup: Setup) -> None:
        board = setup.tardis
        self.squares = tuple(square for square in board.squares if square in board.graph)
        self.index = {square: number for number, square in enumerate(self.squares)}
        self._state = state = EyeSpy(setup.rules, CardOptions(), [])
        state.tardis, state.rooms = board, dict(setup.rooms)
        self._faces = range(1, setup.rules.die_sides + 1)
        self._rolls = self._movement_rolls()
        self._cloister = [self.index[square] for square in board.cloister]
        self._won = np.zeros((len(self.squares),) * 2, dtype=bool)
        self._won[self._cloister] = True
        self._won[np.ix_(self._cloister, self._cloister)] = not setup.rules.must_beat_the_guard
        self._entries = np.array([self._entry_wins(square) for square in self.squares]).T

        meetings = [pair for pair in product(self.squares, repeat=2) if board.same_room(*pair)]
        self._doctors, self._sabbaths = self._table(meetings).T
        self._doctor_retreats = self._retreats(DOCTOR, [doctor for doctor, _ in meetings])
        self._sabbath_retreats = self._retreats(SABBATH, [sabbath for _, sabbath in meetings])
        room_cards = {card.room: card for card in setup.doctor.deck if card.room}
        self.rooms = sorted(room_cards)
        self._refuges = [
            self._table([state.refuges([room_cards[room]], doctor) for doctor, _ in meetings]) for room in self.rooms
        ]

    def before_moving(self, moved: Chances) -> Chances:
        """The Doctor's chances before the dice, from those once both have moved. Both rolls are known (ES-A12)."""
        chances = np.zeros_like(moved)
        for sabbath_chance, sabbath_ends in self._rolls:
            answered = _best(np.minimum, moved.T.copy(), sabbath_ends).T.copy()
            answered[self._entries] = 1
            for doctor_chance, doctor_ends in self._rolls:
                chances += doctor_chance * sabbath_chance * _best(np.maximum, answered, doctor_ends)
        return chances

    def won_in_the_cloister(self, chances: Chances) -> Chances:
        """ES-A1: between two turns, a Doctor in the Cloister Room has won, unless he has yet to beat its guard."""
        chances[self._won] = 1
        return chances

    def before_fighting(self, ended: Chances, odds: FightOdds) -> Chances:
        """The chances once both have moved, from those as the turn ends."""
        doctors, sabbaths = self._doctors[:, None], self._sabbaths[:, None]
        won = np.where(self._sabbath_retreats == _OFF_THE_BOARD, 1, ended[doctors, self._sabbath_retreats])
        won[np.isin(self._doctors, self._cloister)] = 1
        lost = np.where(self._doctor_retreats == _OFF_THE_BOARD, 0, ended[self._doctor_retreats, sabbaths])
        fought = odds.doctor * won.mean(axis=1) + odds.beaten_without[-1] * lost.mean(axis=1)
        fought += odds.tie * ended[self._doctors, self._sabbaths]
        if self.rooms:
            # He takes a refuge when he holds its card, and none of a better one (ES-A15).
            refuges = np.array([ended[squares, sabbaths].max(axis=1) for squares in self._refuges])
            ranked = np.argsort(-refuges, axis=0)
            as_good = np.cumsum(1 << ranked, axis=0)
            taken = odds.beaten_without[as_good - (1 << ranked)] - odds.beaten_without[as_good]
            fought += (taken * np.take_along_axis(refuges, ranked, axis=0)).sum(axis=0)
        chances = ended.copy()
        chances[self._doctors, self._sabbaths] = fought
        return chances

    def _movement_rolls(self) -> list[tuple[float, Squares]]:
        """The chance of each sort of roll, and where it lets a pawn end. Both pawns move alike."""
        state, faces, ends = self._state, Counter[int](), {}
        for face in self._faces:
            state.movement = {DOCTOR: face}
            faces[steps := state.steps_for(DOCTOR)] += 1
            if steps not in ends:
                ends[steps] = self._table([self._ends(square) for square in self.squares])
        return [(count / len(self._faces), ends[steps]) for steps, count in faces.items()]

    def _ends(self, square: str) -> list[str]:
        self._state.pawns = {DOCTOR: square}
        return [move[1] if move.args else square for move in steps_of(self._state, DOCTOR)]

    def _entry_wins(self, sabbath: str) -> list[bool]:
        self._state.pawns = {SABBATH: sabbath}
        return [wins_on_entry(self._state, square) for square in self.squares]

    def _retreats(self, seat: str, starts: Sequence[str]) -> Squares:
        board, reading = self._state.tardis, self._state.rules.retreat
        return self._table([[board.retreat(seat, start, face, reading) for face in self._faces] for start in starts])

    def _table(self, rows: Sequence[Sequence[str | None]]) -> Squares:
        """Short rows repeat their first square, which changes no best choice."""
        width = max(map(len, rows))
        padded = ([*row, *[row[0]] * (width - len(row))] for row in rows)
        return np.array([[self.index[square] if square else _OFF_THE_BOARD for square in row] for row in padded])


def _best(better: np.ufunc, chances: Chances, ends: Squares) -> Chances:
    """For each row, the best of the rows that its pawn can move to."""
    best: Chances = chances[ends[:, 0]]
    for choice in ends.T[1:]:
        better(best, chances[choice], out=best)
    return best
