"""Disgruntled Patients. From the entrance, the hub on a1 is 1 step away and the treatment room on b1 is 2."""

from functools import partial

import pytest

import clinic_script
from clinic_script import CARDIOLOGY_UPSTAIRS, OPERATING_ROOM, SECOND_ROOM, WAITING, Gains, example, rule, setting_up
from clinicplay.clinic.expansions.disgruntled_patients import Reserve

WITH = ["disgruntled-patients"]
new, at_move, at_care = (
    partial(start, expansions=WITH) for start in (clinic_script.new, clinic_script.at_move, clinic_script.at_care)
)
ANGRY = "disgruntled-patient"
TO_B1 = f"hurry {ANGRY} {WAITING} b1 1"
HASTE = "haste b1 yellow-patient white-doctor; come-back a1-south"
FAR_DOORS = {"a3": "supply room", "d1": "treatment room", "d2": "supply room"}
HASTY = {"b1": "white doctor, yellow patient"}


def reserve(game):
    return game.state.part(Reserve).figures


@rule("DIS-2", "DIS-3")
@pytest.mark.parametrize(("players", "each"), [(1, 2), (4, 8)])
@example("DIS-X1")
def test_two_for_each_player_go_in_the_bag_and_two_beside_it(players, each):
    game = setting_up(players, expansions=WITH)
    assert (game.state.patient_bag[ANGRY], reserve(game)) == (each, each)


@example("DIS-X3")
@pytest.mark.parametrize(("players", "share"), [(1, (2, 21)), (4, (8, 88))])
def test_they_are_under_a_tenth_of_the_bag(players, share):
    bag = setting_up(players, expansions=WITH).state.patient_bag
    assert (bag[ANGRY], sum(bag.values())) == share


@rule("DIS-4", "DIS-5", "DIS-A14")
def test_one_is_drawn_queued_shifted_and_admitted_like_any_patient():
    game = new(draws=f"draw {ANGRY}").play(f"choose build; done; draw {ANGRY}").choose("admit")
    game.play("shift psychiatry-1 cardiology-1; admit cardiology")
    assert (game.at("cardiology-pre-admissions"), len(game.p1.cars)) == ([ANGRY], 2)
    assert game.queue("psychiatry") == ["white", "disgruntled"]


@rule("DIS-7", "FIG-3")
@pytest.mark.parametrize(
    ("end", "in_the_way"), [("b1 1", None), ("a2 1", None), ("a1 0", "DIS-7"), ("c1+1 2", "DIS-7"), ("b3 0", "DIS-7")]
)
def test_from_pre_admissions_it_goes_to_a_room_of_its_service_or_waits(end, in_the_way):
    game = at_move({WAITING: ANGRY}, OPERATING_ROOM | CARDIOLOGY_UPSTAIRS | {"b3": "outpatient services"})
    assert (game.refusal(f"hurry {ANGRY} {WAITING} {end}"), game.refusal("done")) == (in_the_way, None)


@rule("DIS-6", "DIS-20", "DIS-A5")
@pytest.mark.parametrize(
    ("stops", "hubs"),
    [([], ["d3"]), (["c1", "d1"], ["a1", "d3"]), (["a1", "d1"], ["a1"]), (["a1", "d1", "d3"], ["a1", "d3"])],
)
def test_from_an_entrance_it_must_go_to_the_hub_nearest_to_that_entrance(stops, hubs):
    tiles = {"d1": "triage", "d3": "cardiology hub"}
    game = at_move({"d1 east": ANGRY}, tiles, entrances=["a1 south", "d1 east"], conveyors=stops)
    assert game.refusal("done") == game.refusal(f"hurry {ANGRY} d1-east b1 1") == "DIS-6"
    assert [option.split()[2] for option in game.options("hurry")] == hubs


@rule("DIS-8", "DIS-A10")
@pytest.mark.parametrize(("entrance", "time"), [("a1-south", 0), ("a3-west", 1), ("d1-east", 2), ("d2-east", 2)])
@example("DIS-X4")
def test_its_time_is_halved_and_rounded_down_for_each_one(entrance, time):  # 1, 3, 4 and 5 steps
    game = at_move({entrance: f"{ANGRY}, {ANGRY}, {ANGRY}"}, FAR_DOORS, entrances=[entrance])
    assert game.gains(*[f"hurry {ANGRY} {entrance} a1 {time}"] * 3, "done").time == 3 * time


