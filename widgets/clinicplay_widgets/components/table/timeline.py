"""The timeline on show: a slider along the present line of play, its branches, and the user's notes."""

import htpy as h

from clinicplay.core.events import seen_by
from clinicplay.core.rounds import round_title
from clinicplay.core.seats import CHANCE, seat_title
from clinicplay.core.timeline import Node
from clinicplay.core.words import capitalised
from clinicplay.public.game import Game
from clinicplay_widgets.components.table.controller import Controller
from clinicplay_widgets.components.table.moments import future, moments, waits_at
from clinicplay_widgets.runtime import kit, on_change, on_click, on_input
from clinicplay_widgets.runtime.painting import stylesheets_of

NOTE_DRAFT = "note "
_NEARBY = 3
_LONGEST_NOTE = 2000


class TimelinePanel:
    def __init__(self, controller: Controller, *, is_public: bool = False) -> None:
        """A public one names no seat's secret, whoever is to move."""
        self._controller = controller
        self._game = controller.game
        self._is_public = is_public

    def render(self) -> h.Node:
        return h.div(".timeline.stack")[stylesheets_of(self), self._slider(), self._particulars()]

    def render_folded(self, buttons: h.Node) -> h.Node:
        """The slider and some buttons, with the rest a click away."""
        state = self._game.state
        when = "the end" if self._game.is_over else f"{round_title(self._game, state.round)}, {state.phase}"
        return h.div(".timeline.stack")[
            stylesheets_of(self),
            self._slider(f" · {when}" if state.round else ""),
            buttons,
            h.details[h.summary["Moves, notes and branches"], h.div(".stack")[self._particulars()]],
        ]

    def _slider(self, more: str = "") -> h.Node:
        line = moments(self._game)
        here = line.index(self._game.timeline.current)
        slider = h.input(on_change(self._slide), type="range", min="0", max=str(len(line) - 1), value=str(here))
        return kit.field(f"Move {here} of {len(line) - 1}{more}", slider)

    def _particulars(self) -> h.Node:
        now, line = self._game.timeline.current, moments(self._game)
        viewer, here = None if self._is_public else self._controller.viewer, line.index(now)
        nearby = list(enumerate(line))[max(0, here - _NEARBY) : here + _NEARBY + 1]
        note = h.textarea(
            on_input(self._write_note, now.number),
            data_draft=f"{NOTE_DRAFT}{now.number}",
            rows=2,
            maxlength=_LONGEST_NOTE,
        )[now.note]
        return [
            h.div[(self._link(node, f"{index}. {self._label(node, viewer)}") for index, node in nearby)],
            h.div(data_key=f"note {now.number}")[kit.field("Your note on this moment", note)],
            self._branches(viewer),
            self._notes(),
        ]

    def _branches(self, viewer: str | None) -> h.Node:
        line = [*self._game.timeline.current.line(), *future(self._game)]
        on_line = set(line)
        others = [child for node in line for child in node.children if child not in on_line]
        links = [self._link(node, f"{self._when(node)}: {self._label(node, viewer)}") for node in others]
        return h.div(".branches")[
            h.h2["Other branches"],
            links or h.p(".muted.small")["Go back and play differently, and the line that you left is kept here."],
        ]

    def _notes(self) -> h.Node:
        noted = [node for node in self._game.timeline.nodes if node.note]
        links = [self._link(node, f"{self._when(node)}: {node.note}") for node in noted]
        return h.div(".notes")[h.h2["Notes"], links] if noted else None

    def _link(self, node: Node, text: str) -> h.Element:
        current = "step" if node is self._game.timeline.current else None
        return h.button(".moment", on_click(self._go_to, node.number), type="button", aria_current=current)[text]

    def _when(self, node: Node) -> str:
        return round_title(self._game, (node.parent or node).round)

    def _label(self, node: Node, viewer: str | None) -> str:
        """The decision that led to a moment, as far as the viewer saw it."""
        while node.parent and not waits_at(self._game, node.parent):
            node = node.parent
        if node.parent is None or node.move is None or node.seat is None:
            return "The start"
        if events := seen_by(viewer, node.events):
            return events[0].sentence(self._game.names)
        if node.seat == CHANCE:
            return "A roll or a draw"
        who = capitalised(seat_title(node.seat, self._game.names))
        if node.seat != viewer:
            return f"{who} decides"
        return f"{who}: {self._game.timeline.describe(node)}"

    def _go_to(self, number: int) -> None:
        self._controller.go_to(self._game.timeline.nodes[number])

    def _slide(self, text: str) -> None:
        line = moments(self._game)
        self._controller.go_to(line[min(int(text), len(line) - 1)])

    def _write_note(self, number: int, text: str) -> None:
        write_note(self._game, number, text)


def write_note(game: Game, number: int, text: str) -> None:
    game.timeline.nodes[number].note = text.strip()[:_LONGEST_NOTE]
    game.notify()
