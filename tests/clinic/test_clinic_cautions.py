"""Warnings come before plainly costly steps, and not before sound ones."""

import pytest

import clinicplay
from clinicplay.clinic.positions.auto_parking import car_move
from clinicplay.clinic.positions.file import PositionFile
from clinicplay.clinic.settings.complete import ClinicRules
from clinicplay.core.moves import Move
from clinicplay.public.position import Position
from clinicplay.solvers.clinic import care
from clinicplay.solvers.clinic.cautions import cautions
from clinicplay.solvers.clinic.oversights import in_safe_order

TILES = {"a1": "psychiatry hub", "b1": "treatment room", "c1": "supply room"}
WAITING = "psychiatry pre-admissions"


def game_with(people, *moves, rules=None, revision=2, **keys):
    file = PositionFile.of({"entrances": ["a1 south"], "tiles": TILES, "people": people, **keys})
    game = clinicplay.new_game("clinic", position=Position(file, ClinicRules()), rules=rules, revision=revision, seed=1)
    for move in moves:
        game.play(move)
        while car := car_move(game.state):
            game.play(car)
    return game


def best_care(state):
    return care.best_care(state).moves


def warned(game, move="done"):
    before = game.state.snapshot()
    found = dict(cautions(game.state, Move.parse(move), best_care))
    assert game.state.snapshot() == before
    return found


def test_a_red_patient_who_cannot_be_treated_is_about_to_die():
    found = warned(game_with({"b1": ["white doctor", "nurse", "red patient"]}))
    assert found == {"ADMIN-6": "The red patient on b1 will go untreated and die, costing 5 Popularity."}


def test_patients_who_look_alike_are_counted():
    found = warned(game_with({"b1": ["white doctor", "red patient", "red patient"]}))
    assert found == {"ADMIN-6": "2 red patients on b1 will go untreated and die, costing 5 Popularity each."}


def test_a_donor_who_has_company_is_about_to_give_no_blood():
    people, blood = {"a1": ["nurse"], "b1": ["white doctor"]}, ["blood-transfusion"]
    game = game_with(people, "give-blood nurse a1 a1", expansions=blood)
    assert warned(game) == {}
    game.play("move white-doctor b1 a1")
    assert warned(game) == {"BLD-3": "The nurse on a1 is not alone, so will give no blood."}


def test_nothing_is_said_of_a_red_patient_who_can_be_treated_or_an_orange_one_who_waits():
    assert warned(game_with({"b1": ["orange doctor", "nurse", "red patient"], WAITING: ["orange patient"]})) == {}


def test_in_the_last_round_every_patient_left_costs():
    found = warned(game_with({WAITING: ["yellow patient"]}, round=6))
    assert found == {
        "SCORE-5": "The yellow patient in Psychiatry pre-admissions will go untreated, costing 4 Popularity."
    }


def test_expenses_are_set_against_the_income_to_come():
    # A white doctor's $1 and three modules make $4.
    assert warned(game_with({"b1": ["white doctor"]}, money=1, popularity=2)) == {
        "PAY-7": "Expenses will be $4, and you will have $1: the debt will cost 2 Popularity."
    }
    assert warned(game_with({"b1": ["white doctor", "white patient"]}, money=0, popularity=2)) == {}
    assert warned(game_with({"b1": ["white doctor"]}, money=4, popularity=2)) == {}


def test_a_debt_that_is_forgiven_needs_no_warning_but_revision_1_dismisses():
    assert warned(game_with({"b1": ["white doctor"]}, money=0)) == {}
    assert "dismiss" in warned(game_with({"b1": ["white doctor"]}, money=0, revision=1))["PAY-7"]


def test_an_elder_needs_his_capsule():
    people, pills = {"b1": ["nurse", "orderly", "lively elder"]}, ["little-blue-pills"]
    assert list(warned(game_with(people, expansions=pills))) == ["LBP-29"]
    assert warned(game_with(people, expansions=pills, blue_capsule=True)) == {}


def test_ending_patient_care_too_soon():
    game = game_with({"b1": ["red doctor", "red patient"]}, "done")
    assert list(warned(game)) == ["ADMIN-6", "CARE-1"]
    assert "$32" in warned(game)["CARE-1"]


def test_declining_haste_is_a_fair_choice():
    assert warned(game_with({"b1": ["nurse", "white patient"]}, "done", expansions=["disgruntled-patients"])) == {}