@rule("DIS-8", "DIS-A10")
def test_it_makes_one_trip_and_cannot_creep_in_free_steps():
    game = at_move({WAITING: ANGRY, "a1": "nurse"}, SECOND_ROOM)
    assert game.refusal(f"pause {ANGRY} {WAITING} a1") == "DIS-A10"
    assert game.refusal(f"hurry {ANGRY} {WAITING} b1 0") == game.refusal("hurry nurse a1 b1 0") == "DIS-8"
    assert game.play(TO_B1).refusal(f"hurry {ANGRY} b1 a2 1") == "DIS-A10"


@rule("DIS-9", "DIS-10", "DIS-A3", "DIS-A4")
@pytest.mark.parametrize(
    ("reading", "met"), [({}, 4), ({"exempt_at_destination": "all"}, 3), ({"destination_is_met": False}, 2)]
)
def test_everyone_on_the_way_costs_a_point_at_once_but_the_listener(reading, met):
    people = {WAITING: f"{ANGRY}, red patient", "outside": "nurse", "a1": "red doctor, nurse"}
    game = at_move(people | {"b1": "white doctor, nurse, white patient"}, rules=reading)
    assert game.gains(TO_B1).popularity == -met


@rule("DIS-A3", "MOVE-6")
@pytest.mark.parametrize(("stops", "met"), [(["a1", "d1"], 0), (["a1", "b1", "d1"], 2)])
def test_it_meets_people_at_each_conveyor_stop_on_its_way_but_not_in_what_it_rides_past(stops, met):
    people = {"c1": "orderly", "b1": "white doctor, white doctor", "d1 east": f"{ANGRY}, nurse"}
    game = at_move(people, FAR_DOORS, entrances=["d1 east"], conveyors=stops)
    assert game.gains(f"hurry {ANGRY} d1-east a1 0").popularity == -met


@rule("FIG-3", "MOVE-12")
def test_one_who_has_ended_a_round_in_a_room_stays_there():
    assert at_move({"b1": ANGRY}, SECOND_ROOM).refusal(f"hurry {ANGRY} b1 a2 1") == "MOVE-12"


@rule("DIS-A4")
@pytest.mark.parametrize(
    ("reading", "care", "loss"),
    [
        ({}, "hear b1 nurse", 0),
        ({}, "", 1),
        ({}, "hear b1 white-doctor c1+1", 1),
        ({"exempt_at_destination": "one"}, "", 0),
        ({"exempt_at_destination": "all"}, "", 0),
    ],
)
def test_the_exempt_listener_costs_the_point_after_all_if_nobody_in_that_room_listens(reading, care, loss):
    game = at_move({WAITING: ANGRY, "b1": "nurse", "c1+1": "white doctor"}, CARDIOLOGY_UPSTAIRS, rules=reading)
    assert game.gains(TO_B1, "done", care).popularity == 0
    assert game.gains("done").popularity == -loss


@rule("DIS-A3", "DIS-A14", "FIG-4")
def test_a_hub_holds_any_number_who_meet_each_other_and_stay_there():
    game = at_move({"a1 south": f"{ANGRY}, {ANGRY}, {ANGRY}"}, CARDIOLOGY_UPSTAIRS)
    assert game.gains(*[f"hurry {ANGRY} a1-south a1 0"] * 3).popularity == -(0 + 1 + 2)
    assert game.next_round().until("Move").refusal(f"hurry {ANGRY} a1 b1+1 1") == "FIG-4"


@rule("DIS-A14")
def test_in_a_room_it_takes_a_patients_place():
    assert at_move({WAITING: ANGRY, "b1": "red patient, red patient"}).refusal(TO_B1) == "ROOM-1"


@rule("DIS-11", "DIS-A3")
def test_others_can_step_aside_and_back_or_walk_past_it_later():
    game = at_move({WAITING: ANGRY, "a1": "nurse"})
    assert game.gains("pause nurse a1 a2", TO_B1, "move nurse a2 b1; done") == Gains(time=1 + 1 + 2)


