"""What some games found: in a sentence, a figure and a table, one measure at a time."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Literal, NamedTuple

import htpy as h
import pandas as pd

from clinicplay.core.seats import seat_title
from clinicplay.core.words import capitalised
from clinicplay.simulation.conditions import key_title, measure_title, value_title
from clinicplay.simulation.estimates import SCORE, WINS, columns_of, is_a_rate
from clinicplay.simulation.experiments import BASELINE
from clinicplay.simulation.results import Estimates, Results, Summary
from clinicplay.simulation.study import VARIANT
from clinicplay_widgets.components.estimates import with_interval
from clinicplay_widgets.components.what_if.estimates_table import Column, Row, estimates_table
from clinicplay_widgets.components.what_if.question import AFTER
from clinicplay_widgets.runtime import figure, kit, on_change

Part = Literal["table", "effects", "pairs"]
_PARTS: dict[Part, str] = {"effects": "Each factor", "pairs": "Pairs", "table": "Every variant"}
_ABOUT = {
    "effects": "Each change is the mean over all the values of the other factors.",
    "pairs": "What two changes do together, beyond the sum of what each does without the other.",
}
_CONFIRMED = (
    "A change is confirmed if each half of the games shows it alone, as two runs on different seeds would. "
    "Of the other intervals, one in twenty misses by chance."
)
_FEWEST_TO_HALVE = 4


class Remarks(NamedTuple):
    conditions: list[str]
    changes: list[str]
    notes: list[str]
    is_unaltered: bool
    """Whether a comparison's changes altered no game."""

    @classmethod
    def of(cls, results: Results) -> "Remarks":
        is_unaltered = results.shape == "comparison" and len(results.unaltered) == len(results.labels) - 1
        return cls(results.conditions, list(results.study.changes), results.notes, is_unaltered)


class Choices:
    """What is on show, which stays as it is when other games take the place of these."""

    def __init__(self, measures: Sequence[str] = (), seat: str | None = None) -> None:
        self.measures = measures
        """Those to offer; by default, all."""
        self.measure = next(iter(measures), "")
        self.seat = seat
        self.part: Part = "effects"
        self.shows_halves = False

    def wiring(self, name: str) -> dict[str, str]:
        return on_change(self.set, name)

    def set(self, name: str, value: object) -> None:
        setattr(self, name, value)


