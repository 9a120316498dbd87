"""The layout of a game in progress: phase track, prompt, board, side panel and plots."""

from __future__ import annotations

from typing import TYPE_CHECKING

import htpy as h

from clinicplay.pictures.figures import course_plots
from clinicplay_widgets.components.table.history import History
from clinicplay_widgets.components.table.log import Log
from clinicplay_widgets.components.table.prompt import Prompt
from clinicplay_widgets.components.table.seats import Seating
from clinicplay_widgets.components.table.sitting import Sitting
from clinicplay_widgets.shell import figure, href, kit, region
from clinicplay_widgets.shell.saved_games import round_title

if TYPE_CHECKING:
    from clinicplay_widgets.components.table.page import TablePage

_TABS = {"log": "Log", "timeline": "Timeline", "moves": "Moves", "seats": "Seats"}
_SAID_ASSUMED = "said assumed"


class Frame:
    def __init__(self, page: TablePage, sitting: Sitting) -> None:
        self._page = page
        self._sitting = sitting
        self._game = sitting.game
        self._tab = "log"
        self._prompt, self._log = Prompt(page.app, sitting), Log()
        self._history, self._seating = History(sitting), Seating(sitting)

    def render(self) -> h.Node:
        page, sitting, game, viewer = self._page, self._sitting, self._game, self._sitting.viewer
        board = sitting.board.show(game, viewer, active=not sitting.goal and game.to_move not in sitting.bots)
        side = h.div(".panel.side-panel")[
            kit.tabs(_TABS, self._tab, self._open_tab),
            region("side", h.div(".tab", data_key=self._tab)[self._side(viewer)]),
        ]
        return h.div(class_=["table", page.game_name])[
            h.div(".table-head")[h.h1[page.kind.title], self._phase_track(), self._actions()],
            self._assumed_values(),
            h.div(".table-body")[
                h.div(".table-play", tabindex="-1", data_keeps_focus=True)[self._prompt.render(), board],
                h.div(".table-side")[self._prompt.transport(), side],
                h.div(".table-below.stack")[region("below", page.below(game, viewer)), self._plots(viewer)],
            ],
        ]

    def _phase_track(self) -> h.Node:
        state = self._game.state
        now = None if self._game.is_over else state.phase
        phases = (
            h.li(aria_current="step" if phase == now else None)[self._page.phase_title(phase)]
            for phase in self._game.kind.phases
        )
        return h.div(".phase-track")[
            state.round > 0 and h.b[round_title(self._game, state.round)], h.ol(aria_label="Phases")[phases]
        ]

    def _actions(self) -> h.Node:
        return h.div(".table-actions")[
            self._page.actions(self._game),
            kit.link_button("Review", href("review", game=self._sitting.saved.id), title="Open in Game review"),
            kit.button("Download", self._download, title="Download the record of this game"),
            kit.upload_button("Open…", self._page.open_record),
            kit.link_button("New game", href(self._page.game_name, new="yes")),
        ]

    def _assumed_values(self) -> h.Node:
        storage, name = self._page.app.storage, self._page.game_name
        key = f"{_SAID_ASSUMED}:{name}"
        if storage.get(key) or all(setting.provenance != "assumed" for setting in self._game.rules.settings().values()):
            return None
        text = h.span[
            "These rules are a reconstruction, and some values are marked ",
            kit.provenance_badge("assumed"),
            ". If you own the box, ",
            h.a(href=href("rule-set", game=name))["check and correct them"],
            ".",
        ]
        return kit.notice(
            h.div(".row.spread")[text, kit.button("Got it", storage.set, key, True, quiet=True)], "warning"
        )

    def _side(self, viewer: str | None) -> h.Node:
        if self._tab == "timeline":
            return self._history.render(viewer)
        if self._tab == "seats":
            return self._seating.render()
        if self._tab == "moves":
            board = self._sitting.board
            about = "Every legal move:" if board.moves else "Your legal moves are listed here when you are to move."
            return [h.p(".muted.small")[about], h.div(".all-moves")[map(board.move_button, board.moves)]]
        return self._log.render(self._game, viewer, self._sitting.news_after)

    def _plots(self, viewer: str | None) -> h.Node:
        game = self._game
        key = (self._sitting.saved.id, game.timeline.current.number, viewer, game.names)
        return h.div(".grid", style="--column:24em")[
            (kit.panel(title, figure(title, make, key=key, label=title)) for title, make in course_plots(game).values())
        ]

    def _open_tab(self, tab: str) -> None:
        self._tab = tab

    def _download(self) -> None:
        game = self._game
        self._page.app.download(f"{game.kind.name}-{game.seed}.json", game.record().text(), "application/json")
