"""Who may be where when Move ends (MOVE-8, MOVE-9, ROOM-1 to ROOM-7), and whether it still can end (MOVE-11)."""

from collections.abc import Iterable, Sequence

from clinicplay.clinic.model import tiles
from clinicplay.clinic.model.grid import SERVICE_AWAITED
from clinicplay.clinic.model.people import ORDERLY, Figure, Role
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.routes import goes_straight_in
from clinicplay.clinic.settings.base import ANY, PEOPLE
from clinicplay.core.moves import Refusal

SINGULAR = {"patients": "patient", "doctors": "doctor", "nurses": "nurse", "orderlies": "orderly"}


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
    else:
        holds, rule = (0, ANY, ANY, ANY), "ROOM-5"
    extra = sum(plug.extra_capacity(state, player, room, people) for plug in state.expansions)
    return holds[PEOPLE.index(people)] + extra, rule


def capacity_refusal(state: ClinicState, player: Player, room: str, people: str) -> Refusal:
    most, rule = capacity(state, player, room, people)
    held = f"no {people}" if most == 0 else f"only {most} {SINGULAR[people] if most == 1 else people}"
    return Refusal(rule, f"The {tiles.tile_title(player.layout.tiles[room])} on {room} can hold {held}.")


def surplus_orderlies(player: Player) -> list[Figure]:
    """HIRE-5: those beyond one for each supply room. The least useful leave: outside first, then in hubs."""
    layout, orderlies = player.layout, player.every(ORDERLY)
    surplus = len(orderlies) - len(layout.spaces_with(tiles.SUPPLY_ROOM)) if orderlies else 0
    if surplus <= 0:
        return []
    orderlies.sort(key=lambda orderly: (player.is_inside(orderly), orderly.place not in layout.hubs))
    return orderlies[:surplus]


class Rooms:
    """The places where each sort of figure may stay, in one clinic. Nothing is built during Move, so they are kept."""

    def __init__(self) -> None:
        self._stays: dict[tuple[Role, str, str], dict[str, int]] = {}
        self._pauses: dict[tuple[Role, str, bool], tuple[str, ...]] = {}

    def __repr__(self) -> str:
        return "Rooms"

    def stays(self, state: ClinicState, player: Player, figure: Figure) -> dict[str, int]:
        """The modules where a figure may stay, each with how many of its sort it holds."""
        key = figure.role, figure.service, figure.place if figure.role.one_trip else ""
        if key not in self._stays:
            role, people = figure.role, figure.role.counts_as
            held = {
                room: capacity(state, player, room, people)[0] if people and _is_counted(player, figure, room) else ANY
                for room in player.layout.modules
                if role.staying_refusal(state, player, figure, room) is None
            }
            self._stays[key] = {room: most for room, most in held.items() if most}
        return self._stays[key]

    def pauses(self, state: ClinicState, player: Player, figure: Figure) -> tuple[str, ...]:
        """The spaces where a figure can't stay, but can wait for its next move."""
        key = figure.role, figure.service, figure.place in SERVICE_AWAITED
        if key not in self._pauses:
            stays = self.stays(state, player, figure)
            passing = [space for space in player.layout.walkable if space not in stays]
            modules = player.layout.modules
            self._pauses[key] = tuple(s for s in passing if s not in modules or not goes_straight_in(player, figure, s))
        return self._pauses[key]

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
            if refusal := self.staying_refusal(state, player, figure, figure.place):
                return refusal
            most = self.stays(state, player, figure).get(figure.place, ANY)
            if most < ANY and (people := figure.role.counts_as):
                present.append((figure.place, people))
                if present.count(present[-1]) > most:
                    return capacity_refusal(state, player, figure.place, people)
        return None

    def can_all_stay(self, state: ClinicState, player: Player, figures: Iterable[Figure]) -> bool:
        """Whether figures that share one sort of capacity can all end the Move somewhere, with the moves they have."""
        return all_fit(self.choices(state, player, figures))

    def choices(self, state: ClinicState, player: Player, figures: Iterable[Figure]) -> list[dict[str, int]]:
        """The rooms still open to each figure, leaving out those who can stay outside or where there is no limit."""
        choices = []
        for figure in figures:
            stays = self.stays(state, player, figure)
            if figure.moves >= state.rules.moves_per_person:
                stays = {figure.place: stays.get(figure.place, 0)}
            if ANY not in stays.values() and (
                player.is_inside(figure) or figure.role.staying_refusal(state, player, figure, figure.place)
            ):
                choices.append(stays)
        return choices


def _is_counted(player: Player, figure: Figure, room: str) -> bool:
    """A patient whose role lets it stay in a hub takes no room there."""
    return not (figure.role.is_patient and room in player.layout.hubs)


def all_fit(choices: Sequence[dict[str, int]]) -> bool:
    """Bipartite matching: each figure takes one of its rooms, and may send an earlier one elsewhere."""
    guests: dict[str, list[int]] = {}

    def seat(figure: int, tried: set[str]) -> bool:
        for room, most in choices[figure].items():
            if room not in tried:
                tried.add(room)
                there = guests.setdefault(room, [])
                if len(there) < most:
                    there.append(figure)
                    return True
                for index, other in enumerate(there):
                    if seat(other, tried):
                        there[index] = figure
                        return True
        return False

    return all(seat(figure, set()) for figure in range(len(choices)))
