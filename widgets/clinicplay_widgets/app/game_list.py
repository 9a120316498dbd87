"""The list of games saved in this browser, with a way to resume, download or delete each."""

import time

import htpy as h

from clinicplay.core.words import counted
from clinicplay_widgets.app.routes import ROUTES
from clinicplay_widgets.app.saved_games import SavedGame
from clinicplay_widgets.app.shell import Shell
from clinicplay_widgets.runtime import kit
from clinicplay_widgets.runtime.links import href

_SHOWN_AT_FIRST = 3


class GameList:
    """Lists the games of one kind, or of all."""

    def __init__(self, app: Shell, game: str | None = None) -> None:
        self._app = app
        self._game = game
        self._shows_all = False
        self._doomed: str | None = None

    def render(self, title: str) -> h.Node:
        saved = self._app.games.all(self._game)
        shown = saved if self._shows_all else saved[:_SHOWN_AT_FIRST]
        more = len(saved) > len(shown) and h.div[kit.button(f"Show all {len(saved)}", self._show_all, quiet=True)]
        return kit.panel(title, h.ul(".saved-games")[map(self._entry, shown)], more) if saved else None

    def _entry(self, saved: SavedGame) -> h.Element:
        if saved.id == self._doomed:
            actions = [
                h.span["Delete it for good?"],
                kit.button("Keep", self._ask, None),
                kit.button("Yes, delete", self._app.games.delete, saved.id, primary=True),
            ]
        else:
            actions = [
                kit.link_button("Open" if saved.is_over else "Resume", href(saved.game, game=saved.id)),
                kit.button("Download", self._download, saved.game, saved.id, quiet=True),
                kit.button("Delete", self._ask, saved.id, quiet=True),
            ]
        facts = [saved.progress, self._app.games.details(saved), f"saved {_ago(saved.saved_at)}"]
        return h.li(".row.spread", data_key=saved.id)[
            h.div[
                h.strong[ROUTES[saved.game].title],
                f" · {saved.players}",
                saved.origin and h.div(".small")[kit.badge("Copy"), " ", saved.origin],
                h.div(".muted.small")[" · ".join(filter(None, facts))],
            ],
            h.div(".row")[actions],
        ]

    def _show_all(self) -> None:
        self._shows_all = True

    def _ask(self, game_id: str | None) -> None:
        self._doomed = game_id

    def _download(self, game: str, game_id: str) -> None:
        self._app.download(f"{game}.json", self._app.games.portable_record(game_id), "application/json")


def _ago(moment: float) -> str:
    for unit, seconds in (("day", 86_400), ("hour", 3_600), ("minute", 60)):
        if (number := int((time.time() - moment) // seconds)) > 0:
            return f"{counted(number, unit)} ago"
    return "just now"
