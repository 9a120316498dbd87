"""A plain SVG sketch of a plotly figure: its lines, points, bars and heat maps. Plotly's own export needs a browser."""

import base64
import html
import math
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle
from numbers import Real
from typing import Any

import htpy as h

from clinicplay.pictures import style

_WIDTH, _HEIGHT = 560, 320
_LEFT, _RIGHT, _TOP, _BOTTOM = 64, 544, 40, 252
_MOST_TICKS = 8
_DASHES = {"dash": "7 4", "dot": "2 3", "dashdot": "7 3 2 3", "longdash": "12 4", "longdashdot": "12 3 2 3"}

Trace = dict[str, Any]


class _Axis:
    """Places numbers, or categories in the order in which they come, between two pixels."""

    def __init__(self, values: Sequence[Any], layout: dict[str, Any], ends: tuple[float, float], pad: float) -> None:
        known = [value for value in values if _is_known(value)]
        is_numeric = layout.get("type") != "category" and all(isinstance(value, Real) for value in known)
        self._categories = None if is_numeric else {name: place for place, name in enumerate(dict.fromkeys(known))}
        places = [self.number(value) for value in known] or [0]
        low, high = min(places) - pad, max(places) + pad
        margin = 0 if pad else (high - low) * 0.04 or 0.5
        self._low, self._high = low - margin, high + margin
        self._ends = ends[::-1] if layout.get("autorange") == "reversed" else ends
        self._is_whole = all(place == int(place) for place in places)
        self._layout = layout

    def number(self, value: Any) -> float:
        return float(value if self._categories is None else self._categories[value])

    def pixel(self, number: float) -> float:
        start, end = self._ends
        return round(start + (end - start) * (number - self._low) / (self._high - self._low), 1)

    def ticks(self) -> dict[float, str]:
        if self._layout.get("visible") is False:
            return {}
        if self._categories is not None:
            named = [(float(place), _words(name)[:16]) for name, place in self._categories.items()]
            return dict(named[:: math.ceil(len(named) / (1.5 * _MOST_TICKS)) or 1])
        if "ticktext" in self._layout and "tickvals" in self._layout:
            return dict(zip(_listed(self._layout["tickvals"]), map(_words, self._layout["ticktext"]), strict=False))
        rough = max((self._high - self._low) / _MOST_TICKS, self._is_whole)
        step = next(size for times in (1, 2, 5, 10) if (size := times * 10 ** math.floor(math.log10(rough))) >= rough)
        numbers = [count * step for count in range(math.ceil(self._low / step), math.floor(self._high / step) + 1)]
        is_share = "%" in self._layout.get("tickformat", "")
        return {number: f"{number * 100:g}%" if is_share else f"{number:g}" for number in numbers}


def plot_svg(figure: Any) -> str:
    layout, traces = figure.layout.to_plotly_json(), [trace.to_plotly_json() for trace in figure.data]
    title = _words(layout.get("title", {}).get("text", ""))
    drawable = all(_is_drawable(trace) for trace in traces) and layout.get("yaxis", {}).get("type") != "log"
    body = _body(traces, layout) if drawable else _text(_WIDTH / 2, _HEIGHT / 2, "Run the notebook to see this plot.")
    frame = {"xmlns": "http://www.w3.org/2000/svg", "viewBox": f"0 0 {_WIDTH} {_HEIGHT}", "font-family": "sans-serif"}
    return str(
        h.svg(frame, width=_WIDTH, role="img", aria_label=title or "A plot", font_size=12, fill=style.INK)[
            h.rect(width=_WIDTH, height=_HEIGHT, fill=style.CARD), _text(10, 22, title, "start", font_size=15), body
        ]
    )


def _is_drawable(trace: Trace) -> bool:
    on_first_axes = trace.get("xaxis", "x") == "x" and trace.get("yaxis", "y") == "y"
    return on_first_axes and trace["type"] in ("scatter", "scattergl", "bar", "heatmap")


