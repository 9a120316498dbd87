"""Nursing Assistant. The hub is on a1, and the treatment room on b1."""

from functools import partial

import pytest

import clinic_script
from clinic_script import CARDIOLOGY_UPSTAIRS, OPERATING_ROOM, SECOND_ROOM, Gains, example, rule

new, at_move, at_care = (
    partial(start, expansions=["nursing-assistant"])
    for start in (clinic_script.new, clinic_script.at_move, clinic_script.at_care)
)
HELPER = "nursing-assistant"
TREAT = "treat b1 orange-patient white-doctor"


@rule("NA-2")
def test_each_player_starts_with_one_on_the_entrance_and_its_car():
    game = new(2)
    assert [(game.at("a1-south", seat), len(game.state.players[seat].cars)) for seat in ("p1", "p2")] == [
        ([HELPER], 2)
    ] * 2


@rule("NA-4", "NA-6", "NA-A5")
@pytest.mark.parametrize(("keys", "time"), [({}, 3), ({"conveyors": ["a1", "c1"]}, 1)])
def test_it_must_step_in_at_the_usual_time_even_with_no_nurse(keys, time):
    game = at_move({"a1 south": HELPER}, **keys)
    assert game.refusal("done") == "NA-A5"
    assert game.gains(f"move {HELPER} a1-south c1; done").time == time


@rule("NA-7", "FIG-5")
def test_it_fits_in_any_module_but_does_not_stay_in_the_open():
    game = at_move({"a1": HELPER, "a2": "red doctor"}, {"a2": "laboratory"})
    assert game.refusal(f"move {HELPER} a1 b2") == "FIG-5"
    assert game.play(f"move {HELPER} a1 a2").refusal("done") is None


@rule("NA-5", "NA-A4")
def test_it_walks_with_one_nurse_for_the_time_of_one():
    game = at_move({"a1 south": HELPER, "outside": "nurse, nurse"})
    assert game.gains(f"pair {HELPER} a1-south b1; move nurse outside b1; done").time == 2 + 2
    assert game.at("b1") == ["nurse", "nurse", HELPER]
    assert at_move({"a1": f"{HELPER}, white doctor", "b1": "nurse"}).refusal(f"pair {HELPER} a1 b1") == "NA-5"


@rule("NA-A4")
def test_they_can_meet_share_some_steps_and_part():
    game = at_move({"a1 south": HELPER, "a2": "nurse"}, SECOND_ROOM | CARDIOLOGY_UPSTAIRS)
    meet, part = f"move {HELPER} a1-south a1; move nurse a2 a1", f"move nurse c1 c1+1; move {HELPER} c1 b1"
    assert game.gains(meet, f"pair {HELPER} a1 c1", part, "done").time == 2 + 2 + 2


@rule("NA-3", "NA-8", "NA-A2")
@pytest.mark.parametrize("elsewhere", [{}, {"a1": "nurse"}])
@example("NA-X1b")
def test_it_is_no_help_without_a_nurse_in_the_team(elsewhere):
    game = at_care({"b1": f"white patient, yellow doctor, {HELPER}"} | elsewhere)
    assert game.refusal("treat b1 white-patient yellow-doctor") == "CARE-2"
    assert "only in a team with a real nurse" in game.reason("treat b1 white-patient yellow-doctor")
    assert game.refusal(f"move {HELPER} b1 a1") == (None if elsewhere else "NA-3")


@rule("NA-8", "NA-A2")
def test_it_counts_once_and_only_beside_a_nurse_who_is_free():
    game = at_care({"b1": f"orange patient, red patient, white doctor, white doctor, nurse, {HELPER}"})
    assert game.refusal("treat b1 red-patient white-doctor") == "CARE-2"
    game = at_care({"b1": f"orange patient, yellow patient, white doctor, white doctor, nurse, {HELPER}"})
    assert game.play(TREAT).refusal("treat b1 yellow-patient white-doctor") == "CARE-2"


@rule("NA-8", "NA-9", "NA-11", "NA-A1")
@example("NA-X1a")
def test_it_helps_three_teams_in_two_rooms_and_pays_for_the_walk():
    people = {
        "b1": f"orange patient, orange patient, white doctor, white doctor, nurse, nurse, {HELPER}",
        "a2": "red patient, white doctor, nurse",
    }
    game = at_care(people, OPERATING_ROOM | {"d3": "triage"})
    assert game.refusal("treat a2 red-patient white-doctor") == "CARE-2"
    rounds = game.gains(TREAT, TREAT, f"move {HELPER} b1 a2; treat a2 red-patient white-doctor")
    assert rounds == Gains(money=20 + 20 + 32, time=2)  # triage is for Move only
    assert game.refusal(f"move {HELPER} a2 b1") is None


@rule("NA-10", "NA-A4")
def test_nobody_else_moves_during_patient_care():
    game = at_care({"a1": f"nurse, {HELPER}"})
    assert game.refusal("move nurse a1 b1") == "NA-10"
    assert game.refusal(f"pair {HELPER} a1 b1")


@rule("NA-12", "NA-15", "NA-A3", "NA-A8")
@pytest.mark.parametrize("nurses", [0, 1, 3])
@example("NA-X2")
def test_its_salary_and_score_are_the_number_of_nurses_however_idle(nurses):
    game = at_care({"a1": HELPER + ", nurse" * nurses}, round=6).finish()
    assert (game.under("NA-12").money, game.under("PAY-2").money) == (-nurses, -nurses)
    assert (game.under("NA-15").popularity, game.p1.popularity) == (nurses, 2 * nurses)


@rule("NA-12", "PAY-7")
def test_it_stays_when_salaries_cannot_be_paid():
    game = at_care({"a1": f"{HELPER}, nurse, nurse"}, money=3, popularity=9).next_round()
    assert (game.at("a1-south"), game.p1.popularity) == ([HELPER], 9 - (2 + 2 + 3 - 3))


@rule("NA-13", "NA-14", "NA-A5", "NA-A6")
def test_in_admin_it_returns_to_an_entrance_for_nothing_and_its_car_stays():
    game = at_care({"c1": HELPER}, cars=["d3 north"]).next_round()
    assert (game.at("a1-south"), game.p1.time, game.p1.cars) == ([HELPER], 0, ("d3-north",))
    assert game.until("Move").refusal("done") == "NA-A5"


@rule("NA-13", "NA-A6")
@pytest.mark.parametrize(("reading", "time"), [({}, 2), ({"assistant_uses_helipads": True}, 1)])
def test_it_comes_back_in_by_any_entrance_but_not_by_a_helipad(reading, time):
    game = at_care(
        {"c1": HELPER}, {"c1+1": "helipad", "d1": "treatment room"}, entrances=["a1 south", "d1 east"], rules=reading
    )
    assert game.next_round().until("Move").gains(f"move {HELPER} a1-south c1; done").time == time


@rule("MOVE-11", "NA-5")
def test_its_walks_come_to_an_end():
    game = at_move({"a1": f"nurse, {HELPER}"})
    assert game.refusal("pair nurse a1 b1") == game.refusal(f"pair {HELPER} b1 a1") == "NA-5"
    assert game.play(f"pair {HELPER} a1 b1; pair {HELPER} b1 a1").refusal(f"pair {HELPER} a1 b1") == "MOVE-11"
    assert game.play(f"done; move {HELPER} a1 b1").refusal(f"move {HELPER} b1 a1") == "MOVE-11"
