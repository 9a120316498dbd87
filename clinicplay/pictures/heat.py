"""A number for each place on a board: checking a user's numbers, and the colour and the label of each."""

from collections.abc import Iterable, Mapping
from math import isfinite, isnan
from typing import Any, SupportsFloat

from clinicplay.core.errors import BadInput
from clinicplay.core.words import quoted, slug, unknown, with_minus

Values = Mapping[str, SupportsFloat | None] | Iterable[tuple[str, SupportsFloat | None]]
"""A dict, a pandas Series, or pairs such as a networkx degree view."""

# Each is light enough for ink to be read on it.
_BELOW_ZERO, _PALE, _HIGH = "#e4785e", "#fbfbf7", "#4f97d6"


def checked_values(values: Values | None, places: Iterable[str]) -> dict[str, float]:
    """The numbers by the names that moves give to `places`. A place with None or NaN has no number."""
    try:
        given: dict[Any, Any] = {} if values is None else dict(values)
    except (TypeError, ValueError):
        raise BadInput(f'Values are a number for each place, such as {{"a1": 2.5}}, not {quoted(values)}.') from None
    known, checked = set(places), {}
    for place, value in given.items():
        if isinstance(place, tuple):
            raise BadInput(f"Values are for places, and {quoted(place)} is a pair of them, as for a graph's edge.")
        if slug(str(place)) not in known:
            raise unknown("place", place, sorted(known), "values")
        if not isnan(number := _number(value, place)):
            checked[slug(str(place))] = number
    return checked


def _number(value: Any, place: object) -> float:
    if value is None or str(value) == "<NA>":
        return float("nan")
    try:
        if not isinstance(value, str | bytes):
            return float(value)
    except (TypeError, ValueError, OverflowError):
        pass
    raise BadInput(f"The value for {quoted(place)} must be a number, not {quoted(value)}.")


def label(value: float) -> str:
    """Short enough for one space."""
    size = abs(value)
    if not isfinite(value):
        return "∞" if value > 0 else "−∞"
    if size >= 1e5 or 0 < size < 0.001:
        return with_minus(f"{value:.2g}".replace("e+", "e").replace("e0", "e").replace("e-0", "e-"))
    return with_minus(f"{value + 0.0:.0f}" if size >= 100 else f"{value + 0.0:.{3 if size >= 1 else 2}g}")


class Scale:
    """Pale to blue from the least to the most. With numbers on both sides of zero, zero is pale and below it red."""

    def __init__(self, values: Iterable[float]) -> None:
        finite = [value for value in values if isfinite(value)] or [0.0]
        self.low, self.high = min(finite), max(finite)
        self.colours = [_PALE, _HIGH]
        if self.low < 0 < self.high:
            self.high = max(self.high, -self.low)
            self.low, self.colours = -self.high, [_BELOW_ZERO, _PALE, _HIGH]
        elif self.low == self.high:
            self.high += max(1, abs(self.high))

    def within(self, value: float) -> float:
        """An infinity takes the colour of the scale's end."""
        return min(max(value, self.low), self.high)

    def colour(self, value: float) -> str:
        along = (self.within(value) - self.low) / (self.high - self.low) * (len(self.colours) - 1)
        step = min(int(along), len(self.colours) - 2)
        start, end = (bytes.fromhex(colour[1:]) for colour in self.colours[step : step + 2])
        return "#" + bytes(round(a + (b - a) * (along - step)) for a, b in zip(start, end, strict=True)).hex()

    def axis(self) -> dict[str, Any]:
        """As a plotly `coloraxis`."""
        bar = {"thickness": 12, "len": 0.7, "outlinewidth": 0}
        return {"colorscale": self.colours, "cmin": self.low, "cmax": self.high, "colorbar": bar}
