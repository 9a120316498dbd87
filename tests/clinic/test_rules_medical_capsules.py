"""Medical Capsules, and the part of the Pharmacy that comes with them."""

from functools import partial

import pytest

import clinic_script
from clinic_script import OPERATING_ROOM, Gains, rule, setting_up
from clinicplay.clinic.expansions.medical_capsules import Capsules, Pharmacy

WITH = ["medical-capsules"]
new, at_care = (partial(start, expansions=WITH) for start in (clinic_script.new, clinic_script.at_care))
GIVE = "give-capsule b1 red-patient"


@rule("CAP-3", "CAP-4", "CAP-10")
@pytest.mark.parametrize(
    ("players", "bag"), [(1, [3, 2, 1, 1]), (2, [6, 3, 2, 2]), (3, [9, 5, 3, 2]), (4, [12, 6, 4, 3])]
)
def test_the_bag_follows_the_player_count(players, bag):
    pharmacy = setting_up(players, expansions=[*WITH, "little-blue-pills", "clinic-addict"]).state.part(Pharmacy)
    assert pharmacy.bag == dict(zip(["white", "yellow", "orange", "red"], bag, strict=True))


@rule("CAP-5")
def test_one_more_than_the_players_is_on_display_and_admin_draws_them_all_afresh():
    assert len(new(3).state.part(Pharmacy).display) == 4
    game = new(draws="draw red-capsule").choose("hire").play("buy-capsule red").choose("hire")
    assert (game.options("buy-capsule"), game.refusal("buy-capsule red")) == (["white"], "CAP-5")
    game.until("Popularity").play("buy-popularity 0; draw orange-capsule; draw yellow-capsule")
    assert game.state.part(Pharmacy).display == ("yellow", "orange")
    assert game.state.part(Pharmacy).bag["white"] == 2  # the unsold one is gone for good


@rule("CAP-6")
def test_a_capsule_is_bought_in_place_of_the_doctor():
    game = new().choose("hire").play("buy-capsule white; hire nurse")
    assert game.refusal("hire doctor 1") == game.refusal("buy-capsule white") == "CAP-6"
    assert game.choose("hire").play("hire doctor 1").refusal("buy-capsule white") == "CAP-6"
    assert game.choose("build").refusal("buy-capsule white")


@rule("CAP-7")
@pytest.mark.parametrize(("colour", "price"), [("white", 1), ("yellow", 2), ("orange", 3), ("red", 4)])
def test_a_capsule_has_a_price_and_no_car_and_keeps(colour, price):
    game = new(draws=f"draw {colour}-capsule").choose("hire")
    assert game.gains(f"buy-capsule {colour}").money == -price
    assert (game.next_round().p1.part(Capsules).colours, len(game.p1.cars)) == ((colour,), 1)


@rule("CAP-8", "CAP-9")
def test_a_nurse_gives_a_capsule_which_is_used_up_for_the_usual_fee():
    game = at_care({"b1": "red patient, red patient, nurse, nurse"}, {"b2": "garden"}, capsules=["red", "orange"])
    assert game.gains(GIVE) == Gains(money=32 + 2)
    assert (game.refusal(GIVE), len(game.p1.cars)) == ("CAP-9", 3)


@rule("CAP-8")
def test_it_takes_a_free_nurse_and_a_treatment_room_with_no_doctor():
    held = {"capsules": ["red", "red"]}
    assert at_care({"b1": "red patient, red patient, nurse"}, **held).play(GIVE).refusal(GIVE) == "CAP-8"
    assert at_care({"b1": "red patient, nurse, white doctor"}, **held).refusal(GIVE) == "CAP-8"
    assert (
        at_care({"a2": "red patient, nurse"}, OPERATING_ROOM, **held).refusal("give-capsule a2 red-patient") == "CAP-8"
    )


@rule("CAP-10")
def test_no_sort_of_capsule_stands_in_for_another():
    assert new().choose("hire").refusal("buy-capsule blue") == "CAP-10"
    both = {"expansions": [*WITH, "little-blue-pills"]}
    game = at_care({"b1": "lively elder, nurse, orderly"}, capsules=["white"], **both)
    assert (game.refusal("give-capsule b1 lively-elder"), game.refusal("treat-elder b1")) == ("CAP-10", "LBP-19")
    assert at_care({"b1": "red patient, nurse"}, blue_capsule=True, **both).refusal(GIVE) == "CAP-9"
