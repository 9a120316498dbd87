"""The one valuation of the rest of the game, in Popularity, for whatever proposes or judges a choice.

It ranks as the expert does, and charges for a goal that will be missed. `forecast` takes the optimism out of it.
"""

from random import Random

from clinicplay.bots.clinic.expert.additions import MISS
from clinicplay.bots.clinic.expert.appraisal import Prospects
from clinicplay.bots.clinic.expert.play import expert
from clinicplay.clinic.game import KIND
from clinicplay.clinic.model.state import ClinicState
from clinicplay.core.moves import Move
from clinicplay.core.view import View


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
