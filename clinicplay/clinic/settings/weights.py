"""How the planner weighs one outcome against another. These settings change its advice, and no rule."""

from typing import Annotated

from pydantic import Field

from clinicplay.clinic.settings.base import COLOURS, Amount, Three
from clinicplay.core.settings import RuleSet, setting

Percent = Annotated[int, Field(ge=0, le=1000)]


class PlanWeights(RuleSet):
    # fmt: off
    plan_income_percent: Percent = setting(
        100, "Planner: weight of income, in percent", "POP-1", "assumed",
        note="At 100, income is worth the Popularity that it buys.",
    )
    plan_upkeep_percent: Percent = setting(
        100, "Planner: weight of upkeep, in percent", "PAY-4", "assumed",
        note="At 100, $1 of upkeep cancels $1 of income. At 0, the planner sends no orderly to a supply room.",
    )
    plan_time_percent: Percent = setting(
        100, "Planner: weight of Time, in percent", "SCORE-6", "assumed",
        note="At 100, Time costs what it does in final scoring, without rounding.",
    )
    plan_popularity_percent: Percent = setting(
        100, "Planner: weight of Popularity gained or lost, in percent", "SCORE-7", "assumed",
        note="In Move and Patient Care, where only expansions change it.",
    )
    plan_worsening_costs: Three = setting(
        (1, 1, 2), "Planner: Popularity that a patient left to worsen is taken to cost", "ADMIN-6", "assumed",
        parts=COLOURS[:3],
    )
    plan_penalty_percent: Percent = setting(
        100, "Planner: weight of penalties for patients left, in percent", "ADMIN-6", "assumed",
        note="A red patient's death, an expansion's penalty, and every patient left in the last round.",
    )
    plan_cure_worth: Amount = setting(
        10, "Planner: Popularity that a cure is worth, if you can't win without it", "SCORE-7", "assumed"
    )
    # fmt: on
