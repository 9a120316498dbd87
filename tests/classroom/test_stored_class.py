"""A class as format 1 stored it. Its pupils' keys are "ada" and "other"."""

import json
import shutil
from pathlib import Path

from clinicplay_widgets import Lesson, Question
from page_driver import WidgetDriver

STORED = Path(__file__).parents[1] / "data" / "class-format-1"


def browser_of(key):
    return {"class-pupil": json.dumps({"now": [key], "earlier": []})}


def test_its_results_open_and_its_pupils_carry_on(school):
    shutil.copytree(STORED, school.folder, dirs_exist_ok=True)
    assert school.rows("pupil", "item", "answer", "attempts", "right", "shown") == [
        ("Ada", "Sums, step 2", "2", 2, True, False),
        ("Ada", "Sums, step 3", "An orderly", 1, False, True),
        ("Ada (2)", "How much Time?", "3.0", 2, True, False),
    ]
    lesson = WidgetDriver(Lesson(school.folder / "sums.toml"), browser_of("ada")).widget
    assert (lesson.step, lesson.done, lesson.answers, lesson.shown) == (3, True, ["An orderly"], True)
    assert WidgetDriver(Question("How much Time?", 3), browser_of("other")).widget.answers == ["Zoë", "3.0"]
