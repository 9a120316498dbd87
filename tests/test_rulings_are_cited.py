"""Where one of our rulings decides, the event or the refusal says so, and doesn't borrow the rulebook's authority."""

from typing import NamedTuple

import pytest

from clinic_script import WAITING, at_care, at_move, new, setting_up
from clinicplay.games import NAMES, kind_of
from duels import board_game, card_game, meeting
from ruling_scenes import (
    ADDICT,
    ANGRY,
    ASSISTANT,
    HURRY,
    PHYSIO,
    PILLS,
    TWO_WHITES,
    WORKAHOLIC,
    ZOMBIES,
    about_to_draw,
    about_to_park,
    admitting,
    before_the_last_step_of_turn_200,
    building,
    cited,
    clinic,
    duel,
    eye_spy,
    one_artifact_from_the_clinch,
    outcome,
)


class Moment(NamedTuple):
    """`scene` makes a game from a rule set. `move` then plays differently if the setting is `other`."""

    other: object
    scene: object
    move: str | None = None
    """None if the setup itself differs."""


ANGRY_AND_NURSE = {"b1": "disgruntled patient, nurse"}
MOMENTS = {
    "starting_room_must_work": Moment(
        False, clinic(setting_up, moves="build psychiatry-hub a1"), "build treatment-room c3"
    ),
    "admin_in_last_round": Moment(True, clinic(at_care, round=6, moves="done"), "buy-popularity 0"),
    "conveyor_price_per_floor": Moment(
        1, clinic(at_move, None, {"a1+1": "triage"}, then=building), "build conveyor a1 a1+1"
    ),
    "rim_parking": Moment(False, clinic(at_move, then=about_to_park), "park d3-east"),
    "admitting_needs_hub": Moment(True, clinic(new, then=admitting), "admit cardiology"),
    "moves_per_person": Moment(
        3, clinic(at_move, {"a1": "nurse"}, moves="move nurse a1 b1; move nurse b1 a1"), "move nurse a1 b1"
    ),
    "popularity_below_zero": Moment(False, clinic(at_care, {"b1": "red patient"}, moves="done"), "buy-popularity 0"),
    "blue_capsule_reach": Moment(
        "land-exactly",
        clinic(at_move, {"outside": "nurse"}, expansions=PILLS, time=9, moves="move nurse outside b1"),
        "done",
    ),
    "elder_room_orderlies": Moment(0, clinic(at_move, {"c1": "orderly"}, expansions=PILLS), "move orderly c1 b1"),
    "popularity_elder_is_due": Moment(
        "at-once",
        clinic(
            at_care,
            {"b1": "red doctor, red patient"},
            expansions=PILLS,
            popularity=9,
            moves="treat b1 red-patient red-doctor; done",
        ),
        "buy-popularity 1",
    ),
    "pink_capsule_bought": Moment(
        "any-time", clinic(at_move, {"b1": "addict"}, expansions=ADDICT), "buy-pink-capsule a1"
    ),
    "addict_bonus_paid": Moment(
        "once-a-round",
        clinic(
            at_care,
            {"b1": f"addict, white doctor, white doctor, {TWO_WHITES}"},
            expansions=ADDICT,
            moves="treat b1 white-patient white-doctor",
        ),
        "treat b1 white-patient white-doctor",
    ),
    "massage_earns_addict_bonus": Moment(
        True, clinic(at_care, {"b1": "addict, physiotherapist, white patient"}, expansions=ADDICT + PHYSIO), "massage"
    ),
    "addict_spoils_privacy": Moment(
        False,
        clinic(at_care, {"b1": "addict, lively elder, nurse, orderly"}, expansions=ADDICT + PILLS, blue_capsule=True),
        "treat-elder b1",
    ),
    "destination_is_met": Moment(
        False, clinic(at_move, {WAITING: "disgruntled patient", "b1": "white patient"}, expansions=ANGRY), HURRY
    ),
    "exempt_at_destination": Moment(
        "all", clinic(at_move, {WAITING: "disgruntled patient", "b1": "nurse, nurse"}, expansions=ANGRY), HURRY
    ),
    "listener_stands": Moment(
        "with-the-patient",
        clinic(at_care, {"b1": "disgruntled patient", "a1": "nurse"}, expansions=ANGRY),
        "hear b1 nurse a1",
    ),
    "unheard_patient": Moment(
        "leaves",
        clinic(at_care, ANGRY_AND_NURSE, expansions=ANGRY, moves="done"),
        "buy-popularity 0",
    ),
    "heard_patient_goes": Moment("to-the-reserve", clinic(at_care, ANGRY_AND_NURSE, expansions=ANGRY), "hear b1 nurse"),
    "assistant_uses_helipads": Moment(
        True,
        clinic(at_move, {"a1 south": "nursing assistant"}, {"c1+1": "helipad"}, expansions=ASSISTANT, round=2),
        "move nursing-assistant a1-south c1",
    ),
    "assistant_listens": Moment(
        "beside-a-nurse",
        clinic(at_care, {"b1": "disgruntled patient, nursing assistant", "a1": "nurse"}, expansions=ANGRY + ASSISTANT),
        "hear b1 nursing-assistant",
    ),
    "diverted_white_is_replaced": Moment(
        True, clinic(new, expansions=PHYSIO, then=about_to_draw), "draw white-patient"
    ),
    "unlisted_severity": Moment(
        3, clinic(at_care, {"b1": "addict"}, expansions=ADDICT + PHYSIO, moves="done"), "buy-popularity 0"
    ),
    "workaholic_is_paid": Moment(
        "as-a-red-doctor", clinic(at_care, {"a1": "workaholic doctor"}, expansions=WORKAHOLIC), "done"
    ),
    "zombie_moves": Moment("up-to-one-step", clinic(at_move, {"b2": "zombie"}, expansions=ZOMBIES), "done"),
    "doctor_power": Moment(6, duel(card_game, moves="ready"), "roll 4"),
    "tie": Moment("doctor", duel(card_game, moves="ready, roll 4, roll 4, pass"), "pass"),
    "damage": Moment(
        "cards",
        duel(card_game, "fitz-kreiner", moves="ready, roll 9, roll 1, pass, lay fitz-kreiner, done, pass"),
        "pass",
    ),
    "ability_adds_power": Moment(True, duel(card_game, "tardis-stellarium"), "use tardis-stellarium"),
    "laying": Moment("doctor-first", duel(card_game, moves="ready, roll 9"), "roll 1"),
    "stop_at_clinch": Moment(True, duel(one_artifact_from_the_clinch), "roll 1"),
    "reaching": Moment("entry", duel(board_game, steps=10, moves="ready, roll 1, roll 1"), "move f10"),
    "guard_must_be_beaten": Moment(False, duel(meeting, "e10", tie="lost", moves="roll 4"), "roll 4"),
    "retreat": Moment("edge", duel(meeting, "e6", moves="roll 1, roll 9"), "roll 9"),
    "tardis_cards": Moment("all-go", duel(eye_spy)),
    "turn_limit": Moment(201, before_the_last_step_of_turn_200, "move e9"),
    "out_of_time": Moment("sabbath", before_the_last_step_of_turn_200, "move e9"),
    "forced_moves": Moment(True, duel(board_game, moves="ready, roll 1, roll 1"), "stay"),
    "room_placing": Moment("chosen", duel(eye_spy)),
    "room_row": Moment(3, duel(eye_spy)),
}


