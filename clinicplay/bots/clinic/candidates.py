"""The moves that are worth trying in each action."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from clinicplay.bots.clinic.projects import ANY_HUB, Project, Way
from clinicplay.clinic.model.grid import Grid
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.steps import Decision
from clinicplay.clinic.model.tiles import ENTRANCE, HUB_OF, MODULE_KIND
from clinicplay.clinic.rules.admit import Admitting, queue_points
from clinicplay.clinic.rules.build import Building, bonus_builds, builds_left
from clinicplay.clinic.rules.hire import Hiring
from clinicplay.clinic.rules.market import cost_of, sale_refusal
from clinicplay.core.moves import Move
from clinicplay.solvers.clinic.quick.trials import Line


def taking(state: ClinicState, player: Player, action: str) -> ClinicState:
    """A copy in which it is this player's turn to take an action."""
    trial, seat = state.copy(), player.seat
    steps: dict[str, Decision] = {
        "build": Building(seat),
        "hire": Hiring(seat),
        "admit": Admitting(seat, queue_points(state, player)),
    }
    trial.agenda, trial.to_move, trial.players[seat].choice = [steps[action]], seat, None
    trial.players[seat].actions += (action,)
    return trial


def hubs_for_sale(state: ClinicState, player: Player) -> list[str]:
    """First the service with the fewest hubs here and at the table, and then the longest queue."""
    everywhere = [tile for other in state.players.values() for tile in other.layout.tiles.values()]
    own = list(player.layout.tiles.values())
    services = [service for service in state.services if not sale_refusal(state, player, HUB_OF[service])]
    services.sort(key=lambda s: (own.count(HUB_OF[s]), everywhere.count(HUB_OF[s]), -len(state.queues[s])))
    return [HUB_OF[service] for service in services]


def open_ways(state: ClinicState, player: Player, project: Project, hub: str) -> Iterator[tuple[Way, int]]:
    """The ways to build a project that are clear of cars and can be paid for, with their cost.

    The engine has yet to allow the first move of each, which is slow to ask.
    """
    step, first = state.pending(Building), project.ways[0][0][0]
    if max(project.builds, not bonus_builds(state, step)) > builds_left(state, step):
        return
    if not (first := hub if first == ANY_HUB else first) or sale_refusal(state, player, first):
        return
    blocked = _blocked(player.layout.grid, player.cars)
    for way in project.ways:
        way = ((first, *way[0][1:]), *way[1:])
        is_parked_on = first == ENTRANCE and way[0][1] in player.cars
        if is_parked_on or any(build[0] in MODULE_KIND and build[1] in blocked for build in way):
            continue
        cost = sum([cost_of(state, player, *build) for build in way])
        if cost <= player.money and not any(sale_refusal(state, player, build[0]) for build in way[1:]):
            yield way, cost


@lru_cache(maxsize=256)
def _blocked(grid: Grid, cars: tuple[str, ...]) -> frozenset[str]:
    return frozenset(space for car in cars for space in grid.borders.get(car, ()))


def line_of(way: Way) -> Line:
    return tuple(Move(("build", *build)) for build in way)


def fetches(state: ClinicState, services: Iterable[str]) -> dict[tuple[str, str], Line]:
    """For each service and sort of patient on the Notepad, the fewest moves that would admit one to it."""
    return _fetches(tuple(state.queues.items()), state.pending(Admitting).points, tuple(services))


@lru_cache(maxsize=256)
def _fetches(
    queues: tuple[tuple[str, tuple[str, ...]], ...], points: int, services: tuple[str, ...]
) -> dict[tuple[str, str], Line]:
    rows, lines = [service for service, _ in queues], dict[tuple[str, str], Line]()
    for service in services:
        for source, queue in queues:
            step = 1 if rows.index(service) > rows.index(source) else -1
            crossed = [rows[row] for row in range(rows.index(source), rows.index(service) + step, step)]
            for index, piece in enumerate(queue[: max(0, points - len(crossed) + 1)]):
                if (service, piece) in lines and len(lines[service, piece]) <= index + len(crossed):
                    continue
                spots = [f"{source}-{place}" for place in range(index + 1, 0, -1)] + [f"{row}-1" for row in crossed[1:]]
                shifts = [Move(("shift", *pair)) for pair in pairwise(spots)]
                lines[service, piece] = (*shifts, Move(("admit", service)))
    return lines
