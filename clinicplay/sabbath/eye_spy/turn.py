"""A turn of Eye Spy (ES-11), and how the game ends."""

from __future__ import annotations

from typing import TYPE_CHECKING

from clinicplay.core.events import Event
from clinicplay.sabbath.abilities import offer_abilities
from clinicplay.sabbath.cards import DOCTOR, SABBATH, names_of
from clinicplay.sabbath.combat import compare_scores, deal_damage, roll_dice
from clinicplay.sabbath.draw import cut_hands_down, draw_cards
from clinicplay.sabbath.duel import Log, enter
from clinicplay.sabbath.eye_spy.movement import move_sabbath, move_the_doctor, roll_for_movement, wins_on_entry
from clinicplay.sabbath.eye_spy.retreat import retreat

if TYPE_CHECKING:
    from clinicplay.sabbath.eye_spy.state import EyeSpy

_FIGHT = Event("ES-17", None, "The pawns are in the same room, so they fight.")


def play_turn(state: EyeSpy, log: Log) -> None:
    state.begin_turn()
    state.then(
        enter("draw"),
        draw_cards,  # ES-12
        cut_hands_down,
        offer_abilities,  # ES-A18
        cut_hands_down,
        enter("movement"),
        roll_for_movement,  # ES-13
        move_the_doctor,  # ES-14 to ES-16
        _win_by_entering,  # ES-26
        move_sabbath,
        _fight_or_discard,
        _end_turn,
    )


def _fight_or_discard(state: EyeSpy, log: Log) -> None:
    if not state.tardis.same_room(state.pawns[DOCTOR], state.pawns[SABBATH]):
        state.phase = "discard"
        _discard_hands(state, log)  # ES-24
        return
    log.append(_FIGHT.under("ES-A5" * (state.pawns[DOCTOR] != state.pawns[SABBATH])))
    state.then(
        enter("conflict"),
        roll_dice,  # ES-18
        _lay_whole_hands,  # ES-19
        compare_scores,
        deal_damage,  # ES-A9
        retreat,  # ES-20 to ES-23
    )


def _win_by_entering(state: EyeSpy, log: Log) -> None:
    if state.pawns[DOCTOR] not in state.tardis.cloister:
        return
    if wins_on_entry(state, state.pawns[DOCTOR]):
        _reach_the_cloister(state, log)
    else:
        log.append(Event("ES-A1", DOCTOR, "{who} is in the Cloister Room, but must hold it until the turn ends."))


def _lay_whole_hands(state: EyeSpy, log: Log) -> None:
    for side in (state.doctor, state.sabbath):
        if cards := side.hand[:]:
            for card in cards:
                side.lay(card)
            facts = {"cards": names_of(cards), "score": side.score}
            log.append(Event("ES-19", side.seat, "{who} lays {cards}, for {score}.", facts, reveals=True))


def _discard_hands(state: EyeSpy, log: Log) -> None:
    for side in (state.doctor, state.sabbath):
        if side.hand:
            wording = "With no fight, {who} discards {cards}."
            log.append(Event("ES-24", side.seat, wording, {"cards": names_of(side.hand)}, reveals=True))
            side.discards += side.hand
            side.hand = []


def _end_turn(state: EyeSpy, log: Log) -> None:
    if state.pawns[DOCTOR] in state.tardis.cloister:
        if _holds_the_cloister(state):
            _reach_the_cloister(state, log)
            return
        log.append(Event("ES-A1", DOCTOR, "{who} has not beaten Sabbath for the Cloister Room, so the game goes on."))
    if state.round < state.rules.turn_limit:
        state.movement = {}
        play_turn(state, log)
    else:
        winner = SABBATH if state.rules.out_of_time == SABBATH else None
        wording = "Turn {turn} was the last: by a house rule " + ("{who} wins." if winner else "the game is a draw.")
        log.append(Event("ES-A6", winner, wording, {"turn": state.round}))
        state.finish(winner)


def _holds_the_cloister(state: EyeSpy) -> bool:
    """ES-A1: the Doctor, who is in it as the turn ends, has beaten Sabbath if he had to fight for it."""
    fight = state.last if state.last and state.last.turn == state.round else None
    return not state.rules.must_beat_the_guard or fight is None or fight.winner == DOCTOR


def _reach_the_cloister(state: EyeSpy, log: Log) -> None:
    log.append(Event("ES-26", DOCTOR, "{who} has reached the Cloister Room, and wins the game.").under("ES-A1"))
    state.finish(DOCTOR)
