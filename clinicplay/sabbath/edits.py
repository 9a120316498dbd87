"""Edits to a Doctor Who game: hands, pawns and artifacts. No card is made or lost by one."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from clinicplay.core.editing import edit_event
from clinicplay.core.errors import BadInput
from clinicplay.core.files import as_list
from clinicplay.core.spelling import meant
from clinicplay.core.words import counted, fold, quoted, understood, unknown
from clinicplay.sabbath.cards import ARTIFACT, Card, in_order, names_of
from clinicplay.sabbath.draw import Discard, FromDeck
from clinicplay.sabbath.duel import Duel, Log, faces_of
from clinicplay.sabbath.eye_spy.state import EyeSpy
from clinicplay.sabbath.sabbath_days.state import SabbathDays
from clinicplay.sabbath.settings import CombatRules


def edit(state: Duel, seat: str | None, changes: Mapping[str, Any], log: Log) -> None:
    """Each change is a dict by seat, or one seat's own value."""
    for key, given in changes.items():
        if not isinstance(given, Mapping) and seat is None:
            raise BadInput(f'Say whose {key} to edit: edited("doctor", {key}=…), or a dict by seat.')
        for named, value in given.items() if isinstance(given, Mapping) else [(seat, given)]:
            side = understood("seat", named, state.seats, key)
            if isinstance(state, SabbathDays) and key == "artifacts":
                _set_artifacts(state, side, value, log)
            elif isinstance(state, EyeSpy) and key in ("pawn", "pawns"):
                _set_pawn(state, side, value, log)
            else:
                _set_hand(state, side, value, log)


def change_rules(state: Duel, rules: CombatRules) -> None:
    if isinstance(state.step, Discard) and len(state.actor.hand) <= rules.hand_limit:
        raise BadInput("A hand is being cut down to the limit (SD-8). Finish that before the limit is raised.")
    state.rules, state.faces = rules, faces_of(rules.die_sides)
    for side in (state.doctor, state.sabbath):
        side.leader_power = rules.leader_power(side.leader)


def cards_named(state: Duel, deck: str, names: object, what: str, besides: Collection[Card] = ()) -> list[Card]:
    """Cards by their ids or names. A name given twice means two copies, as does one that is in `besides`."""
    names = as_list(names)
    if not isinstance(names, Sequence):
        raise BadInput(f"{what} must be a list of cards, not {quoted(names)}.")
    cards: list[Card] = []
    for name in names:
        card_id = meant(str(name), state.cards)
        title = state.cards[card_id].name if card_id else meant(str(name), {card.name for card in state.cards.values()})
        if title is None:
            raise unknown("card", name, state.cards, what)
        alike = [card for card in state.cards.values() if card.name == title]
        card = min(alike, key=lambda card: (card.deck != deck, card in cards or card in besides, card.id != card_id))
        if card.deck != deck:
            raise BadInput(f"{what}: {card.name} belongs to the {card.deck} deck.")
        if card in cards or card in besides:
            raise BadInput(f"{what}: the deck has no further {card.name}.")
        cards.append(card)
    return cards


def _set_hand(state: Duel, seat: str, names: object, log: Log) -> None:
    """Cards come from the deck or the discards, and those that leave the hand go back into the deck."""
    side, hand, limit = state.side(seat), cards_named(state, seat, names, "hands"), state.rules.hand_limit
    free = {*side.hand, *side.deck.values(), *side.top, *side.discards}
    for card in hand:
        if card not in free:
            where = "is on the table" if card is side.leader or card in side.laid else "is left out of this game"
            raise BadInput(f"hands: {card.name} {where}, so it can't be in a hand.")
    is_discarding = isinstance(state.step, Discard) and state.actor is side
    if is_discarding and len(hand) <= limit:
        raise BadInput("hands: this hand is being cut down to the limit (SD-8). Finish that before it is edited.")
    if len(hand) > limit and not is_discarding:
        raise BadInput(f"hands: a hand holds {counted(limit, 'card')} at most (SD-8).")
    if isinstance(state.step, FromDeck) and state.actor is side:
        raise BadInput("hands: cards are being taken from this side's deck. Finish that before its hand is edited.")
    side.deck = {card.draw: card for card in in_order([*side.deck.values(), *side.hand]) if card not in hand}
    side.top = tuple(card for card in side.top if card not in hand)
    side.chosen = tuple(card for card in side.chosen if card in hand)
    # A card that leaves the discards is seen to go.
    side.shown = frozenset(card for card in hand if card in side.discards or (card in side.hand and card in side.shown))
    side.discards = [card for card in side.discards if card not in hand]
    side.hand = hand
    cover = f"{{who}} now holds {counted(len(hand), 'card')}."
    log.append(edit_event(seat, "{who} now holds {cards}.", cover=cover, cards=names_of(hand) or "no cards"))


def _set_pawn(state: EyeSpy, seat: str, typed: object, log: Log) -> None:
    square = fold(str(typed))
    if refusal := state.not_a_square(square):
        raise BadInput(f"pawns: {refusal.reason}")
    if square in state.tardis.jettisoned or square in state.ejecting:
        raise BadInput(f"pawns: the room on {square} has been jettisoned (ES-A22).")
    if seat not in state.pawns:
        raise BadInput("pawns: this pawn isn't on the board yet. Play its start first (ES-A14).")
    if state.phase == "conflict":
        raise BadInput("pawns: the pawns are fighting (ES-17). Edit them before or after the fight.")
    state.pawns = state.pawns | {seat: square}
    log.append(edit_event(seat, "{who} now stands on {square}.", square=square))


def _set_artifacts(state: SabbathDays, seat: str, wanted: object, log: Log) -> None:
    """A number of artifacts comes from the face-down pile, or goes back to it. Named ones may be the rival's."""
    had, pile = state.hauls[seat], [state.cards[move[1]] for move in state.artifacts]
    if isinstance(wanted, int) and not isinstance(wanted, bool):
        if not 0 <= wanted <= len(had) + state.to_come:
            raise BadInput(f"artifacts: this side can have from 0 to {len(had) + state.to_come} here, not {wanted}.")
        haul = [*had, *pile][:wanted]
    else:
        haul = cards_named(state, ARTIFACT, wanted, "artifacts")
    for card in haul:
        if card in state.prize:
            raise BadInput(f"artifacts: this turn is being played for {card.name} (SD-9).")
    left = in_order(card for card in (*pile, *had) if card not in haul)
    state.to_come += len(left) - len(pile)
    if state.to_come < (state.step.name == "reveal"):
        raise BadInput("artifacts: too few would be left to play for (SD-9).")
    state.artifacts = tuple(card.draw for card in left)
    state.lost = tuple(card for card in state.lost if card not in haul)
    state.clinched = None
    for other, won in state.hauls.items():
        now = tuple(haul if other == seat else (card for card in won if card not in haul))
        if other == seat or now != won:
            state.hauls = state.hauls | {other: now}
            changes = {"artifacts": len(now) - len(won)}
            log.append(edit_event(other, "{who} now has {count}.", changes, count=counted(len(now), "artifact")))