def test_forgoing_the_cure():
    game = game_with({"b1": ["white doctor", "addict"]}, "done", expansions=["clinic-addict"], pink_capsule="carried")
    assert list(warned(game)) == ["ADD-21"]


def test_admitting_a_red_patient_without_a_room_of_that_service():
    moves = ("done", "done", "buy-popularity 0", "choose admit")
    game = game_with({}, *moves, rules={"patient_bag_1p": (0, 0, 0, 20), "starting_patients": 2})
    assert list(warned(game, "admit cardiology")) == ["ADMIN-6"]
    assert warned(game, "admit psychiatry") == {}


def test_spending_in_the_last_action_what_expenses_will_need():
    # $9 less $3 of upkeep leaves $6. A $2 room leaves $4 for $4 of upkeep; a $5 helipad leaves $1 for $3.
    moves = ("done", "done", "buy-popularity 0", "choose hire", "done", "choose hire", "done", "choose build")
    game = game_with({}, *moves, money=9, popularity=5)
    assert warned(game, "build treatment-room a2") == {}
    assert list(warned(game, "build helipad a1+1")) == ["PAY-7"]


def test_an_orderly_with_no_supply_room_of_its_own_would_leave():
    game = clinicplay.new_game("clinic", players=1, seed=1)
    for move in ("ready-made", None, "choose hire", "hire orderly", "done", "choose hire"):
        if move == "hire orderly":
            assert "HIRE-5" not in warned(game, move)
        game.play(move or next(m for m in game.state.legal_moves() if m[1] != "orderly"))
        while car := car_move(game.state):
            game.play(car)
    assert "one will leave after Move, unless you build one" in warned(game, "hire orderly")["HIRE-5"]


def test_a_cure_forfeits_the_massage_which_is_listed_first():
    people = {"b1": ["white doctor", "physiotherapist", "white patient"]}
    game = game_with(people, "done", expansions=["physiotherapist"])
    assert warned(game, "treat b1 white-patient white-doctor") == {
        "PHY-11": "This forfeits $5. A massage comes before any other treatment. "
        "Do this first: Massage the white patient on b1 with a Physiotherapist ($5)."
    }
    assert warned(game, "massage") == {}
    assert [move.verb for move in in_safe_order(game.state)] == ["massage", "treat"]


def test_choosing_between_two_patients_for_one_doctor_forfeits_nothing():
    game = game_with({"b1": ["white doctor", "nurse", "white patient", "yellow patient"]}, "done")
    assert warned(game, "treat b1 white-patient white-doctor") == {}


def test_a_patient_left_outside_while_a_doctor_is_idle():
    found = warned(game_with({"a1": ["white doctor", "nurse"], WAITING: ["yellow patient"]}))
    assert found == {
        "CARE-1": "The yellow patient in Psychiatry pre-admissions could be treated on b1 for $12, "
        "and the white doctor on a1 has nobody to treat."
    }


def test_a_patient_in_a_room_while_the_doctor_is_next_door():
    assert "on b1 for $8" in warned(game_with({"a1": ["white doctor"], "b1": ["white patient"]}))["CARE-1"]


@pytest.mark.parametrize(
    "people",
    [
        {"a1": ["white doctor"], WAITING: ["yellow patient"]},
        {"b1": ["white doctor", "white patient"], WAITING: ["white patient"]},
        {"a1": ["white doctor"], "cardiology pre-admissions": ["white patient"]},
        {"a1": ["white doctor"], "b1": ["orange patient", "orange patient"], WAITING: ["white patient"]},
    ],
    ids=["no nurse", "the doctor is busy", "no room of its service", "no free bed"],
)
def test_nothing_is_said_of_a_patient_who_could_not_be_treated(people):
    assert warned(game_with(people)) == {}


def test_one_idle_doctor_is_promised_to_one_patient():
    game = game_with({"a1": ["white doctor", "nurse"], WAITING: ["white patient", "yellow patient"]})
    (caution,) = cautions(game.state, Move.parse("done"), best_care)
    assert "$12" in caution.text


def test_whoever_a_zombie_would_kill_is_named():
    game = game_with({"a1": ["zombie"], "b1": ["nurse", "white patient"]}, "move zombie a1 b1", expansions=["zombies"])
    assert warned(game) == {
        "ZMB-6": "If Move ends like this, you lose the nurse on b1 and the white patient on b1, costing 5 Popularity."
    }
