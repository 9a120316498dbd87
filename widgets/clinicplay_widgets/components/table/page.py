"""The page of a table: it starts and opens games, and says what each game's table may add."""

from typing import Any, ClassVar

import htpy as h

from clinicplay.bots import bots_for
from clinicplay.core import files
from clinicplay.core.game import Game
from clinicplay.core.replay import BrokenRecord
from clinicplay.core.words import capitalised
from clinicplay.games import from_record, kind_of
from clinicplay_widgets.components.table.board import Board
from clinicplay_widgets.components.table.frame import Frame
from clinicplay_widgets.components.table.new_game import Draft, NewGameForm
from clinicplay_widgets.components.table.sitting import Sitting
from clinicplay_widgets.shell import Page, Shell, Upload, href, kit
from clinicplay_widgets.shell.game_list import GameList
from clinicplay_widgets.shell.routes import ROUTES


class TablePage(Page):
    game_name: ClassVar[str]
    board_class: ClassVar[type[Board]]
    usual_bots: ClassVar[tuple[str, ...]] = ()
    """The first of these that can play a seat is its default bot, and plays for its person when asked to."""

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.kind = kind_of(self.game_name)
        self.sitting: Sitting | None = None
        self._frame: Frame | None = None
        self._form = NewGameForm(self)
        self._saved = GameList(app, self.game_name)
        self._broken: BrokenRecord | None = None

    def below(self, game: Game, seat: str | None) -> h.Node:
        """Panels between the board and the plots."""

    def actions(self, game: Game) -> h.Node:
        """Buttons to go beside Review and Download."""

    def phase_title(self, phase: str) -> str:
        return capitalised(phase.replace("-", " "))

    def setup_fields(self, draft: Draft) -> h.Node:
        """Named fields for the new-game form."""

    def options(self, draft: Draft) -> dict[str, Any]:
        """The game's options from the form, which at first is empty."""
        return {}

    def rule_changes(self, draft: Draft) -> dict[str, Any]:
        """Settings that the form changes for this game only."""
        return {}

    def usual_bot(self, seat: str) -> str:
        return next((bot for bot in self.usual_bots if bot in bots_for(self.game_name, seat)), "random")

    def open(self, query: dict[str, str]) -> None:
        self.leave()
        self._frame = self._broken = None
        if "game" in query:
            self._sit_down(query["game"])
        elif query:
            self._form.fill({name: value for name, value in query.items() if name != "new"} or self._form.draft)
        elif self.sitting and self.app.games.label(self.sitting.saved.id):
            self._sit_down(self.sitting.saved.id)

    def leave(self) -> None:
        if self.sitting:
            self.sitting.stop()

    def open_record(self, upload: Upload) -> None:
        text = upload.text()
        with files.about(upload.name):
            game = self._replayed(text)
        if game:
            self.app.open_game(game)

    def render(self) -> h.Node:
        return [self._offer_broken_record(), self._frame.render() if self._frame else self._lobby()]

    def _lobby(self) -> h.Node:
        opener = kit.upload_button("Open a game’s record…", self.open_record)
        help_for_beginners = h.p[
            "New to this game? ",
            h.a(href=href("learn", course=self.game_name))["Take its lessons"],
            ", or read the one-page ",
            h.a(href=href("print", sheet=self.game_name))["player aid"],
            ".",
        ]
        return h.div(".stack.narrow")[
            kit.heading(self.kind.title, ROUTES[self.game_name].summary, opener),
            help_for_beginners,
            self._form.render(),
            self._saved.render("Saved in this browser"),
        ]

    def _sit_down(self, game_id: str) -> None:
        sitting, saved = self.sitting, self.app.games.label(game_id)
        if sitting is None or sitting.saved != saved:
            game = self._replayed(self.app.games.record(game_id))
            if game is None:
                return
            if game.kind is not self.kind:
                self.app.go(game.kind.name, game=game_id)
                return
            # A crash in mid-save may have left the record without its label.
            saved = saved or self.app.games.save(game_id, game, {})
            stand_ins = {seat: self.usual_bot(seat) for seat in game.seats}
            sitting = self.sitting = Sitting(self.app, game, saved, self.board_class, stand_ins)
        self._frame = Frame(self, sitting)
        self.app.set_query(game=game_id)
        sitting.resume()

    def _replayed(self, record: str) -> Game | None:
        try:
            return from_record(record)
        except BrokenRecord as broken:
            self._broken = broken
            return None

    def _offer_broken_record(self) -> h.Node:
        if self._broken is None:
            return None
        buttons = h.div(".row")[
            kit.button("Open the game up to there", self._settle_broken_record, True, primary=True),
            kit.button("Leave it", self._settle_broken_record, False),
        ]
        return h.div(".broken-record", role="alert")[kit.notice([h.p[str(self._broken)], buttons], "warning")]

    def _settle_broken_record(self, wanted: bool) -> None:
        broken, self._broken = self._broken, None
        if broken and wanted:
            self.app.open_game(broken.game)
