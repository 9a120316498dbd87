"""Clinic Addict. The hub is on a1 and the treatment room on b1."""

from functools import partial

import pytest

import clinic_script
from clinic_script import CARDIOLOGY_UPSTAIRS, OPERATING_ROOM, SECOND_ROOM, Gains, example, rule
from clinicplay.clinic.expansions.clinic_addict import Addiction

new, at_move, at_care = (
    partial(start, expansions=["clinic-addict"])
    for start in (clinic_script.new, clinic_script.at_move, clinic_script.at_care)
)
TREAT = "treat b1 white-patient white-doctor"
CURE = "cure-addict white-doctor"


def capsule(game):
    return game.p1.part(Addiction).capsule


@rule("ADD-2", "ADD-3", "ADD-4")
def test_each_addict_starts_on_the_entrance_with_a_white_cube_and_a_car():
    game = new(2)
    for seat, player in game.state.players.items():
        assert (game.at("a1-south", seat), len(player.cars)) == (["addict"], 2)
        assert player.part(Addiction)[:2] == ((1,), "unbought")


@rule("ADD-7", "ADD-19", "ADD-20", "ADD-A8")
@example("ADD-X1", "ADD-X3")
def test_the_cubes_and_the_price_round_by_round():
    game, rounds = new(rules={"starting_money": 90}), []
    for _ in range(6):
        price = -game.choose("admit").gains("buy-pink-capsule a1").money
        game.game.undo()
        rounds.append((game.p1.part(Addiction).title, price))
        game.until("Popularity")
    assert rounds == [
        ("white", 5),
        ("yellow", 10),
        ("orange", 15),
        ("red", 20),
        ("red and white", 25),
        ("red and yellow", 30),
    ]
    # He came in, never died, and costs nothing at the end: the doctor scores 2.
    assert (game.finish().at("a1"), game.p1.popularity) == (["addict", "white-doctor"], 2)


@rule("ADD-2", "ADD-6", "ADD-8", "ADD-A1")
def test_the_one_capsule_goes_in_any_hub_and_takes_no_queue_point():
    game = at_move({"a1 south": "addict"}, CARDIOLOGY_UPSTAIRS).choose("build").choose("admit")
    assert (game.refusal("done"), game.refusal("buy-pink-capsule b1")) == (None, "ADD-8")
    game.play("buy-pink-capsule b1+1; admit psychiatry; admit cardiology")
    assert (capsule(game), game.refusal("buy-pink-capsule a1")) == ("b1+1", "ADD-2")


@rule("ADD-7")
def test_the_capsule_is_not_sold_on_credit():
    assert at_move({"a1 south": "addict"}, money=12).choose("admit").refusal("buy-pink-capsule a1") == "ADD-7"


@rule("ADD-6", "ADD-A1")
@pytest.mark.parametrize(("reading", "in_the_way"), [({}, "ADD-A1"), ({"pink_capsule_bought": "any-time"}, None)])
def test_buying_outside_an_admit_action(reading, in_the_way):
    game = new(rules=reading)
    assert game.choose("build").refusal("buy-pink-capsule a1") == in_the_way
    assert game.choose("hire").refusal("buy-pink-capsule a1") == in_the_way
    assert game.until("Move").refusal("buy-pink-capsule a1") == in_the_way


@rule("ADD-9", "ADD-10")
@pytest.mark.parametrize(("keys", "time"), [({}, 2), ({"conveyors": ["a1", "b1"]}, 1)])
def test_he_walks_as_one_with_his_cubes_and_fits_in_a_full_room(keys, time):
    game = at_move({"a1 south": "addict", "b1": "red patient, red patient"}, addiction=["red", "white"], **keys)
    assert game.gains("move addict a1-south b1; done").time == time


@rule("FIG-2", "ADD-A8")
def test_he_ends_move_in_any_module_but_not_on_his_entrance_or_in_the_open():
    game = at_move({"a1 south": "addict"})
    assert game.refusal("done") in ("FIG-2", "ADD-A8", "MOVE-9")
    assert game.refusal("move addict a1-south a1") is game.refusal("move addict a1-south c1") is None
    assert game.play("pause addict a1-south a2").refusal("done") == "FIG-2"


@rule("ADD-A8")
def test_unlike_other_patients_he_may_leave_a_room_in_a_later_round():
    assert at_care({"b1": "addict"}).next_round().until("Move").refusal("move addict b1 a1") is None


@rule("ADD-A7", "MOVE-6")
@pytest.mark.parametrize(("stops", "fetched"), [(["a1", "a2", "a3"], True), (["a1", "a3"], False)])
def test_a_ride_fetches_the_capsule_from_a_hub_with_a_stop(stops, fetched):
    tiles = {"a1": "triage", "a2": "psychiatry hub", "a3": "supply room"}
    game = at_move({"a1": "addict"}, tiles, conveyors=stops, pink_capsule="a2").play("move addict a1 a3")
    assert (capsule(game) == "carried") == fetched


@rule("ADD-5", "ADD-11", "ADD-16", "ADD-A7", "ADD-A9")
def test_buying_fetching_in_passing_and_curing_in_one_round():
    game = new().choose("admit").play("buy-pink-capsule a1").until("Move")
    assert game.gains("move addict a1-south b1; move white-doctor outside b1; done", CURE) == Gains(time=4)
    assert game.p1.money == 20 - 5


@rule("ADD-11")
def test_he_fetches_the_capsule_only_from_its_own_hub():
    game = at_move({"a1 south": "addict"}, CARDIOLOGY_UPSTAIRS, pink_capsule="b1+1").play("move addict a1-south b1")
    assert capsule(game) == "b1+1"
    assert capsule(game.play("move addict b1 b1+1")) == "carried"
    assert capsule(at_move({"a1": "addict"}).choose("admit").play("buy-pink-capsule a1")) == "carried"


