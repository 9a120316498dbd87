"""The marks of a sketch: lines, points, bars, the cells of a heat map, and shapes."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from numbers import Real
from typing import Any, NamedTuple

import htpy as h

from clinicplay.pictures import style
from clinicplay_widgets.runtime.still_plot.axes import Axis
from clinicplay_widgets.runtime.still_plot.values import Part, as_list, is_known, of_point, text

_DASHES = {"dash": "7 4", "dot": "2 3", "dashdot": "7 3 2 3", "longdash": "12 4", "longdashdot": "12 3 2 3"}


class Panel(NamedTuple):
    x: Axis
    y: Axis
    layout: Part
    has_labels: bool

    def box(self, across: Sequence[float], up: Sequence[float], **look: Any) -> h.Element:
        (left, right), (bottom, top) = map(self.x.pixel, across), map(self.y.pixel, up)
        return h.path(d=f"M{left:g} {bottom:g}H{right:g}V{top:g}H{left:g}z", **look)

    def shade(self, part: Part, value: float, among: Sequence[float]) -> str:
        """The colour of a number, on the scale of a heat map or of a trace's markers."""
        from plotly.colors import convert_colors_to_same_type, sample_colorscale

        scale = self.layout.get(part.get("coloraxis", ""), part)
        low, high = scale.get("cmin", part.get("zmin", min(among))), scale.get("cmax", part.get("zmax", max(among)))
        stops = scale.get("colorscale", style.HEAT)
        colours, _ = convert_colors_to_same_type([colour for _, colour in stops])
        share = min(1, max(0, (value - low) / (high - low or 1)))
        return str(
            sample_colorscale([[at, colour] for (at, _), colour in zip(stops, colours, strict=True)], [share])[0]
        )


def along(bars: Part) -> str:
    return "x" if bars.get("orientation") == "h" else "y"


def stack(traces: list[Part], *, is_stacked: bool) -> None:
    """Give each of one panel's traces of bars the `spans` of its values, and its `slot` among those side by side."""
    reached: dict[tuple[object, bool], float] = {}
    for index, trace in enumerate(traces):
        trace["slot"], trace["spans"] = (0, 1) if is_stacked else (index, len(traces)), []
        for place, given in zip(trace["y" if along(trace) == "x" else "x"], trace[along(trace)], strict=False):
            size = float(given) if is_known(given) and isinstance(given, Real) else 0
            start = reached.get((place, size < 0), 0) if is_stacked else 0
            reached[place, size < 0] = start + size
            trace["spans"].append((start, start + size))


def bars(trace: Part, panel: Panel) -> Iterator[h.Node]:
    (slot, slots), is_upright = trace["slot"], along(trace) == "y"
    for index, (place, span) in enumerate(zip(trace["x" if is_upright else "y"], trace["spans"], strict=False)):
        if not is_known(place):
            continue
        edge = (panel.x if is_upright else panel.y).number(place) - 0.4 + 0.8 * slot / slots
        width, middle, label = (edge, edge + 0.8 / slots), edge + 0.4 / slots, of_point(trace, "text", index, "")
        fill = _marker_colour(trace, index, panel)
        if is_upright:
            yield [panel.box(width, span, fill=fill), text(panel.x.pixel(middle), panel.y.pixel(max(span)) - 8, label)]
        else:
            yield panel.box(span, width, fill=fill)
            yield text(panel.x.pixel(max(span)) + 3, panel.y.pixel(middle), label, "start", 11)


def cells(trace: Part, panel: Panel) -> Iterator[h.Node]:
    rows = trace["z"]
    columns, lines = _spans(trace["x"], len(rows[0]), panel.x), _spans(trace["y"], len(rows), panel.y)
    known = [value for row in rows for value in row if is_known(value)]
    for up, row in zip(lines, rows, strict=False):
        for across, value in zip(columns, row, strict=False):
            if is_known(value):
                yield panel.box(across, up, fill=panel.shade(trace, value, known), stroke=style.CARD)
                # A sketch has no colour bar, so a cell with room says its number.
                if not panel.has_labels and panel.x.scale * abs(across[1] - across[0]) > 34 and len(rows) <= 16:
                    middle = panel.x.pixel(sum(across) / 2), panel.y.pixel(sum(up) / 2)
                    yield text(
                        *middle, f"{value:.3g}", size=11, stroke=style.CARD, stroke_width=3, paint_order="stroke"
                    )


