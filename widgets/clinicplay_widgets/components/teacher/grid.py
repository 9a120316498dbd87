"""The public `ClassGrid` widget."""

from collections import Counter
from typing import Any, NamedTuple

import htpy as h
import pandas as pd
from markupsafe import Markup, escape

from clinicplay.core.errors import BadInput
from clinicplay.core.words import counted, quoted
from clinicplay_widgets.components.teacher.classroom import Classroom
from clinicplay_widgets.components.teacher.results_widget import ResultsWidget
from clinicplay_widgets.runtime import kit, on_change

_MOST_ROWS_IN_SIGHT = 16
_MOST_COLUMNS_TO_HALVE = 8
_LEGEND = (
    ("first", "✓", "right at once"),
    ("later", "✓ 3", "right at attempt 3"),
    ("wrong", "✗ 2", "wrong twice"),
    ("shown", "shown", "the answer"),
)


class _Column(NamedTuple):
    heading: str
    task: str = ""


Columns = dict[object, _Column]
Rows = dict[str, dict[object, Any]]
"""For each pupil, their row of the results in each column."""


class ClassGrid(ResultsWidget):
    """Pupils by steps. `results` is a table from `class_results`.

    The `classroom` adds the pupils who have answered nothing yet, and the steps that nobody has reached.
    """

    _columns = ("pupil", "item", "answer", "attempts", "right", "shown")
    _made_by = "class_results()"
    _shows_answers = False

    def __init__(
        self, results: pd.DataFrame | None = None, *, classroom: Classroom | None = None, **traits: Any
    ) -> None:
        if not isinstance(classroom, Classroom | None):
            raise BadInput(f"classroom must be a Classroom, not {quoted(classroom)}.")
        self._classroom = classroom
        super().__init__(results=results, **traits)

    def render(self) -> h.Node:
        columns, rows = self._laid_out()
        title = (self._classroom and self._classroom.activity) or "The class"
        return h.section(".class-results.class-grid.stack")[
            h.div(".row")[
                h.h2[title, " ", h.small(".muted")[counted(len(rows), "pupil")]],
                bool(columns) and kit.checkbox("Show answers", self._shows_answers, on_change(self._show_answers)),
            ],
            self._tables(columns, rows) if columns else self._waiting(list(rows)),
        ]

    def _laid_out(self) -> tuple[Columns, Rows]:
        """Practice deals each pupil their own problems, so its columns are their first, their second and so on."""
        room = self._classroom
        items = room.items if room else []
        columns: Columns = {item.name: _Column(item.heading, item.task) for item in items if item.heading}
        dealt, done = {item.name for item in items if not item.heading}, Counter[str]()
        rows: Rows = {pupil: {} for pupil in (room.pupils if room else ())}
        for result in self._rows():
            done[result.pupil] += result.item in dealt
            column = done[result.pupil] if result.item in dealt else result.item
            if column not in columns:
                columns[column] = _Column(str(len(columns) + 1), "" if result.item in dealt else result.item)
            rows.setdefault(result.pupil, {})[column] = result
        return columns, rows

    def _waiting(self, pupils: list[str]) -> h.Node:
        if not pupils:
            return h.p(".muted")["Nobody has joined yet. Pupils appear here as they give their names."]
        return [h.p(".muted")["Nobody has answered yet."], h.ul(".joined")[(h.li[h.bdi[each]] for each in pupils)]]

    def _tables(self, columns: Columns, rows: Rows) -> h.Node:
        """A large class is in two halves, side by side if there is room, so that all of it is in sight."""
        lines = [
            h.tr[h.th(scope="row")[h.bdi[pupil]], Markup("".join(self._cell(own.get(key)) for key in columns))]
            for pupil, own in rows.items()
        ]
        is_halved = len(lines) > _MOST_ROWS_IN_SIGHT and len(columns) <= _MOST_COLUMNS_TO_HALVE
        half = (len(lines) + 1) // 2 if is_halved else 0
        headings = [h.th(scope="col", title=column.task or None)[column.heading] for column in columns.values()]
        head = h.thead[h.tr[h.th(scope="col")["Pupil"], headings]]
        right = Counter(key for own in rows.values() for key, cell in own.items() if cell.right and not cell.shown)
        totals = h.tfoot[h.tr[h.th(scope="row")[f"Right, of {len(rows)}"], (h.td[right[key]] for key in columns)]]
        tables = [is_halved and h.table[head, h.tbody[lines[:half]]], h.table[head, h.tbody[lines[half:]], totals]]
        tasks = [h.li[h.b[column.heading], " ", column.task] for column in columns.values() if column.task]
        return [
            h.p(".legend.small")[(h.span[h.b(class_=kind)[sign], " ", words] for kind, sign, words in _LEGEND)],
            h.div(".scroller", tabindex="0", role="group", aria_label="Pupils by steps")[tables],
            bool(tasks) and h.ul(".tasks.small.muted")[tasks],
        ]

    def _cell(self, result: Any) -> str:
        """As plain text, since a year's grid has tens of thousands."""
        if result is None:
            return "<td></td>"
        attempts = int(result.attempts)
        if result.shown:
            kind, sign = "shown", "shown"
        elif result.right:
            kind, sign = ("first", "✓") if attempts == 1 else ("later", f"✓ {attempts}")
        else:
            kind, sign = "wrong", f"✗ {attempts}"
        answer = f"<small><bdi>{escape(result.answer)}</bdi></small>" if self._shows_answers else ""
        return f'<td class="{kind}">{sign}{answer}</td>'

    def _show_answers(self, is_wanted: bool) -> None:
        self._shows_answers = bool(is_wanted)
