"""Using the cards' abilities, which both games allow between the draw and the dice (SD-A10, ES-A18)."""

from collections.abc import Sequence

from clinicplay.core.chance import Chance
from clinicplay.core.events import Event
from clinicplay.core.moves import Move, Refusal
from clinicplay.core.seats import seat_title
from clinicplay.core.watched import BrokenExpansion, is_ours
from clinicplay.core.words import counted, quoted
from clinicplay.sabbath.ability import ABILITIES, MOST_TARGETS, JettisonRooms, PeekDeck
from clinicplay.sabbath.cards import Card, names_of
from clinicplay.sabbath.draw import FromDeck
from clinicplay.sabbath.duel import DieStep, Duel, DuelStep, Log
from clinicplay.sabbath.side import Side

READY = Move(("ready",))


def offer_abilities(state: Duel, log: Log) -> None:
    if state.doctor.hand or state.sabbath.hand:
        _offer(state, state.doctor, log)


def _offer(state: Duel, side: Side, log: Log) -> None:
    """Whether a side is asked depends only on what is public, or the asking would give its hand away."""
    if side.hand:
        for card in side.able:
            if card not in side.discards and card.ability != JettisonRooms.name:
                state.ask(ABILITY, side)
                return
    _close(state, side, log)


def _close(state: Duel, side: Side, log: Log) -> None:
    if side is state.doctor:
        _offer(state, state.sabbath, log)
    else:
        state.go_on(log)


def ways_to_use(state: Duel, card: Card) -> list[Move]:
    side, ability = state.actor, ABILITIES[card.ability]
    moves: dict[Move, None] = {}
    for cards in ability.targets(side, state.rival(side)):
        ids = [other.id for other in cards]
        if len(ids) > MOST_TARGETS:
            raise BrokenExpansion(
                f"{type(ability).__name__}.targets may name {MOST_TARGETS} cards at most in each way."
            )
        if card.id not in ids:  # SD-A11
            moves[Move(("use", card.id, *ids))] = None
    return [*moves]


def spend(state: Duel, card: Card, log: Log) -> None:
    """SD-20: an ability costs its card."""
    side = state.actor
    side.discard(card)
    side.used += (card,)
    facts = {"card": card.name, "power": card.power}
    event = Event("SD-20", side.seat, "{who} uses the ability of {card}, and discards it.", facts, reveals=True)
    log.append(event.under(state.ability_ruling))
    if state.rules.ability_adds_power:
        side.added += card.power
        log.append(Event("SD-A9", side.seat, "{card} also adds {power} to {who}'s score this turn.", facts))
    elif card.power:
        log.append(Event("SD-A9", side.seat, "{card} adds none of its power to {who}'s score.", facts))


def unusable(state: Duel, card_id: str) -> Refusal | None:
    """Why a card can't be used now, whatever it is used on."""
    if refusal := state.not_in_hand(card_id, "SD-20"):
        return refusal
    card = state.cards[card_id]
    if not card.ability:
        return Refusal("SD-20", f"{card.name} has no ability.")
    if card in state.actor.used:
        return Refusal("SD-A11", f"The ability of {card.name} has already been used this turn.")
    return None


