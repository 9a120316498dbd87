"""A number that the rulebook doesn't give is marked where it decides, and nowhere else."""

from collections import Counter

import pytest

from clinic_script import CARDIOLOGY_UPSTAIRS, at_move, new
from clinicplay.core.catalogue import all_rules


def provenance(game, move):
    """That of the move's own event, and not of the car that follows it."""
    return game.exactly(move).game.timeline.current.events[0].provenance


def test_all_but_eight_of_the_base_rules_are_the_rulebooks():
    rules = [rule for rule in all_rules().values() if rule.topic == "Clinic base game"]
    assert Counter(rule.provenance for rule in rules) == {"rulebook": 102, "ruling": 5, "assumed": 2, "reported": 1}


@pytest.mark.parametrize(
    ("action", "move", "mark"),
    [
        ("build", "build entrance a1-west", "assumed"),
        ("build", "build helipad a1+1", "assumed"),
        ("build", "build garden b2", "assumed"),
        ("build", "build parking b2", "assumed"),
        ("build", "build supply-room a2", "reported"),
        ("build", "build conveyor a1 c1", "rulebook"),
        ("hire", "hire doctor 1", "rulebook"),
        ("hire", "hire doctor 2", "assumed"),
        ("hire", "hire nurse", "assumed"),
        ("hire", "hire orderly", "rulebook"),
    ],
)
def test_a_price_carries_its_own_mark(action, move, mark):
    assert provenance(new().choose(action), move) == mark


def test_a_refusal_is_assumed_only_when_the_price_is_the_reason():
    game = at_move(money=3).choose("build")
    assert game.game.refusal("build helipad a1+1").provenance == "assumed"
    assert game.game.refusal("build helipad b2").provenance == "rulebook"
    assert game.game.refusal("build entrance a3-north").provenance == "rulebook"


@pytest.mark.parametrize("price", [4, 5])
def test_a_price_that_the_owner_entered_is_theirs_even_if_it_is_ours_too(price):
    assert provenance(new(rules={"helipad_price": price}).choose("build"), "build helipad a1+1") == "yours"


def test_final_scoring_marks_only_the_points_for_rooms():
    log = at_move({"a1": "nurse"}, CARDIOLOGY_UPSTAIRS, round=6, time=3).finish().game.log
    marks = {event.rule: event.provenance for event in log if event.rule in ("SCORE-2", "SCORE-3", "SCORE-6")}
    assert marks == {"SCORE-2": "rulebook", "SCORE-3": "reported", "SCORE-6": "rulebook"}
