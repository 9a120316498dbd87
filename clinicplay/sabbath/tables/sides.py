"""From a side's entry in a table file to its cards. Those that aren't named are dealt from its deck."""

from collections.abc import Sequence
from functools import partial

from clinicplay.core.catalogue import TABLE
from clinicplay.core.errors import BadInput
from clinicplay.core.events import Event
from clinicplay.core.moves import Move
from clinicplay.core.seats import seat_title
from clinicplay.core.tables import assumption
from clinicplay.core.words import counted
from clinicplay.sabbath.cards import HIDDEN, Card, names_of, power_of
from clinicplay.sabbath.draw import FromDeck
from clinicplay.sabbath.duel import Duel, Log, Stage
from clinicplay.sabbath.edits import cards_named
from clinicplay.sabbath.eye_spy.state import EyeSpy
from clinicplay.sabbath.side import Side
from clinicplay.sabbath.tables import moments
from clinicplay.sabbath.tables.file import SideEntry


def known(names: Sequence[str] | None) -> list[str]:
    return [name for name in names or () if name.strip() != HIDDEN.id]


def unknown_in(names: Sequence[str] | None) -> int:
    return len(names or ()) - len(known(names))


def set_up_side(state: Duel, side: Side, entry: SideEntry, moment: str, log: Log) -> list[Stage]:
    """Returns the deals."""
    whole, placed = len(side.deck), list[Card]()
    for key in ("hand", "discards", "laid", "top"):
        cards = cards_named(state, side.seat, known(getattr(entry, key)), key, besides=placed)
        for card in cards:
            if side.deck.pop(card.draw, None) is None:
                where = "stays on the table (SD-5)" if card is side.leader else "is left out of this game (ES-8)"
                raise BadInput(f"{key}: {card.name} {where}.")
        setattr(side, key, tuple(cards) if key == "top" else cards)
        placed += cards
    to_hand, to_discards = _unknown_cards(state, side, entry, moment, whole, log)
    if to_hand + to_discards > len(side.deck):
        raise BadInput(f"hand: with the discards, that is more than the {counted(whole, 'card')} of this deck (SD-4).")
    if len(side.hand) + to_hand > state.rules.hand_limit and moment not in moments.BEFORE_THE_DICE[1:]:
        raise BadInput(f"hand: it holds {counted(state.rules.hand_limit, 'card')} at most (SD-8).")
    side.drawn = len(placed) if entry.drawn is None else entry.drawn
    side.used = tuple(cards_named(state, side.seat, entry.used, "used"))
    side.shown = frozenset(cards_named(state, side.seat, entry.shown, "shown"))
    _set_the_score(state, side, entry, moment)
    deals = ((_TO_HAND, to_hand), (_TO_DISCARDS, to_discards))
    return [partial(_begin_dealing, step, side.seat, count) for step, count in deals if count]


def _unknown_cards(state: Duel, side: Side, entry: SideEntry, moment: str, whole: int, log: Log) -> tuple[int, int]:
    """How many to deal to the hand and to the discards. A pile that is left out holds what the turns so far drew."""
    to_hand, to_discards, rules = unknown_in(entry.hand), unknown_in(entry.discards), state.rules
    has_drawn = moment != moments.DRAW
    named = whole - len(side.deck) - len(side.top) + to_hand + to_discards
    unaccounted = max(0, min(whole - len(side.top), rules.cards_drawn * (state.round - 1 + has_drawn)) - named)
    if entry.hand is None:
        # Eye Spy's hands are discarded in each turn that has no fight.
        usual = rules.cards_drawn * (has_drawn + (not isinstance(state, EyeSpy)))
        to_hand = min(unaccounted, rules.hand_limit, usual if entry.discards is None else unaccounted)
        unaccounted -= to_hand
    if entry.discards is None:
        to_discards = unaccounted
    for pile, count, given in (("hand", to_hand, entry.hand), ("discards", to_discards, entry.discards)):
        if count or (given is None and state.round > 1):
            wording = "{who} has {cards} in the {pile} that the table doesn't name." + " They are dealt." * (count > 1)
            log.append(assumption(side.seat, wording, cards=counted(count, "card"), pile=pile))
    return to_hand, to_discards


def _set_the_score(state: Duel, side: Side, entry: SideEntry, moment: str) -> None:
    sides, is_the_doctor = state.rules.die_sides, side is state.doctor
    if any(face > sides for face in entry.dice):
        raise BadInput(f"dice: the die shows 1 to {sides} (SD-11).")
    if any((face == sides and is_the_doctor) != (n < len(entry.dice)) for n, face in enumerate(entry.dice, start=1)):
        raise BadInput(f"dice: the Doctor rolls again after each {sides}, and nobody does otherwise (SD-12).")
    if (entry.dice or side.laid) and moment in (*moments.BEFORE_THE_DICE, moments.MOVEMENT):
        raise BadInput(f"{'dice' if entry.dice else 'laid'}: in the phase {moment}, that is still to come (SD-13).")
    if side.laid and not entry.dice and moment == moments.CHALLENGE:
        raise BadInput("dice: cards are laid once both dice are rolled, so give the roll too (SD-13).")
    side.dice, side.rolls = tuple(entry.dice), len(entry.dice)
    side.added = usually_added(state, side) if entry.added is None else entry.added


def usually_added(state: Duel, side: Side) -> int:
    return power_of(side.laid) + power_of(side.used) * state.rules.ability_adds_power


def _begin_dealing(step: "_Deal", seat: str, count: int, state: Duel, log: Log) -> None:
    state.left = state.drawing = count
    state.ask(step, state.side(seat))


class _Deal(FromDeck):
    name, rule = "draw", "SD-7"

    def __init__(self, pile: str) -> None:
        self._pile = pile

    def task(self, state: Duel) -> str:
        card = f"card {state.drawing - state.left + 1} of {state.drawing}"
        return f"deal {card} to {seat_title(state.actor.seat)}'s {self._pile}"

    def play(self, state: Duel, move: Move, log: Log) -> None:
        side = state.actor
        pile: list[Card] = getattr(side, self._pile)
        pile.append(side.deck.pop(move))
        side.drawn += 1
        state.left -= 1
        if not state.left:
            facts = {"cards": names_of(pile[-state.drawing :]), "pile": self._pile}
            cover = f"{{who}} is dealt {counted(state.drawing, 'card')}." if self._pile == "hand" else None
            log.append(Event(TABLE.id, side.seat, "Dealt to {who}'s {pile}: {cards}.", facts, cover=cover))
            state.go_on(log)


_TO_HAND, _TO_DISCARDS = _Deal("hand"), _Deal("discards")
