"""Workaholic Doctors. The treatment room is on b1."""

from functools import partial

import pytest

import clinic_script
from clinic_script import OPERATING_ROOM, SECOND_ROOM, WAITING, Gains, example, rule, setting_up

WITH = ["workaholic-doctors"]
new, at_move, at_care = (
    partial(start, expansions=WITH) for start in (clinic_script.new, clinic_script.at_move, clinic_script.at_care)
)
PURPLE = "workaholic-doctor"


def patients(colour, number):
    return ", ".join([f"{colour} patient"] * number)


def treat(colour, room="b1"):
    return f"treat {room} {colour}-patient {PURPLE}"


def bring(colour):
    return f"move {colour}-patient {WAITING} b1"


@rule("WRK-1")
@pytest.mark.parametrize(("players", "others"), [(1, 6), (2, 10), (3, 15), (4, 20)])
def test_one_for_each_player_joins_the_usual_bag(players, others):
    bag = setting_up(players, expansions=WITH).state.doctor_bag
    assert (bag[PURPLE], sum(bag.values())) == (players, players + others)


@rule("WRK-2")
def test_the_university_holds_one_on_its_first_slot_and_the_others_stay_in_the_bag():
    game = setting_up(2, expansions=WITH).exactly("draw p1" + "; draw white-patient" * 3 + "; draw orange-doctor")
    assert game.exactly(f"draw {PURPLE}").refusal(f"draw {PURPLE}")
    assert (game.play().university(), game.state.doctor_bag[PURPLE]) == (["workaholic", "orange", "white", "white"], 1)


@rule("WRK-2")
def test_a_slot_stays_empty_when_only_workaholics_are_left_until_the_first_is_hired():
    game = new(2, rules={"doctor_bag_2p": (1, 0, 0, 0)})
    assert game.next_round().university() == ["workaholic", "yellow", None, None]
    assert game.choose("hire").play("hire doctor 1").next_round().university() == ["workaholic", "orange", None, None]


@rule("WRK-3")
def test_he_costs_eight_and_is_the_actions_doctor():
    game = new(draws=f"draw {PURPLE}").choose("hire")
    assert (game.gains("hire doctor 1").money, game.at("outside"), len(game.p1.cars)) == (
        -8,
        ["white-doctor", PURPLE],
        2,
    )
    assert game.refusal("hire doctor 2") == "HIRE-1"


@rule("WRK-4")
@pytest.mark.parametrize(("colour", "beds"), [("white", 4), ("yellow", 3), ("orange", 2), ("red", 2)])
def test_his_room_holds_four_whites_or_three_yellows(colour, beds):
    game = at_move({WAITING: patients(colour, 5), "b1": PURPLE}, rules={"pre_admissions_size": 5})
    assert game.play(*[bring(colour)] * beds).refusal(bring(colour)) == "ROOM-1"
    assert game.refusal("done") is None


@rule("WRK-4")
def test_the_beds_come_with_him_and_keep_him_there():
    game = at_move({WAITING: patients("yellow", 2), "b1": "yellow patient", "a1": PURPLE}).play(bring("yellow"))
    assert game.refusal(bring("yellow")) == "ROOM-1"
    assert game.reason(bring("yellow")).endswith("Move the workaholic doctor in first, to make room.")
    game.play(f"move {PURPLE} a1 b1", bring("yellow"))
    assert (game.refusal(f"move {PURPLE} b1 a1"), game.refusal("done")) == ("WRK-4", None)


@rule("WRK-4")
def test_he_takes_a_doctors_place_and_an_operating_room_gains_no_bed():
    game = at_move({"b1": "red doctor, red doctor", "a1": PURPLE}).play(f"move {PURPLE} a1 b1")
    assert game.refusal("done") == "ROOM-1"
    game = at_move(
        {WAITING: "white patient", "a2": f"{PURPLE}, white patient", "b1": patients("red", 2)}, OPERATING_ROOM
    )
    assert game.refusal(f"move white-patient {WAITING} a2") == "ROOM-2"


@rule("WRK-A2")
@pytest.mark.parametrize(
    ("there", "third"), [("white patient, yellow patient", "white"), (patients("white", 2), "yellow")]
)
def test_a_room_with_more_than_two_holds_one_colour(there, third):
    assert at_move({WAITING: f"{third} patient", "b1": f"{PURPLE}, {there}"}).refusal(bring(third)) == "ROOM-1"


@rule("WRK-5")
@pytest.mark.parametrize(
    ("colour", "most", "fee"), [("white", 4, 8), ("yellow", 3, 12), ("orange", 2, 20), ("red", 1, 32)]
)
def test_with_no_nurses_he_treats_more_of_the_milder_colours(colour, most, fee):
    roomy = {"psychiatry_room_capacity": (5, 2, 99, 0)}
    game = at_care({"b1": f"{PURPLE}, {patients(colour, 5)}"}, rules=roomy)
    assert game.gains(*[treat(colour)] * most).money == most * fee
    assert game.refusal(treat(colour)) == "WRK-5"


