"""The plotly figures of a game or a position, by name: for the tables, and for notebooks."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from clinicplay.core.errors import BadInput
from clinicplay.core.game import Game
from clinicplay.core.words import listed, quoted, slug, unknown

if TYPE_CHECKING:
    import plotly.graph_objects as go

    from clinicplay.clinic.model.player import Player
    from clinicplay.clinic.positions.position import Position
    from clinicplay.clinic.rules.routes import Route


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
            "scores": Plot("Scores by turn", partial(scores_plot, view, names)),
            "artifacts": Plot("Artifacts by turn", partial(artifacts_plot, view, names)),
        }
    from clinicplay.pictures.clinic.plots import course, scores

    scores_title = "Final scores by source" if game.is_over else "Scores if it ended now"
    return {
        "popularity": Plot("Popularity by round", partial(course, view, "popularity", names)),
        "money": Plot("Money by round", partial(course, view, "money", names)),
        "time": Plot("Time by round", partial(course, view, "time", names)),
        "scores": Plot(scores_title, partial(scores, view, names)),
    }


def figure(
    source: "Game | Position", name: str | None = None, *, seat: str = "p1", route: "Route | None" = None
) -> "go.Figure":
    """One figure of a game or a position; without a name, its first.

    A clinic's are `3d` and `graph`, of one `seat` and with a `route` of a position drawn on them.
    """
    from clinicplay.clinic.model.state import ClinicState
    from clinicplay.clinic.positions.position import Position

    if not isinstance(source, Game | Position):
        raise BadInput(f"A figure is made of a game or a position, not of {quoted(source)}.")
    plots = course_plots(source) if isinstance(source, Game) else {}
    if isinstance(state := source.state, ClinicState):
        if seat not in state.players:
            raise unknown("seat", seat, state.players)
        plots |= _clinic_plots(state.players[seat], route)
    plot = plots.get(slug(str(name or next(iter(plots)))))
    if plot is None:
        raise BadInput(f"There is no figure {quoted(name)}. Choose {listed(plots, 'or')}.")
    return plot.make().update_layout(title_text=plot.title, margin_t=50)


def _clinic_plots(player: "Player", route: "Route | None") -> dict[str, Plot]:
    from clinicplay.pictures.clinic.solid import clinic_3d, graph_plot

    path = [place.replace(" ", "-") for place in route.path] if route else []
    return {
        "3d": Plot("The clinic", partial(clinic_3d, player, path)),
        "graph": Plot("Steps and rides", partial(graph_plot, player, path)),
    }
