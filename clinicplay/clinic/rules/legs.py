"""A route that is looked at and not played: whether there is one, and what each leg of it costs."""

from itertools import pairwise
from typing import NamedTuple

from clinicplay.clinic.model.grid import place_name
from clinicplay.clinic.model.people import Figure, Route
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.routes import door_title, goes_straight_in, way_refusal
from clinicplay.clinic.rules.trips import rooted_refusal
from clinicplay.core.moves import Refusal


class Leg(NamedTuple):
    rule: str
    action: str
    end: str
    time: int
    """At the usual pace."""
    met: tuple[Figure, ...]


def route_refusal(state: ClinicState, player: Player, figure: Figure, end: str) -> Refusal | None:
    """Why a figure has no route to a place."""
    walks_out = figure.role.walks_out and player.is_inside(figure) and end in player.layout.entrances
    refusal = None if walks_out else way_refusal(state, player, figure, end) or rooted_refusal(state, player, figure)
    if figure.role.one_trip:
        return refusal or figure.role.staying_refusal(state, player, figure, end)
    return refusal


def legs_of(state: ClinicState, player: Player, figure: Figure, route: Route) -> list[Leg]:
    """Their Time adds up to the route's `ordinary_time`."""
    legs = []
    for start, end in pairwise(route.path):
        rule, action, time = _leg(state, player, figure, start, end, route.path[-1])
        met = tuple(person for person in route.met if person.place == end)
        legs.append(Leg(rule, action, end, time, met))
    return legs


def _leg(
    state: ClinicState, player: Player, figure: Figure, start: str, end: str, destination: str
) -> tuple[str, str, int]:
    layout = player.layout
    if goes_straight_in(player, figure, destination):
        return "MOVE-7", f"Goes straight into Outpatient Services on {end}", 0
    if end in layout.entrances and start in layout.walkable:
        return "LBP-A10", f"Steps out by the entrance {place_name(end)}", state.rules.time_per_step
    if end not in layout.walkable:
        rule = figure.role.waiting_rule if player.doors_closed_to(figure) else "MOVE-4"
        return rule, f"Goes to {door_title(player, end)}", 0
    edge = state.ways(player).graph[start][end]
    if start not in layout.walkable:
        return "MOVE-5", f"Steps in to {end}", edge["time"]
    if not edge["steps"]:
        return "MOVE-6", f"Rides the conveyor to {end}", edge["time"]
    way = {1: "up ", 0: "", -1: "down "}[layout.grid.floor[end] - layout.grid.floor[start]]
    return "MOVE-2", f"Steps {way}to {end}", edge["time"]
