"""A clinic as a networkx graph for users: under the names that people write, with what is on each place."""

import networkx as nx

from clinicplay.clinic.model.graph import Ways
from clinicplay.clinic.model.grid import OUTSIDE, OUTWARDS, Grid, place_name
from clinicplay.clinic.model.player import Player

_WHERE_OUTSIDE_IS = (-1, -1, 0)


def graph_of(player: Player, ways: Ways, has_outside: bool) -> "nx.DiGraph[str]":
    layout = player.layout
    graph: nx.DiGraph[str] = nx.DiGraph()
    for place in [*ways.graph, *[OUTSIDE] * has_outside]:
        # Whoever has yet to choose a way in, from pre-admissions too, is outside.
        there = [f for f in player.people if f.place == place or (place == OUTSIDE and f.place not in ways.graph)]
        x, y, floor = _point(layout.grid, place)
        names = ", ".join(player.name_of(figure).replace("-", " ") for figure in there)
        tile = layout.tiles.get(place, "")
        graph.add_node(place_name(place), tile=tile, x=x, y=y, floor=floor, people=names, headcount=len(there))
    for start, end, edge in ways.graph.edges(data=True):
        graph.add_edge(place_name(start), place_name(end), time=edge["time"])
    for way_in in (*layout.entrances, *layout.helipads) if has_outside else ():
        graph.add_edge(OUTSIDE, place_name(way_in), time=0)  # MOVE-4
    return graph


def _point(grid: Grid, place: str) -> tuple[int, int, int]:
    """An entrance is one step beyond the space that it points at."""
    if place == OUTSIDE:
        return _WHERE_OUTSIDE_IS
    space, _, side = place.partition("-")
    (x, y, floor), (dx, dy) = grid.coordinates[space], OUTWARDS.get(side, (0, 0))
    return x + dx, y + dy, floor
