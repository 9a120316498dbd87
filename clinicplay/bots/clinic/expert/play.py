"""The expert's move at each kind of decision."""

from random import Random

from clinicplay.bots.clinic.expert.actions import best_action, best_plan
from clinicplay.bots.clinic.expert.aims import aim_of
from clinicplay.bots.clinic.expert.orders import orders_for_care, orders_for_move
from clinicplay.bots.clinic.expert.setup import setup_moves
from clinicplay.bots.clinic.expert.weights import weights_of
from clinicplay.bots.clinic.greedy.rule_of_thumb import worth_of
from clinicplay.bots.clinic.routine import purchase, seat_of
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.admit import Admitting
from clinicplay.clinic.rules.build import Building
from clinicplay.clinic.rules.care import Caring
from clinicplay.clinic.rules.choose import Choosing
from clinicplay.clinic.rules.expenses import BuyingPopularity
from clinicplay.clinic.rules.hire import Hiring
from clinicplay.clinic.rules.move import Moving
from clinicplay.core.moves import DONE, Move
from clinicplay.core.view import View
from clinicplay.solvers.clinic.forecasts import final_worth, is_last_round
from clinicplay.solvers.clinic.quick import routine_move
from clinicplay.solvers.clinic.quick.dispatch import Dispatcher
from clinicplay.solvers.clinic.quick.trials import after, expansions_moves, gains


def expert(view: View, rng: Random) -> Move:
    state, player = seat_of(view)
    step = state.step
    if move := routine_move(state):
        return move
    if isinstance(step, Choosing):
        added = (move for gain, move in gains(state, expansions_moves(state), worth_of) if gain > 0)
        return next(added, None) or Move(("choose", best_action(state, player)))
    if isinstance(step, Building | Hiring | Admitting):
        return (*best_plan(state, only_first=True).line, DONE)[0]
    if isinstance(step, Moving):
        return Dispatcher(state, player, orders_for_move(state, player)[0]).next_walk()
    if isinstance(step, Caring):
        is_over = len(state.legal_moves()) == 1
        return DONE if is_over else Dispatcher(state, player, orders_for_care(state, player)[0]).next_care()
    if isinstance(step, BuyingPopularity):
        return best_purchase(state)
    if state.phase == "Setup":
        return setup_moves(state, player)[0][0]
    return gains(state, state.legal_moves(), worth_of)[0][1]


def best_purchase(state: ClinicState) -> Move:
    """Of Popularity. The last one of a game with a goal is played out, as the goal may want the money."""
    seat = state.to_move or ""
    if state.goal and is_last_round(state):
        ends = {move: after(state, [move]) or state for move in reversed(state.legal_moves())}
        return max(ends, key=lambda move: final_worth(ends[move], seat))
    return purchase(state, state.players[seat], _savings(state) + aim_of(state).savings(state))


def _savings(state: ClinicState) -> float:
    """A wing, the best doctor and a nurse. Before the last round it keeps no margin, as savings score nothing."""
    rules, weights = state.rules, weights_of(state)
    wing = 2 * rules.module_cost(0) + rules.module_cost(1)
    staff = max(rules.university_prices(state.table_size)) + rules.nurse_prices[0]
    return (
        (wing + staff)
        * rules.actions_per_round
        / 3
        * (weights.last_savings if state.round == rules.rounds - 1 else weights.savings)
    )
