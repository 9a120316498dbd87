"""Where a component may stand, and what it costs there (BUILD-3 to BUILD-8, BUILD-13 to BUILD-18)."""

from collections.abc import Iterable, Set
from functools import cached_property

from clinicplay.clinic.model import tiles
from clinicplay.clinic.model.grid import FLOORS
from clinicplay.clinic.model.layout import Layout
from clinicplay.clinic.model.tiles import (
    CONVEYOR,
    ENTRANCE,
    GARDEN,
    HELIPAD,
    HUB,
    MODULE_KIND,
    PARKING,
    UPGRADED_PARKING,
)
from clinicplay.clinic.settings.base import BaseRules
from clinicplay.core.moves import Refusal

Obstacle = tuple[Set[str], Refusal]
"""Spaces where something can't go, and why."""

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
_ALIKE = {
    kind: Refusal("BUILD-4", f"Two {tiles.tile_title(kind)}s can't be adjacent, side by side or one above the other.")
    for kind in MODULE_KIND.values()
}


def price(rules: BaseRules, component: str, floor: int) -> int:
    if component in MODULE_KIND:
        return rules.module_price + rules.module_price_per_floor * floor
    if component == GARDEN:
        return rules.garden_price + rules.garden_price_per_floor * floor
    if component == CONVEYOR:
        return rules.conveyor_price + rules.conveyor_price_per_floor * floor
    if component == ENTRANCE:
        return rules.entrance_price
    if component == HELIPAD:
        return rules.helipad_price
    return rules.parking_price if component == PARKING else rules.parking_upgrade_price


def price_rule(component: str) -> str:
    if component in MODULE_KIND:
        return "BUILD-3"
    return {ENTRANCE: "BUILD-13", HELIPAD: "BUILD-14", GARDEN: "BUILD-15", CONVEYOR: "BUILD-18"}.get(
        component, "BUILD-16"
    )


def floors_within(rules: BaseRules, component: str, money: int) -> int:
    """How many floors, from the ground up, the money reaches."""
    floors = FLOORS
    while floors and price(rules, component, floors - 1) > money:
        floors -= 1
    return floors


class Sites:
    """The obstacles on one board. Both the list of open spaces and the reason for a refusal come from them."""

    def __init__(self, layout: Layout, cars: Iterable[str]) -> None:
        self.layout, self.grid, self.cars = layout, layout.grid, cars
        self._open: dict[str, frozenset[str]] = {}

    def open_for(self, tile: str) -> frozenset[str]:
        kind = MODULE_KIND.get(tile, tile)
        if kind not in self._open:
            self._open[kind] = self.grid.everywhere.difference(*[spaces for spaces, _ in self._obstacles(tile)])
        return self._open[kind]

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
        return Refusal("BUILD-13", "A car is parked on that side.") if side in self.cars else None

    def conveyor_refusal(self, stops: tuple[str, ...]) -> Refusal | None:
        network = self.layout.conveyors
        if network and len(stops) > 1:
            return Refusal("BUILD-17", "A clinic has one conveyor network: add one stop, in line with one that it has.")
        if not network and len(stops) < 2:
            return Refusal("BUILD-17", "The first conveyor build places two stops.")
        if stops[0] in network:
            return Refusal("BUILD-18", "That space already has a conveyor stop.")
        if any(stop not in self.layout.walkable for stop in stops):
            return Refusal("BUILD-18", "A conveyor stop stands in a module or on the ground.")
        if self.grid.in_line[stops[0]].isdisjoint(network or stops[1:]):
            return Refusal("BUILD-17", "Stops must be in line: in one row or column of a floor, or in one stack.")
        return None

    def _obstacles(self, tile: str) -> list[Obstacle]:
        layout, taken = self.layout, (self.layout.tiles.keys(), _TAKEN)
        upstairs = self.grid.upstairs
        if tile == UPGRADED_PARKING:
            return [(self.grid.everywhere.difference(layout.spaces_with(PARKING)), _NOTHING_TO_UPGRADE)]
        if tile == PARKING:
            return [taken, (upstairs, _NOT_GROUND)]
        if tile == HELIPAD:
            return [taken, (self.grid.floors[0] | self._unsupported, _NO_ROOF)]
        if tile == GARDEN:
            return [taken, (upstairs - self._above(layout.spaces_with(GARDEN)), _NO_SOIL), (self._by_cars, _CAR)]
        kind = MODULE_KIND[tile]
        alike = self._around(space for space, built in layout.modules.items() if built == kind)
        obstacles = [taken, (self._unsupported, _UNSUPPORTED), (alike, _ALIKE[kind]), (self._by_cars, _CAR)]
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
        return set[str]().union(*map(self.grid.adjacent.__getitem__, spaces))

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
        seen, joining = set[str](), set[str]()
        for edge in self._edges:
            joining |= seen & edge
            seen |= edge
        return joining