@rule("DIS-A5")
def test_a_detour_costs_time_and_saves_popularity():
    game = at_move({"d1 east": ANGRY, "b1": "nurse, nurse"}, FAR_DOORS, entrances=["d1 east"])
    # Straight on is 4 steps. Round by row 2 is 6.
    assert game.options("hurry") == [f"{ANGRY} d1-east a1 2", f"{ANGRY} d1-east a1 3"]
    assert game.gains(f"hurry {ANGRY} d1-east a1 3; done") == Gains(time=3)


@rule("DIS-12", "DIS-13", "DIS-15", "DIS-16", "DIS-17", "DIS-18", "DIS-A2", "DIS-A9")
@pytest.mark.parametrize(
    ("patient", "doctor", "nurses", "fee", "cited"),
    [  # The rulebook's seven teams, and then a doctor of the patient's own colour
        ("white", "", 1, 8, "DIS-15"),
        ("yellow", "white-doctor", 0, 12, "DIS-16"),
        ("orange", "yellow-doctor", 0, 20, "DIS-17"),
        ("orange", "white-doctor", 1, 20, "DIS-17"),
        ("red", "orange-doctor", 0, 32, "DIS-18"),
        ("red", "yellow-doctor", 1, 32, "DIS-18"),
        ("red", "white-doctor", 2, 32, "DIS-18"),
        ("yellow", "yellow-doctor", 1, 12, "DIS-16"),
    ],
)
@example("DIS-X2")
def test_haste_takes_the_team_of_the_milder_colour_and_pays_in_full(patient, doctor, nurses, fee, cited):
    team = [f"{patient}-patient", *doctor.split(), *["nurse"] * nurses]
    haste = f"haste b1 {patient}-patient {doctor}"
    assert at_care({"b1": ", ".join(team)}, {"b2": "garden"}).gains(haste).money == fee + 2
    one_short = haste if nurses else f"haste b1 {patient}-patient"
    assert at_care({"b1": ", ".join(team[:-1])}).refusal(one_short) == cited


@rule("DIS-12", "DIS-15")
def test_haste_is_for_treatment_rooms_only_and_a_white_takes_no_doctor():
    people = {"a2": HASTY["b1"], "b3": HASTY["b1"], "b1": "white doctor, white patient"}
    game = at_care(people, OPERATING_ROOM | {"b3": "outpatient services"})
    assert [game.refusal(f"haste {room} yellow-patient white-doctor") for room in ("a2", "b3")] == ["DIS-12"] * 2
    assert game.refusal("haste b1 white-patient white-doctor") == "DIS-15"


@rule("DIS-4", "DIS-19", "DIS-20")
def test_the_hasty_patient_is_back_on_an_entrance_with_a_car_and_must_come_in():
    game = at_care(HASTY, entrances=["a1 south", "a1 west"]).play("haste b1 yellow-patient white-doctor")
    assert game.refusal("come-back b1-south") == "DIS-19"
    game.play("come-back a1-west")
    assert (game.at("a1-west"), game.at("b1"), len(game.p1.cars), reserve(game)) == ([ANGRY], ["white-doctor"], 2, 1)
    assert game.refusal("hear a1-west white-doctor b1") in ("DIS-A1", "DIS-20")
    assert game.next_round().until("Move").refusal("done") == "DIS-6"


@rule("DIS-A13")
def test_its_car_can_take_the_only_place_which_the_patients_own_has_freed():
    game = at_care(HASTY | {"a1": ", ".join(["nurse"] * 19)}).play(HASTE)
    assert (len(game.p1.cars), "INT-19" in game.cited()) == (21, False)


@rule("DIS-14", "DIS-A12")
def test_the_first_player_may_use_up_the_reserve():
    game = new(
        2,
        rules={
            "disgruntled_in_reserve": 1,
            "starting_patients": 3,
            "helpers_per_hire": 2,
            "nurses_on_offer": (3, 3, 3, 3),
        },
    )
    game.play("choose admit; choose admit; admit psychiatry; admit psychiatry; done; admit psychiatry; done")
    game.choose("hire").play("hire nurse; hire nurse").choose("hire", "p2").play("hire nurse").until("Move")
    game.play(*[f"move nurse outside b1; move white-patient {WAITING} b1"] * 2, "move white-doctor outside a1; done")
    game.play(f"move white-patient {WAITING} b1; move nurse outside b1; move yellow-doctor outside a1; done")
    game.play(*["haste b1 white-patient; come-back a1-south"] * 2, "done")
    assert (game.game.to_move, game.refusal("haste b1 white-patient")) == ("p2", "DIS-14")