@example("WRK-X1")
def test_three_yellows_beside_one_garden_pay_42():
    game = at_move({WAITING: patients("yellow", 3), "b1": PURPLE}, {"b2": "garden"})
    assert game.gains(*[bring("yellow")] * 3, "done", *[treat("yellow")] * 3).money == 42


@rule("WRK-A2")
def test_his_patients_are_of_one_colour_and_a_second_workaholic_takes_the_other():
    mixed = "white patient, yellow patient"
    assert at_care({"b1": f"{PURPLE}, {mixed}"}).play(treat("white")).refusal(treat("yellow")) == "WRK-A2"
    game = at_care({"b1": f"{PURPLE}, {PURPLE}, {mixed}"}).play(treat("white"), treat("yellow"))
    assert game.next_round().at("b1") == []
    game = at_care({"b1": f"{PURPLE}, {PURPLE}, {patients('orange', 2)}"}).play(*[treat("orange")] * 2)
    assert game.next_round().at("b1") == [PURPLE]


@rule("WRK-6")
def test_in_admin_he_leaves_with_a_car_only_if_he_has_worked():
    people = {"b1": f"{PURPLE}, red patient", "a1": PURPLE}
    game = at_care(people).play(treat("red")).until("Popularity")
    assert (game.at("b1"), len(game.p1.cars)) == ([PURPLE], 2)
    assert (game.next_round().at("b1"), game.at("a1"), len(game.p1.cars)) == ([], [PURPLE], 1)


@rule("WRK-A1")
@pytest.mark.parametrize(
    ("reading", "salary", "score"), [({}, 0, 0), ({"workaholic_is_paid": "as-a-red-doctor"}, 4, 5)]
)
def test_his_salary_and_score(reading, salary, score):
    assert at_care({"a1": PURPLE}, round=6, rules=reading).finish().tracks() == Gains(50 - 3 - salary, 0, score)


@rule("WRK-A3")
def test_he_has_no_level_to_gain_or_lose_but_earns_the_laboratorys_point():
    game = at_move({"a1": PURPLE, "a2": PURPLE}, {"a2": "laboratory"}).next_round()
    assert (game.at("a1"), game.at("a2"), game.p1.popularity) == ([PURPLE], [PURPLE], 1)


@rule("WRK-A4")
@pytest.mark.parametrize(
    ("tile", "patient", "fee"), [("operating room", "red-patient", 32), ("outpatient services", "red-patient", 6)]
)
def test_he_treats_the_one_patient_of_another_room_and_lies_down(tile, patient, fee):
    game = at_care({"a2": f"{PURPLE}, {patient}"}, {"a2": tile})
    assert game.gains(treat("red", "a2")).money == fee
    assert game.next_round().at("a2") == []


@rule("WRK-A5")
def test_a_room_that_he_leaves_overfull_stays_so_and_takes_nobody_more():
    game = at_move({WAITING: patients("white", 4), "b1": PURPLE}, SECOND_ROOM).play(*[bring("white")] * 4, "done")
    game.play(treat("white")).choose("build").choose("admit").play("admit psychiatry").until("Move")
    assert (game.at("b1"), game.refusal("done")) == (["yellow-patient"] * 3, None)
    assert game.refusal(bring("white")) == "ROOM-1"


@rule("WRK-A5")
def test_he_may_walk_away_from_patients_who_have_worsened_beyond_his_beds():
    game = at_move({"b1": f"{PURPLE}, {patients('yellow', 3)}"}).next_round().until("Move")
    assert game.play(f"move {PURPLE} b1 a1; done").at("b1") == ["orange-patient"] * 3


@rule("WRK-A6")
def test_he_covers_one_of_the_addicts_cubes_or_hears_one_complaint_and_then_leaves():
    keys = {
        "expansions": [*WITH, "clinic-addict"],
        "addiction": ["red", "white"],
        "pink_capsule": "carried",
        "round": 5,
    }
    game = at_care({"b1": f"addict, {PURPLE}, white doctor"}, **keys)
    assert game.play(f"cure-addict {PURPLE} white-doctor").next_round().at("b1") == ["white-doctor"]
    people = {"a1": "disgruntled patient, disgruntled patient", "b1": f"{PURPLE}, white patient"}
    game = at_care(people, expansions=[*WITH, "disgruntled-patients"]).play(f"hear a1 {PURPLE} b1")
    assert game.refusal(f"hear a1 {PURPLE} b1") == game.refusal(treat("white")) == "WRK-A6"
    assert game.next_round().at("b1") == ["yellow-patient"]


@rule("WRK-A6")
def test_he_is_never_hasty_and_the_addict_earns_from_each_of_his_patients():
    both = [*WITH, "clinic-addict", "disgruntled-patients"]
    game = at_care({"b1": f"addict, {PURPLE}, {patients('yellow', 3)}"}, expansions=both)
    assert game.refusal(f"haste b1 yellow-patient {PURPLE}") == "WRK-A6"
    assert game.gains(*[treat("yellow")] * 3).money == 3 * (12 + 5)
