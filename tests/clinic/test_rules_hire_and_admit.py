"""The Hire and Admit Patients actions, and new appointments."""

import pytest

from clinic_script import SECOND_ROOM, WAITING, at_move, example, new, rule


def admitting():
    """Psychiatry holds red and orange from the front, and Cardiology yellow and white. There are 2 queue points."""
    game = new(draws="draw red-patient; draw yellow-patient")
    return game.play("choose build; done; draw orange-patient; draw white-patient; choose admit")


@rule("HIRE-1")
def test_one_doctor_and_one_nurse_or_orderly():
    game = new(2).choose("hire").play("hire doctor 1; hire nurse")
    assert [game.refusal(f"hire {who}") for who in ("doctor 2", "nurse", "orderly")] == ["HIRE-1"] * 3


@example("BASE-X2")
def test_a_red_doctor_for_four_a_nurse_for_two_and_then_no_orderly():
    game = new(draws="draw orange-doctor").next_round().choose("hire")  # he has had a round at the university
    assert (game.gains("hire doctor 1").money, game.gains("hire nurse").money) == (-4, -2)
    assert (game.at("outside"), len(game.p1.cars)) == (["nurse", "red-doctor"], 3)
    assert game.refusal("hire orderly") == "HIRE-1"


@rule("HIRE-2", "HIRE-4")
def test_a_hired_doctor_waits_outside_and_leaves_a_gap():
    game = new(draws="draw orange-doctor; draw yellow-doctor").choose("hire").play("hire doctor 2").choose("hire")
    assert game.at("outside") == ["white-doctor", "yellow-doctor"]
    assert game.university() == ["orange", None, "white"]
    assert game.refusal("hire doctor 2") == "HIRE-2"
    assert game.refusal("move yellow-doctor outside a1")


@rule("HIRE-3")
@pytest.mark.parametrize(("who", "price"), [("nurse", 2), ("orderly", 1)])
def test_the_price_of_a_nurse_and_an_orderly(who, price):
    assert new().choose("hire").gains(f"hire {who}").money == -price


@rule("HIRE-3")
@pytest.mark.parametrize(("rules", "prices"), [({}, [2, 2, 2, 2]), ({"nurse_prices": (1, 2, 4, 8)}, [1, 2, 4, 8])])
def test_each_nurse_costs_the_price_of_her_space_in_the_rounds_column(rules, prices):
    game = new(4, rules=rules).play(*["choose hire"] * 4, *["hire nurse; done"] * 4)
    assert [-game.under("HIRE-3", seat).money for seat in game.game.seats] == prices
    assert game.next_round().choose("hire").gains("hire nurse").money == -prices[0]


@rule("HIRE-2", "HIRE-3")
def test_nobody_is_hired_on_credit():
    game = at_move(money=4).choose("hire")  # $1 after upkeep
    assert [game.refusal(f"hire {who}") for who in ("doctor 3", "nurse", "orderly")] == ["HIRE-2", "HIRE-3", None]


@rule("SET-6", "ADMIN-3")
def test_nurses_are_offered_afresh_each_round_and_do_not_pile_up():
    game = new().next_round().choose("hire").play("hire nurse").choose("hire")
    assert game.refusal("hire nurse") == "SET-6"
    assert game.next_round().choose("hire").refusal("hire nurse") is None


@rule("SET-5")
def test_orderlies_are_never_restocked():
    game = new().choose("hire").play("hire orderly").choose("hire").play("hire orderly")
    assert game.next_round().choose("hire").refusal("hire orderly") == "SET-5"


@rule("HIRE-5")
def test_an_orderly_with_no_supply_room_leaves_with_a_car_as_move_ends():
    game = at_move({"c1": "orderly", "outside": "orderly"}).play("done")
    assert (game.at("c1"), game.at("outside"), len(game.p1.cars)) == (["orderly"], [], 1)


@rule("HIRE-5", "ROOM-5")
def test_an_orderly_must_take_a_free_supply_room_and_cannot_wait_in_a_hub():
    game = at_move({"c1": "orderly", "outside": "orderly, orderly"}, SECOND_ROOM)
    assert game.refusal("done") in ("HIRE-5", "MOVE-9")
    assert game.refusal("move orderly outside a1") == "ROOM-5"
    game.play("move orderly outside b2; done")
    assert [figure.place for figure in game.p1.people] == ["c1", "b2"]


@rule("ADMIT-1")
@pytest.mark.parametrize(
    ("tiles", "entrances", "points"),
    [({}, ["a1 south"], 2), ({}, ["a1 south", "a1 west"], 3), ({"a1+1": "helipad"}, ["a1 south", "a1 west"], 4)],
)
def test_one_queue_point_and_one_for_each_entrance_and_helipad(tiles, entrances, points):
    game = at_move(tiles=tiles, entrances=entrances).choose("build").choose("admit")
    game.play(*["shift psychiatry-1 cardiology-1"] * points)
    assert game.refusal("shift psychiatry-1 cardiology-1") == game.refusal("admit psychiatry") == "ADMIT-1"


