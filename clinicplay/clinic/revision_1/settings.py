"""The defaults of revision 1, and its settings that others have superseded."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar, Self

from clinicplay.clinic.settings.base import ANY, Amount, Few, OneOrMore
from clinicplay.core.settings import RuleSet, setting

DEFAULTS = {
    "psychiatry_hubs_for_sale": (0, 0, 0, 0),
    "doctor_bag_1p": (5, 3, 2, 1),
    "doctor_bag_2p": (7, 5, 3, 1),
    "doctor_bag_3p": (9, 6, 4, 2),
    "doctor_bag_4p": (11, 8, 5, 2),
    "patient_bag_1p": (14, 10, 4, 2),
    "patient_bag_2p": (20, 14, 7, 4),
    "patient_bag_3p": (26, 19, 10, 5),
    "patient_bag_4p": (31, 23, 13, 8),
    "hubs_per_round": 1,
    "conveyor_price_per_floor": 1,
    **dict.fromkeys(("entrance_tiles", "helipad_tiles", "parking_tiles", "garden_tiles", "conveyor_stops"), ANY),
    "rides_enter_stops": False,
    "outpatients_pay": "percentage",
    "exempt_at_destination": "one",
    "listener_stands": "with-the-patient",
    "massage_earns_addict_bonus": True,
}

# What naming one of its settings means in today's.
_MEANINGS: dict[str, Callable[[Any], dict[str, Any]]] = {
    "psychiatry_hubs": lambda hubs: {"psychiatry_hubs_for_sale": (hubs,) * 4},
    "player_purchases": lambda most: {"hubs_per_round": most, "specials_per_round": most},
    "nurse_price": lambda price: {"nurse_prices": (price,) * 4},
    "outpatient_fee_percent": lambda _: {"outpatients_pay": "percentage"},
}


class FormerSettings(RuleSet):
    """Naming one of these sets those that took its place, unless they are named too. The engine never reads them."""

    superseded: ClassVar[tuple[str, ...]] = ("psychiatry_hubs", "player_purchases", "nurse_price")
    """Forms leave these out."""

    psychiatry_hubs: Few = setting(0, "Psychiatry hubs for sale, at any player count", "SET-2", "assumed")
    player_purchases: OneOrMore = setting(1, "Hubs, and specials, that a player may buy in a round", "BUILD-9")
    nurse_price: Amount = setting(2, "Price of hiring any nurse", "HIRE-3", "assumed")

    def restored(self, values: Mapping[str, Any], entered: Iterable[str] = ()) -> Self:
        values, entered = self.by_key(values), set(entered)
        rules = super().restored(values, entered)
        meant = {key: value for key, value in rules._meaning_of(values).items() if key not in values}
        if not meant:
            return rules
        return super(FormerSettings, rules).restored(meant, rules._meaning_of(entered))

    def put_back(self, *keys: str) -> Self:
        return super().put_back(*keys, *self._meaning_of(keys))

    def differences(self) -> dict[str, Any]:
        """What follows from a former setting isn't listed beside it, and what overrules one is."""
        differences = super().differences()
        for key, value in self._meaning_of(list(differences)).items():
            differences.pop(key, None)
            if getattr(self, key) != value:
                differences |= self.model_dump(mode="json", include={key})
        return differences

    def _meaning_of(self, keys: Iterable[str]) -> dict[str, Any]:
        meanings = [_MEANINGS[key](getattr(self, key)) for key in keys if key in _MEANINGS]
        return {key: value for meaning in meanings for key, value in meaning.items()}
