"""A clinic that is described and not drawn: who stands in which room when Business begins.

The engine asks a layout which rooms work, what is adjacent and how far it is. Here the description answers.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field
from pydantic.fields import FieldInfo

from clinicplay.clinic.expansions import EXPANSIONS, expansion_names
from clinicplay.clinic.model import tiles
from clinicplay.clinic.model.components import Fitting, Module
from clinicplay.clinic.model.expansion import Expansion, InPlay
from clinicplay.clinic.model.graph import Pace, Path, Ways
from clinicplay.clinic.model.grid import BOARDS, SERVICES, Grid
from clinicplay.clinic.model.layout import Layout
from clinicplay.clinic.model.people import ORDERLY, Figure, figures_by_name
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.steps import Do
from clinicplay.clinic.positions.setup import SEAT
from clinicplay.clinic.positions.words import word_for
from clinicplay.clinic.rules.capacity import Rooms
from clinicplay.clinic.rules.care import care_steps
from clinicplay.clinic.rules.expenses import BuyingPopularity, pay_expenses
from clinicplay.clinic.rules.setup.main_board import set_out_expansions
from clinicplay.clinic.settings.base import BaseRules
from clinicplay.core.errors import BadInput
from clinicplay.core.events import Event
from clinicplay.core.files import validated
from clinicplay.core.words import capitalised

ELSEWHERE = "another module"
DOOR = "door"
GUESSED_STEPS = 2
MOST_ROOMS, MOST_IN_A_ROOM, MOST_TILES = 12, 30, 48
MOST_NEIGHBOURS = 6
KINDS = (tiles.TREATMENT_ROOM, tiles.OPERATING_ROOM, tiles.OUTPATIENT_SERVICES, tiles.HUB, tiles.LABORATORY)
_PLENTY = 999
_TRACK_HOOKS = Expansion.time_passed, Expansion.popularity_changed

Neighbours = Annotated[int, Field(ge=0, le=MOST_NEIGHBOURS)]
Tiles = Annotated[int, Field(ge=0, le=MOST_TILES)]
Name = Annotated[str, AfterValidator(lambda name: word_for(name, "figure", figures_by_name()))]
Service = Annotated[str, AfterValidator(lambda service: word_for(service, "service", SERVICES))]
Crowd = Annotated[tuple[Name, ...], Field(max_length=MOST_IN_A_ROOM)]


class Room(BaseModel):
    """A module where someone might be treated. It is taken to work."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    kind: str = tiles.TREATMENT_ROOM
    service: Service = SERVICES[0]
    people: Crowd = ()
    gardens: Neighbours = 0
    on: dict[str, Neighbours] = {}
    """For each position key that lists spaces, how often it lists this room; and any count that the calculator asks
    for an expansion, under its name."""
    beside: dict[str, Neighbours] = {}
    """And how many of the spaces adjacent to it."""


