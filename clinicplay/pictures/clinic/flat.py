"""A clinic's floors side by side as a plotly figure, with a number on each place if there are any."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from clinicplay.clinic.model.grid import place_name, place_title, space_at
from clinicplay.clinic.model.player import Player
from clinicplay.pictures import heat
from clinicplay.pictures.clinic import pieces, tiles
from clinicplay.pictures.clinic.geometry import CELL, NAME_ENDS, FloorPlan, Point, floor_title, floors_shown, spots
from clinicplay.pictures.clinic.marks import Marks
from clinicplay.pictures.style import FELT, INK, LINE, MUTED, ROUTE, TEAL, new_figure, plain

if TYPE_CHECKING:
    import plotly.graph_objects as go

_WIDEST, _GAP = 9 * CELL, 75
"""Floors that would make a row wider go in the next."""
_PIXELS = 0.9
"""For each unit of the plan, where the page is wide enough."""
_SCALE_BAR = 70


def board_plot(player: Player, path: Sequence[str] = (), values: Mapping[str, float] | None = None) -> go.Figure:
    return _Board(player, values or {}).figure(path)


class _Board:
    def __init__(self, player: Player, values: Mapping[str, float]) -> None:
        self.player, self.layout, self.values = player, player.layout, values
        self.scale, marks = heat.Scale(values.values()), Marks(heat=values)
        self.origins: dict[FloorPlan, Point] = {}
        self.traces: list[dict[str, Any]] = []
        x = y = self.width = self.height = 0
        for floor in floors_shown(self.layout, marks):
            plan = FloorPlan(self.layout, floor, marks)
            width, height = len(plan.columns) * CELL, len(plan.rows) * CELL
            if x + width > _WIDEST:
                x, y = 0, self.height + _GAP
            self.origins[plan] = x, y
            self.width, self.height = max(self.width, x + width), max(self.height, y + height)
            x += width + _GAP
        self.corners = {s: self._on(plan, plan.corner(s)) for plan in self.origins for s in plan.spaces}

    def _on(self, plan: FloorPlan, point: Point) -> Point:
        x, y = self.origins[plan]
        return x + point[0], y + point[1]

    def _in(self, space: str, dx: float, dy: float) -> Point:
        x, y = self.corners[space]
        return x + dx, y + dy

    def _add(self, points: Iterable[Sequence[float | None]], **trace: Any) -> None:
        if points := list(points):
            axes = {"x": [point[0] for point in points], "y": [point[1] for point in points]}
            self.traces.append(
                {"type": "scatter", "hoverinfo": "text" if "hovertext" in trace else "skip"} | axes | trace
            )

    def _lines(self, pairs: Iterable[tuple[Point, Point]], name: str, **line: Any) -> None:
        self._add((point for a, b in pairs for point in (a, b, (None, None))), mode="lines", name=name, line=line)

    def _texts(self, texts: Mapping[Point, str], size: int, colour: str | list[str], **trace: Any) -> None:
        self._add(texts, mode="text", text=list(texts.values()), textfont={"size": size, "color": colour}, **trace)

    def figure(self, path: Sequence[str]) -> go.Figure:
        for plan in self.origins:
            self._shade(plan)
            self._conveyors(plan)
            points = plan.route_points(path)
            legs = ((self._on(plan, points[a]), self._on(plan, points[b])) for a, b in plan.legs(path))
            self._lines(legs, "Route", color=ROUTE, width=5, dash="solid")
            marker = {"color": ROUTE, "size": 10, "symbol": "circle"}
            self._add((self._on(plan, point) for point in points.values()), mode="markers", marker=marker)
        self._names()
        self._people()
        self._numbers()
        bottom = self._beside_the_spaces()
        axis = {"visible": False, "constrain": "domain"}
        return new_figure(
            xaxis=axis | {"range": [-50, self.width + 50]},
            yaxis=axis | {"range": [bottom, -55], "scaleanchor": "x"},
            shapes=[self._floor_of(space) for space in self.corners if self._is_drawn(space)],
            coloraxis=self.scale.axis(),
            showlegend=False,
            meta={"width": round(_PIXELS * (self.width + 100)) + _SCALE_BAR * bool(self.values)},
            margin={"l": 4, "r": 4, "t": 8, "b": 4},
            height=round(_PIXELS * (bottom + 55)) + 55,
        ).add_traces(self.traces)

    def _is_drawn(self, space: str) -> bool:
        return space in self.layout.tiles or space in self.layout.grid.ground or space in self.values

    def _floor_of(self, space: str) -> dict[str, Any]:
        (x0, y0), (x1, y1) = self._in(space, 3, 3), self._in(space, 97, 97)
        is_built = space in self.layout.tiles
        line = {"color": tiles.colour_of(self.layout, space) if is_built else LINE, "width": 2 if is_built else 1}
        # The heat map lies beneath all shapes, and shows through.
        fill = "rgba(0,0,0,0)" if space in self.values else "#fff" if is_built else "#e3ebcf"
        layer = "above" if space in self.values else "below"
        return {"type": "rect", "x0": x0, "x1": x1, "y0": y0, "y1": y1, "line": line, "fillcolor": fill, "layer": layer}

    def _shade(self, plan: FloorPlan) -> None:
        rows = [[space_at(column, row, plan.floor) for column in plan.columns] for row in reversed(plan.rows)]
        x, y = self.origins[plan]
        self._texts(
            {(x + len(plan.columns) * CELL / 2, y - 42 + 24 * bool(plan.floor)): floor_title(plan.floor)}, 13, MUTED
        )
        if any(space in self.values for space in plan.spaces):
            shades = [[self.scale.within(self.values[s]) if s in self.values else None for s in row] for row in rows]
            self.traces.append(
                {
                    "type": "heatmap",
                    "name": floor_title(plan.floor),
                    "x": [x + CELL * edge for edge in range(len(plan.columns) + 1)],
                    "y": [y + CELL * edge for edge in range(len(plan.rows) + 1)],
                    "z": shades,
                    "hovertext": [[self._about(space) for space in row] for row in rows],
                    "hoverinfo": "text",
                    "hoverongaps": False,
                    "coloraxis": "coloraxis",
                    "xgap": 5,
                    "ygap": 5,
                }
            )

    def _about(self, place: str) -> str:
        words = tiles.words(self.layout, place) if place in self.corners else place_title(place)
        return plain(f"{words}: {self.values[place]:g}" if place in self.values else words)

    def _conveyors(self, plan: FloorPlan) -> None:
        belts = ((self._on(plan, a), self._on(plan, b)) for a, b in plan.belts())
        self._lines(belts, "Conveyor", color=TEAL, width=4, dash="dot")
        stops = plan.stops()
        self._add(
            (self._on(plan, point) for point in stops.values()),
            mode="markers",
            hovertext=[f"Conveyor stop on {stop}" for stop in stops],
            marker={"size": 12, "color": TEAL, "symbol": ["diamond" if plan.is_lift(s) else "circle" for s in stops]},
        )

    def _names(self) -> None:
        layout, plate = self.layout, ((3, 3), (97, 3), (97, NAME_ENDS), (3, NAME_ENDS), (3, 3))
        for space in layout.tiles:
            colour = tiles.colour_of(layout, space)
            corners = (self._in(space, *corner) for corner in plate)
            self._add(corners, mode="none", fill="toself", fillcolor=colour)
        names = {
            self._in(space, 50, 20): "<b>{}</b><br>{}".format(*map(plain, tiles.name_lines(layout, space)))
            for space in layout.tiles
        }
        inks = [pieces.text_on(tiles.colour_of(layout, space)) for space in layout.tiles]
        self._texts(names, 11, inks, hovertext=list(map(self._about, layout.tiles)))
        empty = [space for space in self.corners if self._is_drawn(space) and space not in layout.tiles]
        self._texts({self._in(space, 50, 20): space for space in empty}, 11, INK)

    def _people(self) -> None:
        placed = [
            (someone, self._in(space, dx, dy), min(22, 0.65 * width))
            for space in self.corners
            for here in [self.player.people_in(space)]
            for someone, (dx, dy, width) in zip(here, spots(len(here), has_tag=space in self.values), strict=True)
        ]
        looks = [pieces.look(someone) for someone, _, _ in placed]
        self._add(
            (point for _, point, _ in placed),
            name="People",
            mode="markers+text",
            text=[plain(sign) for _, sign in looks],
            textfont={"size": [0.55 * size for _, _, size in placed], "color": [pieces.text_on(p) for p, _ in looks]},
            hovertext=[plain(someone.title) for someone, _, _ in placed],
            marker={
                "size": [size for _, _, size in placed],
                "color": [paint for paint, _ in looks],
                "symbol": ["square" if someone.role.is_patient else "circle" for someone, _, _ in placed],
                "line": {"color": INK, "width": 1},
                "opacity": 1,
            },
        )

    def _numbers(self) -> None:
        numbers = {
            self._in(space, 50, 86 if self.player.people_in(space) else 66): f"<b>{heat.label(value)}</b>"
            for space, value in self.values.items()
            if space in self.corners
        }
        self._texts(numbers, 14, INK, name="Values")

    def _beside_the_spaces(self) -> float:
        """The entrances, and the numbers of the places that are no spaces. Returns where the picture ends."""
        ground, grid = next(iter(self.origins)), self.layout.grid
        doors = self.layout.entrances
        inwards = {"south": "up", "north": "down", "west": "right", "east": "left"}
        self._add(
            map(ground.centre, doors),
            name="Entrance",
            mode="markers",
            hovertext=[f"Entrance {self._about(door)}" for door in doors],
            marker={"size": 16, "color": FELT, "symbol": [f"triangle-{inwards[d.partition('-')[2]]}" for d in doors]},
        )
        others = [place for place in self.values if place not in grid.spaces]
        points = [(10 + 200 * (index % 2), self.height + 50 + 26 * (index // 2)) for index in range(len(others))]
        self._add(
            points,
            name="Other places",
            mode="markers+text",
            text=[f" {place_name(place)}: <b>{heat.label(self.values[place])}</b>" for place in others],
            textposition="middle right",
            hovertext=list(map(self._about, others)),
            marker={
                "size": 16,
                "symbol": "square",
                "color": [self.scale.within(self.values[place]) for place in others],
                "coloraxis": "coloraxis",
                "line": {"color": MUTED, "width": 1},
            },
        )
        return points[-1][1] + 18 if points else self.height + 30
