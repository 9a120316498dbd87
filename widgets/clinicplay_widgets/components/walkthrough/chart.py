"""The plot that moves with each step. It is SVG, as plotly's script is too slow for a step and too large for a file."""

from collections.abc import Mapping, Sequence
from itertools import groupby

import htpy as h
from markupsafe import Markup

from clinicplay.core.seats import seat_title
from clinicplay.core.stops import Stop
from clinicplay.core.words import capitalised
from clinicplay.pictures.course import Gauge

_DASHES = ("", "7 3", "2 3", "9 3 2 3")
_WIDTH = 1000


class Chart:
    """A strip for each gauge, with a line for each seat up to the present step. Shading parts the phases."""

    def __init__(self, stops: Sequence[Stop], gauges: Sequence[Gauge], names: Mapping[str, str]) -> None:
        self._seats, self._names, self._last = stops[0].state.seats, names, max(1, len(stops) - 1)
        self._values = {gauge: {seat: gauge.along(stops, seat) for seat in self._seats} for gauge in gauges}
        by_round = stops[-1].when.round - stops[0].when.round > 2
        spans = [list(span) for _, span in groupby(range(len(stops)), lambda n: stops[n].when[: 2 - by_round])]
        self._bands = "".join(f"M{self._x(span[0] - 0.5)} -9V109H{self._x(span[-1] + 0.5)}V-9Z" for span in spans[1::2])

    def render(self, index: int) -> h.Node:
        strips = (self._strip(gauge, values, index) for gauge, values in self._values.items())
        return [strips, len(self._seats) > 1 and h.div(".walk-legend")[map(self._legend, self._seats)]]

    def _x(self, index: float) -> int:
        return round(_WIDTH * min(1, max(0, index / self._last)))

    def _stroke(self, seat: str) -> str:
        return f'style="stroke:var(--{seat})" stroke-dasharray="{_DASHES[self._seats.index(seat)]}"'

    def _legend(self, seat: str) -> h.Node:
        sample = Markup(f'<svg viewBox="0 0 18 6" aria-hidden="true"><path d="M0 3H18" {self._stroke(seat)}/></svg>')
        return h.span[sample, capitalised(seat_title(seat, self._names))]

    def _strip(self, gauge: Gauge, values: Mapping[str, Sequence[int | None]], index: int) -> h.Node:
        known = [0, *(value for line in values.values() for value in line if value is not None)]
        low, high = min(known), max(*known, min(known) + 1)

        def y(value: int) -> int:
            return round(100 * (high - value) / (high - low))

        def words(value: int | None) -> str:
            return "–" if value is None else f"{'−' * (value < 0)}{gauge.prefix}{abs(value)}"

        x = self._x(index)
        paths = [f'<path d="{self._bands}" class="walk-bands"/><path d="M0 {y(0)}H{_WIDTH}" class="walk-zero"/>']
        paths.append(f'<path d="M{x} -9V109" class="walk-now"/>')
        for seat, line in values.items():
            # Only the corners are drawn, so that a late step costs little more than an early one.
            corners = [
                f"{self._x(n)} {y(value)}"
                for n, value in enumerate(line[: index + 1])
                if value is not None and (n in (0, index) or not line[n - 1] == value == line[n + 1])
            ]
            if corners:
                paths.append(f'<path d="M{"L".join(corners)}" {self._stroke(seat)}/>')
                paths.append(f'<path d="M{corners[-1]}h.01" style="stroke:var(--{seat})" class="walk-dot"/>')
        now = {seat: words(line[index]) for seat, line in values.items()}
        spoken = ", ".join(f"{seat_title(seat, self._names)} {value}" for seat, value in now.items())
        box = {"viewBox": f"0 -9 {_WIDTH} 118", "preserveAspectRatio": "none"}
        return h.div(".walk-strip")[
            h.div[
                h.span[gauge.title],
                h.span(".walk-values")[
                    ([h.b(style=f"color:var(--{seat})", data_seat=seat)[value], " "] for seat, value in now.items())
                ],
            ],
            h.div(".walk-scale", aria_hidden="true")[h.span[words(high)], h.span[words(low)]],
            h.svg(box, role="img", aria_label=f"{gauge.title} by step. Now: {spoken}.")[Markup("".join(paths))],
        ]
