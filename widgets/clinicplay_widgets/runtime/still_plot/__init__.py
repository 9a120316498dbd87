"""A plain SVG sketch of a plotly figure, for a stored notebook. Plotly's own export needs a browser."""

import logging
from collections import defaultdict
from itertools import cycle
from typing import Any

import htpy as h

from clinicplay.pictures import style
from clinicplay_widgets.runtime.still_plot import marks
from clinicplay_widgets.runtime.still_plot.axes import Axis
from clinicplay_widgets.runtime.still_plot.values import Part, as_list, text, words

_WIDTH, _USUAL_HEIGHT = 600, 340
_PIXELS_A_LETTER = 6.5
_MARKS = {"scatter": marks.line, "scattergl": marks.line, "bar": marks.bars, "heatmap": marks.cells}


def plot_svg(figure: Any) -> str:
    layout, traces = figure.layout.to_plotly_json(), [trace.to_plotly_json() for trace in figure.data]
    title, height = _title_of(layout), layout.get("height", _USUAL_HEIGHT)
    body = text(_WIDTH / 2, height / 2, "Run the notebook to see this plot.")
    has_log_axis = any(isinstance(part, dict) and part.get("type") == "log" for part in layout.values())
    if traces and all(trace["type"] in _MARKS for trace in traces) and not has_log_axis:
        try:
            body = _Sketch(traces, layout, height).draw()
        except Exception:
            # Plotly takes far more than is foreseen here, and the live plot must not fail for its sketch's sake.
            logging.getLogger("clinicplay").debug("A figure could not be sketched", exc_info=True)
    frame = {"xmlns": "http://www.w3.org/2000/svg", "viewBox": f"0 0 {_WIDTH} {height}", "font-family": "sans-serif"}
    return str(
        h.svg(frame, width=_WIDTH, role="img", fill=style.INK)[
            h.rect(width=_WIDTH, height=str(height), fill=style.CARD), text(10, 18, title, "start", 15), body
        ]
    )


