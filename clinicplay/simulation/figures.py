"""The figures of simulations, comparisons and sweeps. Each carries its sample size, seed and bots."""

from __future__ import annotations

import textwrap
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from clinicplay.core.seats import seat_title
from clinicplay.core.words import capitalised
from clinicplay.pictures.style import HEAT, MARKERS, MUTED, SEAT_COLOURS, new_figure, plain
from clinicplay.simulation.conditions import key_title, measure_title, value_title
from clinicplay.simulation.estimates import columns_of

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

    from clinicplay.core.settings import Setting
    from clinicplay.simulation.results import Summary

_LETTERS_ON_A_PHONE = 52
_LETTERS_IN_A_TICK = 16


class _Measure(NamedTuple):
    title: str
    value: str
    low: str
    high: str
    format: str


def results_figure(results: Summary, measure: str, seat: str | None) -> go.Figure:
    value, bounds, _ = columns_of(measure)
    style = {"wins": ".1%", "score": ".2f"}.get(measure, ".3g")
    shown = _Measure(measure_title(results.game, measure), value, f"{bounds}low", f"{bounds}high", style)
    table, keys = results.table, results.keys
    # A measure is of the whole game, so one seat's rows have it all.
    is_of_seats = measure in ("wins", "score")
    seat = seat if is_of_seats else str(table["seat"].iloc[0])
    if results.effects is not None:
        effects = results.effects if seat is None else results.effects[results.effects["seat"] == seat]
        figure = _effects(results.settings, effects, shown).update_layout(showlegend=is_of_seats)
        return captioned(figure, f"{shown.title} by factor", f"Each is the mean over the others. {results.caption}")
    if len(keys) == 2:
        seat = seat or str(table["seat"].iloc[0])
        figure = _heat_map(results.settings, table[table["seat"] == seat], keys, shown)
        return captioned(figure, shown.title + f" of {seat_title(seat)}" * is_of_seats, results.caption)
    rows = table if seat is None else table[table["seat"] == seat]
    figure = _points(results, rows, keys[0] if keys else None, shown)
    if not is_of_seats:
        figure.update_traces(name=plain(shown.title), showlegend=False, **({} if keys else {"x": ["All games"]}))
    return captioned(figure, shown.title, results.caption)


def captioned(figure: go.Figure, title: str, caption: str) -> go.Figure:
    lines = [plain(line) for line in textwrap.wrap(caption, _LETTERS_ON_A_PHONE)]
    subtitle = {"text": "<br>".join(lines), "font": {"size": 12, "color": MUTED}}
    heading = {"text": plain(title), "subtitle": subtitle, "y": 1, "yanchor": "top", "pad": {"t": 20}}
    return figure.update_layout(title=heading, margin={"t": 62 + 16 * len(lines)})


def _points(results: Summary, table: pd.DataFrame, key: str | None, shown: _Measure) -> go.Figure:
    settings, is_sweep = results.settings, results.shape == "sweep"
    is_line = is_sweep and key is not None and table[key].dtype.kind in "iuf"
    figure = new_figure(scattermode="overlay" if is_line or key is None else "group", scattergap=0.6)
    for index, (seat, rows) in enumerate(table.groupby("seat", sort=False)):
        name, colour = capitalised(seat_title(str(seat))), SEAT_COLOURS[str(seat)]
        if key is None:
            across = [_tick(f"{name} ({bot})") for bot in rows["bot"]]
        elif is_line:
            rows = rows.sort_values(key)
            across = list(rows[key])
        else:
            across = [_tick(value_title(settings, key, value)) for value in rows[key]]
        values, low, high = rows[shown.value], rows[shown.low], rows[shown.high]
        figure.add_scatter(
            name=name,
            x=across,
            y=list(values),
            mode="lines+markers" if is_line else "markers",
            marker={"color": colour, "size": 10, "symbol": MARKERS[index]},
            line={"color": colour},
            error_y={"array": list(high - values), "arrayminus": list(values - low), "color": colour},
            hovertext=[_spoken(row, shown) for row in rows.to_dict("records")],
            hoverinfo="text+name",
            showlegend=key is not None,
        )
    if is_line and key is not None:
        figure.update_xaxes(tickvals=sorted(set(table[key])) if table[key].nunique() <= 15 else None)
    else:
        places = len({place for trace in figure.data for place in trace.x})
        figure.update_xaxes(type="category", range=[-0.5, places - 0.5])
    if is_sweep and key is not None:
        figure.update_xaxes(title=_tick(key_title(settings, key), _LETTERS_ON_A_PHONE - 10))
    if shown.value == "win_rate":
        figure.update_yaxes(tickformat=".0%", range=[-0.03, 1.03])
    return figure


