"""Everyone comes with a car, and one goes with them (CAR-1 to CAR-4)."""

from collections.abc import Iterable
from dataclasses import dataclass

from clinicplay.clinic.model.grid import place_name
from clinicplay.clinic.model.layout import spaces_without_kerbs
from clinicplay.clinic.model.people import Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.steps import Decision, Done, Verb, Words, known, move_of
from clinicplay.clinic.model.tiles import MODULE_KIND, PARKING, UPGRADED_PARKING, a_tile, tile_title
from clinicplay.core.moves import Move, Refusal
from clinicplay.core.state import Prompt

CAR_VERBS = ("park", "remove-car")

_PARKING_TILES = (PARKING, UPGRADED_PARKING)
_TAKEN = Refusal("CAR-2", "A car is already parked there.")
_RIM_IS_OUT = Refusal("CAR-3", "Under this rule set, cars don't park on the outer rim.")
_ENTRANCE = Refusal("CAR-3", "A car can't park where an entrance stands.")
_BUILT_UP = Refusal("CAR-2", "A car can't park on a border that touches a module.")
_NO_SLOT = Refusal("CAR-2", "A car parks on a border, or in a free slot of a parking tile.")


def slots(state: ClinicState, tile: str | None) -> int:
    """BUILD-16."""
    if tile not in _PARKING_TILES:
        return 0
    return state.rules.parking_slots + state.rules.parking_upgrade_slots * (tile == UPGRADED_PARKING)


def place_refusal(state: ClinicState, player: Player, place: str) -> Refusal | None:
    """Why a car can't park on a border or a ground space."""
    layout = player.layout
    touched = layout.grid.borders.get(place)
    if touched is None:
        return None if player.cars.count(place) < slots(state, layout.tiles.get(place)) else _NO_SLOT
    if place in player.cars:
        return _TAKEN
    if len(touched) == 1 and not state.rules.rim_parking:
        return _RIM_IS_OUT
    if place in layout.entrances:
        return _ENTRANCE
    if place in layout.kerbs:
        return None
    tile = next(layout.tiles[space] for space in touched if space in spaces_without_kerbs(layout))
    return _BUILT_UP if tile in MODULE_KIND else Refusal("CAR-2", f"In this game, no car parks beside {a_tile(tile)}.")


def free_places(state: ClinicState, player: Player) -> Iterable[str]:
    layout, cars = player.layout, player.cars
    for place in layout.kerbs:
        # A border between two spaces needs no more than to be free.
        if place not in cars and ("|" in place or place_refusal(state, player, place) is None):
            yield place
    for space, tile in layout.tiles.items():
        if tile in _PARKING_TILES and cars.count(space) < slots(state, tile):
            yield space


def parking_refusal(state: ClinicState, player: Player) -> Refusal | None:
    """CAR-1: nobody is hired or admitted without a place for their car."""
    if any(free_places(state, player)):
        return None
    refusal = Refusal("CAR-1", "Everyone comes with a car, and there is no place left to park one.")
    rim = (place for place in player.layout.kerbs if place_refusal(state, player, place) is _RIM_IS_OUT)
    return refusal.under("CAR-3" * any(place not in player.layout.entrances for place in rim))


def arrive(state: ClinicState, seat: str, figure: Figure) -> None:
    """Someone joins a clinic, and its owner is asked to park their car (CAR-1)."""
    player = state.players[seat]
    if parking_refusal(state, player):
        player.people.append(figure._replace(has_car=False))
        state.announce(
            "INT-19", player, "{who} has no place to park: the {name} comes without a car.", name=figure.title
        )
    else:
        player.people.append(figure)
        state.then(Parking(seat, figure.title))


def leave(state: ClinicState, player: Player, figure: Figure, *, for_good: bool = True) -> None:
    """Someone leaves a clinic, and its owner is asked to remove a car (CAR-4).

    Unless it is `for_good`, the caller puts the piece back in its bag or reserve.
    """
    player.people.remove(figure)
    if for_good:
        state.discard(figure.role.name)
    if figure.has_car:
        state.then(RemovingCar(player.seat, figure.title))


def car_place_title(player: Player, place: str) -> str:
    tile = player.layout.tiles.get(place)
    return f"the {tile_title(tile)} on {place}" if tile else f"the border {place_name(place)}"


def _known_place(player: Player, place: str) -> str:
    return known(place, "border or ground space", [*player.layout.grid.borders, *player.layout.grid.ground])


