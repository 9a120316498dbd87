"""A mixed-integer program in HiGHS, with objectives that are met one after another."""

from collections.abc import Iterable, Sequence
from time import monotonic
from typing import Any, NamedTuple

import highspy
import numpy as np

Sum = Any
"""A variable, a linear expression or a whole number."""

_FEW_NODES = 20
_SHORTEST = 0.2


class Solution(NamedTuple):
    values: Sequence[float]
    is_best: bool

    def of(self, amount: Sum) -> int:
        return round(highspy.highs_linear_expression(amount).evaluate(self.values))


class Program:
    def __init__(self) -> None:
        self._highs: Any = highspy.Highs()  # type: ignore[no-untyped-call]
        self._highs.silent()
        # Every objective is a whole number. Restarts and these heuristics don't pay on models this small.
        self._set(mip_rel_gap=0.0, mip_abs_gap=0.99, mip_allow_restart=False)
        self._set(mip_heuristic_run_rins=False, mip_heuristic_run_rens=False)
        self._set(mip_heuristic_run_feasibility_jump=False, mip_heuristic_run_root_reduced_cost=False)

    def _set(self, **options: object) -> None:
        for name, value in options.items():
            self._highs.setOptionValue(name, value)

    def count(self, most: float = 1) -> Sum:
        """A whole number from 0 up."""
        return self._highs.addIntegral(lb=0, ub=most)

    def amount(self, most: float = 1) -> Sum:
        """Any number from 0 up: for what the whole numbers settle anyway."""
        return self._highs.addVariable(lb=0, ub=most)

    def total(self, amounts: Iterable[Sum]) -> Sum:
        return self._highs.qsum(amounts)

    def at_most(self, amount: Sum, limit: Sum) -> None:
        self._highs.addConstr(self.total([amount]) - limit <= 0)

    def equal(self, amount: Sum, other: Sum) -> None:
        self._highs.addConstr(self.total([amount]) - other == 0)

    def solve(
        self, objectives: Sequence[Sum], ceiling: Sequence[int], deadline: float, *, must_answer: bool
    ) -> Solution | None:
        """Maximise each objective in turn. No solution can pass `ceiling`, so reaching it ends the search."""
        best = None
        for rank, objective in enumerate(objectives):
            if ceiling:
                self.at_most(objective, ceiling[rank])
            found = self._run(objective, best, time_limit=max(0.0, deadline - monotonic()))
            if found is None and best is None and must_answer:
                found = self._run(objective, None, time_limit=highspy.kHighsInf, mip_max_improving_sols=1)
                self._set(mip_max_improving_sols=highspy.kHighsIInf)
            if found is None:
                return best and best._replace(is_best=False)
            best = found
            self.at_most(best.of(objective), objective)
            if not best.is_best:
                break
            if ceiling and best.of(objective) < ceiling[rank]:
                ceiling = ()
        return best

    def least(self, amount: Sum, start: Solution | None, deadline: float) -> Solution | None:
        """A short search for a solution with little of an amount."""
        return self._run(-amount, start, time_limit=max(_SHORTEST, deadline - monotonic()), mip_max_nodes=_FEW_NODES)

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
