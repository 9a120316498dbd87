"""The widgets for whoever shares games: one table's links, and all the tables of a class."""

from typing import Any

import htpy as h
import traitlets

from clinicplay.classroom.sharing.hosting import SharedTable
from clinicplay.classroom.sharing.listing import Listed, listed_tables
from clinicplay.core.errors import BadInput
from clinicplay.core.files import FilePath
from clinicplay.core.words import quoted
from clinicplay_widgets.components.sharing.links import LinksPanel
from clinicplay_widgets.runtime import kit
from clinicplay_widgets.runtime.widget import Widget

_HEADINGS = ("Game", "Players", "Waiting for", "Open")
_SECONDS_BETWEEN_LOOKS = 2


class TableLinks(Widget):
    """The links and QR codes of what `clinicplay.share` gave, with the host's choices."""

    def __init__(self, shared: SharedTable, **traits: Any) -> None:
        if not isinstance(shared, SharedTable):
            raise BadInput(f"TableLinks needs what clinicplay.share gives, not {quoted(shared)}.")
        super().__init__(**traits)
        self._panel = LinksPanel(self.app, shared)

    def render(self) -> h.Node:
        return self._panel.render()


class ClassTables(Widget):
    """A class's shared tables as they stand, each with a link to watch it. On a served page, leave out `folder`.

    Set `names` to False for a projector. That hides the players' names, and the way to their seats' links.
    """

    names = traitlets.Bool(True)

    def __init__(self, folder: FilePath | None = None, *, names: bool = True, **traits: Any) -> None:
        self._folder, self._tables = folder, listed_tables(folder, names=names)
        super().__init__(names=names, **traits)

    def render(self) -> h.Node:
        self._tables = listed_tables(self._folder, names=self.names)
        self.app.listen(self._has_news, _SECONDS_BETWEEN_LOOKS)
        rows = [self._row(number, table) for number, table in enumerate(self._tables, start=1)]
        nothing = h.p(".muted")["No game has been shared yet. Each game’s table has a Share button."]
        return kit.panel("Shared tables", kit.data_table("The shared tables", _HEADINGS, rows) if rows else nothing)

    def _has_news(self) -> bool:
        return listed_tables(self._folder, names=self.names) != self._tables

    def _row(self, number: int, table: Listed) -> list[h.Node]:
        watch = h.a(href=table.spectators, target="_blank", aria_label=f"Watch table {number}")["Watch"]
        links = h.a(href=table.host, target="_blank", aria_label=f"Links of table {number}")["Links"]
        game = [table.game, " ", h.div(".small.muted")[f"{table.progress}, {table.changed:%d %b %H:%M}"]]
        ways_in = "Not yet served" if table.host.startswith("#") else [watch, self.names and [" · ", links]]
        return [game, table.players, table.awaited, ways_in]
