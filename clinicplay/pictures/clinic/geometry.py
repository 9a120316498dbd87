"""Where things lie on a flat plan of one floor. A space is 100 units square, and north is at the top."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from math import ceil

from clinicplay.clinic.model.grid import FLOORS, space_at, space_of
from clinicplay.clinic.model.layout import Layout
from clinicplay.clinic.model.tiles import GARDEN
from clinicplay.pictures.clinic.marks import Marks

CELL = 100
NAME_ENDS = 36
"""A tile's name is above this line, and nothing is drawn over it."""
_OUTWARDS = {"south": (0, 1, 0), "north": (0, -1, 180), "west": (-1, 0, 90), "east": (1, 0, 270)}
"""Each side's direction on the page, and the turn that makes an upward arrow point in from it."""
Point = tuple[float, float]


def floor_title(floor: int) -> str:
    return f"Floor +{floor}" if floor else "Ground floor"


def floors_shown(layout: Layout, marks: Marks) -> range:
    highest = max((layout.grid.floor.get(space, 0) for space in (*layout.tiles, *marks.lit, *marks.heat)), default=0)
    return range(min(FLOORS, max(marks.floors, highest + 1)))


def bearing(layout: Layout) -> list[str]:
    """The tiles that have a roof to stand something on."""
    return [*layout.modules, *layout.spaces_with(GARDEN)]


def turn_of(border: str) -> int:
    """In degrees, for something that lies along a border and points in."""
    return 90 * (border[0] != border[3]) if "|" in border else _OUTWARDS[border.partition("-")[2]][2]


def places_on(layout: Layout, path: Sequence[str]) -> list[str]:
    """The part of a route that is on the board."""
    return [place for place in (name.replace(" ", "-") for name in path) if space_of(place) in layout.grid.spaces]


def spots(count: int, *, has_tag: bool = False) -> Iterator[tuple[float, float, float]]:
    """Where each of so many pieces stands in a space, between its name and its tag, and how wide it may be."""
    height = 43 if has_tag else 58

    def step_with(rows: int) -> float:
        return min(38, 88 / ceil(count / rows), height / rows)

    rows = max(range(1, count + 1), key=step_with, default=1)
    across = ceil(count / rows)
    for index in range(count):
        row, column = divmod(index, across)
        in_row, step = min(across, count - row * across), step_with(rows)
        yield 50 + (column - (in_row - 1) / 2) * step, NAME_ENDS + height / 2 + (row - (rows - 1) / 2) * step, step


class FloorPlan:
    """An upper floor is cropped to what is on it, unless the marks ask for whole floors."""

    def __init__(self, layout: Layout, floor: int, marks: Marks) -> None:
        self.layout, self.grid, self.floor, self.marks = layout, layout.grid, floor, marks
        self.columns, self.rows = range(self.grid.columns), range(self.grid.rows)
        shown = [space for space in (*layout.tiles, *marks.lit, *marks.heat) if self.grid.floor.get(space) == floor]
        if floor < marks.floors:
            shown += [space for space in bearing(layout) if self.grid.floor[space] == floor - 1]
        if floor and shown and not marks.whole_floors:
            xs, ys, _ = zip(*(self.grid.coordinates[space] for space in shown), strict=True)
            self.columns, self.rows = range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)
        self.spaces = [space_at(x, y, floor) for y in reversed(self.rows) for x in self.columns]

    def corner(self, space: str) -> Point:
        x, y, _ = self.grid.coordinates[space]
        return (x - self.columns[0]) * CELL, (self.rows[-1] - y) * CELL

    def centre(self, place: str) -> Point:
        """Of a space, an outer side or a border."""
        if "|" in place:
            (x, y), (other_x, other_y) = map(self.centre, place.split("|"))
            return (x + other_x) / 2, (y + other_y) / 2
        x, y = self.corner(space_of(place))
        dx, dy, _ = _OUTWARDS.get(place.partition("-")[2], (0, 0, 0))
        return x + 50 + 62 * dx, y + 50 + 62 * dy

    def stops(self) -> dict[str, Point]:
        """The conveyor's stops, each in a corner of its space."""
        here = (stop for stop in self.layout.conveyors if stop in self.spaces)
        return {stop: (x + 7, y + 94) for stop in here for x, y in [self.corner(stop)]}

    def belts(self) -> list[tuple[Point, Point]]:
        stops = self.stops()
        return [(stops[one], stops[other]) for one, other in combinations(stops, 2) if other in self.grid.in_line[one]]

    def is_lift(self, stop: str) -> bool:
        return any(other in self.grid.in_line[stop] and other not in self.spaces for other in self.layout.conveyors)

    def route_points(self, path: Sequence[str]) -> dict[str, Point]:
        places = (place for place in places_on(self.layout, path) if space_of(place) in self.spaces)
        return {place: (x, y if "-" in place else y - 4) for place in places for x, y in [self.centre(place)]}

    def legs(self, path: Sequence[str]) -> list[tuple[str, str]]:
        """The steps and rides of a route that stay on this floor."""
        points = self.route_points(path)
        return [(a, b) for a, b in pairwise(places_on(self.layout, path)) if a in points and b in points]