@rule("ADMIT-1")
def test_unspent_points_are_lost():
    game = admitting().choose("admit").play("admit psychiatry; admit psychiatry")
    assert game.refusal("admit cardiology") == "ADMIT-1"


@rule("ADMIT-2")
def test_a_point_swaps_neighbours_and_the_row_gives_the_service():
    game = admitting()
    assert (
        game.refusal("shift psychiatry-1 cardiology-2") == game.refusal("shift psychiatry-3 cardiology-3") == "ADMIT-2"
    )
    game.play("shift psychiatry-1 cardiology-1; admit psychiatry")
    assert (game.at(WAITING), game.queue("cardiology")) == (["yellow-patient"], ["red", "white"])
    assert admitting().play("shift psychiatry-2 psychiatry-1").queue("psychiatry") == ["orange", "red"]


@rule("ADMIT-2", "ADMIT-4")
def test_a_patient_moves_to_the_empty_space_above_and_its_queue_closes_up():
    game = new(draws="draw red-patient; draw yellow-patient").choose("admit").play("admit psychiatry")
    game.play("shift cardiology-1 psychiatry-1")
    assert (game.queue("psychiatry"), game.queue("cardiology")) == (["yellow"], [])


@rule("ADMIT-3", "ADMIT-4")
def test_the_front_patient_is_admitted_and_the_gap_closes_for_free():
    game = admitting().play("admit psychiatry")
    assert (game.at(WAITING), game.queue("psychiatry")) == (["red-patient"], ["orange"])
    assert game.refusal("shift psychiatry-1 psychiatry-2") == "ADMIT-4"
    assert game.play("admit psychiatry").at(WAITING) == ["orange-patient", "red-patient"]
    assert new().choose("admit").play("admit psychiatry").refusal("admit psychiatry") == "ADMIT-3"


@example("BASE-X3")
def test_four_queue_points_swap_admit_move_up_and_admit():
    # An empty bag and an earlier admission lay out the rulebook's Notepad. The entrance is worth 3 points here.
    rules = {"patient_bag_1p": (2, 1, 1, 0), "queue_points_per_entrance": 3, "starting_patients": 2}
    game = new(draws="draw white-patient; draw orange-patient; draw yellow-patient; draw white-patient", rules=rules)
    game.choose("admit").play("admit psychiatry; done; choose admit")
    assert (game.queue("psychiatry"), game.queue("cardiology")) == (["orange"], ["yellow", "white"])
    game.play("shift cardiology-1 psychiatry-1; admit psychiatry")
    assert game.play("shift cardiology-2 psychiatry-2").queue("psychiatry") == ["white"]
    assert game.play("admit psychiatry").at(WAITING) == ["white-patient", "white-patient", "yellow-patient"]
    assert (game.queue("cardiology"), game.refusal("admit cardiology")) == (["orange"], "ADMIT-1")


@rule("ADMIT-5", "ADMIT-6")
def test_pre_admissions_hold_four_for_each_service_with_or_without_its_hub():
    game = at_move({WAITING: "white patient, white patient, white patient"}).choose("build").choose("build")
    assert game.choose("admit").play("admit psychiatry").refusal("admit psychiatry") == "ADMIT-5"
    assert game.play("admit cardiology").at("cardiology-pre-admissions") == ["white-patient"]


@rule("ADMIT-6")
@pytest.mark.parametrize(("reading", "in_the_way"), [({}, None), ({"admitting_needs_hub": True}, "ADMIT-6")])
def test_admitting_for_a_service_whose_hub_is_missing(reading, in_the_way):
    game = new(rules=reading).choose("admit")
    assert (game.refusal("admit psychiatry"), game.refusal("admit cardiology")) == (None, in_the_way)


@rule("NEW-1", "SET-10")
def test_each_action_brings_a_patient_to_the_back_of_each_queue_with_room():
    game = admitting()
    assert (game.queue("psychiatry"), game.queue("cardiology")) == (["red", "orange"], ["yellow", "white"])
    game.next_round().play("choose build; done")  # 4 in each, 1 left in Admin, 1 came
    assert [len(queue) for queue in game.state.queues.values()] == [4, 4]
    game.play("choose admit; admit cardiology; done; draw orange-patient")
    assert (len(game.queue("psychiatry")), game.queue("cardiology")[3]) == (4, "orange")


@rule("NEW-1")
def test_an_empty_bag_skips_the_draw():
    game = new(rules={"patient_bag_1p": (3, 0, 0, 0)}).play("choose build; done")
    assert (game.queue("psychiatry"), game.queue("cardiology")) == (["white", "white"], ["white"])