def _body(traces: list[Trace], layout: dict[str, Any]) -> h.Node:
    traces = [_with_coordinates(trace) for trace in traces if trace.get("visible", True) is True]
    bars = [trace for trace in traces if trace["type"] == "bar"]
    _stack(bars, layout.get("barmode") in ("stack", "relative"))
    axes = {}
    for name, ends in (("x", (_LEFT, _RIGHT)), ("y", (_BOTTOM, _TOP))):
        values = [value for trace in traces for value in trace[name]]
        values += [end for bar in bars if _along(bar) == name for span in bar["spans"] for end in span]
        has_cells = any(t["type"] == "heatmap" or (t["type"] == "bar" and _along(t) != name) for t in traces)
        axes[name] = _Axis(values, layout.get(f"{name}axis", {}), ends, 0.5 * has_cells)
    x, y = axes["x"], axes["y"]
    colours = [_colour(trace, usual) for trace, usual in zip(traces, cycle(style.SERIES), strict=False)]
    draw: dict[str, Callable[[Trace, _Axis, _Axis, str], Iterator[h.Node]]] = {"bar": _bars, "heatmap": _cells}
    named = [
        (_words(trace["name"]), colour)
        for trace, colour in zip(traces, colours, strict=True)
        if trace.get("name") and trace.get("showlegend", layout.get("showlegend", len(traces) > 1))
    ]
    x_title, y_title = (_words(layout.get(axis, {}).get("title", {}).get("text", "")) for axis in ("xaxis", "yaxis"))
    return [
        [
            [
                h.path(d=f"M{_LEFT} {y.pixel(at)}H{_RIGHT}", stroke=style.LINE),
                _text(_LEFT - 5, y.pixel(at), text, "end"),
            ]
            for at, text in y.ticks().items()
        ],
        [_text(x.pixel(at), _BOTTOM + 14, text) for at, text in x.ticks().items()],
        [list(draw.get(t["type"], _line)(t, x, y, colour)) for t, colour in zip(traces, colours, strict=True)],
        _text((_LEFT + _RIGHT) / 2, _BOTTOM + 32, x_title),
        _text(-(_TOP + _BOTTOM) / 2, 12, y_title, transform="rotate(-90)"),
        _text(10, _HEIGHT - 14, [[h.Element("tspan")(fill=colour)[" ■ "], name] for name, colour in named], "start"),
    ]


def _with_coordinates(trace: Trace) -> Trace:
    given = {name: _listed(trace[name]) for name in "xyz" if trace.get(name) is not None}
    if rows := given.get("z"):
        return trace | {"x": list(range(len(rows[0]))), "y": list(range(len(rows)))} | given
    count = list(range(max(map(len, given.values()), default=0)))
    return trace | {"x": count, "y": count} | given


def _along(bar: Trace) -> str:
    return "x" if bar.get("orientation") == "h" else "y"


def _stack(bars: list[Trace], is_stacked: bool) -> None:
    """Give each trace of bars the `spans` of its values, and its `slot` among those side by side."""
    reached: dict[tuple[object, bool], float] = {}
    for index, bar in enumerate(bars):
        bar["slot"], bar["spans"] = (0, 1) if is_stacked else (index, len(bars)), []
        for place, given in zip(bar["y" if _along(bar) == "x" else "x"], bar[_along(bar)], strict=False):
            size = given if _is_known(given) and isinstance(given, Real) else 0
            start = reached.get((place, size < 0), 0) if is_stacked else 0
            reached[place, size < 0] = start + float(size)
            bar["spans"].append((start, start + float(size)))


