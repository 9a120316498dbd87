"""The one look of every picture and page: the palette, the plotly template, and how things on a board are named."""

from __future__ import annotations

import html
from typing import TYPE_CHECKING, Any

from clinicplay.pictures import exports

if TYPE_CHECKING:
    import plotly.graph_objects as go

INK = "#2b2118"
MUTED = "#655646"
PAPER = "#f5ecd9"
CARD = "#fffbf1"
LINE = "#d8c7a3"
_GRID = "#ebdfc4"
FELT = "#17463f"
GOLD = "#f0b73a"
ROUTE = "#d4145a"
# These six are dark enough to be text on PAPER, or to carry white text.
RED = "#ad3520"
BLUE = "#1d5692"
GREEN = "#256b3c"
AMBER = "#855600"
PURPLE = "#6d3b86"
TEAL = "#0f6870"

SERIES = (BLUE, RED, GREEN, AMBER, PURPLE, TEAL)
SEAT_COLOURS = {"doctor": BLUE, "sabbath": RED, "p1": BLUE, "p2": RED, "p3": GREEN, "p4": PURPLE}
# Colour is never the only sign, so each series has a dash and a marker too.
DASHES = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot")
MARKERS = ("circle", "square", "diamond", "triangle-up", "cross", "star")
HEAT = ((0.0, "#fff6dc"), (0.5, "#8fbf9f"), (1.0, FELT))

_LIGHT_AND_DARK = {
    "ink": (INK, "#f0e7d6"),
    "muted": (MUTED, "#c2b59f"),
    "paper": (PAPER, "#191815"),
    "card": (CARD, "#282620"),
    "line": (LINE, "#514a3e"),
    "grid": (_GRID, "#3b372e"),
    "edge": ("#a89268", "#85785d"),  # of a button or a field
    "field": ("#fff", "#141310"),
    "glow": ("#fdf0cd", "#41371c"),  # behind what is new or current
    "accent": (FELT, "#7cc7b4"),
    "on-colour": ("#fff", "#191815"),  # text on the accent, on a seat's colour, or on one of the next six
    "red": (RED, "#f59a86"),
    "blue": (BLUE, "#8fbdf0"),
    "green": (GREEN, "#86d19c"),
    "amber": (AMBER, "#e8bb66"),
    "purple": (PURPLE, "#d2abe8"),
    "teal": (TEAL, "#72cdd4"),
}

SANS = 'system-ui, -apple-system, "Segoe UI", Roboto, "Noto Sans", sans-serif'
SERIF = '"Iowan Old Style", "Palatino Linotype", Palatino, P052, Georgia, "Noto Serif", serif'


def css_variables() -> str:
    """The palette as CSS declarations: `--ink`, `--paper`, `--doctor`, `--p1`, `--serif` and so on.

    Most are light or dark by the `color-scheme` of the element that uses them.
    """
    values = {name: f"light-dark({light},{dark})" for name, (light, dark) in _LIGHT_AND_DARK.items()}
    names = {light: name for name, (light, _) in _LIGHT_AND_DARK.items()}
    values |= {seat: f"var(--{names[colour]})" for seat, colour in SEAT_COLOURS.items()}
    values |= {"felt": FELT, "on-felt": CARD, "gold": GOLD, "sans": SANS, "serif": SERIF}
    return "".join(f"--{name}:{value};" for name, value in values.items())


def target(name: str, label: str | None = None, *, lit: bool = False) -> dict[str, str]:
    """Attributes that name a thing on a board, so that a lesson can point at it and a click can report it.

    With a `label` the thing is a button. A `lit` one is a legal choice now, and a stop for the Tab key;
    the arrow keys reach the others.
    """
    attributes = {"data-target": name}
    if label is not None:
        attributes |= {"role": "button", "aria-label": label, "tabindex": "0" if lit else "-1"}
    if lit:
        attributes["data-lit"] = ""
    return attributes


def plain(text: str) -> str:
    """A user's text as a plotly label, where tags, `%{...}` and `$...$` would otherwise be obeyed."""
    return html.escape(text, quote=False).replace("%{", "%&#123;").replace("$", "&#36;")


def plotly_template() -> dict[str, Any]:
    axis = {"gridcolor": _GRID, "linecolor": LINE, "zerolinecolor": LINE, "automargin": True}
    lines = [{"line": {"dash": dash}, "marker": {"symbol": mark}} for dash, mark in zip(DASHES, MARKERS, strict=True)]
    return {
        "layout": {
            "font": {"family": SANS, "color": INK, "size": 13},
            "title": {"font": {"family": SERIF, "size": 17}, "x": 0.01},
            "paper_bgcolor": CARD,
            "plot_bgcolor": CARD,
            "colorway": SERIES,
            "colorscale": {"sequential": HEAT},
            "margin": {"l": 48, "r": 16, "t": 44, "b": 44},
            "legend": {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom"},
            "shapedefaults": {"line": {"color": INK}},
            "xaxis": axis,
            "yaxis": axis,
        },
        "data": {"scatter": lines},
    }


def new_figure(**layout: Any) -> go.Figure:
    """An empty plotly figure in our look."""
    import plotly.graph_objects as go

    exports.include_plots()
    return go.Figure(layout={"template": plotly_template(), **layout})


def use_plot_style() -> None:
    """Give clinicplay's look to every plotly figure that is made from now on, such as those of `plotly.express`."""
    import plotly.io as pio

    exports.include_plots()
    pio.templates["clinicplay"] = plotly_template()
    pio.templates.default = "clinicplay"
