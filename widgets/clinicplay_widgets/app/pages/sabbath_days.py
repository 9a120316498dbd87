"""The table of The Sabbath Days."""

from typing import Any

import htpy as h

from clinicplay.core.tables import Content
from clinicplay.pictures.duel import title
from clinicplay.public.game import Game
from clinicplay.sabbath.sabbath_days.state import SabbathDays
from clinicplay_widgets.app.table_page import TablePage
from clinicplay_widgets.runtime import kit


class SabbathDaysPage(TablePage):
    game_name = "sabbath-days"

    def table_keys(self, options: dict[str, Any]) -> Content:
        return {"phase": "challenge", "doctor": {"artifacts": []}, "sabbath": {"artifacts": []}}

    def note(self, game: Game) -> h.Node:
        state = game.state
        assert isinstance(state, SabbathDays)
        if game.is_over or not state.clinched:
            return None
        text = h.span[
            f"{title(state.clinched, game.names)} can no longer be caught. Play on, or stop. ", kit.citation("SD-A18")
        ]
        return kit.notice(h.div(".row.spread")[text, kit.button("Stop here", self._stop_at_clinch, game)])

    def _stop_at_clinch(self, game: Game) -> None:
        """Open the same game under the rule set in which it ended there."""
        ended = Game(game.kind, game.rules.changed({"stop_at_clinch": True}), game.options, game.seed, "manual")
        ended.names, ended.bots = game.names, game.bots
        for node in game.timeline.current.line():
            if node.move and not ended.is_over:
                ended.play(node.move, stand_in=node.stand_in)
        ended.dice = game.dice
        self.app.open_game(ended, origin="Stopped once the winner was certain")
