"""The Physiotherapist. The treatment room on b1 is Psychiatry's."""

from functools import partial

import pytest

import clinic_script
from clinic_script import HOUSE_RULES, OPERATING_ROOM, WAITING, Gains, example, rule
from clinicplay.clinic.expansions.physiotherapist import Contender, entitlement, severity
from clinicplay.clinic.settings.complete import ClinicRules

new, at_move, at_care = (
    partial(start, expansions=["physiotherapist"])
    for start in (clinic_script.new, clinic_script.at_move, clinic_script.at_care)
)
ORTHOPEDICS_UPSTAIRS = {"b1+1": "orthopedics hub", "c1+1": "treatment room"}
LIMPING = "orthopedics-pre-admissions"


def rules():
    return ClinicRules().changed(HOUSE_RULES)


@rule("PHY-2", "PHY-7", "PHY-A3")
@pytest.mark.parametrize("players", [1, 2])
@example("PHY-X1", "PHY-X2")
def test_a_small_game_opens_the_queue_empty_with_no_hubs_and_no_draws_of_its_own(players):
    game = new(players).choose("build")
    assert (game.queue("orthopedics"), game.refusal("build orthopedics-hub a3")) == ([], "SET-2")
    game.play(*["done"] * players, *["draw yellow-patient"] * (players + 1))
    assert game.queue("orthopedics") == []


@rule("PHY-A3", "PHY-A4")
def test_with_three_players_the_queue_has_its_own_draws_and_setup_diverts_nobody():
    game = new(3)
    assert list(game.state.queues.values()) == [("white-patient",)] * 4
    game.choose("build").play("done; done; done", *["draw yellow-patient"] * 3, "draw red-patient")
    assert game.queue("orthopedics") == ["white", "red"]


@rule("PHY-5", "PHY-6", "PHY-A2")
def test_whites_go_to_orthopedics_unreplaced_until_it_is_full():
    game = new().play("choose build; done; choose build; done")
    assert (game.queue("orthopedics"), game.queue("psychiatry")) == (["white"] * 4, ["white"])
    game.play("choose hire; done")
    assert (game.queue("orthopedics"), game.queue("psychiatry")) == (["white"] * 4, ["white"] * 2)


@rule("PHY-A2")
def test_under_the_other_reading_a_diverted_white_is_replaced():
    game = new(rules={"diverted_white_is_replaced": True})
    game.play("choose build; done; draw white-patient; draw red-patient; draw orange-patient")
    assert (game.queue("orthopedics"), game.queue("psychiatry")) == (["white"], ["white", "red"])


@rule("PHY-3")
@pytest.mark.parametrize(("players", "above"), [(1, "cardiology"), (2, "ophthalmology"), (4, "neurology")])
def test_nobody_is_shifted_into_or_out_of_orthopedics(players, above):
    game = new(players).choose("build").choose("admit")
    assert game.refusal(f"shift {above}-1 orthopedics-1") == game.refusal(f"shift orthopedics-1 {above}-1") == "PHY-3"
    assert game.refusal("shift orthopedics-1 orthopedics-2") is None


@rule("PHY-4")
def test_they_are_admitted_to_the_four_spaces_of_orthopedics_pre_admissions():
    game = at_move({LIMPING: "white patient, white patient, white patient"}).choose("build").choose("admit")
    assert (len(game.play("admit orthopedics").at(LIMPING)), game.refusal("admit orthopedics")) == (4, "ADMIT-5")


@rule("PHY-10", "PHY-A10")
@pytest.mark.parametrize(("players", "in_the_way"), [(1, None), (2, None), (3, "MOVE-8")])
@pytest.mark.parametrize("patient", ["white-patient", "yellow-patient"])
def test_in_a_small_game_an_orthopedics_patient_may_use_any_room(players, in_the_way, patient):
    game = at_move({LIMPING: patient}, OPERATING_ROOM, players=players)
    assert [game.refusal(f"move {patient} {LIMPING} {room}") for room in ("b1", "a2")] == [in_the_way] * 2


@rule("PHY-8", "PHY-9", "FIG-5")
@pytest.mark.parametrize(("keys", "time"), [({}, 2), ({"conveyors": ["a1", "b1"]}, 1)])
@example("PHY-X3")
def test_it_walks_as_usual_joins_two_doctors_and_is_no_doctor(keys, time):
    game = at_move({"a1 south": "physiotherapist", "b1": "red doctor, red doctor, white patient"}, **keys)
    assert game.refusal("done") == "FIG-5"
    assert game.gains("move physiotherapist a1-south b1; done").time == time
    assert game.options("treat") == []


@rule("PHY-11", "PHY-A8")
@pytest.mark.parametrize(
    ("players", "room", "patient", "in_the_way"),
    [
        (2, "b1", "white", None),
        (2, "b1", "yellow", "PHY-11"),
        (2, "a2", "white", "PHY-11"),
        (3, "b1", "white", "PHY-11"),
        (3, "c1+1", "white", None),
    ],
)
def test_a_massage_is_for_a_white_in_a_treatment_room(players, room, patient, in_the_way):
    game = at_care(
        {room: f"physiotherapist, {patient} patient"}, OPERATING_ROOM | ORTHOPEDICS_UPSTAIRS, players=players
    )
    assert game.refusal("massage") == in_the_way


