"""The widgets that show a game and let it be played. Each is one of the table's parts, on a game of the user's own."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import htpy as h
import ipywidgets
import traitlets

from clinicplay.classroom.sharing.seat import Seat
from clinicplay.core.errors import BadInput
from clinicplay.core.game import AnyBot
from clinicplay.core.timeline import Node
from clinicplay.core.words import listed, quoted, unknown
from clinicplay.pictures.figures import board_values
from clinicplay.pictures.heat import Values
from clinicplay.public.game import Game
from clinicplay.public.opening import new_game
from clinicplay_widgets.components.sharing.controller import controller_for
from clinicplay_widgets.components.sharing.frame import frame_for
from clinicplay_widgets.components.table import moments
from clinicplay_widgets.components.table.controller import Controller
from clinicplay_widgets.components.table.frame import Frame
from clinicplay_widgets.components.table.log import LogPanel
from clinicplay_widgets.components.table.prompt import Prompt
from clinicplay_widgets.runtime.widget import GameWidget

if TYPE_CHECKING:
    from clinicplay.clinic.positions.position import Position


class Table(GameWidget):
    """The whole table of the app, on your own game: `Table(game, bots={"p2": "greedy"})`.

    `bots` become the game's. They answer the moves that are made at this table, and otherwise wait for Continue.
    """

    def __init__(self, game: Game, bots: Mapping[str, AnyBot] | None = None, **traits: Any) -> None:
        if bots is not None:
            self._as_game(game).bots = bots
        self._frames: tuple[Game, Frame] | None = None
        super().__init__(game=game, **traits)

    def render(self) -> h.Node:
        if self._frames is None or self._frames[0] is not self.game:
            self._frames = self.game, frame_for(self.app, self.game)
        return self._frames[1].render()


class Board(GameWidget, ipywidgets.ValueWidget):  # type: ignore[misc]
    """A game's board, to play on by clicking; or a Clinic position, to look at.

    Traits, all of which can be set:
    - `game`: the game or position on show.
    - `seat`: whose view it is. With None, that of the person to move.
    - `selected`: the place last clicked, such as "b1". It is also the `value` that `interact` reads.
    - `values`: a number for any of the places, which colours them.
    - `playable`: if false, a click only selects.
    - `panels`: the only parts to show, such as `["clinic"]`. With None, those that don't fit are in tabs.
    """

    seat = traitlets.Unicode(None, allow_none=True)
    selected = traitlets.Unicode(None, allow_none=True).tag(sync=True)
    values: Any = traitlets.Any()
    playable = traitlets.Bool(True)
    panels: Any = traitlets.Any()

    def __init__(
        self,
        game: "Game | Position",
        seat: str | None = None,
        *,
        values: Values | None = None,
        panels: Iterable[str] | None = None,
        **traits: Any,
    ) -> None:
        self._shown: object = None
        super().__init__(game=game, **traits)
        self.seat, self.values, self.panels = seat, values, panels
        traitlets.link((self, "selected"), (self, "value"))

    def render(self) -> h.Node:
        controller = self._controller()
        board, game, is_a_game = controller.board, controller.game, controller.game is self.game
        controller.fixed_seat = self.seat
        controller.keep_up()
        plays = is_a_game and self.playable
        board.values = self._checked(self.values, controller.viewer)
        board.selected = self.selected
        board.panels = ("players", "clinic") if self.panels is None and not is_a_game else self.panels
        picture = board.show(game, controller.viewer, active=plays and controller.awaits_a_person)
        return h.div(class_=["table-play", game.kind.name], tabindex="-1", data_keeps_focus=True)[
            is_a_game and Prompt(controller).render(has_controls=plays), picture
        ]

    def _controller(self) -> Controller:
        if self._shown is not self.game:
            given: Any = self.game
            controller = controller_for(
                self.app, given if isinstance(given, Game) else new_game("clinic", position=given, seed=0)
            )
            controller.covers_secrets = False
            controller.board.fits = True
            controller.board.on_select = self._select
            controller.board.shows_main_board = controller.game is given
            self._shown, self._current_controller = given, controller
        return self._current_controller

    def _select(self, place: str) -> None:
        self.selected = place

    def _as_game(self, given: object) -> Any:
        from clinicplay.clinic.positions.position import Position

        if not isinstance(given, Game | Position):
            raise BadInput(f"Board needs a game or a position, not {quoted(given)}.")
        return given

    def _checked(self, values: Values | None, seat: str | None) -> dict[str, float]:
        return {} if values is None else board_values(self.game, seat or self.game.state.seats[0], values)

    @traitlets.validate("seat")
    def _check_seat(self, proposal: Any) -> Any:
        return known_seat(self.game, proposal["value"])

    @traitlets.validate("panels")
    def _check_panels(self, proposal: Any) -> list[str] | None:
        given, known = proposal["value"], self._controller().board.all_panels
        if given is None:
            return None
        names = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        if not names:
            raise BadInput(f"panels names no part to show. There are {listed(known)}.")
        for name in names:
            if name not in known:
                raise unknown("panel", name, known)
        return names

    @traitlets.observe("game")
    def _keep_known_panels(self, _change: object) -> None:
        if self.panels and not set(self.panels) <= set(self._controller().board.all_panels):
            self.panels = None

    @traitlets.validate("values")
    def _check_values(self, proposal: Any) -> dict[str, float] | None:
        given = proposal["value"]
        # An iterator, as networkx gives, can be read only once.
        values = given if given is None or hasattr(given, "__len__") or not hasattr(given, "__next__") else list(given)
        checked = self._checked(values, self.seat)
        return None if values is None else values if isinstance(values, dict) else checked


class Log(GameWidget):
    """What has happened in a game, each line with its rule. With a `seat`, that seat's secrets are shown too."""

    seat = traitlets.Unicode(None, allow_none=True)

    def __init__(self, game: Game, seat: str | None = None, **traits: Any) -> None:
        self._panel = LogPanel()
        self._shown: Node | None = None
        self._news_after = 0
        super().__init__(game=game, **traits)
        self.seat = seat

    def render(self) -> h.Node:
        now = self.game.timeline.current
        if now is not self._shown:
            shared = moments.shared_depth(self._shown or now, now)
            self._shown, self._news_after = now, now.depth if shared < 0 else shared
        seat = self.game.seat if isinstance(self.game, Seat) else self.seat
        return self._panel.render(self.game, seat, self._news_after)

    @traitlets.validate("seat")
    def _check_seat(self, proposal: Any) -> Any:
        return known_seat(self.game, proposal["value"])


def known_seat(game: Game, seat: str | None) -> str | None:
    if seat is not None and seat not in game.state.seats:
        raise unknown("seat", seat, game.state.seats)
    return seat
