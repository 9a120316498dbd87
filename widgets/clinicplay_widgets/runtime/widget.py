"""The base of every widget: an ipywidgets widget that shows a screen, and repaints when Python changes something."""

import threading
import time
from importlib.resources import files
from pathlib import Path
from typing import Any, ClassVar

import anywidget
import htpy as h
import traitlets

from clinicplay.classroom.sharing.seat import Seat
from clinicplay.core.errors import BadInput
from clinicplay.core.words import quoted
from clinicplay.public.game import Game
from clinicplay_widgets.runtime import still
from clinicplay_widgets.runtime.exchange import Exchange
from clinicplay_widgets.runtime.following import follow
from clinicplay_widgets.runtime.painting import region, shared_css, stylesheets_of
from clinicplay_widgets.runtime.screen import Screen

_STATIC = Path(__file__).parent / "static"
_PLOT_THEME = files("clinicplay") / "server/static/plot_theme.js"
_SCRIPTS = ("morph.js", "events.js", "keys.js", "place.js", "figures.js", "storage.js", "exchange.js", "view.js")
# A loop in a cell may change a game thousands of times, so a widget rests between repaints.
_LEAST_REST_SECONDS = 0.05
_REST_FOR_EACH_SECOND_PAINTED = 20
# JupyterLab hands over a widget's messages in a thread of their own, while a cell may be running.
_lock = threading.RLock()


class ScreenWidget(anywidget.AnyWidget):
    """Carries the messages between a screen and its views."""

    _esm = "\n".join(path.read_text(encoding="utf-8") for path in (_PLOT_THEME, *map(_STATIC.joinpath, _SCRIPTS)))
    _css = shared_css()
    _role = traitlets.Unicode("widget").tag(sync=True)
    _keeps = traitlets.Unicode().tag(sync=True)
    """On a served page, the browser keeps those keys of a widget's storage that have this text in them."""

    _answering: ClassVar["ScreenWidget | None"] = None
    _due: ClassVar[dict["ScreenWidget", None]] = {}
    _is_on_show = _is_nudged = False
    _rested_at = 0.0

    def __init__(self, screen: Screen, **traits: Any) -> None:
        self.app = screen
        self._exchange = Exchange(screen)
        super().__init__(**traits)
        self.on_msg(self._answer)

    def refresh(self) -> None:
        """Paint again. A change to a trait, or to the widget's game, does this by itself."""
        with _lock:
            if not self._is_on_show or ScreenWidget._answering is self:
                return
            self.app.clear_notices()
            if ScreenWidget._answering:
                self._due[self] = None
            else:
                self._repaint()

    def close(self) -> None:
        """Take the widget off the page, and end its work."""
        with _lock:
            if hasattr(self, "app"):
                self.app.abandon_jobs()
                self._set_on_show(False)
        super().close()

    def _set_on_show(self, is_on_show: bool) -> None:
        self._is_on_show = is_on_show
        self.app.listeners.on_news = self._hear_news if is_on_show else None
        if not is_on_show:
            self.app.listeners.stop()

    def _hear_news(self) -> None:
        with _lock:
            self._nudge()

    def _answer(self, _widget: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        with _lock:
            self._is_nudged = False
            if message["kind"] == "bye":
                # A view that was closed with its browser tab never said so. Any that is left answers the nudge.
                self._exchange.forget(message["view"])
                self._set_on_show(False)
                self._nudge()
                return
            if not self._is_on_show:
                self._set_on_show(True)
            ScreenWidget._answering = self
            try:
                self.send(*self._exchange.answer(message, [bytes(buffer) for buffer in buffers]))
            finally:
                ScreenWidget._answering = None
            # The widget that was clicked has gone first.
            while self._due:
                other = next(iter(self._due))
                del self._due[other]
                other._repaint()

    def _repaint(self) -> None:
        if (start := time.monotonic()) < self._rested_at:
            self._nudge()
            return
        self.send(self._exchange.update())
        end = time.monotonic()
        self._rested_at = end + max(_LEAST_REST_SECONDS, min(0.3, (end - start) * _REST_FOR_EACH_SECOND_PAINTED))

    def _nudge(self) -> None:
        """Have the views ask for an update, which they get when the kernel is free."""
        if not self._is_nudged:
            self._is_nudged = True
            self.send({"nudge": True})


class Widget(ScreenWidget):
    """Override `render`, and give components `self.app`. A CSS file named like the subclass's module is used."""

    description = traitlets.Unicode(help="The name that `interact` gives the widget. It isn't shown.")

    def __init__(self, **traits: Any) -> None:
        for name in traits.keys() - self.trait_names():
            raise BadInput(f"{type(self).__name__} takes no argument called {quoted(name)}.")
        super().__init__(Screen(self._dressed), **traits)
        self.add_class(f"cp-{type(self).__name__.lower()}")
        still.offer_for_boxes()

    def render(self) -> h.Node:
        """The widget as it now is."""
        raise NotImplementedError

    def notify_change(self, change: Any) -> None:
        super().notify_change(change)
        if not change["name"].startswith("_") and change["name"] not in ("comm", "layout"):
            self.refresh()

    def _dressed(self) -> h.Node:
        return h.div(".cp-content")[stylesheets_of(self), region("widget", self.render)]

    def _still(self) -> str:
        """The widget as HTML that needs no kernel and no script."""
        return still.picture(self._dressed)

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        """Beside the live widget goes a still one, for a git host or a reader with no kernel."""
        bundle = super()._repr_mimebundle_(**kwargs) if self.comm else None
        return still.beside(bundle, self._still()) if bundle and still.is_wanted() else bundle

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


class GameWidget(Widget):
    """A widget that follows a game. It observes the game only while it is on show, so a cell may be run for ever."""

    game: Game = traitlets.Any(help="The game on show. Set it to show another.")  # type: ignore[assignment]
    _followed: Game | None = None

    def game_changed(self) -> None:
        """Called before the repaint when the game has changed or been replaced, if the widget is following it."""

    @traitlets.validate("game")
    def _check_game(self, proposal: Any) -> Any:
        return self._as_game(proposal["value"])

    def _as_game(self, given: object) -> Any:
        if not isinstance(given, Game):
            raise BadInput(f"{type(self).__name__} needs a game, not {quoted(given)}.")
        return given

    @traitlets.observe("game")
    def _change_games(self, _change: object) -> None:
        self.app.abandon_jobs()
        self._follow()

    def _dressed(self) -> h.Node:
        if isinstance(self.game, Seat):
            follow(self.app, self.game)
        return super()._dressed()

    @property
    def _needs_news(self) -> bool:
        return self._is_on_show

    def _set_on_show(self, is_on_show: bool) -> None:
        super()._set_on_show(is_on_show)
        self._follow()

    def _follow(self) -> None:
        wanted = self.game if self._needs_news and isinstance(self.game, Game) else None
        if wanted is self._followed:
            return
        if self._followed:
            self._followed.unobserve(self._hear)
        self._followed = wanted
        if wanted:
            wanted.observe(self._hear)
            self.game_changed()

    def _hear(self, _game: Game) -> None:
        self.game_changed()
        self.refresh()
