"""The shipped studies of Clinic."""

from functools import partial
from random import Random
from typing import Any

from clinicplay.bots import Bot
from clinicplay.clinic.expansions import BOXES
from clinicplay.clinic.model.state import ClinicState
from clinicplay.core.moves import Move
from clinicplay.core.view import View
from clinicplay.public.opening import new_game
from clinicplay.simulation.experiments import compare, sweep
from clinicplay.simulation.results import Results
from clinicplay.simulation.shipped import measures
from clinicplay.simulation.shipped.recipe import Recipe

_MODULES = BOXES["6th Extension"]
_ALONE = {each.title: {"expansions": [each.name]} for each in _MODULES} | {
    "All six": {"expansions": [each.name for each in _MODULES]}
}
_EVERY_MIX = {each.name: [False, True] for each in _MODULES}
_A_DOLLAR_DEARER = {
    "Modules": {"module_price": 3},
    "Nurses": {"nurse_prices": [3, 3, 3, 3]},
    "Doctors": {"university_1p": [5, 4, 3]},
    "Entrances": {"entrance_price": 2},
    "Gardens": {"garden_price": 2},
    "Parking": {"parking_price": 2, "parking_upgrade_price": 2},
    "Helipads": {"helipad_price": 6},
}
_EXTRAS = ("nurse", "orderly", "white doctor", "red doctor")
_DREAD = 60
"""In dollars, of each round that ends uncured: more than the Addict could earn in it."""


def _curing(name: str, first_round: int, *, hurries: bool = False) -> Bot:
    """The expert, who doesn't cure the Addict before this round; and if it `hurries`, as soon after as it can."""

    def bot(view: View, rng: Random) -> Move:
        from clinicplay.bots.clinic.expert import expert
        from clinicplay.bots.clinic.expert.weights import weights_of
        from clinicplay.solvers.clinic.quick.habits import Timing

        state = view.state.copy()
        assert isinstance(state, ClinicState)
        state.put(Timing(cure_from=first_round))
        if hurries:
            state.put(weights_of(state)._replace(uncured=_DREAD))
        return expert(View(view.kind, state, view.seat, lambda: view.log), rng)

    bot.__name__ = f"expert ({name})"
    return bot


_CURES = {
    "As soon as it can": _curing("curing early", 2, hurries=True),
    "Not before round 4": _curing("curing from round 4", 4),
    "Not before round 6": _curing("curing in round 6", 6),
}


def _one_more(**how: Any) -> Results:
    game = new_game("clinic", players=2, seed=7)
    while (game.state.round, game.state.phase) != (5, "Move"):
        game.next_phase("greedy")
    forks = {f"One more {extra}": game.edited("p1", add={"outside": [extra]}) for extra in _EXTRAS}
    return compare(game, forks, "expert", **how)


def _solo(changes: dict[str, Any], *expansions: str) -> partial[Results]:
    return partial(compare, "clinic", changes, "expert", players=1, expansions=list(expansions))


RECIPES = {
    "modules-alone": Recipe(partial(compare, "clinic", _ALONE, "expert", players=2), 120, measures.OF_MODULES),
    "modules-mixed": Recipe(partial(sweep, "clinic", _EVERY_MIX, "expert", players=2), 24, measures.OF_MODULES),
    "two-players": Recipe(partial(sweep, "clinic", {"bots": ["expert", "greedy"]}, players=2), 1080, measures.OF_PLAY),
    "dearer-prices": Recipe(_solo(_A_DOLLAR_DEARER), 160),
    "curing-the-addict": Recipe(
        _solo({name: {"bots": bot} for name, bot in _CURES.items()}, "clinic-addict"),
        200,
        measures.OF_THE_ADDICT,
        list(_CURES.values()),
    ),
    "no-haste": Recipe(
        _solo({"No haste": {"disgruntled_in_reserve": 0}}, "disgruntled-patients"), 320, measures.OF_HASTE
    ),
    "one-more-nurse": Recipe(_one_more, 60),
}
