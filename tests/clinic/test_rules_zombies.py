"""Zombies in a Clinic. The entrance is south of the hub on a1; b1 is a treatment room and c1 a supply room."""

from functools import partial

import pytest

import clinic_script
from clinic_script import OPERATING_ROOM, SECOND_ROOM, WAITING, Gains, rule
from clinicplay import BadInput
from clinicplay.clinic.positions.file import position_of

WITH = ["zombies"]
new, at_move, at_care = (
    partial(start, expansions=WITH) for start in (clinic_script.new, clinic_script.at_move, clinic_script.at_care)
)
PAIR = "yellow patient, yellow patient"
LABORATORY = {"a2": "laboratory"}
ANGRY, ELDER, HELPER = "disgruntled-patient", "lively-elder", "nursing-assistant"


def in_the_laboratory(doctor="white doctor", **keys):
    return at_move({"a2": doctor, "a3": "zombie"}, LABORATORY, **keys).play("move zombie a3 a2; done")


@rule("ZMB-2", "ZMB-3", "ZMB-A2")
def test_two_untended_yellows_become_a_zombie_before_any_treatment_and_both_cars_stay():
    game = at_care({"b1": PAIR})
    assert (game.state.phase, game.at("b1"), len(game.p1.cars), game.p1.popularity) == (
        "Patient Care",
        ["zombie"],
        2,
        0,
    )
    assert len(game.finish().p1.cars) == 2


@rule("ZMB-2")
@pytest.mark.parametrize(
    "people",
    [
        {"b1": f"{PAIR}, nurse"},
        {"b1": f"{PAIR}, red doctor"},
        {"b1": "yellow patient, orange patient"},
        {"b1": "yellow patient", "a2": "yellow patient"},
        {WAITING: PAIR},
    ],
)
def test_no_zombie_comes_of_any_others(people):
    assert "ZMB-2" not in at_care(people, SECOND_ROOM).cited()


@rule("ZMB-1")
@pytest.mark.parametrize(("zombies", "after"), [(7, ["zombie"]), (8, ["yellow-patient"] * 2)])
def test_the_table_has_eight(zombies, after):
    game = at_move({"b1": PAIR, "d3": ", ".join(["zombie"] * zombies)})
    assert game.play(*["move zombie d3 d2"] * zombies, "done").at("b1") == after


@rule("ZMB-2")
def test_the_last_zombie_goes_to_the_player_earlier_in_turn_order():
    rules = {"zombie_figures": 1, "patient_bag_2p": (0, 30, 0, 0), "starting_patients": 4}
    game = new(2, draws="draw p2", rules=rules)
    game.play("choose admit; choose admit", *["admit psychiatry; admit psychiatry; done"] * 2).until("Move")
    for doctor in ("white", "yellow"):
        game.play(*[f"move yellow-patient {WAITING} b1"] * 2, f"move {doctor}-doctor outside a1; done")
    assert (game.play("done").at("b1", "p2"), game.at("b1")) == (["zombie"], ["yellow-patient"] * 2)


@rule("ZMB-4", "ZMB-A1")
def test_each_must_take_one_free_step_on_foot_before_anyone_else_moves():
    tiles = {"b1+1": "triage", "b2": "garden", "d1": "treatment room"}
    game = at_move({"b1": "zombie", "a1": "nurse"}, tiles, conveyors=["b1", "d1"], rules={"triage_discount": 0})
    assert sorted(game.options("move")) == [f"zombie b1 {end}" for end in ("a1", "b1+1", "b2", "c1")]
    assert game.refusal("done") == game.refusal("move zombie b1 d1") == game.refusal("move nurse a1 d1") == "ZMB-4"
    assert game.play("move zombie b1 b2").refusal("move zombie b2 b3") == "ZMB-4"
    assert game.gains("done") == Gains()
    assert game.next_round().until("Move").refusal("move zombie b2 b3") is None


