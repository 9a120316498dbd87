"""Who may be where when Move ends (MOVE-8, MOVE-9, ROOM-1 to ROOM-7)."""

from collections.abc import Iterable, Sequence
from typing import Any, cast

from clinicplay.clinic.model import tiles
from clinicplay.clinic.model.components import COMPONENT_NAMED, Module
from clinicplay.clinic.model.expansion import Expansion
from clinicplay.clinic.model.people import PATIENT, Figure, Role
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.revisable import revisable
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.settings.base import ANY, PEOPLE
from clinicplay.core.moves import Refusal

SINGULAR = {"patients": "patient", "doctors": "doctor", "nurses": "nurse", "orderlies": "orderly"}
_MOST_KEPT = 500


def capacity(state: ClinicState, player: Player, room: str, people: str) -> tuple[int, str]:
    """How many patients, doctors, nurses or orderlies a module holds, and the rule that says so."""
    rules, tile = state.rules, player.layout.tiles[room]
    if tile == tiles.TREATMENT_ROOM:
        is_psychiatry = player.service_at(room) == "psychiatry"
        holds, rule = rules.psychiatry_room_capacity if is_psychiatry else rules.treatment_room_capacity, "ROOM-1"
    elif tile == tiles.OPERATING_ROOM:
        holds, rule = rules.operating_room_capacity, "ROOM-2"
    elif tile == tiles.OUTPATIENT_SERVICES:
        holds, rule = rules.outpatient_capacity, "ROOM-3"
    elif tile == tiles.LABORATORY:
        holds, rule = (0, *rules.laboratory_capacity), "ROOM-4"
    elif tile == tiles.SUPPLY_ROOM:
        holds, rule = (0, *rules.supply_room_capacity), "ROOM-6"
    elif tile == tiles.TRIAGE:
        holds, rule = (0, *rules.triage_capacity), "ROOM-7"
    elif isinstance(module := COMPONENT_NAMED.get(tile), Module):
        holds, rule = tuple(module.holds.get(sort, 0) for sort in PEOPLE), module.rule
    else:
        holds, rule = hub_capacity(state), "ROOM-5"
    most = holds[PEOPLE.index(people)]
    for expansion in state.expansions.using[Expansion.extra_capacity]:
        most += expansion.extra_capacity(state, player, room, people)
    return min(most, ANY), rule


@revisable
def hub_capacity(state: ClinicState) -> tuple[int, ...]:
    """ROOM-5: any number of doctors and nurses, and nobody else."""
    return 0, ANY, ANY, 0


def capacity_refusal(state: ClinicState, player: Player, room: str, people: str) -> Refusal:
    most, rule = capacity(state, player, room, people)
    held = f"no {people}" if most == 0 else f"only {most} {SINGULAR[people] if most == 1 else people}"
    return Refusal(rule, f"The {tiles.tile_title(player.layout.tiles[room])} on {room} can hold {held}.")


def rooms_for(state: ClinicState, player: Player, figure: Figure) -> dict[str, int]:
    """The modules where a figure may stay, each with how many of its sort it holds."""
    role, sort, rooms = figure.role, figure.role.counts_as, {}
    for room in player.layout.modules:
        # A patient whose role lets it stay in a hub takes no room there.
        is_counted = sort and not (role.is_patient and room in player.layout.hubs)
        most = capacity(state, player, room, sort)[0] if sort and is_counted else ANY
        if most and (_is_welcome(player, figure, room) or role.staying_refusal(state, player, figure, room) is None):
            rooms[room] = most
    return rooms


def _is_welcome(player: Player, figure: Figure, room: str) -> bool:
    """An expansion's module that holds patients takes ordinary ones of any service, whatever MOVE-8 says."""
    return figure.role is PATIENT and player.layout.tiles[room] in COMPONENT_NAMED


class Rooms:
    """Answers these questions for one clinic. Nothing is built during Move, so it keeps what it has worked out."""

    def __init__(self) -> None:
        self._stays: dict[tuple[Role, str, str], dict[str, int]] = {}
        self._last_groups: tuple[list[Figure], list[tuple[Figure, ...]]] = [], []
        self.kept_lists: dict[tuple[Figure, ...], Any] = {}
        self.kept_verdicts: dict[tuple[Figure, ...], Refusal | None] = {}
        """For the people of one sort as they stand: their legal walks, and why they keep Move from ending."""
        self.kept_reaches: dict[Figure, Any] = {}
        self.kept_choices: dict[Figure, Any] = {}
        """For one figure as it stands: where it could walk were it alone, and the rooms that it competes for."""
        self.last_list: tuple[Sequence[object] | None, Any] = None, None
        """Everyone as they stood when walks were last listed, and that list."""

    @staticmethod
    def of(state: ClinicState, player: Player) -> "Rooms":
        """For a Move. Without expansions, the answers hold until something is built, so later Moves share them."""
        if state.expansions:
            return Rooms()
        kept = player.layout.kept_rooms
        rules, rooms = kept
        if rules is not state.rules or len(rooms.kept_lists) > _MOST_KEPT:
            kept[:] = rules, rooms = state.rules, Rooms()
        return cast(Rooms, rooms)

    def __repr__(self) -> str:
        return "Rooms"

    def __reduce__(self) -> tuple[Any, ...]:
        """Working it out again is quicker than sending it to another process."""
        return Rooms, ()

    def by_sort(self, player: Player) -> Iterable[tuple[Figure, ...]]:
        """The people, in groups that share the rooms' capacity."""
        people, groups = self._last_groups
        if people != player.people:
            sorts: dict[str | None, list[Figure]] = {}
            for figure in player.people:
                sorts.setdefault(figure.role.counts_as, []).append(figure)
            groups = [*map(tuple, sorts.values())]
            self._last_groups = player.people[:], groups
        return groups

    def stays(self, state: ClinicState, player: Player, figure: Figure) -> dict[str, int]:
        """`rooms_for` the figure, with the places that expansions add as people stand now."""
        key = figure.role, figure.service, figure.place if figure.role.one_trip else ""
        stays = self._stays.get(key)
        if stays is None:
            stays = self._stays[key] = rooms_for(state, player, figure)
        if not state.expansions.unsettle_move:
            return stays
        for expansion in state.expansions.using[Expansion.extra_places]:
            if extra := expansion.extra_places(state, player, figure):
                stays = stays | {room: min(ANY, stays.get(room, 0) + more) for room, more in extra.items()}
        return stays

    def staying_refusal(self, state: ClinicState, player: Player, figure: Figure, place: str) -> Refusal | None:
        """Why a figure can't stay somewhere even alone."""
        if place in self.stays(state, player, figure):
            return None
        refusal = figure.role.staying_refusal(state, player, figure, place)
        if refusal or place not in player.layout.modules:
            return refusal
        return capacity_refusal(state, player, place, figure.role.counts_as or "")

    def misplaced(self, state: ClinicState, player: Player, figures: Iterable[Figure]) -> Refusal | None:
        """Why these figures can't all stay where they are."""
        present: list[tuple[str, str]] = []
        for figure in figures:
            most = self.stays(state, player, figure).get(figure.place)
            if most is None:
                if refusal := self.staying_refusal(state, player, figure, figure.place):
                    return refusal
            elif most < ANY and (people := figure.role.counts_as):
                present.append((figure.place, people))
                if present.count(present[-1]) > most:
                    return capacity_refusal(state, player, figure.place, people)
        return None
