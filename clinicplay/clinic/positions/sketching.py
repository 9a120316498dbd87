"""The description that the Business calculator would be given of a clinic that is drawn."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from clinicplay.clinic.model import tiles
from clinicplay.clinic.model.people import ORDERLY
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.steps import Do
from clinicplay.clinic.positions.described import DOOR, ELSEWHERE, Room, Sketch, kinds_of_room, space_keys, walk_name
from clinicplay.clinic.positions.expansion_keys import written_keys
from clinicplay.clinic.rules.move import begin_move
from clinicplay.core.files import validated
from clinicplay.core.moves import Move


def sketch_of(state: ClinicState, seat: str, counted: Mapping[str, Sequence[str]] | None = None) -> Sketch:
    """With everyone where they stand. Patients who are in no room have no part in Business.

    `counted` has more of a room's counts: for each, its spaces as often as they count.
    """
    player, layout = state.players[seat], state.players[seat].layout
    keys = written_keys(state, player)
    marked = {key: list(keys.pop(key, ())) for key in space_keys(state.expansions)}
    rooms = _rooms(state, player, [value for value in keys.values() if isinstance(value, str)])
    names = {space: f"room {chr(ord('A') + index)}" for index, space in enumerate(rooms)}
    others = [figure for figure in player.people if figure.place not in rooms and figure.role.is_staff]
    stocking = [f for f in others if f.role is ORDERLY and layout.tiles.get(f.place) == tiles.SUPPLY_ROOM]
    places = names | {f.place: ELSEWHERE for f in others if f.role.one_to_a_clinic and player.is_inside(f)}
    content = {
        "expansions": [expansion.name for expansion in state.expansions],
        "players": state.table_size,
        "savings": player.money,
        "popularity": player.popularity,
        "rooms": [_room(player, space, marked, counted or {}) for space in rooms],
        "elsewhere": [figure.name for figure in others if figure not in stocking],
        "stocking_orderlies": len(stocking),
        "other_modules": len(layout.modules) - len(rooms),
        "gardens": len(layout.spaces_with(tiles.GARDEN)),
        "steps": _steps(state, player, places),
        "keys": {key: names.get(value, value) if isinstance(value, str) else value for key, value in keys.items()},
    }
    return validated(Sketch, content)


def within_move(state: ClinicState, move: Move) -> ClinicState:
    """The state after a decision of a player's Move. It stops short of the next player's Move, and of Business."""
    after, steps = state.copy(), state.agenda
    later = [
        index
        for index, step in enumerate(steps)
        if isinstance(step, Do) and (step.action is begin_move or step.arguments == ("Patient Care",))
    ]
    after.agenda = steps[max(later) + 1 :]
    after.apply(move, [])
    return after


def _kind(player: Player, space: str) -> str:
    return tiles.HUB if space in player.layout.hubs else player.layout.tiles[space]


def _rooms(state: ClinicState, player: Player, named: list[str]) -> list[str]:
    """The modules where something may happen: those with a patient, a laboratory in use, and any that a key names."""
    return [
        space
        for space in player.layout.modules
        if _kind(player, space) in kinds_of_room(state.expansions)
        if space in named
        or any(not f.role.is_staff or _kind(player, space) == tiles.LABORATORY for f in player.people_in(space))
    ]


def _room(player: Player, space: str, marked: dict[str, list[str]], counted: Mapping[str, Sequence[str]]) -> Room:
    layout, adjacent = player.layout, player.layout.grid.adjacent[space]
    service = layout.working_rooms.get(space) or tiles.HUB_SERVICE.get(layout.tiles[space])
    return Room(
        kind=_kind(player, space),
        service=service or Room().service,
        people=tuple(figure.name for figure in player.people_in(space)),
        gardens=sum(layout.tiles.get(other) == tiles.GARDEN for other in adjacent),
        on={key: spaces.count(space) for key, spaces in {**marked, **counted}.items() if space in spaces},
        beside={key: count for key, spaces in marked.items() if (count := sum(each in adjacent for each in spaces))},
    )


def _steps(state: ClinicState, player: Player, places: dict[str, str]) -> dict[str, int]:
    ways, pace = player.layout.ways, max(1, state.rules.time_per_step)
    walks: dict[tuple[str, str], tuple[tuple[str, ...], str]] = {
        (places[a], places[b]): ((a,), b) for a, b in combinations(places, 2)
    }
    walks |= {(name, DOOR): (player.layout.entrances, space) for space, name in places.items()}
    return {walk_name(*ends): ways.quickest(*walk)[0] // pace for ends, walk in walks.items() if ways.reaches(*walk)}
