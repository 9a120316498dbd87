"""The board of Eye Spy: a networkx graph of king's moves between the squares that are not jettisoned."""

from functools import lru_cache
from string import ascii_lowercase

import networkx as nx

from clinicplay.core.moves import Move
from clinicplay.sabbath.cards import DOCTOR, SABBATH


def square_at(column: int, row: int) -> str:
    """Both count from 1, and row 1 is at the Console end: `square_at(5, 1)` is `e1`."""
    return f"{ascii_lowercase[column - 1]}{row}"


def column_of(square: str) -> int:
    return ascii_lowercase.index(square[0]) + 1


def row_of(square: str) -> int:
    return int(square[1:])


class Tardis:
    """One layout, which never changes. Get it from `tardis`, so that its distances are worked out once."""

    def __init__(self, size: int, jettisoned: frozenset[str]) -> None:
        self.size = size
        self.jettisoned = jettisoned
        lines = range(1, size + 1)
        self.squares = tuple(square_at(column, row) for row in lines for column in lines)
        """Row by row, the jettisoned ones included."""
        self.console = (square_at(size // 2, 1), square_at(size // 2 + 1, 1))  # ES-4
        self.cloister = (square_at(size // 2, size), square_at(size // 2 + 1, size))  # ES-7
        self.homes = {DOCTOR: self.console, SABBATH: self.cloister}
        graph: nx.Graph[str] = nx.Graph()
        for square in self.squares:
            column, row = column_of(square), row_of(square)
            graph.add_node(square, column=column, row=row)
            behind = ((column - 1, row - 1), (column, row - 1), (column + 1, row - 1), (column - 1, row))
            graph.add_edges_from(((square, square_at(c, r)) for c, r in behind if c in lines and r in lines), weight=1)
        graph.remove_nodes_from(jettisoned)
        self.graph = nx.freeze(graph)
        self._distances: dict[str, dict[str, int]] = {}
        self._moves: dict[tuple[str, int], tuple[Move, ...]] = {}

    def distances(self, start: str) -> dict[str, int]:
        """The steps to each square that can be reached."""
        if start not in self._distances:
            self._distances[start] = dict(nx.single_source_shortest_path_length(self.graph, start))
        return self._distances[start]

    def steps_to(self, start: str, goals: tuple[str, ...]) -> int | None:
        """The steps to the nearest of some squares, or None if there is no way."""
        return min((self.distances(goal)[start] for goal in goals if start in self.distances(goal)), default=None)

    def way(self, start: str, goals: tuple[str, ...]) -> list[str]:
        """A shortest way to the nearest goal, as straight as it can be, without its start. Empty if there is none."""
        way: list[str] = []
        while self.steps_to(start, goals):
            across = column_of(start)
            start = min(self.graph[start], key=lambda to: (self.steps_to(to, goals), column_of(to) != across, to))
            way.append(start)
        return way

    def moves(self, start: str, steps: int) -> tuple[Move, ...]:
        """A move to each other square within so many steps (ES-14, ES-A11). Pawns never block (ES-A10)."""
        moves = self._moves.get((start, steps))
        if moves is None:
            near = self.distances(start)
            moves = tuple(Move(("move", square)) for square in self.squares if 0 < near.get(square, 0) <= steps)
            self._moves[start, steps] = moves
        return moves

    def same_room(self, one: str, other: str) -> bool:
        """ES-A5: the Console Room and the Cloister Room are one room each."""
        console, cloister = self.console, self.cloister
        return one == other or (one in cloister and other in cloister) or (one in console and other in console)

    def retreat(self, seat: str, start: str, distance: int, reading: str = "straight") -> str | None:
        """Where a beaten pawn ends (ES-20, ES-21, ES-A2); None if that is off the board (ES-23)."""
        if reading == "home":
            return [start, *self.way(start, self.homes[seat])][: distance + 1][-1]
        back = -1 if seat == DOCTOR else 1
        row = row_of(start) + back * distance
        if reading == "straight" and not 1 <= row <= self.size:
            return None
        row = min(max(row, 1), self.size)
        while (end := square_at(column_of(start), row)) in self.jettisoned:  # ES-A22
            row -= back
        return end

    def fatal_rolls(self, seat: str, start: str, die_sides: int, reading: str) -> list[int]:
        """The retreat rolls that drive a pawn off the board (ES-23), lowest first."""
        return [roll for roll in range(1, die_sides + 1) if self.retreat(seat, start, roll, reading) is None]

    def usual_rooms(self, row: int = 2) -> dict[str, str]:
        """ES-A13: the square of each named room, unless the players choose."""
        left = self.size // 2 - 1
        return {
            "doctors-room": square_at(left, row - 1),
            "dormitories": square_at(left + 3, row - 1),
            "workshop": square_at(left, row),
            "stellarium": square_at(left + 1, row),
            "sickbay": square_at(left + 2, row),
            "power-room": square_at(left + 3, row),
        }


@lru_cache(maxsize=32)
def tardis(size: int = 10, jettisoned: frozenset[str] = frozenset()) -> Tardis:
    return Tardis(size, jettisoned)
