"""The class's one SQLite file, which every page's kernel reads and writes by itself."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from clinicplay.core.errors import BadInput

FILE = "class.sqlite"
FORMAT = 1
APPLICATION_ID = int.from_bytes(b"Clnc", "big")
WAIT_SECONDS = 10
_SCHEMA = Path(__file__).with_name("schema.sql")
_CAUSES = {
    sqlite3.SQLITE_NOTADB: "it is not a class's file",
    sqlite3.SQLITE_CORRUPT: "it is damaged",
    sqlite3.SQLITE_BUSY: "another program is keeping it busy",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "it, or its folder, is read-only",
    sqlite3.SQLITE_CANTOPEN: "it can't be opened, or its folder is read-only",
}


class Unusable(BadInput):
    """The class's file could not be read or written. A write that raises this has changed nothing."""


@contextmanager
def writing(folder: Path) -> Iterator[sqlite3.Connection]:
    """One transaction, during which nobody else writes. It is on the disk when the block ends without an error."""
    with _reported("write"), closing(_connect(folder, "rwc")) as database:
        if _is_new(database):
            # Other accounts on this computer have no business with it. SQLite's log takes the same permissions.
            with suppress(OSError):
                (folder / FILE).chmod(0o600)
            _use_write_ahead_log(database)
        database.execute("BEGIN IMMEDIATE")
        if _is_new(database):
            _create(database)
        yield database
        database.execute("COMMIT")


@contextmanager
def reading(folder: Path) -> Iterator[sqlite3.Connection]:
    """The class at one moment. If it has no file yet, its tables are empty, and none is made."""
    with _reported("read"):
        if (folder / FILE).exists():
            with closing(_connect(folder, "rw")) as database:
                database.execute("PRAGMA query_only = ON")
                database.execute("BEGIN")
                if not _is_new(database):
                    yield database
                    return
        with closing(sqlite3.connect(":memory:")) as database:
            database.row_factory = sqlite3.Row
            _create(database)
            yield database


def scrub(folder: Path) -> None:
    """After a deletion, leave no trace of it in the file's unused space or in its log."""
    with _reported("write"), closing(_connect(folder, "rw")) as database:
        database.execute("VACUUM")
        if database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()["busy"]:
            raise Unusable(f"It is deleted, but traces stay in {FILE} while another program is reading that.")


class Watch:
    """Says cheaply whether anyone has written to the class's file. For one thread at a time."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._database: sqlite3.Connection | None = None
        self._file: int | None = None
        self._version: int | None = None

    def has_changed(self) -> bool:
        """Since the last call. The first call says whether there is a file."""
        before = self._file, self._version
        try:
            file = (self._folder / FILE).stat().st_ino
            if not self._database or file != self._file:
                self.close()
                self._database, self._file = _connect(self._folder, "rw"), file
            self._version = self._database.execute("PRAGMA data_version").fetchone()[0]
        except (OSError, sqlite3.Error):
            self.close()
        return before != (self._file, self._version)

    def close(self) -> None:
        if self._database:
            self._database.close()
        self._database = self._file = self._version = None


def _connect(folder: Path, mode: str) -> sqlite3.Connection:
    address = f"{(folder / FILE).absolute().as_uri()}?mode={mode}"
    database = sqlite3.connect(address, WAIT_SECONDS, isolation_level=None, check_same_thread=False, uri=True)
    database.row_factory = sqlite3.Row
    try:
        for setting in ("synchronous = FULL", "foreign_keys = ON", "trusted_schema = OFF"):
            database.execute(f"PRAGMA {setting}")
    except sqlite3.Error:
        database.close()
        raise
    return database


def _is_new(database: sqlite3.Connection) -> bool:
    """Whether the file has nothing in it yet. One that isn't ours to read is refused."""
    application, number, tables = database.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if not (application or number or tables):
        return True
    if application != APPLICATION_ID or number < 1:
        raise Unusable(f"{FILE} is another program's database. Move it out of the class's folder.")
    if number > FORMAT:
        raise Unusable(
            f"{FILE} has format {number}, which is newer than this clinicplay reads ({FORMAT}). Please upgrade."
        )
    return False


def _use_write_ahead_log(database: sqlite3.Connection) -> None:
    """So that readers and the writer don't wait for each other. SQLite won't wait for the lock that this takes."""
    give_up = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            database.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                raise
            time.sleep(0.01)


def _create(database: sqlite3.Connection) -> None:
    # executescript would commit the transaction that keeps other kernels out.
    for statement in _SCHEMA.read_text(encoding="utf-8").split(";\n"):
        database.execute(statement)
    database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    database.execute(f"PRAGMA user_version = {FORMAT}")


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def _reported(verb: str) -> Iterator[None]:
    try:
        yield
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise
    except sqlite3.Error as error:
        raise Unusable(f"Can't {verb} {FILE}: {_CAUSES.get(_code(error), error)}.") from None