class Sketch(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    expansions: Annotated[tuple[str, ...], AfterValidator(expansion_names)] = ()
    players: Annotated[int, Field(ge=1, le=4)] = 2
    savings: Annotated[int, Field(ge=0, le=9999)] = 0
    popularity: Annotated[int, Field(ge=-9999, le=9999)] | None = None
    """It matters only if the expenses can't be paid. Left out, there is enough to lose."""
    rooms: Annotated[tuple[Room, ...], Field(max_length=MOST_ROOMS)] = (Room(),)
    elsewhere: Crowd = ()
    """Staff in the other modules, but for the orderlies in supply rooms."""
    stocking_orderlies: Tiles = 0
    """Orderlies in supply rooms."""
    other_modules: Tiles = 2
    gardens: Tiles = 0
    steps: dict[str, Annotated[int, Field(ge=0, le=99)]] = {}
    """The length of each walk that is known, by its `walk_name`."""
    keys: dict[str, Any] = {}
    """The expansions' other position keys. Those of an expansion that is not in play are ignored."""

    def named_rooms(self) -> dict[str, Room]:
        return {f"room {chr(ord('A') + index)}": room for index, room in enumerate(self.rooms)}


def lists(info: FieldInfo, what: str) -> bool:
    """Whether a position key is a list of `spaces` or of `colours`."""
    return what in info.metadata


def key_title(key: str, info: FieldInfo) -> str:
    return info.title or capitalised(key.replace("_", " "))


def space_keys(expansions: Iterable[Expansion]) -> dict[str, str]:
    """The position keys that list spaces, with their titles."""
    keys: dict[str, str] = {}
    for expansion in expansions:
        fields = expansion.position_keys.model_fields.items()
        keys |= {key: key_title(key, info) for key, info in fields if lists(info, "spaces")}
        fittings = [component for component in expansion.components if isinstance(component, Fitting)]
        keys |= {fitting.position_key: capitalised(fitting.position_key.replace("_", " ")) for fitting in fittings}
    return keys


def kinds_of_room(expansions: Iterable[Expansion]) -> list[str]:
    return [*KINDS, *(part.name for each in expansions for part in each.components if isinstance(part, Module))]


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
    def __init__(self, steps: dict[str, int], time_per_step: int = 1) -> None:
        self._steps, self._time_per_step = steps, time_per_step

    def at(self, pace: Pace) -> Ways:
        return _SketchedWays(self._steps, pace.time_per_step)

    def quickest(self, starts: Path, end: str) -> tuple[int, Path]:
        steps = self._steps.get(walk_name(starts[0], end), GUESSED_STEPS)
        # The engine adds the step out of the door itself.
        steps, path = (max(0, steps - 1), starts) if end == DOOR else (steps, (*starts, end))
        return steps * self._time_per_step, path

    def reaches(self, starts: Path, end: str) -> bool:
        return True


class _SketchedLayout(Layout):
    def __init__(self, sketch: Sketch, fittings: tuple[tuple[str, str], ...]) -> None:
        self._sketch, rooms = sketch, sketch.named_rooms()
        built = {
            name: tiles.HUB_OF[room.service] if room.kind == tiles.HUB else room.kind for name, room in rooms.items()
        }
        # Upkeep is the same for any module, and only a supply room matters beyond that.
        built |= dict.fromkeys(_numbered("supply room", sketch.other_modules), tiles.SUPPLY_ROOM)
        built |= dict.fromkeys(_numbered("garden", sketch.gardens), tiles.GARDEN)
        adjacent = {
            name: _numbered("garden", room.gardens) + _beside(name, MOST_NEIGHBOURS) for name, room in rooms.items()
        }
        super().__init__(_SketchedGrid(built, adjacent), built, (DOOR,), fittings=fittings)

    @cached_property
    def working_rooms(self) -> dict[str, str]:
        wards = (tiles.TREATMENT_ROOM, tiles.OPERATING_ROOM)
        return {name: room.service for name, room in self._sketch.named_rooms().items() if room.kind in wards}

    @cached_property
    def ways(self) -> Ways:
        return _SketchedWays(self._sketch.steps)


def state_of(sketch: Sketch, rules: BaseRules, log: list[Event] | None = None) -> ClinicState:
    """A solo state at Patient Care, which ends once Popularity is bought. It has no cars, and its tracks do nothing.

    What happens by itself as Business begins goes into `log`.
    """
    expansions = [EXPANSIONS[name] for name in sketch.expansions]
    _check(sketch, expansions)
    state = ClinicState(rules, expansions, BOARDS[0], 1, sketch.players)
    state.expansions = InPlay(expansions)
    state.expansions.using |= dict.fromkeys(_TRACK_HOOKS, ())
    set_out_expansions(state)
    player, spaces = state.players[SEAT], {key: _spaces(sketch, key) for key in space_keys(expansions)}
    fittings = [part for part in state.expansions.components.values() if isinstance(part, Fitting)]
    player.layout = _SketchedLayout(
        sketch, tuple((f.name, space) for f in fittings for space in spaces[f.position_key])
    )
    player.money, player.popularity = sketch.savings, _PLENTY if sketch.popularity is None else sketch.popularity
    state.round, player.people = 1, _people(sketch, state)
    for expansion in expansions:
        keys = {
            key: value for key, value in (sketch.keys | spaces).items() if key in expansion.position_keys.model_fields
        }
        expansion.read_position(state, player, validated(expansion.position_keys, keys))
    if refusal := Rooms().misplaced(state, player, (f for f in player.people if f.place != ELSEWHERE)):
        raise refusal._replace(reason=in_words(refusal.reason)).error()
    state.phase, state.log = "Patient Care", [] if log is None else log
    business = *state.hooks(Expansion.business_begins), *care_steps(state, SEAT)
    state.then(*business, Do(pay_expenses, SEAT), BuyingPopularity(SEAT))
    state.run_on()
    return state


def _check(sketch: Sketch, expansions: list[Expansion]) -> None:
    if sketch.stocking_orderlies > sketch.other_modules:
        raise BadInput("Each orderly in a supply room needs that room among the other modules.")
    if any(room.gardens > sketch.gardens for room in sketch.rooms):
        raise BadInput("A room can't have more gardens beside it than the clinic has.")
    for name, room in sketch.named_rooms().items():
        if room.kind not in kinds_of_room(expansions):
            raise BadInput(f"The type of {name} belongs to no expansion in play.")


def _spaces(sketch: Sketch, key: str) -> tuple[str, ...]:
    rooms = sketch.named_rooms().items()
    return sum(((name,) * room.on.get(key, 0) + _beside(name, room.beside.get(key, 0)) for name, room in rooms), ())


def _beside(room: str, count: int) -> tuple[str, ...]:
    return _numbered(f"beside {room}", count)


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
        if any(person.role in each.roles for each in EXPANSIONS.values() if each not in state.expansions):
            raise BadInput(f"The {person.title}'s expansion is not in play.")
        if person.role.one_to_a_clinic and sum(other.role is person.role for other in people) > 1:
            raise BadInput(f"A clinic has one {person.title} at most.")
    return people
