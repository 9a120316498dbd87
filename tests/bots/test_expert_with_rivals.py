"""What the expert expects of its rivals."""

import pytest

from clinic_script import new
from clinicplay.bots.clinic.expert.offers import on_offer, sooner
from clinicplay.bots.clinic.expert.weights import WITH_RIVALS


@pytest.mark.parametrize(
    ("seat", "at_once", "chance"), [("p1", "", 2 / 3), ("p1", "admit", 0), ("p2", "", 1), ("p2", "admit", 1 / 3)]
)
def test_a_rival_comes_sooner_by_an_earlier_action_or_by_turn_order(seat, at_once, chance):
    # The rival's admission is any of its three actions, and p1 goes first if both admit together.
    state = new(2).state
    assert sooner(state, state.players[seat], "admit", 3, at_once) == pytest.approx((chance,))


def test_a_rival_who_has_revealed_an_action_comes_sooner_until_it_is_carried_out():
    script = new(2).play("choose build", "choose hire")
    again = WITH_RIVALS.again / 2
    assert sooner(script.state, script.p1, "hire", 2) == pytest.approx((1 + again,))
    script.play("done", "done")
    assert sooner(script.state, script.p1, "hire", 2) == pytest.approx((again,))


def test_it_counts_on_every_doctor_only_if_no_rival_can_hire_sooner():
    state = new(2).state
    doctors = {
        seat: sum(on_offer(state, player, 3, at_once="hire")["for hire", level] for level in range(1, 5))
        for seat, player in state.players.items()
    }
    assert doctors["p1"] == 4 and 3 < doctors["p2"] < 4