@rule("ADD-5", "ADD-16")
@pytest.mark.parametrize("where", ["unbought", "a1"])
def test_no_cure_without_the_capsule_in_hand(where):
    game = at_care({"b1": "addict, white doctor"}, pink_capsule=where)
    assert (game.refusal(CURE), game.refusal("treat b1 addict white-doctor")) == ("ADD-16", "ADD-15")


@rule("ADD-12", "ADD-A2")
@pytest.mark.parametrize(("reading", "income"), [({}, 13 + 13), ({"addict_bonus_paid": "once-a-round"}, 13 + 8)])
def test_treatments_in_his_module_pay_five_more(reading, income):
    game = at_care({"b1": "addict, white doctor, white doctor, white patient, white patient"}, rules=reading)
    assert game.gains(TREAT, TREAT).money == income


@rule("ADD-12")
def test_his_bonus_is_paid_in_any_sort_of_module_but_only_in_his_own():
    people = {"b1": "white doctor, white patient", "a2": "addict, white doctor, white patient"}
    game = at_care(people, {"a2": "outpatient services"})
    assert (game.gains(TREAT).money, game.gains("treat a2 white-patient white-doctor").money) == (8, 6 + 5)


@rule("ADD-3", "ADD-14", "ADD-A5")
@pytest.mark.parametrize(("second", "then"), [("white doctor", None), ("nurse", "CARE-1")])
def test_a_roommate_goes_first_and_then_fresh_staff_can_cure_him(second, then):
    game = at_care({"b1": f"addict, white patient, white doctor, {second}"}, pink_capsule="carried")
    assert game.refusal(CURE) == "ADD-14"
    assert game.gains(TREAT).money == 8 + 5
    assert game.refusal(CURE) == then


@rule("ADD-14", "ADD-A4", "FIG-2")
@pytest.mark.parametrize(("room", "in_the_way"), [("c1+1", None), ("a2", "ADD-14"), ("a1", "ADD-14"), ("d1", "ADD-14")])
def test_he_is_cured_in_a_working_treatment_room_of_any_service(room, in_the_way):
    tiles = CARDIOLOGY_UPSTAIRS | OPERATING_ROOM | {"d1": "treatment room"}
    assert at_care({room: "addict, white doctor"}, tiles, pink_capsule="carried").refusal(CURE) == in_the_way


@rule("ADD-15", "ADD-A6")
@pytest.mark.parametrize(
    ("doctors", "nurses", "in_the_way"),
    [
        (["red", "white"], 0, None),
        (["white", "red"], 5, "ADD-15"),  # paired the wrong way round, it takes 6
        (["yellow", "yellow"], 3, None),
        (["yellow", "yellow"], 2, "ADD-15"),
        (["red"], 3, "ADD-15"),
    ],
)
@example("ADD-X2")
def test_a_red_and_a_white_cube_take_a_doctor_each(doctors, nurses, in_the_way):
    staff = "".join(f", {colour} doctor" for colour in doctors) + ", nurse" * nurses
    game = at_care({"b1": "addict" + staff}, addiction=["red", "white"], pink_capsule="carried", round=5)
    assert game.refusal("cure-addict " + " ".join(f"{colour}-doctor" for colour in doctors)) == in_the_way


@rule("ADD-17", "ADD-18", "ADD-A9", "ADD-A12")
def test_the_cure_pays_nothing_and_takes_his_cubes_and_car():
    game = at_care({"b1": "addict, white doctor"}, {"b2": "garden"}, pink_capsule="carried")
    assert game.gains(CURE) == Gains()
    assert (game.at("b1"), len(game.p1.cars)) == (["white-doctor"], 1)
    assert game.refusal(CURE) == "ADD-17"
    assert game.next_round().p1.part(Addiction).cubes == ()


@rule("ADD-21", "ADD-22", "ADD-A3")
@pytest.mark.parametrize(("cured", "winners"), [([], []), (["p1"], ["p1"]), (["p1", "p2"], ["p2"])])
def test_only_the_cured_can_win(cured, winners):
    game = new(2, rules={"rounds": 1, "time_per_penalty": 9, "nurses_per_level": 0})
    game.play("choose admit; choose admit", *["buy-pink-capsule a1; done"] * 2).until("Move")
    doctors = {"p1": "white-doctor", "p2": "yellow-doctor"}
    game.play(*[f"move addict a1-south b1; move {doctor} outside b1; done" for doctor in doctors.values()])
    game.play(*[f"cure-addict {doctor}; done" if seat in cured else "done" for seat, doctor in doctors.items()])
    assert (game.finish().game.scores, game.game.winners) == ({"p1": 2, "p2": 3}, winners)


@rule("ADD-A3")
def test_a_solo_player_wins_only_if_cured():
    assert at_move({"a1": "addict"}, round=6).finish().game.winners == []
    assert at_move(round=6).finish().game.winners == ["p1"]


@rule("ADD-A7")
@pytest.mark.parametrize(("start", "end", "fetched"), [("b1", "a2", True), ("a2", "b1", True), ("b2", "c1", False)])
def test_of_equally_quick_routes_he_takes_one_through_the_capsules_hub(start, end, fetched):
    game = at_move({start: "addict"}, SECOND_ROOM, pink_capsule="a1")
    assert game.gains(f"move addict {start} {end}; done").time == 2
    assert (capsule(game) == "carried") == fetched
