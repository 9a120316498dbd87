"""What is worth building on a layout: rooms with all that they need to work, and the small things that help them."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from clinicplay.clinic.expansions.little_blue_pills import Cabinet
from clinicplay.clinic.model import tiles
from clinicplay.clinic.model.grid import SERVICES, space_of
from clinicplay.clinic.model.layout import Layout
from clinicplay.clinic.model.people import DOCTOR, PATIENT, WHITE, Figure
from clinicplay.clinic.model.tiles import (
    ENTRANCE,
    GARDEN,
    HUB_OF,
    PARKING,
    SUPPLY_ROOM,
    TREATMENT_ROOM,
    UPGRADED_PARKING,
)
from clinicplay.clinic.rules.admit import queue_points
from clinicplay.clinic.rules.build import place
from clinicplay.clinic.rules.expenses import total, upkeep
from clinicplay.clinic.rules.parking import free_places, slots
from clinicplay.clinic.rules.placement import Sites
from clinicplay.clinic.rules.scoring import score_lines
from clinicplay.solvers.clinic.survey import TREAT, Survey, survey_for

Build = tuple[str, str]
"""A component and its place."""
ANY_HUB = HUB_OF[SERVICES[-1]]
"""Stands in a project for whichever hub is bought."""


class Premises(NamedTuple):
    """What a layout offers, round after round."""

    beds: int
    margin: float
    """What a white patient pays in the average bed, less the Time of the walk there."""
    services: frozenset[str]
    queue_points: int
    parking: int
    upkeep: int
    score: int


@lru_cache(maxsize=1024)
def premises_of(survey: Survey) -> Premises:
    state, player, layout = survey.state, survey.player, survey.layout
    beds = margins = 0
    for room in (*layout.working_rooms, *layout.spaces_with(tiles.OUTPATIENT_SERVICES)):
        patient = Figure(PATIENT, level=WHITE, service=player.service_at(room))
        held = min(survey.stays(patient).get(room, 0), survey.stays(Figure(DOCTOR)).get(room, 0))
        pays = max((team.income for team in survey.teams(patient, room) if team.verb == TREAT), default=0)
        beds += held
        margins += held * (pays - min(pays, survey.time(patient, room)))
    parking = sum(slots(state, layout.tiles.get(place)) or 1 for place in free_places(state, player))
    services, score = frozenset(layout.working_rooms.values()), total(score_lines(state, player))
    margin = margins / max(1, beds)
    return Premises(beds, margin, services, queue_points(state, player), parking, total(upkeep(state, player)), score)


@lru_cache(maxsize=2048)
def extended(survey: Survey, builds: tuple[Build, ...]) -> Survey:
    player = survey.player.copy()
    for build in builds:
        place(player, *build)
    return survey_for(survey.table, player.layout, player.part(Cabinet))


@lru_cache(maxsize=1024)
def ideas(survey: Survey) -> list[list[tuple[Build, ...]]]:
    """For each sort of project, the ways to build it if no car is in the way, most promising first."""
    layout = survey.layout
    grid, sites, rooms = layout.grid, Sites(layout, ()), layout.working_rooms
    idle = [room for room in layout.spaces_with(TREATMENT_ROOM) if room not in rooms]
    wings = [
        ((ANY_HUB, hub), *room)
        for hub in _in_order(layout, sites.open_for(ANY_HUB))
        for room in _rooms_by(layout.with_tile(ANY_HUB, hub), hub)
    ]
    apart = [wing for wing in wings if not any(_touches(layout, space) for _, space in wing) and layout.modules]
    by_hubs = [space for hub in layout.hubs for space in grid.beside[hub]]
    specials = _in_order(layout, sites.open_for(tiles.TRIAGE))
    gardens = [s for s in _in_order(layout, sites.open_for(GARDEN)) if not rooms.keys().isdisjoint(grid.adjacent[s])]
    lots = sorted(_in_order(layout, sites.open_for(PARKING)), key=lambda space: _touches(layout, space))
    doors = [side for side in grid.rim if side not in layout.entrances]
    door = Figure(DOCTOR)

    def walk(space: str) -> int:
        """Roughly, as the space may not be built on yet."""
        return survey.time(door, space.partition("+")[0]) + grid.floor[space]

    def farthest_saved(side: str) -> int:
        return -sum(max(0, walk(room) - 1 - survey.time(Figure(DOCTOR, space_of(side)), room)) for room in rooms)

    def cramped(builds: tuple[Build, ...]) -> int:
        """Ground spaces are wanted for cars, and rooms near a door."""
        return sum(2 + (not grid.floor[space]) + (tile == TREATMENT_ROOM) * walk(space) for tile, space in builds)

    return [
        *(sorted(_rooms_by(layout, hub), key=cramped) for hub in layout.hubs),
        [supply for room in idle for supply in _supplies_for(layout, room)],
        sorted(apart, key=cramped),
        sorted((wing for wing in wings if wing not in apart), key=cramped),
        [((tiles.OPERATING_ROOM, space),) for space in specials if space in by_hubs],
        [((tiles.OUTPATIENT_SERVICES, space),) for space in sorted(specials, key=walk)],
        [((tiles.TRIAGE, space),) for space in reversed(specials)],
        [((GARDEN, space),) for space in sorted(gardens, key=lambda space: space in by_hubs)],
        [((ENTRANCE, side),) for side in sorted(doors, key=lambda s: (farthest_saved(s), space_of(s) not in rooms))],
        [((PARKING, space),) for space in lots],
        [((UPGRADED_PARKING, space),) for space in layout.spaces_with(PARKING)],
    ]


def _rooms_by(layout: Layout, hub: str) -> Iterator[tuple[Build, ...]]:
    """A treatment room beside a hub, with a supply room if it has none."""
    spaces = Sites(layout, ()).open_for(TREATMENT_ROOM)
    for room in layout.grid.beside[hub]:
        if room in spaces:
            built = layout.with_tile(TREATMENT_ROOM, room)
            for supply in _supplies_for(built, room) if built.why_idle(room) else [()]:
                yield ((TREATMENT_ROOM, room), *supply)


def _supplies_for(layout: Layout, room: str) -> list[tuple[Build, ...]]:
    spaces = Sites(layout, ()).open_for(SUPPLY_ROOM).intersection(layout.grid.adjacent[room])
    working = [space for space in _in_order(layout, spaces) if not layout.with_tile(SUPPLY_ROOM, space).why_idle(room)]
    return [((SUPPLY_ROOM, space),) for space in working]


def _touches(layout: Layout, space: str) -> bool:
    return not layout.modules.keys().isdisjoint(layout.grid.adjacent[space])


def _in_order(layout: Layout, spaces: frozenset[str]) -> list[str]:
    return [space for space in layout.grid.spaces if space in spaces]
