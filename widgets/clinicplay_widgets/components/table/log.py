"""The explained log: each event as a sentence, with what it changed and the rule behind it."""

from collections.abc import Mapping, Sequence
from functools import partial

import htpy as h

from clinicplay.core.events import Event, seen_by
from clinicplay.core.rounds import round_title
from clinicplay.core.timeline import Node
from clinicplay.public.game import Game
from clinicplay_widgets.runtime import kit, region
from clinicplay_widgets.runtime.painting import stylesheets_of

# The log is painted in pieces of this many moves, so a move late in a game costs no more than an early one.
_PIECE = 12
_PIECES_AT_FIRST = 6
_UNITS = {"time": "Time", "popularity": "Popularity"}


def event_line(
    event: Event, names: Mapping[str, str] | None = None, *, is_new: bool = False, stand_in: str = ""
) -> h.Element:
    """`stand_in` names the bot that made this move for a person."""
    changes = (h.b(".change")[change_title(what, amount)] for what, amount in event.changes.items() if amount)
    return h.p(class_=["event", {"new": is_new}], style=f"--seat:var(--{event.seat or 'line'},var(--line))")[
        event.sentence(names),
        " ",
        changes,
        kit.citation(event.rule, event.provenance),
        stand_in and [" ", h.i(".stand-in")[f"chosen by the {stand_in} bot"]],
    ]


def change_title(what: str, amount: int, units: Mapping[str, str] = _UNITS) -> str:
    sign, size = "+" if amount > 0 else "−", abs(amount)
    unit = units.get(what) or (what.removesuffix("s") if size == 1 else what)
    return f"{sign}${size}" if what == "money" else f"{sign}{size} {unit}"


class LogPanel:
    def __init__(self) -> None:
        self._shows_all = False

    def render(self, game: Game, seat: str | None, news_after: int) -> h.Node:
        line = game.timeline.current.line()
        starts = range(0, len(line), _PIECE)
        shown = starts if self._shows_all else starts[-_PIECES_AT_FIRST:]
        pieces = []
        for start in shown:
            nodes = line[start : start + _PIECE]
            news = max(start - 1, min(news_after, nodes[-1].depth))
            # Most pieces read the same to every seat, and are then kept when the turn passes.
            seen = [seen_by(seat, node.events) for node in nodes]
            key = (nodes[-1], seen, dict(game.names), news, [node.stand_in for node in nodes])
            pieces.append(region(f"log {start}", partial(_piece, game, nodes, seen, news), key=key))
        earlier = len(shown) < len(starts) and kit.button("Show the log from the start", self._show_all, quiet=True)
        return h.div(".log", tabindex="0", role="group", aria_label="The log")[
            stylesheets_of(self), h.div[earlier, pieces]
        ]

    def _show_all(self) -> None:
        self._shows_all = True


def _piece(game: Game, nodes: Sequence[Node], seen: Sequence[Sequence[Event]], news_after: int) -> h.Node:
    lines = []
    for node, events in zip(nodes, seen, strict=True):
        before = node.parent or node
        if before is node or (before.parent and before.parent.round != before.round):
            lines.append(h.p(".round")[round_title(game, before.round)])
        chosen = next((event for event in events if event.seat == node.seat), None)
        for event in events:
            stand_in = node.stand_in if event is chosen else ""
            lines.append(event_line(event, game.names, is_new=node.depth > news_after, stand_in=stand_in))
    return lines
