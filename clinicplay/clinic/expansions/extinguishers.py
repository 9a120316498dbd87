"""Extinguishers: patients pay more for a room beside one, and everyone who passes stops to look."""

from collections.abc import Iterable, Mapping
from typing import cast

from clinicplay.clinic.toolkit import (
    Amount,
    ClinicState,
    Expansion,
    Figure,
    Fitting,
    Layout,
    Line,
    Player,
    Refusal,
    Route,
    RuleSet,
    counted,
    setting,
)

_PATIENTS_ROOMS = ("treatment-room", "operating-room", "outpatient-services")


class ExtinguisherRules(RuleSet):
    extinguisher_tokens: Amount = setting(8, "Extinguishers in the game", "EXT-1")
    extinguisher_price: Amount = setting(2, "Price of an extinguisher on the ground", "EXT-2")
    extinguisher_price_per_floor: Amount = setting(1, "Added to an extinguisher's price for each floor", "EXT-2")
    extinguisher_delay: Amount = setting(1, "Extra Time for entering an extinguisher's module", "EXT-3")
    extinguisher_bonus: Amount = setting(3, "Bonus for each adjacent extinguisher", "EXT-5")


def _own(rules: RuleSet) -> ExtinguisherRules:
    return cast(ExtinguisherRules, rules)


class Extinguisher(Fitting):
    name = title = "extinguisher"
    rule, stock_rule, position_key = "EXT-2", "EXT-1", "extinguishers"
    colour, sign = "#c0392b", "X"

    def price(self, rules: RuleSet, floor: int) -> int:
        return _own(rules).extinguisher_price + _own(rules).extinguisher_price_per_floor * floor

    def stock(self, rules: RuleSet, players: int) -> int:
        return _own(rules).extinguisher_tokens

    def site_refusal(self, layout: Layout, space: str) -> Refusal | None:
        if layout.tiles[space] in _PATIENTS_ROOMS:
            return Refusal("EXT-2", "An extinguisher can't go in a room where patients are treated.")
        return None


def bonuses(state: ClinicState, player: Player, room: str, extinguishers: Iterable[str]) -> list[Line]:
    """EXT-5."""
    near = sum(space in player.layout.grid.adjacent[room] for space in extinguishers)
    bonus = near * _own(state.rules).extinguisher_bonus
    return [Line("EXT-5", counted(near, "adjacent extinguisher"), bonus)] if near else []


def is_slowed(player: Player, route: Route) -> bool:
    """EXT-3: whether a route enters a module that has one."""
    return any(space in route.path[1:] for space in player.layout.fitted_with(Extinguisher.name))


class Extinguishers(Expansion):
    name, title = "extinguishers", "Extinguishers"
    summary = "A room beside an extinguisher earns more, but everyone who passes it loses Time."
    settings = ExtinguisherRules
    components = (Extinguisher(),)

    def delays(self, state: ClinicState, player: Player) -> Mapping[str, int]:
        """EXT-3, EXT-4."""
        return dict.fromkeys(player.layout.fitted_with(Extinguisher.name), _own(state.rules).extinguisher_delay)

    def route_ruling(self, state: ClinicState, player: Player, figure: Figure, route: Route) -> str:
        layout, path = player.layout, route.path
        for before, space, after in zip(path, path[1:], path[2:], strict=False) if layout.conveyors else ():
            is_one_ride = {before, space, after} <= {*layout.conveyors} and after in layout.grid.in_line[before]
            if is_one_ride and space in layout.fitted_with(Extinguisher.name):
                return "EXT-A1"
        return ""

    def room_bonuses(self, state: ClinicState, player: Player, room: str) -> list[Line]:
        return bonuses(state, player, room, player.layout.fitted_with(Extinguisher.name))
