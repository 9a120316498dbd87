"""Advice on cars: park and remove them so that they block building least. It is no rule."""

from collections.abc import Callable, Iterable, Sequence

from clinicplay.clinic.model.layout import Layout
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.parking import Parking, RemovingCar, free_places, place_refusal
from clinicplay.core.moves import Move


def car_move(state: ClinicState, borders: Callable[[Layout], Sequence[str]] | None = None) -> Move | None:
    """The advised move, if a car is to be parked or removed.

    Someone who plans what to build gives the `borders` in the order to fill them. Otherwise cars keep far from the
    modules, which lessons and position files that name no places rely on.
    """
    step = state.step
    if not isinstance(step, Parking | RemovingCar):
        return None
    player = state.players[step.seat]
    layout, order = player.layout, borders(player.layout) if borders else ()
    if isinstance(step, Parking):
        places = [*(space for space in layout.tiles if space not in layout.modules), *order] if order else []
        free = (place for place in places if not place_refusal(state, player, place))
        return Move(("park", next(free, None) or best_place(state, player) or ""))
    taken = (place for place in reversed(order) if place in player.cars)
    return Move(("remove-car", next(taken, None) or player.cars[_worst_car(player)]))


def cars_but_the_worst(player: Player) -> tuple[str, ...]:
    worst = _worst_car(player)
    return player.cars[:worst] + player.cars[worst + 1 :]


def _worst_car(player: Player) -> int:
    cars, worth = player.cars, _worth(player.layout)
    return min(range(len(cars)), key=lambda i: _blocked(player.layout, worth, cars[:i] + cars[i + 1 :]), default=0)


def best_place(state: ClinicState, player: Player) -> str | None:
    worth = _worth(player.layout)
    places = free_places(state, player)
    return min(places, key=lambda place: _blocked(player.layout, worth, (*player.cars, place)), default=None)


def _worth(layout: Layout) -> dict[str, int]:
    """An empty ground space is worth more the nearer it is to a module."""
    points = layout.grid.coordinates
    built = [points[space] for space in layout.modules] or [(0, 0, 0)]
    return {
        space: 60 // min(abs(points[space][0] - x) + abs(points[space][1] - y) + z for x, y, z in built)
        for space in layout.grid.ground
        if space not in layout.tiles and points[space] not in built
    }


def _blocked(layout: Layout, worth: dict[str, int], cars: Iterable[str]) -> tuple[int, int]:
    """The worth of the spaces that cars block; then how firmly, so that the nearest are freed soonest."""
    touched = [space for car in cars for space in layout.grid.borders.get(car, ()) if space in worth]
    return sum(worth[space] for space in set(touched)), sum(worth[space] for space in touched)
