"""The history of a game as a tree of moves: playing after an undo makes a branch and loses nothing."""

from dataclasses import dataclass, field

from clinicplay.core.errors import BadInput
from clinicplay.core.events import Event
from clinicplay.core.moves import Move
from clinicplay.core.seats import CHANCE
from clinicplay.core.state import State

MOST_MOVES = 100_000
# A state is kept this often, and the others are replayed from it, so that long records stay small in memory.
_MOVES_BETWEEN_STATES = 16


@dataclass(eq=False, slots=True, repr=False)
class Node:
    """The moment after a move. The root, number 0, has none."""

    number: int
    parent: "Node | None"
    depth: int
    move: Move | None
    seat: str | None
    """Who made the move."""
    events: list[Event]
    """With every seat's secrets: show them through `seen_by`."""
    to_move: str | None
    round: int
    phase: str
    kept_state: State | None
    children: list["Node"] = field(default_factory=list)
    last_visited: "Node | None" = None
    note: str = ""

    @property
    def reveals(self) -> bool:
        return self.seat == CHANCE or any(event.reveals for event in self.events)

    def line(self) -> list["Node"]:
        """The moments from the root to this one."""
        nodes = [self]
        while (parent := nodes[-1].parent) is not None:
            nodes.append(parent)
        return nodes[::-1]


class Timeline:
    """The tree, and the moment that we are at. The states that it hands out never change."""

    def __init__(self, state: State, setup: list[Event]) -> None:
        self.nodes = [Node(0, None, 0, None, None, setup, state.to_move, state.round, state.phase, state)]
        self.current = self.nodes[0]
        self.state = state

    def advance(self, move: Move) -> None:
        """Play a legal move, along its old branch if it has one."""
        parent, events, state = self.current, list[Event](), self.state.copy()
        node = next((child for child in parent.children if child.move == move), None)
        if node is None and len(self.nodes) > MOST_MOVES:
            raise BadInput(f"This game has reached the limit of {MOST_MOVES:,} moves, branches included.")
        state.apply(move, events)
        if node is None:
            depth = parent.depth + 1
            kept = state if depth % _MOVES_BETWEEN_STATES == 0 else None
            now = (state.to_move, state.round, state.phase)
            node = Node(len(self.nodes), parent, depth, move, parent.to_move, events, *now, kept)
            self.nodes.append(node)
            parent.children.append(node)
        parent.last_visited = self.current = node
        self.state = state

    def go_to(self, node: Node) -> None:
        if node is not self.current:
            self.state = self.state_at(node)
            self.current = node

    def state_at(self, node: Node) -> State:
        if node is self.current:
            return self.state
        moves = []
        while node.kept_state is None:
            assert node.move is not None and node.parent is not None
            moves.append(node.move)
            node = node.parent
        state = node.kept_state.copy()
        for move in reversed(moves):
            state.apply(move, [])
        return state
