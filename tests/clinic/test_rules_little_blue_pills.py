"""Little Blue Pills. From the treatment room on b1, an Elder's walk out takes 2 Time: a1, then the entrance."""

from functools import partial

import pytest

import clinic_script
from clinic_script import CARDIOLOGY_UPSTAIRS, OPERATING_ROOM, SECOND_ROOM, WAITING, Gains, example, rule
from clinicplay.clinic.expansions.little_blue_pills import Cabinet, Pills

new, at_move, at_care = (
    partial(start, expansions=["little-blue-pills"])
    for start in (clinic_script.new, clinic_script.at_move, clinic_script.at_care)
)
TEAM = "lively elder, nurse, orderly"
TREAT = "treat-elder b1; walk-out a1-south"
ELDER = "lively-elder"


def capsules(game):
    return list(game.state.part(Pills).capsules)


def holds_one(game):
    return game.p1.part(Cabinet).has_capsule


def rich(popularity, people="", **keys):
    """A red patient has paid $32, so that there is income for Popularity."""
    game = at_care({"b1": "red doctor, red patient" + people}, popularity=popularity, **keys)
    return game.play("treat b1 red-patient red-doctor; done")


@rule("LBP-1", "LBP-2", "LBP-3", "LBP-4", "LBP-A1")
@example("LBP-X1")
def test_setup_for_three_players():
    game = new(3)
    assert game.state.part(Pills) == Pills(elders=6, capsules=(10, 10, 10), popularity_elders=((10, ()), (20, ())))
    assert game.queue("psychiatry") == ["white"]


@rule("LBP-5", "LBP-6", "LBP-A1")
def test_an_elder_takes_the_front_once_all_have_had_their_second_action():
    game = new(2, draws="draw red-patient").choose("build").play("done; done")
    assert game.choose("hire", "p2").queue("psychiatry") == ["red", "white"]
    game.play("done; draw orange-patient")
    assert game.queue("psychiatry") == [ELDER, "red", "white", "orange"]


@rule("LBP-6", "LBP-7")
def test_he_comes_before_the_draw_and_pushes_the_last_of_a_full_queue_into_the_bag():
    game = new(draws="draw yellow-patient", rules={"starting_patients": 3})
    game.play("choose build; done; draw red-patient; choose build").exactly("done")
    assert game.queue("psychiatry") == [ELDER, "yellow", "white", "white"]
    assert game.state.patient_bag["red-patient"] == 1


@rule("LBP-32", "LBP-A5")
def test_elders_are_never_cleared_and_can_block_psychiatry():
    game = new(draws="draw red-patient").next_round()
    assert game.queue("psychiatry") == [ELDER, "white", "white"]  # Admin took the red from behind him
    for _ in range(4):
        game.next_round()
    # Round 5's Elder found no room, and is still in the supply with round 6's.
    assert (game.queue("psychiatry"), game.state.part(Pills).elders) == ([ELDER] * 4, 2)


@rule("LBP-A5")
def test_an_elder_at_the_back_is_not_the_one_pushed_out():
    game = new(rules={"queue_length": 2}).next_round().choose("build").play("done; draw red-patient")
    game.choose("admit").play("shift psychiatry-1 psychiatry-2")
    assert game.queue("psychiatry") == ["red", ELDER]
    assert game.play("done").queue("psychiatry") == [ELDER, ELDER]


@rule("LBP-8", "LBP-9", "LBP-A6", "LBP-A13")
def test_he_is_admitted_to_psychiatry_with_a_car_even_without_the_means_to_treat_him():
    game = new().choose("build").choose("build").choose("admit")
    assert (
        game.refusal("shift psychiatry-1 cardiology-1") == game.refusal("shift cardiology-1 psychiatry-1") == "LBP-A13"
    )
    assert (game.play("admit psychiatry").at(WAITING), len(game.p1.cars)) == ([ELDER], 2)


@rule("LBP-10", "LBP-11")
@pytest.mark.parametrize(("keys", "time"), [({}, 2), ({"conveyors": ["a1", "b1"]}, 1)])
def test_he_walks_and_rides_like_a_patient_but_never_by_a_helipad(keys, time):
    game = at_move({WAITING: "lively elder"}, {"b1+1": "helipad"}, **keys)
    assert game.gains(f"move {ELDER} {WAITING} b1; done").time == time
    assert game.until("Admin").refusal("walk-out b1+1") == "LBP-10"


