"""The course of a game from stop to stop: what is measured in each game, and its plotly figure by phase."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from clinicplay.core.game import Game
from clinicplay.core.rounds import round_title
from clinicplay.core.seats import seat_title
from clinicplay.core.stops import Stop, stops_of
from clinicplay.core.words import capitalised
from clinicplay.pictures.style import SEAT_COLOURS, new_figure, plain

if TYPE_CHECKING:
    import plotly.graph_objects as go

_MOST_PHASES_NAMED = 16


class Gauge(NamedTuple):
    """A number that each seat has, and that everyone can see."""

    title: str
    read: Callable[[Any, str], int | None]
    prefix: str = ""

    def along(self, stops: Sequence[Stop], seat: str) -> list[int | None]:
        return [self.read(stop.state, seat) for stop in stops]


def _time(state: Any, seat: str) -> int:
    from clinicplay.pictures.clinic.main_board import time_owed

    return int(state.players[seat].time + time_owed(state, seat))


def _score(state: Any, seat: str) -> int:
    return int(state.side(seat).score)


def _cards_left(state: Any, seat: str) -> int:
    side = state.side(seat)
    return int(side.deck_size + len(side.hand) + len(side.laid))


def _to_cloister(state: Any, seat: str) -> int | None:
    square = state.pawns.get(seat)
    return state.tardis.steps_to(square, state.tardis.cloister) if square else None


GAUGES = {
    "clinic": {
        "popularity": Gauge("Popularity", lambda state, seat: state.players[seat].popularity),
        "money": Gauge("Money", lambda state, seat: state.players[seat].money, "$"),
        "time": Gauge("Time", _time),
    },
    "sabbath-days": {
        "scores": Gauge("Score", _score),
        "artifacts": Gauge("Artifacts", lambda state, seat: len(state.hauls[seat])),
        "cards": Gauge("Cards left", _cards_left),
    },
    "eye-spy": {
        "distance": Gauge("Steps to the Cloister Room", _to_cloister),
        "cards": Gauge("Cards left", _cards_left),
    },
}


def by_phase(game: Game, gauge: Gauge) -> go.Figure:
    """A point for the end of each phase that has been played, and one for the present moment."""
    # Stops are found by replaying, which a seat at a shared table can do only on the copy that it gets at the end.
    game = game.copy()
    stops = list({stop.when: stop for stop in stops_of(game, game.timeline.current.line(), pace="phases")}.values())
    phases = [capitalised(stop.when.phase) for stop in stops]
    rounds = [round_title(game, stop.when.round) for stop in stops]
    labels = [phase if phase == title else f"{title}, {phase}" for title, phase in zip(rounds, phases, strict=True)]
    named = range(len(stops)) if len(stops) <= _MOST_PHASES_NAMED else sorted(map(rounds.index, set(rounds)))
    step = 1 + (len(named) - 1) // _MOST_PHASES_NAMED
    ticks = {labels[n]: phases[n] if len(stops) <= _MOST_PHASES_NAMED else rounds[n] for n in named[::step]}
    figure = new_figure(
        xaxis={"type": "category", "tickvals": list(ticks), "ticktext": list(ticks.values())},
        yaxis={"tickprefix": gauge.prefix, "rangemode": "tozero", "tickformat": "d"},
        hovermode="x unified",
        showlegend=len(game.seats) > 1,
    )
    highest = 0
    for seat in game.seats:
        name, values = plain(capitalised(seat_title(seat, game.names))), gauge.along(stops, seat)
        figure.add_scatter(x=labels, y=values, name=name, mode="lines+markers", line_color=SEAT_COLOURS[seat])
        highest = max(highest, *(abs(value or 0) for value in values))
    return figure.update_traces(cliponaxis=False).update_yaxes(dtick=1 if highest < 6 else None)
