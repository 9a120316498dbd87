"""The Doctor's chances from every pair of squares in every turn, worked backwards from the turn limit."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from clinicplay.core.errors import BadInput
from clinicplay.core.words import fold, quoted
from clinicplay.sabbath.eye_spy.state import EyeSpy
from clinicplay.solvers.eye_spy.caveats import SIMPLIFICATIONS, not_modelled
from clinicplay.solvers.eye_spy.hands import Chances, FightOdds, fight_odds
from clinicplay.solvers.eye_spy.turn import Setup, Turn

_SETTLED = 1e-9
_MOST_SWEEPS = 250
"""For each size of hands. It bounds the time and the memory when the turn limit is very far off."""


class Solution:
    """The chance that the Doctor wins when both sides move as well as they can, under the `simplifications`."""

    simplifications = SIMPLIFICATIONS

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.not_modelled = not_modelled(setup)
        """The settings that the figures don't follow, and what is done instead."""
        self._turn = Turn(setup)
        self.squares = self._turn.squares
        self._odds = cache(self._fight_odds)
        self._starts = lru_cache(maxsize=32)(self._at_the_start)
        self._moved = self._iterate()

    @property
    def start(self) -> float:
        """The Doctor's chance as the game begins."""
        return max(map(self.after_starting, self.setup.tardis.console))

    def chance(self, doctor: str, sabbath: str, turn: int = 1) -> float:
        """The Doctor's chance with the pawns on these squares as a turn begins, before the dice."""
        return float(self._starts(self._checked(turn))[self._number(doctor), self._number(sabbath)])

    def chances(self, *, doctor: str | None = None, sabbath: str | None = None, turn: int = 1) -> dict[str, float]:
        """Given one pawn's square, the Doctor's chance for each square of the other."""
        chances = self._starts(self._checked(turn))
        if doctor is not None and sabbath is None:
            line = chances[self._number(doctor)]
        elif sabbath is not None and doctor is None:
            line = chances[:, self._number(sabbath)]
        else:
            raise BadInput('Give the square of one pawn, such as sabbath="e10" or doctor="e1".')
        return dict(zip(self.squares, line.tolist(), strict=True))

    def fight(self, turn: int) -> FightOdds:
        return self._odds(self.hand_sizes(turn))

    def hand_sizes(self, turn: int) -> tuple[int, int]:
        rules, _, _, doctor, sabbath = self.setup
        return doctor.hand_size(rules, turn), sabbath.hand_size(rules, turn)

    def after_starting(self, doctor: str) -> float:
        return min(self.chance(doctor, sabbath) for sabbath in self.setup.tardis.cloister)

    def after_moving(self, doctor: str, sabbaths: Sequence[str], turn: int) -> float:
        """The Doctor's chance once he has moved, and Sabbath has gone to the best of these squares."""
        index = self._turn.index
        return float(self._moved[turn - 1][index[doctor], [index[square] for square in sabbaths]].min())

    def after_turn(self, doctor: str, sabbath: str, turn: int) -> float:
        """The Doctor's chance with the pawns on these squares as a turn ends."""
        return float(self._starts(turn + 1)[self._number(doctor), self._number(sabbath)])

    def __repr__(self) -> str:
        lines = [f"Eye Spy with simplified cards: the Doctor wins {self.start:.1%} if both sides move at their best."]
        lines += [f"- {words}" for words in self.simplifications]
        lines += [f"- Not modelled, {key}: {words}" for key, words in self.not_modelled.items()]
        return "\n".join(lines)

    def _iterate(self) -> list[NDArray[np.float32]]:
        """For each turn, the chances once both have moved. Turns share a table once the sweeps have settled."""
        limit = self.setup.rules.turn_limit
        chances, tables = self._starts(limit + 1), list[NDArray[np.float32]]()
        sweeps, change = 0, 1.0
        for turn in range(limit, 0, -1):
            if self.hand_sizes(turn) != self.hand_sizes(turn + 1):
                sweeps, change = 0, 1.0
            if change > _SETTLED and sweeps < _MOST_SWEEPS:
                moved = self._turn.before_fighting(chances, self.fight(turn))
                earlier = self._turn.won_in_the_cloister(self._turn.before_moving(moved))
                chances, change, sweeps = earlier, float(np.abs(earlier - chances).max()), sweeps + 1
                tables.append(moved.astype(np.float32))
                continue
            if change > _SETTLED:
                self.not_modelled["turn_limit"] = f"The model looks only {_MOST_SWEEPS} turns ahead."
            tables.append(tables[-1])
        return tables[::-1]

    def _at_the_start(self, turn: int) -> Chances:
        if turn > self.setup.rules.turn_limit:
            return self._turn.won_in_the_cloister(np.zeros((len(self.squares),) * 2))
        moved = self._moved[turn - 1].astype(np.float64)
        return self._turn.won_in_the_cloister(self._turn.before_moving(moved)).clip(0, 1)

    def _fight_odds(self, sizes: tuple[int, int]) -> FightOdds:
        return fight_odds(self.setup.rules, self.setup.doctor, self.setup.sabbath, sizes, self._turn.rooms)

    def _number(self, square: object) -> int:
        if not isinstance(square, str) or fold(square) not in self._turn.index:
            raise BadInput(f"{quoted(square)} is not a square: they run from a1 to {self.setup.tardis.squares[-1]}.")
        return self._turn.index[fold(square)]

    def _checked(self, turn: int) -> int:
        limit = self.setup.rules.turn_limit
        if isinstance(turn, bool) or not hasattr(turn, "__index__") or not 1 <= turn <= limit:
            raise BadInput(f"The turn must be a whole number from 1 to {limit:,}, not {quoted(turn)}.")
        return int(turn)


_solved = lru_cache(maxsize=8)(Solution)


def solution_of(state: EyeSpy) -> Solution:
    """For a game's own rule set, cards, rooms and board."""
    return _solved(Setup.of(state))
