"""Who is in the class. A pupil is whoever holds a key, which their browser keeps."""

import hashlib
import secrets
import sqlite3
import sys
import time
import unicodedata
from collections.abc import Callable, Iterable
from itertools import count
from pathlib import Path
from typing import NamedTuple

from clinicplay.classroom.database import scrub, writing
from clinicplay.classroom.sharing.stored import forget_pupil
from clinicplay.core.errors import BadInput
from clinicplay.core.words import fold, printable, tidied

LONGEST_NAME = 40


class Pupil(NamedTuple):
    id: int
    name: str
    """Nobody else in the class has it: the second Ada is `Ada (2)`."""


def join(folder: Path, typed: str) -> str:
    """Add a pupil, and give their key."""
    name, key = printable(tidied(typed)), secrets.token_hex(16)
    if not any(letter.isalnum() for letter in name):
        raise BadInput("Type your name first.")
    if len(name) > LONGEST_NAME:
        raise BadInput(f"A name may have at most {LONGEST_NAME} characters.")
    with writing(folder) as database:
        taken = {as_it_looks(pupil.name) for pupil in everyone(database)}
        free = numbered(name, lambda each: as_it_looks(each) in taken)
        database.execute("INSERT INTO pupils (key, name, joined) VALUES (?, ?, ?)", (_digest(key), free, time.time()))
    return key


def as_it_looks(name: str) -> str:
    return fold("".join(each for each in unicodedata.normalize("NFKC", name) if unicodedata.category(each) != "Cf"))


def numbered(name: str, is_taken: Callable[[str], bool], longest: int = sys.maxsize) -> str:
    """The name itself if it is free, or else the first of `name (2)`, `name (3)` and so on that is."""
    endings = (f" ({number})" * (number > 1) for number in count(1))
    names = (name[: longest - len(ending)].rstrip() + ending for ending in endings)
    return next(each for each in names if not is_taken(each))


def holders(database: sqlite3.Connection, keys: Iterable[str]) -> dict[str, Pupil]:
    """Those of the keys that are this class's, in their order, each with its pupil."""
    rows = ((key, database.execute("SELECT id, name FROM pupils WHERE key = ?", [_digest(key)])) for key in keys)
    return {key: Pupil(*row) for key, found in rows for row in found}


def everyone(database: sqlite3.Connection) -> list[Pupil]:
    """In the order of the alphabet."""
    pupils = (Pupil(*row) for row in database.execute("SELECT id, name FROM pupils"))
    return sorted(pupils, key=lambda pupil: unicodedata.normalize("NFKD", fold(pupil.name)))


def labels(database: sqlite3.Connection, *, names: bool) -> dict[int, str]:
    """What each pupil is called, in order. Numbers follow neither the alphabet nor who came first."""
    if names:
        return dict(everyone(database))
    shuffled = database.execute("SELECT id FROM pupils ORDER BY key")
    return {row["id"]: f"Pupil {number}" for number, row in enumerate(shuffled, 1)}


def delete_pupil(folder: Path, pupil: Pupil) -> None:
    with writing(folder) as database:
        database.execute("DELETE FROM pupils WHERE id = ?", [pupil.id])
        forget_pupil(database, pupil.id)
        # A pupil may have opened a lesson of their own, whose words are theirs too.
        database.execute(
            "DELETE FROM activities WHERE id NOT IN (SELECT activity FROM items JOIN answers ON item = items.id)"
        )
    scrub(folder)


def delete_class(folder: Path) -> None:
    """Empty every table. The file stays, as pages have it open."""
    with writing(folder) as database:
        database.execute("PRAGMA defer_foreign_keys = ON")
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
        for (table,) in tables.fetchall():
            database.execute(f'DELETE FROM "{table}"')
    scrub(folder)


def _digest(key: str) -> str:
    """A copy of the class's file lets nobody answer as a pupil."""
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()
