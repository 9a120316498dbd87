"""The board of The Sabbath Days."""

import htpy as h

from clinicplay.core.moves import DONE
from clinicplay.core.words import counted, listed
from clinicplay.pictures import sabbath_days as pictures
from clinicplay.pictures.duel import Marks, title
from clinicplay.sabbath.cards import Card, names_of, power_of
from clinicplay.sabbath.sabbath_days.standing import cheapest_lead, standing
from clinicplay.sabbath.sabbath_days.state import SabbathDays
from clinicplay_widgets.components.duel_table.board import DuelBoard
from clinicplay_widgets.runtime import kit


class SabbathDaysBoard(DuelBoard):
    state: SabbathDays
    all_panels = ("artifacts", "challenge", "hand", "discards")

    @property
    def is_laying(self) -> bool:
        return self.asked in ("lay", "choose")

    def table(self, marks: Marks) -> h.Node:
        return pictures.table(self.view, self.names, marks, self._outlook() if self.is_laying else self.advice(marks))

    def _outlook(self) -> h.Node:
        state = self.state
        if not self.previews:
            return h.p(".note")["Click the cards to lay, and then the Lay button."]
        result, rival = standing(state, self.picked), state.rival(state.actor).seat
        verdict = {state.actor.seat: "you win", rival: "you lose", None: "it is a tie"}[result.winner]
        start = (
            f"With {counted(len(self.picked), 'card')} (+{power_of(self.picked)})" if self.picked else "As it stands"
        )
        costs = []
        if result.winner == state.actor.seat and result.lost:
            costs.append(f"The win costs {result.owed}: you discard {listed(names_of(result.lost))}.")
        elif result.lost:
            costs.append(f"You discard {listed(names_of(result.lost))}.")
        if result.winner is None:
            costs.append(f"{state.rules.settings()['tie'].choices[state.rules.tie]}.")
        elif result.kept:
            costs.append(f"You keep {listed(names_of(result.kept))}.")
        if result.may_be_answered:
            costs.append(f"{title(rival, self.names)} may still lay cards.")
        if not self.picked:
            costs.append("Click cards to try them.")
        summary = h.b[f"{start}, {verdict}: {result.score} to {result.rival_score}. "]
        return h.p(".note.outlook", aria_live="polite")[summary, " ".join(costs)]

    def controls(self) -> h.Node:
        if not self.is_laying:
            return super().controls()
        lead, free = cheapest_lead(self.state), self._free_cards()
        if self.picked:
            label = f"Lay {counted(len(self.picked), 'card')} (+{power_of(self.picked)})"
            main = kit.button(label, self._lay, primary=True)
        else:
            main = self.move_button(self.moves[-1], primary=True)
        return [
            self.previews
            and kit.button(
                "Just enough", self._pick, list(lead or ()), disabled=not lead, title="The cheapest cards that lead"
            ),
            kit.button("None", self._pick, []) if self.picked == free else kit.button("All", self._pick, free),
            main,
        ]

    def click(self, target: str) -> None:
        card = self.state.cards.get(target.removeprefix("card:"))
        if card is None or not self.is_laying:
            super().click(target)
        elif card.lay not in self.moves:
            self.play(card.lay)
        elif card in self.picked:
            self.picked.remove(card)
        else:
            self.picked.append(card)

    def _free_cards(self) -> list[Card]:
        return [card for card in self.state.actor.hand if card.lay in self.moves]

    def _pick(self, cards: list[Card]) -> None:
        self.picked = cards[:]

    def _lay(self) -> None:
        # An open go ends by itself with the hand's last card.
        ends = self.asked == "lay" and len(self.picked) == len(self.state.actor.hand)
        self.play(*(card.lay for card in self.picked), *([] if ends else [DONE]))
