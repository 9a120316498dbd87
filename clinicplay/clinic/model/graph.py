"""A clinic as a weighted graph, and the quickest ways through it."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from heapq import heappop, heappush
from itertools import count

import networkx as nx

from clinicplay.clinic.model.grid import Grid, space_of

Path = tuple[str, ...]


class Ways:
    """The graph's nodes are the spaces that people can enter, the entrances and the helipads."""

    def __init__(self, grid: Grid, walkable: Path, entrances: Path, helipads: Path, stops: Path) -> None:
        self._parts = grid, walkable, entrances, helipads, stops
        self._quickest: dict[Path, tuple[dict[str, int], dict[str, list[str]]]] = {}

    @cached_property
    def graph(self) -> "nx.DiGraph[str]":
        """Each edge has its `steps`: 1 for a step (MOVE-2) and 0 for a ride (MOVE-6)."""
        grid, walkable, entrances, helipads, stops = self._parts
        graph: nx.DiGraph[str] = nx.DiGraph()
        graph.add_edges_from(((a, b) for a in walkable for b in grid.adjacent[a] if b in walkable), steps=1)
        # MOVE-5: these lead in only, so they are no short cut for those inside.
        graph.add_edges_from(((side, space_of(side)) for side in entrances), steps=1)
        graph.add_edges_from(((pad, grid.beneath[pad]) for pad in helipads), steps=1)
        graph.add_edges_from(((a, b) for a in stops for b in stops if b in grid.in_line[a]), steps=0)
        return graph

    def quickest(self, starts: Path, end: str) -> tuple[int, Path]:
        """The fewest steps from any of `starts` to a space, and a path that takes them."""
        if starts not in self._quickest:
            self._quickest[starts] = nx.multi_source_dijkstra(self.graph, starts, weight=_steps)  # type: ignore
        steps, paths = self._quickest[starts]
        return steps[end], tuple(paths[end])

    def unbeaten(self, starts: Path, end: str, toll: Callable[[str], int]) -> list[tuple[int, int, Path]]:
        """The paths that no other beats on both steps and the tolls of the spaces entered, fewest steps first."""
        found, lowest_toll, order = [], dict[str, int](), count()
        frontier: list[tuple[int, int, int, int, Path]] = [(0, 0, 0, next(order), (start,)) for start in starts]
        while frontier:
            steps, paid, _, _, path = heappop(frontier)
            here = path[-1]
            if here in lowest_toll and paid >= lowest_toll[here]:
                continue
            lowest_toll[here] = paid
            if here == end:
                found.append((steps, paid, path))
                continue
            for there, edge in self.graph[here].items():
                heappush(frontier, (steps + edge["steps"], paid + toll(there), len(path), next(order), (*path, there)))
        return found


def _steps(start: str, end: str, edge: dict[str, int]) -> int:
    return edge["steps"]


# Most builds leave the graph as it was, so layouts share their ways.
ways_of = lru_cache(maxsize=64)(Ways)
