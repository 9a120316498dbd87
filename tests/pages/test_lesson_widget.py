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
    assert (slider.value, lesson.solved, lesson.done) == (5, False, False) and "You skipped 5 steps" in view.text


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
