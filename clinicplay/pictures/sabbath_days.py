"""The Sabbath Days as a table of cards, and its course as plots."""

from __future__ import annotations

from itertools import accumulate
from typing import TYPE_CHECKING

import htpy as h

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
            state.phase == "challenge" and not past and "Earlier: ", duel.result_words(state.last, names), clinch
        ]
    return h.div(".duel")[
        h.div(".challenge")[h.div(".stakes")[stakes], h.div(".column")[lanes]],
        advice,
        duel.hand(state, view.seat, names, marks),
        duel.discards(sides[::-1], names),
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


def scores_plot(view: View, names: Names = None) -> go.Figure:
    """Each side's final score in every challenge so far."""
    results = [event.facts for event in view.log if SABBATH in event.facts]
    series = {seat: [facts[seat] for facts in results] for seat in view.state.seats}
    return _by_turn(series, [facts["turn"] for facts in results], "Score", names)


def artifacts_plot(view: View, names: Names = None) -> go.Figure:
    """The artifacts that each side held after every turn."""
    gains: dict[str, list[int]] = {seat: [0] for seat in view.state.seats}
    for event in view.log:
        if SABBATH in event.facts:
            for gained in gains.values():
                gained.append(0)
        elif event.seat and "artifacts" in event.changes:
            gains[event.seat][-1] = event.changes["artifacts"]
    series = {seat: list(accumulate(gained)) for seat, gained in gains.items()}
    return _by_turn(series, list(range(len(gains[SABBATH]))), "Artifacts", names)


def _by_turn(series: dict[str, list[int]], turns: list[int], what: str, names: Names) -> go.Figure:
    last, most = max([5, *turns]), max([5, *(value for values in series.values() for value in values)])
    figure = new_figure(
        xaxis={"title": "Turn", "range": [-0.3, last + 0.5]},
        yaxis={"title": what, "range": [-0.04 * most, 1.08 * most]},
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
        figure.add_scatter(x=turns, y=values, name=plain(title(seat, names)), mode="lines+markers", line_color=colour)
    return figure
