"""Where a component may stand (BUILD-4 to BUILD-8, BUILD-13 to BUILD-18)."""

from collections.abc import Iterable, Set
from functools import cache, cached_property
from itertools import chain

from clinicplay.clinic.model import tiles
from clinicplay.clinic.model.components import COMPONENT_NAMED, Fitting
from clinicplay.clinic.model.grid import Grid, space_of
from clinicplay.clinic.model.layout import Layout
from clinicplay.clinic.model.revisable import revisable
from clinicplay.clinic.model.tiles import (
    ENTRANCE,
    GARDEN,
    HELIPAD,
    HUB,
    MODULE_KIND,
    PARKING,
    UPGRADED_PARKING,
)
from clinicplay.core.moves import Refusal
from clinicplay.core.words import capitalised

Obstacle = tuple[Set[str], Refusal]
"""Spaces where something can't go, and why."""

_NOWHERE = frozenset[str]()
_TAKEN = Refusal("BUILD-6", "That space is already built on.")
_CAR = Refusal("BUILD-6", "A car is parked on a border of that space.")
_OVER_HELIPAD = Refusal("BUILD-14", "Nothing goes above a helipad.")
_OVER_PARKING = Refusal("BUILD-16", "Nothing goes above a parking tile.")
_UNSUPPORTED = Refusal("BUILD-5", "A module above the ground needs a module directly beneath it.")
_JOINS = Refusal("BUILD-7", "A module there would join two buildings.")
_SECOND_HUB = Refusal("BUILD-8", "That building already has a hub on that floor.")
_NO_ROOF = Refusal("BUILD-14", "A helipad goes directly above a module.")
_NO_SOIL = Refusal("BUILD-15", "A garden goes on the ground, or above another garden.")
_NOT_GROUND = Refusal("BUILD-16", "A parking tile goes on the ground.")
_NOTHING_TO_UPGRADE = Refusal("BUILD-16", "An upgrade goes on a parking tile that hasn't had one.")
_NORTH = Refusal("BUILD-13", "No entrance stands on the north side.")
_POINTS_AT_NOTHING = Refusal("BUILD-13", "An entrance must point at a module on the ground floor.")


@cache
def _alike(kind: str) -> Refusal:
    return Refusal("BUILD-4", f"Two {tiles.tile_title(kind)}s can't be adjacent, side by side or one above the other.")


@revisable
def kept_clear_by_cars(layout: Layout, tile: str) -> bool:
    """BUILD-6: cars on its borders keep a module off a space, but not a garden or a parking tile."""
    return tile in MODULE_KIND


@revisable
def entrance_site_refusal(layout: Layout, side: str) -> Refusal | None:
    """BUILD-13."""
    if side.endswith("north"):
        return _NORTH
    return None if space_of(side) in layout.modules else _POINTS_AT_NOTHING


@revisable
def spaces_for_stops(layout: Layout) -> tuple[str, ...]:
    """BUILD-18: a stop stands on a module."""
    return tuple(layout.modules)


def network_refusal(grid: Grid, network: tuple[str, ...], stops: tuple[str, ...]) -> Refusal | None:
    """BUILD-17, for stops on spaces that can hold one."""
    if network and len(stops) > 1:
        return Refusal("BUILD-17", "A clinic has one conveyor network: add one stop, in line with one that it has.")
    if not network and len(stops) < 2:
        return Refusal("BUILD-17", "The first conveyor build places two stops.")
    if stops[0] in network:
        return Refusal("BUILD-18", "That space already has a conveyor stop.")
    if grid.in_line[stops[0]].isdisjoint(network or stops[1:]):
        return Refusal("BUILD-17", "Stops must be in line: in one row or column of a floor, or in one stack.")
    return None


