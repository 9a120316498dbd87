"""An editor for a rule set: each setting with its rule, its provenance and a field to change it."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import htpy as h

from clinicplay.core import catalogue
from clinicplay.core.errors import BadInput
from clinicplay.core.settings import RuleSet, Setting
from clinicplay.core.words import capitalised
from clinicplay_widgets.shell import kit, on_change, stylesheet

Change = Callable[[str, int | None, Any], None]

_YES_OR_NO = {"yes": "Yes", "no": "No"}


def rule_editor(
    rules: RuleSet,
    on_changed: Callable[[Any], object],
    keys: Iterable[str] | None = None,
    base: RuleSet | None = None,
) -> h.Node:
    """Edits the settings in `keys`, or all. What differs from `base` (the defaults) is marked, and can be put back."""
    settings = rules.settings()

    def change(key: str, part: int | None, value: Any) -> None:
        if part is not None:
            value = [value if index == part else old for index, old in enumerate(getattr(rules, key))]
        try:
            changed = rules.changed({key: value})
        except BadInput as error:
            raise BadInput(f"Not changed. {in_words(str(error), rules)}") from None
        on_changed(changed)

    def row(setting: Setting) -> h.Element:
        return _row(setting, getattr(rules, setting.key), getattr(base, setting.key, setting.default), change)

    rows = [row(settings[key]) for key in (settings if keys is None else keys)]
    return h.div(".rule-editor")[stylesheet(Path(__file__).with_suffix(".css")), rows]


def in_words(message: str, rules: RuleSet) -> str:
    """A message about settings, with their labels in place of their keys."""
    settings = rules.settings()

    def label(word: re.Match[str]) -> str:
        is_key = word[0] in settings and (word.start() == 0 or "_" in word[0])
        return f"“{settings[word[0]].label}”" if is_key else word[0]

    return capitalised(re.sub(r"\w+", label, message))


def _row(setting: Setting, value: Any, usual: Any, change: Change) -> h.Element:
    put_back = (
        value != usual
        and h.div(".row.small")[
            h.span[h.b["Changed"], f" from {_spoken(setting, usual)}"],
            kit.button(
                "Put back", change, setting.key, None, usual, quiet=True, aria_label=f"Put back: {setting.label}"
            ),
        ]
    )
    return h.div(class_=["setting", {"changed": value != usual}], data_key=setting.key)[
        h.div[
            h.strong[setting.label],
            " ",
            kit.citation(setting.rule, setting.provenance),
            h.p(".muted.small")[value != setting.default and "By default: ", catalogue.rule(setting.rule).text],
            setting.note and h.p(".small")[setting.note],
        ],
        h.div[_control(setting, value, change), put_back],
    ]


def _control(setting: Setting, value: Any, change: Change) -> h.Node:
    def wired(part: int | None = None) -> dict[str, str]:
        return on_change(change, setting.key, part)

    if setting.choices or isinstance(value, bool):
        choices, chosen = (setting.choices, value) if setting.choices else (_YES_OR_NO, _spoken(setting, value))
        return h.div(class_="choices" if setting.choices else "row", role="radiogroup", aria_label=setting.label)[
            (
                h.label(".check")[
                    h.input(wired(), type="radio", name=setting.key, value=key, checked=key == chosen), text
                ]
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
