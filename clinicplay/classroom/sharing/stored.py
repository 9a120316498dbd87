"""A shared table as the class's file holds it. docs/formats.md describes it."""

import secrets
import sqlite3
import time
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict, ValidationError

from clinicplay.core.errors import BadInput

HOST = "host"
SPECTATORS = "spectators"
"""A key's role is one of these two, or a seat."""
_OF_KEY = "id = (SELECT shared_table FROM table_keys WHERE key = ?)"


class NoSuchTable(BadInput):
    def __init__(self) -> None:
        super().__init__("There is no shared table at this link. It has been deleted, or the link is not complete.")


class Entry(NamedTuple):
    move: str
    is_joined: bool
    """It took no press of its own: it came with the move before, or was forced."""


class Request(BaseModel):
    """A seat's wish to undo."""

    seat: str
    number: int
    keep: int
    """How many of the moves would stand."""
    agreed: tuple[str, ...] = ()
    declined_by: str | None = None


class Play(BaseModel):
    """All that has happened since the game was shared. Its fields are replaced, never changed in place."""

    model_config = ConfigDict(extra="forbid")

    names: dict[str, str]
    bots: dict[str, str]
    advice: bool
    host_knows_secrets: bool = False
    """Whether the game that was shared had hidden cards or choices, which its own record shows."""
    moves: list[Entry] = []
    early: dict[str, Entry] = {}
    """Where all decide at once, the moves of those whom the engine has yet to ask."""
    presses: dict[str, int] = {}
    undos: int = 0
    """With `presses`, this tells whether a seat is still at the decision that it was shown."""
    requests: int = 0
    request: Request | None = None
    browsers: dict[str, dict[str, int | None]] = {}
    """Those in which each seat has been opened, each with the id of its pupil if they had given a name."""
    progress: str = ""
    awaited: tuple[str, ...] = ()
    """With `progress`, this lets the tables be listed without replaying them."""


class Heading(NamedTuple):
    version: int
    changed: float
    bots_booked_until: float


def add(database: sqlite3.Connection, game: str, start: str, play: Play, seats: tuple[str, ...]) -> str:
    """Store a new table, and give its host's key."""
    table = database.execute(
        "INSERT INTO shared_tables (game, version, changed, play, start) VALUES (?, 1, ?, ?, ?)",
        (game, time.time(), play.model_dump_json(), start),
    ).lastrowid
    keys = {role: secrets.token_hex(16) for role in (HOST, *seats, SPECTATORS)}
    database.executemany("INSERT INTO table_keys VALUES (?, ?, ?)", [(key, table, role) for role, key in keys.items()])
    return keys[HOST]


def role_of(database: sqlite3.Connection, key: str) -> str:
    return str(_found(database.execute("SELECT role FROM table_keys WHERE key = ?", (key,)))["role"])


def keys_of(database: sqlite3.Connection, key: str) -> dict[str, str]:
    query = f"SELECT role, key FROM table_keys JOIN shared_tables ON id = shared_table WHERE {_OF_KEY}"
    return {row["role"]: row["key"] for row in database.execute(query, (key,))}


def heading_of(database: sqlite3.Connection, key: str) -> Heading:
    return Heading(*_columns(database, key, ", ".join(Heading._fields)))


def hosts_keys(database: sqlite3.Connection) -> list[str]:
    rows = database.execute("SELECT key FROM table_keys WHERE role = ? ORDER BY shared_table", (HOST,))
    return [key for (key,) in rows]


def game_of(database: sqlite3.Connection, key: str) -> str:
    return str(_columns(database, key, "game")[0])


def start_of(database: sqlite3.Connection, key: str) -> str:
    return str(_columns(database, key, "start")[0])


def play_of(database: sqlite3.Connection, key: str) -> Play:
    try:
        return Play.model_validate_json(_columns(database, key, "play")[0])
    except ValidationError:
        raise BadInput("This shared table is damaged, so it can't be opened.") from None


def update(database: sqlite3.Connection, key: str, play: Play) -> None:
    changes = "play = ?, version = version + 1, changed = ?, bots_booked_until = 0"
    database.execute(f"UPDATE shared_tables SET {changes} WHERE {_OF_KEY}", (play.model_dump_json(), time.time(), key))


def book_bots(database: sqlite3.Connection, key: str, until: float) -> None:
    database.execute(f"UPDATE shared_tables SET bots_booked_until = ? WHERE {_OF_KEY}", (until, key))


def forget_pupil(database: sqlite3.Connection, pupil: int) -> None:
    """Take the name off each seat that they have sat in."""
    for key in hosts_keys(database):
        play = play_of(database, key)
        if seats := {seat for seat, browsers in play.browsers.items() if pupil in browsers.values()}:
            play.names = {seat: name for seat, name in play.names.items() if seat not in seats}
            update(database, key, play)


def delete(database: sqlite3.Connection, key: str) -> None:
    database.execute(f"DELETE FROM shared_tables WHERE {_OF_KEY}", (key,))


def _columns(database: sqlite3.Connection, key: str, columns: str) -> sqlite3.Row:
    return _found(database.execute(f"SELECT {columns} FROM shared_tables WHERE {_OF_KEY}", (key,)))


def _found(rows: sqlite3.Cursor) -> sqlite3.Row:
    row: sqlite3.Row | None = rows.fetchone()
    if row is None:
        raise NoSuchTable
    return row
