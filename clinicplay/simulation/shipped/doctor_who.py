"""The shipped studies of The Sabbath Days and Eye Spy."""

from functools import partial
from typing import Any

from clinicplay.public.opening import card_list
from clinicplay.simulation.experiments import compare, sweep
from clinicplay.simulation.results import Results
from clinicplay.simulation.shipped.recipe import Recipe

_FIXES = {
    "Abilities add power": {"ability_adds_power": True},
    "Power 6": {"doctor_power": 6},
    "Power 6, and abilities add power": {"doctor_power": 6, "ability_adds_power": True},
    "Power 7": {"doctor_power": 7},
}
_LAYING = {"laying": ["open", "secret", "doctor-first", "sabbath-first"]}
_HABITS = {"Sabbath hunts": {"bots": ["expert", "hunt"]}, "Sabbath guards": {"bots": ["expert", "guard"]}}
_HOUSE_RULES = {"Doctor’s power 2": {"doctor_power": 2}, "Board of 8 by 8": {"board_size": 8}}
# A card for each ability that can be used, and plain ones from both decks, from the strongest to the commonest.
_CARDS = (
    *("temporal-vortex", "tardis-galley", "tardis-workshop", "tardis-sickbay", "tardis-stellarium"),
    *("scarlette", "fitz-kreiner", "bomb", "silver", "daleks", "drug"),
)


def _blank_cards(**how: Any) -> Results:
    """A blank keeps the card's place in the deck, so that the deals stay the same."""
    variants = {}
    for card_id in _CARDS:
        cards = card_list()
        is_it = cards["id"] == card_id
        cards.loc[is_it, ["power", "ability"]] = 0, ""
        variants[f"{cards['name'][is_it].item()} blank"] = {"cards": cards}
    return compare("sabbath-days", variants, "expert", **how)


RECIPES = {
    "fair-fixes": Recipe(partial(compare, "sabbath-days", _FIXES, "expert"), 4000),
    "fair-fixes-for-thrifty": Recipe(partial(sweep, "sabbath-days", {"doctor_power": [5, 6, 7]}, "thrifty"), 2400),
    "laying-first": Recipe(partial(sweep, "sabbath-days", _LAYING, "expert"), 1100),
    "blank-cards": Recipe(_blank_cards, 3000),
    "sabbaths-habits": Recipe(partial(compare, "eye-spy", _HABITS, "expert"), 2400),
    "eye-spy-house-rules": Recipe(partial(compare, "eye-spy", _HOUSE_RULES, "expert"), 1100),
}
