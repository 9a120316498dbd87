"""The Build action: how much may be built, what is for sale, and paying for it."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from clinicplay.clinic.model.grid import Grid, place_name
from clinicplay.clinic.model.layout import Layout
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState, added
from clinicplay.clinic.model.steps import Decision, Done, UnknownWord, Verb, known, move_of
from clinicplay.clinic.model.tiles import (
    COMPONENTS,
    CONVEYOR,
    ENTRANCE,
    HUB,
    MODULE_KIND,
    SPECIAL,
    SUPPLY_ROOM,
    TREATMENT_ROOM,
    a_tile,
    tile_title,
)
from clinicplay.clinic.rules.placement import Sites, floors_within, price, price_rule
from clinicplay.core.moves import Move, Refusal
from clinicplay.core.state import Prompt
from clinicplay.core.words import counted, listed

_PARTNER = {TREATMENT_ROOM: SUPPLY_ROOM, SUPPLY_ROOM: TREATMENT_ROOM}
_ONE_A_ROUND = (HUB, SPECIAL)


def money_refusal(player: Player, cost: int, rule: str) -> Refusal | None:
    return Refusal(rule, f"That costs ${cost}, and you have ${player.money}.") if cost > player.money else None


def sale_refusal(state: ClinicState, player: Player, component: str) -> Refusal | None:
    """Why a component isn't for sale to this player now. Only modules can run out."""
    kind = MODULE_KIND.get(component)
    if kind is None:
        return None
    if kind in _ONE_A_ROUND and player.bought.count(kind) >= state.rules.player_purchases:
        return Refusal("BUILD-9", f"You have already bought a {kind} this round.")
    if not state.stacks.get(component):
        rule = {HUB: "SET-2", SPECIAL: "SET-4"}.get(kind, "SET-3")
        return Refusal(rule, f"No {tile_title(component)} tile is for sale.")
    if kind in _ONE_A_ROUND and state.sold.count(component) >= state.rules.stack_sales:
        return Refusal("BUILD-9", f"The {tile_title(component)} stack has already sold its tile this round.")
    return None


def cost_of(state: ClinicState, player: Player, component: str, *places: str) -> int:
    return price(state.rules, component, max(player.layout.grid.floor.get(place, 0) for place in places))


def site_refusal(player: Player, component: str, *places: str) -> Refusal | None:
    grid, sites = player.layout.grid, Sites(player.layout, player.cars)
    if known(component, "component", COMPONENTS) == CONVEYOR:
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
        grid, sites, moves = layout.grid, Sites(layout, player.cars), list[Move]()
        has_builds = step.builds_left(state, grid) > 0
        for component in COMPONENTS if has_builds else _PARTNER:
            if price(state.rules, component, 0) > player.money or sale_refusal(state, player, component):
                continue
            floors = floors_within(state.rules, component, player.money)
            if component == ENTRANCE:
                moves += [move_of("build", ENTRANCE, side) for side in grid.rim if not sites.entrance_refusal(side)]
            elif component == CONVEYOR:
                moves += _conveyor_builds(grid, layout.walkable, layout.conveyors, floors)
            elif has_builds:
                moves += _tile_builds(grid, component, sites.open_for(component), floors)
            elif beyond := step.spaces_beyond_the_limit(state, grid, component):
                moves += _tile_builds(grid, component, sites.open_for(component) & beyond, floors)
        return moves

    def refusal(self, state: ClinicState, player: Player, component: str, *places: str) -> Refusal | None:
        in_the_way = site_refusal(player, component, *places)
        step, grid = state.pending(Building), player.layout.grid
        if step.builds_left(state, grid) <= 0:
            beyond = step.spaces_beyond_the_limit(state, grid, component)
            if beyond and places[0] not in beyond:
                return Refusal("BUILD-2", "The extra supply room must be adjacent to the treatment room built with it.")
            if not beyond:
                return Refusal(
                    "BUILD-1", f"A Build action builds {counted(state.rules.builds_per_action, 'component')}."
                )
        return (
            sale_refusal(state, player, component)
            or in_the_way
            or money_refusal(player, cost_of(state, player, component, *places), price_rule(component))
        )

    def play(self, state: ClinicState, player: Player, component: str, *places: str) -> None:
        built = (*state.pending(Building).built, (component, places[0]))
        state.amend_step(Building(player.seat, built))
        if component in MODULE_KIND:
            state.stacks = added(state.stacks, component, -1)
            state.sold += (component,)
            player.bought += (MODULE_KIND[component],)
        cost, what = cost_of(state, player, component, *places), place(player, component, *places)
        state.tell(price_rule(component), player, "{who} builds {what} for ${money}.", money=-cost, what=what)
        if len(built) > state.rules.builds_per_action:
            state.tell("BUILD-2", player, "The supply room came with its treatment room, so it took no build.")

    def describe(self, state: ClinicState, player: Player, component: str, *places: str) -> str:
        return f"Build {built_title(component, *places)} (${cost_of(state, player, component, *places)})"


@dataclass(slots=True)
class Building(Decision):
    verbs = (Build(), Done("End the Build action"))
    built: tuple[tuple[str, str], ...] = ()

    def builds_left(self, state: ClinicState, grid: Grid) -> int:
        """BUILD-1. Under BUILD-2, one supply room that is adjacent to a new treatment room takes no build."""
        paired = any(tile == SUPPLY_ROOM and space in self._by(grid, TREATMENT_ROOM) for tile, space in self.built)
        return state.rules.builds_per_action + paired - len(self.built)

    def spaces_beyond_the_limit(self, state: ClinicState, grid: Grid, component: str) -> set[str]:
        """BUILD-2: where one more room would complete the pair, whichever of the two came first."""
        if len(self.built) > state.rules.builds_per_action or component not in _PARTNER:
            return set()
        return self._by(grid, _PARTNER[component])

    def _by(self, grid: Grid, tile: str) -> set[str]:
        return {space for built, room in self.built if built == tile for space in grid.adjacent[room]}

    def prompt(self, state: ClinicState) -> Prompt:
        grid = state.players[self.seat].layout.grid
        if left := self.builds_left(state, grid):
            return Prompt("BUILD-1", f"build up to {counted(left, 'more component' if self.built else 'component')}")
        if self.spaces_beyond_the_limit(state, grid, SUPPLY_ROOM):
            return Prompt("BUILD-2", "add a supply room next to the new treatment room, or end the action")
        return Prompt("BUILD-1", "end the Build action")


@lru_cache(maxsize=2048)
def _tile_builds(grid: Grid, tile: str, spaces: frozenset[str], floors: int) -> list[Move]:
    return [move_of("build", tile, space) for space in grid.spaces if space in spaces and grid.floor[space] < floors]


@lru_cache(maxsize=1024)
def _conveyor_builds(grid: Grid, walkable: tuple[str, ...], network: tuple[str, ...], floors: int) -> list[Move]:
    # Which modules stand upstairs makes no difference to a conveyor.
    sites = Sites(Layout(grid, dict.fromkeys(walkable, SUPPLY_ROOM), (), network), ())
    spaces = [space for space in grid.spaces if space in walkable and grid.floor[space] < floors]
    builds = combinations(spaces, 1 if network else 2)
    return [move_of("build", CONVEYOR, *stops) for stops in builds if sites.conveyor_refusal(stops) is None]
