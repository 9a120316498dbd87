"""A seat's handle on a shared game: a `Game` that holds only what the seat can see, and moves only that seat."""

import time
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, NoReturn

from clinicplay.classroom.pupils import Pupil, as_it_looks, numbered
from clinicplay.classroom.sharing import bots, moving
from clinicplay.classroom.sharing.moving import Turn
from clinicplay.classroom.sharing.referee import Referee
from clinicplay.classroom.sharing.seen import SeenTimeline, is_noticed
from clinicplay.classroom.sharing.stored import NoSuchTable
from clinicplay.core import game as core
from clinicplay.core.errors import BadInput
from clinicplay.core.events import Event, seen_by
from clinicplay.core.moves import Move, Refusal
from clinicplay.core.observers import Observers
from clinicplay.core.record import Record
from clinicplay.core.seats import LONGEST_NAME, player_name, seat_title
from clinicplay.core.timeline import Node
from clinicplay.core.view import View
from clinicplay.core.words import quoted
from clinicplay.public.game import Game
from clinicplay.public.view import drawn

_LOOK_SECONDS = 0.05
_BOTS_PAUSE_SECONDS = 0.3


class UndoRequest(NamedTuple):
    seat: str
    """Who asked."""
    awaited: tuple[str, ...]
    """Who has yet to agree."""
    declined_by: str | None
    events: list[Event]
    """What it would take back, as far as this seat saw it."""
    reveals: bool
    """Whether that includes a roll, a draw or a revealed secret."""
    number: int


