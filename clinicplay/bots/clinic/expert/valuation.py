"""The one valuation of the rest of the game, in Popularity, for whatever proposes or judges a choice.

It ranks as the expert does, and charges for a goal that will be missed. `forecast` takes the optimism out of it.
"""

from random import Random

from clinicplay.bots.clinic.expert.actions import best_plan, plan_for, with_whole_actions
from clinicplay.bots.clinic.expert.additions import MISS
from clinicplay.bots.clinic.expert.appraisal import Prospects
from clinicplay.bots.clinic.expert.orders import orders_for_care, orders_for_move
from clinicplay.bots.clinic.expert.play import expert
from clinicplay.clinic.game import KIND
from clinicplay.clinic.model.state import ACTIONS, ClinicState
from clinicplay.clinic.model.steps import Decision
from clinicplay.clinic.rules.admit import Admitting
from clinicplay.clinic.rules.build import Building
from clinicplay.clinic.rules.hire import Hiring
from clinicplay.clinic.rules.move import Moving
from clinicplay.core.moves import Move
from clinicplay.core.seats import CHANCE
from clinicplay.core.view import View
from clinicplay.solvers.clinic.quick.cars import parking_move

PHASES = ("Actions", "Move", "Patient Care")
"""Those that can be valued."""


def worth(state: ClinicState, seat: str) -> float:
    """At any moment of the actions, Move or Patient Care."""
    dollars = _in_the_actions(state, seat) if state.phase == "Actions" else _after_the_actions(state, seat)
    return dollars / state.rules.popularity_price


def worth_after_care(state: ClinicState, seat: str) -> float:
    """Once the seat's Patient Care has ended, with the expansions' hooks for that, and before Expenses."""
    value = Prospects(state, state.players[seat]).without_care().value / state.rules.popularity_price
    return max(value, worth_after_care(without_goal(state), seat) - MISS) if state.goal else value


def without_goal(state: ClinicState) -> ClinicState:
    """The valuation charges for each step short of a goal, to steer by. But a goal is missed only once."""
    free = state.copy()
    free.goal = None
    return free


def own_move(state: ClinicState) -> Move:
    """The expert's, for the seat to move."""
    return expert(View(KIND, state, state.to_move, tuple), Random(0))


def rest_of_round(state: ClinicState) -> list[Move]:
    """The expert's moves from Move or Patient Care, until the seat's care ends or someone else is to move."""
    state, seat, moves = state.copy(), state.to_move, list[Move]()
    while state.to_move == seat and state.phase in ("Move", "Patient Care"):
        moves.append(own_move(state))
        state.apply(moves[-1], [])
    return moves


def at_a_moment_to_value(state: ClinicState) -> ClinicState:
    """The expert plays through Setup, Expenses and Admin, with draws that tell nothing of the game's own."""
    state = state.resampled(Random(0)) if state.phase not in PHASES else state
    while state.to_move and state.phase not in PHASES:
        state.apply(state.chance().outcome(0) if state.to_move == CHANCE else own_move(state), [])
    return state


def _in_the_actions(state: ClinicState, seat: str) -> float:
    """An action that is chosen, or under way, is played out first."""
    state = state.copy()
    while state.to_move == seat and (car := parking_move(state)):
        state.apply(car, [])
    player = state.players[seat]
    acting = next((step for step in reversed(state.agenda) if isinstance(step, Building | Hiring | Admitting)), None)
    if player.choice in ACTIONS:
        state = plan_for(state, player, player.choice).state
    elif acting and acting.seat == seat and acting is state.step:
        state = best_plan(state).state
    elif acting and _turn(state, seat) > _turn(state, acting.seat):
        *earlier, action = player.actions
        player.actions = tuple(earlier)
        state = plan_for(state, player, action).state
    return with_whole_actions(state, seat, may_build_wards=True)


def _turn(state: ClinicState, seat: str) -> tuple[int, int]:
    """Of the seat's revealed action (TURN-4)."""
    return ACTIONS.index(state.players[seat].actions[-1]), state.turn_order.index(seat)


def _after_the_actions(state: ClinicState, seat: str) -> float:
    player, step, order = state.players[seat], state.step, state.turn_order
    is_to_come = not isinstance(step, Decision) or order.index(seat) >= order.index(step.seat)
    if state.phase == "Move" and is_to_come:
        walked = step.walked if isinstance(step, Moving) and step.seat == seat else 0
        if walked:
            return _after_walking(state, seat)
        return orders_for_move(state, player)[1]
    if state.phase == "Move" or is_to_come:
        return orders_for_care(state, player)[1]
    return Prospects(state, player).without_care().value


def _after_walking(state: ClinicState, seat: str) -> float:
    """The orders for a Move don't see who has walked where, so the expert ends the Move that someone has begun."""
    state = state.copy()
    while state.to_move == seat and state.phase == "Move":
        state.apply(own_move(state), [])
    return orders_for_care(state, state.players[seat])[1]
