"""Lists of shared tables, which are made without replaying a game."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from sqlite3 import Connection
from typing import TYPE_CHECKING, NamedTuple

from clinicplay.classroom.database import reading
from clinicplay.classroom.roster import class_folder
from clinicplay.classroom.sharing import stored
from clinicplay.classroom.sharing.hosting import link_to
from clinicplay.classroom.sharing.stored import HOST, SPECTATORS
from clinicplay.core.files import FilePath
from clinicplay.core.seats import seat_title
from clinicplay.core.words import capitalised, listed
from clinicplay.games import kind_of

if TYPE_CHECKING:
    import pandas as pd


class Listed(NamedTuple):
    game: str
    players: str
    progress: str
    awaited: str
    changed: datetime
    spectators: str = ""
    """The link for watching it."""
    host: str = ""
    """The link to the page with all its links."""


def listed_tables(folder: FilePath | None = None, *, names: bool = True) -> list[Listed]:
    with reading(place := class_folder(folder)) as database:
        return [_with_links(database, place, key, names) for key in stored.hosts_keys(database)]


def shared_tables(folder: FilePath | None = None, *, names: bool = True) -> "pd.DataFrame":
    """A row for each of a class's shared tables: who plays what, how far they are, who is awaited, and its links."""
    from clinicplay.core.frames import ReadableFrame

    return ReadableFrame(listed_tables(folder, names=names), columns=list(Listed._fields))


def tables_at(folder: Path, keys: Iterable[str], game: str | None = None) -> list[tuple[str, str, Listed]]:
    """Each key that still opens a table (of one game), with its seat's title, if it is a seat's. It has no links."""
    found = []
    with reading(folder) as database:
        for key in keys:
            with suppress(stored.NoSuchTable):
                role, table = stored.role_of(database, key), _listed(database, key)
                if game in (None, stored.game_of(database, key)):
                    seat = "" if role == HOST else seat_title(role, stored.play_of(database, key).names)
                    found.append((key, seat, table))
    return found


def _with_links(database: Connection, folder: Path, key: str, names: bool) -> Listed:
    spectators = link_to(folder, stored.keys_of(database, key)[SPECTATORS])
    return _listed(database, key, names)._replace(spectators=spectators, host=link_to(folder, key))


def _listed(database: Connection, key: str, names: bool = True) -> Listed:
    play, keys = stored.play_of(database, key), stored.keys_of(database, key)
    seats = sorted(keys.keys() - {HOST, SPECTATORS})
    titles = {seat: seat_title(seat, play.names if names else None) + " (bot)" * (seat in play.bots) for seat in seats}
    return Listed(
        kind_of(stored.game_of(database, key)).title,
        capitalised(listed(titles.values()), play.names),
        play.progress,
        listed(titles[seat] for seat in play.awaited),
        datetime.fromtimestamp(round(stored.heading_of(database, key).changed)),
    )
