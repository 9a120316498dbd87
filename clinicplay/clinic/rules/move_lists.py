"""Lists the legal walks of a Move quickly. The rules are in `move.py`, and the conformance tests hold these to them."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple, cast

from clinicplay.clinic.model.people import Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.steps import move_of
from clinicplay.clinic.model.tiles import OUTPATIENT_SERVICES
from clinicplay.clinic.rules.capacity import Rooms
from clinicplay.clinic.rules.dead_ends import by_sort, safe_ends
from clinicplay.clinic.rules.routes import goes_straight_in, starts, within_reach
from clinicplay.clinic.rules.trips import mover, rooted_refusal
from clinicplay.core.moves import Move

_Look = tuple[str, str, tuple[str, ...]]


class Walks(NamedTuple):
    to_stay: list[Move]
    to_pause: list[Move]


def legal_walks(state: ClinicState, player: Player, rooms: Rooms) -> Walks:
    """A walk changes what is open only to people of the same sort, so the lists of the other sorts are kept."""
    everyone, last = rooms.last_list
    # An expansion's answers may turn on its pieces, too.
    now = [*player.people, player.parts, state.parts] if state.expansions.unsettle_move else player.people
    if everyone == now:
        return cast(Walks, last)
    kept = {} if state.expansions.unsettle_move else rooms.kept_lists
    to_stay, to_pause = list[Move](), list[Move]()
    for alike in by_sort(player):
        walks = kept.get(alike)
        if walks is None:
            walks = kept[alike] = _walks_of(state, player, rooms, alike)
        to_stay += walks.to_stay
        to_pause += walks.to_pause
    walks = Walks(to_stay, to_pause)
    rooms.last_list = now[:], walks
    return walks


def _walks_of(state: ClinicState, player: Player, rooms: Rooms, alike: Sequence[Figure]) -> Walks:
    walks, layout, most_moves = Walks([], []), player.layout, state.rules.moves_per_person
    movers = _movers(state, player, alike)
    for (name, start, _), figure in movers.items():
        has_rival = len(movers) > 1 and sum(key[:2] == (name, start) for key in movers) > 1
        stays = rooms.stays(state, player, figure)
        ends: Collection[str] = stays
        can_set_off = start in layout.walkable or bool(starts(state, player, figure))
        if not can_set_off:
            ends = [end for end in stays if goes_straight_in(player, figure, end)]
        if has_rival:
            ends = [end for end in ends if mover(state, player, name, start, end) == figure]
        walks.to_stay.extend(_trips("move", name, start, _open(state, player, rooms, figure, ends)))
        if can_set_off and figure.moves + 1 < most_moves:
            ends = _others(layout.walkable, tuple(stays))
            if OUTPATIENT_SERVICES in layout.tiles.values():
                ends = [end for end in ends if not goes_straight_in(player, figure, end)]
            if has_rival:
                ends = [end for end in ends if mover(state, player, name, start, end) == figure]
            walks.to_pause.extend(_trips("pause", name, start, _open(state, player, rooms, figure, ends)))
    return walks


def _open(state: ClinicState, player: Player, rooms: Rooms, figure: Figure, ends: Collection[str]) -> tuple[str, ...]:
    if state.expansions.unsettle_move and state.barred(player, figure):
        ends = [end for end in within_reach(state, player, figure, ends) if end != figure.place]
    return tuple(safe_ends(state, player, rooms, figure, ends)) if ends else ()


def _movers(state: ClinicState, player: Player, alike: Sequence[Figure]) -> dict[_Look, Figure]:
    """The `mover` for each name, place and choice of ways in, if that figure can walk."""
    movers: dict[_Look, Figure] = {}
    for figure in alike:
        if not figure.role.one_trip and not rooted_refusal(state, player, figure):
            key = player.name_of(figure), figure.place, figure.doors
            if key not in movers or figure.moves < movers[key].moves:
                movers[key] = figure
    return movers


@lru_cache(maxsize=1024)
def _others(spaces: tuple[str, ...], taken: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(space for space in spaces if space not in taken)


@lru_cache(maxsize=8192)
def _trips(verb: str, name: str, start: str, ends: tuple[str, ...]) -> list[Move]:
    return [move_of(verb, name, start, end) for end in ends if end != start]
