"""A turn of The Sabbath Days (SD-6), and the artifacts that it is played for."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from clinicplay.core.chance import Chance
from clinicplay.core.events import Event
from clinicplay.core.moves import Move, Refusal
from clinicplay.sabbath.abilities import offer_abilities
from clinicplay.sabbath.cards import DOCTOR, SABBATH, names_of
from clinicplay.sabbath.combat import compare_scores, deal_damage, roll_dice
from clinicplay.sabbath.draw import cut_hands_down, draw_cards
from clinicplay.sabbath.duel import DuelStep, Log, enter
from clinicplay.sabbath.sabbath_days.laying import lay_cards

if TYPE_CHECKING:
    from clinicplay.sabbath.sabbath_days.state import SabbathDays


def play_turn(state: SabbathDays, log: Log) -> None:
    state.begin_turn()
    state.then(
        enter("draw"),
        draw_cards,  # SD-7
        cut_hands_down,  # SD-8
        _turn_up_an_artifact,  # SD-9
        offer_abilities,  # SD-A10
        cut_hands_down,
        enter("challenge"),
        roll_dice,  # SD-11, SD-12
        lay_cards,  # SD-13
        compare_scores,  # SD-14
        enter("damage"),
        _award_the_prize,
        deal_damage,  # SD-15 to SD-17
        _end_turn,  # SD-18, SD-19
    )


def _turn_up_an_artifact(state: SabbathDays, log: Log) -> None:
    if state.to_come:
        state.ask(_REVEAL, state.doctor)


def _award_the_prize(state: SabbathDays, log: Log) -> None:
    result = state.last
    assert result is not None
    facts = {"cards": names_of(state.prize)}
    if result.winner:
        state.hauls = state.hauls | {result.winner: state.hauls[result.winner] + state.prize}
        log.append(Event("SD-14", result.winner, "{who} takes {cards}.", facts, {"artifacts": len(state.prize)}))
    elif state.rules.tie == "lost":
        state.lost += state.prize
        log.append(Event("SD-A3", None, "{cards} is lost to both sides.", facts))
    else:
        log.append(Event("SD-A3", None, "The next turn is also played for {cards}.", facts))
        return
    state.prize = ()


def _end_turn(state: SabbathDays, log: Log) -> None:
    doctor, sabbath = len(state.hauls[DOCTOR]), len(state.hauls[SABBATH])
    ahead = None if doctor == sabbath else DOCTOR if doctor > sabbath else SABBATH
    unclaimed = state.to_come + len(state.prize)
    if unclaimed and not state.clinched and abs(doctor - sabbath) > unclaimed:
        state.clinched = ahead
        log.append(Event("SD-A18", ahead, "{who} can no longer be caught, so the players may stop here."))
    if unclaimed and not (state.clinched and state.rules.stop_at_clinch):
        state.then(play_turn)
        return
    facts = {"most": max(doctor, sabbath), "fewest": min(doctor, sabbath)}
    if ahead:
        log.append(Event("SD-19", ahead, "{who} wins the game on artifacts, {most} to {fewest}.", facts))
    else:
        log.append(Event("SD-A21", None, "The game is a draw, at {most} all.", facts))
    state.finish(ahead)


class _Reveal(DuelStep["SabbathDays"]):
    name = "reveal"
    rule = "SD-9"
    forms = ("draw ARTIFACT",)
    is_chance = True

    def task(self, state: SabbathDays) -> str:
        return "turn up an artifact"

    def moves(self, state: SabbathDays) -> Sequence[Move]:
        return state.artifacts

    def chance(self, state: SabbathDays) -> Chance:
        return Chance("artifact deck", state.round, state.artifacts)

    def play(self, state: SabbathDays, move: Move, log: Log) -> None:
        card, place = state.cards[move[1]], state.artifacts.index(move)
        state.artifacts = state.artifacts[:place] + state.artifacts[place + 1 :]
        state.to_come -= 1
        state.prize += (card,)
        log.append(Event("SD-9", None, "Turn {turn} is played for {card}.", {"turn": state.round, "card": card.name}))
        state.go_on(log)

    def describe(self, state: SabbathDays, move: Move) -> str:
        return f"Turn up {state.cards[move[1]].name}"

    def why_not(self, state: SabbathDays, move: Move) -> Refusal | None:
        if len(move) != 2:
            return None
        return state.unknown_card(move[1]) or Refusal(
            "SD-9", f"{state.cards[move[1]].name} is not in the artifact deck."
        )


_REVEAL = _Reveal()
