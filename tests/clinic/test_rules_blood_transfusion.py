"""Blood Transfusion. The entrance is south of the hub on a1; b1 is a treatment room and c1 a supply room."""

from functools import partial

import pytest

import clinic_script
from clinic_script import CARDIOLOGY_UPSTAIRS, OPERATING_ROOM, SECOND_ROOM, WAITING, Gains, example, rule
from clinicplay import BadInput
from clinicplay.clinic.expansions.blood_transfusion import BloodBank

WITH = ["blood-transfusion"]
new, at_move, at_care = (
    partial(start, expansions=WITH) for start in (clinic_script.new, clinic_script.at_move, clinic_script.at_care)
)
HELPER = "nursing-assistant"


def blood(game, seat="p1"):
    return list(game.state.players[seat].part(BloodBank).spaces)


@rule("BLD-2", "BLD-3")
@pytest.mark.parametrize(
    ("who", "start", "walk"), [("nurse", "outside", 1), ("red-doctor", "a1", 0), ("orderly", "c1", 2)]
)
def test_a_donor_lies_down_for_three_time_and_leaves_a_token_in_patient_care(who, start, walk):
    game = at_move({start: who}).play(f"give-blood {who} {start} a1")
    assert (blood(game), game.refusal(f"move {who} a1 b1")) == ([], "BLD-2")
    assert (game.gains("done").time, blood(game)) == (walk + 3, ["a1"])
    assert game.next_round().until("Move").options("give-blood")


@rule("BLD-2")
def test_one_donor_a_round_in_a_hub_with_nobody_else():
    game = at_move({"a1": "nurse, nurse", WAITING: "white patient"}, CARDIOLOGY_UPSTAIRS)
    assert game.refusal("give-blood nurse a1 a1") == game.refusal("give-blood nurse a1 b1") == "BLD-2"
    assert game.refusal(f"give-blood white-patient {WAITING} b1+1") == "BLD-2"
    assert game.play("give-blood nurse a1 b1+1").refusal("give-blood nurse a1 a1") == "BLD-2"


@rule("BLD-3")
@pytest.mark.parametrize(
    ("moves", "tokens"), [("move nurse outside a1", []), ("move nurse outside a1; move nurse a1 b1", ["a1"])]
)
def test_the_donor_must_still_be_alone_when_move_ends(moves, tokens):
    assert blood(at_move({"a1": "nurse", "outside": "nurse"}).play("give-blood nurse a1 a1", moves, "done")) == tokens


@rule("BLD-1")
@pytest.mark.parametrize("tokens", [7, 8])
def test_the_table_has_eight_tokens(tokens):
    assert len(blood(at_move({"a1": "nurse"}, blood=["b1"] * tokens).play("give-blood nurse a1 a1; done"))) == 8


@rule("BLD-3")
def test_the_least_popular_player_draws_the_last_token():
    game = new(2, rules={"blood_tokens": 1}).choose("build").play("build laboratory a2").until("Move")
    game.play("move white-doctor outside a2; done").next_round().next_round()
    # p1 has studied twice, and goes first again only because the order would not have changed.
    assert (game.game.scores, game.state.turn_order) == ({"p1": 2, "p2": 0}, ("p1", "p2"))
    game.until("Move").play("give-blood red-doctor a2 a1; done; give-blood white-doctor a1 a1; done")
    assert (blood(game), blood(game, "p2")) == ([], ["a1"])


@rule("BLD-A1")
def test_an_orderly_who_gave_blood_saves_no_upkeep_and_must_move_on():
    game = at_move({"c1": "orderly"}).play("give-blood orderly c1 a1").next_round().until("Move")
    assert (game.under("PAY-4").money, game.at("a1")) == (-3, ["orderly"])
    assert game.refusal("done") == "ROOM-5"


@rule("BLD-A2")
def test_triage_covers_the_three_time():
    assert at_move({"outside": "nurse"}, {"a2": "triage"}).gains("give-blood nurse outside a1; done").time == 1


@rule("BLD-4", "BLD-A4")
@pytest.mark.parametrize(("start", "time"), [("outside", 2), ("a1", 1), ("b1", 2), ("a2", 2)])
def test_a_nurse_fetches_a_token_for_the_time_of_her_walk(start, time):
    game = at_move({start: "nurse"}, SECOND_ROOM, blood=["a1", "a1"])
    assert game.gains(f"carry-blood nurse {start} b1 a1; done").time == time
    assert (blood(game.next_round()), game.at("b1")) == (["a1", "b1"], ["nurse"])


@rule("BLD-4", "BLD-A4")
def test_a_nurse_who_passed_through_the_hub_has_brought_one_token_along():
    game = at_move({"outside": "nurse"}, blood=["a1", "a1"]).play("move nurse outside b1; carry-blood nurse b1 b1 a1")
    assert blood(game) == ["a1", "b1"]
    assert game.gains("carry-blood nurse b1 b1 a1; done").time == 2 + 2  # the second takes another trip


@rule("BLD-4", "BLD-A4")
def test_only_a_nurse_carries_and_only_to_a_treatment_room_or_a_hub():
    game = at_move({"a1": "nurse, red doctor"}, OPERATING_ROOM | CARDIOLOGY_UPSTAIRS, blood=["a1"])
    assert game.refusal("carry-blood red-doctor a1 b1 a1") == game.refusal("carry-blood nurse a1 a1 b1") == "BLD-4"
    assert game.refusal("carry-blood nurse a1 a2 a1") == "BLD-A4"
    assert [option.split()[2] for option in game.options("carry-blood")] == ["b1+1", "b1", "c1+1"]
    with pytest.raises((BadInput, ValueError), match="BLD-A4"):
        at_move(blood=["c1"])