@rule("DIS-14", "DIS-A8")
def test_haste_in_the_last_round_is_legal_and_flagged_but_needs_the_reserve():
    assert "DIS-A8" in at_care(HASTY, round=6).play(HASTE).cited()
    assert "DIS-A8" not in at_care(HASTY, round=5).play(HASTE).cited()
    assert at_care(HASTY, round=6, disgruntled_reserve=0).refusal("haste b1 yellow-patient white-doctor") == "DIS-14"


@rule("DIS-21", "DIS-23", "DIS-A11")
@pytest.mark.parametrize(("room", "listener"), [("a1", "nurse"), ("b1", "red-doctor")])
def test_a_doctor_or_nurse_hears_a_complaint_in_any_module_for_a_flat_five(room, listener):
    game = at_care({room: f"{ANGRY}, {listener}"}, {"a2": "garden", "b2": "garden"})
    assert game.refusal(f"treat {room} {ANGRY} red-doctor") == "DIS-21"
    assert game.gains(f"hear {room} {listener}") == Gains(money=5)
    assert at_care({"a1": ANGRY, "c1": "orderly"}).refusal("hear a1 orderly c1") == "DIS-21"


@rule("DIS-22", "DIS-A11")
def test_a_listener_does_nothing_else_before_or_after():
    people, treat = {"b1": f"{ANGRY}, white patient, white doctor"}, "treat b1 white-patient white-doctor"
    assert at_care(people).play("hear b1 white-doctor").refusal(treat) == "CARE-1"
    assert at_care(people).play(treat).refusal("hear b1 white-doctor") == "DIS-22"
    assert at_care({"a1": f"{ANGRY}, {ANGRY}, nurse"}).play("hear a1 nurse").refusal("hear a1 nurse") == "DIS-22"


@rule("DIS-A1")
@pytest.mark.parametrize(("reading", "in_the_way"), [({}, None), ({"listener_stands": "with-the-patient"}, "DIS-A1")])
def test_a_listener_in_another_module(reading, in_the_way):
    assert at_care({"a1": ANGRY, "b1": "nurse"}, rules=reading).refusal("hear a1 nurse b1") == in_the_way


@rule("DIS-A7")
@pytest.mark.parametrize(("reading", "left"), [({}, 2), ({"heard_patient_goes": "to-the-reserve"}, 3)])
def test_once_heard_it_leaves_with_its_car(reading, left):
    game = at_care({"a1": f"{ANGRY}, nurse"}, rules=reading).play("hear a1 nurse")
    assert (game.at("a1"), len(game.p1.cars), reserve(game)) == (["nurse"], 1, left)


@rule("DIS-A6")
@pytest.mark.parametrize(
    ("reading", "stays", "popularity"),
    [({}, 1, 0), ({"unheard_patient": "costs-popularity"}, 1, -1), ({"unheard_patient": "leaves"}, 0, 0)],
)
def test_an_unheard_complaint(reading, stays, popularity):
    game = at_care({"b1": ANGRY}, round=5, rules=reading).finish()
    assert (game.at("b1"), len(game.p1.cars), game.p1.popularity) == ([ANGRY] * stays, stays, popularity)


@rule("DIS-15", "DIS-16", "DIS-21")
def test_nobody_can_be_left_out_of_a_hasty_treatment_or_a_hearing():
    game = at_care({"b1": "yellow patient, white patient, nurse, nurse, nurse", "a1": ANGRY})
    assert game.refusal("haste b1 yellow-patient") == "DIS-16"
    assert game.refusal("haste b1 yellow-patient white-doctor") == "CARE-1"
    assert game.refusal("hear a1 nurse") == game.refusal("hear b1 nurse") == "DIS-21"


@rule("PAY-4")
def test_a_hearing_in_an_operating_room_uses_the_room():
    assert at_care({"a2": f"{ANGRY}, nurse"}, OPERATING_ROOM).play("hear a2 nurse; done").under("PAY-4").money == -6
