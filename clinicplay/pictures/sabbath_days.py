"""The Sabbath Days as a table of cards, and its course as plots."""

from __future__ import annotations

from typing import TYPE_CHECKING

import htpy as h

from clinicplay.core.game import Game
from clinicplay.core.history import round_rows
from clinicplay.core.inspector import Row
from clinicplay.core.view import View
from clinicplay.core.words import counted, listed
from clinicplay.pictures import duel
from clinicplay.pictures.duel import UNMARKED, Marks, Names, title
from clinicplay.pictures.style import SEAT_COLOURS, new_figure, plain, target
from clinicplay.sabbath.cards import SABBATH, names_of
from clinicplay.sabbath.sabbath_days.state import SabbathDays

if TYPE_CHECKING:
    import plotly.graph_objects as go

_MOST_GEMS = 24


def picture(view: View) -> h.Element:
    return duel.standalone(table(view))


def table(view: View, names: Names = None, marks: Marks = UNMARKED, advice: h.Node = None) -> h.Element:
    """The viewer's side is the lower one. Until the next dice are rolled, the last challenge stays on show."""
    state = view.state
    assert isinstance(state, SabbathDays)
    sides = (state.doctor, state.sabbath) if view.seat == SABBATH else (state.sabbath, state.doctor)
    past = state.last if state.phase == "draw" or state.to_move is None else None
    lanes = (duel.lane(state, side, view.seat, names, marks, past) for side in sides)
    stakes = [_haul(state, sides[0].seat, names), _prize(state), _haul(state, sides[1].seat, names)]
    if advice is None and state.last:
        clinch = state.clinched and state.to_move and f" {title(state.clinched, names)} can no longer be caught."
        advice = h.p(".note")[
            state.last.turn < state.round and not past and "Earlier: ", duel.result_words(state.last, names), clinch
        ]
    return h.div(".duel")[
        h.div(".challenge")[
            marks.shows("artifacts") and h.div(".stakes")[stakes], marks.shows("challenge") and h.div(".column")[lanes]
        ],
        advice,
        marks.shows("hand") and duel.hand(state, view.seat, names, marks),
        marks.shows("discards") and duel.discards(sides[::-1], names),
    ]


def _prize(state: SabbathDays) -> h.Element:
    caption = f"{counted(state.to_come, 'artifact')} to come" if state.prize or state.to_move else None
    return h.div(target("prize"))[h.div(".cards")[map(duel.shown_card, state.prize)], h.div(".aside")[caption]]


def _haul(state: SabbathDays, seat: str, names: Names) -> h.Element:
    haul = state.hauls[seat]
    return h.div(".haul", target(f"haul:{seat}"), title=listed(names_of(haul)) or "No artifacts yet")[
        h.div[f"{title(seat, names)} ", h.b[len(haul)]],
        h.div(".gems", aria_hidden="true")["◆" * min(len(haul), _MOST_GEMS)],
    ]


def scores_plot(game: Game) -> go.Figure:
    """Each side's final score in every challenge so far."""
    return _by_turn(game, [row for row in round_rows(game) if row["score"] is not None], "score")


def artifacts_plot(game: Game) -> go.Figure:
    """The artifacts that each side held at the start, and after every turn."""
    start: list[Row] = [{"round": 0, "seat": seat, "artifacts": 0} for seat in game.seats]
    return _by_turn(game, [*start, *round_rows(game)], "artifacts")


def _by_turn(game: Game, rows: list[Row], what: str) -> go.Figure:
    turns = list(dict.fromkeys(row["round"] for row in rows))
    series = {seat: [row[what] for row in rows if row["seat"] == seat] for seat in game.seats}
    last, most = max([5, *turns]), max([5, *(value for values in series.values() for value in values)])
    figure = new_figure(
        xaxis={"title": "Turn", "range": [-0.3, last + 0.5]},
        yaxis={"title": what.title(), "range": [-0.04 * most, 1.08 * most]},
        hovermode="x unified",
        showlegend=True,
        margin={"t": 12},
    )
    if not turns:
        figure.add_annotation(
            text="No challenge is settled yet.", x=0.5, y=0.5, xref="paper", yref="paper", showarrow=False
        )
    for seat, values in series.items():
        colour = SEAT_COLOURS[seat]
        figure.add_scatter(
            x=turns, y=values, name=plain(title(seat, game.names)), mode="lines+markers", line_color=colour
        )
    return figure
