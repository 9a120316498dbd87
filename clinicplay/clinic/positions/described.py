"""A clinic that is described and not drawn: who stands in which room when Business begins.

The engine asks a layout which rooms work, what is adjacent and how far it is. Here the description answers.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from clinicplay.clinic.expansions import EXPANSIONS, expansion_names
from clinicplay.clinic.expansions.clinic_addict import ADDICT, CARRIED, UNBOUGHT, Addiction
from clinicplay.clinic.expansions.disgruntled_patients import Reserve
from clinicplay.clinic.expansions.little_blue_pills import Cabinet, Pills
from clinicplay.clinic.expansions.medical_capsules import Capsules
from clinicplay.clinic.model import tiles
from clinicplay.clinic.model.graph import Path, Ways
from clinicplay.clinic.model.grid import BOARDS, SERVICES, Grid
from clinicplay.clinic.model.layout import Layout
from clinicplay.clinic.model.people import ORDERLY, Figure, figures_by_name, level_of
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.steps import Do
from clinicplay.clinic.positions.file import word_for
from clinicplay.clinic.positions.setup import SEAT
from clinicplay.clinic.rules.capacity import Rooms
from clinicplay.clinic.rules.care import Caring
from clinicplay.clinic.rules.expenses import BuyingPopularity, pay_expenses
from clinicplay.clinic.settings.base import COLOURS
from clinicplay.clinic.settings.complete import ClinicRules
from clinicplay.core.errors import BadInput

ELSEWHERE = "another module"
DOOR = "door"
GUESSED_STEPS = 2
MOST_ROOMS, MOST_IN_A_ROOM, MOST_TILES = 12, 30, 48
MOST_NEIGHBOURS = 6
_OUT_OF_REACH = 10**6

Neighbours = Annotated[int, Field(ge=0, le=MOST_NEIGHBOURS)]
Tiles = Annotated[int, Field(ge=0, le=MOST_TILES)]
Name = Annotated[str, AfterValidator(lambda name: word_for(name, "figure", figures_by_name()))]
Colour = Annotated[str, AfterValidator(lambda colour: word_for(colour, "colour", COLOURS))]
Service = Annotated[str, AfterValidator(lambda service: word_for(service, "service", SERVICES))]
Crowd = Annotated[tuple[Name, ...], Field(max_length=MOST_IN_A_ROOM)]


class Room(BaseModel):
    """A module where someone might be treated. It is taken to work."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    kind: Literal["treatment-room", "operating-room", "outpatient-services", "hub"] = "treatment-room"
    service: Service = SERVICES[0]
    people: Crowd = ()
    gardens: Neighbours = 0
    extinguishers: Neighbours = 0
    satellite_tv: bool = False