class Seat(Game):
    """Get one from `clinicplay.open_shared(link)` or `shared.seat("p1")`. Widgets take it in place of a game.

    It stands still until `refresh`, `wait` or a move of its own. Its `state` is masked, and its seed, record and
    copies are refused until the game is over.
    """

    timeline: SeenTimeline
    awaited: tuple[str, ...]
    """The seats that the table is waiting for."""
    allows_advice: bool
    undo_request: UndoRequest | None
    browsers: dict[str, int]
    """In how many browsers each seat's link has been opened."""
    host_knows_secrets: bool
    """Whether the game had hidden cards or choices when it was shared, which whoever shared it could look up."""
    turn: Turn
    """Changes with each move of this seat, and each Undo."""

    def __init__(self, referee: Referee, seat: str | None) -> None:
        self.seat = seat
        """None for the spectators."""
        self._referee, self._observers, self._dice = referee, Observers(), "auto"
        self.kind = referee.game.kind
        # A table file lists the hands.
        self.options = referee.game.options.model_copy(update={"table": None})
        self.timeline = SeenTimeline(referee, seat)
        self._position: object = None
        self._shown: object = None
        self._is_cut_off = False
        self.refresh()

    # Keeping up

    def refresh(self) -> bool:
        """Catch up with the others' moves. True if this seat can see any change."""
        referee, seat = self._referee, self.seat
        with referee.lock:
            referee.catch_up()
            if (shown := self._in_sight()) == self._shown:
                return False
            play = referee.play
            if shown[0] != self._position:
                self.timeline._follow()
            self._shown, self._position, self.turn = shown, shown[0], Turn.of(play, seat or "")
            self._names, self._bots = dict(play.names), dict(play.bots)
            self.awaited, self.allows_advice, self.undo_request = play.awaited, play.advice, self._request()
            self.browsers = {each: len(play.browsers.get(each, ())) for each in self.seats}
            self.host_knows_secrets = play.host_knows_secrets
            self._has_chosen = seat is not None and moving.last_press(referee, seat) is not None
        self.notify()
        return True

    def has_news(self) -> bool:
        """Whether `refresh` would find something. It changes nothing, so another thread may ask."""
        with self._referee.lock:
            try:
                self._referee.catch_up()
            except NoSuchTable:
                return True
            except BadInput:
                # `refresh` will say what is wrong, and once is enough.
                is_news, self._is_cut_off = not self._is_cut_off, True
                return is_news
            self._is_cut_off = False
            return self._in_sight() != self._shown

    def play_bots(self) -> bool:
        """Play one turn of the table's bots, if it is due. Pages do this in a thread."""
        try:
            return bots.play_a_turn(self._referee, _BOTS_PAUSE_SECONDS)
        except NoSuchTable:
            return False

    def wait(self, seconds: float = 60) -> bool:
        """Let the bots play, until this seat is to move or the game is over. False if the `seconds` run out first."""
        deadline = time.monotonic() + seconds
        while True:
            self.refresh()
            if self.is_over or self.is_to_move:
                return True
            if not bots.play_a_turn(self._referee):
                if time.monotonic() >= deadline:
                    return False
                time.sleep(_LOOK_SECONDS)

    def _in_sight(self) -> tuple[object, ...]:
        """It stays the same over a move that this seat can't notice, so that not even a repaint tells of one."""
        play, node = self._referee.play, self._referee.line[-1]
        while node.parent and not is_noticed(node, self.seat):
            node = node.parent
        position = node, play.undos, play.early, play.awaited
        return position, Turn.of(play, self.seat or ""), play.names, play.bots, play.advice, play.request, play.browsers

    def _request(self) -> UndoRequest | None:
        play, request = self._referee.play, self._referee.play.request
        if request is None:
            return None
        nodes = self._referee.line[request.keep + 1 :]
        events = seen_by(self.seat, (event for node in nodes for event in node.events))
        awaited, reveals = moving.yet_to_agree(play, self.seats), any(node.reveals for node in nodes)
        return UndoRequest(request.seat, awaited, request.declined_by, events, reveals, request.number)

    # Moving

    @property
    def is_to_move(self) -> bool:
        """Whether the table is waiting for this seat, and no bot has taken it."""
        return self.seat is not None and self.seat == self.to_move and self.seat not in self._bots

    def view(self, seat: str | None = None) -> View:
        """What this seat can see, given its name; or with none, what the public can."""
        if seat in self.seats and seat != self.seat:
            raise BadInput(f"This is the handle of {self._title}, which can't see what {quoted(seat)} sees.")
        return super().view(seat)

    def legal_moves(self) -> list[Move]:
        """This seat's moves: none, unless it is to move."""
        return super().legal_moves() if self.is_to_move else []

    def refusal(self, move: Move | str) -> Refusal | None:
        if self.is_to_move:
            return super().refusal(move)
        return moving.out_of_turn(self.state, self.awaited, self._names)

    def play(self, move: Move | str, *, stand_in: str = "") -> None:
        """Play a move of this seat. It is on the disk when this returns.

        If the seat has meanwhile moved elsewhere, or moves were taken back, it is a `BadInput` and isn't played.
        """
        self.play_all([move])

    def play_all(self, moves: Iterable[Move | str], *, is_forced: bool = False, instead_of: Node | None = None) -> None:
        """Play moves at one stroke, which one Undo takes back. Forced ones go back with the choice before them.

        They may come `instead_of` the walks since a moment of a Clinic Move that hasn't ended.
        """
        seat, parsed = self._own_seat(), [Move.parse(str(move)) for move in moves]
        moment = instead_of and self.timeline._original(instead_of)
        try:
            moving.play_moves(self._referee, seat, self.turn, parsed, is_forced=is_forced, instead_of=moment)
        finally:
            self.refresh()

    @property
    def can_undo(self) -> bool:
        is_asked = self.undo_request is not None and not self.undo_request.declined_by
        return self._has_chosen and not (self.is_over or is_asked or self.seat in self._bots)

    def undo(self) -> bool:
        """Ask to go back to this seat's last choice, which happens once all other people agree. False if none."""
        try:
            return moving.ask_to_undo(self._referee, self._own_seat(), self.turn)
        finally:
            self.refresh()

    def answer_undo(self, agrees: bool) -> None:
        """Agree to the `undo_request`, or decline it. The seat that asked withdraws it with False."""
        try:
            number = self.undo_request.number if self.undo_request else 0
            moving.answer_undo(self._referee, self._own_seat(), number, agrees)
        finally:
            self.refresh()

    def rename(self, name: str) -> None:
        """Change the name that everyone sees for this seat."""
        seat = self._own_seat()
        name = player_name(core._checked_name(seat, name))
        with self._referee.changing() as change:
            if self._is_a_rivals(name, change.play.names):
                raise BadInput(f"Another seat is called {quoted(name)}. Choose a name that tells you apart.")
            change.play.names = {each: text for each, text in (change.play.names | {seat: name}).items() if text}
        self.refresh()

    def admit(self, browser: str, pupil: Pupil | None = None, *, even_if_taken: bool = False) -> bool:
        """Count a browser among this seat's. False, with nothing done, if only other browsers have opened it.

        A seat that has no name takes the pupil's.
        """
        seat, play = self.seat, self._referee.play
        known = play.browsers.get(seat or "", {})
        if seat is None or (browser in known and (pupil is None or (known[browser] and seat in play.names))):
            return True
        with self._referee.changing() as change:
            play, known = change.play, change.play.browsers.get(seat, {})
            if is_admitted := even_if_taken or not known or browser in known:
                play.browsers = play.browsers | {seat: known | {browser: pupil and pupil.id}}
                if pupil and seat not in play.names:
                    name = numbered(pupil.name, lambda each: self._is_a_rivals(each, play.names), LONGEST_NAME)
                    play.names = play.names | {seat: name}
        self.refresh()
        return is_admitted

    def _is_a_rivals(self, name: str, names: Mapping[str, str]) -> bool:
        return as_it_looks(name) in {as_it_looks(seat_title(seat, names)) for seat in self.seats if seat != self.seat}

    def _own_seat(self) -> str:
        if self.seat is None:
            raise BadInput("Spectators only watch. To play, open the link of a seat.")
        return self.seat

    # What waits for the end of the game

    @property
    def seed(self) -> int:  # type: ignore[override]
        return self.copy().seed

    def copy(self) -> Game:  # type: ignore[override]
        """The whole game, as one of your own, once it is over."""
        if not self.is_over:
            raise BadInput("This needs the whole game, and a shared game keeps its secrets until it is over.")
        return self._referee.whole_game()

    __copy__ = copy  # type: ignore[assignment]

    def record(self) -> Record:
        return self.copy().record()

    def table(self) -> dict[str, Any]:
        return self.copy().table()

    def __reduce__(self) -> tuple[Any, ...]:
        return self.copy().__reduce__()

    # What no seat may do to the others

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise BadInput("At a shared table a seat can only make its own moves, and ask the others for an Undo.")

    step = next_phase = go_to = note = _refuse

    def _by_seat(self, given: Mapping[str, Any], what: str) -> NoReturn:
        """Setting `names` or `bots` begins here."""
        self._refuse()

    @property
    def dice(self) -> core.Dice:
        return self._dice

    @dice.setter
    def dice(self, dice: core.Dice) -> None:
        self._refuse()

    @property
    def _title(self) -> str:
        return seat_title(self.seat, self._names) if self.seat else "the spectators"

    def _repr_html_(self) -> str:
        return drawn(self.view(self.seat))

    def __repr__(self) -> str:
        return f"{super().__repr__()[:-1]}, shared, as seen by {self._title}>"
