"""What a seat may do at a shared table: move itself, and go back if the others agree."""

from collections.abc import Sequence
from typing import NamedTuple

from clinicplay.classroom.sharing.referee import Change, Referee
from clinicplay.classroom.sharing.stored import Entry, Play, Request
from clinicplay.core.errors import BadInput
from clinicplay.core.moves import Move, Refusal
from clinicplay.core.seats import seat_title
from clinicplay.core.state import State
from clinicplay.core.timeline import Node
from clinicplay.core.words import listed

# A player of Clinic may change any walk until they end Move.
_OPEN_PHASE = "Move"


class Overtaken(BadInput):
    """A move that lost a race: its seat was no longer at the decision that it was meant for."""


class Turn(NamedTuple):
    """Tells one of a seat's decisions from every other."""

    undos: int
    presses: int

    @classmethod
    def of(cls, play: Play, seat: str) -> "Turn":
        return cls(play.undos, play.presses.get(seat, 0))


def out_of_turn(state: State, awaited: Sequence[str], names: dict[str, str]) -> Refusal:
    if state.to_move is None:
        return Refusal(state.prompt().rule, "The game is over.")
    others = listed(seat_title(seat, names) for seat in awaited)
    return Refusal(state.prompt().rule, f"It is not your turn. The table is waiting for {others}.")


def play_moves(
    referee: Referee, seat: str, turn: Turn, moves: Sequence[Move], *, is_forced: bool, instead_of: Node | None
) -> None:
    """Those before a refused one stand, or a seat could try out what its first move will bring to light."""
    refusal = None
    with referee.changing() as change:
        play = change.play
        _check_turn(play, seat, turn)
        if instead_of:
            _reopen(referee, change, seat, instead_of)
        for number, move in enumerate(moves):
            if seat not in change.awaited:
                refusal = out_of_turn(change.state, change.awaited, play.names)
            if refusal := refusal or change.state_for(seat).refusal(move):
                break
            change.add(seat, Entry(str(move), is_forced or number > 0))
        if play.request and not is_forced and play.presses != referee.play.presses:
            _play_on(play, play.request, seat)
    if refusal:
        raise refusal.error()


def _check_turn(play: Play, seat: str, turn: Turn) -> None:
    if seat in play.bots:
        raise BadInput("A bot is playing this seat. Whoever shared the game can give it back to you.")
    if play.undos != turn.undos:
        raise Overtaken("Moves were taken back just then, so this one was not played.")
    if Turn.of(play, seat) != turn:
        raise Overtaken("This seat had just moved in another tab or browser, so this move was not played.")


def _play_on(play: Play, request: Request, seat: str) -> None:
    """Whoever moves has declined an undo, or no longer wants it."""
    is_an_answer = seat != request.seat and not request.declined_by
    play.request = request.model_copy(update={"declined_by": seat}) if is_an_answer else None


def _reopen(referee: Referee, change: Change, seat: str, moment: Node) -> None:
    keep = referee.line.index(moment) if moment in referee.line else None
    since = referee.line[keep or 0 :]
    is_open = all(node.to_move == seat and node.phase == _OPEN_PHASE for node in since)
    if keep is None or not is_open or any(node.reveals for node in since[1:]):
        raise BadInput("That can no longer be changed. Ask the others for an Undo.")
    change.go_back(referee.line, keep)
    change.play.presses = change.play.presses | {seat: change.play.presses.get(seat, 0) + 1}
    change.play.request = None


def last_press(referee: Referee, seat: str) -> int | None:
    """How many moves came before the seat's last choice; None if it has made none since the game was shared."""
    line, early = referee.line, referee.play.early.get(seat)
    if early and not early.is_joined:
        return len(line) - 1
    return next((n - 1 for n in range(len(line) - 1, 0, -1) if line[n].seat == seat and not line[n].is_joined), None)


def ask_to_undo(referee: Referee, seat: str, turn: Turn) -> bool:
    with referee.changing() as change:
        play, keep = change.play, last_press(referee, seat)
        _check_turn(play, seat, turn)
        if keep is None or change.state.to_move is None:
            return False
        if play.request and not play.request.declined_by:
            raise BadInput(
                f"An Undo that {seat_title(play.request.seat, play.names)} asked for is still to be settled."
            )
        play.requests += 1
        play.request = Request(seat=seat, number=play.requests, keep=_before_all_chose(referee, seat, keep))
        settle_undo(referee, change)
    return True


def _before_all_chose(referee: Referee, seat: str, keep: int) -> int:
    """Choices that were made at once are taken back together, as each may have been seen by now."""
    line, timeline, deciders = referee.line, referee.game.timeline, referee.game.kind.inspector.deciders
    while keep and line[keep].seat != seat and seat in deciders(timeline.state_at(line[keep - 1])):
        keep -= 1
    return keep


def answer_undo(referee: Referee, seat: str, number: int, agrees: bool) -> None:
    """The seat that asked may answer too: its no withdraws the request."""
    with referee.changing() as change:
        play, request = change.play, change.play.request
        if request is None or request.number != number or request.declined_by or seat in play.bots:
            raise Overtaken("That Undo is no longer asked for.")
        if agrees:
            play.request = request.model_copy(update={"agreed": (*request.agreed, seat)})
            settle_undo(referee, change)
        else:
            _play_on(play, request, seat)


def yet_to_agree(play: Play, seats: Sequence[str]) -> tuple[str, ...]:
    """Bots always agree."""
    request = play.request
    return tuple(seat for seat in seats if request and seat not in (request.seat, *request.agreed, *play.bots))


def settle_undo(referee: Referee, change: Change) -> None:
    play = change.play
    if play.request and not play.request.declined_by and not yet_to_agree(play, change.state.seats):
        change.go_back(referee.line, play.request.keep)
        play.undos, play.request = play.undos + 1, None
