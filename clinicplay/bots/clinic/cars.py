"""Parking and removing cars so that the ground that will be built on stays clear."""

from functools import lru_cache
from itertools import chain

from clinicplay.bots.clinic.premises import plots_among
from clinicplay.clinic.model.grid import Grid
from clinicplay.clinic.model.layout import Layout
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.build import Building
from clinicplay.clinic.rules.parking import Parking, RemovingCar, Reparking, place_refusal
from clinicplay.core.moves import DONE, Move


def car_move(state: ClinicState) -> Move | None:
    """The move to make, if a car is to be parked or removed, or could leave a border for a new parking tile."""
    step = state.step
    if not isinstance(step, Parking | RemovingCar | Reparking | Building):
        return None
    player = state.players[step.seat]
    if isinstance(step, Parking):
        lots = [space for space in player.layout.tiles if space not in player.layout.modules]
        places = chain(lots, _places(player.layout))
        return Move(("park", next(place for place in places if not place_refusal(state, player, place))))
    reparks = [] if isinstance(step, RemovingCar) else state.verbs["repark"].legal(state, player)
    if not reparks and isinstance(step, Building):
        return None
    in_the_way = next((place for place in reversed(_places(player.layout)) if place in player.cars), None)
    if isinstance(step, RemovingCar):
        return Move(("remove-car", in_the_way or player.cars[0]))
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