@rule("LBP-12", "LBP-A6", "FIG-1")
def test_he_cannot_be_left_waiting_while_a_psychiatry_room_has_space():
    assert at_move({WAITING: "lively elder", "b1": "white patient"}).refusal("done") == "LBP-12"
    game = at_move(
        {WAITING: "lively elder", "b1": "white patient, white patient"}, OPERATING_ROOM | CARDIOLOGY_UPSTAIRS
    )
    game.next_round()
    assert (game.at(WAITING), game.p1.time, game.p1.popularity) == ([], 0, -3)


@rule("LBP-A6", "FIG-1")
def test_filling_the_free_beds_with_other_patients_does_not_dodge_him():
    game = at_move({WAITING: "lively elder, white patient, white patient"}).play(f"move white-patient {WAITING} b1")
    assert game.refusal(f"move white-patient {WAITING} b1") in ("LBP-A6", "LBP-12")
    assert game.play(f"move {ELDER} {WAITING} b1").refusal("done") is None


@rule("LBP-A6")
def test_elders_beyond_the_free_beds_stay_where_they_are_even_on_an_entrance():
    game = at_move({"a1 south": "lively elder, lively elder", "b1": "white patient"})
    assert game.refusal("done") == "LBP-12"
    assert game.play(f"move {ELDER} a1-south b1; done").at("a1-south") == [ELDER]


@rule("LBP-A9", "FIG-1")
@pytest.mark.parametrize("room", ["a1", "a2", "c1+1", "b3"])
def test_he_stays_only_in_a_psychiatry_treatment_room(room):
    game = at_move({WAITING: "lively elder"}, OPERATING_ROOM | CARDIOLOGY_UPSTAIRS | {"b3": "outpatient services"})
    assert game.refusal(f"move {ELDER} {WAITING} {room}") == "FIG-1"


@rule("LBP-15")
def test_he_takes_a_patients_place():
    game = at_move({WAITING: "red patient", "b1": "lively elder, white patient"})
    assert game.refusal(f"move red-patient {WAITING} b1") == "ROOM-1"


@rule("LBP-13", "LBP-A2")
@pytest.mark.parametrize(
    ("reading", "offered_from"), [({}, [8, 9]), ({"blue_capsule_reach": "land-exactly"}, [8])], ids=["pass", "land"]
)
def test_a_capsule_is_offered_to_a_disc_that_reaches_it(reading, offered_from):
    def offer(time):
        return at_move({"outside": "nurse"}, time=time, rules=reading).play("move nurse outside b1; done")

    assert [time for time in (7, 8, 9, 10) if offer(time).options("take-capsule") == ["10"]] == offered_from
    game = offer(8).play("take-capsule 10")
    assert (holds_one(game), capsules(game)) == (True, [])


@rule("LBP-A2")
def test_a_capsule_is_optional_and_reached_only_after_triage():
    game = at_move({"outside": "nurse"}, time=8).play("move nurse outside b1; done; done")
    assert (holds_one(game), capsules(game), game.options("take-capsule")) == (False, [10], [])
    game = at_move({"outside": "nurse"}, {"a2": "triage"}, time=9).play("move nurse outside b1; done")
    assert game.options("take-capsule") == []


@rule("LBP-14")
def test_a_player_holds_one_capsule_at_most():
    game = at_move({"outside": "nurse"}, time=8, time_capsules=[9, 10]).play("move nurse outside b1; done")
    assert game.play("take-capsule 9").options("take-capsule") == []
    game = at_move({"outside": "nurse"}, time=8, time_capsules=[10], blue_capsule=True)
    assert game.play("move nurse outside b1; done").options("take-capsule") == []


@rule("LBP-16", "LBP-A8")
def test_he_must_be_the_only_patient_so_a_roommate_is_cured_first():
    game = at_care({"b1": f"{TEAM}, white doctor, white patient"}, blue_capsule=True)
    assert game.refusal("treat-elder b1") == "LBP-16"
    assert game.play("treat b1 white-patient white-doctor").refusal("treat-elder b1") is None


@rule("LBP-17", "LBP-18", "LBP-19")
@pytest.mark.parametrize(
    ("staff", "capsule", "in_the_way"),
    [("nurse", True, "LBP-18"), ("orderly", True, "LBP-18"), ("nurse, orderly", False, "LBP-19")],
)
def test_he_needs_a_nurse_an_orderly_and_a_capsule_and_a_doctor_is_no_help(staff, capsule, in_the_way):
    game = at_care({"b1": f"lively elder, white doctor, {staff}"}, blue_capsule=capsule)
    assert game.refusal("treat-elder b1") == in_the_way
    assert game.refusal(f"treat b1 {ELDER} white-doctor") == "LBP-17"


