"""A person's way from one place to another, and its Time (MOVE-2 to MOVE-7)."""

from collections.abc import Callable, Iterable
from itertools import islice

import networkx as nx

from clinicplay.clinic.model.graph import Path
from clinicplay.clinic.model.grid import OUTSIDE, SERVICE_AWAITED, place_name, space_of
from clinicplay.clinic.model.people import Figure, Route, at
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.tiles import OUTPATIENT_SERVICES
from clinicplay.core.errors import BadInput
from clinicplay.core.moves import Refusal

MOST_ROUTES = 5000


def routes_to(state: ClinicState, player: Player, figure: Figure, end: str) -> list[Route]:
    """The routes that no other beats on both Time and Popularity, quickest first."""
    return figure.role.own_routes(state, player, figure, end) or [quickest_route(state, player, figure, end)]


def quickest_route(state: ClinicState, player: Player, figure: Figure, end: str) -> Route:
    """To a space that the figure can reach, or out by an entrance."""
    if goes_straight_in(player, figure, end):
        return Route((figure.place, end), 0, 0)
    if end in player.layout.entrances:
        # The way out is never barred.
        time, path = state.ways(player).quickest(starts(state, player, figure), space_of(end))
        time, path = time + state.rules.time_per_step, (*path, end)
    else:
        time, path = state.ways(player, figure).quickest(starts(state, player, figure), end)
    return Route(from_its_place(figure, path), time, time)


def unbeaten_routes(
    state: ClinicState, player: Player, figure: Figure, end: str, toll: Callable[[str], int]
) -> list[Route]:
    """The routes that no other beats on both Time and the tolls of the spaces entered, quickest first."""
    found = state.ways(player, figure).unbeaten(starts(state, player, figure), end, toll)
    return [Route(from_its_place(figure, path), time, time) for time, _, path in found]


def every_route(state: ClinicState, player: Player, figure: Figure, end: str) -> list[Route]:
    """The unbeaten routes, and all others that enter no space twice, quickest first."""
    best, graph = routes_to(state, player, figure, end), state.ways(player, figure).graph
    if end not in player.layout.walkable or goes_straight_in(player, figure, end):
        return best
    ways = (path for start in starts(state, player, figure) for path in nx.all_simple_paths(graph, start, end))
    paths = list(islice(ways, MOST_ROUTES + 1))
    if len(paths) > MOST_ROUTES:
        raise BadInput(f"There are more than {MOST_ROUTES:,} routes to {end}, which is too many to list.")
    routes = {route.path: route for route in best}
    for path in paths:
        time = nx.path_weight(graph, path, "time")
        plain = Route(from_its_place(figure, tuple(path)), time, time)
        routes.setdefault(plain.path, figure.role.priced(state, player, figure, plain))
    return sorted(
        routes.values(), key=lambda route: (route.time, -route.popularity, route not in best, len(route.path))
    )


def starts(state: ClinicState, player: Player, figure: Figure) -> Path:
    """Where a figure can start to walk. MOVE-4: from outside, that is any entrance or helipad that is open to it."""
    layout = player.layout
    if player.is_inside(figure) or (figure.place in layout.entrances and figure.role.keeps_its_entrance(state)):
        return (figure.place,)
    doors = player.doors_of(figure)
    if not layout.helipads or figure.role.uses_helipads(state, figure):
        return doors
    return tuple(door for door in doors if door in layout.entrances)


def quicker_closed_door(state: ClinicState, player: Player, figure: Figure, route: Route) -> str | None:
    """HIRE-4: a way in that would have saved Time on this route, had it stood when the figure was hired."""
    if len(route.path) < 2 or not player.doors_closed_to(figure):
        return None
    end = route.path[-1]
    free = quickest_route(state, player, figure._replace(doors=()), end)
    if free.time >= quickest_route(state, player, figure, end).time:
        return None
    return next(place for place in free.path if place in player.doors_closed_to(figure))


def later_door(player: Player, figure: Figure, route: Route) -> str | None:
    """HIRE-4: the way in, other than the first entrance, that someone takes whom the rulebook put on none."""
    if figure.place != OUTSIDE or figure.doors or not figure.role.is_staff:
        return None
    return next((door for door in player.layout.doors[1:] if door in route.path), None)


def door_title(player: Player, door: str) -> str:
    return f"the {'helipad on' if door in player.layout.helipads else 'entrance'} {place_name(door)}"


def from_its_place(figure: Figure, path: Path) -> Path:
    return path if path[0] == figure.place else (figure.place, *path)


def goes_straight_in(player: Player, figure: Figure, end: str) -> bool:
    """MOVE-7: from pre-admissions into Outpatient Services."""
    return (
        figure.place in SERVICE_AWAITED
        and figure.role.goes_straight_to_outpatients
        and player.layout.tiles.get(end) == OUTPATIENT_SERVICES
    )


def way_refusal(state: ClinicState, player: Player, figure: Figure, end: str) -> Refusal | None:
    """Why a figure can't walk to a place at all."""
    if end == figure.place:
        return Refusal("MOVE-1", f"The {figure.title} is already {at(end)}.")
    if end not in player.layout.grid.spaces or end in player.layout.helipads:
        if end in player.doors_closed_to(figure):
            reason = (
                f"The {figure.title} was already waiting when {door_title(player, end)} was built, and can't use it."
            )
            return Refusal(figure.role.waiting_rule, reason)
        if not player.is_inside(figure):
            return Refusal("MOVE-4", "Someone outside needn't move to a door: the best one open to them is free.")
        rule = "MOVE-8" if figure.role.is_patient else "MOVE-9"
        return Refusal(rule, "Someone who has come in doesn't go back out.")
    if end not in player.layout.walkable:
        return Refusal("MOVE-3", f"Above the ground, people can enter only modules, and {end} has none.")
    if not starts(state, player, figure) and not goes_straight_in(player, figure, end):
        return Refusal("MOVE-4", "This clinic has no entrance to come in by.")
    return barred_refusal(state, player, figure, end)


def barred_refusal(state: ClinicState, player: Player, figure: Figure, end: str) -> Refusal | None:
    """Why an expansion keeps a figure from a space, or from every way there."""
    barred = state.barred(player, figure)
    if not barred or end in barred:
        return barred.get(end)
    if within_reach(state, player, figure, [end]):
        return None
    first = next(iter(barred.values()))
    if player.doors_closed_to(figure) and within_reach(state, player, figure._replace(doors=()), [end]):
        reason = f"Every way to {end} is barred but by a way in that was built after the {figure.title} began to wait."
        return Refusal(figure.role.waiting_rule, f"{reason} {first.reason}")
    return first._replace(reason=f"Every way to {end} is barred. {first.reason}")


def within_reach(state: ClinicState, player: Player, figure: Figure, ends: Iterable[str]) -> list[str]:
    """Those of the spaces that a figure stands on, or can get to without entering one that is barred to it."""
    ways, doors, barred = state.ways(player, figure), starts(state, player, figure), state.barred(player, figure)
    return [
        end for end in ends if ways.reaches(doors, end) or (end not in barred and goes_straight_in(player, figure, end))
    ]
