"""HIRE-4: the planner against a brute force, where some who wait can't use the newer entrance."""

from random import Random

import pytest

import clinicplay
from clinicplay.clinic.positions.file import PositionFile
from clinicplay.clinic.positions.setup import set_up_position
from clinicplay.clinic.rules.round import play_from_move
from clinicplay.clinic.settings.complete import ClinicRules
from small_clinics import BruteForce

TILES = {"a1": "psychiatry hub", "b1": "treatment room", "c1": "supply room", "a2": "treatment room"}
TILES |= {"b2": "supply room"}
OWN_STAFF = {"nursing-assistant": "nursing assistant", "physiotherapist": "physiotherapist"}


class InEveryOrder(BruteForce):
    @staticmethod
    def _walker(player, move):
        """Which of two look-alikes with different ways in goes depends on the order, so those walks don't commute."""
        alike = {figure.doors for figure in player.named(*move[1:3])}
        return None if len(alike) > 1 else BruteForce._walker(player, move)


def late_entrance(seed, expansion, revision):
    rng = Random(f"{seed}/{expansion}")
    old, new = rng.sample(["a1 south", "b1 south", "c1 south", "a2 west"], 2)
    staff = [rng.choice(["nurse", "white doctor"])] * 2 + [rng.choice(["nurse", "white doctor", "orderly"])]
    if expansion in OWN_STAFF:
        staff = ["nurse", rng.choice(["nurse", "white doctor"]), OWN_STAFF[expansion]]
    people = {"outside": staff, "b1": [rng.choice(["white patient", "yellow patient", "orange patient"])]}
    people["a2"] = ["white doctor", "yellow patient"] if staff[0] == "nurse" else ["white patient"]
    content = {"round": 2, "tiles": TILES, "entrances": [old, new], "people": people}
    # The Assistant has waited since Admin, and so for longer than any nurse.
    content["hired_before"] = {new: [staff[0], *staff[2:] * (expansion in OWN_STAFF or rng.randint(0, 1))]}
    content["expansions"] = [expansion] if expansion else []
    state = set_up_position(PositionFile.of(content), ClinicRules(), revision)
    play_from_move(state)
    state.run_on()
    return state


def check(expansion, revision, seeds):
    worths = []
    for seed in seeds:
        state = late_entrance(seed, expansion, revision)
        best = clinicplay.plan(state, "worth", 60)
        assert (best.worth, best.optimal) == (InEveryOrder(state).worth, True), seed
        worths.append(best.worth)
    return worths


def test_the_plan_is_proven_best_and_a_late_entrance_is_worth_less_than_under_revision_2():
    today, before = check("", 3, range(5)), check("", 2, range(5))
    assert all(now <= then for now, then in zip(today, before, strict=True))
    assert today != before


@pytest.mark.thorough
@pytest.mark.parametrize("expansion", ["", "nursing-assistant", "physiotherapist", "blood-transfusion"])
def test_so_it_is_with_expansions(expansion):
    check(expansion, 3, range(5, 8 if expansion == "nursing-assistant" else 25))
