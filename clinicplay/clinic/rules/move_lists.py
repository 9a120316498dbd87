"""Lists the legal walks of a Move quickly. The rules are in `move.py`, and the conformance tests hold these to them."""

from collections.abc import Collection
from functools import lru_cache

from clinicplay.clinic.model.expansion import Expansion
from clinicplay.clinic.model.people import Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.steps import move_of
from clinicplay.clinic.rules.capacity import Rooms
from clinicplay.clinic.rules.dead_ends import safe_ends
from clinicplay.clinic.rules.routes import barred_refusal, goes_straight_in, starts
from clinicplay.clinic.rules.trips import rooted_refusal
from clinicplay.core.moves import Move


def walks(state: ClinicState, player: Player, rooms: Rooms) -> list[Move]:
    moves: list[Move] = []
    for (name, start), figure in _movers(state, player).items():
        ends: Collection[str] = rooms.stays(state, player, figure)
        if not starts(state, player, figure):
            ends = [end for end in ends if goes_straight_in(player, figure, end)]
        moves += _trips("move", name, start, _open(state, player, rooms, figure, ends))
    return moves


def pauses(state: ClinicState, player: Player, rooms: Rooms) -> list[Move]:
    moves: list[Move] = []
    for (name, start), figure in _movers(state, player).items():
        if figure.moves + 1 < state.rules.moves_per_person and starts(state, player, figure):
            stays = rooms.stays(state, player, figure)
            ends = [s for s in player.layout.walkable if s not in stays and not goes_straight_in(player, figure, s)]
            moves += _trips("pause", name, start, _open(state, player, rooms, figure, ends))
    return moves


def _open(state: ClinicState, player: Player, rooms: Rooms, figure: Figure, ends: Collection[str]) -> tuple[str, ...]:
    if state.expansions.using[Expansion.barred]:
        ends = [end for end in ends if end != figure.place and not barred_refusal(state, player, figure, end)]
    return tuple(safe_ends(state, player, rooms, figure, ends))


def _movers(state: ClinicState, player: Player) -> dict[tuple[str, str], Figure]:
    """The `mover` for each name and place, if that figure can walk."""
    movers: dict[tuple[str, str], Figure] = {}
    for figure in player.people:
        if not figure.role.one_trip and not rooted_refusal(state, player, figure):
            key = player.name_of(figure), figure.place
            if key not in movers or figure.moves < movers[key].moves:
                movers[key] = figure
    return movers


@lru_cache(maxsize=4096)
def _trips(verb: str, name: str, start: str, ends: tuple[str, ...]) -> list[Move]:
    return [move_of(verb, name, start, end) for end in ends if end != start]