class _Ability(DuelStep[Duel]):
    name = "ability"
    rule = "SD-A10"
    forms = ("use CARD", "use CARD DISCARDED-CARD", "ready")

    def task(self, state: Duel) -> str:
        return "use a card's ability, or go on to the dice"

    def moves(self, state: Duel) -> Sequence[Move]:
        side = state.actor
        moves = [READY]
        for card in side.hand:
            if card.ability and card not in side.used:  # SD-A11
                moves += ways_to_use(state, card)
        return moves

    def play(self, state: Duel, move: Move, log: Log) -> None:
        side = state.actor
        if len(move) == 1:
            _close(state, side, log)
            return
        card, *taken = (state.cards[card_id] for card_id in move[1:])
        spend(state, card, log)
        ability = ABILITIES[card.ability]
        if isinstance(ability, PeekDeck):
            state.ask(_PEEK_ROLL, side)
            return
        wording = ability.use(side, state.rival(side), taken)
        event = Event(ability.rule, side.seat, wording, {"card": card.name, "cards": names_of(taken)})
        try:
            if not is_ours(type(ability)):
                event.sentence()
        except (AttributeError, KeyError, IndexError, ValueError) as error:
            wanted = "a sentence that names only {who}, {card} and {cards}"
            raise BrokenExpansion(f"{type(ability).__name__}.use should return {wanted}: {quoted(wording)}.") from error
        log.append(event.under(ability.ruling))
        _offer(state, side, log)

    def describe(self, state: Duel, move: Move) -> str:
        if move == READY:
            return "Go on to the dice"
        card, *taken = (state.cards[card_id] for card_id in move[1:])
        return f"Use {card.name} {ABILITIES[card.ability].describe(taken)}".strip()

    def why_not(self, state: Duel, move: Move) -> Refusal | None:
        if move[0] != "use" or not 2 <= len(move) <= 2 + MOST_TARGETS:
            return None
        if refusal := unusable(state, move[1]):
            return refusal
        side, card = state.actor, state.cards[move[1]]
        ability = ABILITIES[card.ability]
        if card.ability == JettisonRooms.name:
            return Refusal(
                "ES-29", f"{card.name} jettisons rooms only as an option of Eye Spy, before the Doctor's step."
            )
        if card.id in move[2:]:
            return Refusal("SD-A11", f"{card.name} can't take itself back.")
        if not (ways := ways_to_use(state, card)):
            return Refusal("SD-A22", f"{card.name} has nothing to act on.")
        for card_id in move[2:]:
            if refusal := state.unknown_card(card_id):
                return refusal
            if is_ours(type(ability)) and state.cards[card_id] not in side.discards:
                return Refusal("SD-A12", f"{state.cards[card_id].name} is not in {seat_title(side.seat)}'s discards.")
        return Refusal(ability.rule, f'{card.name}: {ability.text}, as in "{ways[-1]}".').under(ability.ruling)


class _PeekRoll(DieStep[Duel]):
    name = "peek-roll"
    rule = "SD-25"

    def task(self, state: Duel) -> str:
        return f"roll for how many cards {seat_title(state.actor.seat)} sees"

    def chance(self, state: Duel) -> Chance:
        return Chance(f"{state.actor.used[-1].id} die", state.round, state.faces)

    def play(self, state: Duel, move: Move, log: Log) -> None:
        side = state.actor
        log.append(Event("SD-25", side.seat, "{who} rolls {face} for the look.", {"face": int(move[1])}))
        state.drawing = min(int(move[1]), side.deck_size)  # SD-A14
        _go_on_peeking(state, side, log)


class _Peek(FromDeck):
    name = "peek"
    rule = "SD-25"

    def task(self, state: Duel) -> str:
        which = f"card {len(state.actor.top) + 1} of {state.drawing}"
        return f"show {seat_title(state.actor.seat)} {which} from the top of the deck"

    def play(self, state: Duel, move: Move, log: Log) -> None:
        side = state.actor
        side.top += (side.deck.pop(move),)
        side.drawn += 1
        _go_on_peeking(state, side, log)


def _go_on_peeking(state: Duel, side: Side, log: Log) -> None:
    if len(side.top) < state.drawing:
        state.ask(_PEEK, side)
        return
    facts = {"cards": names_of(side.top[: state.drawing])}
    cover = f"{{who}} looks at the top {counted(state.drawing, 'card')} of the deck."
    log.append(
        Event("SD-25", side.seat, "{who} sees what comes next: {cards}.", facts, cover=cover).under(PeekDeck.ruling)
    )
    _offer(state, side, log)


ABILITY = _Ability()
_PEEK_ROLL = _PeekRoll()
_PEEK = _Peek()
