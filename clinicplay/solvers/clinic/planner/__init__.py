"""The Clinic planner: the best Move and Patient Care together, found by HiGHS and replayed by the engine."""

from clinicplay.solvers.clinic.planner.goals import GOALS
from clinicplay.solvers.clinic.planner.improvements import Improvement, Ranking, rank_builds
from clinicplay.solvers.clinic.planner.planning import Plan, plan

__all__ = ["GOALS", "Improvement", "Plan", "Ranking", "plan", "rank_builds"]
