"""The `Advice` widget: the table's Advice tab, on a game of the user's own."""

from typing import TYPE_CHECKING, Any

import htpy as h
import traitlets

from clinicplay.core.moves import Move
from clinicplay.public.game import Game
from clinicplay_widgets.components.advice_panel import AdvicePanel
from clinicplay_widgets.components.game_widgets import known_seat
from clinicplay_widgets.components.sharing.controller import controller_for
from clinicplay_widgets.runtime.widget import GameWidget

if TYPE_CHECKING:
    from clinicplay.advice import advising


class Advice(GameWidget):
    """The choices at a game's decision, ranked, with a button to try each. It sharpens while it is on show.

    With a `seat`, it advises that seat alone. Otherwise it advises whoever is to move, unless that is one of the
    game's bots. `advice` is what it shows, as `clinicplay.advise` gives it; or None, before its first answer.
    """

    seat = traitlets.Unicode(None, allow_none=True)

    def __init__(self, game: Game, seat: str | None = None, **traits: Any) -> None:
        self._panel: AdvicePanel | None = None
        self._is_live = True
        super().__init__(game=game, **traits)
        self.seat = seat

    @property
    def advice(self) -> "advising.Advice | None":
        return self._panel.advice_on(self.game) if self._panel else None

    def render(self) -> h.Node:
        self._panel = self._panel or AdvicePanel(self.app, self._play)
        mover = self.game.to_move
        may_see = mover == self.seat if self.seat else mover not in self.game.bots
        return self._panel.render(self.game, may_see, is_live=self._is_live)

    def _play(self, moves: list[Move]) -> None:
        controller_for(self.app, self.game).play(moves)

    def _set_on_show(self, is_on_show: bool) -> None:
        if self._panel and not is_on_show:
            self._panel.leave()
        super()._set_on_show(is_on_show)

    def _still(self) -> str:
        self._is_live = False
        try:
            return super()._still()
        finally:
            self._is_live = True

    @traitlets.validate("seat")
    def _check_seat(self, proposal: Any) -> Any:
        return known_seat(self.game, proposal["value"])
