"""One seat's view of a game: all that bots, hints, logs and pages are given."""

from collections.abc import Callable, Iterable

from clinicplay.core.events import Event, seen_by
from clinicplay.core.moves import Move
from clinicplay.core.state import Kind, State


class View:
    """What `seat` can see at one moment; what the public can, if `seat` is None."""

    __slots__ = ("_events", "_masked", "_whole", "kind", "seat")

    def __init__(self, kind: Kind, state: State, seat: str | None, events: Callable[[], Iterable[Event]]) -> None:
        self.kind = kind
        self.seat = seat
        self._whole = state
        self._masked: State | None = None
        self._events = events

    @property
    def state(self) -> State:
        """The position without the secrets of others."""
        if self._masked is None:
            self._masked = self._whole.masked(self.seat)
        return self._masked

    @property
    def log(self) -> list[Event]:
        return seen_by(self.seat, self._events())

    @property
    def to_move(self) -> str | None:
        return self._whole.to_move

    def legal_moves(self) -> list[Move]:
        """The seat's moves: none, unless it is to move."""
        return list(self._whole.legal_moves()) if self.seat and self.seat == self.to_move else []

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, View):
            return NotImplemented
        return (self.seat, self.log, self.state.snapshot()) == (other.seat, other.log, other.state.snapshot())

    def __repr__(self) -> str:
        return f"<{self.kind.title} as {self.seat or 'the public'} sees it: round {self._whole.round}>"

    def _repr_html_(self) -> str:
        from clinicplay.pictures.drawing import draw

        return draw(self)
