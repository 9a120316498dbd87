"""Position files as text: their keys, and the words that people type in them."""

from collections.abc import Mapping
from typing import Annotated, Any

import tomli_w
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StrictInt

from clinicplay.clinic.expansions import EXPANSIONS, expansion_names
from clinicplay.clinic.expansions.declarations import position_keys_of
from clinicplay.clinic.model.grid import BOARDS, place_name
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.positions.expansion_keys import written_keys
from clinicplay.clinic.positions.words import board_named as board_named
from clinicplay.clinic.positions.words import one_by_one
from clinicplay.clinic.positions.words import word_for as word_for
from clinicplay.clinic.rules.capacity import Rooms
from clinicplay.clinic.rules.parking import RemovingCar
from clinicplay.core.errors import BadInput
from clinicplay.core.files import FORMAT, about, as_amount, as_list, parse_toml, validated
from clinicplay.core.words import quoted, slug, unknown

MOST_PEOPLE = 200


Names = Annotated[list[str], Field(fail_fast=True), BeforeValidator(as_list), Field(max_length=MOST_PEOPLE)]
Whole = Annotated[StrictInt, BeforeValidator(as_amount)]
Count = Annotated[Whole, Field(ge=0, le=9999)]


class PositionFile(BaseModel):
    """The content of a position, with its words still as they were typed."""

    model_config = ConfigDict(extra="forbid")

    board: str = BOARDS[0]
    expansions: Names = []
    players: Annotated[Whole, Field(ge=1, le=4)] = 1
    round: Annotated[Whole, Field(ge=1)] = 1
    money: Count | None = None
    time: Count = 0
    popularity: Annotated[Whole, Field(ge=-9999, le=9999)] = 0
    mid_move: bool = False
    """People may stand where they can't stay."""
    under_way: bool = Field(default=False, exclude=True)
    """It was taken once Move had begun, and lacks what had been done since. An edit makes a fresh position of it."""
    entrances: Names = []
    conveyors: Names = []
    cars: Names | None = None
    people_without_cars: Count = 0
    abandoned_cars: Annotated[Count, Field(le=MOST_PEOPLE)] = 0
    """Those whose owners have gone without them."""
    tiles: Annotated[dict[str, str], Field(max_length=48)] = {}
    people: Annotated[dict[str, Names], Field(max_length=99)] = {}
    hired_before: Annotated[dict[str, Names], Field(max_length=99)] = {}
    """For an entrance or a helipad: the waiting staff who can't use it, as it was built after they were hired."""
    expansion_keys: dict[str, Any] = Field(default={}, exclude=True)

    @classmethod
    def parse(cls, text: str) -> "PositionFile":
        return cls.of(parse_toml(text))

    @classmethod
    def of(cls, content: Mapping[str, Any]) -> "PositionFile":
        listed = validated(cls, {"expansions": content.get("expansions", [])}).expansions
        with about("expansions"):
            names = [str(name) for name in _known_expansions(listed)]
        owners: dict[str, list[str]] = {}
        for expansion in EXPANSIONS.values():
            for key in position_keys_of(expansion):
                owners.setdefault(key, []).append(expansion.name)
        keys = [*(key for key in cls.model_fields if key != "expansion_keys"), *owners]
        for key in content:
            if key not in keys:
                raise unknown("key", key, keys)
        for table in ("tiles", "people", "hired_before"):
            for key in content[table] if isinstance(content.get(table), dict) else ():
                if slug(key, "_") in keys:
                    raise BadInput(
                        f"{table}: {quoted(key)} belongs at the top of the file, before [tiles] and [people]."
                    )
        file = validated(cls, {key: value for key, value in content.items() if key not in owners})
        file.people = {place: one_by_one(names) for place, names in file.people.items()}
        file.hired_before = {door: one_by_one(names) for door, names in file.hired_before.items()}
        file.board, file.expansions = board_named(file.board), names
        file.expansion_keys = {key: value for key, value in content.items() if key in owners}
        for key in file.expansion_keys:
            if set(owners[key]).isdisjoint(file.expansions):
                raise BadInput(f'{key} needs "{owners[key][-1]}" among the expansions.')
        return file

    def check_is_whole(self) -> None:
        """Whoever plans or plays on from a position takes it that nobody has moved or treated."""
        if self.under_way:
            raise BadInput(
                "This position was taken after its Move had begun, and doesn't hold who has moved or treated. "
                "Plan or play the game itself. To begin a fresh Move from here, delete under_way from its file."
            )

    def text(self) -> str:
        content = {"under_way": True} if self.under_way else {}
        content |= self.model_dump(exclude_defaults=True)
        return tomli_w.dumps({"format": FORMAT, "board": self.board, **content, **self.expansion_keys})


def _known_expansions(names: list[str]) -> tuple[str, ...]:
    try:
        return expansion_names(names)
    except BadInput as error:
        hint = "" if "Did you mean" in str(error) else " If it is your own, give its class: expansions=[…]."
        raise BadInput(f"{error}{hint}") from None


def people_of(player: Player) -> dict[str, list[str]]:
    people: dict[str, list[str]] = {}
    for figure in player.people:
        people.setdefault(place_name(figure.place), []).append(player.name_of(figure).replace("-", " "))
    return people


def _hired_before(player: Player) -> dict[str, list[str]]:
    closed: dict[str, list[str]] = {}
    for figure in player.people:
        # A hire who is listed on an entrance comes in by that one anyway.
        is_placed = figure.doors == (figure.place,) and figure.role.counts_as
        for door in () if is_placed else player.doors_closed_to(figure):
            closed.setdefault(place_name(door), []).append(figure.name.replace("-", " "))
    return closed


def position_of(state: ClinicState, seat: str) -> PositionFile:
    """One player's clinic, at any moment of a game."""
    player = state.players[seat]
    leaving = sum(isinstance(step, RemovingCar) and step.seat == seat for step in state.agenda)
    layout, cars = player.layout, player.cars[: len(player.cars) - leaving]
    return PositionFile(
        board=layout.grid.board,
        expansions=[expansion.name for expansion in state.expansions],
        players=state.table_size,
        round=max(1, state.round),
        money=player.money,
        time=player.time,
        popularity=player.popularity,
        mid_move=Rooms().misplaced(state, player, filter(player.is_inside, player.people)) is not None,
        entrances=[place_name(side) for side in layout.entrances],
        conveyors=list(layout.conveyors),
        cars=[place_name(car) for car in cars],
        people_without_cars=max(0, player.cars_due - len(cars)),
        abandoned_cars=max(0, len(cars) - player.cars_due),
        tiles={space: tile.replace("-", " ") for space, tile in layout.tiles.items()},
        people=people_of(player),
        hired_before=_hired_before(player),
        expansion_keys=written_keys(state, player),
    )
