"""A page that stores entries takes up another tab's before it makes its own, and says so."""

import json

from page_driver import Driver


def two_tabs(address):
    first = Driver(address)
    return first, Driver(address, first.storage)


def test_both_tabs_people_stand_in_the_calculators_room():
    first, second = two_tabs("#business")
    second.click("Add white patient in room A")
    first.click("Add white doctor in room A")
    assert "Another tab" in first.notices
    assert json.loads(first.storage["business"])["rooms"][0]["people"] == ["white-patient", "white-doctor"]
    first.click("Add nurse in room A")
    assert not first.notices


def test_a_tap_on_a_room_that_another_tab_removed_changes_nothing():
    first, second = two_tabs("#business")
    second.click("Remove room A")
    first.click("Add nurse in room A")
    assert "Another tab" in first.notices and json.loads(first.storage["business"])["rooms"] == []


def test_a_page_that_was_left_has_the_other_tabs_entries_on_return():
    first, second = two_tabs("#physiotherapist")
    first.go("#home")
    second.click("Add red patient: Player 1")
    first.go("#physiotherapist")
    first.click("Add white patient: Player 2")
    boards = json.loads(first.storage["physiotherapist"])["boards"]
    assert [board["patients"] for board in boards] == [{"red": 1}, {"white": 1}]


def test_a_what_if_question_keeps_both_tabs_fields():
    first, second = two_tabs("#what-if")
    second.fill("Seed", 77)
    first.fill("Games of each variant", 12)
    question = json.loads(first.storage["what-if:sabbath-days"])
    assert (question["seed"], question["games"]) == (77, 12) and "Another tab" in first.notices


def test_the_lab_says_where_another_tabs_position_has_gone():
    first, second = two_tabs("#movement-lab")
    second.click("New")
    first.fill("Open a sample", first.html.select("[aria-label='Open a sample'] option")[-1]["value"])
    assert "Another tab was showing “My clinic”" in first.notices
