"""The one valuation of the rest of the game, for whatever proposes a Move or a Patient Care."""

from random import Random

from clinicplay.bots.clinic.expert import expert
from clinicplay.bots.clinic.expert.appraisal import Prospects
from clinicplay.clinic.game import KIND
from clinicplay.clinic.model.state import ClinicState
from clinicplay.core.moves import Move
from clinicplay.core.view import View


def worth_after_care(state: ClinicState, seat: str) -> float:
    """In Popularity, once the seat's Move is over and it gives no more care, and before Expenses.

    It ranks as the expert does, and charges for a goal that will be missed. `forecast` takes the optimism out of it.
    """
    return Prospects(state, state.players[seat]).without_care().value / state.rules.popularity_price


def rest_of_round(state: ClinicState) -> list[Move]:
    """The expert's moves from Move or Patient Care, until the seat's care ends or someone else is to move."""
    state, seat, moves = state.copy(), state.to_move, list[Move]()
    while state.to_move == seat and state.phase in ("Move", "Patient Care"):
        moves.append(expert(View(KIND, state, seat, tuple), Random(0)))
        state.apply(moves[-1], [])
    return moves
