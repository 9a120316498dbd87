"""The Doctor's chances on the board of Eye Spy, with one pawn standing still: as SVG, and as a plotly figure."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

import htpy as h
import numpy as np

from clinicplay.core.seats import seat_title
from clinicplay.pictures.style import INK, MUTED, SEAT_COLOURS, new_figure, target
from clinicplay.pictures.tardis import centre, framed, pawn
from clinicplay.sabbath.cards import DOCTOR, SABBATH
from clinicplay.sabbath.tardis import Tardis, column_of, row_of, square_at

if TYPE_CHECKING:
    import plotly.graph_objects as go

# One hue, since the palest square may still favour the Doctor. All are light enough to carry dark figures.
SHADES = ("#fbf3e0", "#b4d2ec", "#5f9fd8")
_LEAST_SPREAD = 0.02


def other_seat(seat: str) -> str:
    return SABBATH if seat == DOCTOR else DOCTOR


def points(chance: float) -> str:
    """A percentage without its sign. What is short of certain doesn't show as 0 or 100."""
    rounded = round(chance * 100)
    if rounded in (0, 100) and abs(chance - rounded / 100) > 1e-6:
        return ">99" if rounded else "<1"
    return str(rounded)


def shaded_range(tardis: Tardis, chances: Mapping[str, float], seat: str) -> tuple[float, float]:
    """The chances that the shades run between. A Doctor who has arrived would squeeze the rest into a few."""
    open_ones = [chance for square, chance in chances.items() if seat == DOCTOR or square not in tardis.cloister]
    low = min(*open_ones, 1 - _LEAST_SPREAD)
    return low, max(*open_ones, low + _LEAST_SPREAD)


def heat_board(tardis: Tardis, chances: Mapping[str, float], seat: str, square: str) -> h.Element:
    """`seat` stands on `square`, and each chance is for the other pawn on that square. Every square is a button."""
    low, high = shaded_range(tardis, chances, seat)
    rooms = dict.fromkeys(tardis.console, "Console Room") | dict.fromkeys(tardis.cloister, "Cloister Room")

    def tile(place: str) -> h.Element:
        is_here, figure = place == square, points(chances[place])
        facts = (place, rooms.get(place), is_here and f"{seat_title(seat)} is here")
        words = f"{', '.join(fact for fact in facts if fact)}: {figure}% with {seat_title(other_seat(seat))} on it"
        shade = _shade((chances[place] - low) / (high - low))
        return h.g(
            target(place, words, lit=is_here), transform="translate({:g} {:g})".format(*centre(place, tardis.size))
        )[
            h.title[words],
            h.rect(".floor", x="-23.5", y="-23.5", width=47, height=47, rx=5, fill=shade),
            h.g(transform="translate(0 -10) scale(.9)")[pawn(seat)] if is_here else None,
            h.text(y=21 if is_here else 7, font_size=15 if is_here else 19, font_weight=600, fill=INK)[figure],
        ]

    outlines = h.g(fill="none", stroke=INK, stroke_width=3, pointer_events="none")[
        (
            h.rect(x=f"{x - 24:g}", y=f"{y - 24:g}", width=98, height=48, rx=6, stroke_dasharray="7 4")
            for x, y in (centre(room[0], tardis.size) for room in (tardis.console, tardis.cloister))
        )
    ]
    return framed(tardis.size, "The Doctor’s chances, square by square", map(tile, chances), outlines)


def _shade(share: float) -> str:
    channels = zip(*(bytes.fromhex(shade[1:]) for shade in SHADES), strict=True)
    return "#" + bytes(round(np.interp(share, np.linspace(0, 1, len(SHADES)), levels)) for levels in channels).hex()


def heat_figure(tardis: Tardis, chances: Mapping[str, float], seat: str, square: str, turn: int) -> go.Figure:
    lines = list(range(1, tardis.size + 1))
    rows = [[square_at(column, row) for column in lines] for row in lines]
    low, high = shaded_range(tardis, chances, seat)
    axis = {"tickvals": lines, "showgrid": False, "constrain": "domain"}
    fixed = f"With {seat_title(seat)} on {square} (ringed) as turn {turn} begins,"
    other = f"{seat_title(other_seat(seat))} on each square; best moves, simplified cards"
    subtitle = {"text": f"{fixed}<br>{other}", "font": {"size": 12, "color": MUTED}}
    figure = new_figure(
        title={"text": "The Doctor’s chance of winning, in %", "subtitle": subtitle},
        xaxis=axis | {"ticktext": [square_at(line, 1)[0] for line in lines]},
        yaxis=axis | {"scaleanchor": "x"},
        margin={"t": 96},
        height=520,
    )
    figure.add_heatmap(
        x=lines,
        y=lines,
        z=[[chances[place] for place in row] for row in rows],
        text=[[points(chances[place]).replace("<", "&lt;") for place in row] for row in rows],
        hovertext=[[f"{place}: {chances[place]:.1%}" for place in row] for row in rows],
        hoverinfo="text",
        texttemplate="%{text}",
        textfont={"color": INK, "size": 10 if max(len(points(chance)) for chance in chances.values()) > 2 else 13},
        colorscale=list(SHADES),
        zmin=low,
        zmax=high,
        showscale=False,
        xgap=2,
        ygap=2,
    )
    x, y = column_of(square), row_of(square)
    ring = {"color": SEAT_COLOURS[seat], "width": 3}
    return figure.add_shape(type="circle", x0=x - 0.45, x1=x + 0.45, y0=y - 0.45, y1=y + 0.45, line=ring)
