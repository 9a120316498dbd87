"""The page that a shared table's links open: the host's links, a seat's table, or the spectators'."""

import htpy as h

from clinicplay.classroom.room import current_room
from clinicplay.classroom.sharing.hosting import SharedTable, open_shared
from clinicplay.classroom.sharing.seat import Seat
from clinicplay.classroom.sharing.stored import NoSuchTable
from clinicplay.core.errors import BadInput
from clinicplay.core.seats import seat_title
from clinicplay_widgets.app.page import Page
from clinicplay_widgets.app.routes import GAME_TITLES, SHARED
from clinicplay_widgets.app.shared_games import browser_id, remember, shared_list
from clinicplay_widgets.app.shell import Shell
from clinicplay_widgets.components.sharing.controller import SeatController
from clinicplay_widgets.components.sharing.frame import SeatFrame
from clinicplay_widgets.components.sharing.links import LinksPanel
from clinicplay_widgets.runtime import href, kit


class SharedPage(Page):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self._opened: HostView | SeatView | None = None
        self._fault = ""

    def open(self, query: dict[str, str]) -> None:
        self._opened, self._fault = None, ""
        if not (current_room() and (key := query.get("key"))):
            return
        try:
            handle = open_shared(key)
            self._opened = (
                SeatView(self.app, handle, key) if isinstance(handle, Seat) else HostView(self.app, handle, key)
            )
        except BadInput as error:
            self._fault = str(error)

    def change_learner(self) -> None:
        if isinstance(self._opened, SeatView):
            self._opened.sit_down()
            # Or the keyboard would pass from the name to the board, where a second Enter is a move.
            self.app.scroll_to_top()

    def render(self) -> h.Node:
        self.title = ""
        try:
            if self._opened:
                page, self.title = self._opened.render(), self._opened.title
                return page
        except NoSuchTable as error:
            self._opened, self._fault = None, str(error)
        return h.div(".stack.narrow")[
            kit.heading(SHARED.title, SHARED.summary),
            self._fault and h.div(role="alert")[kit.notice(self._fault, "warning")],
            shared_list(self.app),
            _how_to_share() if current_room() else _how_to_get_sharing(),
        ]


def _how_to_share() -> h.Node:
    return kit.panel(
        "Share a game",
        h.p["Set up a new game and press Play across devices, or press Share at the table of any game."],
        h.div(".row")[(kit.link_button(title, href(game, new="yes")) for game, title in GAME_TITLES.items())],
    )


def _how_to_get_sharing() -> h.Node:
    return kit.panel(
        "Sharing needs a classroom",
        h.p["This clinicplay serves only you, and keeps no file. To let other devices in, stop it and start it with:"],
        h.p[h.code["clinicplay serve --classroom"]],
        h.p[
            "Open the link that it prints, and press Share at any table. Each seat then gets a link and a QR code. "
            "To share a game that you have begun here, download it first, and open that file there."
        ],
    )


class HostView:
    def __init__(self, app: Shell, table: SharedTable, key: str) -> None:
        self._app, self._table = app, table
        self._panel = LinksPanel(app, table, lambda key: href("shared", key=key))
        self._is_doomed = False
        self.title = f"{table.spectators.kind.title}, shared"
        remember(app, key)

    def render(self) -> h.Node:
        lead = (
            "Give each player the link or the code of their seat. The first browser to open it takes the seat, "
            "and everyone is told if another opens it too. Home leads back to this page."
        )
        return h.div(".stack")[kit.heading(self.title, lead), self._panel.render(), self._deleting()]

    def _deleting(self) -> h.Node:
        if not self._is_doomed:
            return h.div[kit.button("Delete this table…", self._ask, True, quiet=True)]
        return h.div(".row")[
            h.span["Delete it for good, for everyone?"],
            kit.button("Keep", self._ask, False),
            kit.button("Yes, delete", self._delete, primary=True),
        ]

    def _ask(self, is_doomed: bool) -> None:
        self._is_doomed = is_doomed

    def _delete(self) -> None:
        self._table.delete()
        self._app.go("shared")
        self._app.notify("The table is deleted.", "success")


class SeatView:
    def __init__(self, app: Shell, seat: Seat, key: str) -> None:
        self._app, self._seat, self._key = app, seat, key
        self._controller = SeatController(app, seat)
        self._frame = SeatFrame(self._controller)
        self.sit_down()

    @property
    def title(self) -> str:
        return "Your turn · " * self._seat.is_to_move + self._seat.kind.title

    def render(self) -> h.Node:
        if not self._is_admitted:
            return self._taken()
        self._controller.keep_up()
        elsewhere = "This seat’s last move was made in another tab or browser."
        ending = [
            kit.button("See what decided it", self._keep, "review"),
            kit.button("Keep a copy", self._keep, None, title="Save it in this browser, to step through or branch"),
        ]
        table = self._frame.render(ending=ending, note=self._controller.was_moved_elsewhere and h.p[elsewhere])
        return h.div(class_={"watching": self._seat.seat is None})[self._name_form(), h.div(data_key="table")[table]]

    def _name_form(self) -> h.Node:
        """A seat's code may be the first that a pupil scans. The game doesn't wait for their name."""
        seat, learner = self._seat, self._app.learner
        return seat.seat and seat.seat not in seat.names and learner.needs_name and learner.name_form()

    def sit_down(self, even_if_taken: bool = False) -> None:
        seat = self._seat
        self._is_admitted = seat.seat is None or seat.admit(
            browser_id(self._app), self._app.learner.current_pupil(), even_if_taken=even_if_taken
        )
        if self._is_admitted and seat.seat:
            remember(self._app, self._key)

    def _taken(self) -> h.Node:
        who = seat_title(str(self._seat.seat), self._seat.names)
        return h.div(".stack.narrow")[
            kit.heading("This seat is taken"),
            h.p[
                f"The seat of {who} has been opened in another browser. If it is yours and you have changed devices, "
                "carry on here. Everyone at the table will be told that it has been opened in one more browser."
            ],
            h.div(".row")[
                kit.button("It is mine: carry on here", self.sit_down, True, primary=True),
                kit.link_button("Leave it", href("home")),
            ],
        ]

    def _keep(self, route: str | None) -> None:
        self._app.open_game(self._seat.copy(), route, origin="Of a game at a shared table")
