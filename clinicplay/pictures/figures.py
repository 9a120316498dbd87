"""The plotly figures of a game or a position, by name: for the tables, and for notebooks."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from clinicplay.core.errors import BadInput
from clinicplay.core.game import Game
from clinicplay.core.words import listed, quoted, slug, understood, unknown
from clinicplay.pictures.course import GAUGES, by_phase
from clinicplay.pictures.heat import Values, checked_values

if TYPE_CHECKING:
    import plotly.graph_objects as go

    from clinicplay.clinic.model.people import Route
    from clinicplay.clinic.positions.position import Position


class Plot(NamedTuple):
    title: str
    make: "Callable[[], go.Figure]"


def course_plots(game: Game) -> dict[str, Plot]:
    """How the game has gone up to its current moment, as the public saw it."""
    view, names = game.view(), game.names
    if game.kind.name == "eye-spy":
        from clinicplay.pictures.eye_spy import trails_plot

        return {"trails": Plot("The pawns’ trails", partial(trails_plot, view, names))}
    if game.kind.name == "sabbath-days":
        from clinicplay.pictures.sabbath_days import artifacts_plot, scores_plot

        return {
            "scores": Plot("Scores by turn", partial(scores_plot, game)),
            "artifacts": Plot("Artifacts by turn", partial(artifacts_plot, game)),
        }
    from clinicplay.pictures.clinic.plots import course, scores

    scores_title = "Final scores by source" if game.is_over else "Scores if it ended now"
    return {
        "popularity": Plot("Popularity by round", partial(course, game, "popularity")),
        "money": Plot("Money by round", partial(course, game, "money")),
        "time": Plot("Time by round", partial(course, game, "time")),
        "scores": Plot(scores_title, partial(scores, view, names)),
    }


def figure(
    source: "Game | Position",
    name: str | None = None,
    *,
    seat: str = "p1",
    route: "Route | None" = None,
    values: Values | None = None,
    by: str = "round",
) -> "go.Figure":
    """One figure of a game or a position; without a name, its first, or with `values` its `board`.

    A clinic's are `3d`, `graph` and `board`, of one `seat` and with a `route` of a position drawn on them.
    `values` gives a number for any of the places, such as a networkx centrality. They colour and label the `board`
    of a clinic or of Eye Spy. With `by="phase"`, a game's course has a point for the end of each phase.
    """
    from clinicplay.clinic.positions.position import Position

    if not isinstance(source, Game | Position):
        raise BadInput(f"A figure is made of a game or a position, not of {quoted(source)}.")
    if understood("way to plot by", by, ("round", "turn", "phase")) != "phase":
        plots = course_plots(source) if isinstance(source, Game) else {}
        plots |= _board_plots(source, seat, route, board_values(source, seat, values))
    elif isinstance(source, Game):
        gauges = GAUGES[source.kind.name].items()
        plots = {key: Plot(f"{gauge.title} by phase", partial(by_phase, source, gauge)) for key, gauge in gauges}
    else:
        raise BadInput("A position has no history, so only a game can be plotted by phase.")
    chosen = slug(str(name or (next(iter(plots)) if values is None else "board")))
    if chosen not in plots:
        raise BadInput(f"There is no figure {quoted(name)}. Choose {listed(plots, 'or')}.")
    if values is not None and chosen != "board":
        raise BadInput(f'Values are drawn on the figure "board", not on {quoted(name)}.')
    return plots[chosen].make().update_layout(title_text=plots[chosen].title, margin_t=50)


def board_values(source: "Game | Position", seat: str, values: Values | None) -> dict[str, float]:
    """A user's numbers for the places of a board, checked, and by the names that moves give them."""
    from clinicplay.clinic.model.state import ClinicState
    from clinicplay.sabbath.eye_spy.state import EyeSpy

    state = source.state
    if isinstance(state, ClinicState):
        if seat not in state.players:
            raise unknown("seat", seat, state.players)
        return checked_values(values, state.players[seat].layout.grid.places)
    if isinstance(state, EyeSpy):
        return checked_values(values, state.tardis.squares)
    if values is not None and list(values):
        raise BadInput("Values colour the spaces of a board, and The Sabbath Days has none.")
    return {}


def _board_plots(
    source: "Game | Position", seat: str, route: "Route | None", values: dict[str, float]
) -> dict[str, Plot]:
    from clinicplay.clinic.model.state import ClinicState
    from clinicplay.pictures import eye_spy
    from clinicplay.pictures.clinic import flat, solid
    from clinicplay.sabbath.eye_spy.state import EyeSpy

    state = source.state
    if isinstance(source, Game) and isinstance(state, EyeSpy):
        return {"board": Plot("The TARDIS", partial(eye_spy.board_plot, state, source.names, values))}
    if not isinstance(state, ClinicState):
        return {}
    player, path = state.players[seat], route.path if route else ()
    return {
        "3d": Plot("The clinic", partial(solid.clinic_3d, player, path)),
        "graph": Plot("Steps and rides", partial(solid.graph_plot, player, path)),
        "board": Plot("The clinic, floor by floor", partial(flat.board_plot, player, path, values)),
    }