class Sites:
    """The obstacles on one board. Both the list of open spaces and the reason for a refusal come from them."""

    def __init__(self, layout: Layout, cars: Iterable[str]) -> None:
        self.layout, self.grid, self.cars = layout, layout.grid, cars

    def open_for(self, tile: str) -> frozenset[str]:
        layout, kind = self.layout, tile if tile in COMPONENT_NAMED else MODULE_KIND.get(tile, tile)
        if kind not in layout.open_spaces:
            obstacles = (self._without_cars if self.cars else self)._obstacles(tile)
            layout.open_spaces[kind] = self.grid.everywhere.difference(*[spaces for spaces, _ in obstacles])
        is_blocked = self.cars and (tile in MODULE_KIND or tile == GARDEN) and kept_clear_by_cars(layout, tile)
        return layout.open_spaces[kind] - self._by_cars if is_blocked else layout.open_spaces[kind]

    def open_sides(self) -> list[str]:
        """For an entrance."""
        layout = self.layout
        if ENTRANCE not in layout.open_spaces:
            sides = (side for side in self.grid.rim if not self._without_cars.entrance_refusal(side))
            layout.open_spaces[ENTRANCE] = frozenset(sides)
        free = layout.open_spaces[ENTRANCE].difference(self.cars)
        return [side for side in self.grid.rim if side in free]

    def refusal(self, tile: str, space: str) -> Refusal | None:
        return next(iter(self.refusals(tile, space)), None)

    def refusals(self, tile: str, space: str) -> list[Refusal]:
        """Every rule in the way."""
        refusals = [refusal for spaces, refusal in self._obstacles(tile) if space in spaces]
        beneath = self.layout.tiles.get(self.grid.beneath.get(space, ""))
        if refusals and beneath in (HELIPAD, PARKING, UPGRADED_PARKING):
            return [_OVER_HELIPAD if beneath == HELIPAD else _OVER_PARKING]
        return refusals

    def entrance_refusal(self, side: str) -> Refusal | None:
        if side in self.layout.entrances:
            return Refusal("BUILD-13", "An entrance already stands there.")
        if refusal := entrance_site_refusal(self.layout, side):
            return refusal
        return Refusal("BUILD-13", "A car is parked on that side.") if side in self.cars else None

    def conveyor_refusal(self, stops: tuple[str, ...]) -> Refusal | None:
        if not set(stops).issubset(spaces_for_stops(self.layout)):
            return Refusal("BUILD-18", "A conveyor stop stands on a module.")
        return network_refusal(self.grid, self.layout.conveyors, stops)

    def _obstacles(self, tile: str) -> list[Obstacle]:
        layout, component = self.layout, COMPONENT_NAMED.get(tile)
        if isinstance(component, Fitting):
            has_one = Refusal(component.rule, f"That module already has {tiles.a_tile(tile)}.")
            no_module = Refusal(component.rule, f"{capitalised(tiles.a_tile(tile))} goes on a module.")
            obstacles: list[Obstacle] = [(self.grid.everywhere.difference(layout.modules), no_module)]
            obstacles.append((set(layout.fitted_with(tile)), has_one))
        else:
            obstacles = self._tile_obstacles(tile)
        for space in self.grid.everywhere.difference(*[spaces for spaces, _ in obstacles]) if component else ():
            if component and (refusal := component.site_refusal(layout, space)):
                obstacles.append(({space}, refusal))
        return obstacles

    def _tile_obstacles(self, tile: str) -> list[Obstacle]:
        layout, taken = self.layout, (self.layout.tiles.keys(), _TAKEN)
        upstairs = self.grid.upstairs
        if tile == UPGRADED_PARKING:
            return [(self.grid.everywhere.difference(layout.spaces_with(PARKING)), _NOTHING_TO_UPGRADE)]
        if tile == PARKING:
            return [taken, (upstairs, _NOT_GROUND)]
        if tile == HELIPAD:
            return [taken, (self.grid.floors[0] | self._unsupported, _NO_ROOF)]
        cars = (self._by_cars if kept_clear_by_cars(layout, tile) else _NOWHERE, _CAR)
        if tile == GARDEN:
            return [taken, (upstairs - self._above(layout.spaces_with(GARDEN)), _NO_SOIL), cars]
        kind = MODULE_KIND[tile]
        alike = self._around([space for space, built in layout.modules.items() if built == kind])
        obstacles = [taken, (self._unsupported, _UNSUPPORTED), (alike, _alike(kind)), cars]
        obstacles.append((self._joining, _JOINS))
        if kind == HUB:
            obstacles += [
                (edge & self.grid.floors[self.grid.floor[hub]], _SECOND_HUB)
                for building, edge in zip(layout.buildings, self._edges, strict=True)
                for hub in layout.hubs
                if hub in building
            ]
        return obstacles

    def _above(self, spaces: Iterable[str]) -> set[str]:
        return {self.grid.above[space] for space in spaces if space in self.grid.above}

    def _around(self, spaces: Iterable[str]) -> set[str]:
        return {*chain.from_iterable(map(self.grid.adjacent.__getitem__, spaces))}

    @cached_property
    def _without_cars(self) -> "Sites":
        return Sites(self.layout, ())

    @cached_property
    def _unsupported(self) -> frozenset[str]:
        return self.grid.upstairs - self._above(self.layout.modules)

    @cached_property
    def _by_cars(self) -> set[str]:
        return {space for car in self.cars for space in self.grid.borders.get(car, ())}

    @cached_property
    def _edges(self) -> list[set[str]]:
        return [self._around(building) for building in self.layout.buildings]

    @cached_property
    def _joining(self) -> set[str]:
        seen: set[str] = set()
        joining: set[str] = set()
        for edge in self._edges:
            joining |= seen & edge
            seen |= edge
        return joining
