"""What a plan is judged by. The model and the engine's replay are scored by the same function."""

from fractions import Fraction
from math import gcd, lcm
from typing import NamedTuple, cast

from clinicplay.clinic.expansions.clinic_addict import ADDICT
from clinicplay.clinic.model.people import PATIENT, RED, Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.settings.weights import PlanWeights
from clinicplay.solvers.clinic.planner.program import Sum

WORTH, INCOME = GOALS = ("worth", "income")


class Outcome(NamedTuple):
    """Of Move and Patient Care: numbers from a replay, or expressions in the model."""

    income: Sum
    upkeep: Sum
    time: Sum
    popularity: Sum
    worsening: Sum
    """The rule set's cost of the patients who are left to worsen, in Popularity."""
    penalties: Sum
    """The Popularity that the rules will take for the other patients who are left."""
    uncured: Sum
    """1 if the Addict is left, or 0."""


class WorthLine(NamedTuple):
    what: str
    quantity: int
    worth: Fraction


_TITLES = Outcome(
    "Income",
    "Upkeep",
    "Time",
    "Popularity gained or lost",
    "Patients left to worsen",
    "Penalties for patients left",
    "The Addict, uncured",
)


class Goal:
    def __init__(self, name: str, state: ClinicState) -> None:
        self.name = name
        rules, weights = state.rules, cast(PlanWeights, state.rules)
        self.rates = Outcome(
            income=Fraction(weights.plan_income_percent, 100 * rules.popularity_price),
            upkeep=-Fraction(weights.plan_upkeep_percent, 100 * rules.popularity_price),
            time=-Fraction(weights.plan_time_percent, 100 * rules.time_per_penalty),
            popularity=Fraction(weights.plan_popularity_percent, 100),
            worsening=Fraction(-1),
            penalties=-Fraction(weights.plan_penalty_percent, 100),
            uncured=Fraction(-weights.plan_cure_worth),
        )
        scaled = [int(rate * lcm(*(rate.denominator for rate in self.rates))) for rate in self.rates]
        self._whole_rates = [rate // gcd(*scaled) for rate in scaled]

    def ranking(self, outcome: Outcome) -> tuple[Sum, ...]:
        """Whole numbers, of which more is better and the first counts most."""
        if self.name == INCOME:
            return outcome.income, -outcome.time, outcome.popularity
        return (sum(rate * amount for rate, amount in zip(self._whole_rates, outcome, strict=True)),)

    def lines(self, outcome: Outcome) -> tuple[WorthLine, ...]:
        rows = zip(_TITLES, outcome, self.rates, strict=True)
        return tuple(WorthLine(what, quantity, quantity * rate) for what, quantity, rate in rows if quantity)

    def is_worth_time(self, time: int, popularity: int) -> bool:
        """Whether spending this much Time to save this much Popularity can be for the best."""
        if time <= 0 or self.name == INCOME:
            return time <= 0
        return bool(time * self.rates.time + popularity * self.rates.popularity > 0)


def cost_of_leaving(state: ClinicState, player: Player, patient: Figure) -> tuple[int, int, int]:
    """What an untreated patient adds to an outcome's `worsening`, `penalties` and `uncured`."""
    if patient.role is ADDICT:
        return 0, 0, 1
    if patient.role is not PATIENT or state.round >= state.rules.rounds:
        score = patient.role.score(state, player, patient)
        return 0, -score[1] if score else 0, 0
    if patient.level == RED:
        return 0, state.rules.death_penalty, 0
    return cast(PlanWeights, state.rules).plan_worsening_costs[patient.level - 1], 0, 0