class _Sketch:
    def __init__(self, traces: list[Part], layout: Part, height: float) -> None:
        self._layout, self._height = layout, height
        self._traces = [
            _completed(trace, colour)
            for trace, colour in zip(traces, cycle(style.SERIES), strict=False)
            if trace.get("visible", True) is True
        ]
        self._panels: dict[tuple[str, str], list[Part]] = defaultdict(list)
        for trace in self._traces:
            self._panels[trace["xaxis"], trace["yaxis"]].append(trace)
        for together in self._panels.values():
            bars = [trace for trace in together if trace["type"] == "bar"]
            marks.stack(bars, is_stacked=layout.get("barmode") in ("stack", "relative"))
        self._axes = {name: self._axis(name) for pair in self._panels for name in pair}
        self._lay_out()

    def _axis(self, name: str) -> Axis:
        way = name[0]
        traces = [trace for trace in self._traces if trace[f"{way}axis"] == name]
        bars = [trace for trace in traces if trace["type"] == "bar"]
        values = [value for trace in traces for value in trace[way]]
        values += [end for trace in bars if marks.along(trace) == way for span in trace["spans"] for end in span]
        has_cells = any(marks.along(trace) != way for trace in bars) or any("z" in trace for trace in traces)
        return Axis(self._layout.get(f"{way}axis{name[1:]}", {}), values, has_cells=has_cells)

    def _lay_out(self) -> None:
        x, y = self._axes["x"], self._axes["y"]
        names = _PIXELS_A_LETTER * max(map(len, y.ticks().values()), default=0)
        under = 20 * bool(x.ticks()) + 18 * bool(_title_of(x.layout)) + 22 * bool(self._legend())
        top = 36 + 30 * any(note.get("y", 0) == 1 for note in self._notes())
        self._paper = {
            "x": (12 + names + 18 * bool(_title_of(y.layout)), _WIDTH - 16.0),
            "y": (self._height - 8 - under, float(top)),
        }
        for name, axis in self._axes.items():
            start, end = axis.layout.get("domain", (0, 1))
            axis.ends = self._on_paper(name[0], start), self._on_paper(name[0], end)
        if y.layout.get("scaleanchor") == "x":
            scale = min(x.scale, y.scale)
            for axis in (x, y):
                axis.shrink_to(scale)

    def _on_paper(self, way: str, share: float) -> float:
        start, end = self._paper[way]
        return start + (end - start) * share

    def draw(self) -> h.Node:
        has_labels = any("text" in trace.get("mode", "") for trace in self._traces)
        panels = {
            pair: marks.Panel(self._axes[pair[0]], self._axes[pair[1]], self._layout, has_labels)
            for pair in self._panels
        }
        first, shapes = panels["x", "y"], self._layout.get("shapes", ())

        def traces(*, heat: bool) -> h.Node:
            chosen = (trace for trace in self._traces if ("z" in trace) == heat)
            return [list(_MARKS[t["type"]](t, panels[t["xaxis"], t["yaxis"]])) for t in chosen]

        return [
            [self._scales(panel, has_names=panel.x is first.x or panel.y is not first.y) for panel in panels.values()],
            [marks.shape(shape, first) for shape in shapes if shape.get("layer") == "below"],
            traces(heat=True),
            [marks.shape(shape, first) for shape in shapes if shape.get("layer") != "below"],
            traces(heat=False),
            [self._note(note) for note in self._notes()],
            h.text(x=10, y=str(self._height - 10), font_size=12)[self._legend()],
        ]

    def _scales(self, panel: marks.Panel, *, has_names: bool) -> h.Node:
        x, y = panel.x, panel.y
        (left, right), (bottom, top) = x.ends, y.ends
        grid = "".join(f"M{left:g} {y.pixel(at)}H{right:g}" for at in y.ticks() if y.layout.get("showgrid", True))
        return [
            h.path(d=grid, stroke=style.LINE),
            [text(left - 5, y.pixel(at), name, "end") for at, name in y.ticks().items() if has_names],
            [text(x.pixel(at), bottom + 12, name) for at, name in x.ticks().items()],
            text((left + right) / 2, bottom + 30, _title_of(x.layout)),
            text(-(top + bottom) / 2, 12, _title_of(y.layout), transform="rotate(-90)"),
        ]

    def _notes(self) -> list[Part]:
        return [note for note in self._layout.get("annotations", ()) if note.get("xref") == note.get("yref") == "paper"]

    def _note(self, note: Part) -> h.Node:
        lift = 16 * (note.get("yanchor") == "bottom")
        at = self._on_paper("x", note.get("x", 0.5)), self._on_paper("y", note.get("y", 0.5)) - lift
        return text(*at, note.get("text", ""), fill=note.get("font", {}).get("color"))

    def _legend(self) -> list[h.Node]:
        shown = self._layout.get("showlegend", len(self._traces) > 1)
        named = [trace for trace in self._traces if shown and trace.get("name") and trace.get("showlegend", True)]
        return [[h.Element("tspan")(fill=trace["colour"])[" ■ "], words(trace["name"])] for trace in named]


def _title_of(part: Part) -> str:
    return str(part.get("title", {}).get("text", ""))


def _completed(trace: Part, usual_colour: str) -> Part:
    """With its axes, its coordinates as lists, and one `colour` that stands for it."""
    given = {name: as_list(trace[name]) for name in "xyz" if trace.get(name) is not None}
    rows, longest = given.get("z"), max(map(len, given.values()), default=0)
    counted = {"x": list(range(len(rows[0]) if rows else longest)), "y": list(range(len(rows) if rows else longest))}
    colours = (trace.get(part, {}).get("color") for part in ("line", "marker"))
    colour = next((colour for colour in colours if isinstance(colour, str)), usual_colour)
    return {"xaxis": "x", "yaxis": "y"} | trace | counted | given | {"colour": colour}
