"""The choices that the simple Doctor Who bots all make alike."""

from clinicplay.core.moves import Move
from clinicplay.core.view import View
from clinicplay.sabbath.abilities import READY
from clinicplay.sabbath.combat import cheapest_payment
from clinicplay.sabbath.duel import Duel


def routine_move(view: View) -> Move | None:
    """Use no ability, discard the weakest card, and pay the least damage. None at any other decision."""
    moves = view.legal_moves()
    verb = moves[0].verb
    if verb not in ("discard", "pay"):
        return READY if verb == "ready" else None
    state = view.state
    assert isinstance(state, Duel)
    if verb == "discard":
        return min(state.actor.hand, key=lambda card: card.power).discard
    return cheapest_payment(state.rules, state.actor.laid, state.left)[0].pay
