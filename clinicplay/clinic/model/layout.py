"""What a player has built. A layout never changes, so whatever follows from it is worked out once."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from clinicplay.clinic.model.graph import Pace, Ways, ways_of
from clinicplay.clinic.model.grid import Grid, space_of
from clinicplay.clinic.model.revisable import revisable
from clinicplay.clinic.model.tiles import (
    GARDEN,
    HELIPAD,
    HUB,
    HUB_SERVICE,
    MODULE_KIND,
    OPERATING_ROOM,
    SUPPLY_ROOM,
    TREATMENT_ROOM,
)
from clinicplay.core.moves import Refusal
from clinicplay.core.state import REVISION
from clinicplay.core.words import slug


@dataclass
class Layout:
    grid: Grid
    tiles: Mapping[str, str]
    entrances: tuple[str, ...] = ()
    conveyors: tuple[str, ...] = ()
    fittings: tuple[tuple[str, str], ...] = ()
    """What expansions have built on modules: each name with its space."""
    revision: int = REVISION

    def with_tile(self, tile: str, space: str) -> "Layout":
        tiles = {**self.tiles, space: tile}
        return Layout(self.grid, tiles, self.entrances, self.conveyors, self.fittings, self.revision)

    def with_entrance(self, side: str) -> "Layout":
        return Layout(self.grid, self.tiles, (*self.entrances, side), self.conveyors, self.fittings, self.revision)

    def with_stops(self, *stops: str) -> "Layout":
        return Layout(self.grid, self.tiles, self.entrances, self.conveyors + stops, self.fittings, self.revision)

    def with_fitting(self, name: str, space: str) -> "Layout":
        return replace(self, fittings=(*self.fittings, (name, space)))

    def fitted_with(self, name: str) -> list[str]:
        name = _as_in_moves(name)
        return [space for fitting, space in self.fittings if fitting == name]

    def spaces_with(self, tile: str) -> list[str]:
        tile = _as_in_moves(tile)
        return [space for space, built in self.tiles.items() if built == tile]

    @cached_property
    def modules(self) -> dict[str, str]:
        """Each space that holds a module, with the module's kind."""
        return {space: MODULE_KIND[tile] for space, tile in self.tiles.items() if tile in MODULE_KIND}

    @cached_property
    def hubs(self) -> tuple[str, ...]:
        return tuple(space for space, kind in self.modules.items() if kind == HUB)

    @cached_property
    def helipads(self) -> tuple[str, ...]:
        return tuple(self.spaces_with(HELIPAD))

    @cached_property
    def doors(self) -> tuple[str, ...]:
        """The ways in: entrances and helipads."""
        return self.entrances + self.helipads

    @cached_property
    def buildings(self) -> list[frozenset[str]]:
        """The connected groups of modules."""
        buildings: list[frozenset[str]] = []
        for space in self.modules:
            touched = [building for building in buildings if not building.isdisjoint(self.grid.adjacent[space])]
            buildings = [building for building in buildings if building not in touched]
            buildings.append(frozenset([space]).union(*touched))
        return buildings

    @cached_property
    def walkable(self) -> tuple[str, ...]:
        """MOVE-3: every ground space, and the modules above."""
        return self.grid.ground + tuple(sorted(space for space in self.modules if self.grid.floor[space]))

    @cached_property
    def kerbs(self) -> dict[str, None]:
        """The borders where a car may stand."""
        built = spaces_without_kerbs(self)
        return dict.fromkeys(border for border, touched in self.grid.borders.items() if built.isdisjoint(touched))

    @cached_property
    def open_spaces(self) -> dict[str, frozenset[str]]:
        """Where `placement` has found that each kind of tile could go, if there were no cars."""
        return {}

    @cached_property
    def kept_rooms(self) -> list[Any]:
        """What `capacity` has found out in earlier Moves, and under which rule set."""
        return [None, None]

    @cached_property
    def ways(self) -> Ways:
        """At the usual pace. `ClinicState.ways` gives them under a game's settings and expansions."""
        ways_in = [(side, space_of(side)) for side in self.entrances]
        ways_in += [(helipad, space) for helipad in self.helipads for space in steps_from_helipad(self, helipad)]
        return ways_of(self.grid, self.walkable, tuple(ways_in), self.conveyors, Pace())

    @cached_property
    def working_rooms(self) -> dict[str, str]:
        """The treatment rooms and operating rooms that work, each with its service."""
        return {
            space: self._hub_services(space)[0]
            for space, tile in self.tiles.items()
            if tile in (TREATMENT_ROOM, OPERATING_ROOM) and self.why_idle(space) is None
        }

    @cached_property
    def working_treatment_rooms(self) -> dict[str, str]:
        return {room: service for room, service in self.working_rooms.items() if self.tiles[room] == TREATMENT_ROOM}

    def why_idle(self, room: str) -> Refusal | None:
        """Why a treatment room (BUILD-10) or an operating room (BUILD-11) doesn't work; None if it does."""
        needs_supplies = self.tiles[room] == TREATMENT_ROOM
        rule = "BUILD-10" if needs_supplies else "BUILD-11"
        neighbours = [self.modules.get(space) for space in self.grid.adjacent[room]]
        if not self._hub_services(room):
            aside = " A hub above or beneath it doesn't count." if HUB in neighbours else ""
            return Refusal(rule, f"The room on {room} doesn't work: it needs a hub next to it on its own floor.{aside}")
        if needs_supplies and SUPPLY_ROOM not in neighbours:
            return Refusal(rule, f"The room on {room} doesn't work: it needs a supply room next to it.")
        return None

    def gardens_by(self, room: str) -> int:
        return sum(self.tiles.get(space) == GARDEN for space in self.grid.adjacent[room])

    def _hub_services(self, room: str) -> list[str]:
        return [HUB_SERVICE[self.tiles[space]] for space in self.grid.beside[room] if space in self.hubs]


@lru_cache(maxsize=256)
def _as_in_moves(component: object) -> str:
    """An expansion's author may write `"treatment room"`, or give their own component."""
    return slug(str(getattr(component, "name", component)))


@revisable
def spaces_without_kerbs(layout: Layout) -> set[str]:
    """CAR-2: no car stands on a border that touches a module."""
    return set(layout.modules)


@revisable
def steps_from_helipad(layout: Layout, helipad: str) -> list[str]:
    """MOVE-5: down, or to a module beside it."""
    return [layout.grid.beneath[helipad], *(space for space in layout.grid.beside[helipad] if space in layout.modules)]
