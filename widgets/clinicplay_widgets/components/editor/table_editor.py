"""What the editors of the three games' tables have in common."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import htpy as h

from clinicplay.core.errors import BadInput
from clinicplay.core.moves import Refusal
from clinicplay.core.tables import Content, TableFault
from clinicplay_widgets.components.editor.entered import EnteredTable
from clinicplay_widgets.runtime import Screen, kit, on_input


class TableEditor:
    def __init__(self, app: Screen, table: EnteredTable) -> None:
        self.app, self.table = app, table
        self.tab = "table"
        self._was_refused = False

    def render(self) -> h.Node:
        raise NotImplementedError

    def actions(self) -> h.Node:
        """Buttons to go beside Advice."""

    def below(self) -> h.Node:
        """Fields that are seldom wanted, and so may be out of sight."""

    @contextmanager
    def checking(self) -> Iterator[None]:
        """A table that is refused within stays as it was entered, and its fault is on show until it is put right."""
        try:
            yield
        except TableFault as fault:
            self._was_refused = True
            self.show(fault)

    def standing_fault(self) -> h.Node:
        try:
            if self._was_refused:
                self.table.now.game()
        except TableFault as fault:
            return h.div(role="alert")[kit.notice(self.in_words(fault), "refusal")]
        self._was_refused = False
        return None

    def in_words(self, fault: TableFault) -> h.Node:
        place = f" ({fault.place})" if fault.place and fault.place not in fault.reason else ""
        return [fault.reason, place, " ", bool(fault.rule) and kit.citation(fault.rule)]

    def without_secrets(self, content: Content, bots: dict[str, str]) -> Content:
        """A game's table, less what its editor would give away of the bots."""
        return content

    def let_go(self) -> None:
        """The table has been changed by something else, such as Undo."""

    def show(self, fault: TableFault) -> None:
        """Turn to where a fault can be put right."""

    def turn_to(self, tab: str) -> None:
        self.tab = tab
        self.app.focus(".my-table")

    def set(self, key: str, value: object) -> None:
        self.table.change(changed(self.table.content, key, value), field=key)

    def number(self, label: str, key: str, least: int, most: int, usual: object = "") -> h.Node:
        """A field for one of the table's own keys. Left empty, it is worked out."""
        wiring = on_input(self._set_number, label, key, least, most)
        value = self.table.content.get(key, "")
        return kit.number_field(label, value, wiring, min=least, max=most, placeholder=str(usual), inputmode="numeric")

    def _set_number(self, label: str, key: str, least: int, most: int, text: str) -> None:
        self.set(key, kit.whole_number(text, label, least, most) if text.strip() else None)


def changed(content: Content, key: str, value: Any) -> Content:
    """With None, the key is left out."""
    return {other: kept for other, kept in (content | {key: value}).items() if kept is not None}


@contextmanager
def plainly() -> Iterator[None]:
    """A complaint about a file's key, for someone who tapped and has seen no file."""
    try:
        yield
    except TableFault as fault:
        raise (Refusal(fault.rule, fault.reason).error() if fault.rule else BadInput(fault.reason)) from None
