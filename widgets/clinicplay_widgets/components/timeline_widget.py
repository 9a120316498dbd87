"""The widget that goes to any moment of a game."""

from typing import Any

import htpy as h
import ipywidgets
import traitlets

from clinicplay.core.errors import BadInput
from clinicplay.core.words import quoted
from clinicplay.public.game import Game
from clinicplay_widgets.components.table.controller import Controller
from clinicplay_widgets.components.table.moments import moments
from clinicplay_widgets.components.table.timeline import TimelinePanel
from clinicplay_widgets.components.table.transport import Transport
from clinicplay_widgets.runtime.widget import GameWidget


class _Count(traitlets.Int):  # type: ignore[type-arg]
    """A trait that is read from the game, so it is right even while the widget isn't following the game."""

    def get(self, timeline: Any, cls: Any = None) -> int:
        return int(timeline._counts()[self.name])

    def set(self, timeline: Any, number: Any) -> None:
        if self.name == "last":
            raise traitlets.TraitError("last can be read, but not set.")
        timeline._go_to(number)

    def announce(self, timeline: Any, number: int) -> None:
        super().set(timeline, number)


class Timeline(GameWidget, ipywidgets.ValueWidget):  # type: ignore[misc]
    """A slider along a game's line of play, with Undo and Step, its notes and its branches.

    Traits:
    - `moment`: the decisions made so far on this line. Set it, or link it to an `ipywidgets.Play`, and the game goes
      there. It stops at either end, and plays no new move. It is also the `value` that `interact` reads.
    - `last`: the last moment of the line, for a Play's `max`.
    - `game`: the game on show.
    """

    moment = _Count().tag(sync=True)
    last = _Count().tag(sync=True)
    value = _Count()
    _is_observed = _has_been_shown = False

    def __init__(self, game: Game, moment: int | None = None, **traits: Any) -> None:
        self._parts: tuple[Game, TimelinePanel, Transport] | None = None
        super().__init__(game=game, **traits)
        if moment is not None:
            self.moment = moment

    def render(self) -> h.Node:
        if self._parts is None or self._parts[0] is not self.game:
            controller = Controller(self.app, self.game)
            controller.warns_of_hindsight = False
            self._parts = self.game, TimelinePanel(controller, is_public=True), Transport(controller, asks_first=False)
        _, panel, transport = self._parts
        return panel.render_folded(transport.render())

    def game_changed(self) -> None:
        for name, number in self._counts().items():
            getattr(type(self), name).announce(self, number)

    def observe(self, handler: Any, names: Any = traitlets.All, type: Any = "change") -> None:
        if self.game is not None and (names is traitlets.All or {"moment", "last", "value"} & {*_each(names)}):
            self._is_observed = True
            self._follow()
        super().observe(handler, names, type)

    @property
    def _needs_news(self) -> bool:
        """Before it is shown, whoever observes it must hear of each move. Once its cell is cleared, nobody need."""
        return self._is_on_show or (self._is_observed and not self._has_been_shown)

    def _set_on_show(self, is_on_show: bool) -> None:
        self._has_been_shown = True
        super()._set_on_show(is_on_show)

    def _counts(self) -> dict[str, int]:
        line = moments(self.game) if self.game else []
        now = line.index(self.game.timeline.current) if line else 0
        return {"last": max(len(line) - 1, 0), "moment": now, "value": now}

    def _go_to(self, number: Any) -> None:
        if isinstance(number, bool) or not hasattr(number, "__float__") or not float(number).is_integer():
            raise BadInput(f"A moment is a whole number, not {quoted(number)}.")
        line = moments(self.game)
        self.game.go_to(line[max(0, min(int(number), len(line) - 1))])
        self.game_changed()


def _each(names: Any) -> Any:
    return [names] if isinstance(names, str) else names