@rule("PHY-11", "PHY-A7")
def test_one_massage_a_round_in_its_own_room_before_any_other_care():
    people = {"b1": "physiotherapist, white patient, white patient, white doctor"}
    assert at_care(people).play("massage").refusal("massage") == "PHY-A7"
    assert at_care(people).play("treat b1 white-patient white-doctor").refusal("massage") == "PHY-11"
    assert at_care({"a1": "physiotherapist", "b1": "white patient"}).refusal("massage") == "PHY-11"
    assert at_care({"b1": "white patient"}).refusal("massage") == "PHY-11"


@rule("PHY-12", "PHY-13")
def test_a_massage_pays_a_flat_five_and_the_cure_still_earns_its_bonuses():
    game = at_care({"b1": "physiotherapist, white patient, white doctor"}, {"b2": "garden"})
    assert (game.gains("massage"), len(game.p1.cars)) == (Gains(money=5), 3)
    assert game.gains("treat b1 white-patient white-doctor").money == 8 + 2


@rule("PHY-14", "PHY-24")
def test_it_is_paid_one_and_scores_five():
    assert at_care({"a1": "physiotherapist"}, round=6).finish().tracks() == Gains(money=50 - 1 - 3, popularity=5)


@rule("PHY-18", "PHY-19", "PHY-20", "PHY-A11", "INT-20")
def test_the_severity_of_each_sort_of_patient():
    each = {"white": 1, "yellow": 2, "orange": 3, "red": 4, "baby": 5, "burn-victim": 5, "unclassified": 5}
    each |= {"critical": 5, "disgruntled-patient": 0, "zombie": 0, "ghost": 0}
    assert {sort: severity(rules(), {sort: 1}) for sort in each} == each
    assert severity(rules(), {"yellow": 2, "baby": 1}) == 9


@rule("PHY-15", "PHY-16", "PHY-22")
@pytest.mark.parametrize("has_one", [False, True])
@example("PHY-X4")
def test_a_tie_goes_to_lower_popularity_and_then_to_the_later_turn(has_one):
    a = Contender("A", {"white": 1, "orange": 1}, 7, has_one=False)
    b = Contender("B", {"red": 1, "disgruntled-patient": 1}, 5, has_one)
    right = entitlement(rules(), [b, a])
    assert (right.contender, right.severity, right.may_hire) == (b, 4, not has_one)
    assert "least Popularity" in right.reason
    assert entitlement(rules(), [b, a._replace(popularity=5)]).contender.name == "A"
    assert entitlement(rules(), [a._replace(patients={"orange": 1}), b]).contender.name == "A"


@rule("PHY-15", "PHY-17", "PHY-A5")
def test_severity_is_totalled_over_the_whole_board_after_patients_worsen():
    game = at_care({"b1": "white patient, red patient", WAITING: "orange patient"}).until("Admin")
    assert game.game.log[-1].facts["severity"] == 2 + 4
    game = new(3).choose("admit", "p2").play("admit psychiatry").choose("admit", "p3").play("admit cardiology")
    assert game.until("Admin").game.to_move == "p1"


@rule("PHY-16", "PHY-A1", "PHY-A5")
def test_the_last_in_the_new_order_wins_a_full_tie_and_the_right_does_not_pass_on():
    game = new(3).until("Admin")
    assert (game.state.turn_order, game.game.to_move) == (("p3", "p1", "p2"), "p2")
    assert game.play("done").state.round == 2


@rule("PHY-1", "PHY-23", "PHY-A6", "PHY-A9")
def test_a_solo_player_hires_for_four_and_parks_and_the_hire_waits_on_the_entrance():
    game = at_care({WAITING: "orange patient"}).until("Admin")
    assert game.at("a1-south") == []
    assert game.gains("hire-physiotherapist") == Gains(money=-4)
    assert (game.state.round, game.at("a1-south"), len(game.p1.cars)) == (2, ["physiotherapist"], 2)


@rule("PHY-23", "PHY-A1")
def test_no_hire_without_the_money_or_a_place_to_park():
    poor = at_care(money=6).until("Admin")
    assert poor.refusal("hire-physiotherapist") == "PHY-23"
    assert str(poor.game.log[-1]).endswith("the right doesn't pass on. That costs $4, and you have $3.")
    assert at_care({"a1": ", ".join(["nurse"] * 21)}).until("Admin").refusal("hire-physiotherapist") == "CAR-1"


@rule("PHY-1", "PHY-21", "PHY-22")
def test_an_entitled_player_who_has_one_locks_the_others_out():
    game = new(2).choose("admit", "p2").play("admit psychiatry").until("Admin").play("hire-physiotherapist")
    game.until("Popularity").play("buy-popularity 0; buy-popularity 0")
    assert (game.state.round, "PHY-22" in game.cited()) == (3, True)
