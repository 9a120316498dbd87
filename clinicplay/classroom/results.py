"""A class's answers as a table."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

import pandas as pd

from clinicplay.classroom import pupils, roster
from clinicplay.classroom.database import reading
from clinicplay.classroom.roster import NamedItem
from clinicplay.core.files import FilePath
from clinicplay.core.frames import ReadableFrame
from clinicplay.core.words import unknown
from clinicplay.lessons.answers import Answer, Result
from clinicplay.lessons.question import as_number, plain_form

OWN_WORDS = "(one pupil’s own words)"
_COLUMNS: dict[str, Any] = {
    "pupil": str,
    "item": str,
    "answer": str,
    "attempts": int,
    "right": bool,
    "shown": bool,
    "when": "datetime64[s]",
}
_OF_EACH_ANSWER: dict[str, Any] = {"activity": str, "task": str, "rule": str, "reason": str}
Given = list[tuple[Answer, str]]
"""One pupil's answers to one item, each with its time."""


def class_results(
    folder: FilePath | None = None, *, activity: str | None = None, every_answer: bool = False, names: bool = True
) -> pd.DataFrame:
    """A row for each pupil and each item that they have answered, as it stood at their first right answer.

    The `folder` is the one that was served. On a served page it may be left out. `activity` keeps one lesson, topic
    of Practice or notebook, by its title. `every_answer` gives a row for each answer, with its rule and reason.
    With `names=False` the pupils have numbers, and words that only one of them typed are left out.
    """
    with reading(roster.class_folder(folder)) as database:
        if activity is not None and activity not in (titles := roster.activities(database).values()) and titles:
            raise unknown("activity", activity, titles)
        called = pupils.labels(database, names=names)
        of_each: dict[int, list[tuple[Any, ...]]] = {pupil: [] for pupil in called}
        for item in roster.items(database, activity):
            by_pupil = _answers(database, item)
            if item.is_open_ended and not names:
                by_pupil = _without_own_words(by_pupil)
            for pupil, given in by_pupil.items():
                of_each[pupil] += _each_answer(item, given) if every_answer else [_summary(item, given)]
    rows = [(called[pupil], *row) for pupil, own in of_each.items() for row in own]
    columns = _COLUMNS | (_OF_EACH_ANSWER if every_answer else {})
    return ReadableFrame(rows, columns=list(columns)).astype(columns)


def sameness(answer: str) -> object:
    """Equal for answers that differ only in how they were typed."""
    number = as_number(answer)
    return plain_form(answer) if number is None else number


def _answers(database: sqlite3.Connection, item: NamedItem) -> dict[int, Given]:
    rows = database.execute(
        """SELECT pupil, text, outcome, rule, reason, datetime(time, 'unixepoch', 'localtime') FROM answers
        WHERE item = ? ORDER BY pupil, id""",
        [item.id],
    )
    return {pupil: [(Answer(*row[1:5]), row[5]) for row in own] for pupil, own in groupby(rows, itemgetter(0))}


def _without_own_words(by_pupil: dict[int, Given]) -> dict[int, Given]:
    """They may hold a name, or have been typed for the sake of the projector."""
    typists = defaultdict[object, set[int]](set)
    for pupil, given in by_pupil.items():
        for answer, _ in given:
            typists[sameness(answer.text)].add(pupil)

    def public(answer: Answer) -> Answer:
        same = sameness(answer.text)
        is_own = answer.text and isinstance(same, str) and len(typists[same]) == 1
        return answer._replace(text=OWN_WORDS) if is_own else answer

    return {pupil: [(public(answer), when) for answer, when in given] for pupil, given in by_pupil.items()}


def _summary(item: NamedItem, given: Given) -> tuple[Any, ...]:
    result = Result.of(answer for answer, _ in given)
    when = next((when for answer, when in given if answer.outcome == "right"), given[-1][1])
    return item.name, "".join(result.answers[-1:]), result.attempts, result.right, result.shown, when


def _each_answer(item: NamedItem, given: Given) -> Iterator[tuple[Any, ...]]:
    attempts, shown = 0, False
    for (text, outcome, rule, reason), when in given:
        attempts, shown = attempts + (outcome != "shown"), shown or outcome == "shown"
        yield item.name, text, attempts, outcome == "right", shown, when, item.activity, item.task, rule or "", reason
