"""A clinic as a weighted graph, and the quickest ways through it."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

import networkx as nx

from clinicplay.clinic.model.grid import Grid

Path = tuple[str, ...]


class Pace(NamedTuple):
    """What the rule set and the expansions make of a clinic's ways."""

    time_per_step: int = 1
    rides_enter_stops: bool = True
    delays: tuple[tuple[str, int], ...] = ()
    """The extra Time for entering a space."""
    barred: Path = ()


class Ways:
    """The graph's nodes are the spaces that people can enter, the entrances and the helipads."""

    def __init__(self, grid: Grid, walkable: Path, ways_in: tuple[tuple[str, str], ...], stops: Path, pace: Pace):
        self._grid, self._walkable, self._ways_in, self._stops, self._pace = grid, walkable, ways_in, stops, pace
        self._quickest: dict[Path, dict[str, tuple[int, Path]]] = {}

    def at(self, pace: Pace) -> "Ways":
        return self if pace == self._pace else ways_of(self._grid, self._walkable, self._ways_in, self._stops, pace)

    @cached_property
    def graph(self) -> "nx.DiGraph[str]":
        """Each edge has its `steps`, 1 on foot and 0 for a ride, and its `time`."""
        graph: nx.DiGraph[str] = nx.DiGraph()
        graph.add_nodes_from(self._edges)
        for start, ends in self._edges.items():
            for end, time in ends.items():
                graph.add_edge(start, end, steps=int((start, end) not in self._rides), time=time)
        return graph

    @cached_property
    def _edges(self) -> dict[str, dict[str, int]]:
        """The Time from each place to the next. Searching this is several times quicker than building `graph`."""
        step, _, delays, barred = self._pace
        entering = dict.fromkeys(self._walkable, step)
        for space, extra in delays:
            entering[space] += extra
        for space in barred:
            del entering[space]
        # MOVE-2.
        edges = {a: {b: entering[b] for b in self._grid.adjacent[a] if b in entering} for a in self._walkable}
        # MOVE-5: these lead in only, so they are no short cut for those inside.
        for door, space in self._ways_in:
            edges.setdefault(door, {}).update({space: entering[space]} if space in entering else {})
        for a, b in self._rides:
            edges[a].update({b: entering[b] - step} if b in entering else {})
        return edges

    @cached_property
    def _rides(self) -> list[tuple[str, str]]:
        """MOVE-6: a ride enters each stop on its way, so it is a chain of rides from one stop to the next in line."""
        grid, stops = self._grid, self._stops
        in_the_way = stops if self._pace.rides_enter_stops else ()
        in_line = ((a, b) for a in stops for b in stops if b in grid.in_line[a])
        return [(a, b) for a, b in in_line if not any(grid.is_between(stop, a, b) for stop in in_the_way)]

    def reaches(self, starts: Path, end: str) -> bool:
        return end in self._reached_from(starts)

    def quickest(self, starts: Path, end: str) -> tuple[int, Path]:
        """The least Time from any of `starts` to a space, and a path that takes it."""
        return (self._quickest.get(starts) or self._reached_from(starts))[end]

    def _reached_from(self, starts: Path) -> dict[str, tuple[int, Path]]:
        """Dijkstra's algorithm: each place with its least Time, and a path that takes it."""
        if starts not in self._quickest:
            reached: dict[str, tuple[int, Path]] = {}
            frontier: list[tuple[int, int, str, Path]] = [(0, 0, start, ()) for start in sorted(starts)]
            edges, order = self._edges, 0
            while frontier:
                time, _, here, before = heappop(frontier)
                if here not in reached:
                    reached[here] = time, (path := (*before, here))
                    for there, more in edges[here].items():
                        if there not in reached:
                            heappush(frontier, (time + more, order := order + 1, there, path))
            self._quickest[starts] = reached
        return self._quickest[starts]

    def unbeaten(self, starts: Path, end: str, toll: Callable[[str], int]) -> list[tuple[int, int, Path]]:
        """The paths that no other beats on both Time and the tolls of the spaces entered, quickest first."""
        found, lowest_toll, order = [], dict[str, int](), count()
        frontier: list[tuple[int, int, int, int, Path]] = [(0, 0, 0, next(order), (start,)) for start in starts]
        while frontier:
            time, paid, _, _, path = heappop(frontier)
            here = path[-1]
            if here in lowest_toll and paid >= lowest_toll[here]:
                continue
            lowest_toll[here] = paid
            if here == end:
                found.append((time, paid, path))
                if not paid:
                    break
                continue
            for there, more in self._edges[here].items():
                heappush(frontier, (time + more, paid + toll(there), len(path), next(order), (*path, there)))
        return found


# Most builds leave the graph as it was, so layouts share their ways.
ways_of = lru_cache(maxsize=512)(Ways)