RULINGS = {
    key: about.rule
    for name in NAMES
    for key, about in kind_of(name).rule_set.settings().items()
    if about.provenance == "ruling"
}


def test_every_ruling_with_a_setting_has_its_moment():
    assert MOMENTS.keys() == RULINGS.keys()


@pytest.mark.parametrize("key", RULINGS)
def test_where_the_other_reading_would_play_differently_the_ruling_is_cited(key):
    other, scene, move = MOMENTS[key]
    ours, told = outcome(scene({}), move)
    theirs, told_them = outcome(scene({key: other}), move)
    assert ours != theirs, "the two readings play alike here"
    assert (RULINGS[key], "ruling") in [(each.rule, each.provenance) for each in told]
    assert "ruling" not in [each.provenance for each in told_them if each.rule == RULINGS[key]]


WITHOUT_A_RULING = {
    "parking inside the board": (clinic(at_move, then=about_to_park), "park c3|d3"),
    "admitting with the hub": (clinic(new, then=admitting), "admit psychiatry"),
    "a bedded patient with no zombie near": (clinic(at_move, {"b1": "white patient"}), "pause white-patient b1 a1"),
    "a third patient with no workaholic": (
        clinic(at_move, {"b1": TWO_WHITES, WAITING: "white patient"}),
        f"move white-patient {WAITING} b1",
    ),
    "a patient whom nobody could treat": (clinic(at_care, {"b1": "white doctor, red patient"}), "done"),
    "two steps on a 10": (duel(board_game, moves="ready, roll 10, roll 1"), "move e3"),
}


@pytest.mark.parametrize("case", WITHOUT_A_RULING)
def test_what_the_rulebook_decides_is_still_the_rulebooks(case):
    scene, move = WITHOUT_A_RULING[case]
    assert {provenance for _, provenance in cited(scene({}), move)} == {"rulebook"}


def test_an_event_that_cites_a_ruling_keeps_the_rule_that_it_reads():
    event = new().choose("admit").exactly("admit cardiology").game.log[-1]
    assert (event.rule, event.main, event.rules) == ("ADMIT-6", "ADMIT-3", ("ADMIT-6", "ADMIT-3"))


def test_a_fee_that_the_user_changed_is_theirs():
    script = at_care({"b1": "white doctor, white patient"}, rules={"patient_fees": (9, 12, 20, 32)})
    assert cited(script.game, "treat b1 white-patient white-doctor") == [("CARE-3", "yours")]


def test_the_help_on_a_tile_is_as_sure_as_its_least_sure_number():
    rules = new().state.rules
    assert [rules.mark_of_rule(rule) for rule in ("BUILD-16", "PAY-4", "CARE-4")] == ["assumed", None, None]
