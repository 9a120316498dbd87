"""The page of a table: it starts and opens games, and says what each game's table may add."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, ClassVar

import htpy as h

from clinicplay.bots import bots_for
from clinicplay.core import files
from clinicplay.core.replay import BrokenRecord
from clinicplay.core.seats import seat_title
from clinicplay.core.tables import Content
from clinicplay.core.words import quoted
from clinicplay.games import kind_of
from clinicplay.public.game import Game
from clinicplay.public.opening import from_record
from clinicplay_widgets.app.autosave import Autosave
from clinicplay_widgets.app.game_list import GameList
from clinicplay_widgets.app.new_game import Draft, NewGameForm
from clinicplay_widgets.app.page import Page
from clinicplay_widgets.app.routes import ROUTES
from clinicplay_widgets.app.shared_games import share_game, shared_list
from clinicplay_widgets.app.shell import Shell
from clinicplay_widgets.components.table.controller import Controller
from clinicplay_widgets.components.table.frame import Frame
from clinicplay_widgets.components.table.timeline import NOTE_DRAFT, write_note
from clinicplay_widgets.runtime import Upload, href, kit

if TYPE_CHECKING:
    from clinicplay_widgets.app.my_table import MyTable
    from clinicplay_widgets.components.editor.entered import EnteredTable
    from clinicplay_widgets.components.editor.table_editor import TableEditor
    from clinicplay_widgets.components.walkthrough.reader import Reader


class TablePage(Page):
    game_name: ClassVar[str]

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.kind = kind_of(self.game_name)
        self.controller: Controller | None = None
        self._autosave: Autosave | None = None
        self._frame: Frame | None = None
        self._reader: Reader | None = None
        self._form = NewGameForm(self)
        self._saved = GameList(app, self.game_name)
        self._broken: BrokenRecord | None = None
        self._is_entering = False

    @cached_property
    def my_table(self) -> "MyTable":
        from clinicplay_widgets.app.my_table import MyTable

        return MyTable(self)

    def table_editor(self, table: "EnteredTable") -> "TableEditor":
        """Unless overridden, that of the Doctor Who games."""
        from clinicplay_widgets.components.editor.duel_editor import DuelTableEditor

        return DuelTableEditor(self.app, table)

    def table_keys(self, options: dict[str, Any]) -> Content:
        """The keys of a table on which nothing has been entered, for the `options` of the new-game form."""
        raise NotImplementedError

    def blank_table(self) -> Content:
        return self._form.blank_table()

    def note(self, game: Game) -> h.Node:
        """Something to say above the board."""

    def actions(self, game: Game) -> h.Node:
        """Buttons to go beside Review and Download."""

    def setup_fields(self, draft: Draft) -> h.Node:
        """Named fields for the new-game form."""

    def options(self, draft: Draft) -> dict[str, Any]:
        """The game's options from the form, which at first is empty."""
        return {}

    def rule_changes(self, draft: Draft) -> dict[str, Any]:
        """Settings that the form changes for this game only."""
        return {}

    def open(self, query: dict[str, str]) -> None:
        self.leave()
        self._frame = self._reader = self._broken = None
        self._is_entering = "table" in query
        if self._is_entering:
            self.app.focus(".my-table")
        elif "game" in query:
            self._sit_down(query["game"], query.get("step"))
        elif query:
            self._form.fill({name: value for name, value in query.items() if name != "new"} or self._form.draft)
        elif self._autosave and self.app.games.label(self._autosave.label.id):
            self._sit_down(self._autosave.label.id)

    def leave(self) -> None:
        if self.controller:
            self.controller.stop()
        if self._reader and self._reader.trial:
            self._reader.trial.stop()

    def receive(self, upload: Upload) -> None:
        self.my_table.open_file(upload)

    def advise(self) -> None:
        """Whoever asks for advice has the device."""
        if self.controller and self._frame:
            self.controller.uncover()
            self._frame.go_to_advice()

    def open_record(self, upload: Upload) -> None:
        """Or a table file."""
        if upload.name.lower().endswith(".toml"):
            self.my_table.open_file(upload)
            return
        text = upload.text()
        with files.about(upload.name):
            game = self._replayed(partial(from_record, text))
        if game:
            self.app.open_game(game)

    def render(self) -> h.Node:
        if self._is_entering:
            return self.my_table.render()
        if self._reader:
            return self._walkthrough(self._reader)
        return [self._offer_broken_record(), self._table(self._frame) if self._frame else self._lobby()]

    def save_again(self) -> None:
        if self._autosave:
            self._autosave.rescue()

    def _table(self, frame: Frame) -> h.Node:
        assert self.controller and self._autosave
        game, label = self.controller.game, self._autosave.label
        review, new_game = href("review", game=label.id), href(self.game_name, new="yes")
        return frame.render(
            actions=[
                kit.upload_button("Open…", self.open_record),
                not game.is_over
                and kit.button("Edit", self._edit, aria_label="Edit the table", title="Change anything, in a copy"),
                self.actions(game),
                not game.is_over
                and kit.button("Share", self._share, title="Play on from here, each at their own device"),
                kit.link_button("Review", review, title="Open in Game review"),
                kit.link_button(
                    "Walkthrough",
                    href(self.game_name, game=label.id, step=1),
                    title="Step through this game, write notes on it, and save it as one file",
                ),
                kit.link_button("New game", new_game),
            ],
            ending=[
                kit.link_button("See what decided it", review),
                kit.link_button("Play again", new_game, primary=True),
            ],
            note=[label.origin and h.p[kit.badge("Copy"), " ", label.origin], self.note(game)],
        )

    def _share(self) -> None:
        assert self.controller
        share_game(self.app, self.controller.game)

    def _edit(self) -> None:
        assert self.controller and self._autosave
        self.my_table.edit(self.controller.game, self._autosave.label.id)

    def _walkthrough(self, reader: "Reader") -> h.Node:
        assert self._autosave
        back = kit.link_button("Back to the table", href(self.game_name, game=self._autosave.label.id))
        return h.div(".walk-in-app")[h.div(".row.spread")[h.h1["Walkthrough"], back], reader.render()]

    def _walk_through(self, game: Game, step: str) -> None:
        from clinicplay_widgets.components.walkthrough.reader import Reader
        from clinicplay_widgets.components.walkthrough.story import Story, only_person

        self._reader = Reader(self.app, Story(game, only_person(game)), on_step=self._keep_step)
        self._reader.takes_notes_for = game
        self._reader.go_to(int(step) - 1 if step.isdecimal() and len(step) < 9 else 0)

    def _keep_step(self) -> None:
        assert self._autosave and self._reader
        self.app.set_query(game=self._autosave.label.id, step=self._reader.index + 1)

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
            self._form.from_my_table(),
            self._form.render(),
            shared_list(self.app, self.game_name),
            self._saved.render("Saved in this browser"),
        ]

    def _sit_down(self, game_id: str, step: str | None = None) -> None:
        games, controller = self.app.games, self.controller
        if controller is None or self._autosave is None or self._autosave.label != games.label(game_id):
            game = self._replayed(partial(games.load, game_id))
            if game is None:
                return
            if game.kind is not self.kind:
                self.app.go(game.kind.name, game=game_id)
                return
            self._unseat_strangers(game)
            # A crash in mid-save may have left the record without its label.
            self._autosave = Autosave(self.app, game, games.label(game_id) or games.save(game_id, game))
            controller = self.controller = Controller(self.app, game)
        self._frame = Frame(controller)
        self.app.set_query(game=game_id)
        for name, text in self.app.take_drafts().items():
            if (number := name.removeprefix(NOTE_DRAFT)).isdecimal() and int(number) < len(
                controller.game.timeline.nodes
            ):
                write_note(controller.game, int(number), text)
        if step is None:
            controller.resume()
        else:
            self._walk_through(controller.game, step)

    def _unseat_strangers(self, game: Game) -> None:
        for seat, bot in game.bots.items():
            if bot not in bots_for(self.game_name, seat):
                game.bots = {other: kept for other, kept in game.bots.items() if other != seat}
                who = seat_title(seat, game.names)
                self.app.notify(f"There is no bot {quoted(bot)} here, so a person plays {who}. See Seats.", "warning")

    def _replayed(self, replay: Callable[[], Game]) -> Game | None:
        try:
            return replay()
        except BrokenRecord as broken:
            self._broken = broken
            return None

    def _offer_broken_record(self) -> h.Node:
        if self._broken is None:
            return None
        label = "Open it anyway" if "digest" in str(self._broken) else "Open the game up to there"
        buttons = h.div(".row")[
            kit.button(label, self._settle_broken_record, True, primary=True),
            kit.button("Leave it", self._settle_broken_record, False),
        ]
        return h.div(role="alert", style="margin-bottom:0.8em")[
            kit.notice([h.p[str(self._broken)], buttons], "warning")
        ]

    def _settle_broken_record(self, wanted: bool) -> None:
        broken, self._broken = self._broken, None
        if broken and wanted:
            self.app.open_game(broken.game, origin="Of a record that no longer plays as it was saved")
