"""What the guides of the two Doctor Who games share: abilities, discards and damage."""

from random import Random

from clinicplay.bots.guides.guide import Merit, one_of_each
from clinicplay.core.events import Event
from clinicplay.core.moves import Move
from clinicplay.sabbath.cards import power_of
from clinicplay.sabbath.duel import Duel

_WORLDS = 8


def best_uses(state: Duel, moves: list[Move]) -> list[Move]:
    """Each ability on its most powerful target."""
    uses = [move for move in moves if move.verb == "use"]
    uses.sort(key=lambda move: -power_of(state.cards[target] for target in move[2:]))
    return one_of_each(uses, lambda move: move[1])


def card_reason(state: Duel, move: Move) -> str:
    """For a move that both games have."""
    if move.verb in ("pay", "discard"):
        return f"Gives up {state.cards[move[1]].power} power."
    if move.verb == "ready":
        can_use = any(other.verb == "use" for other in state.legal_moves())
        return "Keeps your abilities for a later turn." if can_use else "You have no ability to use now."
    return what_follows(state, move)


def card_merits(state: Duel, move: Move) -> tuple[Merit, ...]:
    """Of a move that gives up a card."""
    if move.verb not in ("pay", "discard"):
        return ()
    card = state.cards[move[1]]
    return (
        Merit("keeps {} more power", -card.power, 1),
        Merit("keeps a card with an ability", -bool(card.ability), 2),
    )


def what_follows(state: Duel, move: Move) -> str:
    """The engine's own words for a move, if they would be the same whatever is hidden."""
    sentences = set()
    for world in range(_WORLDS):
        log: list[Event] = []
        state.resampled(Random(world)).apply(move, log)
        sentences.add(log[0].sentence() if log else "")
    return sentences.pop() if len(sentences) == 1 else "What it brings depends on cards that you can't see."