class Park(Verb):
    usage = "park PLACE"

    def legal(self, state: ClinicState, player: Player) -> list[Move]:
        return [move_of("park", place) for place in free_places(state, player)]

    def refusal(self, state: ClinicState, player: Player, place: str) -> Refusal | None:
        return place_refusal(state, player, _known_place(player, place))

    def play(self, state: ClinicState, player: Player, place: str) -> None:
        owner = state.pending(Parking).owner
        state.finish_step()
        player.cars = tuple(sorted((*player.cars, place)))
        where = car_place_title(player, place)
        wording, is_on_the_rim = "{who} parks the {owner}'s car on {where}.", place in player.layout.grid.rim
        state.announce("CAR-1", player, wording, under="CAR-3" * is_on_the_rim, owner=owner, where=where)

    def describe(self, state: ClinicState, player: Player, place: str) -> str:
        return f"Park on {car_place_title(player, place)}"


class RemoveCar(Verb):
    usage = "remove-car PLACE"

    def options(self, state: ClinicState, player: Player) -> Iterable[Words]:
        return [(place,) for place in dict.fromkeys(player.cars)]

    def refusal(self, state: ClinicState, player: Player, place: str) -> Refusal | None:
        if place in player.cars:
            return None
        return Refusal("CAR-4", f"No car is parked on {place_name(_known_place(player, place))}.")

    def play(self, state: ClinicState, player: Player, place: str) -> None:
        state.finish_step()
        index = player.cars.index(place)
        player.cars = player.cars[:index] + player.cars[index + 1 :]
        state.announce("CAR-4", player, "{who} removes the car on {where}.", where=car_place_title(player, place))

    def describe(self, state: ClinicState, player: Player, place: str) -> str:
        return f"Remove the car on {car_place_title(player, place)}"


class Repark(Verb):
    """CAR-4: cars may move into a parking tile that has just been built or upgraded, until it is full."""

    usage = "repark FROM TO"

    def new_parking(self, state: ClinicState) -> str | None:
        return state.pending(Reparking).space

    @staticmethod
    def movable(state: ClinicState, player: Player, space: str) -> list[str]:
        is_full = place_refusal(state, player, space)
        return [] if is_full else [place for place in dict.fromkeys(player.cars) if place != space]

    def legal(self, state: ClinicState, player: Player) -> list[Move]:
        space = self.new_parking(state)
        return [move_of("repark", place, space) for place in self.movable(state, player, space)] if space else []

    def refusal(self, state: ClinicState, player: Player, start: str, end: str) -> Refusal | None:
        if _known_place(player, end) != self.new_parking(state):
            return Refusal("CAR-4", "A parked car moves only into a parking tile that has just been built or upgraded.")
        if start not in player.cars:
            return Refusal("CAR-4", f"No car is parked on {place_name(_known_place(player, start))}.")
        if start in self.movable(state, player, end):
            return None
        return Refusal("CAR-4", "That car is there already." if start == end else f"The parking tile on {end} is full.")

    def play(self, state: ClinicState, player: Player, start: str, end: str) -> None:
        cars = list(player.cars)
        cars[cars.index(start)] = end
        player.cars = tuple(sorted(cars))
        state.announce("CAR-4", player, "{who} moves the car on {way}.", way=self._way(player, start, end))

    def describe(self, state: ClinicState, player: Player, start: str, end: str) -> str:
        return f"Move the car on {self._way(player, start, end)}"

    def _way(self, player: Player, start: str, end: str) -> str:
        return f"{car_place_title(player, start)} into {car_place_title(player, end)}"


@dataclass(slots=True)
class Reparking(Decision):
    """After a parking tile that was not built in a Build action."""

    verbs = (Repark(), Done("Leave the cars where they are"))
    space: str

    def waits(self, state: ClinicState) -> bool:
        return bool(Repark.movable(state, state.players[self.seat], self.space))

    def prompt(self, state: ClinicState) -> Prompt:
        return Prompt("CAR-4", f"move cars into the parking tile on {self.space}, or leave them")


@dataclass(slots=True)
class Parking(Decision):
    verbs = (Park(),)
    owner: str

    def prompt(self, state: ClinicState) -> Prompt:
        return Prompt("CAR-1", f"park the {self.owner}'s car")


@dataclass(slots=True)
class RemovingCar(Decision):
    verbs = (RemoveCar(),)
    owner: str

    def prompt(self, state: ClinicState) -> Prompt:
        return Prompt("CAR-4", f"remove a car, as the {self.owner} has left")
