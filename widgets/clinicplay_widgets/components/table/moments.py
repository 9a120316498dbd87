"""The moments that a game can stand at, along its present line of play, and those at which Undo and Redo stop."""

from collections.abc import Callable, Collection, Iterator
from itertools import pairwise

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


def last_choice(game: Game, is_choice: IsChoice, handed_over: Collection[Node]) -> Node | None:
    """Where Undo goes. What a bot chose for people within a phase is one choice, from where it was `handed_over`."""
    found = None
    for node, following in reversed(list(pairwise(game.timeline.current.line()))):
        if not is_choice(node):
            continue
        if found and not (following.stand_in and _in_one_phase(node, found)):
            break
        found = node
        if not following.stand_in or node in handed_over:
            break
    return found


def next_choice(game: Game, is_choice: IsChoice, handed_over: Collection[Node]) -> Node | None:
    """Where Redo goes, which takes back one Undo."""
    now = game.timeline.current

    def is_in_the_same_run(node: Node) -> bool:
        by_bots = all(moment.last_visited and moment.last_visited.stand_in for moment in (now, node))
        return by_bots and _in_one_phase(now, node) and node not in handed_over

    return next((node for node in future(game) if is_choice(node) and not is_in_the_same_run(node)), None)


def _in_one_phase(one: Node, other: Node) -> bool:
    return (one.round, one.phase) == (other.round, other.phase)
