"""What becomes of the loser of a fight."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from clinicplay.core.events import Event
from clinicplay.core.moves import Move, Refusal
from clinicplay.core.seats import seat_title
from clinicplay.sabbath.cards import DOCTOR
from clinicplay.sabbath.duel import DieStep, DuelStep, Log

if TYPE_CHECKING:
    from clinicplay.sabbath.eye_spy.state import EyeSpy


def retreat(state: EyeSpy, log: Log) -> None:
    assert state.last is not None
    if state.last.winner is None:
        return
    if state.last.winner == DOCTOR:
        state.ask(_ROLL, state.sabbath)
    elif not (refuges := _refuges(state)):
        state.ask(_ROLL, state.doctor)
    elif len(refuges) == 1:
        _take_refuge(state, refuges[0], log)
    else:
        state.ask(_REFUGE, state.doctor)


def _refuges(state: EyeSpy) -> list[str]:
    assert state.last is not None
    return state.refuges(state.last.doctor.laid, state.pawns[DOCTOR])


def _take_refuge(state: EyeSpy, square: str, log: Log) -> None:
    facts = {"square": square, "place": state.place_name(square)}
    if square == state.pawns[DOCTOR]:
        log.append(Event("ES-A17", DOCTOR, "{who} laid the card of this very room, and stays in {place}.", facts))
    else:
        log.append(
            Event("ES-22", DOCTOR, "{who} laid a room card, and takes refuge in {place}.", facts).under("ES-A15")
        )
    state.pawns = state.pawns | {DOCTOR: square}
    state.go_on(log)


class _Refuge(DuelStep["EyeSpy"]):
    name = "refuge"
    rule = "ES-A15"
    forms = ("refuge SQUARE",)

    def task(self, state: EyeSpy) -> str:
        return "pick a refuge among the rooms whose cards were laid"

    def moves(self, state: EyeSpy) -> Sequence[Move]:
        return [Move(("refuge", square)) for square in _refuges(state)]

    def play(self, state: EyeSpy, move: Move, log: Log) -> None:
        _take_refuge(state, move[1], log)

    def describe(self, state: EyeSpy, move: Move) -> str:
        return f"Take refuge in {state.place_name(move[1])}"

    def why_not(self, state: EyeSpy, move: Move) -> Refusal | None:
        if len(move) != 2:
            return None
        return state.not_a_square(move[1]) or Refusal("ES-22", f"No card laid in this fight leads to {move[1]}.")


class _Roll(DieStep["EyeSpy"]):
    name = "retreat-roll"
    rule = "ES-A2"
    die = "retreat die"

    def task(self, state: EyeSpy) -> str:
        return f"roll for {seat_title(state.actor.seat)}'s retreat"

    def play(self, state: EyeSpy, move: Move, log: Log) -> None:
        seat, face = state.actor.seat, int(move[1])
        end = state.tardis.retreat(seat, state.pawns[seat], face, state.rules.retreat)
        if end is not None:
            state.pawns = state.pawns | {seat: end}
            wording = "{who} rolls {face} and retreats to {square}."
            event = Event("ES-21" if seat == DOCTOR else "ES-20", seat, wording, {"face": face, "square": end})
            log.append(event.under("ES-A2"))
            state.go_on(log)
            return
        winner = state.rival(state.actor).seat
        state.pawns = {winner: state.pawns[winner]}
        log.append(
            Event("ES-23", seat, "{who} rolls {face}, and is driven off the board.", {"face": face}).under("ES-A2")
        )
        log.append(Event("ES-25" if winner == DOCTOR else "ES-27", winner, "{who} wins the game."))
        state.finish(winner)


_REFUGE = _Refuge()
_ROLL = _Roll()
