"""The rows of a rule set's form: each setting with its rule, its provenance and a field to change it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import htpy as h

from clinicplay.core import catalogue
from clinicplay.core.errors import BadInput
from clinicplay.core.settings import RuleSet, Setting
from clinicplay.core.words import capitalised
from clinicplay_widgets.runtime import kit, on_change, stylesheet

_YES_OR_NO = {"yes": "Yes", "no": "No"}


def rule_editor(
    rules: RuleSet,
    on_changed: Callable[[Any], object],
    keys: Iterable[str] | None = None,
    base: RuleSet | None = None,
    scope: str = "",
) -> h.Node:
    """Edits the settings in `keys`, or all. What differs from `base` (the defaults) is marked, and can be put back.

    Two editors on one page need different `scope`s, or their radio buttons would be one group.
    """
    form, settings = _Form(rules, on_changed, base, scope), rules.settings()
    rows = [form.row(settings[key]) for key in (settings if keys is None else keys)]
    return h.div(".rule-editor")[stylesheet(Path(__file__).with_suffix(".css")), rows]


def in_words(message: str, rules: RuleSet) -> str:
    """A message about settings, with their labels in place of their keys."""
    settings = rules.settings()

    def label(word: re.Match[str]) -> str:
        is_key = word[0] in settings and (word.start() == 0 or "_" in word[0])
        return f"“{settings[word[0]].label}”" if is_key else word[0]

    return capitalised(re.sub(r"\w+", label, message))


@dataclass(eq=False)
class _Form:
    rules: RuleSet
    on_changed: Callable[[Any], object]
    base: RuleSet | None
    scope: str

    def change(self, key: str, part: int | None, value: Any) -> None:
        if part is not None:
            value = [value if index == part else old for index, old in enumerate(getattr(self.rules, key))]
        try:
            changed = self.rules.changed({key: value})
        except BadInput as error:
            raise BadInput(f"Not changed. {in_words(str(error), self.rules)}") from None
        # To type the rulebook's own number again is to put it back.
        is_usual = changed.provenance_of(key) != "yours" and dict(changed.put_back(key)) == dict(changed)
        self.on_changed(changed.put_back(key) if is_usual and self.base is None else changed)

    def put_back(self, key: str) -> None:
        if self.base is not None and key in self.base.settings() and self.base.was_entered(key):
            self.change(key, None, self._usual(key))
            return
        try:
            self.on_changed(self.rules.put_back(key))
        except BadInput as error:
            raise BadInput(f"Not put back. {in_words(str(error), self.rules)}") from None

    def row(self, setting: Setting) -> h.Element:
        value, key = getattr(self.rules, setting.key), setting.key
        return h.div(class_=["setting", {"changed": value != self._usual(key)}], data_key=key)[
            h.div[
                h.strong[setting.label],
                " ",
                kit.citation(setting.rule, self.rules.provenance_of(key)),
                h.p(".muted.small")[value != setting.default and "By default: ", catalogue.rule(setting.rule).text],
                setting.note and h.p(".small")[setting.note],
            ],
            h.div(".entry")[self._control(setting, value), self._standing(setting, value)],
        ]

    def _usual(self, key: str) -> Any:
        return getattr(self.base, key, self.rules.default_of(key))

    def _standing(self, setting: Setting, value: Any) -> h.Node:
        """Whether the value is the user's, with the button that makes it so or takes that back."""
        key, label, usual = setting.key, setting.label, self._usual(setting.key)
        put_back = kit.button("Put back", self.put_back, key, quiet=True, aria_label=f"Put back: {label}")
        if value != usual:
            return h.div(".row.small")[h.span[h.b["Changed"], f" from {_spoken(setting, usual)}"], put_back]
        if self.base is None and self.rules.was_entered(key):
            return h.div(".row.small")[h.b["✓ Confirmed by you"], put_back]
        if self.base is None and setting.check_first:
            same = "My board says the same"
            confirm = kit.button(same, self.change, key, None, value, quiet=True, aria_label=f"{same}: {label}")
            return h.div(".row.small")[confirm]
        return None

    def _control(self, setting: Setting, value: Any) -> h.Node:
        def wired(part: int | None = None) -> dict[str, str]:
            return on_change(self.change, setting.key, part)

        if setting.choices or isinstance(value, bool):
            choices, chosen = (setting.choices, value) if setting.choices else (_YES_OR_NO, _spoken(setting, value))
            name = self.scope + setting.key
            return h.div(class_="choices" if setting.choices else "row", role="radiogroup", aria_label=setting.label)[
                (
                    h.label(".check")[h.input(wired(), type="radio", name=name, value=key, checked=key == chosen), text]
                    for key, text in choices.items()
                )
            ]
        if isinstance(value, tuple) and len(setting.parts) == len(value):
            return h.div(".row.parts")[
                (
                    kit.number_field(capitalised(part), number, wired(index), aria_label=f"{setting.label}: {part}")
                    for index, (part, number) in enumerate(zip(setting.parts, value, strict=True))
                )
            ]
        kind = "number" if isinstance(value, int) else "text"
        return h.input(wired(), type=kind, value=_spoken(setting, value), aria_label=setting.label)


def _spoken(setting: Setting, value: Any) -> str:
    if setting.choices:
        return f"“{setting.choices[value]}”"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return " / ".join(map(str, value)) if isinstance(value, tuple) else str(value)
