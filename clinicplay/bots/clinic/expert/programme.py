"""A linear programme that is solved again and again, for different values of a few given quantities."""

from collections.abc import Hashable, Iterable, Mapping
from functools import lru_cache
from threading import Lock
from typing import Any

import highspy
import numpy as np

Amount = Any
"""A variable, a linear expression or a number."""
Givens = Mapping[Hashable, float]

_BOUNDS_KEPT = 64
_PLACES = 3


class Programme:
    """Only the best value comes out. It is the same whatever was solved before, which the best solution is not."""

    def __init__(self) -> None:
        self._highs: Any = highspy.Highs()  # type: ignore[no-untyped-call]
        self._highs.silent()
        self._highs.setOptionValue("presolve", "off")
        self._givens: dict[Hashable, Amount] = {}
        self._lock = Lock()
        self._solved = lru_cache(maxsize=4096)(self._solve)
        self._solves = 0

    def given(self, *name: Hashable) -> Amount:
        """A quantity that each question states. One that it leaves out is 0."""
        key = name if name[1:] else name[0]
        if key not in self._givens:
            self._givens[key] = self.amount(0)
        return self._givens[key]

    def amount(self, most: float = highspy.kHighsInf) -> Amount:
        """Any number from 0 up, which the programme chooses."""
        return self._highs.addVariable(lb=0, ub=most)

    def least_of(self, *limits: Amount) -> Amount:
        """An amount within all the limits."""
        amount = self.amount()
        for limit in limits:
            self.at_most(amount, limit)
        return amount

    def excess(self, amount: Amount, limit: Amount) -> Amount:
        """At least what an amount is over a limit. It must be given a cost."""
        over = self.amount()
        self.at_most(amount, over + limit)
        return over

    def total(self, amounts: Iterable[Amount]) -> Amount:
        return self._highs.qsum(amounts)

    def at_most(self, amount: Amount, limit: Amount) -> None:
        self._highs.addConstr(self.total([amount]) - limit <= 0)

    def equal(self, amount: Amount, other: Amount) -> None:
        self._highs.addConstr(self.total([amount]) - other == 0)

    def maximise(self, objective: Amount) -> None:
        """This ends the building of the programme."""
        self._highs.setObjective(objective, highspy.ObjSense.kMaximize)
        self._columns = np.array([given.index for given in self._givens.values()], dtype=np.int32)
        self._slopes = np.zeros((_BOUNDS_KEPT, len(self._columns)))
        self._heights = np.full(_BOUNDS_KEPT, np.inf)

    def point(self, givens: Givens) -> tuple[float, ...]:
        return tuple([givens.get(name, 0) for name in self._givens])

    def value(self, point: tuple[float, ...]) -> float:
        return self._solved(point)

    def ceiling(self, point: tuple[float, ...]) -> float:
        """No less than the value, and far quicker: the dual prices of each recent solution bound it."""
        with self._lock:
            return float((self._slopes @ point + self._heights).min())

    def _solve(self, point: tuple[float, ...]) -> float:
        highs, values = self._highs, np.array(point, dtype=float)
        with self._lock:
            highs.changeColsBounds(len(values), self._columns, values, values)
            highs.run()
            if highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
                highs.clearSolver()
                highs.run()
            assert highs.getModelStatus() == highspy.HighsModelStatus.kOptimal, "Doing nothing is always possible."
            value: float = highs.getObjectiveValue()
            slot, self._solves = self._solves % _BOUNDS_KEPT, self._solves + 1
            self._slopes[slot] = np.array(highs.getSolution().col_dual)[self._columns]
            self._heights[slot] = value - self._slopes[slot] @ values
        # The nudge keeps round numbers of dollars off the edge between two roundings.
        return round(value + 1.234e-5, _PLACES)
