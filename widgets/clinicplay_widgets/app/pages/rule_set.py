"""The Rule set page, where an owner of the box corrects our numbers, and anyone chooses house rules."""

from typing import Any

import htpy as h

from clinicplay.core import files
from clinicplay.core.settings import RuleSet, rule_set_text
from clinicplay.core.words import counted
from clinicplay.games import rule_sets
from clinicplay_widgets.app.page import Page
from clinicplay_widgets.app.routes import GAME_TITLES
from clinicplay_widgets.app.shell import Shell
from clinicplay_widgets.components.rule_browser import SHOWN, RuleBrowser
from clinicplay_widgets.runtime import Upload, kit

_REPLACED = "rule-set/replaced"


class RuleSetPage(Page):
    follows = ("rules",)

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self._game = "clinic"
        self._browser = RuleBrowser(self._note_in_address)

    def open(self, query: dict[str, str]) -> None:
        if query.get("game") in GAME_TITLES:
            self._game = query["game"]
        self._browser.search = query.get("find", "")
        self._browser.shown = query["show"] if query.get("show") in SHOWN else "all"

    def render(self) -> h.Node:
        rules, changes, replaced = self.app.rules.of(self._game), self.app.rules.changes, self._replaced()
        return h.div(".stack", style="max-width:66em;margin-inline:auto")[
            kit.heading("Rule set", "Correct a number, or choose a house rule. This browser keeps them for new games."),
            kit.tabs(GAME_TITLES, self._game, self._choose_game, "Games"),
            self._browser.render(rules, self._keep, self._file_buttons(changes, replaced)),
        ]

    def _file_buttons(self, changes: dict[str, Any], replaced: dict[str, Any]) -> h.Node:
        return h.div(".row")[
            kit.button("Download", self._download, runs=True),
            kit.upload_button("Open a file…", self._upload),
            kit.button("Put all back", self._replace, {}, disabled=not changes),
            bool(replaced) and kit.button("Undo that", self._replace, replaced),
        ]

    def _keep(self, rules: RuleSet) -> None:
        self.app.rules.keep(rules)
        self.app.storage.remove(_REPLACED)

    def _choose_game(self, game: str) -> None:
        self._game = game
        self._note_in_address()

    def _note_in_address(self) -> None:
        search, shown = self._browser.search, self._browser.shown
        self.app.set_query(game=self._game, find=search or None, show=None if shown == "all" else shown)

    def _download(self) -> None:
        self.app.download("rule-set.toml", rule_set_text(self.app.rules.changes), "application/toml")

    def _upload(self, upload: Upload) -> None:
        text = upload.text()
        with files.about(upload.name):
            read = rule_sets(files.parse_toml(text))
        entered = {key: value for rules in read.values() for key, value in rules.entered().items()}
        self._replace(entered)
        self.app.notify(f"{upload.name} is your rule set. It gives {counted(len(entered), 'setting')}.", "success")

    def _replaced(self) -> dict[str, Any]:
        """The rule set that a file or Put all back has just replaced."""
        stored = self.app.storage.get(_REPLACED)
        return stored if isinstance(stored, dict) else {}

    def _replace(self, changes: dict[str, Any]) -> None:
        if changes != self.app.rules.changes:
            self.app.storage.set(_REPLACED, {} if changes and changes == self._replaced() else self.app.rules.changes)
        self.app.rules.replace(changes)
        self.app.reset_fields()
