"""The Clinic planner: the best Move and Patient Care together, found by HiGHS and replayed by the engine."""

from clinicplay.solvers.planner.goals import GOALS
from clinicplay.solvers.planner.improvements import Improvement, Ranking, rank_builds
from clinicplay.solvers.planner.planning import Plan, plan

__all__ = ["GOALS", "Improvement", "Plan", "Ranking", "plan", "rank_builds"]
