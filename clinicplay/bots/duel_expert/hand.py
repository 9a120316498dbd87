"""What the expert does with its hand in both games: abilities, discards and damage."""

from collections.abc import Callable
from random import Random

from clinicplay.bots.upkeep import routine_move
from clinicplay.core.moves import Move
from clinicplay.core.view import View
from clinicplay.sabbath.abilities import READY
from clinicplay.sabbath.duel import Duel
from clinicplay.sabbath.side import Side


def hand_move(view: View, state: Duel, rng: Random, strength: Callable[[Side], float]) -> Move | None:
    """None at any other decision. `strength` says what a side's cards are worth."""
    moves = view.legal_moves()
    if moves[0] == READY:
        return READY if len(moves) == 1 else _best_ability(state, moves, rng, strength)
    if moves[0].verb == "discard":
        return min(state.actor.hand, key=lambda card: (card.power, bool(card.ability or card.room))).discard
    return routine_move(view)


def _best_ability(state: Duel, moves: list[Move], rng: Random, strength: Callable[[Side], float]) -> Move:
    """Each use is tried on one guess at the hidden cards, so an ability that it has never heard of is weighed too."""
    world, seat = state.resampled(rng), state.actor.seat

    def lead_after(move: Move) -> float:
        after = world
        if move != READY:
            after = world.copy()
            after.apply(move, [])
        return strength(after.side(seat)) - strength(after.rival(after.side(seat)))

    return max(moves, key=lead_after)
