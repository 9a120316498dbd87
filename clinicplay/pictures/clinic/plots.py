"""The course of a game of Clinic, and where its scores come from."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Literal

from clinicplay.clinic.scoring import score_lines
from clinicplay.clinic.state import ClinicState
from clinicplay.core.seats import seat_title
from clinicplay.core.view import View
from clinicplay.pictures.clinic import ledger
from clinicplay.pictures.clinic.marks import Names
from clinicplay.pictures.style import SEAT_COLOURS, new_figure, plain

if TYPE_CHECKING:
    import plotly.graph_objects as go

_SOURCES = {
    "POP-1": "Bought with income",
    "ADMIN-4": "Laboratory",
    "LBP-20": "Elders treated",
    "SCORE-1": "Doctors",
    "SCORE-2": "Nurses",
    "NA-15": "Nursing Assistant",
    "PHY-24": "Physiotherapist",
    "SCORE-3": "Rooms upstairs",
    "SCORE-4": "Buildings",
    "ADMIN-6": "Deaths",
    "PAY-7": "Unpaid upkeep",
    "DIS-9": "Disgruntled Patients",
    "DIS-A6": "Disgruntled Patients",
    "LBP-29": "Elders untreated",
    "LBP-A15": "Elders untreated",
    "SCORE-5": "Patients left",
    "SCORE-6": "Time",
}
_EARLIER = "Earlier play"
_PATTERNS = ("", "/", ".", "x")


def _state(view: View) -> ClinicState:
    assert isinstance(view.state, ClinicState)
    return view.state


def course(view: View, what: Literal["money", "popularity", "time"], names: Names = None) -> go.Figure:
    state = _state(view)
    rounds = list(range(state.rules.rounds + 1))
    figure = new_figure(
        xaxis={"title": "Round", "tickvals": rounds, "ticktext": ["Start", *map(str, rounds[1:])]},
        yaxis={"tickprefix": "$" * (what == "money"), "rangemode": "tozero", "tickformat": "d"},
        margin={"t": 10},
        hovermode="x unified",
        showlegend=True,
    )
    highest = 0
    for seat, player in state.players.items():
        values = ledger.by_round(view, seat, what, getattr(player, what))
        name, colour = plain(seat_title(seat, names)), SEAT_COLOURS[seat]
        figure.add_scatter(x=list(values), y=list(values.values()), name=name, mode="lines+markers", line_color=colour)
        highest = max(highest, *map(abs, values.values()))
    figure.update_xaxes(range=[-0.2, rounds[-1] + 0.2])
    return figure.update_traces(cliponaxis=False).update_yaxes(dtick=1 if highest < 6 else None)


def score_sources(view: View, seat: str) -> dict[str, int]:
    """The parts of a final score, or of the score if the game ended now. They add up to it."""
    state, sources = _state(view), Counter[str]()
    player = state.players[seat]
    for event in view.log:
        if event.seat == seat and "popularity" in event.changes:
            sources[_SOURCES.get(event.rule, _EARLIER)] += event.changes["popularity"]
    sources[_EARLIER] += player.popularity - sources.total()
    for line in score_lines(state, player) if state.to_move else ():
        sources[_SOURCES[line.rule]] += line.amount
    return {source: sources[source] for source in (_EARLIER, *_SOURCES.values()) if sources[source]}


def scores(view: View, names: Names = None) -> go.Figure:
    sources = {seat: score_sources(view, seat) for seat in view.state.seats}
    shown = [name for name in dict.fromkeys((_EARLIER, *_SOURCES.values())) if any(name in s for s in sources.values())]
    figure = new_figure(
        xaxis={"title": "Popularity"}, yaxis={"autorange": "reversed"}, margin={"t": 10}, showlegend=True
    )
    for (seat, parts), pattern in zip(sources.items(), _PATTERNS, strict=False):
        figure.add_bar(
            y=shown,
            x=[parts.get(name, 0) for name in shown],
            orientation="h",
            name=f"{plain(seat_title(seat, names))}: {sum(parts.values())}",
            marker={
                "color": SEAT_COLOURS[seat],
                "pattern": {"shape": pattern, "fgcolor": "#fff", "size": 6, "fillmode": "overlay"},
            },
        )
    return figure
