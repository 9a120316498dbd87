"""The measures that every game has, and the stretch of play that a measure looks at."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fnmatch import fnmatchcase

from clinicplay.core.catalogue import all_rules
from clinicplay.core.events import Event
from clinicplay.core.timeline import Node
from clinicplay.core.words import unknown
from clinicplay.public.game import Game

Measures = dict[str, Callable[..., int]]
"""Each takes a `Span`, and then the words in its brackets."""


@dataclass
class Span:
    """A game from the moment `start` to its present one, as it concerns `seat`."""

    game: Game
    start: Node
    seat: str

    @property
    def nodes(self) -> list[Node]:
        return self.game.timeline.current.line()[self.start.depth + 1 :]

    @property
    def events(self) -> list[Event]:
        return [event for node in self.nodes for event in node.events]


def matching(pattern: str, what: str, known: Iterable[str]) -> set[str]:
    """The known words that a pattern with `*` stands for. A slip of the pen must not just count as 0."""
    words = list(known)
    if not (found := {word for word in words if fnmatchcase(word.lower(), pattern)}):
        raise unknown(what, pattern, (word.lower() for word in words))
    return found


def _events(span: Span, rules: tuple[str, ...]) -> list[Event]:
    wanted = {rule for pattern in rules for rule in matching(pattern, "rule", all_rules())}
    return [event for event in span.events if not rules or not wanted.isdisjoint(event.rules)]


def changes(span: Span, what: str, rules: tuple[str, ...]) -> list[int]:
    return [event.changes.get(what, 0) for event in _events(span, rules) if event.seat == span.seat]


def seat_named(span: Span, seat: str) -> str:
    if seat and seat not in span.game.seats:
        raise unknown("seat", seat, span.game.seats)
    return seat or span.seat


def _made(span: Span, *words: str) -> int:
    pattern = " ".join(words) or "*"
    return sum(node.seat == span.seat and fnmatchcase(str(node.move), pattern) for node in span.nodes)


def _phase(span: Span, *words: str) -> int:
    return span.game.state.phase in matching(" ".join(words), "phase", span.game.kind.phases)


COMMON: Measures = {
    "made": _made,
    "happened": lambda span, rule, *more: len(_events(span, (rule, *more))),
    "legal": lambda span, *words: sum(fnmatchcase(str(move), " ".join(words)) for move in span.game.legal_moves()),
    "phase": _phase,
    "to_move": lambda span, seat="": span.game.to_move == seat_named(span, seat),
    "round": lambda span: span.game.state.round,
    "score": lambda span, seat="": span.game.scores[seat_named(span, seat)],
    "won": lambda span, seat="": seat_named(span, seat) in span.game.winners,
}