@rule("LBP-A7")
def test_bystanders_do_no_harm_and_only_the_pair_is_used_up():
    game = at_care({"b1": f"{TEAM}, nurse, white doctor"}, blue_capsule=True).play(TREAT)
    assert sorted(figure.name for figure in game.p1.people if figure.busy) == ["nurse", "orderly"]


@rule("LBP-19", "LBP-20", "LBP-25", "LBP-26")
def test_he_pays_18_and_a_point_and_his_orderly_saves_no_upkeep():
    game = at_care({"b1": TEAM}, blue_capsule=True)
    assert game.gains(TREAT) == Gains(money=18, time=2, popularity=1)
    assert not holds_one(game)
    assert game.gains("done").money == -(1 + 1 + 3)
    assert game.options("buy-popularity")[-1] == "4"  # $13 is left


@rule("LBP-21", "LBP-A14")
@pytest.mark.parametrize(
    ("fittings", "income"),
    [({"extinguishers": ["c1"]}, 23), ({"satellite_tv": ["b1"]}, 23), ({"satellite_tv": ["a1"]}, 20)],
)
@example("LBP-X2")
def test_a_garden_adds_two_and_an_extinguisher_or_satellite_tv_three(fittings, income):
    game = at_care({"b1": TEAM}, {"b2": "garden"}, blue_capsule=True, **fittings)
    assert game.gains("treat-elder b1") == Gains(money=income, popularity=1)


@rule("LBP-A14")
def test_fittings_add_to_ordinary_cures_too():
    game = at_care({"b1": "white doctor, white patient"}, extinguishers=["a1"], satellite_tv=["b1"])
    assert game.gains("treat b1 white-patient white-doctor").money == 8 + 3 + 3


@rule("LBP-A14")
def test_fittings_that_a_position_only_lists_cost_no_time_and_pay_in_treatment_rooms_alone():
    people = {"b1": "white doctor, white patient", "a2": "white doctor, white patient", "outside": "nurse"}
    game = at_move(people, OPERATING_ROOM, extinguishers=["a1"], satellite_tv=["b1"])
    assert game.gains("move nurse outside b1; done").time == 2
    assert game.gains("treat a2 white-patient white-doctor").money == 8
    assert game.gains("treat b1 white-patient white-doctor").money == 8 + 3 + 3


@rule("LBP-22", "LBP-23", "LBP-A12")
def test_he_walks_to_the_entrance_you_pick_and_only_then_his_car_goes_for_good():
    game = at_care({"b1": TEAM}, {"d3": "triage"}, blue_capsule=True, entrances=["a1 south", "d3 east"])
    game.exactly("treat-elder b1")
    assert (game.refusal("walk-out b1-south"), len(game.p1.cars)) == ("LBP-22", 3)
    assert game.gains("walk-out d3-east").time == 5
    assert (len(game.p1.cars), game.state.part(Pills).elders) == (2, 5)


@rule("LBP-24", "LBP-A10")
@pytest.mark.parametrize(
    ("time", "before", "after"),
    [(0, [], [15]), (12, [], [15]), (13, [], [20]), (13, [20], [20, 25])],
    ids=["start", "just behind", "level", "taken"],
)
@example("LBP-X3")
def test_the_spent_capsule_goes_to_the_first_empty_space_ahead_after_the_walk(time, before, after):
    assert capsules(at_care({"b1": TEAM}, blue_capsule=True, time=time, time_capsules=before).play(TREAT)) == after


@rule("LBP-A10", "INT-13")
def test_a_capsule_reached_on_the_walk_out_treats_a_second_elder():
    game = at_care({"b1": TEAM, "a2": TEAM}, SECOND_ROOM, blue_capsule=True, time=9, time_capsules=[10])
    assert game.gains(TREAT, "take-capsule 10; treat-elder a2; walk-out a1-south") == Gains(36, 4, 2)
    assert capsules(game) == [15, 20]


@rule("LBP-27", "LBP-A11")
def test_a_capsule_costs_a_dollar_even_in_the_last_round_and_is_kept_if_that_costs_popularity():
    assert at_care(blue_capsule=True, round=6).gains("done").money == -(3 + 1)
    game = at_care(blue_capsule=True, money=3, popularity=4).play("done")
    assert (holds_one(game), capsules(game), game.tracks()) == (True, [], Gains(popularity=3))


@rule("LBP-28", "LBP-A3", "LBP-A4")
@pytest.mark.parametrize("space", [10, 20])
def test_the_elder_from_the_popularity_track_waits_and_is_due_next_round(space):
    assert rich(space - 2).play("buy-popularity 1").at("a1-south") == []
    game = rich(space - 2).play("buy-popularity 2")
    assert (game.state.round, game.at("a1-south"), len(game.p1.cars), game.p1.popularity) == (2, [ELDER], 2, space)
    assert game.until("Move").refusal("done") == "LBP-12"
    assert game.next_round().p1.popularity == space - 3


