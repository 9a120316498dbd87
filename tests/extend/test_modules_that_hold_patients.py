"""A hospice holds two patients, who pay $8 each as Patient Care ends."""

import pytest

import clinicplay
from clinicplay import extend as x
from clinicplay.clinic.expansions.registry import unregister
from hospice import Hospice, HospiceTile
from small_clinics import START, WAITING, clinic

TILES = START | {"a2": "hospice"}


@pytest.fixture(autouse=True)
def known():
    x.register(Hospice)
    yield
    unregister(Hospice.name)


def test_two_patients_of_any_service_may_stay_and_a_third_may_not():
    people = {WAITING: ["white patient", "red patient"], "cardiology pre-admissions": ["yellow patient"]}
    position = clinic(people, "hospice", tiles=TILES)
    assert position.destinations("yellow patient", "cardiology pre-admissions")["a2"] == 2
    game = clinicplay.new_game("clinic", position=position, seed=1)
    game.play("move yellow-patient cardiology-pre-admissions a2")
    game.play("move red-patient psychiatry-pre-admissions a2")
    crowded = game.copy()
    crowded.play("move white-patient psychiatry-pre-admissions a2")
    with pytest.raises(clinicplay.IllegalMove, match="only 2 patients"):
        crowded.play("done")
    game.play("done")
    game.play("done")
    assert [event.changes["money"] for event in game.log if event.rule == "HOS-2"] == [8, 8]


def test_a_mistyped_capacity_is_refused(monkeypatch):
    unregister(Hospice.name)
    monkeypatch.setattr(HospiceTile, "holds", {"patient": 2})
    with pytest.raises(x.BrokenExpansion, match=r"HospiceTile\.holds should give a whole number for any of patients"):
        x.register(Hospice)
    monkeypatch.undo()
    x.register(Hospice)


def test_the_check_names_the_rules_that_never_came_into_play():
    report = x.check(Hospice, games=1, rules={"rounds": 1, "hospice_price": 99, "starting_money": 9})
    assert "never came into play" in repr(report) and "HOS-2 and HOS-3." in repr(report)
    assert "HOS-2" not in repr(x.check(Hospice, games=3))


@pytest.mark.parametrize(("goal", "round"), [("income", 1), ("worth", 1), ("game", 3), ("game", 6)])
def test_the_planner_fills_it(goal, round):
    position = clinic({WAITING: ["red patient"] * 3}, "hospice", tiles=TILES, round=round)
    best = clinicplay.plan(position, goal)
    # Two walk 2 each. There is no doctor.
    assert (best.income, best.time) == (16, 4)
