"""Where the 6th Extension's expansions meet. All six are on, unless a test says otherwise."""

from functools import partial

import pytest

import clinic_script
from clinic_script import SECOND_ROOM, WAITING, Gains, rule
from random_play import SIXTH_EXTENSION

new, at_move, at_care = (
    partial(start, expansions=SIXTH_EXTENSION)
    for start in (clinic_script.new, clinic_script.at_move, clinic_script.at_care)
)
ANGRY, HELPER, ELDER = "disgruntled-patient", "nursing-assistant", "lively-elder"
TREAT = "treat b1 white-patient white-doctor"
CURE = "cure-addict white-doctor"
ALL_EXEMPT = {"exempt_at_destination": "all"}
READY = {"blue_capsule": True, "pink_capsule": "carried"}


def severity(game):
    return next(event.facts["severity"] for event in game.next_round().game.log if "PHY-15" in event.rules)


@rule("INT-1", "ADD-13")
@pytest.mark.parametrize(("reading", "massage"), [({}, 5), ({"massage_earns_addict_bonus": True}, 10)])
def test_a_massage_and_then_a_cure_in_the_addicts_room(reading, massage):
    game = at_care({"b1": "addict, physiotherapist, white patient, white doctor"}, rules=reading)
    assert (game.gains("massage").money, game.gains(TREAT).money) == (massage, 8 + 5)


@rule("INT-2", "ADD-13", "DIS-A11")
def test_the_addict_earns_from_a_complaint_in_a_hub_and_from_haste():
    assert at_care({"a1": f"addict, {ANGRY}, nurse"}).gains("hear a1 nurse").money == 10
    assert at_care({"b1": "addict, white patient, nurse"}).gains("haste b1 white-patient").money == 8 + 5


@rule("INT-3", "ADD-3")
def test_the_addict_and_an_elder_block_each_other():
    game = at_care({"b1": f"addict, {ELDER}, nurse, orderly, white doctor"}, **READY)
    assert (game.refusal("treat-elder b1"), game.refusal(CURE)) == ("LBP-16", "ADD-14")


@rule("INT-3")
def test_under_the_other_reading_the_elder_pays_23():
    game = at_care({"b1": f"addict, {ELDER}, nurse, orderly"}, rules={"addict_spoils_privacy": False}, **READY)
    assert game.gains("treat-elder b1").money == 23


@rule("INT-4")
@pytest.mark.parametrize(
    ("place", "who", "cost"),
    [
        *[("a1", who, 1) for who in ("addict", HELPER, "physiotherapist")],
        *[("b1", who, 1) for who in ("addict", ELDER, "physiotherapist", "orderly")],
        ("b1", HELPER, 0),
    ],
)
def test_a_disgruntled_patient_meets_the_new_figures(place, who, cost):
    game = at_move({WAITING: ANGRY, "outside": "nurse", place: who})
    assert game.gains(f"hurry {ANGRY} {WAITING} b1 1").popularity == -cost


@rule("DIS-A4", "INT-5")
def test_an_assistant_who_could_not_listen_is_not_exempt():
    assert at_move({WAITING: ANGRY, "b1": HELPER}).gains(f"hurry {ANGRY} {WAITING} b1 1").popularity == -1


@rule("INT-4", "INT-2")
def test_an_addict_who_comes_afterwards_earns_his_bonus_unmet():
    game = at_move({"a1 south": f"{ANGRY}, addict", "a1": "nurse"})
    assert game.gains(f"hurry {ANGRY} a1-south a1 0; move addict a1-south a1; done; hear a1 nurse") == Gains(10, 1, 0)


@rule("INT-5", "DIS-21")
@pytest.mark.parametrize(
    ("reading", "may_listen"),
    [
        ({}, [False, True, True]),
        ({"assistant_listens": "always"}, [True, True, True]),
        ({"assistant_listens": "beside-a-nurse"}, [False, False, True]),
    ],
)
def test_the_assistant_listens_with_no_nurse_a_distant_one_or_one_beside_it(reading, may_listen):
    clinics = [{"a1": f"{ANGRY}, {HELPER}"}, {"a1": f"{ANGRY}, {HELPER}", "b1": "nurse"}]
    clinics.append({"a1": f"{ANGRY}, {HELPER}, nurse"})
    refusals = [at_care(people, rules=reading).refusal(f"hear a1 {HELPER}") for people in clinics]
    assert refusals == [None if may else "INT-5" for may in may_listen]