def _effects(settings: Mapping[str, Setting], effects: pd.DataFrame, shown: _Measure) -> go.Figure:
    """A line for each value, under the name of its factor."""
    ticks, places = list[str](), dict[tuple[str, str], int]()
    figure, seats = new_figure(), list(dict.fromkeys(effects["seat"]))
    for factor, rows in effects.groupby("factor", sort=False):
        title = f"<b>{plain(textwrap.shorten(key_title(settings, str(factor)), 44, placeholder='…'))}</b>"
        place = {"x": 0, "xref": "paper", "xanchor": "left", "y": len(ticks)}
        figure.add_annotation(text=title, name=plain(str(factor)), showarrow=False, **place)
        ticks.append("")
        for value in dict.fromkeys(rows["value"]):
            places[str(factor), str(value)] = len(ticks)
            ticks.append(_tick(value_title(settings, str(factor), value)))
    for index, (seat, rows) in enumerate(effects.groupby("seat", sort=False)):
        values, colour, shift = rows[shown.value], SEAT_COLOURS[str(seat)], 0.22 * (index - (len(seats) - 1) / 2)
        figure.add_scatter(
            name=capitalised(seat_title(str(seat))),
            x=list(values),
            y=[places[factor, str(value)] + shift for factor, value in zip(rows["factor"], rows["value"], strict=True)],
            mode="markers",
            marker={"color": colour, "size": 9, "symbol": MARKERS[index]},
            error_x={"array": list(rows[shown.high] - values), "arrayminus": list(values - rows[shown.low])},
            error_x_color=colour,
            hovertext=[_spoken(row, shown) for row in rows.to_dict("records")],
            hoverinfo="text+name",
        )
    lines = [at for at, tick in enumerate(ticks) if tick]
    figure.update_yaxes(
        tickvals=lines, ticktext=[ticks[at] for at in lines], range=[len(ticks) - 0.4, -0.6], zeroline=False
    )
    figure.update_xaxes(tickformat=".0%" if shown.value == "win_rate" else None)
    return figure.update_layout(height=effects_height(effects))


def effects_height(effects: pd.DataFrame) -> int:
    return 220 + 32 * (effects["factor"].nunique() + len(effects.drop_duplicates(["factor", "value"])))


def _heat_map(settings: Mapping[str, Setting], table: pd.DataFrame, keys: list[str], shown: _Measure) -> go.Figure:
    across, down = (list(dict.fromkeys(table[key])) for key in keys)
    cells = {(row[keys[0]], row[keys[1]]): row for row in table.to_dict("records")}
    rows = [[cells.get((x, y)) for x in across] for y in down]
    figure = new_figure()
    figure.add_heatmap(
        x=[_tick(value_title(settings, keys[0], value)) for value in across],
        y=[_tick(value_title(settings, keys[1], value)) for value in down],
        z=[[cell and cell[shown.value] for cell in row] for row in rows],
        hovertext=[[cell and _spoken(cell, shown) for cell in row] for row in rows],
        hoverinfo="text",
        texttemplate="%{z:.0%}" if shown.value == "win_rate" else "%{z:.1f}",
        colorscale=HEAT,
        showscale=False,
        xgap=2,
        ygap=2,
    )
    figure.update_xaxes(type="category", title=_tick(key_title(settings, keys[0]), 36), showgrid=False)
    return figure.update_yaxes(type="category", title=_tick(key_title(settings, keys[1]), 28), showgrid=False)


def _spoken(row: Mapping[Any, Any], shown: _Measure) -> str:
    value, low, high = (format(row[column], shown.format) for column in (shown.value, shown.low, shown.high))
    return f"{value} ({low} to {high})"


def _tick(text: str, letters: int = _LETTERS_IN_A_TICK) -> str:
    return "<br>".join(map(plain, textwrap.wrap(text, letters, break_long_words=False)))
