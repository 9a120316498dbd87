"""Lists the legal walks of a Move quickly. The rules are in `move.py`, and the conformance tests hold these to them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, cast

from clinicplay.clinic.model.people import Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.steps import move_of
from clinicplay.clinic.model.tiles import OUTPATIENT_SERVICES
from clinicplay.clinic.rules.capacity import Rooms
from clinicplay.clinic.rules.dead_ends import closes_no_way, safe_ends
from clinicplay.clinic.rules.routes import goes_straight_in, starts, within_reach
from clinicplay.clinic.rules.trips import mover, rooted_refusal, ways_in_differ
from clinicplay.core.moves import Move

_Look = tuple[str, str, tuple[str, ...]]


class Walks(NamedTuple):
    to_stay: list[Move]
    to_pause: list[Move]


class _Reach(NamedTuple):
    """Where a figure could walk, were nobody else short of a place."""

    figure: Figure
    look: _Look
    """Its name, place and choice of ways in."""
    stays: tuple[str, ...]
    pauses: tuple[str, ...]
    walks: Walks
    is_free: bool
    """Whether all of those are legal, wherever the others stand."""


def legal_walks(state: ClinicState, player: Player, rooms: Rooms) -> Walks:
    """A walk changes what is open only to people of the same sort, so the lists of the other sorts are kept."""
    everyone, last = rooms.last_list
    # An expansion's answers may turn on its pieces, too.
    now = [*player.people, player.parts, state.parts] if state.expansions.unsettle_move else player.people
    if everyone == now:
        return cast(Walks, last)
    kept = {} if state.expansions.unsettle_move else rooms.kept_lists
    to_stay: list[Move] = []
    to_pause: list[Move] = []
    for alike in rooms.by_sort(player):
        walks = kept.get(alike)
        if walks is None:
            walks = kept[alike] = _walks_of(state, player, rooms, alike)
        to_stay += walks.to_stay
        to_pause += walks.to_pause
    walks = Walks(to_stay, to_pause)
    rooms.last_list = now[:], walks
    return walks


def _walks_of(state: ClinicState, player: Player, rooms: Rooms, alike: Sequence[Figure]) -> Walks:
    to_stay: list[Move] = []
    to_pause: list[Move] = []
    movers = _movers(state, player, rooms, alike)
    for figure, (name, start, _), stays, pauses, walks, is_free in movers.values():
        ends = every = stays + pauses
        # Look-alikes differ only outside, in their ways in.
        if len(movers) > 1 and not player.is_inside(figure):
            rivals = [other.figure for look, other in movers.items() if look[0] == name and look[1] == start]
            if len(rivals) > 1 and ways_in_differ(player, rivals):
                ends = tuple(end for end in ends if mover(state, player, name, start, end) == figure)
            elif len(rivals) > 1 and mover(state, player, name, start) != figure:
                continue
        safe = ends if is_free or not ends else safe_ends(state, player, rooms, figure, ends)
        if len(safe) == len(every):
            to_stay += walks.to_stay
            to_pause += walks.to_pause
        elif safe:
            to_stay += [move for move in walks.to_stay if move[-1] in safe]
            to_pause += [move for move in walks.to_pause if move[-1] in safe]
    return Walks(to_stay, to_pause)


def _movers(state: ClinicState, player: Player, rooms: Rooms, alike: Sequence[Figure]) -> dict[_Look, _Reach]:
    """The `mover` for each name, place and choice of ways in, if that figure can walk."""
    movers: dict[_Look, _Reach] = {}
    kept = {} if state.expansions.unsettle_move else rooms.kept_reaches
    for figure in alike:
        reach = kept.get(figure)
        if reach is None:
            can_walk = not figure.role.one_trip and not rooted_refusal(state, player, figure)
            reach = kept[figure] = can_walk and _reach_of(state, player, rooms, figure)
        if reach and (reach.look not in movers or figure.moves < movers[reach.look].figure.moves):
            movers[reach.look] = reach
    return movers


def _reach_of(state: ClinicState, player: Player, rooms: Rooms, figure: Figure) -> _Reach:
    layout, name, start = player.layout, player.name_of(figure), figure.place
    can_set_off = start in layout.walkable or bool(starts(state, player, figure))
    stays, pauses = _ends(layout.walkable, tuple(rooms.stays(state, player, figure)), start)
    if not can_set_off:
        stays = tuple(end for end in stays if goes_straight_in(player, figure, end))
    if not can_set_off or figure.moves + 1 >= state.rules.moves_per_person:
        pauses = ()
    elif OUTPATIENT_SERVICES in layout.tiles.values():
        pauses = tuple(end for end in pauses if not goes_straight_in(player, figure, end))
    is_settled = not state.expansions.unsettle_move
    if not is_settled and state.barred(player, figure):
        stays, pauses = (tuple(within_reach(state, player, figure, ends)) for ends in (stays, pauses))
    is_free = is_settled and closes_no_way(state, player, rooms, figure)
    return _Reach(figure, (name, start, figure.doors), stays, pauses, _trips(name, start, stays, pauses), is_free)


@lru_cache(maxsize=8192)
def _ends(spaces: tuple[str, ...], rooms: tuple[str, ...], start: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The other rooms, and the other spaces."""
    return tuple([r for r in rooms if r != start]), tuple([s for s in spaces if s not in rooms and s != start])


@lru_cache(maxsize=8192)
def _trips(name: str, start: str, stays: tuple[str, ...], pauses: tuple[str, ...]) -> Walks:
    to_stay = [move_of("move", name, start, end) for end in stays]
    return Walks(to_stay, [move_of("pause", name, start, end) for end in pauses])
