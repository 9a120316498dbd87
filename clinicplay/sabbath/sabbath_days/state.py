"""A moment of The Sabbath Days. Its turn is in `turn.py`."""

from collections import Counter
from random import Random
from typing import Self

from clinicplay.core.errors import BadInput
from clinicplay.core.moves import Refusal
from clinicplay.sabbath.cards import ARTIFACT, DOCTOR, SABBATH, Card, read_cards
from clinicplay.sabbath.duel import UNTIMELY, Duel, Log
from clinicplay.sabbath.sabbath_days.laying import CHOOSE
from clinicplay.sabbath.sabbath_days.turn import play_turn
from clinicplay.sabbath.settings import CardOptions, SabbathDaysRules
from clinicplay.sabbath.side import ids_of

_NOT_LAYING = Refusal("SD-13", "Cards are laid, or held back, in the challenge once both dice are rolled.")


class SabbathDays(Duel):
    rules: SabbathDaysRules
    draw_rule, win_rule, tie_rule, end_rule = "SD-7", "SD-14", "SD-A3", "SD-18"
    deck_ruling = "SD-A7"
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
        self.then(play_turn)
        self.go_on(log)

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
