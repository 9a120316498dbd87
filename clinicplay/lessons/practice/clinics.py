"""Clinics dealt at random, to set problems in."""

from dataclasses import replace
from random import Random
from typing import Any

from clinicplay.clinic.model import tiles
from clinicplay.clinic.model.grid import BOARDS, grid_of, space_of
from clinicplay.clinic.model.layout import Layout
from clinicplay.clinic.positions.file import PositionFile
from clinicplay.clinic.rules.placement import Sites, entrance_site_refusal
from clinicplay.clinic.settings.base import COLOURS
from clinicplay.clinic.settings.complete import ClinicRules
from clinicplay.core.errors import BadInput
from clinicplay.public.position import Position

People = dict[str, list[str]]

WAITING = "psychiatry-pre-admissions"
_ROOMS = (tiles.TREATMENT_ROOM, tiles.OPERATING_ROOM)
_HUB = tiles.HUB_OF["psychiatry"]


def random_layout(rng: Random, extras: list[str]) -> Layout:
    """A hub, a treatment room and a supply room; then the extras, where they can be built and can work."""
    grid = grid_of(BOARDS[0])
    layout = with_way_in(rng, Layout(grid, {}), _HUB)
    for tile in [tiles.TREATMENT_ROOM, tiles.SUPPLY_ROOM, *extras]:
        beside = {space for built in layout.modules for space in grid.beside[built]}
        if spaces := sorted(beside.intersection(Sites(layout, ()).open_for(tile))):
            best = max(len(layout.with_tile(tile, space).working_rooms) for space in spaces)
            useful = [space for space in spaces if len(layout.with_tile(tile, space).working_rooms) == best]
            is_idle = tile in _ROOMS and len(layout.tiles) > 1 and best == len(layout.working_rooms)
            layout = layout if is_idle else layout.with_tile(tile, rng.choice(useful))
    return layout


def with_way_in(rng: Random, layout: Layout, hub: str) -> Layout:
    """With that hub too, wherever the clinic's only entrance can point at it. If there is no such place, unchanged."""
    spaces = Sites(layout, ()).open_for(hub)
    built = {side: layout.with_tile(hub, space_of(side)) for side in layout.grid.rim if space_of(side) in spaces}
    sides = [side for side, option in built.items() if not entrance_site_refusal(option, side)]
    return replace(built[side := rng.choice(sides)], entrances=(side,)) if sides else layout


def position_of(layout: Layout, people: People, rules: ClinicRules, **keys: Any) -> Position | None:
    """Cars are left out, as they would only crowd the picture."""
    content = {"entrances": list(layout.entrances), "tiles": dict(layout.tiles), "people": people, **keys}
    try:
        return Position(
            PositionFile.of(content | {"cars": [], "people_without_cars": sum(map(len, people.values()))}), rules
        )
    except BadInput:
        return None


def random_doctors(rng: Random, least: int, most: int) -> list[str]:
    return [f"{rng.choice(COLOURS)} doctor" for _ in range(rng.randint(least, most))]


def random_staff(rng: Random, layout: Layout) -> People:
    rooms = {
        _HUB: lambda: random_doctors(rng, 0, 2) + ["nurse"] * rng.randint(0, 2),
        tiles.TREATMENT_ROOM: lambda: random_doctors(rng, 0, 2) + ["nurse"] * rng.randint(0, 1),
        tiles.SUPPLY_ROOM: lambda: ["orderly"] * rng.randint(0, 1),
        tiles.LABORATORY: lambda: random_doctors(rng, 0, 1),
    }
    return {space: staff for space, tile in layout.tiles.items() if tile in rooms and (staff := rooms[tile]())}
