"""How long a class's results and the teacher's dashboard take, for one lesson's answers and for a year's.

python benchmarks/class_results.py
"""

import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random

import pandas as pd

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from clinicplay import class_results
from clinicplay.classroom import pupils, work
from clinicplay.classroom.database import FILE, writing
from clinicplay.lessons.answers import Answer
from clinicplay_widgets import ClassGrid, Classroom, WrongAnswers
from page_driver import WidgetDriver

PUPILS, STEPS = 30, 10
LESSONS = {"One lesson": 1, "A year": 200}


def fill(folder: Path, lessons: int) -> None:
    """Each pupil answers each step, with up to two mistakes first."""
    rng = Random(1)
    for number in range(PUPILS):
        pupils.join(folder, f"Pupil {number}")
    steps = [work.Item(str(step), f"step {step}", "How much Time?") for step in range(1, STEPS + 1)]
    with writing(folder) as file:
        for number in range(lessons):
            lesson = work.Activity(str(number), f"Lesson {number}", steps)
            for pupil in pupils.everyone(file):
                for step in steps:
                    wrong = [
                        Answer(str(rng.randrange(4, 9)), "wrong", "MOVE-5", "No.") for _ in range(rng.randrange(3))
                    ]
                    work.add_answers(file, pupil, lesson, step, [*wrong, Answer("3", "right")])


def plain_read(folder: Path) -> pd.DataFrame:
    with closing(sqlite3.connect(folder / FILE)) as file:
        return pd.read_sql("SELECT * FROM answers", file)


def dashboard(folder: Path):
    """What the notebook does at each change."""
    room = Classroom(folder)
    grid, mistakes = ClassGrid(classroom=room), WrongAnswers()
    views = WidgetDriver(grid), WidgetDriver(mistakes)

    def update():
        room._read()
        grid.results = class_results(folder, activity=room.activity)
        mistakes.results = class_results(folder, activity=room.activity, every_answer=True)
        for view in views:
            view._send("tick")

    return update


def save_an_answer(folder: Path) -> None:
    step = work.Item("1", "step 1", "How much Time?")
    with writing(folder) as file:
        work.add_answers(
            file, pupils.everyone(file)[0], work.Activity("0", "Lesson 0", [step]), step, [Answer("3", "right")]
        )


def milliseconds(function) -> float:
    times = []
    for _ in range(5):
        start = time.process_time()
        function()
        times.append(time.process_time() - start)
    return 1000 * sorted(times)[2]


def main() -> None:
    for title, lessons in LESSONS.items():
        with tempfile.TemporaryDirectory() as name:
            fill(folder := Path(name), lessons)
            print(f"{title}: {len(plain_read(folder)):,} answers, {(folder / FILE).stat().st_size / 1e6:.1f} MB")
            plain = milliseconds(partial(plain_read, folder))
            for what, function in {
                "class_results": partial(class_results, folder),
                "class_results(every_answer=True)": partial(class_results, folder, every_answer=True),
                "the dashboard's update": dashboard(folder),
                "saving an answer": partial(save_an_answer, folder),
            }.items():
                took = milliseconds(function)
                print(f"  {what}: {took:.1f} ms of processor time, {took / plain:.2f} times read_sql of the answers")


if __name__ == "__main__":
    main()
