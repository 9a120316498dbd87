"""All that the forecast's model knows of a seat's position, which it reads between two of the seat's actions."""

from collections import Counter
from typing import NamedTuple

from clinicplay.bots.clinic.expert.actions import best_plan, plan_for, with_whole_actions
from clinicplay.bots.clinic.expert.additions import MISS
from clinicplay.bots.clinic.expert.stock import actions_to_come
from clinicplay.bots.clinic.expert.valuation import without_goal
from clinicplay.bots.clinic.facilities import facilities_of
from clinicplay.clinic.expansions import BOXES
from clinicplay.clinic.model.people import PATIENT
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ACTIONS, ClinicState
from clinicplay.clinic.rules.admit import Admitting
from clinicplay.clinic.rules.build import Building
from clinicplay.clinic.rules.hire import Hiring
from clinicplay.solvers.clinic.quick.cars import parking_move
from clinicplay.solvers.clinic.survey import survey_of

HARD_GOALS = ("little-time", "last-round-rush")
"""The expert's valuation sees little of what these will cost, and it sometimes misses them."""
_SIXTH = BOXES["6th Extension"]
_MOST = 6
"""Of any one piece. The games that the model was fitted on seldom have more."""


class Values(NamedTuple):
    """The expert's valuation, in Popularity. It is the only part of a reading that is slow to make."""

    with_goal: float
    without_goal: float


class Reading(NamedTuple):
    """Amounts are in Popularity."""

    value: float
    """The valuation, had the game no goal."""
    goal_cost: float
    """What the valuation takes off that for the goal."""
    banked: float
    later_rounds: int
    actions: float
    """The share of this round's that are to come."""
    is_first_round: bool
    players: int
    sixth: float
    """The share of the 6th Extension's modules that are in play."""
    is_unusual: bool
    """With house rules, or other expansions."""
    goal: str | None
    scale: float
    """Of the patients' fees in Popularity, against the usual rules'."""
    pieces: dict[str, float]
    """How many the clinic has of each sort of person, and of a few other things."""

    @property
    def rounds_left(self) -> float:
        """Move and Business count as a quarter of one."""
        return self.later_rounds + (3 * self.actions + 1) / 4

    @property
    def table(self) -> str:
        """Each has errors of its own."""
        if self.goal in HARD_GOALS or (self.goal and self.sixth):
            return "hard goal"
        kinds = {"goal": self.goal, "sixth": self.sixth, "unusual": self.is_unusual, "rivals": self.players > 1}
        return next((name for name, is_so in kinds.items() if is_so), "solo")


def reading_of(state: ClinicState, seat: str) -> Reading:
    """In the actions, or as Move begins."""
    state = _with_action_taken(state.copy(), seat) if state.phase == "Actions" else state
    return reading_between_actions(state, seat, values_of(state, seat))


def values_of(state: ClinicState, seat: str) -> Values:
    def worth(state: ClinicState) -> float:
        return with_whole_actions(state, seat, may_build_wards=True) / state.rules.popularity_price

    return Values(value := worth(state), max(value, worth(without_goal(state))) if state.goal else value)


def reading_between_actions(state: ClinicState, seat: str, values: Values) -> Reading:
    rules, player = state.rules, state.players[seat]
    usual = sum(rules.default_of("patient_fees")) / rules.default_of("popularity_price")
    sixth = sum(expansion in _SIXTH for expansion in state.expansions)
    return Reading(
        values.without_goal,
        min(MISS, values.without_goal - values.with_goal),
        player.popularity - player.time / rules.time_per_penalty,
        rules.rounds - state.round,
        actions_to_come(state, player) / rules.actions_per_round,
        state.round == 1,
        len(state.seats),
        sixth / len(_SIXTH),
        len(state.expansions) > sixth or any(not name.startswith("plan_") for name in rules.differences()),
        state.goal,
        sum(rules.patient_fees) / rules.popularity_price / usual,
        {name: min(_MOST, count) for name, count in _pieces(state, player).items()},
    )


def _pieces(state: ClinicState, player: Player) -> dict[str, float]:
    facilities, queued = facilities_of(survey_of(state, player)), [one for row in state.queues.values() for one in row]
    blockers = (f"{piece} in a queue" for piece in queued if piece not in PATIENT.names)
    return {
        **Counter([*(figure.name for figure in player.people), *blockers]),
        "beds": facilities.beds.total() / 2,
        "services": len(+facilities.beds),
        "queue points": facilities.queue_points,
        "spare parking": max(0, facilities.parking - len(player.people)),
        "money": player.money / (2 * max(1, state.rules.module_price)),
    }


def _with_action_taken(state: ClinicState, seat: str) -> ClinicState:
    """An action that is chosen, or under way, is played out as if its turn had come."""
    while state.to_move == seat and (car := parking_move(state)):
        state.apply(car, [])
    player = state.players[seat]
    acting = next((step for step in reversed(state.agenda) if isinstance(step, Building | Hiring | Admitting)), None)
    if player.choice in ACTIONS:
        return plan_for(state, player, player.choice).state
    if acting and acting.seat == seat and acting is state.step:
        return best_plan(state).state
    if acting and _turn(state, seat) > _turn(state, acting.seat):
        *earlier, action = player.actions
        player.actions = tuple(earlier)
        return plan_for(state, player, action).state
    return state


def _turn(state: ClinicState, seat: str) -> tuple[int, int]:
    """Of the seat's revealed action (TURN-4)."""
    return ACTIONS.index(state.players[seat].actions[-1]), state.turn_order.index(seat)
