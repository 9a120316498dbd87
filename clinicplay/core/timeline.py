"""The history of a game as a tree of moves: playing after an undo makes a branch and loses nothing."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from clinicplay.core.errors import BadInput
from clinicplay.core.events import Event
from clinicplay.core.moves import Move
from clinicplay.core.seats import CHANCE, EDITOR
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
    """Who made the move: a seat, `CHANCE` or `EDITOR`."""
    events: list[Event]
    """With every seat's secrets: show them through `seen_by`."""
    to_move: str | None
    round: int
    phase: str
    kept_state: State | None
    children: list["Node"] = field(default_factory=list)
    last_visited: "Node | None" = None
    note: str = ""
    phase_notes: Mapping[str, str] = field(default_factory=dict)
    """Notes on the phases that ended within this move. Copies share it, so it is replaced and never changed."""
    stand_in: str = ""
    """The bot that made this move for a person, if one did."""
    is_joined: bool = False
    """It was played at one stroke with the move before, so a table's Undo takes both back."""
    scores: tuple[int, ...] | None = None
    """Each seat's score, if the move ended a round."""

    @property
    def reveals(self) -> bool:
        return self.seat == CHANCE or any(event.reveals for event in self.events)

    def write_note(self, text: str, phase: str | None = None) -> None:
        """Put a note on this moment, or on a phase that ended within its move. An empty one removes it."""
        if phase is None:
            self.note = text
        else:
            self.phase_notes = {name: note for name, note in {**self.phase_notes, phase: text}.items() if note}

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
        self.edits = 0

    def advance(self, move: Move) -> None:
        """Play a legal move, along its old branch if it has one."""
        events, state = list[Event](), self.state.copy()
        state.apply(move, events)
        self.arrive(move, self.current.to_move, state, events)

    def arrive(self, move: Move, seat: str | None, state: State, events: list[Event]) -> None:
        """Go on to the state that a move or an edit has led to."""
        parent = self.current
        node = next((child for child in parent.children if child.move == move), None)
        if node is None:
            if len(self.nodes) > MOST_MOVES:
                raise BadInput(f"This game has reached the limit of {MOST_MOVES:,} moves, branches included.")
            depth = parent.depth + 1
            kept = state if depth % _MOVES_BETWEEN_STATES == 0 or seat == EDITOR else None
            now = (state.to_move, state.round, state.phase)
            node = Node(len(self.nodes), parent, depth, move, seat, events, *now, kept)
            if state.to_move is None or 0 < parent.round < state.round:
                node.scores = tuple(state.scores().values())
            self.edits += seat == EDITOR
            self.nodes.append(node)
            parent.children.append(node)
        parent.last_visited = self.current = node
        self.state = state

    def join_since(self, start: Node) -> None:
        """Make one stroke of the moves that led from an earlier moment to this one."""
        node = self.current
        while node.parent and node.depth > start.depth + 1:
            node.is_joined, node = True, node.parent

    @property
    def start(self) -> State:
        state = self.nodes[0].kept_state
        assert state is not None
        return state

    def cut_to_line(self) -> None:
        """Forget every moment but those that led to the current one."""
        self.nodes = self.current.line()
        for node, following in zip_longest(self.nodes, self.nodes[1:]):
            node.number, node.last_visited, node.children = node.depth, following, [following] if following else []

    def copy(self) -> "Timeline":
        """A tree of its own, which shares the states and events, as they never change."""
        twin = Timeline.__new__(Timeline)
        nodes = twin.nodes = [replace(node) for node in self.nodes]
        for node in nodes:
            node.parent = node.parent and nodes[node.parent.number]
            node.last_visited = node.last_visited and nodes[node.last_visited.number]
            node.children = [nodes[child.number] for child in node.children]
        twin.current, twin.state, twin.edits = nodes[self.current.number], self.state, self.edits
        return twin

    def describe(self, node: Node) -> str:
        """The move or edit that led to a moment, in a few words. They may give away its seat's secret."""
        if node.parent is None or node.move is None:
            return "The start"
        return "An edit" if node.seat == EDITOR else self.state_at(node.parent).describe(node.move)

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
