"""The widget that steps through a game with notes."""

from collections.abc import Callable, Sequence
from functools import partial
from numbers import Real
from typing import Any, get_args

import htpy as h
import traitlets

from clinicplay.core import files
from clinicplay.core.errors import BadInput
from clinicplay.core.stops import Pace
from clinicplay.core.words import quoted, slug, unknown
from clinicplay.pictures.course import GAUGES, Gauge
from clinicplay.pictures.figures import board_values, figure
from clinicplay.pictures.heat import Values
from clinicplay.public.game import Game
from clinicplay.public.opening import load
from clinicplay_widgets.components.game_widgets import known_seat
from clinicplay_widgets.components.walkthrough.reader import Reader
from clinicplay_widgets.components.walkthrough.story import Bound, Story
from clinicplay_widgets.runtime.widget import Widget

PlotChoice = str | Sequence[str] | Callable[[Game], Any] | None


class Walkthrough(Widget):
    """Steps through the recorded line of a game or a record, with its notes. It never changes your game.

    - `seat`: whose view it is. With None, only what everyone saw is shown.
    - `start`, `end`: the part to show, each a step of the whole game, or words such as "Move" or "round 2, Admin".
    - `stops`: "moves"; "phases" for only the notes and the end of each phase; or "notes" for the notes alone.
    - `plot`: one name or several, such as "money"; or a function from the game to a plotly figure.
    - `values`: a number for any of the places, which colours them.

    Traits: set `step` (from 1) or `phase` to go there, and `game` to tell another. `steps` is the last step.
    """

    game: Game = traitlets.Any()  # type: ignore[assignment]
    seat = traitlets.Unicode(None, allow_none=True)
    step: int = traitlets.Any(1)  # type: ignore[assignment]
    steps = traitlets.Int(1, read_only=True)
    phase: str = traitlets.Any("")  # type: ignore[assignment]

    def __init__(
        self,
        game: Game | files.File,
        seat: str | None = None,
        start: Bound = None,
        end: Bound = None,
        *,
        stops: Pace = "moves",
        plot: PlotChoice = None,
        values: Values | None = None,
        **traits: Any,
    ) -> None:
        if stops not in get_args(Pace):
            raise unknown("kind of stops", stops, get_args(Pace))
        self._part, self._plot, self._values = (start, end, stops), plot, values
        place = {name: traits.pop(name) for name in ("phase", "step") if name in traits}
        super().__init__(**traits)
        self._tell(_opened(game), seat)
        for name, value in place.items():
            setattr(self, name, value)

    def render(self) -> h.Node:
        return self._reader.render()

    def save_html(self, path: files.File) -> None:
        """Write one file that steps by the same keys and buttons, with no Python and no network."""
        files.write_text(path, self._reader.page())

    def _tell(self, game: Game, seat: str | None) -> None:
        story = Story(game, known_seat(game, seat), *self._part)
        values = board_values(game, story.followed[0], self._values)
        self.app.abandon_jobs()
        self._reader = Reader(self.app, story, _plot_of(game, story.followed[0], self._plot), values, self._catch_up)
        self._catch_up(game=game, seat=seat)

    def _catch_up(self, **more: object) -> None:
        """Observers hear only once all the traits agree."""
        stops, index = self._reader.story.stops, self._reader.index
        now = more | {"steps": len(stops), "step": index + 1, "phase": stops[index].when.phase}
        before = {name: getattr(self, name) for name in now}
        self._trait_values.update(now)
        for name, value in now.items():
            if value != before[name]:
                self._notify_trait(name, before[name], value)

    @traitlets.validate("game", "seat", "step", "phase")
    def _go(self, proposal: Any) -> Any:
        name, value, reader = proposal["trait"].name, proposal["value"], self._reader
        if name == "game":
            game = _opened(value)
            self._tell(game, self.seat if self.seat in game.seats else None)
        elif name == "seat":
            self._tell(self.game, value)
        elif name == "phase":
            reader.go_to(reader.story.start_of(reader.story.phase_named(value), reader.index))
        elif isinstance(value, Real) and not isinstance(value, bool) and float(value).is_integer():
            reader.go_to(int(float(value)) - 1)
        else:
            raise BadInput(f"A step is a whole number, not {quoted(value)}.")
        self.refresh()
        return getattr(self, name)


def _opened(given: object) -> Game:
    if files.is_file(given):
        return load(given)
    if not isinstance(given, Game):
        raise BadInput(f"Walkthrough needs a game or the path of a record, not {quoted(given)}.")
    return given


def _plot_of(game: Game, seat: str, plot: PlotChoice) -> Sequence[Gauge] | Callable[[Game], Any]:
    if plot is None or callable(plot):
        return plot or ()
    gauges = GAUGES[game.kind.name]
    if isinstance(plot, str) and slug(plot) not in gauges:
        figure(game, plot, seat=seat)
        return partial(figure, name=plot, seat=seat)
    names = list(plot) if isinstance(plot, list | tuple) else [plot]
    for name in names:
        if slug(str(name)) not in gauges:
            raise unknown("plot", name, gauges)
    return [gauges[slug(str(name))] for name in names]
