"""The measures of the Doctor Who games."""

from collections.abc import Iterable
from fnmatch import fnmatchcase

from clinicplay.lessons.measures.common import Measures, Span, matching, seat_named
from clinicplay.sabbath.cards import Card, power_of
from clinicplay.sabbath.duel import Duel
from clinicplay.sabbath.eye_spy.state import EyeSpy
from clinicplay.sabbath.side import Side
from clinicplay.sabbath.tardis import row_of


def _duel(span: Span) -> Duel:
    assert isinstance(span.game.state, Duel)
    return span.game.state


def _side(span: Span, seat: str) -> Side:
    return _duel(span).side(seat_named(span, seat))


def _cards(span: Span, pile: Iterable[Card], card: str) -> int:
    wanted = matching(card, "card", _duel(span).cards)
    return sum(held.id in wanted for held in pile)


def _total(span: Span, seat: str = "") -> int:
    """The score of the challenge under way, or else of the last one."""
    side, last = _side(span, seat), _duel(span).last
    return side.score if side.dice or last is None else int(getattr(last, side.seat).score)


def _challenges_won(span: Span, seat: str = "") -> int:
    results = [event.facts for event in span.events if {"turn", "doctor", "sabbath"} <= event.facts.keys()]
    turns, last = {facts["turn"] for facts in results}, _duel(span).last
    return bool(last and last.turn in turns and last.winner == seat_named(span, seat))


def _hand(span: Span, seat: str = "", card: str = "*") -> int:
    return _cards(span, _side(span, seat).hand, card)


def _discards(span: Span, seat: str = "", card: str = "*") -> int:
    return _cards(span, _side(span, seat).discards, card)


def _deck(span: Span, seat: str = "") -> int:
    return _side(span, seat).deck_size


def _discarded_power(span: Span, seat: str = "") -> int:
    before = span.game.timeline.state_at(span.start)
    assert isinstance(before, Duel)
    return power_of(_side(span, seat).discards) - power_of(before.side(seat_named(span, seat)).discards)


def _pawn(span: Span, seat: str) -> str:
    state = span.game.state
    assert isinstance(state, EyeSpy)
    return state.pawns.get(seat_named(span, seat), "")


def _fatal_roll(span: Span, seat: str = "") -> int:
    """The lowest retreat roll that leaves the board from where the pawn stood as the step began; 0 if none does."""
    state, seat = span.game.timeline.state_at(span.start), seat_named(span, seat)
    assert isinstance(state, EyeSpy)
    if seat not in state.pawns:
        return 0
    return min(state.tardis.fatal_rolls(seat, state.pawns[seat], state.rules.die_sides, state.rules.retreat), default=0)


DUEL: Measures = {
    "total": _total,
    "won_challenge": _challenges_won,
    "hand": _hand,
    "discards": _discards,
    "discarded_power": _discarded_power,
    "deck": _deck,
    "owed": lambda span: _duel(span).left if _duel(span).step.name == "pay" else 0,
}
EYE_SPY: Measures = {
    "row": lambda span, seat="": row_of(square) if (square := _pawn(span, seat)) else 0,
    "fatal_roll": _fatal_roll,
    "at": lambda span, seat, *squares: any(fnmatchcase(_pawn(span, seat), square) for square in squares),
}
