"""“My table”: the game on a real table, entered at a table's page, and what can be asked of it."""

from __future__ import annotations

from typing import TYPE_CHECKING

import htpy as h

from clinicplay.core.errors import BadInput
from clinicplay.core.tables import Heading, located, table_content, table_text
from clinicplay.core.words import counted
from clinicplay.games import kind_of
from clinicplay.public.game import Game
from clinicplay.public.opening import from_table
from clinicplay_widgets.components import counters
from clinicplay_widgets.components.editor.entered import EnteredTable, Version
from clinicplay_widgets.runtime import Upload, href, kit
from clinicplay_widgets.runtime.painting import stylesheets_of

if TYPE_CHECKING:
    from clinicplay_widgets.app.table_page import TablePage

_ORIGIN = "Of the game on your table"


class MyTable:
    def __init__(self, page: TablePage) -> None:
        self._page, self._app = page, page.app
        self.table = EnteredTable(page.app.storage, page.game_name, Version(content=page.blank_table()))
        self._editor = page.table_editor(self.table)

    def show(self) -> None:
        self._editor.let_go()
        self._app.go(self._page.game_name, table="mine")

    def begin(self, version: Version) -> None:
        """The table that was there before is one Undo away."""
        if self.table.is_begun and self.table.content != version.content:
            self._app.notify("This takes the place of the table that you had entered. Undo brings that back.")
        self.table.begin(version)
        self._editor.tab = "table"
        self.show()

    def edit(self, game: Game, game_id: str) -> None:
        if self._unplayed_copy() == game_id:
            self.show()
            return
        bots, earlier = game.record().bots, game.copy()
        for node in reversed(earlier.timeline.current.line()):
            if moment := game.kind.inspector.table_moment(earlier.timeline.state_at(node), game.names):
                break
        else:
            raise BadInput("There is no table to edit until the game has been set up.")
        if node is not earlier.timeline.current:
            earlier.go_to(node)
            self._app.notify(f"A table can’t be edited in the middle of a turn, so this is {moment}.")
        self.begin(Version(content=self._editor.without_secrets(earlier.table(), bots), bots=bots))

    def open_file(self, upload: Upload) -> None:
        """One that names no rules of its own is played under the rule set."""
        text = upload.text()
        with located(title=upload.name):
            keys = table_content(text)
            kind = kind_of(Heading.of(keys).game)
            game = from_table(text, None, None if "rules" in keys else self._app.rules.of(kind.name), "auto")
            content = game.table()
        if kind is not self._page.kind:
            self._app.hand_over(kind.name, upload=upload)
            return
        self.begin(Version(content=content))
        if assumed := [event for event in game.view().log if event.facts.get("assumed")]:
            self._app.notify(f"{upload.name} left out {counted(len(assumed), 'thing')}, now worked out or dealt.")

    def render(self) -> h.Node:
        table, editor = self.table, self._editor
        return h.div(".stack")[
            counters.stylesheets(),
            stylesheets_of(editor),
            h.div(".stack.my-table", tabindex="-1")[
                h.div(".row.table-bar")[
                    h.h1[f"My table of {self._page.kind.title}"],
                    kit.button("Undo", self._step, -1, disabled=not table.can_undo, repeat=True),
                    kit.button("Redo", self._step, 1, disabled=not table.can_redo, repeat=True),
                    editor.actions(),
                    kit.button("Play on", self._play, False, runs=True, title="Open it as a game"),
                    kit.button("Advice", self._play, True, primary=True),
                ],
                editor.standing_fault(),
                editor.render(),
            ],
            editor.below(),
            h.div(".row")[
                kit.upload_button("Open a table file…", self.open_file),
                kit.button("Download", self._download, runs=True, title="Download this as a table file"),
                kit.button("Start afresh", self.start_afresh),
                kit.link_button("New game", href(self._page.game_name, new="yes")),
            ],
        ]

    def _step(self, by: int) -> None:
        self.table.step(by)
        self._editor.let_go()
        self._app.reset_fields()

    def start_afresh(self) -> None:
        self.begin(Version(content=self._page.blank_table()))

    def _download(self) -> None:
        """Even a table that can't be played yet, as it is the user's work."""
        name = f"{self._page.game_name}-table.toml"
        self._app.download(name, table_text(self.table.content), "application/toml")

    def _unplayed_copy(self) -> str | None:
        """The saved game that was last made of this table, if nobody has moved in it since."""
        game_id, stamp = self.table.copy
        label = self._app.games.label(game_id)
        return game_id if label and label.stamp == stamp else None

    def _play(self, wants_advice: bool) -> None:
        with self._editor.checking():
            version, games = self.table.now, self._app.games
            game = version.game()
            bots = {seat: bot for seat, bot in version.bots.items() if seat in game.seats}
            if former := self._unplayed_copy():
                games.delete(former)
            label = games.label(games.add(game, {} if wants_advice else bots, _ORIGIN))
            assert label is not None
            self.table.copy = label.id, label.stamp
            self._app.go(self._page.game_name, game=label.id)
            if wants_advice:
                self._page.advise()