class Answer:
    def __init__(self, summary: Summary, remarks: Remarks, results: Results | None, choices: Choices) -> None:
        """There are no `results` if the browser could keep only their summary."""
        self.results = results
        self._summary, self._remarks, self._choices = summary, remarks, choices
        self._seats: list[str] = list(dict.fromkeys(summary.table["seat"]))
        self._variants = int((summary.table["seat"] == self._seats[0]).sum())
        self._halves = results.halves if results and results.played >= _FEWEST_TO_HALVE else ()
        self._has_parts = results is not None and len(summary.keys) > 2
        self._measures = self._offered_measures()

    def _offered_measures(self) -> list[str]:
        """Clinic's seats are alike, so a change of rule shows in the scores, and a lone player may win every game."""
        summary = self._summary
        usual = {"clinic": [SCORE, WINS], "eye-spy": [WINS]}.get(summary.game, [WINS, SCORE])
        if len(self._seats) == 1 and (summary.table["win_rate"] == 1).all():
            usual = [SCORE]
        known = [*usual, *(self.results.study.measures if self.results else ())]
        return [each for each in self._choices.measures if each in known] or known

    @property
    def _measure(self) -> str:
        return self._choices.measure if self._choices.measure in self._measures else self._measures[0]

    @property
    def _is_by_seat(self) -> bool:
        """Any other measure is of the whole game."""
        return self._measure in (WINS, SCORE) and len(self._seats) > 1

    @property
    def _seat(self) -> str | None:
        """The one seat on show. A short table has room for all."""
        if self._choices.seat in self._seats and self._is_by_seat:
            return self._choices.seat
        return None if self._is_by_seat and self._variants <= 2 and len(self._summary.keys) < 2 else self._seats[0]

    @property
    def _part(self) -> Part:
        return self._choices.part if self._has_parts else "table"

    def render(self, *, with_figure: bool) -> h.Node:
        summary, remarks, choices, seat = self._summary, self._remarks, self._choices, self._seat
        measures = {measure: measure_title(summary.game, measure) for measure in self._measures}
        seats = {seat: capitalised(seat_title(seat)) for seat in self._seats}
        rows = self._rows(self.results if self._part != "table" else None)
        columns = self._columns(rows)
        return [
            h.p(".conditions")[[h.span[line, " "] for line in remarks.conditions]],
            bool(remarks.changes) and h.ul[(h.li[change] for change in remarks.changes)],
            [self._note(note) for note in remarks.notes],
            h.div(".verdicts")[self._verdicts(rows)],
            h.div(".choosers")[
                len(measures) > 1 and kit.tabs(measures, self._measure, self._choose("measure"), "Measure"),
                self._is_by_seat and seat and kit.tabs(seats, seat, self._choose("seat"), "Seat"),
            ],
            with_figure and self._figure(measures[self._measure]),
            self._has_parts and kit.tabs(_PARTS, self._part, self._choose("part"), "Table"),
            self._part in _ABOUT and h.p(".small")[_ABOUT[self._part]],
            estimates_table(*self._labels(rows), columns),
            bool(self._halves)
            and kit.checkbox("Show each half of the games", choices.shows_halves, choices.wiring("shows_halves")),
            h.p(".small.muted")[
                f"{summary.caption}, in brackets and as bars. A bar’s stroke marks zero, or a rate of 50%. ",
                any(column.confirmed for column in columns) and f"{_CONFIRMED} ",
                "These are estimates of how these bots fare: people may do otherwise.",
            ],
        ]

    def _choose(self, name: str) -> partial[None]:
        return partial(self._choices.set, name)

    def _figure(self, title: str) -> h.Node:
        # Plotly is slow to import, and the widget does without it.
        from clinicplay.simulation.figures import effects_height, results_figure

        summary, measure, seat = self._summary, self._measure, self._seat
        height = max(380, 170 + 75 * summary.table[summary.keys[1]].nunique()) if len(summary.keys) == 2 else 380
        return figure(
            "what-if",
            lambda: results_figure(summary, measure, seat),
            key=(summary.table.to_json(), summary.caption, measure, seat),
            label=f"{title}, as in the table below",
            height=height if summary.effects is None else effects_height(summary.effects),
        )

    def _rows(self, source: Estimates | None) -> list[Row]:
        """Of the part and the seat on show. A factor's first value is no change."""
        table: pd.DataFrame = getattr(source, self._part) if source else self._summary.table
        if self._seat:
            table = table[table["seat"] == self._seat]
        if self._part == "effects":
            table = table[table.duplicated("factor")]
        return list(table.to_dict("records"))

    def _columns(self, rows: list[Row]) -> list[Column]:
        value, prefix, change = columns_of(self._measure)
        is_rate = is_a_rate(self.results.study, self._measure) if self.results else self._measure == WINS
        kinds: list[tuple[str, str, str | None]] = []
        if self._part == "table":
            kinds.append((measure_title(self._summary.game, self._measure), value, prefix))
        if self._part != "table" or self._summary.shape == "comparison":
            kinds.append(("Beyond the sum" if self._part == "pairs" else "Change", change, None))
        columns = [Column.of(heading, rows, name, bounds, is_rate) for heading, name, bounds in kinds]
        halves = [
            Column.of(heading, self._rows(half), *kinds[-1][1:], is_rate)
            for heading, half in zip(("In one half", "In the other"), self._halves, strict=False)
        ]
        if halves and columns[-1].is_change:
            columns[-1] = columns[-1].checked_by(halves)
        return columns + halves * self._choices.shows_halves

    def _labels(self, rows: list[Row]) -> tuple[list[str], list[list[h.Node]]]:
        """The headings of the first columns, and their cells."""
        keys, settings = self._summary.keys, self._summary.settings

        def changed(row: Row, prefix: str = "") -> str:
            factor, value = row[f"{prefix}factor"], value_title(settings, row[f"{prefix}factor"], row[f"{prefix}value"])
            return key_title(settings, factor) + ("" if value == "Yes" else f": {value}")

        if self._part == "effects":
            return ["Factor"], [[changed(row)] for row in rows]
        if self._part == "pairs":
            return ["Pair"], [[f"{changed(row)} + {changed(row, 'other_')}"] for row in rows]
        # Few games have draws, and a phone has no room for idle columns.
        shows_seat, shows_draws = self._seat is None or not keys, self._is_by_seat and any(row["draws"] for row in rows)
        headings = [*(key_title(settings, key) for key in keys), *["Seat"] * shows_seat, *["Draws"] * shows_draws]
        return headings, [
            [
                *("Baseline" if row[key] == BASELINE else value_title(settings, key, row[key]) for key in keys),
                *[h.span(".seat")[capitalised(seat_title(row["seat"])) if self._is_by_seat else "All"]] * shows_seat,
                *[f"{row['draws']:,}"] * shows_draws,
            ]
            for row in rows
        ]

    def _note(self, note: str) -> h.Node:
        if "altered no game" not in note:
            return h.p(".small")[note]
        settings = self._summary.settings
        spoken = re.sub(r"(?<=^Changing )\w+", lambda key: f"“{key_title(settings, key[0])}”", note)
        return kit.notice(spoken.replace(f"“{AFTER}”", "This change", 1), "warning")

    def _verdicts(self, rows: list[Row]) -> h.Node:
        """Of a single change. The table says enough of several."""
        if self._variants > 2 or self._remarks.is_unaltered or self._measure not in (WINS, SCORE):
            return None
        return [h.p[self._verdict(row)] for row in rows if pd.notna(row.get("win_change"))]

    def _verdict(self, row: Row) -> h.Node:
        who = capitalised(seat_title(row["seat"]))
        who = who if row[VARIANT] == AFTER else f"With “{row[VARIANT]}”, {seat_title(row['seat'])}"
        if self._measure == WINS:
            value, low, high = (100 * row[f"win_change{end}"] for end in ("", "_low", "_high"))
            what, news = "win rate", f"wins {'more' if value > 0 else 'less'} often"
            amount = [with_interval(value, low, high, "+.1f"), " percentage points"]
        else:
            value, low, high = (row[f"score_change{end}"] for end in ("", "_low", "_high"))
            what, news = "score", f"scores {'more' if value > 0 else 'less'}"
            amount = [with_interval(value, low, high, "+.2f")]
        return [
            h.strong[f"{who}: no clear change in {what}" if low <= 0 <= high else f"{who} {news}"],
            ", ",
            amount,
            ".",
        ]