class Sketch(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    expansions: Annotated[tuple[str, ...], AfterValidator(expansion_names)] = ()
    players: Annotated[int, Field(ge=1, le=4)] = 2
    savings: Annotated[int, Field(ge=0, le=9999)] = 0
    rooms: Annotated[tuple[Room, ...], Field(max_length=MOST_ROOMS)] = (Room(),)
    elsewhere: Crowd = ()
    """Staff in the other modules, but for the orderlies in supply rooms."""
    stocking_orderlies: Tiles = 0
    """Orderlies in supply rooms."""
    other_modules: Tiles = 2
    gardens: Tiles = 0
    steps: dict[str, Annotated[int, Field(ge=0, le=99)]] = {}
    """The length of each walk that is known, by its `walk_name`."""
    blue_capsule: bool = False
    addiction: Annotated[tuple[Colour, ...], Field(min_length=1, max_length=4)] = ("white",)
    pink_capsule: bool = False
    reserve: Annotated[int, Field(ge=0, le=99)] | None = None
    capsules: Annotated[tuple[Colour, ...], Field(max_length=99)] = ()

    def named_rooms(self) -> dict[str, Room]:
        return {f"room {chr(ord('A') + index)}": room for index, room in enumerate(self.rooms)}


def walk_name(start: str, end: str) -> str:
    """The same in both directions."""
    return " to ".join(sorted((start, end), key=lambda place: (place == DOOR, place)))


def in_words(text: str) -> str:
    """The engine says that people are `on` a space, but in a sketch they are `in` a room."""
    return text.replace(" on room ", " in room ").replace(f" on {ELSEWHERE}", f" in {ELSEWHERE}")


class _SketchedGrid(Grid):
    """Only names, and what is adjacent to each room."""

    def __init__(self, spaces: Iterable[str], adjacent: dict[str, tuple[str, ...]]) -> None:
        self.board, self.rim, self.borders = BOARDS[0], (DOOR,), {}
        self.spaces = self.ground = (*spaces, ELSEWHERE)
        self.places = (*self.spaces, DOOR)
        self.floor = dict.fromkeys(self.spaces, 0)
        self.adjacent = adjacent


class _SketchedWays(Ways):
    def __init__(self, steps: dict[str, int]) -> None:
        self._steps = steps

    def quickest(self, starts: Path, end: str) -> tuple[int, Path]:
        steps = self._steps.get(walk_name(starts[0], end), GUESSED_STEPS)
        # The engine adds the step out of the door itself.
        return (max(0, steps - 1), starts) if end == DOOR else (steps, (*starts, end))


class _SketchedLayout(Layout):
    def __init__(self, sketch: Sketch) -> None:
        self._sketch, rooms = sketch, sketch.named_rooms()
        built = {
            name: tiles.HUB_OF[room.service] if room.kind == tiles.HUB else room.kind for name, room in rooms.items()
        }
        # Upkeep is the same for any module, and only a supply room matters beyond that.
        built |= dict.fromkeys(_numbered("supply room", sketch.other_modules), tiles.SUPPLY_ROOM)
        built |= dict.fromkeys(_numbered("garden", sketch.gardens), tiles.GARDEN)
        adjacent = {
            name: _numbered("garden", room.gardens) + _numbered("extinguisher", room.extinguishers)
            for name, room in rooms.items()
        }
        super().__init__(_SketchedGrid(built, adjacent), built, (DOOR,))

    @cached_property
    def working_rooms(self) -> dict[str, str]:
        wards = (tiles.TREATMENT_ROOM, tiles.OPERATING_ROOM)
        return {name: room.service for name, room in self._sketch.named_rooms().items() if room.kind in wards}

    @cached_property
    def ways(self) -> Ways:
        return _SketchedWays(self._sketch.steps)


def state_of(sketch: Sketch, rules: ClinicRules) -> ClinicState:
    """A solo state at Patient Care, which ends once Popularity is bought. It has no cars and nothing on its tracks."""
    if sketch.stocking_orderlies > sketch.other_modules:
        raise BadInput("Each orderly in a supply room needs that room among the other modules.")
    if any(room.gardens > sketch.gardens for room in sketch.rooms):
        raise BadInput("A room can't have more gardens beside it than the clinic has.")
    expansions = tuple(EXPANSIONS[name] for name in sketch.expansions)
    # Where the Time disc stands is not known, so it must not be taken to reach a spent capsule.
    rules = rules.model_copy(update={"spent_capsule_space": _OUT_OF_REACH})
    state = ClinicState(rules, expansions, BOARDS[0], 1, sketch.players)
    for plug in expansions:
        plug.set_out(state)
    player = state.players[SEAT]
    player.layout, player.money = _SketchedLayout(sketch), sketch.savings
    player.people = _people(sketch, state)
    _give_pieces(sketch, state, player)
    if refusal := Rooms().misplaced(state, player, (f for f in player.people if f.place != ELSEWHERE)):
        raise refusal._replace(reason=in_words(refusal.reason)).error()
    state.round, state.phase = 1, "Patient Care"
    state.then(Caring(SEAT), Do(pay_expenses, SEAT), BuyingPopularity(SEAT))
    state.run_on()
    return state


def _numbered(name: str, count: int) -> tuple[str, ...]:
    return tuple(f"{name} {number + 1}" for number in range(count))


def _people(sketch: Sketch, state: ClinicState) -> list[Figure]:
    def figure(name: str, place: str, service: str = "") -> Figure:
        found = figures_by_name()[name]
        service = found.service or (service if found.role.has_service else "")
        return found._replace(place=place, service=service, has_car=False)

    people = [
        figure(name, place, "" if room.kind == tiles.HUB else room.service)
        for place, room in sketch.named_rooms().items()
        for name in room.people
    ]
    people += [figure(name, ELSEWHERE) for name in sketch.elsewhere]
    people += [figure(ORDERLY.name, room) for room in _numbered("supply room", sketch.stocking_orderlies)]
    for person in people:
        if any(person.role in plug.roles for plug in EXPANSIONS.values() if plug not in state.expansions):
            raise BadInput(f"The {person.title}'s expansion is not in play.")
        if person.role.one_to_a_clinic and sum(other.role is person.role for other in people) > 1:
            raise BadInput(f"A clinic has one {person.title} at most.")
    return people


def _give_pieces(sketch: Sketch, state: ClinicState, player: Player) -> None:
    if Cabinet in player.parts:
        with_tv = tuple(name for name, room in sketch.named_rooms().items() if room.satellite_tv)
        player.put(Cabinet(sketch.blue_capsule, _numbered("extinguisher", MOST_NEIGHBOURS), with_tv))
        state.put(Pills(0, (), ()))
    if Addiction in player.parts:
        cubes = tuple(map(level_of, sketch.addiction)) if player.every(ADDICT) else ()
        player.put(Addiction(cubes, CARRIED if sketch.pink_capsule else UNBOUGHT))
    if Capsules in player.parts:
        player.put(Capsules(tuple(sorted(sketch.capsules, key=level_of))))
    if Reserve in state.parts and sketch.reserve is not None:
        state.put(Reserve(sketch.reserve))