@rule("ZMB-A1")
@pytest.mark.parametrize(("reading", "in_the_way"), [({}, "ZMB-4"), ({"zombie_moves": "up-to-one-step"}, None)])
def test_whether_a_zombie_may_stay_where_it_is(reading, in_the_way):
    game = at_move({"d3": "zombie", "d1": "zombie"}, rules=reading).play("move zombie d3 c3")
    assert (game.refusal("move zombie c3 b3"), game.refusal("done")) == ("ZMB-A1", in_the_way)


@rule("ZMB-5")
def test_people_may_leave_its_space_and_must_walk_round_it():
    game = at_move({"b2": "zombie", "b1": "nurse", "a1": "nurse"}, {"d1": "treatment room"}).play("move zombie b2 b1")
    assert game.refusal("move nurse a1 b1") == "ZMB-5"
    assert game.gains("move nurse b1 d1; move nurse a1 d1; done").time == 2 + 5


@rule("ZMB-A4")
@pytest.mark.parametrize(("stops", "time"), [(["a1", "d1"], 0), (["a1", "b1", "d1"], 5)])
def test_a_ride_passes_zombies_only_where_there_is_no_stop_and_they_may_share_a_space(stops, time):
    game = at_move({"b2": "zombie, zombie", "a1": "nurse"}, {"d1": "treatment room"}, conveyors=stops)
    assert game.gains(*["move zombie b2 b1"] * 2, "move nurse a1 d1; done").time == time


@rule("ZMB-6")
def test_whoever_is_still_there_dies_and_their_cars_stay_and_each_patient_costs_five():
    game = at_move({"b2": "zombie", "b1": "red doctor, nurse, white patient, red patient"})
    cars = game.play("move zombie b2 b1").p1.cars
    assert game.gains("done") == Gains(popularity=-10)
    assert (game.at("b1"), game.next_round().p1.cars) == (["zombie"], cars)


@rule("ZMB-6")
def test_a_doctor_in_a_laboratory_survives_one_zombie_but_not_two():
    assert in_the_laboratory().at("a2") == ["white-doctor", "zombie"]
    game = at_move({"a2": "red doctor", "a3": "zombie, zombie"}, LABORATORY)
    assert game.play(*["move zombie a3 a2"] * 2, "done").at("a2") == ["zombie"] * 2


@rule("ZMB-7", "ZMB-3", "ZMB-A7")
@pytest.mark.parametrize("colour", ["white", "orange"])
def test_any_doctor_cures_it_for_32_and_then_neither_gains_nor_loses_in_that_admin(colour):
    game = in_the_laboratory(f"{colour} doctor")
    cars = game.p1.cars
    assert game.gains(f"cure-zombie a2 {colour}-doctor") == Gains(money=32)
    assert (game.next_round().at("a2"), game.p1.popularity, game.p1.cars) == ([f"{colour}-doctor"], 0, cars)
    assert game.next_round().p1.popularity == 1


@rule("ZMB-7")
def test_the_cure_is_optional_and_only_for_a_laboratory():
    game = in_the_laboratory().next_round()
    assert (game.at("a2"), game.p1.popularity) == (["orange-doctor", "zombie"], 1)
    assert at_care({"b1": PAIR, "a1": "white doctor"}).refusal("cure-zombie b1 white-doctor") == "ZMB-7"


@rule("ZMB-1")
def test_a_cured_zombie_does_not_return_to_the_supply():
    game = at_move(
        {"a2": "white doctor", "a3": "zombie", "b1": "white patient, white patient"},
        LABORATORY,
        rules={"zombie_figures": 1},
    )
    game.play("move zombie a3 a2; done; cure-zombie a2 white-doctor").next_round().until("Patient Care")
    assert game.at("b1") == ["yellow-patient"] * 2


@rule("ZMB-8", "ZMB-A5")
def test_it_never_worsens_has_no_severity_and_scores_nine():
    game = at_care({"b1": PAIR}, round=5, expansions=[*WITH, "physiotherapist"]).until("Admin")
    assert (game.at("b1"), game.game.log[-1].facts["severity"]) == (["zombie"], 0)
    assert game.finish().p1.popularity == 9


