"""The course of a game of Clinic, and where its scores come from."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, cast

from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.scoring import score_lines
from clinicplay.core import catalogue
from clinicplay.core.game import Game
from clinicplay.core.history import round_rows
from clinicplay.core.seats import seat_title
from clinicplay.core.view import View
from clinicplay.pictures.clinic.looks import looks
from clinicplay.pictures.clinic.marks import Names
from clinicplay.pictures.style import LINE, SEAT_COLOURS, new_figure, plain

if TYPE_CHECKING:
    import plotly.graph_objects as go

_GAINS = {
    "POP-1": "Bought with income",
    "ADMIN-4": "Laboratory",
    "SCORE-1": "Doctors",
    "SCORE-2": "Nurses",
    "SCORE-3": "Rooms upstairs",
    "SCORE-4": "Buildings",
}
_LOSSES = {"ADMIN-6": "Deaths", "PAY-7": "Unpaid expenses", "SCORE-5": "Patients left", "SCORE-6": "Time"}
_EARLIER = "Earlier play"
_LONGEST_HEADING = 8


def _state(view: View) -> ClinicState:
    assert isinstance(view.state, ClinicState)
    return view.state


def standings(game: Game, what: str) -> dict[str, dict[int, int]]:
    """Each seat's money, Time or Popularity: at the start, after each round as `Game.rounds` has it, and now."""
    timeline, line = game.timeline, game.timeline.current.line()
    start, now = timeline.state_at(next((node for node in line if node.round), line[-1])), game.state
    assert isinstance(start, ClinicState) and isinstance(now, ClinicState)
    values = {seat: {max(0, start.round - 1): getattr(player, what)} for seat, player in start.players.items()}
    for row in round_rows(game):
        values[str(row["seat"])][cast(int, row["round"])] = row[what]
    for seat, player in now.players.items():
        values[seat].setdefault(now.round, getattr(player, what))
    return values


def course(game: Game, what: Literal["money", "popularity", "time"]) -> go.Figure:
    rounds = list(range(_state(game.view()).rules.rounds + 1))
    ticks = ["Start", *map(str, rounds[1:])]
    if game.is_over and what == "popularity":
        ticks[-1] = "Final"
    figure = new_figure(
        xaxis={"tickvals": rounds, "ticktext": ticks, "ticks": "outside", "tickcolor": LINE},
        yaxis={"tickprefix": "$" * (what == "money"), "rangemode": "tozero", "tickformat": "d"},
        margin={"t": 10, "b": 24},
        hovermode="x unified",
        showlegend=len(game.seats) > 1,
    )
    highest = 0
    for seat, values in standings(game, what).items():
        name, colour = plain(seat_title(seat, game.names)), SEAT_COLOURS[seat]
        figure.add_scatter(x=list(values), y=list(values.values()), name=name, mode="lines+markers", line_color=colour)
        highest = max(highest, *map(abs, values.values()))
    figure.update_xaxes(range=[-0.2, rounds[-1] + 0.2])
    return figure.update_traces(cliponaxis=False).update_yaxes(dtick=1 if highest < 6 else None)


def _source(state: ClinicState, rule: str) -> str:
    if name := _GAINS.get(rule) or _LOSSES.get(rule):
        return name
    own = (look.sources[rule] for look in looks(state) if rule in look.sources)
    topic = catalogue.rule(rule).topic
    # What the base game gives in any other way is what a position began with.
    return next(own, _EARLIER if topic == catalogue.rule("SCORE-1").topic else topic)


def in_order(sources: Iterable[str]) -> list[str]:
    """The base game's gains, then the expansions', then its losses."""
    present = dict.fromkeys(sources)
    between = (name for name in present if name not in _LOSSES.values())
    return [
        name for name in dict.fromkeys((_EARLIER, *_GAINS.values(), *between, *_LOSSES.values())) if name in present
    ]


def score_sources(view: View, seat: str) -> dict[str, int]:
    """The parts of a final score, or of the score if the game ended now. They add up to it."""
    state, sources = _state(view), Counter[str]()
    player = state.players[seat]
    for event in view.log:
        if event.seat == seat and "popularity" in event.changes:
            sources[_source(state, event.rule)] += event.changes["popularity"]
    sources[_EARLIER] += player.popularity - sources.total()
    for line in score_lines(state, player) if state.to_move else ():
        sources[_source(state, line.rule)] += line.amount
    return {source: sources[source] for source in in_order(sources) if sources[source]}


def scores(view: View, names: Names = None) -> go.Figure:
    """A column of bars for each player, all on one scale."""
    sources = {seat: score_sources(view, seat) for seat in view.state.seats}
    shown = in_order(source for parts in sources.values() for source in parts)
    amounts = [0, *(amount for parts in sources.values() for amount in parts.values())]
    margin = (0.08 + 0.11 * len(sources)) * max(1, max(amounts) - min(amounts))
    figure = new_figure(
        yaxis={"autorange": "reversed", "dtick": 1, "ticksuffix": "   ", "tickfont": {"size": 11}, "showgrid": True},
        margin={"t": 44, "b": 8, "r": 4},
        showlegend=False,
    )
    for column, (seat, parts) in enumerate(sources.items()):
        name, axis = seat_title(seat, names), str(column + 1) * bool(column)
        figure.add_bar(
            y=list(map(plain, shown)),
            x=[parts.get(source, 0) for source in shown],
            text=[str(parts.get(source, "")) for source in shown],
            textposition="outside",
            textfont_size=11,
            constraintext="none",
            cliponaxis=False,
            orientation="h",
            xaxis=f"x{axis}",
            name=plain(name),
            marker_color=SEAT_COLOURS[seat],
        )
        domain = [column / len(sources), (column + 1) / len(sources)]
        span = [min(amounts) - margin * (min(amounts) < 0), max(amounts) + margin]
        figure.update_layout(
            {f"xaxis{axis}": {"domain": domain, "range": span, "showticklabels": False, "showgrid": False}}
        )
        short = name if len(name) <= _LONGEST_HEADING else name[: _LONGEST_HEADING - 1] + "…"
        heading = f"{plain(short)}<br><b>{sum(parts.values())}</b>"
        place = {
            "x": sum(domain) / 2,
            "y": 1,
            "xref": "paper",
            "yref": "paper",
            "xanchor": "center",
            "yanchor": "bottom",
        }
        figure.add_annotation(text=heading, showarrow=False, font={"color": SEAT_COLOURS[seat], "size": 12}, **place)
    return figure
