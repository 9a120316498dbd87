"""The one wrapper round HiGHS: a linear program that is solved many times, and an integer program solved once."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from operator import itemgetter
from threading import Lock
from time import monotonic
from typing import Any, NamedTuple

import highspy
import numpy as np

Sum = Any
"""A variable, a linear expression or a number."""
Givens = Mapping[Hashable, float]

_BOUNDS_KEPT = 128
_DEVEX = 1
_PLACES = 3
_FEW_NODES = 20
_SHORTEST = 0.2


class _Program:
    def __init__(self, **options: object) -> None:
        self._highs: Any = highspy.Highs()  # type: ignore[no-untyped-call]
        self._highs.silent()
        self._set(**options)

    def _set(self, **options: object) -> None:
        for name, value in options.items():
            self._highs.setOptionValue(name, value)

    def amount(self, most: float = highspy.kHighsInf) -> Sum:
        """Any number from 0 up, which the program chooses."""
        return self._highs.addVariable(lb=0, ub=most)

    def total(self, amounts: Iterable[Sum]) -> Sum:
        return self._highs.qsum(amounts)

    def at_most(self, amount: Sum, limit: Sum) -> None:
        self._highs.addConstr(self.total([amount]) - limit <= 0)

    def equal(self, amount: Sum, other: Sum) -> None:
        self._highs.addConstr(self.total([amount]) - other == 0)


class LinearProgram(_Program):
    """It is solved again and again, for different values of a few given quantities.

    Only the best value comes out. That is the same whatever was solved before, which the best solution is not.
    """

    def __init__(self) -> None:
        super().__init__(presolve="off")
        # A solve takes a few dozen steps, too few to repay scaling, perturbing or exact edge weights.
        self._set(simplex_scale_strategy=0, dual_simplex_cost_perturbation_multiplier=0.0)
        self._set(simplex_dual_edge_weight_strategy=_DEVEX)
        self._givens: dict[Hashable, Sum] = {}
        self._capped: list[tuple[Hashable, Sum]] = []
        self._lock = Lock()
        self._solved = lru_cache(maxsize=4096)(self._solve)
        self._solves = 0

    def given(self, *name: Hashable) -> Sum:
        """A quantity that each question states. One that it leaves out is 0."""
        key = name if name[1:] else name[0]
        if key not in self._givens:
            self._givens[key] = self.amount(0)
        return self._givens[key]

    def up_to(self, *name: Hashable) -> Sum:
        """An amount within a given quantity. It is quicker to solve than `least_of` that quantity."""
        self._capped.append((name if name[1:] else name[0], amount := self.amount(0)))
        return amount

    def least_of(self, *limits: Sum) -> Sum:
        """An amount within all the limits."""
        amount = self.amount(min((limit for limit in limits if isinstance(limit, int | float)), default=np.inf))
        for limit in limits:
            if not isinstance(limit, int | float):
                self.at_most(amount, limit)
        return amount

    def excess(self, amount: Sum, limit: Sum) -> Sum:
        """At least what an amount is over a limit. It must be given a cost."""
        over = self.amount()
        self.at_most(amount, over + limit)
        return over

    def maximise(self, objective: Sum) -> None:
        """This ends the building of the program."""
        self._highs.setObjective(objective, highspy.ObjSense.kMaximize)
        columns = sorted([*self._givens.items(), *self._capped], key=lambda entry: entry[1].index)
        self._names = list(dict.fromkeys(name for name, _ in columns))
        self._zeros = [0] * len(self._names)
        self._columns = np.array([column.index for _, column in columns], dtype=np.int32)
        self._sources = np.array([self._names.index(name) for name, _ in columns], dtype=np.intp)
        self._is_fixed = np.isin(self._columns, [column.index for column in self._givens.values()])
        self._least_slopes = np.where(self._is_fixed, -np.inf, 0)
        self._slopes = np.zeros((_BOUNDS_KEPT, len(self._names)))
        self._heights = np.full(_BOUNDS_KEPT, np.inf)
        self._bases: dict[int, object] = {}
        self._duals_of = itemgetter(*self._columns.tolist())

    def point(self, givens: Givens) -> tuple[float, ...]:
        return tuple(map(givens.get, self._names, self._zeros))

    def value(self, point: tuple[float, ...]) -> float:
        return self._solved(point)

    def ceiling(self, point: tuple[float, ...]) -> float:
        """No less than the value, and far quicker: the dual prices of each recent solution bound it."""
        with self._lock:
            return float((self._slopes @ point + self._heights).min())

    def _solve(self, point: tuple[float, ...]) -> float:
        highs, values = self._highs, np.array(point, dtype=float)
        with self._lock:
            limits = values[self._sources]
            # The solution that bounds this one most closely is the nearest to start from.
            nearest = int((self._slopes @ values + self._heights).argmin())
            if self._solves and nearest != (self._solves - 1) % _BOUNDS_KEPT:
                highs.setBasis(self._bases[nearest])
            highs.changeColsBounds(len(limits), self._columns, limits * self._is_fixed, limits)
            highs.run()
            if highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
                highs.clearSolver()
                highs.run()
            assert highs.getModelStatus() == highspy.HighsModelStatus.kOptimal, "Doing nothing is always possible."
            value: float = highs.getObjectiveValue()
            slot, self._solves = self._solves % _BOUNDS_KEPT, self._solves + 1
            duals = np.maximum(self._duals_of(highs.getSolution().col_dual), self._least_slopes)
            self._bases[slot] = highs.getBasis()
            self._slopes[slot] = np.bincount(self._sources, duals, len(values))
            self._heights[slot] = value - self._slopes[slot] @ values
        # The nudge keeps round numbers of dollars off the edge between two roundings.
        return round(value + 1.234e-5, _PLACES)


class OutOfTime(Exception):
    pass


class Solution(NamedTuple):
    values: Sequence[float]
    is_best: bool

    def of(self, amount: Sum) -> int:
        return round(highspy.highs_linear_expression(amount).evaluate(self.values))


class IntegerProgram(_Program):
    """Its objectives are whole numbers, met one after another. Building it raises `OutOfTime` at the deadline."""

    def __init__(self, deadline: float) -> None:
        self._deadline = deadline
        self.check_the_clock()
        super().__init__(threads=1, mip_rel_gap=0.0, mip_abs_gap=0.99)
        # Restarts and these heuristics don't pay on models this small.
        self._set(mip_allow_restart=False, mip_heuristic_run_rins=False, mip_heuristic_run_rens=False)
        self._set(mip_heuristic_run_feasibility_jump=False, mip_heuristic_run_root_reduced_cost=False)

    def check_the_clock(self) -> None:
        if monotonic() >= self._deadline:
            raise OutOfTime

    def count(self, most: float = 1) -> Sum:
        """A whole number from 0 up."""
        self.check_the_clock()
        return self._highs.addIntegral(lb=0, ub=most)

    def at_most(self, amount: Sum, limit: Sum) -> None:
        self.check_the_clock()
        super().at_most(amount, limit)

    def fix(self, variable: Sum, value: int) -> None:
        self._highs.changeColBounds(variable.index, value, value)

    def solve(self, objectives: Sequence[Sum], ceiling: Sequence[int], best: Solution | None = None) -> Solution | None:
        """Maximise each objective in turn. No solution can pass `ceiling`, so reaching it ends the search."""
        for rank, objective in enumerate(objectives):
            if ceiling:
                self._highs.addConstr(self.total([objective]) <= ceiling[rank])
            found = self._run(objective, best, time_limit=max(0.0, self._deadline - monotonic()))
            if found is None:
                return best and best._replace(is_best=False)
            best = found
            self._highs.addConstr(self.total([objective]) >= best.of(objective))
            if not best.is_best:
                break
            if ceiling and best.of(objective) < ceiling[rank]:
                ceiling = ()
        return best

    def least(self, amount: Sum, start: Solution | None) -> Solution | None:
        """A short search for a solution with little of an amount."""
        seconds = max(_SHORTEST, self._deadline - monotonic())
        return self._run(-amount, start, time_limit=seconds, mip_max_nodes=_FEW_NODES)

    def _run(self, objective: Sum, start: Solution | None, **options: object) -> Solution | None:
        highs = self._highs
        self._set(**options)
        highs.setObjective(self.total([objective]), highspy.ObjSense.kMaximize)
        if start:
            highs.setSolution(len(start.values), np.arange(len(start.values), dtype=np.int32), np.array(start.values))
        # The number of HiGHS's threads decides which of two level solutions it finds. It is fixed for each Python
        # thread by whoever solves there first, so a new one neither follows another user's choice nor overrules it.
        with ThreadPoolExecutor(1) as alone:
            alone.submit(highs.run).result()
        if highs.getInfo().primal_solution_status != highspy.kSolutionStatusFeasible:
            return None
        return Solution(highs.getSolution().col_value, highs.getModelStatus() == highspy.HighsModelStatus.kOptimal)
