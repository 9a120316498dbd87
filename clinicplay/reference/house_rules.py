"""A group's house rules in words: each setting that differs from its default."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from clinicplay.core.settings import RuleSet, Setting


class HouseRule(NamedTuple):
    key: str
    rule: str
    label: str
    value: str
    default: str

    def __str__(self) -> str:
        return f"{self.label}: {self.value} (by default: {self.default})."


def house_rules(rule_sets: Iterable[RuleSet]) -> list[HouseRule]:
    """A setting that two games share is listed once."""
    changed = {
        key: HouseRule(key, about.rule, about.label, _worded(about, value), _worded(about, rules.default_of(key)))
        for rules in rule_sets
        for key, about in rules.settings().items()
        if (value := getattr(rules, key)) != rules.default_of(key)
    }
    return list(changed.values())


def _worded(about: Setting, value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not isinstance(value, tuple):
        return about.choices.get(value, str(value)).rstrip(".")
    if len(about.parts) == len(value):
        return ", ".join(f"{part} {number}" for part, number in zip(about.parts, value, strict=True))
    return ", ".join(map(str, value))
