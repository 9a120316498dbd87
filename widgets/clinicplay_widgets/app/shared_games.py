"""The shared tables that this browser has hosted or sat at. It keeps their keys, and nothing of the games."""

import secrets

import htpy as h

from clinicplay.classroom.room import current_room
from clinicplay.classroom.sharing.hosting import share
from clinicplay.classroom.sharing.listing import tables_at
from clinicplay.core.errors import BadInput
from clinicplay.public.game import Game
from clinicplay_widgets.app.shell import Shell
from clinicplay_widgets.runtime import href, kit

_KEYS = "shared-tables"
_BROWSER = "shared-browser"
_MOST_KEPT = 30


def share_game(app: Shell, game: Game) -> None:
    """Go to a new shared table's links; or outside a classroom, to the page that says how to get one."""
    app.go("shared", **({"key": share(game).keys["host"]} if current_room() else {}))


def browser_id(app: Shell) -> str:
    if not isinstance(known := app.storage.get(_BROWSER), str):
        app.storage.set(_BROWSER, known := secrets.token_hex(16))
    return known


def remember(app: Shell, key: str) -> None:
    app.storage.set(_KEYS, list(dict.fromkeys([key, *_keys(app)]))[:_MOST_KEPT])


def shared_list(app: Shell, game: str | None = None) -> h.Node:
    if not ((room := current_room()) and _keys(app)):
        return None
    try:
        tables = tables_at(room.folder, _keys(app), game)
    except BadInput as error:
        return kit.notice(str(error), "warning")
    entries = [
        h.li(".row.spread", data_key=key)[
            h.div[
                h.strong[table.game],
                f" · {table.players}",
                h.div(".muted.small")[table.progress, table.awaited and f" · waiting for {table.awaited}"],
            ],
            kit.link_button(f"Play as {seat}" if seat else "Its links", href("shared", key=key)),
        ]
        for key, seat, table in tables
    ]
    return bool(entries) and kit.panel("Your shared tables", h.ul(".saved-games")[entries])


def _keys(app: Shell) -> list[str]:
    keys = app.storage.get(_KEYS)
    return [key for key in keys if isinstance(key, str) and key.isascii()] if isinstance(keys, list) else []
