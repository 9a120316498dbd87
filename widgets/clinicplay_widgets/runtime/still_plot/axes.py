"""An axis of a sketch."""

import math
from collections.abc import Sequence
from numbers import Real
from typing import Any

from clinicplay_widgets.runtime.still_plot.values import Part, as_list, is_known, words

_MOST_TICKS = 8
_MOST_CATEGORIES = 16
_LONGEST_NAME = 24


class Axis:
    """Places numbers, or categories in the order in which they come, between the two pixels that are its `ends`."""

    def __init__(self, layout: Part, values: Sequence[Any], *, has_cells: bool) -> None:
        known = [value for value in values if is_known(value)]
        is_numeric = layout.get("type") != "category" and all(isinstance(value, Real) for value in known)
        self._categories = None if is_numeric else {name: place for place, name in enumerate(dict.fromkeys(known))}
        places = [self.number(value) for value in known] or [0]
        margin = 0.5 if has_cells else (max(places) - min(places)) * 0.04 or 0.5
        self.range = min(places) - margin, max(places) + margin
        if len(asked := layout.get("range", ())) == 2 and all(isinstance(end, Real) for end in asked):
            self.range = self.range if asked[0] == asked[1] else (asked[0], asked[1])
        elif layout.get("autorange") == "reversed":
            self.range = self.range[1], self.range[0]
        self.ends = 0.0, 1.0
        self.layout = layout
        self._is_whole = all(place == int(place) for place in places)

    @property
    def scale(self) -> float:
        """Pixels for each unit."""
        return abs((self.ends[1] - self.ends[0]) / (self.range[1] - self.range[0]))

    def shrink_to(self, scale: float) -> None:
        middle, half = sum(self.ends) / 2, (self.ends[1] - self.ends[0]) / 2 * scale / self.scale
        self.ends = middle - half, middle + half

    def number(self, value: Any) -> float:
        return float(value if self._categories is None else self._categories.get(value, value))

    def pixel(self, number: float) -> float:
        (start, end), (first, last) = self.ends, self.range
        return round(start + (end - start) * (number - first) / (last - first), 1)

    def ticks(self) -> dict[float, str]:
        layout = self.layout
        if layout.get("visible") is False or layout.get("showticklabels") is False:
            return {}
        if self._categories is not None:
            named = [(float(place), words(name)[:_LONGEST_NAME]) for name, place in self._categories.items()]
            return dict(named[:: math.ceil(len(named) / _MOST_CATEGORIES) or 1])
        if "tickvals" in layout:
            numbers = as_list(layout["tickvals"])
            return dict(zip(numbers, map(words, layout.get("ticktext", map(self._label, numbers))), strict=False))
        low, high = sorted(self.range)
        rough = max((high - low) / _MOST_TICKS, self._is_whole)
        step = next(size for times in (1, 2, 5, 10) if (size := times * 10 ** math.floor(math.log10(rough))) >= rough)
        return {n * step: self._label(n * step) for n in range(math.ceil(low / step), math.floor(high / step) + 1)}

    def _label(self, number: float) -> str:
        digits = f"{number * 100:g}%" if "%" in self.layout.get("tickformat", "") else f"{number:g}"
        return words(f"{self.layout.get('tickprefix', '')}{digits}{self.layout.get('ticksuffix', '')}")
