"""Parking and removing cars so that the ground that will be built on stays clear."""

from functools import lru_cache
from typing import NamedTuple

from clinicplay.clinic.model.grid import Grid
from clinicplay.clinic.model.layout import Layout
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.positions.auto_parking import car_move
from clinicplay.clinic.rules.build import Building
from clinicplay.clinic.rules.parking import Reparking
from clinicplay.core.moves import DONE, Move


class Plots(NamedTuple):
    """The most separate buildings that still fit, each on two ground spaces, placed to spare the most parking."""

    pairs: tuple[tuple[str, str], ...]
    kerbs: int
    """How many borders would be left for cars."""


def plots_of(layout: Layout) -> Plots:
    ground = layout.grid.floors[0]
    return plots_among(layout.grid, ground.intersection(layout.modules), ground.intersection(layout.tiles))


@lru_cache(maxsize=8192)
def plots_among(grid: Grid, modules: frozenset[str], taken: frozenset[str]) -> Plots:
    free = [space for space in grid.ground if space not in taken and modules.isdisjoint(grid.beside[space])]
    found = []
    for pair in ((one, other) for one in free for other in grid.beside[one] if other in free and one < other):
        rest = plots_among(grid, modules.union(pair), taken.union(pair))
        found.append(Plots((pair, *rest.pairs), rest.kerbs))
    if not found:
        return Plots((), sum(modules.isdisjoint(touched) for touched in grid.borders.values()))
    return max(found, key=lambda plots: (len(plots.pairs), plots.kerbs))


def parking_move(state: ClinicState) -> Move | None:
    """The move to make, if a car is to be parked or removed, or could leave a border for a new parking tile."""
    step = state.step
    if not isinstance(step, Reparking | Building):
        return car_move(state, _places)
    player = state.players[step.seat]
    if not (reparks := state.verbs["repark"].legal(state, player)) and isinstance(step, Building):
        return None
    in_the_way = next((place for place in reversed(_places(player.layout)) if place in player.cars), None)
    return next((move for move in reparks if move[1] == in_the_way), DONE if isinstance(step, Reparking) else None)


def _places(layout: Layout) -> list[str]:
    ground = layout.grid.floors[0]
    hubs = ground.intersection(layout.hubs)
    return _ranked(layout.grid, ground.intersection(layout.modules), ground.intersection(layout.tiles), hubs)


@lru_cache(maxsize=1024)
def _ranked(grid: Grid, modules: frozenset[str], taken: frozenset[str], hubs: frozenset[str]) -> list[str]:
    """The borders, from those of the spaces that are wanted least: so cars crowd round one space at a time."""
    by_hubs = [space for hub in sorted(hubs) for space in grid.beside[hub]]
    plots = [space for pair in plots_among(grid, modules, taken).pairs for space in pair]
    near = [space for module in sorted(modules) for space in grid.beside[module]]
    wanted = [
        space for space in dict.fromkeys([*plots[:2], *by_hubs, *plots, *near, *grid.ground]) if space not in taken
    ]

    def soonest(border: str) -> int:
        return min((wanted.index(space) for space in grid.borders[border] if space in wanted), default=len(wanted))

    return sorted((border for border, sides in grid.borders.items() if modules.isdisjoint(sides)), key=soonest)[::-1]
