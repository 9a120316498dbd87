"""The `Lesson` widget, driven as a browser drives it."""

from pathlib import Path

import ipywidgets
import numpy as np
import pytest

import clinicplay
from clinicplay.lessons.library import find
from clinicplay.lessons.staging import staged
from clinicplay_widgets import Lesson
from lesson_clicks import answer_clicks, perform
from page_driver import WidgetDriver

OWN = Path(__file__).parents[1] / "data" / "format-1" / "lesson.toml"


@pytest.mark.parametrize("source", ["clinic.move", "eye-spy.chase", "sabbath-days.challenge", OWN])
def test_its_traits_follow_a_learner_to_the_end(source):
    lesson, heard = Lesson(source), []
    lesson.observe(lambda change: heard.append((lesson.step, lesson.solved, change["new"])), "done")
    view = WidgetDriver(lesson)
    for number, stage in enumerate(staged(find(source)).stages, start=1):
        assert (lesson.step, lesson.solved, lesson.done) == (number, not stage.step.act, False)
        perform(view, answer_clicks(stage))
        assert lesson.solved and not view.html.select("a[href]:not(.citation)") and "Play on" not in view.text
        view.click("Next")
    assert "Lesson complete" in view.text
    assert heard == [(lesson.steps, True, True)] and lesson.step == lesson.steps


def test_a_slider_turns_the_steps_and_follows_them():
    lesson = Lesson("clinic.move", step=np.int64(2))
    slider, view = ipywidgets.IntSlider(min=1, max=lesson.steps), WidgetDriver(lesson)
    ipywidgets.link((lesson, "step"), (slider, "value"))
    slider.value = 3
    assert "Going up or down a floor" in view.text
    for _ in range(3):
        view.click("Skip")
    assert (slider.value, lesson.solved, lesson.done) == (5, False, False) and "You skipped 4 steps" in view.text


def test_two_widgets_on_one_lesson_keep_apart_and_each_hands_over_its_own_game():
    one, other = Lesson("clinic.move"), Lesson("clinic.move", rules={"time_per_step": 3})
    perform(WidgetDriver(other), [("fill", "Your answer", 6), ("button", "Check")])
    assert (one.solved, other.solved) == (False, True)
    places = [{person.name: person.place for person in w.play_on().state.players["p1"].people} for w in (one, other)]
    assert [place["white-doctor"] for place in places] == ["outside", "b1"]


def test_what_it_cannot_show_is_refused_by_name(tmp_path):
    lesson = Lesson("clinic.move")
    with pytest.raises(clinicplay.BadInput, match="has steps 1 to 5"):
        lesson.step = 6
    assert lesson.step == 1
    with pytest.raises(clinicplay.BadInput, match=r'Did you mean "clinic\.move"'):
        Lesson("clinic.mvoe")
    (tmp_path / "bad.toml").write_text(OWN.read_text().replace("2 * time", "3 * time"))
    with pytest.raises(clinicplay.BadInput, match=r"bad\.toml: step 1"):
        Lesson(tmp_path / "bad.toml")


QUIZ = """
title = "Sums"
game = "clinic"
[[step]]
say = "No board is needed."
task = "How many rounds has a game?"
answer = 6
hint = "Half a dozen."
[[step]]
say = "Nor here."
task = "How many actions in two rounds?"
answer = "2 * 3"
hint = "Three in each."
"""


def answer(view, number):
    perform(view, [("fill", "Your answer", number), ("button", "Check")])


def test_a_plain_number_needs_no_measure_and_no_board(tmp_path):
    (tmp_path / "quiz.toml").write_text(QUIZ)
    view = WidgetDriver(Lesson(tmp_path / "quiz.toml"))
    answer(view, 5)
    assert "It is not 5" in view.text
    answer(view, 6)
    assert "Right: 6" in view.text


def test_steps_before_the_one_it_starts_at_are_not_skipped():
    lesson = Lesson("physiotherapist.massage", step=6)
    view = WidgetDriver(lesson)
    perform(view, answer_clicks(staged(find("physiotherapist.massage")).stages[5]))
    view.click("Next")
    assert lesson.done and "Lesson complete" in view.text and "skipped" not in view.text


def test_a_reload_keeps_each_lessons_own_place_and_half_made_answer():
    browser = {}
    one, other = (WidgetDriver(Lesson("physiotherapist.massage", step=step), browser) for step in (4, 5))
    one.click("Skip")
    perform(one, [("target", "person:physiotherapist@a1-south"), ("target", "a1"), ("button", "Move to a1")])
    other.click("Skip")
    one, other = (WidgetDriver(Lesson("physiotherapist.massage", step=step), browser) for step in (4, 5))
    assert (one.widget.step, other.widget.step) == (5, 6)
    assert "physiotherapist" in one.widget.play_on().view().players["p1"].people["a1"][0].lower()
    assert WidgetDriver(Lesson("physiotherapist.massage", step=4)).widget.step == 4


def test_a_changed_lesson_keeps_the_steps_whose_questions_still_stand(tmp_path):
    path, browser = tmp_path / "quiz.toml", {}
    path.write_text(QUIZ)
    view = WidgetDriver(Lesson(path), browser)
    for _ in range(2):
        answer(view, 6)
        view.click("Next")
    path.write_text(QUIZ.replace("No board", "No map"))
    assert "Lesson complete" in WidgetDriver(Lesson(path), browser).text
    path.write_text(QUIZ.replace("two rounds", "three rounds").replace("2 * 3", "3 * 3"))
    view = WidgetDriver(Lesson(path), browser)
    assert (view.widget.step, view.widget.solved) == (2, False) and view.html.find(attrs={"aria-label": "Step 1, done"})
    (tmp_path / "other.toml").write_text(QUIZ)
    assert WidgetDriver(Lesson(tmp_path / "other.toml"), browser).widget.step == 1
