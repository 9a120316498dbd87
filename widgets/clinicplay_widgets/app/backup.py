"""One file of all that the browser keeps: to guard against its being cleared, or to move to another browser."""

import json
import time

import htpy as h
from pydantic import BaseModel, ConfigDict

from clinicplay.core import files
from clinicplay.core.errors import BadInput
from clinicplay.core.words import counted, listed
from clinicplay_widgets.app.routes import ROUTES
from clinicplay_widgets.app.saved_games import is_part_of_a_game
from clinicplay_widgets.app.shell import Shell
from clinicplay_widgets.runtime import kit
from clinicplay_widgets.runtime.painting import Upload

# A browser keeps about 5 million characters, and JSON's escapes add to them.
_MOST_MEGABYTES = 9
_MOST_KEYS = 50_000
# A page keeps its work under the name of its route.
_TITLES = {name: route.title for name, route in ROUTES.items()} | {
    "rules": "rule set",
    "cards": "card list",
    "lesson": "progress in lessons",
    "own-lesson": "lesson of your own",
    "practice": "Practice score",
    "what-if": "What if? question",
}


class _File(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: int
    browser_storage: dict[str, str]


class Backup:
    """Opening a file loses nothing unasked: its games are added, and other things that differ wait for a choice."""

    def __init__(self, app: Shell) -> None:
        self._app = app
        self._clashes: dict[str, str] = {}

    def render(self) -> h.Node:
        return kit.panel(
            "Keep a copy of your work",
            h.p(".muted")[
                "Your games, rule set and progress are kept only in this browser, which may clear them: "
                "Safari does after a week without a visit. One file holds them all."
            ],
            h.div(".row")[
                kit.button("Download everything", self._download, disabled=not self._app.storage.keys()),
                kit.upload_button("Restore from a file…", self._restore, megabytes=_MOST_MEGABYTES),
            ],
            self._question(),
        )

    def _question(self) -> h.Node:
        if not self._clashes:
            return None
        things = listed(dict.fromkeys(_TITLES.get(key.partition(":")[0], "other settings") for key in self._clashes))
        answers = h.div(".row")[
            kit.button("Use the file’s", self._settle, True), kit.button("Keep this browser’s", self._settle, False)
        ]
        return kit.notice([h.p[f"The file and this browser differ in these: {things}."], answers], "warning")

    def _download(self) -> None:
        storage = self._app.storage
        content = {"format": files.FORMAT, "browser_storage": {key: storage.text(key) for key in storage.keys()}}  # noqa: SIM118
        text = json.dumps(content, ensure_ascii=False, indent=1)
        self._app.download(f"clinicplay-{time.strftime('%Y-%m-%d')}.json", text, "application/json")

    def _restore(self, upload: Upload) -> None:
        texts, storage = _read(upload), self._app.storage
        games = self._app.games.restore(texts)
        others = {key: text for key, text in texts.items() if not is_part_of_a_game(key) and storage.text(key) != text}
        self._clashes = {key: text for key, text in others.items() if storage.text(key) is not None}
        self._write({key: text for key, text in others.items() if key not in self._clashes})
        added = [counted(games, "game")] * bool(games) + ["your other work"] * (len(others) > len(self._clashes))
        if added or not self._clashes:
            self._app.notify(f"Restored {listed(added)}." if added else "This browser already has it all.", "success")

    def _settle(self, uses_the_files: bool) -> None:
        clashes, self._clashes = self._clashes, {}
        if uses_the_files:
            self._write(clashes)

    def _write(self, texts: dict[str, str]) -> None:
        for key, text in texts.items():
            self._app.storage.set_text(key, text)
        if texts:
            self._app.forget_other_pages()


def _read(upload: Upload) -> dict[str, str]:
    text = upload.text()
    with files.about(upload.name):
        if files.values_in_json(text) > _MOST_KEYS:
            raise BadInput("it holds more than a browser could keep.")
        content = files.parse_json(text)
        if not isinstance(content, dict) or "browser_storage" not in content:
            is_a_game = isinstance(content, dict) and "moves" in content
            advice = " It is the record of one game: open it at that game’s table." * is_a_game
            raise BadInput(f"this is not a file from Download everything.{advice}")
        files.check_format(content.get("format"))
        return files.validated(_File, content).browser_storage
