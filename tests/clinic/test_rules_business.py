"""Patient Care, Expenses and Popularity. The three starting modules cost $3 of upkeep."""

import pytest

from clinic_script import CARDIOLOGY_UPSTAIRS, OPERATING_ROOM, SECOND_ROOM, WAITING, Gains, at_care, example, rule

COLOURS = ["white", "yellow", "orange", "red"]
TREAT = "treat b1 white-patient white-doctor"


@rule("CARE-1")
def test_a_doctor_treats_one_patient_a_round_in_its_own_module():
    game = at_care({"b1": "white doctor, white patient, white patient", "a1": "white doctor"}).play(TREAT)
    assert game.refusal(TREAT) == "CARE-1"
    assert game.next_round().at("b1") == ["white-doctor", "yellow-patient"]
    game = at_care({"a1": "white doctor", "b1": "white patient", WAITING: "white patient"})
    assert game.refusal(TREAT) == game.refusal(f"treat {WAITING} white-patient white-doctor") == "CARE-1"


@rule("CARE-1", "CARE-2")
def test_doctors_and_nurses_work_again_next_round():
    game = at_care({"b1": "white doctor, nurse, yellow patient, white patient"})
    game.play("treat b1 yellow-patient white-doctor").next_round().until("Patient Care")
    assert game.gains("treat b1 yellow-patient white-doctor").money == 12


@rule("CARE-2")
@example("BASE-X5")
@pytest.mark.parametrize(
    ("doctor", "patient", "nurses"),
    [
        ("red", "red", 0),
        ("orange", "yellow", 1),
        ("yellow", "orange", 1),
        ("red", "yellow", 2),
        ("yellow", "red", 2),
        ("red", "white", 3),
        ("white", "red", 3),
    ],
)
def test_a_nurse_for_each_level_in_either_direction(doctor, patient, nurses):
    pair, treat = f"{doctor} doctor, {patient} patient", f"treat b1 {patient}-patient {doctor}-doctor"
    assert at_care({"b1": pair + ", nurse" * nurses}).refusal(treat) is None
    if nurses:
        assert at_care({"b1": pair + ", nurse" * (nurses - 1), "a1": "nurse"}).refusal(treat) == "CARE-2"


@rule("CARE-2")
def test_a_nurse_helps_with_one_treatment_a_round():
    game = at_care({"b1": "white doctor, white doctor, nurse, yellow patient, yellow patient"})
    assert game.play("treat b1 yellow-patient white-doctor").refusal("treat b1 yellow-patient white-doctor") == "CARE-2"


@rule("CARE-3")
@pytest.mark.parametrize(("colour", "fee"), list(zip(COLOURS, [8, 12, 20, 32], strict=True)))
def test_a_treated_patient_pays_and_leaves_for_good_with_a_car(colour, fee):
    game = at_care({"b1": f"{colour} doctor, {colour} patient"})
    bag = game.state.patient_bag
    assert game.gains(f"treat b1 {colour}-patient {colour}-doctor") == Gains(money=fee)
    assert (game.at("b1"), len(game.p1.cars), game.state.patient_bag) == ([f"{colour}-doctor"], 1, bag)


@rule("CARE-4")
def test_each_adjacent_garden_adds_two_for_each_patient():
    tiles = {"a2": "treatment room", "a2+1": "supply room", "a3": "garden", "b2": "garden", "b3": "garden"}
    game = at_care({"a2": "white doctor, white doctor, white patient, white patient"}, tiles)
    assert game.gains(*["treat a2 white-patient white-doctor"] * 2).money == 2 * (8 + 2 + 2)  # b3 is diagonal


@rule("CARE-5")
def test_an_operating_room_is_worth_one_nurse():
    game = at_care({"a2": "white doctor, yellow patient"}, OPERATING_ROOM)
    assert game.gains("treat a2 yellow-patient white-doctor").money == 12
    game = at_care({"a2": "white doctor, orange patient"}, OPERATING_ROOM)
    assert game.refusal("treat a2 orange-patient white-doctor") == "CARE-2"


@rule("CARE-4")
@pytest.mark.parametrize(("tile", "fee"), [("operating room", 8), ("outpatient services", 6)])
def test_a_garden_adds_nothing_to_other_rooms(tile, fee):
    game = at_care({"a2": "white doctor, white patient"}, {"a2": tile, "a3": "garden"})
    assert game.gains("treat a2 white-patient white-doctor").money == fee


@rule("CARE-6")
@pytest.mark.parametrize("colour", COLOURS)
def test_outpatient_services_need_no_nurses_and_pay_a_flat_six(colour):
    game = at_care({"a2": f"yellow doctor, {colour} patient"}, {"a2": "outpatient services"})
    assert game.gains(f"treat a2 {colour}-patient yellow-doctor").money == 6


@rule("CARE-6")
@pytest.mark.parametrize(
    ("rules", "fee"), [({"outpatients_pay": "percentage"}, 16), ({"outpatient_fee_percent": 25}, 8)]
)
def test_as_a_house_rule_outpatients_pay_a_share_of_the_usual_fee(rules, fee):
    game = at_care({"a2": "white doctor, red patient"}, {"a2": "outpatient services"}, rules=rules)
    assert game.gains("treat a2 red-patient white-doctor").money == fee


