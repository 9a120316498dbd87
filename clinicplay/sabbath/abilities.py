"""The cards' abilities, which both games allow between the draw and the dice (SD-A10, ES-A18)."""

from collections.abc import Sequence

from clinicplay.core.chance import Chance
from clinicplay.core.events import Event
from clinicplay.core.moves import Move, Refusal
from clinicplay.core.seats import seat_title
from clinicplay.core.words import counted, listed
from clinicplay.sabbath.cards import ABILITIES, COMPANIONS, Card, names_of
from clinicplay.sabbath.draw import Discard, FromDeck, ask_for_excess
from clinicplay.sabbath.duel import DieStep, Duel, Log, Step
from clinicplay.sabbath.side import Side

READY = Move(("ready",))


def offer_abilities(state: Duel, side: Side, log: Log) -> None:
    """Whether a side is asked depends only on what is public, or the asking would give its hand away."""
    if side.hand:
        for card in side.able:
            if card not in side.discards and card.ability != "jettison-rooms":
                state.ask(ABILITY, side)
                return
    _close(state, side, log)


def _close(state: Duel, side: Side, log: Log) -> None:
    if side is state.doctor:
        offer_abilities(state, state.sabbath, log)
    elif not ask_for_excess(state, _RECHECK):
        state.after_abilities(log)


def targets(side: Side, card: Card) -> list[tuple[str, ...]]:
    """The ways to use a card's ability, each as the ids of the cards that it takes back."""
    match card.ability:
        case "recover-any":  # SD-21
            return [(other.id,) for other in side.discards]
        case "recover-companions":  # SD-22
            lost = [other.id for other in side.discards if other.id in COMPANIONS]
            return [(name,) for name in lost] + [COMPANIONS] * (len(lost) == len(COMPANIONS))
        case "recover-non-creature":  # SD-23
            return [(other.id,) for other in side.discards if other.kind != "creature"]
        case "recover-creature":  # SD-24
            return [(other.id,) for other in side.discards if other.kind == "creature"]
        case "peek-deck" if side.deck or side.top:  # SD-25
            return [()]
    return []


def spend(state: Duel, card: Card, log: Log) -> None:
    """SD-20: an ability costs its card."""
    side = state.actor
    side.discard(card)
    side.used += (card,)
    facts = {"card": card.name, "power": card.power}
    log.append(Event("SD-20", side.seat, "{who} uses the ability of {card}, and discards it.", facts, reveals=True))
    if state.rules.ability_adds_power:
        side.added += card.power
        log.append(Event("SD-A9", side.seat, "{card} also adds {power} to {who}'s score this turn.", facts))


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


class _Ability(Step[Duel]):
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
                moves += [Move(("use", card.id, *taken)) for taken in targets(side, card)]
        return moves

    def play(self, state: Duel, move: Move, log: Log) -> None:
        side = state.actor
        if len(move) == 1:
            _close(state, side, log)
            return
        card, *taken = (state.cards[card_id] for card_id in move[1:])
        spend(state, card, log)
        if not taken:
            state.ask(_PEEK_ROLL, side)
            return
        side.discards = [other for other in side.discards if other not in taken]
        side.take_back(taken)
        wording = "{who} takes {cards} back from the discards."
        log.append(Event(ABILITIES[card.ability].rule, side.seat, wording, {"cards": names_of(taken)}))
        offer_abilities(state, side, log)

    def describe(self, state: Duel, move: Move) -> str:
        if move == READY:
            return "Go on to the dice"
        card, *taken = names_of(state.cards[card_id] for card_id in move[1:])
        return f"Use {card} to take back {listed(taken)}" if taken else f"Use {card} to look at the deck"

    def why_not(self, state: Duel, move: Move) -> Refusal | None:
        if move[0] != "use" or not 2 <= len(move) <= 2 + len(COMPANIONS):
            return None
        if refusal := unusable(state, move[1]):
            return refusal
        side, card = state.actor, state.cards[move[1]]
        ability = ABILITIES[card.ability]
        if card.ability == "jettison-rooms":
            return Refusal(
                "ES-29", f"{card.name} jettisons rooms only as an option of Eye Spy, before the Doctor's step."
            )
        if card.id in move[2:]:
            return Refusal("SD-A11", f"{card.name} can't take itself back.")
        if not (ways := targets(side, card)):
            return Refusal("SD-A22", f"{card.name} has nothing to act on.")
        for card_id in move[2:]:
            if refusal := state.unknown_card(card_id):
                return refusal
            if state.cards[card_id] not in side.discards:
                return Refusal("SD-A12", f"{state.cards[card_id].name} is not in {seat_title(side.seat)}'s discards.")
        return Refusal(ability.rule, f'{card.name}: {ability.text}, as in "{Move(("use", card.id, *ways[-1]))}".')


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
        return f"show {seat_title(state.actor.seat)} card {len(state.actor.top) + 1} from the top of the deck"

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
    log.append(Event("SD-25", side.seat, "{who} sees what comes next: {cards}.", facts, cover=cover))
    offer_abilities(state, side, log)


class _Recheck(Discard):
    """SD-A10: the hand limit holds after the abilities too."""

    name = "discard-again"

    def go_on(self, state: Duel, log: Log) -> None:
        state.after_abilities(log)


ABILITY = _Ability()
_PEEK_ROLL = _PeekRoll()
_PEEK = _Peek()
_RECHECK = _Recheck()
