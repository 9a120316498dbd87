"""The Build action: how much may be built, and building it (BUILD-1, BUILD-2)."""

from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations, pairwise

from clinicplay.clinic.model.components import COMPONENT_NAMED, Fitting
from clinicplay.clinic.model.grid import Grid, place_name
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.revisable import revisable
from clinicplay.clinic.model.state import ClinicState, added
from clinicplay.clinic.model.steps import Decision, Done, Verb, known, move_of
from clinicplay.clinic.model.tiles import (
    COMPONENTS,
    CONVEYOR,
    ENTRANCE,
    MODULE_KIND,
    PARKING,
    SUPPLY_ROOM,
    TREATMENT_ROOM,
    UPGRADED_PARKING,
    a_tile,
)
from clinicplay.clinic.rules.market import (
    affordable,
    components_of,
    cost_of,
    floor_of,
    price_mark,
    price_rule,
    sale_refusal,
)
from clinicplay.clinic.rules.parking import Repark
from clinicplay.clinic.rules.placement import Sites, network_refusal, spaces_for_stops
from clinicplay.core.moves import Move, Refusal
from clinicplay.core.state import Prompt
from clinicplay.core.watched import UnknownWord
from clinicplay.core.words import counted, listed


def site_refusal(player: Player, component: str, *places: str) -> Refusal | None:
    grid, sites = player.layout.grid, Sites(player.layout, player.cars)
    if known(component, "component", (*COMPONENTS, *COMPONENT_NAMED)) == CONVEYOR:
        return sites.conveyor_refusal(tuple(known(place, "space", grid.spaces) for place in places))
    if len(places) > 1:
        raise UnknownWord("Only a conveyor is built on two spaces at once.")
    if component == ENTRANCE:
        return sites.entrance_refusal(known(places[0], "outer side", grid.rim))
    return sites.refusal(component, known(places[0], "space", grid.spaces))


def place(player: Player, component: str, *places: str) -> str:
    """Put a component on the board, and say where."""
    layout = player.layout
    if component == CONVEYOR:
        player.layout = layout.with_stops(*places)
    elif component == ENTRANCE:
        player.layout = layout.with_entrance(places[0])
    elif isinstance(COMPONENT_NAMED.get(component), Fitting):
        player.layout = layout.with_fitting(component, places[0])
    else:
        player.layout = layout.with_tile(component, places[0])
    return built_title(component, *places)


def built_title(component: str, *places: str) -> str:
    what = ("conveyor stops" if places[1:] else "a conveyor stop") if component == CONVEYOR else a_tile(component)
    return f"{what} on {listed(map(place_name, places))}"


class Build(Verb):
    usage = "build COMPONENT PLACE [PLACE]"

    def legal(self, state: ClinicState, player: Player) -> list[Move]:
        step, layout = state.pending(Building), player.layout
        grid, sites, within = layout.grid, Sites(layout, player.cars), affordable(state, player.money)
        moves: list[Move] = []
        bonuses = None if builds_left(state, step) > 0 else bonus_builds(state, step)
        for component in within if bonuses is None else bonuses:
            floors = within.get(component)
            if not floors or sale_refusal(state, player, component):
                continue
            if component == ENTRANCE:
                moves += [move_of("build", ENTRANCE, side) for side in sites.open_sides()]
            elif component == CONVEYOR:
                moves += _conveyor_builds(grid, spaces_for_stops(layout), layout.conveyors, floors)
            else:
                spaces = sites.open_for(component)
                moves += _tile_builds(
                    grid, component, spaces if bonuses is None else spaces & bonuses[component], floors
                )
        return moves

    def refusal(self, state: ClinicState, player: Player, component: str, *places: str) -> Refusal | None:
        in_the_way = site_refusal(player, known(component, "component", components_of(state)), *places)
        floor, cost = floor_of(player, *places), cost_of(state, player, component, *places)
        return (
            self._limit_refusal(state, component, places[0])
            or sale_refusal(state, player, component)
            or in_the_way
            or player.money_refusal(cost, price_rule(component), price_mark(state.rules, component, floor))
        )

    def _limit_refusal(self, state: ClinicState, component: str, space: str) -> Refusal | None:
        step = state.pending(Building)
        bonuses = bonus_builds(state, step)
        if builds_left(state, step) > 0 or space in bonuses.get(component, ()):
            return None
        if component in bonuses:
            return Refusal("BUILD-2", "The bonus supply room must be adjacent to the treatment room just built.")
        if component == SUPPLY_ROOM and any(built == TREATMENT_ROOM for built, _ in step.built):
            which = (
                "each treatment room" if state.rules.bonus_supply_rooms == "each" else "one treatment room an action"
            )
            return Refusal("BUILD-2", f"No build is left. One bonus supply room comes straight after {which}.")
        return Refusal("BUILD-1", f"A Build action builds {counted(state.rules.builds_per_action, 'component')}.")

    def play(self, state: ClinicState, player: Player, component: str, *places: str) -> None:
        before = state.pending(Building)
        state.amend_step(after := Building(player.seat, (*before.built, (component, places[0]))))
        if component in state.stacks:
            state.stacks = added(state.stacks, component, -1)
        if component in MODULE_KIND:
            state.sold += (component,)
            player.bought += (MODULE_KIND[component],)
        cost, what = cost_of(state, player, component, *places), place(player, component, *places)
        mark, wording = (
            price_mark(state.rules, component, floor_of(player, *places)),
            "{who} builds {what} for ${money}.",
        )
        state.adjust(price_rule(component), player, wording, money=-cost, mark=mark, what=what, component=component)
        if component in MODULE_KIND and builds_left(state, after) == builds_left(state, before):
            state.announce("BUILD-2", player, "The supply room came with its treatment room, so it took no build.")

    def describe(self, state: ClinicState, player: Player, component: str, *places: str) -> str:
        return f"Build {built_title(component, *places)} (${cost_of(state, player, component, *places)})"


