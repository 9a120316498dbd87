"""The courses that come with clinicplay: a folder each, with `course.toml` and numbered lesson files."""

import os
import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from clinicplay.core import files
from clinicplay.core.errors import BadInput
from clinicplay.core.words import quoted, slug, unknown
from clinicplay.lessons.checker import checked
from clinicplay.lessons.file import LessonFile

FOLDER = Path(__file__).with_name("courses")


class Course(NamedTuple):
    name: str
    title: str
    summary: str
    group: str
    lessons: tuple[LessonFile, ...]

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


def _lessons_in(folder: Path) -> tuple[LessonFile, ...]:
    return tuple(
        read(path, f"{folder.name}.{path.stem.partition('-')[2]}") for path in sorted(folder.glob("[0-9]*.toml"))
    )


def read(path: files.FilePath, name: str = "own") -> LessonFile:
    text = files.read_text(path)
    with files.about(path):
        return LessonFile.parse(text, name)


@lru_cache(maxsize=8)
def own_lesson(text: str) -> LessonFile:
    """A user's lesson, checked, under the latest revision of the rules in which it works."""
    return checked(LessonFile.parse(text))[0]


def find(lesson: files.File) -> LessonFile:
    """One of ours by its name, or a user's by its path."""
    if not files.is_file(lesson):
        raise BadInput(f'A lesson is a name such as "clinic.move", or the path of a file, not {quoted(lesson)}.')
    if isinstance(lesson, str) and (slug(lesson) in all_lessons() or not _looks_like_a_path(lesson)):
        return lesson_named(slug(lesson))
    text = files.read_text(lesson)
    with files.about(lesson):
        return own_lesson(text)


def _looks_like_a_path(name: str) -> bool:
    return (
        name.lower().endswith((".toml", ".txt"))
        or "/" in name
        or os.sep in name
        or (len(name) < 200 and Path(name).is_file())
    )


def all_lessons() -> dict[str, LessonFile]:
    return {lesson.name: lesson for course in courses().values() for lesson in course.lessons}


def lesson_named(name: str) -> LessonFile:
    if name not in all_lessons():
        raise unknown("lesson", name, all_lessons())
    return all_lessons()[name]


def course_of(lesson: LessonFile) -> Course | None:
    return next((course for course in courses().values() if lesson in course.lessons), None)


def lessons_teaching(rule_id: str) -> list[LessonFile]:
    return [lesson for lesson in all_lessons().values() if rule_id in lesson.teaches]
