"""The position in the lab, with the ones before it. They are kept in the browser."""

from collections.abc import Callable
from hashlib import sha256
from typing import Any, NamedTuple, cast

from clinicplay.clinic.positions.edits import content_of
from clinicplay.clinic.positions.file import PositionFile
from clinicplay.clinic.positions.position import Position
from clinicplay.clinic.positions.samples import samples
from clinicplay.clinic.settings.complete import ClinicRules
from clinicplay.core.state import REVISION
from clinicplay_widgets.app.shell import Shell

_KEY, _WORK_KEY = "movement-lab", "movement-lab-work"
_MOST_KEPT = 50
_LONGEST_TITLE = 60


class Sheet(NamedTuple):
    title: str
    text: str


class Bench:
    def __init__(self, app: Shell, on_changed: Callable[[Position | None], None]) -> None:
        """`on_changed` is called with None as a position goes, and then with the next if that can stand."""
        self._app, self._on_changed = app, on_changed
        first = next(iter(samples().values()))
        self._sheets = self._stored() or [Sheet(first.title, first.text)]
        """The last one is on show."""
        self._last_typed: tuple[str, Sheet] | None = None
        self._undone: list[Sheet] = []
        self._opened: tuple[tuple[Sheet, ClinicRules], Position] | None = None

    @property
    def sheet(self) -> Sheet:
        return self._sheets[-1]

    @property
    def rules(self) -> ClinicRules:
        return cast(ClinicRules, self._app.rules.of("clinic"))

    def position(self) -> Position:
        """Raises `BadInput` if the rule set has changed so that it can't stand."""
        rules = self.rules
        if self._opened is None or self._opened[0] != (self.sheet, rules):
            self._opened = None
            self._on_changed(None)
            self._opened = (self.sheet, rules), Position(PositionFile.parse(self.sheet.text), rules)
            self._on_changed(self._opened[1])
        return self._opened[1]

    def open(self, title: str, text: str) -> None:
        """A position that can't be opened changes nothing."""
        position = Position(PositionFile.parse(text), self.rules)
        content = content_of(position) | {"under_way": position.file.under_way}
        self._show(title[:_LONGEST_TITLE], PositionFile.of(content).text())

    def change(self, position: Position, field: str = "") -> None:
        """Changes in a row to one `field` are one step of Undo, as a number is sent while it is being typed."""
        is_sample = any(self.sheet.title == sample.title for sample in samples().values())
        is_same_step = self._last_typed == (field, self.sheet) and bool(field)
        before = self.sheet
        self._show(self.sheet.title + ", changed" * is_sample, position.file.text(), replaces=is_same_step)
        if self.sheet != before:
            self._last_typed = field, self.sheet

    def note(self, name: str, value: object) -> None:
        """Keep an answer about this position in the browser, until the position or the rule set changes."""
        self._app.storage.set(_WORK_KEY, self._work() | {"about": self._subject(), name: value})

    def noted(self, name: str) -> Any:
        return self._work().get(name)

    def _work(self) -> dict[str, Any]:
        stored = self._app.storage.get(_WORK_KEY)
        return stored if isinstance(stored, dict) and stored.get("about") == self._subject() else {}

    def _subject(self) -> str:
        return sha256(repr((REVISION, self.sheet.text, self.rules.differences())).encode()).hexdigest()[:16]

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

    def _show(self, title: str, text: str, *, replaces: bool = False) -> None:
        if Sheet(title, text) != self.sheet:
            self._undone.clear()
            self._keep([*self._sheets[: -1 if replaces else None], Sheet(title, text)])

    def _keep(self, sheets: list[Sheet]) -> None:
        # What another tab has left on show goes into the history, so that neither overwrites the other.
        theirs = [sheet for sheet in self._stored()[-1:] if sheet not in (self.sheet, *sheets)]
        if theirs:
            self._app.notify(f"Another tab was showing “{theirs[0].title}”. It is kept, at the far end of Undo.")
        self._sheets = [*theirs, *sheets[-_MOST_KEPT:]]
        self._app.storage.set(_KEY, self._sheets)

    def _stored(self) -> list[Sheet]:
        stored = self._app.storage.get(_KEY)
        rows = [row for row in stored if isinstance(row, list)] if isinstance(stored, list) else []
        return [Sheet(*row) for row in rows if list(map(type, row)) == [str, str]]