@rule("BLD-5", "BLD-6")
def test_a_white_patient_is_cured_and_the_token_returns_to_the_supply():
    game = at_care({"b1": "white patient, nurse"}, blood=["b1"], rules={"blood_tokens": 1})
    assert game.gains("transfuse b1 white-patient") == Gains(money=8)
    assert (game.at("b1"), len(game.p1.cars), blood(game)) == (["nurse"], 1, [])
    assert blood(game.next_round().until("Move").play("give-blood nurse b1 a1; done")) == ["a1"]


@rule("BLD-5")
@pytest.mark.parametrize(("staff", "token"), [("", "b1"), (", nurse", "a1"), (", nurse, red doctor", "b1")])
def test_it_takes_a_nurse_and_a_token_in_the_room_and_no_doctor(staff, token):
    assert at_care({"b1": "white patient" + staff}, blood=[token]).refusal("transfuse b1 white-patient") == "BLD-5"


@rule("BLD-7", "BLD-8")
@pytest.mark.parametrize(
    ("colour", "fee", "milder"), [("red", 32, "orange"), ("orange", 20, "yellow"), ("yellow", 12, "white")]
)
def test_any_other_pays_in_full_improves_and_does_not_worsen_that_round(colour, fee, milder):
    game = at_care({"b1": f"{colour} patient, nurse"}, blood=["b1"])
    assert game.gains(f"transfuse b1 {colour}-patient") == Gains(money=fee)
    assert (game.next_round().at("b1"), len(game.p1.cars)) == (sorted(["nurse", f"{milder}-patient"]), 2)
    assert f"{colour}-patient" in game.next_round().at("b1")


@rule("BLD-8")
def test_a_roommate_of_the_same_colour_still_worsens():
    game = at_care({"b1": "orange patient, yellow patient, nurse"}, blood=["b1"]).play("transfuse b1 orange-patient")
    assert game.next_round().at("b1") == ["nurse", "orange-patient", "yellow-patient"]


@example("BLD-X1")
def test_an_orange_beside_a_garden_pays_22_and_is_still_yellow_next_round():
    game = at_care({"b1": "orange patient, nurse"}, {"b2": "garden"}, blood=["b1"])
    assert game.gains("transfuse b1 orange-patient").money == 22
    assert game.next_round().at("b1") == ["nurse", "yellow-patient"]


@rule("BLD-A3")
def test_it_earns_every_bonus_of_a_cure():
    keys = {"expansions": [*WITH, "extinguishers", "clinic-addict"], "extinguishers": ["a1"], "blood": ["b1"]}
    game = at_care({"b1": "red patient, nurse, addict"}, {"b2": "garden"}, **keys)
    assert game.gains("transfuse b1 red-patient").money == 32 + 2 + 3 + 5


@rule("BLD-A5")
def test_one_treatment_for_a_patient_and_one_patient_for_a_nurse():
    keys = {"blood": ["b1", "b1"], "expansions": [*WITH, "medical-capsules"], "capsules": ["orange"]}
    game = at_care({"b1": "red patient, nurse, nurse"}, **keys).play("transfuse b1 red-patient")
    assert game.refusal("transfuse b1 orange-patient") == game.refusal("give-capsule b1 orange-patient") == "BLD-A5"
    game = at_care({"b1": "red patient, red patient, nurse"}, **keys).play("transfuse b1 red-patient")
    assert game.refusal("transfuse b1 red-patient") == "BLD-5"


@rule("BLD-A6")
@pytest.mark.parametrize("helper", [HELPER, "physiotherapist"])
def test_the_helpers_neither_give_carry_nor_use_blood_and_spoil_a_donation(helper):
    keys = {"expansions": [*WITH, helper], "blood": ["b1"]}
    game = at_move({"b1": f"{helper}, white patient", "a1": "nurse"}, CARDIOLOGY_UPSTAIRS, **keys)
    assert game.refusal(f"give-blood {helper} b1 b1+1") == "BLD-A6"
    assert game.refusal(f"carry-blood {helper} b1 a1 b1") == "BLD-4"
    assert blood(game.play(f"give-blood nurse a1 a1; move {helper} b1 a1; done")) == ["b1"]
    assert (
        at_care({"b1": f"{helper}, white patient", "a1": "nurse"}, **keys).refusal("transfuse b1 white-patient")
        == "BLD-5"
    )


@rule("BLD-A6")
@pytest.mark.parametrize("who", ["addict", "lively-elder", "disgruntled-patient"])
def test_only_patients_of_the_four_colours_receive_it_and_never_in_haste(who):
    others = ["clinic-addict", "little-blue-pills", "disgruntled-patients"]
    game = at_care({"b1": f"{who}, yellow patient, nurse, nurse"}, blood=["b1"], expansions=WITH + others)
    assert game.refusal(f"transfuse b1 {who}") == "BLD-A6"
    assert game.play("transfuse b1 yellow-patient").refusal("haste b1 white-patient") == "BLD-A5"


@rule("BLD-4", "NA-5")
def test_a_nurse_may_bring_blood_while_she_walks_with_the_assistant():
    game = at_move({"outside": "nurse", "a1 south": HELPER}, blood=["a1"], expansions=[*WITH, HELPER])
    assert game.gains(f"pair {HELPER} a1-south b1; carry-blood nurse b1 b1 a1; done").time == 2
    assert blood(game) == ["b1"]
