"""What is worth building on a layout: rooms with all that they need to work, and the things that help them."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from clinicplay.bots.clinic.facilities import facilities_of
from clinicplay.clinic.model import tiles
from clinicplay.clinic.model.grid import SERVICES, space_of
from clinicplay.clinic.model.layout import Layout
from clinicplay.clinic.model.people import DOCTOR, Figure
from clinicplay.clinic.model.tiles import HUB_OF, MODULE_KIND, OPERATING_ROOM, SUPPLY_ROOM, TREATMENT_ROOM
from clinicplay.clinic.rules.build import place
from clinicplay.clinic.rules.placement import Sites
from clinicplay.solvers.clinic.quick.cars import plots_among
from clinicplay.solvers.clinic.survey import Survey

Build = tuple[str, ...]
"""A component and its places."""
Way = tuple[Build, ...]
ANY_HUB = HUB_OF[SERVICES[-1]]
"""Stands in a way for whichever hub is bought."""

# Hunches, in dollars, that only rank the ways to build one project.
_PLOT = 12
_KERB = 0.7
_STEP = 1.5


class Project(NamedTuple):
    builds: int
    """How many of an action's builds it takes. A supply room comes with its treatment room."""
    ways: list[Way]
    """The most promising first. Cars may be in the way of any."""


@lru_cache(maxsize=1024)
def plain_projects(survey: Survey) -> list[Project]:
    """Those that `greedy` thinks of, with whatever the expansions bring to build."""
    layout, ranked = survey.layout, _Ranking(survey)
    grid, sites, wards = layout.grid, Sites(layout, ()), layout.working_treatment_rooms.keys()
    wings = list(_with_a_hub(sites, _rooms_by))
    apart = [way for way in wings if not _touches(layout, way[0][1])]
    gardens = [space for space in ranked.in_order(sites.open_for(tiles.GARDEN)) if grid.adjacent[space] & wards]
    found = [
        *(Project(1, ranked.by_site(_rooms_by(sites, hub))) for hub in layout.hubs),
        *(Project(1, ranked.by_site(_theatres_by(sites, hub))) for hub in layout.hubs),
        Project(0, ranked.by_site(way for room in _idle(layout) for way in _supplies_for(layout, room))),
        Project(2, ranked.by_site(way for way in apart if not _touches(layout, way[1][1]))),
        Project(2, ranked.by_site(way for way in wings if way not in apart)),
        Project(1, ranked.each(tiles.GARDEN, gardens)),
        Project(1, ranked.doors(tiles.ENTRANCE, [side for side in grid.rim if not sites.entrance_refusal(side)])),
        *(
            Project(1, ranked.each(tile, ranked.in_order(sites.open_for(tile))))
            for tile in (tiles.TRIAGE, tiles.PARKING, tiles.UPGRADED_PARKING)
        ),
        *(Project(1, ranked.by_trial(name, sites)) for name in survey.state.expansions.components),
    ]
    return [project for project in found if project.ways]


@lru_cache(maxsize=1024)
def all_projects(survey: Survey) -> list[Project]:
    layout, ranked = survey.layout, _Ranking(survey)
    sites, idle = Sites(layout, ()), set(_idle(layout))
    hubs, specials = (ranked.in_order(sites.open_for(tile)) for tile in (ANY_HUB, tiles.LABORATORY))
    found = [
        Project(2, ranked.by_site(_with_a_hub(sites, _theatres_by))),
        Project(1, ranked.each(ANY_HUB, [hub for hub in hubs if idle.intersection(layout.grid.beside[hub])])),
        Project(1, ranked.each(tiles.LABORATORY, specials)),
        Project(1, ranked.each(tiles.OUTPATIENT_SERVICES, specials)),
        Project(1, ranked.doors(tiles.HELIPAD, ranked.in_order(sites.open_for(tiles.HELIPAD)))),
        Project(1, ranked.conveyors(sites)),
    ]
    return plain_projects(survey) + [project for project in found if project.ways]


@lru_cache(maxsize=4096)
def extended(survey: Survey, way: Way) -> Survey:
    """The survey of the layout once a way is built."""
    player = survey.player.copy()
    for build in way:
        place(player, *build)
    return survey.with_layout(player.layout)


