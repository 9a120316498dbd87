"""The moments that a game can stand at, along its present line of play, and those at which Undo and Redo stop."""

from collections.abc import Callable, Iterator

from clinicplay.core.seats import CHANCE
from clinicplay.core.timeline import Node
from clinicplay.public.game import Game

IsChoice = Callable[[Node], bool]


def waits_at(game: Game, node: Node) -> bool:
    """Whether the game can stand at a moment, which it can't before a roll or draw that the app makes."""
    return node.to_move != CHANCE or game.dice == "manual"


def future(game: Game) -> Iterator[Node]:
    """The moments that redoing leads through."""
    node = game.timeline.current
    while node.last_visited:
        node = node.last_visited
        yield node


def moments(game: Game) -> list[Node]:
    """The start, and the position after each decision and the luck that followed it, to the end of the line."""
    now = game.timeline.current
    return [node for node in (*now.line(), *future(game)) if node is now or waits_at(game, node)]


def shared_depth(one: Node, other: Node) -> int:
    """How far two moments' lines run together."""
    return sum(a is b for a, b in zip(one.line(), other.line(), strict=False)) - 1


def last_choice(game: Game, is_choice: IsChoice) -> Node | None:
    """Where Undo goes. All that one press played is one choice."""
    return next((node for node in game.timeline.current.line()[-2::-1] if _is_a_stop(node, is_choice)), None)


def next_choice(game: Game, is_choice: IsChoice) -> Node | None:
    """Where Redo goes, which takes back one Undo."""
    return next((node for node in future(game) if _is_a_stop(node, is_choice)), None)


def _is_a_stop(node: Node, is_choice: IsChoice) -> bool:
    return not (node.last_visited and node.last_visited.is_joined) and is_choice(node)