def _bars(trace: Trace, x: _Axis, y: _Axis, colour: str) -> Iterator[h.Node]:
    (index, count), is_upright = trace["slot"], _along(trace) == "y"
    for place, span in zip(trace["x" if is_upright else "y"], trace["spans"], strict=False):
        if _is_known(place):
            edge = (x if is_upright else y).number(place) - 0.4 + 0.8 * index / count
            across = (edge, edge + 0.8 / count)
            yield _box(x, y, across, span, colour) if is_upright else _box(x, y, span, across, colour)


def _cells(trace: Trace, x: _Axis, y: _Axis, _colour: str) -> Iterator[h.Node]:
    cells = [
        (x.number(column), y.number(row), value)
        for row, values in zip(trace["y"], trace.get("z", ()), strict=False)
        for column, value in zip(trace["x"], values, strict=False)
        if _is_known(value)
    ]
    least, most = (extreme((value for *_, value in cells), default=0) for extreme in (min, max))
    for across, up, value in cells:
        share = 0.05 + 0.6 * (value - least) / (most - least or 1)
        yield h.g(opacity=f"{share:.2f}")[_box(x, y, (across - 0.5, across + 0.5), (up - 0.5, up + 0.5), style.GREEN)]
        if len(trace["x"]) <= 12 and len(trace["y"]) <= 14:
            yield _text(x.pixel(across), y.pixel(up), f"{value:.3g}", font_size=10)


def _line(trace: Trace, x: _Axis, y: _Axis, colour: str) -> Iterator[h.Node]:
    mode, path, points, pen = trace.get("mode", "lines+markers"), "", [], "M"
    texts = trace.get("text", ())
    for index, (across, up) in enumerate(zip(trace["x"], trace["y"], strict=False)):
        if not (_is_known(across) and _is_known(up)):
            pen = "M"
            continue
        left, top = x.pixel(x.number(across)), y.pixel(y.number(up))
        path, pen = f"{path}{pen}{left:g} {top:g}", "L"
        points.append(f"M{left:g} {top:g}h0")
        if "text" in mode and not isinstance(texts, str) and index < len(texts):
            yield _text(left, top - 10, _words(texts[index]), font_size=10)
    if trace.get("fill") == "toself":
        yield h.path(d=path, fill=trace.get("fillcolor", colour), opacity="0.3")
    elif "lines" in mode:
        dash = _DASHES.get(trace.get("line", {}).get("dash"))
        yield h.path(d=path, fill="none", stroke=colour, stroke_width=2, stroke_dasharray=dash)
    if "markers" in mode:
        yield h.path(d="".join(points), stroke=colour, stroke_width=7, stroke_linecap="round")


def _box(x: _Axis, y: _Axis, across: Sequence[float], up: Sequence[float], colour: str) -> h.Element:
    (left, right), (bottom, top) = map(x.pixel, across), map(y.pixel, up)
    return h.path(d=f"M{left:g} {bottom:g}H{right:g}V{top:g}H{left:g}z", fill=colour)


def _text(x: float, y: float, words: h.Node, anchor: str = "middle", **more: Any) -> h.Node:
    return bool(words) and h.text(x=f"{x:g}", y=f"{y + 4:g}", text_anchor=anchor, **more)[words]


def _colour(trace: Trace, usual: str) -> str:
    given = (trace.get(part, {}).get("color") for part in ("line", "marker"))
    return next((colour for colour in given if isinstance(colour, str)), usual)


def _words(label: object) -> str:
    return html.unescape(re.sub(r"<[^>]*>", " ", str(label)))


def _is_known(value: object) -> bool:
    return value is not None and not (isinstance(value, float) and not math.isfinite(value))


def _listed(values: Any) -> list[Any]:
    """Plotly keeps an array as numpy's, as a list, or packed in base64."""
    if isinstance(values, dict):
        import numpy as np

        shape = [int(size) for size in values.get("shape", "-1").split(",")]
        values = np.frombuffer(base64.b64decode(values["bdata"]), values["dtype"]).reshape(shape)
    return list(values.tolist() if hasattr(values, "tolist") else values)
