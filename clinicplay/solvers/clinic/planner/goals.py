"""What a plan is judged by. The model and the engine's replay are scored by the same function."""

from __future__ import annotations

from fractions import Fraction
from math import gcd, lcm
from typing import TYPE_CHECKING, NamedTuple, cast

from clinicplay.clinic.model.people import DOCTOR, NURSE, ORDERLY, PATIENT, RED, Figure, Role
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.treatment import Treatment
from clinicplay.clinic.rules.expenses import total, upkeep
from clinicplay.clinic.settings.weights import PlanWeights
from clinicplay.solvers.clinic.adapters import Left, adapters
from clinicplay.solvers.clinic.survey import TREAT
from clinicplay.solvers.highs import Sum

if TYPE_CHECKING:
    from clinicplay.solvers.clinic.planner.model import Model
    from clinicplay.solvers.clinic.planner.replay import Ending

GAME, WORTH, INCOME = GOALS = ("game", "worth", "income")
_MOST_TROUBLE = _WORST_HARM = 50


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
    """The patients left who keep the player from winning."""
    treated: Sum
    """How many treatments are given."""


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
    "",
)


class Goal:
    """The goals `worth` and `income`, which look at one round's outcome. Others are built on it."""

    def __init__(self, name: str, state: ClinicState, weights: PlanWeights | None = None) -> None:
        self.name = name
        rules, weights = state.rules, weights or cast(PlanWeights, state.rules)
        self.rates = Outcome(
            income=Fraction(weights.plan_income_percent, 100 * rules.popularity_price),
            upkeep=-Fraction(weights.plan_upkeep_percent, 100 * rules.popularity_price),
            time=-Fraction(weights.plan_time_percent, 100 * rules.time_per_penalty),
            popularity=Fraction(weights.plan_popularity_percent, 100),
            worsening=Fraction(-1),
            penalties=-Fraction(weights.plan_penalty_percent, 100),
            uncured=Fraction(-weights.plan_cure_worth),
            treated=Fraction(),
        )
        scaled = [int(rate * lcm(*(rate.denominator for rate in self.rates))) for rate in self.rates]
        self._whole_rates = [rate // gcd(*scaled) for rate in scaled]

    def ranking(self, outcome: Outcome) -> tuple[Sum, ...]:
        """Whole numbers, of which more is better and the first counts most."""
        if self.name == INCOME:
            return outcome.income, -outcome.time, outcome.popularity
        return (sum(rate * amount for rate, amount in zip(self._whole_rates, outcome, strict=True)),)

    def objectives(self, model: Model) -> tuple[Sum, ...]:
        """The ranking of a model's solutions. It is asked once, and may add to the model."""
        return self.ranking(model.outcome)

    def rank(self, ending: Ending) -> tuple[int, ...]:
        """The same numbers, for a plan that the engine has played."""
        return self.ranking(ending.outcome)

    def lines(self, outcome: Outcome) -> tuple[WorthLine, ...]:
        rows = zip(_TITLES, outcome, self.rates, strict=True)
        return tuple(WorthLine(what, quantity, quantity * rate) for what, quantity, rate in rows if quantity and what)

    def is_worth_time(self, time: int, popularity: int) -> bool:
        """Whether spending this much Time to save this much Popularity can be for the best."""
        if time <= 0 or self.name == INCOME:
            return time <= 0
        return bool(time * self.rates.time + popularity * self.rates.popularity > 0)


def is_ordinary(role: Role) -> bool:
    return role in (DOCTOR, NURSE, ORDERLY, PATIENT)


def trouble(verb: str, treatment: Treatment) -> int:
    """What a treatment takes that the base game's doesn't: haste, supplies, or an expansion's staff."""
    return (verb != TREAT) + len(treatment.uses) + sum(not is_ordinary(member.role) for member in treatment.team)


def drawbacks(outcome: Outcome, troubles: Sum) -> Sum:
    """Of plans that are level by the goal, the one with least of this is taken: harm counts first, then trouble."""
    return _MOST_TROUBLE * (_WORST_HARM * outcome.uncured + outcome.penalties + outcome.worsening) + troubles


def outcome_of(state: ClinicState, player: Player, before: Player) -> Outcome:
    losses = sum(adapter.losses(state, before, player) for adapter in adapters(state))
    left = [
        Left(penalties=losses),
        *(cost_of_leaving(state, player, figure) for figure in player.people if not figure.role.is_staff),
    ]
    changes = player.time - before.time, player.popularity - before.popularity
    income = player.money - before.money
    worsening, penalties, uncured = map(sum, zip(*left, strict=True))
    treated = len(player.treated) - len(before.treated)
    return Outcome(income, total(upkeep(state, player)), *changes, worsening, penalties, uncured, treated)


def cost_of_leaving(state: ClinicState, player: Player, figure: Figure) -> Left:
    if figure.role.is_staff:
        return Left()
    for adapter in adapters(state):
        if (told := adapter.left(state, player, figure)) is not None:
            return told
    is_last_round = state.round >= state.rules.rounds
    if figure.role is not PATIENT or is_last_round:
        score = figure.role.score(state, player, figure) if figure.role.is_patient or is_last_round else None
        return Left(penalties=-score[1] if score else 0)
    if figure.level == RED:
        return Left(penalties=state.rules.death_penalty)
    return Left(worsening=cast(PlanWeights, state.rules).plan_worsening_costs[figure.level - 1])