def _spans(places: Sequence[Any], count: int, axis: Axis) -> list[tuple[float, float]]:
    """A heat map gives its cells' middles, or with one number more their edges."""
    numbers = [axis.number(place) for place in places]
    if len(numbers) > count:
        return list(pairwise(numbers))
    half = min((abs(b - a) for a, b in pairwise(numbers)), default=1) / 2
    return [(number - half, number + half) for number in numbers]


def line(trace: Part, panel: Panel) -> Iterator[h.Node]:
    mode, path, pen, points = trace.get("mode", "lines+markers"), "", "M", []
    for index, (across, up) in enumerate(zip(trace["x"], trace["y"], strict=False)):
        if is_known(across) and is_known(up):
            left, top = panel.x.pixel(panel.x.number(across)), panel.y.pixel(panel.y.number(up))
            path, pen = f"{path}{pen}{left:g} {top:g}", "L"
            points.append(_point(trace, index, left, top, panel))
        else:
            pen = "M"
    if trace.get("fill") == "toself":
        yield h.path(
            d=path, fill=trace.get("fillcolor", trace["colour"]), opacity="1" if "fillcolor" in trace else ".4"
        )
    if "lines" in mode:
        yield h.path(_stroke({"color": trace["colour"]} | trace.get("line", {})), d=path, fill="none")
    yield points


def _point(trace: Part, index: int, x: float, y: float, panel: Panel) -> h.Node:
    mode, marker, font = trace.get("mode", "lines+markers"), trace.get("marker", {}), trace.get("textfont", {})
    radius = min(of_point(marker, "size", index, 7), 30) / 2 if "markers" in mode else 0
    drawn: list[h.Node] = []
    if radius:
        corner = 0 if of_point(marker, "symbol", index) == "square" else radius
        square = {
            "x": f"{x - radius:g}",
            "y": f"{y - radius:g}",
            "width": f"{2 * radius:g}",
            "height": f"{2 * radius:g}",
        }
        look = {"fill": _marker_colour(trace, index, panel), "stroke": of_point(marker.get("line", {}), "color", index)}
        drawn.append(h.rect(square, rx=f"{corner:g}", **look))
    if "text" in mode:
        where, size = of_point(trace, "textposition", index, ""), of_point(font, "size", index, 12)
        right, down = ("right" in where) - ("left" in where), ("bottom" in where) - ("top" in where)
        at = x + right * (radius + 3), y + down * (radius + 0.6 * size)
        label, colour = of_point(trace, "text", index, ""), of_point(font, "color", index)
        drawn.append(text(*at, label, ("middle", "start", "end")[right], size, fill=colour))
    return drawn


def _marker_colour(trace: Part, index: int, panel: Panel) -> str:
    marker = trace.get("marker", {})
    colour = of_point(marker, "color", index, trace["colour"])
    if isinstance(colour, str) or not is_known(colour):
        return colour if isinstance(colour, str) else style.LINE
    return panel.shade(marker, colour, [value for value in as_list(marker["color"]) if is_known(value)])


def shape(given: Part, panel: Panel) -> h.Node:
    """A rectangle or a line. An end that is given by the paper or the domain runs along the whole panel."""
    if given.get("type") not in ("rect", "line"):
        return None
    across, up = (
        [axis.number(given[f"{name}{end}"]) for end in "01"] if given.get(f"{name}ref", name) == name else axis.range
        for name, axis in (("x", panel.x), ("y", panel.y))
    )
    stroke = _stroke(given.get("line", {}))
    if given["type"] == "rect":
        return panel.box(
            across, up, fill=given.get("fillcolor", "none"), opacity=str(given.get("opacity", 1)), **stroke
        )
    (left, right), (bottom, top) = map(panel.x.pixel, across), map(panel.y.pixel, up)
    return h.path(stroke, d=f"M{left:g} {bottom:g}L{right:g} {top:g}")


def _stroke(given: Part) -> dict[str, Any]:
    look = {"stroke": given.get("color", style.INK), "stroke-width": str(given.get("width", 2))}
    return look | {"stroke-dasharray": _DASHES.get(given.get("dash", ""))} if given.get("width", 2) else {}
