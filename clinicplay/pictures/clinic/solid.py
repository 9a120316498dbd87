"""A clinic in three dimensions, as tiles or as the graph that routes are found in."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from clinicplay.clinic.model.grid import OUTWARDS, Grid, place_name, space_of
from clinicplay.clinic.model.player import Player
from clinicplay.pictures.clinic import pieces, tiles
from clinicplay.pictures.clinic.geometry import floor_title, places_on
from clinicplay.pictures.style import FELT, INK, LINE, MUTED, ROUTE, TEAL, new_figure

if TYPE_CHECKING:
    import plotly.graph_objects as go

Point = tuple[float, float, float]
_SLAB = 0.05
# The twelve triangles of a box whose corner n is at (n & 1, n & 2, n & 4).
_TRIANGLES = {
    "i": [0, 1, 4, 5, 0, 1, 2, 3, 0, 2, 1, 3],
    "j": [1, 3, 5, 7, 1, 5, 3, 7, 2, 6, 3, 7],
    "k": [2, 2, 6, 6, 4, 4, 6, 6, 4, 4, 5, 5],
}


def clinic_3d(player: Player, path: Sequence[str] = ()) -> go.Figure:
    """The tiles floor above floor, with the people on them."""
    layout, grid = player.layout, player.layout.grid
    figure = _scene(player)
    for space in dict.fromkeys((*grid.ground, *layout.tiles)):
        is_built = space in layout.tiles
        x, y, z = grid.coordinates[space]
        corners = [
            (x + dx, y + dy, z + dz)
            for dz in (-_SLAB, 0 if is_built else -0.8 * _SLAB)
            for dy in (-0.43, 0.43)
            for dx in (-0.43, 0.43)
        ]
        colour = _tint(tiles.colour_of(layout, space)) if is_built else "#e6ecd5"
        light = {"ambient": 0.85, "diffuse": 0.3, "specular": 0}
        about = {"hovertext": tiles.words(layout, space), "hoverinfo": "text", "flatshading": True, "lighting": light}
        figure.add_mesh3d(**_axes(corners), **_TRIANGLES, color=colour, **about)
    figure.add_scatter3d(
        **_axes((x, y - 0.05, z + 0.07) for x, y, z in map(grid.coordinates.__getitem__, layout.tiles)),
        mode="text",
        text=[tiles.short_name(tile) for tile in layout.tiles.values()],
        textposition="middle center",
        textfont={"size": 11, "color": INK},
        hoverinfo="skip",
        showlegend=False,
    )
    pillars = [(space, grid.beneath[space]) for space in layout.tiles if space in grid.beneath]
    _add_lines(figure, grid, pillars, "Stairs", {"color": MUTED, "width": 3})
    _add_rides(figure, player)
    _add_people(figure, player)
    _add_entrances(figure, player)
    return _with_route(figure, grid, places_on(layout, path))


def graph_plot(player: Player, path: Sequence[str] = ()) -> go.Figure:
    """The places that people can enter, joined by steps and rides."""
    layout, grid = player.layout, player.layout.grid
    graph, figure = layout.ways.graph, _scene(player)
    steps = [(start, end) for start, end, edge in graph.edges(data=True) if edge["steps"]]
    _add_lines(figure, grid, steps, "Step", {"color": "#a89268", "width": 4})
    _add_rides(figure, player)
    spaces = [place for place in graph if place in grid.spaces]
    figure.add_scatter3d(
        **_axes(_point(grid, space) for space in spaces),
        mode="markers+text",
        text=spaces,
        hovertext=[tiles.words(layout, space) for space in spaces],
        hoverinfo="text",
        marker={"size": 8, "color": [tiles.colour_of(layout, s) if s in layout.tiles else LINE for s in spaces]},
        showlegend=False,
    )
    _add_entrances(figure, player)
    return _with_route(figure, grid, places_on(layout, path))


def _tint(colour: str) -> str:
    """Light enough for ink to be read on it."""
    return "#" + "".join(f"{(channel + 255) // 2:02x}" for channel in bytes.fromhex(colour[1:]))


def _scene(player: Player) -> go.Figure:
    grid = player.layout.grid
    floors = 1 + max((grid.floor[space] for space in player.layout.tiles), default=0)

    def axis(names: Sequence[str], margin: float) -> dict[str, Any]:
        ticks = {"tickvals": list(range(len(names))), "ticktext": names, "range": [-margin, len(names) - 1 + margin]}
        return ticks | {
            "title": "",
            "tickangle": 0,
            "showbackground": False,
            "showgrid": False,
            "zeroline": False,
            "showspikes": False,
        }

    scene = {
        "xaxis": axis([space[0] for space in grid.ground[: grid.columns]], 0.8),
        "yaxis": axis([str(row + 1) for row in range(grid.rows)], 0.8),
        "zaxis": axis([floor_title(floor) for floor in range(floors)], 0.3),
        "aspectmode": "manual",
        "aspectratio": {
            "x": 0.41 * (grid.columns + 0.6),
            "y": 0.41 * (grid.rows + 0.6),
            "z": min(2, 0.9 * floors - 0.36),
        },
        "camera": {
            "eye": {"x": 0.35, "y": -1.7, "z": 1.0},
            "center": {"z": -0.15},
            "projection": {"type": "orthographic"},
        },
    }
    return new_figure(scene=scene, margin={"l": 0, "r": 0, "t": 0, "b": 0}, uirevision="clinic")


def _point(grid: Grid, place: str) -> Point:
    x, y, z = grid.coordinates[space_of(place)]
    dx, dy = OUTWARDS.get(place.partition("-")[2], (0, 0))
    return x + 0.75 * dx, y + 0.75 * dy, z + 0.03


def _axes(points: Iterable[Sequence[float | None]]) -> dict[str, list[float | None]]:
    listed = list(points)
    return {axis: [point[index] for point in listed] for index, axis in enumerate("xyz")}


def _add_lines(figure: go.Figure, grid: Grid, pairs: list[tuple[str, str]], name: str, line: dict[str, Any]) -> None:
    if pairs:
        points = [point for a, b in pairs for point in (_point(grid, a), _point(grid, b), (None, None, None))]
        figure.add_scatter3d(**_axes(points), mode="lines", name=name, line=line, hoverinfo="skip")


def _add_rides(figure: go.Figure, player: Player) -> None:
    edges = player.layout.ways.graph.edges(data=True)
    rides = [(start, end) for start, end, edge in edges if not edge["steps"] and start < end]
    _add_lines(figure, player.layout.grid, rides, "Conveyor", {"color": TEAL, "width": 9, "dash": "dot"})


def _add_entrances(figure: go.Figure, player: Player) -> None:
    doors = player.layout.entrances
    figure.add_scatter3d(
        **_axes(_point(player.layout.grid, door) for door in doors),
        mode="markers",
        name="Entrance",
        hovertext=list(map(place_name, doors)),
        hoverinfo="text",
        marker={"size": 6, "color": FELT, "symbol": "diamond"},
    )


def _add_people(figure: go.Figure, player: Player) -> None:
    people, points = [], []
    for space in player.layout.walkable:
        x, y, z = player.layout.grid.coordinates[space]
        for index, someone in enumerate(player.people_in(space)):
            people.append(someone)
            points.append((x - 0.28 + 0.28 * (index % 3), y - 0.36 + 0.3 * (index // 3 % 3), z + 0.05 + index // 9 / 8))
    looks = [pieces.look(someone) for someone in people]
    figure.add_scatter3d(
        **_axes(points),
        mode="markers+text",
        text=[sign for _, sign in looks],
        textposition="middle right",
        textfont={"size": 10},
        hovertext=[someone.title for someone in people],
        hoverinfo="text",
        marker={
            "size": 7,
            "color": [paint for paint, _ in looks],
            "symbol": ["square" if someone.role.is_patient else "circle" for someone in people],
            "line": {"color": INK, "width": 1},
        },
        showlegend=False,
    )


def _with_route(figure: go.Figure, grid: Grid, places: Sequence[str]) -> go.Figure:
    if places:
        figure.add_scatter3d(
            **_axes(_point(grid, place) for place in places),
            mode="lines+markers",
            name="Route",
            hovertext=list(map(place_name, places)),
            hoverinfo="text",
            line={"color": ROUTE, "width": 10},
            marker={"size": 4, "color": ROUTE},
        )
    return figure
