"""Advice on cars: park and remove them so that they block building least. It is no rule."""

from collections.abc import Iterable

from clinicplay.clinic.model.layout import Layout
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.parking import Parking, RemovingCar, free_places
from clinicplay.core.moves import Move


def car_move(state: ClinicState) -> Move | None:
    """The advised move, if a car is to be parked or removed."""
    step = state.step
    if isinstance(step, Parking):
        return Move(("park", best_place(state, state.players[step.seat]) or ""))
    if isinstance(step, RemovingCar):
        player = state.players[step.seat]
        return Move(("remove-car", player.cars[_worst_car(player)]))
    return None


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
