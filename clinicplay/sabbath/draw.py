"""The start of a turn in both games: drawing cards, and the hand limit."""

from collections.abc import Sequence
from functools import cache

from clinicplay.core.chance import Chance
from clinicplay.core.events import NOTHING, Event
from clinicplay.core.moves import Move, Refusal
from clinicplay.core.seats import seat_title
from clinicplay.core.words import counted
from clinicplay.sabbath.duel import Duel, DuelStep, Log
from clinicplay.sabbath.side import Side


def draw_cards(state: Duel, log: Log) -> None:
    doctor, sabbath = state.doctor, state.sabbath
    if doctor.deck or sabbath.deck or doctor.top or sabbath.top:
        _begin_drawing(state, doctor, log)
    else:
        state.left = state.drawing = 0


def _begin_drawing(state: Duel, side: Side, log: Log) -> None:
    count = state.rules.cards_drawn
    if side.top:
        seen, side.top = side.top[:count], side.top[count:]
        side.hand += seen
        count -= len(seen)
        _log_draw(state, side, len(seen), log)
    # SD-A16: a side draws what is left.
    state.left = state.drawing = min(count, len(side.deck))
    if state.left:
        state.ask(DRAW, side)
    else:
        _end_drawing(state, side, log)


def _end_drawing(state: Duel, side: Side, log: Log) -> None:
    if side is state.doctor:
        _begin_drawing(state, state.sabbath, log)
    else:
        state.go_on(log)


def _log_draw(state: Duel, side: Side, count: int, log: Log) -> None:
    facts = {"cards": [card.name for card in side.hand[-count:]]}
    log.append(Event(state.draw_rule, side.seat, "{who} draws {cards}.", facts, NOTHING, _covered_draw(count)))
    if not side.deck and not side.top:
        event = Event("SD-10", side.seat, "{who}'s deck has run out, and is not reshuffled.")
        log.append(event.under(state.reshuffle_ruling))
        log.append(Event("SD-A16", side.seat, "{who} plays on with the hand, the leader and the die."))


@cache
def _covered_draw(count: int) -> str:
    return f"{{who}} draws {counted(count, 'card')}."


class FromDeck(DuelStep[Duel]):
    """A card leaves the pool. A look and a draw use the same luck, so looking doesn't change what comes."""

    forms = ("draw CARD",)
    is_chance = True

    def moves(self, state: Duel) -> Sequence[Move]:
        return tuple(state.actor.deck)

    def chance(self, state: Duel) -> Chance:
        side = state.actor
        return Chance(side.seat + " deck", side.drawn, tuple(side.deck))

    def describe(self, state: Duel, move: Move) -> str:
        return f"Draw {state.cards[move[1]].name}"

    def why_not(self, state: Duel, move: Move) -> Refusal | None:
        if len(move) != 2:
            return None
        return state.unknown_card(move[1]) or Refusal(
            "SD-A19", f"{state.cards[move[1]].name} is not in {seat_title(state.actor.seat)}'s deck."
        )


class _Draw(FromDeck):
    name = "draw"
    rule = "SD-7"

    def task(self, state: Duel) -> str:
        return f"draw card {state.drawing - state.left + 1} of {state.drawing} for {seat_title(state.actor.seat)}"

    def play(self, state: Duel, move: Move, log: Log) -> None:
        side = state.actor
        side.hand.append(side.deck.pop(move))
        side.drawn += 1
        state.left -= 1
        if not state.left:
            _log_draw(state, side, state.drawing, log)
            _end_drawing(state, side, log)


def cut_hands_down(state: Duel, log: Log) -> None:
    """SD-8: each side whose hand is over the limit discards."""
    limit = state.rules.hand_limit
    if len(state.doctor.hand) > limit:
        state.ask(DISCARD, state.doctor)
    elif len(state.sabbath.hand) > limit:
        state.ask(DISCARD, state.sabbath)


class Discard(DuelStep[Duel]):
    name = "discard"
    rule = "SD-8"
    forms = ("discard CARD",)

    def task(self, state: Duel) -> str:
        limit = state.rules.hand_limit
        return f"discard {counted(len(state.actor.hand) - limit, 'card')}, down to the hand limit of {limit}"

    def moves(self, state: Duel) -> Sequence[Move]:
        return [card.discard for card in state.actor.hand]

    def play(self, state: Duel, move: Move, log: Log) -> None:
        card = state.cards[move[1]]
        state.actor.discard(card)
        wording = "{who} is over the hand limit, and discards {card}."
        log.append(Event("SD-8", state.actor.seat, wording, {"card": card.name}, reveals=True).under("SD-A17"))
        state.then(cut_hands_down)
        state.go_on(log)

    def describe(self, state: Duel, move: Move) -> str:
        return f"Discard {state.cards[move[1]].name}"

    def why_not(self, state: Duel, move: Move) -> Refusal | None:
        return state.not_in_hand(move[1], self.rule) if len(move) == 2 else None


DRAW = _Draw()
DISCARD = Discard()
