"""A table of estimates, each with its interval in figures and as a bar."""

from collections.abc import Mapping, Sequence
from math import floor, isfinite, log10
from statistics import median
from typing import Any, NamedTuple

import htpy as h

from clinicplay.simulation.intervals import Estimate
from clinicplay_widgets.components.estimates import with_interval
from clinicplay_widgets.runtime import kit

Row = Mapping[Any, Any]
_MOST_DECIMALS = 3
_MARGIN = 0.04
"""Of a bar, at each end."""


class Column(NamedTuple):
    heading: str
    estimates: list[Estimate]
    is_rate: bool
    is_change: bool
    confirmed: Sequence[bool] = ()

    @classmethod
    def of(cls, heading: str, rows: Sequence[Row], name: str, prefix: str | None, is_rate: bool) -> "Column":
        """A change has no `prefix`: its bounds are named after it."""
        bounds = f"{name}_" if prefix is None else prefix
        estimates = [Estimate(*(float(row[key]) for key in (name, f"{bounds}low", f"{bounds}high"))) for row in rows]
        return cls(heading, estimates, is_rate, prefix is None)

    def checked_by(self, halves: Sequence["Column"]) -> "Column":
        """A change is confirmed if each half of the games shows it, in the same direction."""
        pairs = zip(*(half.estimates for half in halves), strict=True)
        return self._replace(confirmed=[min(a.low, b.low) > 0 or max(a.high, b.high) < 0 for a, b in pairs])


def estimates_table(headings: Sequence[str], labels: Sequence[Sequence[h.Node]], columns: Sequence[Column]) -> h.Node:
    """Each row has its `labels` under the `headings`, and then the estimates."""
    cells = [_cells(column, [each for each in columns if each.is_change == column.is_change]) for column in columns]
    rows = ([*label, *(each[at] for each in cells)] for at, label in enumerate(labels))
    numbers = range(len(headings), len(headings) + len(columns))
    return kit.data_table("Results", [*headings, *(column.heading for column in columns)], rows, numbers)


def _cells(column: Column, alike: Sequence[Column]) -> list[h.Node]:
    """Columns that are `alike` share a scale."""
    bounded = [each for other in alike for each in other.estimates if isfinite(each.high - each.low)]
    mark = 0.5 if column.is_rate and not column.is_change else 0.0
    ends = [0.0, 2 * mark, *(end for each in bounded for end in each)]
    least, most = min(ends), max(ends)
    style = "+" * column.is_change + ("z.1%" if column.is_rate else f"z.{_decimals(bounded)}f")

    def place(number: float) -> str:
        return f"{_MARGIN + (1 - 2 * _MARGIN) * (number - least) / (most - least):.1%}"

    def bar(estimate: Estimate) -> h.Node:
        places = f"--low:{place(estimate.low)};--value:{place(estimate.value)};--high:{place(estimate.high)}"
        return h.span(".interval-bar", style=places, aria_hidden="true")[h.span(".mark", style=f"left:{place(mark)}")]

    return [
        [
            with_interval(*estimate, style),
            any(column.confirmed[at : at + 1]) and [" ", kit.badge("confirmed")],
            most > least and isfinite(estimate.high - estimate.low) and bar(estimate),
        ]
        if isfinite(estimate.value)
        else "–"
        for at, estimate in enumerate(column.estimates)
    ]


def _decimals(estimates: Sequence[Estimate]) -> int:
    """Enough to tell an interval's ends from its middle."""
    widths = [each.high - each.low for each in estimates if each.high > each.low]
    return max(1, min(_MOST_DECIMALS, 1 - floor(log10(2 * median(widths))))) if widths else 1
