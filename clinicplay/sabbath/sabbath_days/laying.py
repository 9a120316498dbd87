"""Laying cards in a challenge, under each reading of SD-A2."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from clinicplay.core.events import Event
from clinicplay.core.moves import DONE, Move, Refusal
from clinicplay.sabbath.cards import DOCTOR, SABBATH
from clinicplay.sabbath.duel import DuelStep, Log
from clinicplay.sabbath.side import Side

if TYPE_CHECKING:
    from clinicplay.sabbath.sabbath_days.state import SabbathDays

PASS = Move(("pass",))

_PASSES = {seat: Event("SD-A2", seat, "{who} passes.") for seat in (DOCTOR, SABBATH)}
_FIRST = {seat: Event("SD-A2", seat, "{who} is first to lay cards, face up, or pass.") for seat in (DOCTOR, SABBATH)}


def lay_cards(state: SabbathDays, log: Log) -> None:
    state.passes = 0
    laying, doctor, sabbath = state.rules.laying, state.doctor, state.sabbath
    if laying == "secret":
        _offer_choice(state, doctor, log)
        return
    sabbath_is_first = sabbath.score < doctor.score if laying == "open" else laying == "sabbath-first"
    first = sabbath if sabbath_is_first else doctor
    if first.hand:
        log.append(_FIRST[first.seat])
    _offer(state, first, log)


def _offer(state: SabbathDays, side: Side, log: Log) -> None:
    if side.hand:
        state.ask(LAY, side)
    else:
        _end_go(state, side, log)


def is_last_go(state: SabbathDays, side: Side, passes: int) -> bool:
    """Whether open laying is over once this side's go brings the passes in a row to so many."""
    laying = state.rules.laying
    return passes == 2 if laying == "open" else not laying.startswith(side.seat)


def _end_go(state: SabbathDays, side: Side, log: Log) -> None:
    state.passes += 1
    if is_last_go(state, side, state.passes):
        state.go_on(log)
    else:
        _offer(state, state.rival(side), log)


class _Lay(DuelStep["SabbathDays"]):
    name = "lay"
    rule = "SD-13"
    forms = ("lay CARD", "done", "pass")

    def task(self, state: SabbathDays) -> str:
        return "lay more cards, or stop" if state.passes < 0 else "lay cards, or pass"

    def moves(self, state: SabbathDays) -> Sequence[Move]:
        moves = [card.lay for card in state.actor.hand]
        moves.append(DONE if state.passes < 0 else PASS)
        return moves

    def play(self, state: SabbathDays, move: Move, log: Log) -> None:
        side = state.actor
        if len(move) == 2:
            card = state.cards[move[1]]
            side.lay(card)
            log.append(card.laying)
            state.passes = -1
            if side.hand:
                return
        elif state.passes >= 0:
            log.append(_PASSES[side.seat])
        _end_go(state, side, log)

    def describe(self, state: SabbathDays, move: Move) -> str:
        if len(move) == 1:
            return "Pass" if move == PASS else "Lay no more"
        card = state.cards[move[1]]
        return f"Lay {card.name} (+{card.power})"

    def why_not(self, state: SabbathDays, move: Move) -> Refusal | None:
        if move == PASS:
            return Refusal("SD-A2", 'A side that has just laid cards is not passing: end its go with "done".')
        if move == DONE:
            return Refusal("SD-A2", 'No card has been laid in this go: lay one, or "pass".')
        if move[0] != "lay" or len(move) != 2:
            return None
        return state.not_in_hand(move[1], "SD-13") or Refusal("SD-A2", "That card is already chosen.")


def _offer_choice(state: SabbathDays, side: Side, log: Log) -> None:
    if side.hand:
        state.ask(CHOOSE, side)
    else:
        _end_choice(state, side, log)


def _end_choice(state: SabbathDays, side: Side, log: Log) -> None:
    if side is state.doctor:
        _offer_choice(state, state.sabbath, log)
        return
    for shown in (state.doctor, state.sabbath):
        for card in shown.chosen:
            shown.lay(card)
            log.append(card.laying)
        if not shown.chosen:
            log.append(Event("SD-A2", shown.seat, "{who} lays nothing.", reveals=True))
        shown.chosen = ()
    state.go_on(log)


class _Choose(_Lay):
    """Chosen cards stay in the hand until both sides are ready, so that not even their number shows."""

    name = "choose"
    rule = "SD-A2"

    def task(self, state: SabbathDays) -> str:
        return "choose cards in secret, or pass"

    def moves(self, state: SabbathDays) -> Sequence[Move]:
        side = state.actor
        return [*(card.lay for card in side.hand if card not in side.chosen), DONE if side.chosen else PASS]

    def play(self, state: SabbathDays, move: Move, log: Log) -> None:
        side = state.actor
        if len(move) == 2:
            card = state.cards[move[1]]
            side.chosen += (card,)
            log.append(Event("SD-A2", side.seat, "{who} chooses {card}.", {"card": card.name}, cover=""))
        else:
            log.append(Event("SD-A2", side.seat, "{who} has chosen."))
            _end_choice(state, side, log)


LAY = _Lay()
CHOOSE = _Choose()