@rule("PAY-1", "PAY-2", "PAY-3")
@pytest.mark.parametrize(
    ("who", "cited", "salary"),
    [
        *[(f"{colour} doctor", "PAY-1", salary) for colour, salary in zip(COLOURS, [1, 2, 3, 4], strict=True)],
        ("nurse", "PAY-2", 1),
        ("orderly", "PAY-3", 1),
    ],
)
def test_salaries(who, cited, salary):
    game = at_care({"c1": who, "b2": who} if who == "orderly" else {"a1": f"{who}, {who}"}, SECOND_ROOM)
    assert game.gains("done").money == -2 * salary - (0 if who == "orderly" else 5)
    assert game.under(cited).money == -2 * salary


@rule("PAY-4")
def test_upkeep_is_for_modules_and_gardens_only():
    tiles = OPERATING_ROOM | {"d3": "garden", "d3+1": "garden", "c3": "parking", "a1+1": "helipad"}
    assert at_care(tiles=tiles, conveyors=["a1", "c1"]).gains("done").money == -(4 + 2)


@rule("PAY-4")
def test_an_operating_room_costs_two_more_in_a_round_that_it_is_used():
    game = at_care({"a2": "white doctor, white patient"}, OPERATING_ROOM)
    assert game.play("treat a2 white-patient white-doctor; done").under("PAY-4").money == -(4 + 2)
    assert game.next_round().next_round().under("PAY-4").money == -(4 + 2) - 4


@rule("PAY-5")
@example("BASE-X6")
@pytest.mark.parametrize(("rooms", "upkeep"), [([], 5), (["c1"], 2), (["c1", "b2"], 0)])
def test_four_modules_and_a_garden_cost_five_less_three_for_each_orderly(rooms, upkeep):
    game = at_care(dict.fromkeys(rooms, "orderly"), {"b2": "supply room", "d3": "garden"})
    assert game.gains("done").money == -upkeep - len(rooms)


@rule("PAY-4")
@example("BASE-X6")
@pytest.mark.parametrize(("care", "upkeep"), [("", 7), ("treat a2 white-patient white-doctor", 9)])
def test_seven_modules_cost_seven_or_nine_if_the_operating_room_was_used(care, upkeep):
    tiles = OPERATING_ROOM | CARDIOLOGY_UPSTAIRS | {"b2": "supply room"}
    assert at_care({"a2": "white doctor, white patient"}, tiles).play(care, "done").under("PAY-4").money == -upkeep


@rule("PAY-6", "POP-1")
def test_expenses_come_from_income_and_only_what_is_left_buys_popularity():
    game = at_care({"b1": "orange doctor, orange patient"}).play("treat b1 orange-patient orange-doctor; done")
    # $20, less $3 of salary and $3 of upkeep, leaves $14.
    assert game.refusal("buy-popularity 5") == "POP-1"
    assert game.gains("buy-popularity 4") == Gains(money=-12, popularity=4)
    assert game.p1.money == 50 + 2


@rule("PAY-6", "POP-1")
def test_income_that_was_saved_buys_nothing_next_round():
    game = at_care({"b1": "red doctor, red patient"}).play("treat b1 red-patient red-doctor").next_round()
    assert game.until("Popularity").options("buy-popularity") == ["0"]
    assert game.p1.money == 50 + 32 - (4 + 3) - (3 + 3)


@rule("PAY-7")
@pytest.mark.parametrize(("before", "after"), [(10, 3), (7, 0), (2, 0), (0, 0), (-4, -4)])
def test_each_dollar_owed_costs_a_point_down_to_zero_and_nobody_is_dismissed(before, after):
    # Salaries of $4 + $2 + $1 and $3 of upkeep, with $3 to pay them.
    game = at_care({"a1": "red doctor, yellow doctor, nurse"}, money=3, popularity=before).play("done")
    assert (game.state.phase, game.tracks()) == ("Popularity", Gains(money=0, popularity=after))
    assert (game.at("a1"), len(game.p1.cars)) == (["nurse", "red-doctor", "yellow-doctor"], 3)


@rule("PAY-6", "PAY-7")
def test_income_and_then_savings_go_before_any_popularity():
    game = at_care({"b1": "white doctor, white patient", "a1": "red doctor, red doctor"}, money=3, popularity=5)
    assert game.play(TREAT, "done").tracks() == Gains(money=0, popularity=5 - (1 + 4 + 4 + 3 - 8 - 3))


@rule("POP-2")
@pytest.mark.parametrize(("reading", "after_a_death"), [({}, 2 - 5), ({"popularity_below_zero": False}, 0)])
def test_other_losses_go_below_zero_and_final_scoring_always_does(reading, after_a_death):
    game = at_care({"b1": "red patient"}, popularity=2, time=9, round=5, rules=reading).next_round()
    assert game.p1.popularity == after_a_death
    assert game.finish().p1.popularity == after_a_death - 3


@rule("CARE-1")
def test_a_refusal_says_who_is_missing_or_taken():
    game = at_care({"b1": "white doctor, white patient, white patient", WAITING: "red patient"}, money=0)
    assert "You have no red patient on b1" in game.reason("treat b1 red-patient white-doctor")
    assert "is not a patient" in game.reason("treat b1 white-doctor white-doctor")
    assert "not in pre-admissions" in game.reason(f"treat {WAITING} red-patient white-doctor")
    assert "one patient a round" in game.play(TREAT).reason(TREAT)
