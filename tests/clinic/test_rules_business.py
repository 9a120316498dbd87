"""Patient Care, Expenses and Popularity. The three starting modules cost $3 of upkeep."""

import pytest

from clinic_script import OPERATING_ROOM, SECOND_ROOM, WAITING, Gains, at_care, rule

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
@pytest.mark.parametrize(
    ("doctor", "patient", "nurses"),
    [("white", "yellow", 1), ("yellow", "red", 2), ("white", "red", 3), ("red", "orange", 1), ("red", "white", 3)],
)
def test_a_nurse_for_each_level_in_either_direction(doctor, patient, nurses):
    pair, treat = f"{doctor} doctor, {patient} patient", f"treat b1 {patient}-patient {doctor}-doctor"
    assert at_care({"b1": pair + ", nurse" * nurses}).refusal(treat) is None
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


@rule("CARE-6")
def test_outpatient_services_need_no_nurses_and_halve_the_fee_before_gardens():
    game = at_care({"a2": "white doctor, red patient"}, {"a2": "outpatient services", "a3": "garden"})
    assert game.gains("treat a2 red-patient white-doctor").money == 16 + 2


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
    game = at_care({"a1": f"{who}, {who}"}, SECOND_ROOM)
    assert game.gains("done").money == -2 * salary - 5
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
@pytest.mark.parametrize(
    ("people", "upkeep"), [({"a1": "orderly"}, 5), ({"c1": "orderly"}, 2), ({"c1": "orderly", "b2": "orderly"}, 0)]
)
def test_an_orderly_in_a_supply_room_saves_three_of_upkeep_and_nothing_else(people, upkeep):
    assert at_care(people, SECOND_ROOM).gains("done").money == -upkeep - len(people)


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


@rule("PAY-7", "POP-2")
def test_staff_are_dismissed_until_salaries_can_be_paid_and_unpaid_upkeep_costs_popularity():
    game = at_care({"a1": "red doctor, yellow doctor, nurse", "b1": "white patient"}, money=3).play("done")
    assert game.refusal("done") == game.refusal("dismiss white-patient b1") == "PAY-7"
    game.play("dismiss nurse a1; dismiss red-doctor a1")
    # $2 of salary leaves $1 for $3 of upkeep.
    assert game.tracks() == Gains(money=0, popularity=-2)
    assert (game.at("a1"), len(game.p1.cars)) == (["yellow-doctor"], 2)


@rule("PAY-7")
def test_nobody_is_dismissed_when_the_salaries_can_just_be_paid():
    game = at_care({"a1": "yellow doctor"}, money=2).play("done")
    assert (game.state.phase, game.tracks()) == ("Popularity", Gains(popularity=-3))


@rule("CARE-1", "PAY-7")
def test_a_refusal_says_who_is_missing_or_taken():
    game = at_care({"b1": "white doctor, white patient, white patient", WAITING: "red patient"}, money=0)
    assert "You have no red patient on b1" in game.reason("treat b1 red-patient white-doctor")
    assert "is not a patient" in game.reason("treat b1 white-doctor white-doctor")
    assert "not in pre-admissions" in game.reason(f"treat {WAITING} red-patient white-doctor")
    assert "one patient a round" in game.play(TREAT).reason(TREAT)
    assert at_care({"a1": "nurse"}, money=0).play("done").refusal("dismiss orderly a1") == "PAY-7"