class _Ranking:
    def __init__(self, survey: Survey) -> None:
        self._survey, self._layout, self._grid = survey, survey.layout, survey.layout.grid
        self._modules = self._grid.floors[0].intersection(self._layout.modules)
        self._taken = self._grid.floors[0].intersection(self._layout.tiles)

    def in_order(self, spaces: frozenset[str]) -> list[str]:
        return [space for space in self._grid.spaces if space in spaces]

    def each(self, tile: str, spaces: Iterable[str]) -> list[Way]:
        return self.by_site(((tile, space),) for space in spaces)

    def by_site(self, ways: Iterable[Way]) -> list[Way]:
        return sorted(ways, key=self._drawbacks)

    def by_trial(self, component: str, sites: Sites) -> list[Way]:
        """Nothing is known of where an expansion's component belongs, so the engine is asked about each site."""

        def margins(way: Way) -> float:
            facilities = facilities_of(extended(self._survey, way))
            return facilities.extras + sum(bonus - walk for bonus, walk in facilities.bonuses)

        return sorted(self.each(component, self.in_order(sites.open_for(component))), key=lambda way: -margins(way))

    def _drawbacks(self, way: Way) -> float:
        """Ground is wanted for further buildings, cars and gardens; and a room is wanted near a door."""
        grid, layout = self._grid, self._layout
        ground = {space: tile for tile, space in way if not grid.floor[space]}
        modules = self._modules.union(space for space, tile in ground.items() if tile in MODULE_KIND)
        plots = plots_among(grid, modules, self._taken.union(ground))
        drawbacks = -_PLOT * len(plots.pairs) - _KERB * plots.kerbs
        for tile, space in way:
            drawbacks += grid.floor[space] + 2 * (tile in MODULE_KIND)
            if tile in (TREATMENT_ROOM, OPERATING_ROOM, tiles.LABORATORY):
                drawbacks += _STEP * (self._walk(space.partition("+")[0]) + grid.floor[space])
            if tile == TREATMENT_ROOM:
                drawbacks -= 2 * (layout.gardens_by(space) + grid.floor[space])
            elif tile == tiles.GARDEN:
                drawbacks -= _PLOT / 2 * len(grid.adjacent[space] & layout.working_treatment_rooms.keys())
            elif space in ground:
                drawbacks += bool(grid.beside[space] & layout.working_rooms.keys())
        return drawbacks

    def _walk(self, end: str) -> int:
        return self._survey.time(Figure(DOCTOR), end)

    def _saved(self, start: str) -> int:
        """By a door that leads into a space."""
        rooms = self._layout.working_rooms
        return sum(max(0, self._walk(room) - 1 - self._survey.time(Figure(DOCTOR, start), room)) for room in rooms)

    def doors(self, door: str, places: list[str]) -> list[Way]:
        leads_to = space_of if door == tiles.ENTRANCE else self._grid.beneath.__getitem__
        return [((door, at),) for at in sorted(places, key=lambda at: -self._saved(leads_to(at)))]

    def conveyors(self, sites: Sites) -> list[Way]:
        """Between rooms and doors, the longest rides first."""
        layout, time = self._layout, self._survey.time
        ends = dict.fromkeys([*layout.working_rooms, *layout.spaces_with(tiles.LABORATORY)], 2)
        ends = dict.fromkeys(map(space_of, layout.entrances), 1) | ends
        builds = [
            stops
            for stops in combinations(self.in_order(frozenset(ends)), 1 if layout.conveyors else 2)
            if not sites.conveyor_refusal(stops)
        ]
        builds.sort(key=lambda s: -time(Figure(DOCTOR, s[-1]), (*layout.conveyors, *s)[0]) * ends[s[0]] * ends[s[-1]])
        return [((tiles.CONVEYOR, *stops),) for stops in builds]


def _idle(layout: Layout) -> list[str]:
    return [room for room in layout.spaces_with(TREATMENT_ROOM) if room not in layout.working_rooms]


def _with_a_hub(sites: Sites, rooms_by: Callable[[Sites, str], Iterator[Way]]) -> Iterator[Way]:
    layout, grid = sites.layout, sites.grid
    for hub in grid.spaces:
        could_hold = (not grid.floor[space] or grid.beneath[space] in layout.modules for space in grid.beside[hub])
        if hub in sites.open_for(ANY_HUB) and any(could_hold):
            yield from (((ANY_HUB, hub), *way) for way in rooms_by(Sites(layout.with_tile(ANY_HUB, hub), ()), hub))


def _rooms_by(sites: Sites, hub: str) -> Iterator[Way]:
    """A treatment room beside a hub, with a supply room if it has none."""
    layout = sites.layout
    for room in layout.grid.beside[hub]:
        if room in sites.open_for(TREATMENT_ROOM):
            built = layout.with_tile(TREATMENT_ROOM, room)
            for supply in _supplies_for(built, room) if built.why_idle(room) else [()]:
                yield ((TREATMENT_ROOM, room), *supply)


def _theatres_by(sites: Sites, hub: str) -> Iterator[Way]:
    return (((OPERATING_ROOM, room),) for room in sites.grid.beside[hub] if room in sites.open_for(OPERATING_ROOM))


def _supplies_for(layout: Layout, room: str) -> list[Way]:
    if not any(space in layout.hubs for space in layout.grid.beside[room]):
        return []
    spaces = Sites(layout, ()).open_for(SUPPLY_ROOM)
    return [((SUPPLY_ROOM, space),) for space in layout.grid.adjacent[room] if space in spaces]


def _touches(layout: Layout, space: str) -> bool:
    return not layout.modules.keys().isdisjoint(layout.grid.adjacent[space])
