"""A mixed-integer program in HiGHS, with objectives that are met one after another."""

from collections.abc import Iterable, Sequence
from time import monotonic
from typing import Any, NamedTuple

import highspy
import numpy as np

from clinicplay.solvers.clinic.tailoring import Sum

_FEW_NODES = 20
_SHORTEST = 0.2


class OutOfTime(Exception):
    pass


class Solution(NamedTuple):
    values: Sequence[float]
    is_best: bool

    def of(self, amount: Sum) -> int:
        return round(highspy.highs_linear_expression(amount).evaluate(self.values))


class Program:
    def __init__(self, deadline: float) -> None:
        self._deadline = deadline
        self.check_the_clock()
        self._highs: Any = highspy.Highs()  # type: ignore[no-untyped-call]
        self._highs.silent()
        # Every objective is a whole number. Restarts and these heuristics don't pay on models this small.
        self._set(mip_rel_gap=0.0, mip_abs_gap=0.99, mip_allow_restart=False)
        self._set(mip_heuristic_run_rins=False, mip_heuristic_run_rens=False)
        self._set(mip_heuristic_run_feasibility_jump=False, mip_heuristic_run_root_reduced_cost=False)

    def _set(self, **options: object) -> None:
        for name, value in options.items():
            self._highs.setOptionValue(name, value)

    def check_the_clock(self) -> None:
        if monotonic() >= self._deadline:
            raise OutOfTime

    def count(self, most: float = 1) -> Sum:
        """A whole number from 0 up."""
        self.check_the_clock()
        return self._highs.addIntegral(lb=0, ub=most)

    def amount(self, most: float = 1) -> Sum:
        """Any number from 0 up: for what the whole numbers settle anyway."""
        return self._highs.addVariable(lb=0, ub=most)

    def total(self, amounts: Iterable[Sum]) -> Sum:
        return self._highs.qsum(amounts)

    def at_most(self, amount: Sum, limit: Sum) -> None:
        self.check_the_clock()
        self._highs.addConstr(self.total([amount]) - limit <= 0)

    def equal(self, amount: Sum, other: Sum) -> None:
        self._highs.addConstr(self.total([amount]) - other == 0)

    def fix(self, variable: Sum, value: int) -> None:
        self._highs.changeColBounds(variable.index, value, value)

    def solve(self, objectives: Sequence[Sum], ceiling: Sequence[int]) -> Solution | None:
        """Maximise each objective in turn. No solution can pass `ceiling`, so reaching it ends the search."""
        best = None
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
        highs.run()
        if highs.getInfo().primal_solution_status != highspy.kSolutionStatusFeasible:
            return None
        return Solution(highs.getSolution().col_value, highs.getModelStatus() == highspy.HighsModelStatus.kOptimal)
