"""One seat's view of a game: all that bots, hints, logs and pages are given."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar, cast

from clinicplay.core.events import Event, seen_by
from clinicplay.core.moves import Move
from clinicplay.core.state import Kind, State
from clinicplay.core.words import listed

Value = TypeVar("Value")


class _Part(Generic[Value]):
    """One of a view's plain values. It is made afresh each time, so changing it changes no game."""

    def __init__(self, about: str) -> None:
        self.__doc__ = about

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, view: "View | None", owner: type) -> Value:
        if view is None:
            return cast(Value, self)
        parts = view.kind.inspector.parts
        if self._name not in parts:
            raise AttributeError(f"{view.kind.title} has no {self._name}. Its views have {listed(parts)}.")
        return cast(Value, parts[self._name](view.state))


class View:
    """What `seat` can see at one moment; what the public can, if `seat` is None."""

    __slots__ = ("_events", "_masked", "_whole", "kind", "seat")

    players = _Part[dict[str, Any]]("Each seat's clinic and tracks; or its cards, power and pawn.")
    turn_order = _Part[list[str]]("The seats, first to last.")
    queues = _Part[dict[str, list[str]]]("Clinic: the patients on the Notepad for each service, from the front.")
    university = _Part[list[str]]("Clinic: the doctors for hire, dearest first.")
    university_prices = _Part[list[int]]("Clinic: what each of `university` costs.")
    for_sale = _Part[dict[str, int]]("Clinic: how many of each module are left in its stack.")
    for_hire = _Part[dict[str, int]]("Clinic: how many nurses and orderlies are on offer.")
    hands = _Part[dict[str, list[str]]]('Doctor Who: each seat\'s cards by their ids, with "?" for a hidden one.')
    discards = _Part[dict[str, list[str]]]("Doctor Who: each seat's discarded cards.")
    cards = _Part[dict[str, Any]]("Doctor Who: every card by its id, with its name, power, kind, ability and room.")
    artifacts = _Part[dict[str, list[str]]]("The Sabbath Days: what each seat has won.")
    prize = _Part[list[str]]("The Sabbath Days: what this turn is played for.")
    pawns = _Part[dict[str, str]]("Eye Spy: the square of each seat's pawn.")
    rooms = _Part[dict[str, list[str]]]("Eye Spy: the squares of each named room.")
    jettisoned = _Part[list[str]]("Eye Spy: the squares that are gone.")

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
        """The events so far, as this seat saw them."""
        return seen_by(self.seat, self._events())

    @property
    def to_move(self) -> str | None:
        """A seat, `chance`, or None once the game is over."""
        return self._whole.to_move

    @property
    def round(self) -> int:
        """The round or turn, from 1; 0 during setup."""
        return self._whole.round

    @property
    def phase(self) -> str:
        """Such as `Move` in Clinic, or `challenge` in The Sabbath Days."""
        return self._whole.phase

    @property
    def rules(self) -> Any:
        """The rule set, with each setting as an attribute."""
        return self._whole.rules

    def legal_moves(self) -> list[Move]:
        """The seat's moves: none, unless it is to move."""
        return [*self._whole.legal_moves()] if self.seat and self.seat == self._whole.to_move else []

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, View):
            return NotImplemented
        return (self.seat, self.log, self.state.snapshot()) == (other.seat, other.log, other.state.snapshot())

    def __repr__(self) -> str:
        return f"<{self.kind.title} as {self.seat or 'the public'} sees it: round {self._whole.round}>"
