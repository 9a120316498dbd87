"""The widgets for whoever shares games: one table's links, and all the tables of a class."""

from typing import Any

import htpy as h

from clinicplay.classroom.sharing.hosting import Folder, SharedTable
from clinicplay.classroom.sharing.listing import Listed, listed_tables
from clinicplay.core.errors import BadInput
from clinicplay.core.words import quoted
from clinicplay_widgets.components.sharing.links import LinksPanel
from clinicplay_widgets.runtime import kit
from clinicplay_widgets.runtime.widget import Widget

_HEADINGS = ("Game", "Players", "Progress", "Waiting for", "Last change", "Open")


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
    """A class's shared tables as they stand, each with a link to watch it. On a served page, leave out `folder`."""

    def __init__(self, folder: Folder = None, **traits: Any) -> None:
        self._folder = folder
        self._tables = listed_tables(folder)
        super().__init__(**traits)

    def render(self) -> h.Node:
        self._tables = listed_tables(self._folder)
        self.app.listen(self._has_news, 2)
        if not self._tables:
            return h.p(".muted")["No game has been shared yet. Each game’s table has a Share button."]
        return kit.data_table("The class’s shared tables", _HEADINGS, map(_row, self._tables))

    def _has_news(self) -> bool:
        return listed_tables(self._folder) != self._tables


def _row(table: Listed) -> list[h.Node]:
    watch = h.a(href=table.spectators, target="_blank", aria_label=f"Watch {table.players}")["Watch"]
    links = h.a(href=table.host, target="_blank", aria_label=f"Links for {table.players}")["Links"]
    when = f"{table.changed:%d %b, %H:%M}"
    return [table.game, table.players, table.progress, table.awaited, when, [watch, " · ", links]]
