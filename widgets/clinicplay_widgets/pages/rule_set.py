"""The Rule set page, where an owner of the box corrects our numbers, and anyone chooses house rules."""

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import partial

import htpy as h

from clinicplay.core import catalogue, files
from clinicplay.core.provenance import MEANINGS
from clinicplay.core.settings import RuleSet, Setting, rule_set_text
from clinicplay.core.words import counted, fold
from clinicplay.games import rule_sets
from clinicplay_widgets.components.rule_editor import rule_editor
from clinicplay_widgets.shell import Page, Shell, Upload, kit, on_change, on_input
from clinicplay_widgets.shell.routes import GAME_TITLES

_SHOWN = {"all": "All settings", "changed": "Those I changed"} | {name: f"Only {name}" for name in MEANINGS}
_CHECK_FIRST = "Most worth checking"


class RuleSetPage(Page):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self._game = "clinic"
        self._search = ""
        self._shown = "all"
        self._replaced: dict[str, object] | None = None

    def open(self, query: dict[str, str]) -> None:
        if query.get("game") in GAME_TITLES:
            self._game = query["game"]
        self._search = query.get("find", "")

    def render(self) -> h.Node:
        rules, changes = self.app.rules.of(self._game), self.app.rules.changes
        changed = rules.differences()
        sections = _sections(setting for setting in rules.settings().values() if self._is_shown(setting, changed))
        return h.div(".stack", style="max-width:66em;margin-inline:auto")[
            kit.heading(
                "Rule set",
                "Correct a number from your box, or choose a house rule. Your changes are kept in this browser and "
                "used on every page. A game that has started keeps the rules that it started with.",
            ),
            h.div(".row")[
                kit.button("Download", self._download),
                kit.upload_button("Open a rule set file…", self._upload),
                kit.button("Put all back", self._replace, {}, disabled=not changes),
                self._replaced and kit.button("Undo that", self._replace, self._replaced),
                h.span(".muted")[f"{counted(len(changes), 'setting')} changed" if changes else "Nothing is changed"],
            ],
            kit.tabs(GAME_TITLES, self._game, self._choose_game, "Games"),
            h.div(".row")[
                kit.text_field("Find a setting", self._search, on_input(self._find), type="search"),
                kit.select("Show", _SHOWN, self._shown, on_change(self._show)),
            ],
            h.p(".small.muted")[
                (h.span[kit.provenance_badge(name), f" {meaning} "] for name, meaning in MEANINGS.items())
            ],
            [
                self._section(rules, title, keys, is_first=not index)
                for index, (title, keys) in enumerate(sections.items())
            ]
            or kit.notice("No setting of this game matches."),
        ]

    def _section(self, rules: RuleSet, title: str, keys: list[str], *, is_first: bool) -> h.Element:
        changed = len(rules.differences().keys() & keys)
        count = counted(len(keys), "setting") + (f", {changed} changed" if changed else "")
        is_open = is_first or self._game != "clinic" or bool(self._search) or self._shown != "all"
        return h.details(".panel", open=is_open, data_key=f"{self._game} {title}")[
            h.summary[h.h2(style="display:inline")[title], " · ", h.span(".muted.small")[count]],
            rule_editor(rules, partial(self._keep, rules), keys),
        ]

    def _is_shown(self, setting: Setting, changed: dict[str, object]) -> bool:
        text = fold(f"{setting.label} {setting.key} {setting.rule} {catalogue.rule(setting.rule).text}")
        is_of_kind = setting.key in changed if self._shown == "changed" else self._shown in ("all", setting.provenance)
        return is_of_kind and all(word in text for word in fold(self._search).split())

    def _keep(self, shown: RuleSet, edited: RuleSet) -> None:
        # Another tab may have changed other settings since these were shown.
        edits = {key: value for key, value in edited if value != getattr(shown, key)}
        self.app.rules.keep(self.app.rules.of(self._game).changed(edits))
        self._replaced = None

    def _choose_game(self, game: str) -> None:
        self._game = game
        self.app.set_query(game=game)

    def _find(self, text: str) -> None:
        self._search = text

    def _show(self, shown: str) -> None:
        self._shown = shown

    def _download(self) -> None:
        self.app.download("rule-set.toml", rule_set_text(self.app.rules.changes), "application/toml")

    def _upload(self, upload: Upload) -> None:
        text = upload.text()
        with files.about(upload.name):
            read = rule_sets(files.parse_toml(text))
        changes = {key: value for rules in read.values() for key, value in rules.differences().items()}
        self._replace(changes)
        self.app.notify(f"{upload.name} is your rule set. It changes {counted(len(changes), 'setting')}.", "success")

    def _replace(self, changes: dict[str, object]) -> None:
        self._replaced = None if changes == self._replaced else self.app.rules.changes
        self.app.rules.replace(changes)


def _sections(settings: Iterable[Setting]) -> dict[str, list[str]]:
    """The keys by topic, after those most worth checking."""
    sections = defaultdict(list)
    for setting in sorted(settings, key=lambda setting: setting.check_first or math.inf):
        sections[_CHECK_FIRST if setting.check_first else catalogue.rule(setting.rule).topic].append(setting.key)
    return sections