@rule("ZMB-A5")
def test_it_takes_no_bed_and_spoils_no_privacy():
    game = at_move({"b2": "zombie", "b1": "red patient, red patient"}).play("move zombie b2 b1")
    assert game.refusal("done") is None
    both = {"expansions": [*WITH, "clinic-addict"], "pink_capsule": "carried"}
    assert at_care({"b1": f"{PAIR}, addict"}, **both).refusal("cure-addict white-doctor") == "CARE-1"


@rule("ZMB-A3")
def test_with_a_zombie_at_the_only_door_those_outside_wait_and_move_ends():
    people = {"a2": "zombie", "outside": "nurse, orderly", WAITING: "white patient"}
    game = at_move(people).play("move zombie a2 a1")
    assert game.refusal("move nurse outside b1") == game.refusal(f"move white-patient {WAITING} b1") == "ZMB-5"
    assert game.play("done").at("outside") == ["nurse", "orderly"]
    assert game.next_round().until("Move").play("move zombie a1 a2").refusal("done")


@rule("ZMB-A3")
def test_only_those_wait_for_whom_no_place_can_be_reached():
    people = {"a2": "zombie", "outside": "white doctor, white doctor, white doctor"}
    game = at_move(people, entrances=["a1 south", "b1 south"]).play("move zombie a2 a1; move white-doctor outside b1")
    assert game.refusal("done") == "MOVE-9"
    assert game.play("move white-doctor outside b1; done").at("outside") == ["white-doctor"]


@rule("ZMB-A3", "DIS-A1")
def test_someone_who_is_kept_outside_hears_no_complaint():
    game = at_move({"a2": "zombie", "b1": ANGRY, "outside": "nurse"}, expansions=[*WITH, "disgruntled-patients"])
    assert game.play("move zombie a2 a1; done").refusal("hear b1 nurse outside") == "DIS-A1"


@rule("ZMB-5", "MOVE-12")
def test_a_patient_who_ended_a_round_in_the_room_cannot_flee():
    game = at_move({"b2": "zombie", "b1": "red patient"}, OPERATING_ROOM).play("move zombie b2 b1")
    assert game.refusal("move red-patient b1 a2") == "MOVE-12"


@rule("ZMB-A3")
def test_an_elders_way_out_is_never_barred():
    people = {"a2": "zombie", "b1": f"{ELDER}, nurse, orderly"}
    game = at_move(people, blue_capsule=True, expansions=[*WITH, "little-blue-pills"]).play("move zombie a2 a1; done")
    assert game.gains("treat-elder b1; walk-out a1-south").time == 2


@rule("ZMB-A6")
@pytest.mark.parametrize(("who", "cost"), [(ELDER, 5), (ANGRY, 5), ("addict", 5), (HELPER, 0), ("physiotherapist", 0)])
def test_the_new_figures_die_too(who, cost):
    six = ["little-blue-pills", "disgruntled-patients", "clinic-addict", HELPER, "physiotherapist"]
    game = at_move({"b2": "zombie", "b1": who}, expansions=WITH + six)
    assert game.gains("move zombie b2 b1; done").popularity == -cost
    assert game.at("b1") == ["zombie"]
    assert game.finish().game.winners == ([] if who == "addict" else ["p1"])


@rule("ZMB-A6")
def test_a_dead_addict_is_still_uncured_in_a_position_saved_from_that_game():
    game = at_move({"b2": "zombie", "b1": "addict"}, round=6, expansions=[*WITH, "clinic-addict"])
    saved = position_of(game.play("move zombie b2 b1; done").state, "p1").text()
    assert clinic_script.setting_up(position=saved).finish().game.winners == []


@rule("ZMB-A6")
@pytest.mark.parametrize("helper", [HELPER, "physiotherapist"])
def test_a_helper_in_the_room_prevents_nothing(helper):
    assert "zombie" in at_care({"b1": f"{PAIR}, {helper}"}, expansions=[*WITH, helper]).at("b1")


def test_a_position_parks_two_cars_for_a_zombie_and_keeps_it_on_the_board():
    assert len(at_move({"d3": "zombie", "a1": "nurse"}).p1.cars) == 3
    with pytest.raises((BadInput, ValueError), match="ZMB-4"):
        at_move({"outside": "zombie"})
