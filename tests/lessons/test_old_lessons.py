"""Lessons that were written for release 1, and the places that learners had reached in ours."""

import json
from pathlib import Path

import pytest

import clinicplay
import command_line
from clinicplay.lessons.library import find, lesson_named, own_lesson
from clinicplay.lessons.staging import staged
from lesson_clicks import answer_clicks, perform
from page_driver import Driver

OLD = Path(__file__).with_name("release-1")
STILL_RIGHT = Path(__file__).parents[1] / "data" / "format-1" / "lesson.toml"
# Progress and links name a step by its number, so these lessons keep their steps. What is new goes in new lessons.
STEPS_IN_RELEASE_1 = json.loads((OLD / "steps.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("name", "fault"),
    [("expenses", "step 4"), ("short-cuts", "step 2"), ("playing-sabbath", "step 2")],
)
def test_a_lesson_that_works_only_under_the_old_rules_opens_under_them_but_fails_the_check(name, fault, capsys):
    path = OLD / f"{name}.toml"
    assert find(path).revision == 1
    for options in ((), ("--json",)):
        status, out, error = command_line.run(capsys, "lesson", path, *options)
        assert (status, out) == (2, "")
        assert f"under today's rules it fails at {fault}" in error and "under the old rules (revision 1)" in error


def test_asking_for_the_old_rules_does_not_make_a_lesson_sound(tmp_path, capsys):
    path = tmp_path / "lesson.toml"
    path.write_text("revision = 1\n" + (OLD / "expenses.toml").read_text(encoding="utf-8"), encoding="utf-8")
    assert "it fails at step 4" in command_line.run(capsys, "lesson", path).error
    path.write_text("revision = 1\n" + STILL_RIGHT.read_text())
    assert "the lesson is sound" in command_line.printed(capsys, "lesson", path)


def test_a_lesson_that_still_works_runs_under_todays_rules(capsys):
    assert "old rules" not in command_line.run(capsys, "lesson", STILL_RIGHT).out
    assert clinicplay.lesson_game(STILL_RIGHT).revision == 3


def test_a_board_that_breaks_one_of_todays_rules_is_played_with_a_warning(tmp_path, capsys):
    path = tmp_path / "lesson.toml"
    path.write_text(STILL_RIGHT.read_text().replace('["a1 south"]', '["a1 south", "a3 north"]'))
    assert "BUILD-13" in command_line.run(capsys, "lesson", path).error
    tab = Driver("#learn")
    tab.upload("Open a lesson file", "old.toml", path.read_bytes())
    assert "BUILD-13" in tab.text_of(".coach .warning") and "old rules" not in tab.text


def test_a_lesson_may_state_its_revision():
    assert "was written for the old rules" in own_lesson("revision = 1\n" + STILL_RIGHT.read_text()).old_rules_note
    with pytest.raises(clinicplay.BadInput, match="step 4"):
        own_lesson("revision = 2\n" + (OLD / "expenses.toml").read_text(encoding="utf-8"))


def test_an_old_lesson_takes_the_learners_rules_on_top_of_the_old_ones():
    game = clinicplay.lesson_game(OLD / "short-cuts.toml", 4, rules={"patient_fees": "8/12/20/40"})
    for move in find(OLD / "short-cuts.toml").steps[3].solution:
        game.play(move)
    assert (game.revision, game.state.players["p1"].money) == (1, 15 + 40 // 2)


@pytest.mark.parametrize("name", ["expenses", "playing-sabbath"])
def test_an_old_lesson_is_completed_by_clicks_on_the_learn_page(name):
    tab = Driver("#learn")
    tab.upload("Open a lesson file", "old.toml", (OLD / f"{name}.toml").read_bytes())
    tab = tab.refreshed()
    for stage in staged(find(OLD / f"{name}.toml")).stages:
        assert "works only under the old rules" in tab.text
        perform(tab, answer_clicks(stage))
        tab.click("Next")
    assert "Lesson complete" in tab.text


def test_saved_progress_and_links_to_steps_mean_what_they_did():
    assert {name: len(lesson_named(name).steps) for name in STEPS_IN_RELEASE_1} == STEPS_IN_RELEASE_1
    storage = {"lesson:clinic.move": "[0,1,2,3,4]", "lesson:clinic.hire": "[0,1]", "practice:expenses": "[3,4]"}
    tab = Driver("#learn?course=clinic", storage)
    assert "Move ✓ done" in tab.text and "Hire, and park 2 of 4" in tab.text
    tab.click("Hire, and park")
    assert tab.address.endswith("step=3")
    tab.go("#practice?topic=expenses")
    assert "3 of 4 right" in tab.text
