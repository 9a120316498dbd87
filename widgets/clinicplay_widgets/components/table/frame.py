"""The layout of a game in progress: phase track, prompt, board, side panel and plots."""

from collections.abc import Callable

import htpy as h

from clinicplay.core.moves import Move
from clinicplay.core.rounds import round_title
from clinicplay.core.state import REVISION
from clinicplay.core.words import capitalised
from clinicplay.pictures.figures import Plot, course_plots
from clinicplay_widgets.components.advice_panel import AdvicePanel
from clinicplay_widgets.components.table.controller import Controller
from clinicplay_widgets.components.table.log import LogPanel
from clinicplay_widgets.components.table.offer import offered
from clinicplay_widgets.components.table.prompt import Prompt
from clinicplay_widgets.components.table.seats import SeatsPanel
from clinicplay_widgets.components.table.timeline import TimelinePanel
from clinicplay_widgets.components.table.transport import Transport
from clinicplay_widgets.runtime import figure, kit, on_change, region
from clinicplay_widgets.runtime.painting import stylesheets_of

Tab = tuple[str, Callable[[], h.Node]]
# These plots have something to show from the first move.
_FIRST_BESIDE = ("money", "artifacts")


class Frame:
    """The `Table` widget is this alone. A page of the app adds what leads to other pages."""

    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._game = controller.game
        self._prompt, self._transport, self._log = Prompt(controller), Transport(controller), LogPanel()
        self._advice = AdvicePanel(controller.app, self._try)
        self._timeline, self._seats_panel = TimelinePanel(controller), SeatsPanel(controller)
        self._tab = "log"
        self._plot_beside = ""

    def render(self, *, actions: h.Node = None, ending: h.Node = None, note: h.Node = None) -> h.Node:
        """`actions` go beside Download, `ending` in the prompt once the game is over, and `note` under the heading."""
        controller, game = self._controller, self._game
        controller.keep_up()
        board = controller.board.show(game, controller.viewer, active=controller.awaits_a_person)
        if self._tab not in (tabs := self._tabs()):
            self._open_tab("log")
        side = h.div(".panel.side-panel")[
            kit.tabs({name: title for name, (title, _) in tabs.items()}, self._tab, self._open_tab),
            region("side", h.div(".tab", data_key=self._tab)[tabs[self._tab][1]()]),
        ]
        plot_beside, plots_below = self._plots()
        return h.div(class_=["table", game.kind.name])[
            stylesheets_of(self),
            h.div(".table-head")[
                h.h1[game.kind.title], self._phase_track(), h.div(".table-actions")[self._download_button(), actions]
            ],
            h.div(".table-notes")[self._notes(), note, offered(controller)],
            h.div(".table-body")[
                h.div(".table-play", tabindex="-1", data_keeps_focus=True)[self._prompt.render(ending), board],
                h.div(".table-side")[self._controls(), plot_beside, side],
                h.div(".table-below.stack")[region("below", controller.board.below()), plots_below],
            ],
        ]

    def _tabs(self) -> dict[str, Tab]:
        controller = self._controller
        return {
            "log": ("Log", lambda: self._log.render(self._game, controller.viewer, controller.news_after)),
            "timeline": ("Timeline", self._timeline.render),
            "advice": ("Advice", self._advice_tab),
            "moves": ("Moves", self._all_moves),
            "seats": ("Seats", self._seats_panel.render),
        }

    def _controls(self) -> h.Node:
        return self._transport.render()

    def _download_button(self) -> h.Node:
        return kit.button("Download", self._download, title="Download the record of this game")

    def _phase_track(self) -> h.Node:
        state = self._game.state
        now = None if self._game.is_over else state.phase
        phases = (
            h.li(aria_current="step" if phase == now else None)[capitalised(phase.replace("-", " "))]
            for phase in self._game.kind.phases
        )
        return h.div(".phase-track")[
            state.round > 0 and h.b[round_title(self._game, state.round)],
            h.ol(aria_label="Phases")[phases],
            not self._game.is_over
            and "advice" in self._tabs()
            and h.span(".to-advice")[kit.button("What’s best?", self.go_to_advice)],
        ]

    def go_to_advice(self) -> None:
        self._open_tab("advice")
        self._controller.app.focus(".side-panel")

    def _try(self, moves: list[Move]) -> None:
        self._controller.play(moves)
        # On a phone the board is a long way above the advice.
        self._controller.app.focus(".table-play")

    def _notes(self) -> h.Node:
        if self._game.revision == REVISION:
            return None
        return h.p(".old-rules")[
            kit.badge(f"Revision {self._game.revision} of the rules"),
            " This game keeps the earlier rules that it was begun under. New games, and the rules that are cited, "
            "follow today’s.",
        ]

    def _advice_tab(self) -> h.Node:
        controller, mover = self._controller, self._game.to_move
        is_on_show = mover == controller.viewer or not (controller.people or controller.board.is_private(self._game))
        return self._advice.render(self._game, is_on_show and not controller.bots_play_until)

    def _all_moves(self) -> h.Node:
        board = self._controller.board
        about = "Every legal move:" if board.moves else "Your legal moves are listed here when you are to move."
        return [h.p(".muted.small")[about], h.div(".all-moves")[map(board.move_button, board.moves)]]

    def _plots(self) -> tuple[h.Node, h.Node]:
        """One plot is in sight beside the board, and the others are below it."""
        plots = course_plots(self._game)
        titles = {name: plot.title for name, plot in plots.items()}
        chosen = next(name for name in (self._plot_beside, *_FIRST_BESIDE, *plots) if name in plots)
        choice = h.select(on_change(self._choose_plot), aria_label="The plot beside the board")[
            kit.options(titles, chosen)
        ]
        beside = h.section(".panel.side-plot")[
            choice if len(plots) > 1 else h.h2[titles[chosen]], self._figure(plots.pop(chosen), None)
        ]
        below = [kit.panel(plot.title, self._figure(plot, 320)) for plot in plots.values()]
        return beside, bool(below) and h.div(".grid", style="--column:20em")[below]

    def _figure(self, plot: Plot, height: int | None) -> h.Node:
        game = self._game
        key = (id(game), game.timeline.current.number, game.names)
        return figure(plot.title, plot.make, key=key, label=plot.title, height=height)

    def _choose_plot(self, name: str) -> None:
        self._plot_beside = name

    def _open_tab(self, tab: str) -> None:
        self._tab = tab
        if tab != "advice":
            self._advice.leave()

    def _download(self) -> None:
        game = self._game
        app, record = self._controller.app, game.record()
        name = f"{game.kind.name}-{game.seed if game.is_over else 'unfinished'}.json"
        app.download(name, record.text(), "application/json")
        if game.bots.keys() - record.bots.keys():
            app.notify("A record holds no code, so your own bot is left out: a person will play its seat.", "warning")
