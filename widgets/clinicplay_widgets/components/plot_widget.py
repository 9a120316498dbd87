"""The widget that shows a plotly figure, without the 5 MB that each `FigureWidget` brings."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import htpy as h
import traitlets

from clinicplay.core.errors import BadInput
from clinicplay.core.words import quoted, slug
from clinicplay.pictures import figures
from clinicplay.pictures.heat import Values
from clinicplay.public.game import Game
from clinicplay_widgets.runtime import figure as figure_box
from clinicplay_widgets.runtime.widget import GameWidget

if TYPE_CHECKING:
    import plotly.graph_objects as go

    from clinicplay.clinic.positions.position import Position

_IN_3D = ("3d", "graph")


class Plot(GameWidget):
    """A plotly figure that follows a game, or one of your own.

    - `Plot(game, "money")`: any name that `clinicplay.figure` takes, with its `seat` and `values`.
    - `Plot(game, function)`: `function(game)` returns a figure, and is called again when the game changes.
    - `Plot(figure)`: any plotly figure.

    `game`, `figure`, `seat` and `values` are traits: set one to draw something else. `refresh()` draws again.
    """

    figure: Any = traitlets.Any()
    seat = traitlets.Unicode("p1")
    values: Any = traitlets.Any()
    _drawings = 0

    def __init__(
        self,
        game: "Game | Position | go.Figure | None" = None,
        figure: "str | Callable[[Any], go.Figure] | go.Figure | None" = None,
        *,
        seat: str = "p1",
        values: Values | None = None,
        **traits: Any,
    ) -> None:
        if _is_a_figure(game) and figure is None:
            game, figure = None, game
        _check(self._as_game(game), figure, seat, values)
        super().__init__(game=game, figure=figure, seat=seat, values=values, **traits)

    def refresh(self) -> None:
        """Draw again: after a change to your figure, or to something else that your function reads."""
        self._drawings += 1
        super().refresh()

    def to_figure(self) -> "go.Figure":
        """The plotly figure that is on show."""
        if _is_a_figure(self.figure):
            return self.figure
        if not callable(self.figure):
            return figures.figure(self.game, self.figure, seat=self.seat, values=self.values)
        try:
            made = self.figure(self.game)
        except Exception as error:
            raise BadInput(f"The plot’s function failed. {type(error).__name__}: {error}") from error
        if not _is_a_figure(made):
            raise BadInput(f"The plot’s function must return a plotly figure, not {quoted(made)}.")
        return made

    def render(self) -> h.Node:
        if self.game is None and (self.figure is None or isinstance(self.figure, str)):
            return None
        moment = self.game.timeline.current.number if isinstance(self.game, Game) else None
        name = self.figure if isinstance(self.figure, str) else "figure"
        key = (self._drawings, moment)
        return figure_box(name, self.to_figure, key=key, label=f"A plot: {name}", height=None, flat=self._flat)

    def _flat(self) -> "go.Figure":
        if isinstance(self.figure, str) and slug(self.figure) in _IN_3D:
            return figures.figure(self.game, "board", seat=self.seat)
        return self.to_figure()

    def _as_game(self, given: object) -> Any:
        from clinicplay.clinic.positions.position import Position

        if not isinstance(given, Game | Position | None):
            raise BadInput(f"Plot needs a game, a position or a plotly figure, not {quoted(given)}.")
        return given

    @traitlets.validate("figure")
    def _check_figure(self, proposal: Any) -> Any:
        _check(self.game, proposal["value"], self.seat, None)
        return proposal["value"]


def _is_a_figure(thing: object) -> bool:
    return hasattr(thing, "to_plotly_json") and hasattr(thing, "layout")


def _check(game: Any, figure: object, seat: str, values: Values | None) -> None:
    if _is_a_figure(figure) or callable(figure) or (figure is None and values is None):
        return
    if not isinstance(figure, str | None):
        raise BadInput(f"A plot is of a figure’s name, a function or a plotly figure, not of {quoted(figure)}.")
    if values is not None or not isinstance(game, Game) or figure not in figures.course_plots(game):
        figures.figure(game, figure, seat=seat, values=values)
