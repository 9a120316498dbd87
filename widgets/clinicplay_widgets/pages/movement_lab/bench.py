"""The position in the lab, with the ones before it. They are kept in the browser."""

from collections.abc import Callable
from typing import NamedTuple, cast

from clinicplay.clinic.positions.edits import content_of
from clinicplay.clinic.positions.file import PositionFile
from clinicplay.clinic.positions.position import Position
from clinicplay.clinic.positions.samples import samples
from clinicplay.clinic.settings.complete import ClinicRules
from clinicplay_widgets.shell import Shell

_KEY = "movement-lab"
_MOST_KEPT = 50
_LONGEST_TITLE = 60


class Sheet(NamedTuple):
    title: str
    text: str


class Bench:
    def __init__(self, app: Shell, on_changed: Callable[[], None]) -> None:
        self._app, self._on_changed = app, on_changed
        first = next(iter(samples().values()))
        self._sheets = self._stored() or [Sheet(first.title, first.text)]
        """The last one is on show."""
        self._undone: list[Sheet] = []
        self._opened: tuple[Sheet, Position] | None = None

    @property
    def sheet(self) -> Sheet:
        return self._sheets[-1]

    @property
    def rules(self) -> ClinicRules:
        return cast(ClinicRules, self._app.rules.of("clinic"))

    def position(self) -> Position:
        """Raises `BadInput` if the rule set has changed so that it can't stand."""
        rules = self.rules
        if self._opened is None or self._opened[0] != self.sheet or self._opened[1].rules != rules:
            self._on_changed()
            self._opened = None
            self._opened = self.sheet, Position(PositionFile.parse(self.sheet.text), rules)
        return self._opened[1]

    def open(self, title: str, text: str) -> None:
        """A position that can't be opened changes nothing."""
        position = Position(PositionFile.parse(text), self.rules)
        self._show(title[:_LONGEST_TITLE], PositionFile.of(content_of(position)).text())

    def change(self, position: Position) -> None:
        is_sample = any(self.sheet.title == sample.title for sample in samples().values())
        self._show(self.sheet.title + ", changed" * is_sample, position.file.text())

    @property
    def can_undo(self) -> bool:
        return len(self._sheets) > 1

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def undo(self) -> None:
        if self.can_undo:
            self._undone.append(self.sheet)
            self._keep(self._sheets[:-1])

    def redo(self) -> None:
        if self.can_redo:
            self._keep([*self._sheets, self._undone.pop()])

    def _show(self, title: str, text: str) -> None:
        if Sheet(title, text) != self.sheet:
            self._undone.clear()
            self._keep([*self._sheets, Sheet(title, text)])

    def _keep(self, sheets: list[Sheet]) -> None:
        # What another tab has left on show goes into the history, so that neither overwrites the other.
        theirs = [sheet for sheet in self._stored()[-1:] if sheet not in (self.sheet, *sheets)]
        self._sheets = [*theirs, *sheets[-_MOST_KEPT:]]
        self._app.storage.set(_KEY, self._sheets)

    def _stored(self) -> list[Sheet]:
        stored = self._app.storage.get(_KEY)
        rows = [row for row in stored if isinstance(row, list)] if isinstance(stored, list) else []
        return [Sheet(*row) for row in rows if list(map(type, row)) == [str, str]]
