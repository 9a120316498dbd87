"""Buying Popularity."""

import htpy as h

from clinicplay.clinic.rules.expenses import popularity_cost
from clinicplay_widgets.components.clinic_table.gesture import Gesture
from clinicplay_widgets.runtime import kit, on_submit


class BuyPopularity(Gesture):
    desk = ()
    verbs = ("buy-popularity",)

    def advice(self) -> h.Node:
        if self.state.round >= self.state.rules.rounds:
            is_wanted = self.state.goal == "rich"
            return (
                f"This is the last round, and money {'counts only for your goal' if is_wanted else 'scores nothing'}."
            )
        return "Only this round’s income buys Popularity. What you don’t spend is saved, to build and hire with."

    def controls(self) -> h.Node:
        moves = self.with_verb(*self.verbs)
        if len(moves) == 1:
            return self.button(moves[0], primary=True)
        # The expert is imported where it is used, as it brings a solver with it.
        from clinicplay.bots.clinic.expert.play import best_purchase

        amounts = {move[1]: self._amount(int(move[1])) for move in moves}
        default = (best_purchase(self.state) if self.board.proposes else moves[0])[1]
        choice = h.select(name="points", aria_label="Popularity to buy")[kit.options(amounts, default)]
        return h.form(".row", on_submit(self._buy), data_key=f"buy {self.state.round} {self.player.seat}")[
            choice, kit.submit_button("Buy")
        ]

    def _amount(self, points: int) -> str:
        cost = popularity_cost(self.state, points)
        return f"{points} for ${cost}, keeping ${self.player.money - cost}" if self.board.previews else str(points)

    def _buy(self, fields: dict[str, str]) -> None:
        self.board.play(f"buy-popularity {fields['points']}")