class ReparkAfterBuilding(Repark):
    def new_parking(self, state: ClinicState) -> str | None:
        return new_parking(state, state.pending(Building))


@dataclass(slots=True)
class Building(Decision):
    """A player's Build action."""

    verbs = (Build(), ReparkAfterBuilding(), Done("End the Build action"))
    built: tuple[tuple[str, str], ...] = ()
    """Each component so far, with its place."""

    def prompt(self, state: ClinicState) -> Prompt:
        left, player = builds_left(state, self), state.players[self.seat]
        task = f"build up to {counted(left, 'more component' if self.built else 'component')}" if left else ""
        if SUPPLY_ROOM in bonus_builds(state, self):
            bonus = "add a bonus supply room next to the new treatment room"
            return Prompt("BUILD-2", f"{bonus}, or {task or 'end the action'}")
        if (space := new_parking(state, self)) and Repark.movable(state, player, space):
            return Prompt("CAR-4", f"move cars into the parking tile on {space}, or {task or 'end the action'}")
        return Prompt("BUILD-1", task or "end the Build action")


@revisable
def builds_left(state: ClinicState, step: Building) -> int:
    """BUILD-1. Bonus supply rooms take none."""
    return state.rules.builds_per_action - len(step.built) + _bonuses_taken(state, step)


@revisable
def bonus_builds(state: ClinicState, step: Building) -> dict[str, set[str]]:
    """BUILD-2: straight after a treatment room, a supply room adjacent to it. It gives the spaces for that."""
    if not step.built or step.built[-1][0] != TREATMENT_ROOM:
        return {}
    if state.rules.bonus_supply_rooms == "one" and _bonuses_taken(state, step):
        return {}
    return {SUPPLY_ROOM: set(state.players[step.seat].layout.grid.adjacent[step.built[-1][1]])}


def _bonuses_taken(state: ClinicState, step: Building) -> int:
    if len(step.built) < 2:
        return 0
    adjacent, taken = state.players[step.seat].layout.grid.adjacent, 0
    for (first, room), (second, space) in pairwise(step.built):
        taken += first == TREATMENT_ROOM and second == SUPPLY_ROOM and space in adjacent[room]
    return taken if state.rules.bonus_supply_rooms == "each" else min(1, taken)


@revisable
def new_parking(state: ClinicState, step: Building) -> str | None:
    """CAR-4: the parking tile that has just been built or upgraded."""
    return step.built[-1][1] if step.built and step.built[-1][0] in (PARKING, UPGRADED_PARKING) else None


@lru_cache(maxsize=4096)
def _tile_builds(grid: Grid, tile: str, spaces: frozenset[str], floors: tuple[int, ...]) -> list[Move]:
    return [move for space, move in _every_build(grid, tile, floors) if space in spaces]


@cache
def _every_build(grid: Grid, tile: str, floors: tuple[int, ...]) -> list[tuple[str, Move]]:
    return [(space, move_of("build", tile, space)) for space in grid.spaces if grid.floor[space] in floors]


@lru_cache(maxsize=1024)
def _conveyor_builds(
    grid: Grid, sites: tuple[str, ...], network: tuple[str, ...], floors: tuple[int, ...]
) -> list[Move]:
    spaces = [space for space in grid.spaces if space in sites and grid.floor[space] in floors]
    builds = combinations(spaces, 1 if network else 2)
    return [move_of("build", CONVEYOR, *stops) for stops in builds if network_refusal(grid, network, stops) is None]
