"""A turn of The Sabbath Days from the draw to the damage, and the artifacts that it is played for."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Self

from clinicplay.core.chance import Chance
from clinicplay.core.errors import BadInput
from clinicplay.core.events import Event
from clinicplay.core.moves import Move, Refusal
from clinicplay.sabbath.abilities import offer_abilities
from clinicplay.sabbath.cards import ARTIFACT, DOCTOR, SABBATH, Card, names_of, read_cards
from clinicplay.sabbath.combat import begin_roll
from clinicplay.sabbath.draw import begin_turn
from clinicplay.sabbath.duel import UNTIMELY, Duel, Log, Result, Step
from clinicplay.sabbath.sabbath_days.laying import CHOOSE, begin_laying
from clinicplay.sabbath.settings import CardOptions, SabbathDaysRules
from clinicplay.sabbath.side import ids_of

_NOT_LAYING = Refusal("SD-13", "Cards are laid, or held back, in the challenge once both dice are rolled.")


class SabbathDays(Duel):
    rules: SabbathDaysRules
    draw_rule, win_rule, tie_rule, end_rule = "SD-7", "SD-14", "SD-A3", "SD-18"
    untimely = UNTIMELY | dict.fromkeys(("lay", "pass", "done"), _NOT_LAYING)

    def __init__(self, rules: SabbathDaysRules, options: CardOptions, log: Log) -> None:
        cards = read_cards(options.cards, options.revision)
        if not cards.decks[ARTIFACT]:
            raise BadInput("The Sabbath Days needs at least one card in the artifact deck.")
        super().__init__(rules, cards, cards.decks)
        self.artifacts = tuple(card.draw for card in cards.decks[ARTIFACT])
        """The face-down artifacts, as the moves that turn them up."""
        self.to_come = max(len(self.artifacts) - rules.artifacts_left_out, 1)
        """How many of them will still be played for."""
        self.prize: tuple[Card, ...] = ()
        """What this turn is played for: one artifact, and any that were carried over."""
        self.hauls: dict[str, tuple[Card, ...]] = {DOCTOR: (), SABBATH: ()}
        self.lost: tuple[Card, ...] = ()
        self.clinched: str | None = None
        """The seat that can no longer be caught."""
        self.passes = 0
        """Passes in a row while cards are laid; -1 while a side is in the middle of laying."""
        self.log_leaders(log)
        begin_turn(self, log)

    def after_draw(self, log: Log) -> None:
        if self.to_come:
            self.ask(_REVEAL, self.doctor)
        else:
            offer_abilities(self, self.doctor, log)

    def after_abilities(self, log: Log) -> None:
        self.phase = "challenge"
        begin_roll(self)

    def after_roll(self, log: Log) -> None:
        begin_laying(self, log)

    def after_result(self, result: Result, log: Log) -> None:
        self.phase = "damage"
        facts = {"cards": names_of(self.prize)}
        if result.winner:
            self.hauls = self.hauls | {result.winner: self.hauls[result.winner] + self.prize}
            log.append(Event("SD-14", result.winner, "{who} takes {cards}.", facts, {"artifacts": len(self.prize)}))
        elif self.rules.tie == "lost":
            self.lost += self.prize
            log.append(Event("SD-A3", None, "{cards} is lost to both sides.", facts))
        else:
            log.append(Event("SD-A3", None, "The next turn is also played for {cards}.", facts))
            return
        self.prize = ()

    def after_damage(self, log: Log) -> None:
        doctor, sabbath = len(self.hauls[DOCTOR]), len(self.hauls[SABBATH])
        ahead = None if doctor == sabbath else DOCTOR if doctor > sabbath else SABBATH
        unclaimed = self.to_come + len(self.prize)
        if unclaimed and not self.clinched and abs(doctor - sabbath) > unclaimed:
            self.clinched = ahead
            log.append(Event("SD-A18", ahead, "{who} can no longer be caught, so the players may stop here."))
        if unclaimed and not (self.clinched and self.rules.stop_at_clinch):
            begin_turn(self, log)
            return
        facts = {"most": max(doctor, sabbath), "fewest": min(doctor, sabbath)}
        if ahead:
            log.append(Event("SD-19", ahead, "{who} wins the game on artifacts, {most} to {fewest}.", facts))
        else:
            log.append(Event("SD-A21", None, "The game is a draw, at {most} all.", facts))
        self.finish(ahead)

    def scores(self) -> dict[str, int]:
        return {seat: len(haul) for seat, haul in self.hauls.items()}

    def resampled(self, rng: Random) -> Self:
        twin = super().resampled(rng)
        if self.step is CHOOSE and self.actor is self.sabbath and self.doctor.is_masked:
            twin.doctor.chosen = tuple(card for card in twin.doctor.hand if rng.random() < 0.5)
        return twin

    def snapshot(self) -> object:
        piles = tuple(map(ids_of, (self.prize, self.lost, *self.hauls.values())))
        return (super().snapshot(), piles, self.artifacts, self.to_come, self.clinched, self.passes)

    def pieces(self) -> Counter[str]:
        face_up = (*self.prize, *self.lost, *self.hauls[DOCTOR], *self.hauls[SABBATH])
        return super().pieces() + Counter([move[1] for move in self.artifacts] + [card.id for card in face_up])


class _Reveal(Step[SabbathDays]):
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
        offer_abilities(state, state.doctor, log)

    def describe(self, state: SabbathDays, move: Move) -> str:
        return f"Turn up {state.cards[move[1]].name}"

    def why_not(self, state: SabbathDays, move: Move) -> Refusal | None:
        if len(move) != 2:
            return None
        return state.unknown_card(move[1]) or Refusal(
            "SD-9", f"{state.cards[move[1]].name} is not in the artifact deck."
        )


_REVEAL = _Reveal()
