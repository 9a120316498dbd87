"""The timeline on show: a slider along the present line of play, its branches, and the user's notes."""

import htpy as h

from clinicplay.core.events import seen_by
from clinicplay.core.seats import CHANCE, seat_title
from clinicplay.core.timeline import Node
from clinicplay.core.words import capitalised
from clinicplay_widgets.components.table.sitting import Sitting
from clinicplay_widgets.shell import kit, on_change, on_click
from clinicplay_widgets.shell.saved_games import round_title

_NEARBY = 3
_LONGEST_NOTE = 2000


class History:
    """Its moments are the start, and the position after each decision and the luck that followed it."""

    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._game = sitting.game

    def render(self, viewer: str | None) -> h.Node:
        now = self._game.timeline.current
        moments = self._moments()
        here = moments.index(now)
        nearby = list(enumerate(moments))[max(0, here - _NEARBY) : here + _NEARBY + 1]
        slider = h.input(on_change(self._slide), type="range", min="0", max=str(len(moments) - 1), value=str(here))
        note = h.textarea(on_change(self._write_note, now.number), rows=2, maxlength=_LONGEST_NOTE)[now.note]
        return h.div(".history.stack")[
            kit.field(f"Move {here} of {len(moments) - 1}", slider),
            h.div[(self._link(node, f"{index}. {self._label(node, viewer)}") for index, node in nearby)],
            h.div(data_key=f"note {now.number}")[kit.field("Your note on this moment", note)],
            self._branches(viewer),
            self._notes(),
        ]

    def _moments(self) -> list[Node]:
        now = self._game.timeline.current
        return [node for node in (*now.line(), *self._sitting.future()) if node is now or self._sitting.waits_at(node)]

    def _branches(self, viewer: str | None) -> h.Node:
        line = [*self._game.timeline.current.line(), *self._sitting.future()]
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
        while node.parent and not self._sitting.waits_at(node.parent):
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
        return f"{who}: {self._game.timeline.state_at(node.parent).describe(node.move)}"

    def _go_to(self, number: int) -> None:
        self._sitting.go_to(self._game.timeline.nodes[number])

    def _slide(self, text: str) -> None:
        moments = self._moments()
        self._sitting.go_to(moments[min(int(text), len(moments) - 1)])

    def _write_note(self, number: int, text: str) -> None:
        self._game.timeline.nodes[number].note = text.strip()[:_LONGEST_NOTE]
        self._sitting.save()
