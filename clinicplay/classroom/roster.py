"""The class that a teacher means, and its activities and items under names that tell them apart."""

import sqlite3
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from clinicplay.classroom.database import FILE
from clinicplay.classroom.pupils import numbered
from clinicplay.classroom.room import current_room
from clinicplay.core.errors import BadInput
from clinicplay.core.files import FilePath, path_of
from clinicplay.core.words import quoted


class NamedItem(NamedTuple):
    id: int
    activity: str
    name: str
    heading: str
    """Short enough for a column: the number of a step or question. Empty for a Practice problem."""
    task: str
    is_open_ended: bool


def class_folder(folder: FilePath | None) -> Path:
    """The folder whose class is meant. A pupil's page is refused, whatever its notebook says."""
    room = current_room()
    if room and not room.is_teacher:
        raise BadInput("A class’s results are only for its teacher. Open the teacher’s link.")
    if folder is None:
        return room.folder if room else Path.cwd()
    return named_folder(folder)


def named_folder(folder: FilePath) -> Path:
    if not isinstance(folder, str | PathLike):
        raise BadInput(f"The path of a class’s folder is needed here, not {quoted(folder)}.")
    path = path_of(folder).absolute()
    if path.name == FILE:
        path = path.parent
    if not path.is_dir():
        raise BadInput(f"There is no folder called {quoted(folder)}. Name the one that holds {FILE}.")
    return path


def activities(database: sqlite3.Connection) -> dict[int, str]:
    """Their titles, in the order in which they were first answered."""
    rows, taken = database.execute("SELECT id, title FROM activities ORDER BY id"), set[str]()
    return {number: _apart(title, taken) for number, title in rows}


def latest_activity(database: sqlite3.Connection) -> str | None:
    """The one that most pupils last answered in, of those at work in the last ten minutes in which anyone was."""
    found = database.execute(
        """WITH recent AS (SELECT * FROM answers ORDER BY id DESC LIMIT 1000),
        latest AS (SELECT max(id) AS id, item FROM recent
            WHERE time > (SELECT max(time) FROM recent) - 600 GROUP BY pupil)
        SELECT activity FROM latest JOIN items ON items.id = item
        GROUP BY activity ORDER BY count(*) DESC, max(latest.id) DESC"""
    ).fetchone()
    return activities(database)[found["activity"]] if found else None


def items(database: sqlite3.Connection, activity: str | None = None) -> list[NamedItem]:
    """In order. One that has been edited or taken out stays if anyone answered it."""
    wanted = {number: title for number, title in activities(database).items() if activity in (None, title)}
    rows = database.execute("SELECT task FROM items WHERE label = '' GROUP BY task HAVING count(DISTINCT activity) > 1")
    asked_twice = {task for (task,) in rows}
    return [item for number, title in wanted.items() for item in _of(database, number, title, asked_twice)]


def _of(database: sqlite3.Connection, activity: int, title: str, asked_twice: set[str]) -> Iterator[NamedItem]:
    """A question goes by its own words, unless two notebooks have them."""
    rows = database.execute(
        """SELECT * FROM items WHERE activity = ? AND (place OR EXISTS (SELECT * FROM answers WHERE item = items.id))
        ORDER BY place IS NULL, place, id""",
        [activity],
    ).fetchall()
    is_dealt, taken = not any(row["place"] for row in rows), set[str]()
    for row in rows:
        name, heading = row["label"] or row["task"], ""
        if row["label"] or row["task"] in asked_twice:
            name = f"{title}, {name}"
        if row["place"]:
            heading = row["label"].removeprefix("step ") or str(row["place"])
        elif not is_dealt:
            name, heading = f"{name} (as it was)", "old"
        yield NamedItem(row["id"], title, _apart(name, taken), heading, row["task"], bool(row["is_open_ended"]))


def _apart(name: str, taken: set[str]) -> str:
    taken.add(free := numbered(name, taken.__contains__))
    return free
