"""A pupil's work in the class's file: each answer that they gave, and where they are in each lesson."""

import sqlite3
import time
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from clinicplay.classroom.pupils import Pupil
from clinicplay.lessons.answers import Answer


class Item(NamedTuple):
    """A lesson's step, a Practice problem or a question."""

    key: str
    label: str
    """Such as `step 3`. A question goes by its `task` alone."""
    task: str
    is_open_ended: bool = False
    """Pupils may type any words at all."""


class Activity(NamedTuple):
    """A lesson, a topic of Practice, or the questions of one notebook."""

    key: str
    title: str
    items: Sequence[Item] = ()
    """As it now is, in order. Practice has none, as each pupil is dealt their own."""


def add_answers(
    database: sqlite3.Connection, pupil: Pupil, activity: Activity, item: Item, answers: Sequence[Answer]
) -> None:
    """The activity's other items are noted too, so that the teacher sees those that nobody has reached."""
    database.execute(
        "INSERT INTO activities (key, title) VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET title = excluded.title",
        activity[:2],
    )
    (activity_id,) = database.execute("SELECT id FROM activities WHERE key = ?", [activity.key]).fetchone()
    places = {item: None} | {each: place for place, each in enumerate(activity.items, 1)}
    # A notebook may put more questions to a pupil who has gone further than this one, and those keep their places.
    database.execute(
        "UPDATE items SET place = NULL WHERE activity = ? AND place AND (label != '' OR place <= ?)",
        (activity_id, len(activity.items)),
    )
    database.executemany(
        """INSERT INTO items (activity, key, label, task, is_open_ended, place) VALUES (?, ?, ?, ?, ?, ?)
        ON CONFLICT (activity, key) DO UPDATE SET label = excluded.label, task = excluded.task,
        is_open_ended = excluded.is_open_ended, place = excluded.place""",
        [(activity_id, *each, place) for each, place in places.items()],
    )
    database.executemany(
        """INSERT INTO answers (pupil, item, text, outcome, rule, reason, time)
        SELECT ?, id, ?, ?, ?, ?, ? FROM items WHERE activity = ? AND key = ?""",
        [(pupil.id, *answer, time.time(), activity_id, item.key) for answer in answers],
    )


def answers_to(database: sqlite3.Connection, pupil: Pupil, activity: Activity, item: Item) -> list[Answer]:
    rows = database.execute(
        """SELECT text, outcome, rule, reason FROM answers
        JOIN items ON items.id = item JOIN activities ON activities.id = activity
        WHERE pupil = ? AND activities.key = ? AND items.key = ? ORDER BY answers.id""",
        (pupil.id, activity.key, item.key),
    )
    return [Answer(*row) for row in rows]


def progress_of(database: sqlite3.Connection, pupil: Pupil) -> dict[str, str | None]:
    """What a browser would keep outside a classroom, under the same keys."""
    return dict(database.execute("SELECT key, text FROM progress WHERE pupil = ?", [pupil.id]).fetchall())


def change_progress(database: sqlite3.Connection, pupil: Pupil, changes: Mapping[str, str | None]) -> None:
    """None removes a key."""
    for key, text in changes.items():
        database.execute("DELETE FROM progress WHERE pupil = ? AND key = ?", (pupil.id, key))
        if text is not None:
            database.execute("INSERT INTO progress (pupil, key, text) VALUES (?, ?, ?)", (pupil.id, key, text))