@rule("INT-5", "DIS-22")
def test_an_assistant_who_listens_neither_helps_nor_walks_before_or_after():
    people = {"b1": f"{ANGRY}, orange patient, white doctor, nurse, {HELPER}", "a1": ANGRY}
    hear, treat, walk = f"hear b1 {HELPER}", "treat b1 orange-patient white-doctor", f"move {HELPER} b1 a1"
    game = at_care(people).play(hear)
    assert (game.refusal(treat), game.refusal(walk)) == ("CARE-2", "INT-5")
    assert at_care(people).play(treat).refusal(hear) == "INT-5"
    assert at_care(people).play(walk, "hear b1 nurse").refusal(f"hear a1 {HELPER}") == "INT-5"


@rule("INT-6")
@pytest.mark.parametrize(
    ("room", "haste", "in_the_way"),
    [
        ("white patient", "white-patient", "DIS-15"),
        ("orange patient, white doctor", "orange-patient white-doctor", "DIS-17"),
        ("red patient, white doctor, nurse", "red-patient white-doctor", None),
    ],
)
def test_in_haste_the_assistant_is_only_ever_a_second_nurse(room, haste, in_the_way):
    assert at_care({"b1": f"{room}, {HELPER}", "a1": "nurse"}).refusal(f"haste b1 {haste}") == in_the_way


@rule("INT-7")
def test_the_assistant_cannot_nurse_an_elder_but_can_help_to_cure_the_addict():
    assert at_care({"b1": f"{ELDER}, orderly, {HELPER}", "a1": "nurse"}, **READY).refusal("treat-elder b1") == "LBP-18"
    people = {"b1": f"addict, white doctor, nurse, {HELPER}"}
    assert at_care(people, addiction=["orange"], **READY).refusal(CURE) is None


@rule("NA-A7")
def test_an_elder_walks_out_during_patient_care_though_only_the_assistant_moves():
    game = at_care({"b1": f"{ELDER}, orderly, nurse, {HELPER}"}, **READY)
    assert game.gains("treat-elder b1; walk-out a1-south").time == 2
    assert game.state.phase == "Patient Care"


@rule("INT-8", "INT-9")
def test_the_addict_a_waiting_elder_and_a_complainer_have_no_severity():
    game = at_care({"b1": "red doctor, red patient", "a1": f"addict, {ANGRY}"}, addiction=["red"], popularity=9)
    game.play("treat b1 red-patient red-doctor; done; buy-popularity 1")
    assert (game.at("a1-south"), severity(game)) == ([ELDER], 0)


@rule("INT-9")
def test_the_physiotherapist_hears_no_complaint_and_haste_lowers_severity():
    assert at_care({"a1": f"{ANGRY}, physiotherapist"}).refusal("hear a1 physiotherapist") == "DIS-21"
    people = {"b1": "white patient, nurse"}
    assert severity(at_care(people)) == 2
    assert severity(at_care(people).play("haste b1 white-patient; come-back a1-south")) == 0


@rule("INT-10")
def test_a_massage_and_a_hasty_cure_take_no_doctor_but_a_yellow_is_not_white():
    game = at_care({"b1": "white patient, nurse, physiotherapist"})
    assert game.gains("massage; haste b1 white-patient").money == 5 + 8
    assert at_care({"b1": "yellow patient, white doctor, physiotherapist"}).refusal("massage") == "PHY-11"


@rule("INT-11", "INT-15")
@pytest.mark.parametrize("who", ["addict", ELDER, ANGRY])
def test_only_a_white_patient_is_massaged(who):
    assert at_care({"b1": f"{who}, physiotherapist"}).refusal("massage") == "PHY-11"


@rule("INT-12")
@pytest.mark.parametrize("who", ["addict", ELDER, ANGRY])
def test_the_new_patients_cannot_be_treated_hastily(who):
    game = at_care({"b1": f"{who}, nurse, white doctor"})
    assert game.refusal(f"haste b1 {who}") == game.refusal(f"haste b1 {who} white-doctor") == "INT-12"


@rule("INT-12")
@pytest.mark.parametrize(
    ("who", "cure", "in_the_way"), [(ELDER, "treat-elder b1", "LBP-16"), ("addict", CURE, "ADD-14")]
)
def test_a_complainer_blocks_a_private_treatment_until_heard(who, cure, in_the_way):
    game = at_care({"b1": f"{who}, {ANGRY}, nurse, nurse, orderly, white doctor"}, **READY)
    assert game.refusal(cure) == in_the_way
    assert game.play("hear b1 nurse").refusal(cure) is None


