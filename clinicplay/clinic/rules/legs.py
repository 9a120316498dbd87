"""A route that is looked at and not played: whether there is one, and what each leg of it costs."""

from itertools import pairwise
from typing import NamedTuple

from clinicplay.clinic.model.grid import place_name
from clinicplay.clinic.model.people import Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.move import way_refusal
from clinicplay.clinic.rules.routes import Route, goes_straight_in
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
    refusal = None if walks_out else way_refusal(state, player, figure, end)
    if figure.role.one_trip:
        return refusal or figure.role.staying_refusal(state, player, figure, end)
    return refusal


def legs_of(state: ClinicState, player: Player, figure: Figure, route: Route) -> list[Leg]:
    """Their Time adds up to the route's `ordinary_time`."""
    legs = []
    for start, end in pairwise(route.path):
        rule, action, steps = _leg(player, figure, start, end, route.path[-1])
        met = tuple(person for person in route.met if person.place == end)
        legs.append(Leg(rule, action, end, steps * state.rules.time_per_step, met))
    return legs


def _leg(player: Player, figure: Figure, start: str, end: str, destination: str) -> tuple[str, str, int]:
    layout = player.layout
    if goes_straight_in(player, figure, destination):
        return "MOVE-7", f"Goes straight into Outpatient Services on {end}", 0
    if end in layout.entrances and start in layout.walkable:
        return "LBP-22", f"Steps out by the entrance {place_name(end)}", 1
    if end not in layout.walkable:
        return "MOVE-4", f"Goes to the {'helipad on' if end in layout.helipads else 'entrance'} {place_name(end)}", 0
    steps = layout.ways.graph[start][end]["steps"]
    if start not in layout.walkable:
        return "MOVE-5", f"Steps in to {end}", steps
    if not steps:
        return "MOVE-6", f"Rides the conveyor to {end}", steps
    way = {1: "up ", 0: "", -1: "down "}[layout.grid.floor[end] - layout.grid.floor[start]]
    return "MOVE-2", f"Steps {way}to {end}", steps
