"""The courses that come with clinicplay: a folder each, with `course.toml` and numbered lesson files."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from clinicplay.core import files
from clinicplay.core.words import unknown
from clinicplay.lessons.lesson import Lesson

FOLDER = Path(__file__).with_name("courses")


class Course(NamedTuple):
    name: str
    title: str
    summary: str
    group: str
    lessons: tuple[Lesson, ...]

    @property
    def minutes(self) -> float:
        """An estimate for the lessons that a first game needs."""
        return sum(lesson.minutes for lesson in self.lessons if not lesson.further)


@cache
def courses() -> dict[str, Course]:
    headings = {path.parent: tomllib.loads(files.read_text(path)) for path in FOLDER.glob("*/course.toml")}
    return {
        folder.name: Course(folder.name, about["title"], about["summary"], about["group"], _lessons_in(folder))
        for folder, about in sorted(headings.items(), key=lambda item: item[1]["order"])
    }


def _lessons_in(folder: Path) -> tuple[Lesson, ...]:
    return tuple(
        read(path, f"{folder.name}.{path.stem.partition('-')[2]}") for path in sorted(folder.glob("[0-9]*.toml"))
    )


def read(path: files.FilePath, name: str = "own") -> Lesson:
    text = files.read_text(path)
    with files.about(path):
        return Lesson.parse(text, name)


def all_lessons() -> dict[str, Lesson]:
    return {lesson.name: lesson for course in courses().values() for lesson in course.lessons}


def lesson_named(name: str) -> Lesson:
    if name not in all_lessons():
        raise unknown("lesson", name, all_lessons())
    return all_lessons()[name]


def course_of(lesson: Lesson) -> Course | None:
    return next((course for course in courses().values() if lesson in course.lessons), None)


def lessons_teaching(rule_id: str) -> list[Lesson]:
    return [lesson for lesson in all_lessons().values() if rule_id in lesson.teaches]