@rule("INT-13")
def test_the_assistants_rounds_and_an_elders_exit_in_admin_reach_a_capsule():
    game = at_care({"a1": f"{HELPER}, nurse"}, SECOND_ROOM, time=9).play(f"move {HELPER} a1 a2")
    assert game.options("take-capsule") == ["10"]
    game = at_care({"b1": ELDER}, time=9).until("Admin").play("walk-out a1-south")
    assert game.options("take-capsule") == ["10"]


@rule("INT-14")
def test_lost_popularity_delays_an_elder_and_crossing_a_space_again_brings_none():
    def after_losing_and_buying_a_point(popularity):
        game = at_move(
            {WAITING: ANGRY, "b1": "red doctor, red patient, nurse"}, popularity=popularity, rules=ALL_EXEMPT
        )
        game.play(f"hurry {ANGRY} {WAITING} b1 1; done; treat b1 red-patient red-doctor; done; buy-popularity 1")
        return game.p1.popularity, game.at("a1-south")

    assert after_losing_and_buying_a_point(9) == (9, [])
    assert after_losing_and_buying_a_point(10) == (10, [])


@rule("INT-14", "INT-15")
@pytest.mark.parametrize("piece", [ANGRY, "white-patient"])
def test_whoever_an_elder_pushes_out_goes_to_the_bag(piece):
    game = new(draws=f"draw {piece}", rules={"queue_length": 1}).choose("build").choose("build")
    in_bag = game.state.patient_bag[piece]
    game.exactly("done")
    assert (game.queue("psychiatry"), game.queue("orthopedics")) == ([ELDER], [])
    assert game.state.patient_bag[piece] == in_bag + 1


@rule("INT-16")
def test_the_addict_and_the_assistant_share_the_first_entrance():
    game = new()
    assert (game.at("a1-south"), len(game.p1.cars)) == (["addict", HELPER], 3)


@rule("INT-17")
def test_the_assistant_loses_nothing_by_sharing_an_entrance_with_a_complainer():
    game = at_care({"b1": f"white patient, nurse, {HELPER}"}).play("haste b1 white-patient; come-back a1-south")
    assert game.next_round().until("Move").at("a1-south") == [ANGRY, HELPER]
    assert game.gains(f"hurry {ANGRY} a1-south a1 0") == Gains()


@rule("INT-18")
def test_no_score_saves_an_uncured_player():
    game = at_care({"a1": f"addict, {HELPER}, nurse, physiotherapist"}, round=6).finish().game
    assert (game.scores, game.winners) == ({"p1": 1 + 1 + 5}, [])


@rule("INT-19")
def test_the_order_of_admin():
    game = new(2).choose("build").choose("build").choose("admit").play("admit psychiatry; admit cardiology")
    order = ["LBP-29", "ADMIN-1", "ADMIN-2", "ADMIN-3", "ADMIN-5", "ADMIN-6", "ADD-19", "ADMIN-7", "NA-13", "ADMIN-8"]
    game.until("Move").play(f"move {ELDER} {WAITING} b1").next_round()
    assert [cited for cited in dict.fromkeys(game.cited()) if cited in [*order, "PHY-15"]] == [*order, "PHY-15"]


@rule("INT-19")
def test_an_elder_from_the_popularity_track_who_cannot_park_comes_and_goes_without_a_car():
    people = {"a1": ", ".join(["nurse"] * 20), "a2": "white doctor"}
    game = at_care(people, {"a2": "laboratory"}, popularity=9, money=99)
    cars = game.next_round().p1.cars  # the laboratory has made it 10, to be settled next round
    assert (game.until("Popularity").at("a1-south"), "INT-19" in game.cited()) == ([ELDER], True)
    game.next_round().next_round()
    assert (game.at("a1-south"), game.at("b1"), game.p1.cars) == ([], [], cars)


@rule("FIG-6")
def test_the_new_patients_are_not_scored_as_coloured_ones():
    game = at_care({"a1": f"addict, {ANGRY}", "b1": ELDER}, round=6).finish()
    assert (game.under("SCORE-5"), game.p1.popularity) == (Gains(), -3)
