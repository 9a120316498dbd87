"""A game's whole rule set, to search and to edit. The Rule set page and the `RuleEditor` widget both show this."""

import math
from collections import defaultdict
from collections.abc import Callable

import htpy as h

from clinicplay.core import catalogue
from clinicplay.core.provenance import MEANINGS
from clinicplay.core.settings import RuleSet, Setting
from clinicplay.core.words import counted, fold
from clinicplay_widgets.components.rule_editor import rule_editor
from clinicplay_widgets.runtime import kit, on_change, on_input

SHOWN = {"all": "All settings", "changed": "Those I changed"} | {name: f"Only {name}" for name in MEANINGS}
_CHECK_FIRST = "Printed only on the boards"
_WHY_CHECK = "The rulebook’s text doesn’t give these. If you own the box, correct or confirm each from your boards."
_MOST_LEFT_OPEN = 30


class RuleBrowser:
    """`on_search` is called when `search` or `shown` has changed."""

    def __init__(self, on_search: Callable[[], object] = lambda: None, scope: str = "") -> None:
        self.search = ""
        self.shown = "all"
        self._on_search = on_search
        self._scope = scope

    def render(self, rules: RuleSet, on_changed: Callable[[RuleSet], object], buttons: h.Node = None) -> h.Node:
        settings = rules.settings()
        sections = _sections([setting for setting in settings.values() if self._is_shown(rules, setting)])
        all_open = len(settings) <= _MOST_LEFT_OPEN or bool(self.search) or self.shown != "all"
        return h.div(".stack")[
            h.div(".row.spread", style="align-items:end")[
                h.div(".row")[
                    kit.text_field("Find a setting", self.search, on_input(self._find), type="search", size="13"),
                    kit.select("Show", SHOWN, self.shown, on_change(self._show)),
                ],
                buttons,
            ],
            [
                h.details(".panel", open=all_open or title == _CHECK_FIRST, data_key=f"{type(rules).__name__} {title}")[
                    h.summary[h.h2(style="display:inline")[title], " · ", h.span(".muted.small")[_tally(rules, keys)]],
                    title == _CHECK_FIRST and h.p(".muted.small")[_WHY_CHECK],
                    rule_editor(rules, on_changed, keys, scope=self._scope),
                ]
                for title, keys in sections.items()
            ]
            or kit.notice("No setting of this game matches."),
            h.p(".small.muted")[
                (h.span[kit.provenance_badge(name), f" {meaning} "] for name, meaning in MEANINGS.items())
            ],
        ]

    def _is_shown(self, rules: RuleSet, setting: Setting) -> bool:
        rule = catalogue.rule(setting.rule)
        text = fold(f"{setting.label} {setting.key} {setting.rule} {rule.topic} {rule.text}")
        kinds = ["all", rules.provenance_of(setting.key), _is_changed(rules, setting.key) and "changed"]
        return self.shown in kinds and all(word in text for word in fold(self.search).split())

    def _find(self, text: str) -> None:
        self.search = text
        self._on_search()

    def _show(self, shown: str) -> None:
        self.shown = shown if shown in SHOWN else "all"
        self._on_search()


def _is_changed(rules: RuleSet, key: str) -> bool:
    return bool(getattr(rules, key) != rules.default_of(key))


def _tally(rules: RuleSet, keys: list[str]) -> str:
    changed = sum(_is_changed(rules, key) for key in keys)
    confirmed = sum(map(rules.was_entered, keys)) - changed
    counts = [f"{number} {word}" for number, word in [(changed, "changed"), (confirmed, "confirmed")] if number]
    return ", ".join([counted(len(keys), "setting"), *counts])


def _sections(settings: list[Setting]) -> dict[str, list[str]]:
    """The keys by topic, after those to check against the boards."""
    sections = defaultdict(list)
    for setting in sorted(settings, key=lambda setting: setting.check_first or math.inf):
        sections[_CHECK_FIRST if setting.check_first else catalogue.rule(setting.rule).topic].append(setting.key)
    return sections