@rule("LBP-A3")
def test_under_the_other_reading_he_costs_three_at_once():
    game = rich(9, rules={"popularity_elder_is_due": "at-once"}).play("buy-popularity 1")
    assert (game.at("a1-south"), game.p1.popularity) == ([], 7)


@rule("LBP-28", "LBP-A4")
def test_he_goes_to_the_player_whose_arrival_means_that_all_have_got_there():
    rules = {"elder_popularity_spaces": (1, 20), "popularity_price": 1}
    game = new(2, rules=rules).choose("admit").play("admit psychiatry").choose("admit", "p2").play("admit psychiatry")
    game.choose("hire", "p2").play("hire doctor 4").until("Move")
    game.play(*[f"move white-doctor outside b1; move white-patient {WAITING} b1"], "done")
    game.play(f"move white-doctor outside b1; move white-patient {WAITING} b1; move yellow-doctor outside a1; done")
    game.play(*["treat b1 white-patient white-doctor; done"] * 2, "buy-popularity 1")  # p2 buys first
    assert game.at("a1-south", "p2") == []
    game.play("buy-popularity 4")
    assert (game.at("a1-south"), game.at("a1-south", "p2")) == ([ELDER], [])


@rule("LBP-A4")
def test_the_real_order_of_arrival_decides_and_not_the_turn_order_when_he_comes():
    rules = {"elder_popularity_spaces": (1, 20), "specials": (1, 2, 2, 3), "stack_sales": 2, "starting_money": 50}
    game = new(2, rules=rules).play("choose build; choose build", *["build laboratory a2; done"] * 2).until("Move")
    game.play("move white-doctor outside a2; done; move yellow-doctor outside a2; done").next_round()
    # In Admin p1's laboratory earned the point before p2's did, and that has put p2 first.
    assert game.state.turn_order == ("p2", "p1")
    game.until("Popularity")
    assert (game.at("a1-south"), game.at("a1-south", "p2")) == ([], [ELDER])


@rule("LBP-A4")
def test_popularity_from_patient_care_is_settled_when_gain_popularity_begins():
    game = at_care({"b1": TEAM}, blue_capsule=True, popularity=9).play(TREAT)
    assert game.at("a1-south") == []
    assert game.play("done").at("a1-south") == [ELDER]


@rule("LBP-29", "LBP-30", "LBP-31", "LBP-A12")
@example("LBP-X4")
def test_two_untreated_elders_cost_six_and_both_walks_and_return_to_the_supply():
    game = at_care({"b1": "lively elder, lively elder"}).until("Popularity")
    assert game.gains("buy-popularity 0; walk-out a1-south; walk-out a1-south") == Gains(time=4, popularity=-6)
    assert (game.p1.people, game.p1.cars, game.state.part(Pills).elders) == ([], (), 6)


@rule("LBP-1", "LBP-A12")
def test_no_elder_arrives_from_an_empty_supply():
    assert ELDER not in new(rules={"lively_elders": 2}).next_round().queue("psychiatry")


@rule("LBP-A15")
def test_at_the_end_an_elder_costs_three_only_if_he_was_due():
    assert at_care({"b1": "lively elder"}, round=6).finish().p1.popularity == -3
    game = rich(9, round=6).play("buy-popularity 1")
    assert (game.at("a1-south"), game.p1.popularity) == ([ELDER], 10 + 5)  # the red doctor


@rule("LBP-A16")
def test_a_psychiatry_treatment_room_gains_space_for_one_orderly():
    game = at_move({"c1": "orderly", "b2": "orderly"}, CARDIOLOGY_UPSTAIRS | {"b2": "supply room"})
    assert game.refusal("move orderly c1 c1+1") == "ROOM-1"
    assert game.play("move orderly c1 b1").refusal("done") is None
    assert game.play("move orderly b2 b1").refusal("done") == "ROOM-1"


@rule("HIRE-5", "LBP-A16")
def test_a_second_orderly_needs_no_second_supply_room_where_an_elders_room_holds_him():
    game = at_move({"c1": "orderly", "outside": "orderly"})
    assert game.refusal("done")
    assert game.play("move orderly outside b1; done").at("b1") == ["orderly"]


@rule("LBP-A9")
def test_he_is_not_treated_where_he_waits():
    game = at_care({WAITING: "lively elder", "b1": "red patient, red patient, nurse, orderly"}, blue_capsule=True)
    assert (game.refusal(f"treat-elder {WAITING}"), game.refusal("treat-elder b1")) == ("LBP-A9", "LBP-18")
