"""What is for sale in a Build action, and what it costs (BUILD-3, BUILD-9, BUILD-13 to BUILD-19)."""

from clinicplay.clinic.model.components import COMPONENT_NAMED
from clinicplay.clinic.model.grid import FLOORS
from clinicplay.clinic.model.layout import Layout
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.tiles import (
    COMPONENTS,
    CONVEYOR,
    ENTRANCE,
    GARDEN,
    HELIPAD,
    HUB,
    MODULE_KIND,
    PARKING,
    SPECIAL,
    UPGRADED_PARKING,
    tile_title,
)
from clinicplay.clinic.settings.base import ANY, BaseRules
from clinicplay.core.moves import Refusal
from clinicplay.core.provenance import Provenance
from clinicplay.core.words import counted

# Each with its rule, the setting for its price on the ground, and the setting for what each floor adds.
_PRICES = {
    **dict.fromkeys(MODULE_KIND.keys() & COMPONENTS, ("BUILD-3", "module_price", "module_price_per_floor")),
    ENTRANCE: ("BUILD-13", "entrance_price", None),
    HELIPAD: ("BUILD-14", "helipad_price", None),
    GARDEN: ("BUILD-15", "garden_price", "garden_price_per_floor"),
    PARKING: ("BUILD-16", "parking_price", None),
    UPGRADED_PARKING: ("BUILD-16", "parking_upgrade_price", None),
    CONVEYOR: ("BUILD-18", "conveyor_price", "conveyor_price_per_floor"),
}
_SHARED = {
    ENTRANCE: "entrance_tiles",
    HELIPAD: "helipad_tiles",
    GARDEN: "garden_tiles",
    PARKING: "parking_tiles",
    CONVEYOR: "conveyor_stops",
}


def components_of(state: ClinicState) -> tuple[str, ...]:
    """All that can be built in this game."""
    return (*COMPONENTS, *state.expansions.components)


def price(rules: BaseRules, component: str, floor: int) -> int:
    if component not in _PRICES:
        return COMPONENT_NAMED[component].price(rules, floor)
    _, ground, each_floor = _PRICES[component]
    cost: int = getattr(rules, ground) + (floor * getattr(rules, each_floor) if each_floor else 0)
    return cost


def price_rule(component: str) -> str:
    return _PRICES[component][0] if component in _PRICES else COMPONENT_NAMED[component].rule


def price_mark(rules: BaseRules, component: str, floor: int) -> Provenance | None:
    """How sure we are of a price, where the rulebook doesn't give it."""
    if component not in _PRICES:
        return None
    _, ground, each_floor = _PRICES[component]
    return rules.mark(ground, each_floor) if floor and each_floor else rules.mark(ground)


def floor_of(player: Player, *places: str) -> int:
    return max(player.layout.grid.floor.get(place, 0) for place in places)


def cost_of(state: ClinicState, player: Player, component: str, *places: str) -> int:
    return price(state.rules, component, floor_of(player, *places))


def affordable(state: ClinicState, money: int) -> dict[str, tuple[int, ...]]:
    """Each component that the money is enough for, with the floors on which it is."""
    rules, key = state.rules, (state.expansions, money)
    if key not in rules.kept_budgets:
        floors = {c: tuple(f for f in range(FLOORS) if price(rules, c, f) <= money) for c in components_of(state)}
        rules.kept_budgets[key] = {component: some for component, some in floors.items() if some}
    return rules.kept_budgets[key]


def left_for_sale(state: ClinicState, component: str) -> int | None:
    """How many the table has left; None where there is no limit."""
    if component == UPGRADED_PARKING:
        return None
    if component not in _SHARED:
        return state.stacks.get(component, 0)
    stock: int = getattr(state.rules, _SHARED[component])
    if stock == ANY:
        return None
    return max(0, stock - sum([_built(player.layout, component) for player in state.players.values()]))


def overbuilt_refusal(state: ClinicState) -> Refusal | None:
    """BUILD-19: the clinics hold more of a shared component than the game has."""
    for component, setting in _SHARED.items():
        stock, built = getattr(state.rules, setting), sum(_built(p.layout, component) for p in state.players.values())
        if stock != ANY and built > stock:
            return Refusal("BUILD-19", f"the game has only {stock} of the {tile_title(component)}, not {built}.")
    return None


def _built(layout: Layout, component: str) -> int:
    if component in (ENTRANCE, CONVEYOR):
        return len(layout.entrances if component == ENTRANCE else layout.conveyors)
    tiles = list(layout.tiles.values())
    return tiles.count(component) + (tiles.count(UPGRADED_PARKING) if component == PARKING else 0)


def sale_refusal(state: ClinicState, player: Player, component: str) -> Refusal | None:
    """Why a component isn't for sale to this player now."""
    kind, rules, left = MODULE_KIND.get(component), state.rules, left_for_sale(state, component)
    if kind in (HUB, SPECIAL):
        most = rules.hubs_per_round if kind == HUB else rules.specials_per_round
        if player.bought.count(kind) >= most:
            return Refusal("BUILD-9", f"A player builds {counted(most, kind)} a round at most.")
    if left == 0 and component in _SHARED:
        return Refusal("BUILD-19", f"The table has no {tile_title(component)} left.")
    if left == 1 and component == CONVEYOR and not player.layout.conveyors:
        return Refusal("BUILD-19", "A first conveyor takes two stops, and the table has only one left.")
    if left == 0:
        rule = {HUB: "SET-2", SPECIAL: "SET-4"}.get(kind or "", "SET-3") if component in _PRICES else None
        rule = rule or COMPONENT_NAMED[component].stock_rule
        mark = rules.mark("hubs_per_service", "psychiatry_hubs_for_sale") if kind == HUB else None
        return Refusal(rule or price_rule(component), f"No {tile_title(component)} tile is for sale.", mark=mark)
    if kind in (HUB, SPECIAL) and state.sold.count(component) >= rules.stack_sales:
        return Refusal("BUILD-9", f"The {tile_title(component)} stack has already sold its tile this round.")
    return None
