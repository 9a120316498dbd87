"""A review's better play, kept in a game as a branch, which the table offers while the game stands at its start."""

from collections.abc import Sequence

import htpy as h

from clinicplay.bots.guides import GUIDES
from clinicplay.core.moves import Move
from clinicplay.core.seats import CHANCE
from clinicplay.core.timeline import Node
from clinicplay.public.game import Game
from clinicplay_widgets.components.table.controller import Controller
from clinicplay_widgets.runtime import kit

_NOTE = "The review’s better play"


def offer(game: Game, moves: Sequence[Move]) -> None:
    start = game.timeline.current
    for move in moves:
        game.play(move)
    game.timeline.join_since(start)
    game.timeline.current.note = game.timeline.current.note or _NOTE
    game.go_to(start)


def offered(controller: Controller) -> h.Node:
    game = controller.game
    if not (game.to_move == controller.viewer and (nodes := _offer_from(game.timeline.current))):
        return None
    is_chore = GUIDES[game.kind.name].is_chore
    steps = [game.timeline.describe(node) for node in nodes if node.move and not is_chore(node.move)]
    return h.div(".offer")[
        kit.notice(
            [
                h.p[h.b[f"{_NOTE}: "], "; ".join(steps), "."],
                kit.button("Make this play", controller.play, [node.move for node in nodes]),
            ]
        )
    ]


def _offer_from(start: Node) -> list[Node]:
    """The seat's own moves."""
    ends = start.children[:]
    while ends:
        end = ends.pop()
        if end.note == _NOTE:
            return [node for node in end.line()[start.depth + 1 :] if node.seat != CHANCE]
        ends += [child for child in end.children if child.is_joined]
    return []
