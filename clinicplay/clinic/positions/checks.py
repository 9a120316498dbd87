"""What can't stand on a board, however it came about. Positions and edits are both checked here."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

import networkx as nx

from clinicplay.clinic.model.grid import OUTSIDE, SERVICE_AWAITED, place_name
from clinicplay.clinic.model.layout import Layout
from clinicplay.clinic.model.people import Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.tiles import PARKING, UPGRADED_PARKING
from clinicplay.clinic.rules.capacity import Rooms
from clinicplay.clinic.rules.dead_ends import have_places
from clinicplay.clinic.rules.placement import Sites, entrance_site_refusal, network_refusal, spaces_for_stops
from clinicplay.core.moves import Refusal


class Fault(NamedTuple):
    where: str
    """The key of a position file, and maybe a place."""
    refusal: Refusal

    def __str__(self) -> str:
        return f"{self.where}: {self.refusal.reason.removesuffix('.')} ({self.refusal.rule})."


Check = Callable[[ClinicState, Player], Iterator[Fault]]


def building_faults(state: ClinicState, player: Player) -> Iterator[Fault]:
    layout = player.layout
    for space, tile in layout.tiles.items():
        others = replace(layout, tiles={other: built for other, built in layout.tiles.items() if other != space})
        refusals = Sites(others, ()).refusals(PARKING if tile == UPGRADED_PARKING else tile, space)
        # Whatever is connected is one building, in whichever order it was built.
        yield from (Fault(f"tiles, {space}", refusal) for refusal in refusals if refusal.rule != "BUILD-7")
    for side in layout.entrances:
        if refusal := entrance_site_refusal(layout, side):
            yield Fault(f"entrances, {place_name(side)}", refusal)
    for stop in layout.conveyors:
        if stop not in spaces_for_stops(layout) and (refusal := Sites(layout, ()).conveyor_refusal((stop,))):
            yield Fault(f"conveyors, {stop}", refusal)
    yield from _network_faults(layout)


def _network_faults(layout: Layout) -> Iterator[Fault]:
    """The stops must be buildable in some order: each in line with one before it."""
    if not (stops := layout.conveyors):
        return
    in_line: nx.Graph[str] = nx.Graph()
    in_line.add_nodes_from(stops)
    in_line.add_edges_from((a, b) for a in stops for b in stops if b in layout.grid.in_line[a])
    ordered, network = tuple(dict.fromkeys([*nx.bfs_tree(in_line, stops[0]), *stops])), tuple[str, ...]()
    for build in [ordered[:2], *((stop,) for stop in ordered[2:])]:
        if refusal := network_refusal(layout.grid, network, build):
            yield Fault(f"conveyors, {' and '.join(build)}", refusal)
        network += build


def standing_faults(state: ClinicState, player: Player) -> Iterator[Fault]:
    """People who are where nobody can be, even in mid-Move."""
    for figure in player.people:
        if refusal := standing_refusal(player, figure):
            yield Fault(f"people, {place_name(figure.place)}", refusal)
    if state.expansions and not player.layout.entrances:
        reason = "the expansions need an entrance, and every clinic starts with one"
        yield Fault("entrances", Refusal("SET-13", reason))
    for role, count in Counter(figure.role for figure in player.people).items():
        if role.one_to_a_clinic and count > 1:
            yield Fault("people", Refusal(role.staying_rule, f"a clinic has one {role.title} at most"))
    for place in SERVICE_AWAITED:
        if len(player.people_in(place)) > (most := state.rules.pre_admissions_size):
            too_many = Refusal("ADMIT-5", f"pre-admissions hold {most} for each service")
            yield Fault(f"people, {place_name(place)}", too_many)


def standing_refusal(player: Player, figure: Figure) -> Refusal | None:
    layout, place = player.layout, figure.place
    if place in SERVICE_AWAITED:
        if figure.service == SERVICE_AWAITED[place]:
            return None
        return Refusal("ADMIT-3", f"the {figure.title} is no patient for {SERVICE_AWAITED[place].title()}")
    if place in layout.walkable:
        return None
    if place not in (OUTSIDE, *layout.entrances, *layout.helipads):
        is_a_side = "-" in place
        return Refusal("BUILD-13", "no entrance stands there") if is_a_side else Refusal("MOVE-3", "no module is there")
    if figure.role.has_service and (figure.level or figure.service):
        return Refusal("MOVE-8", f'the {figure.title} waits in pre-admissions, such as "psychiatry pre-admissions"')
    if place in layout.helipads and figure.role.is_patient:
        return Refusal("MOVE-4", f"the {figure.title} waits at an entrance, not on a helipad")
    return None if layout.entrances + layout.helipads else Refusal("MOVE-4", "the clinic has no entrance to come in by")


def staying_faults(state: ClinicState, player: Player) -> Iterator[Fault]:
    """People who are where they can't be between two Moves."""
    rooms = Rooms()
    for place in player.layout.walkable:
        if refusal := rooms.misplaced(state, player, player.people_in(place)):
            yield Fault(f"people, {place}", refusal)


def crowding_faults(state: ClinicState, player: Player) -> Iterator[Fault]:
    for sort in dict.fromkeys(figure.role.counts_as for figure in player.people):
        if not have_places(state, player, [figure for figure in player.people if figure.role.counts_as == sort]):
            reason = f"the clinic has no room for all its {sort or 'people'} to end Move in"
            yield Fault("people", Refusal("MOVE-11", reason))
