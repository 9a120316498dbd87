"""Fills in the lines that an expansion declares for the Game night sheet."""

import re
from collections.abc import Mapping, Sequence
from string import Formatter
from typing import Any, NamedTuple

from clinicplay.clinic.expansions.declarations import sheet_of
from clinicplay.clinic.model.expansion import Expansion, SheetLine
from clinicplay.clinic.settings.base import BaseRules
from clinicplay.core.watched import BrokenExpansion
from clinicplay.core.words import capitalised, counted, listed, quoted
from clinicplay.reference.sheets.sheet import Line, line, mark, resting, slashed

_SUM = re.compile(r"(.+)([*+])players")
_NOUN = re.compile(r"[^\W\d]{2}.*")


def lines_of(expansion: Expansion, rules: BaseRules, players: int) -> dict[str, Line]:
    """One paragraph for each step that it changes. One that declares nothing to fetch or to do gets a default."""
    filler = _Filler(rules.including(expansion.settings), players)
    declared = [each for each in sheet_of(expansion) if filler.applies(each)]
    lines = {}
    for step in dict.fromkeys(each.step for each in declared):
        sentences = (filler.filled(expansion, each) for each in declared if each.step == step)
        lines[step] = line(expansion.title, "", *sentences)
    if not sheet_of(expansion) and expansion.summary:
        lines["setup"] = line(expansion.title, "", expansion.summary, "Its rules are in the rule finder.")
    if pieces := [role.title for role in expansion.roles] + [each.title for each in expansion.components]:
        lines.setdefault("fetch", line(expansion.title, "", f"{capitalised(listed(pieces))}."))
    return lines


class _Marked(NamedTuple):
    value: Any
    mark: str


class _Filler(Formatter):
    def __init__(self, rules: BaseRules, players: int) -> None:
        self._rules = rules
        self._values = dict(rules) | {"players": players, "services": rules.services_in_play[players - 1]}

    def applies(self, declared: SheetLine) -> bool:
        def matches(value: Any, wanted: Any) -> bool:
            if isinstance(wanted, list | tuple):
                return value == tuple(wanted) or value in wanted
            return bool(value == wanted)

        return all(matches(self._values[key], wanted) for key, wanted in declared.when.items())

    def filled(self, expansion: Expansion, declared: SheetLine) -> Line:
        try:
            return resting(self._rules, declared.rules, self.vformat(declared.text, (), self._values))
        except (LookupError, ValueError, TypeError, AttributeError) as error:
            who = type(expansion).__name__
            raise BrokenExpansion(
                f"{who}: the sheet line {quoted(declared.text)} can't be filled in: {error}"
            ) from error

    def get_field(self, field_name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> tuple[Any, str]:
        name, operation = found.groups() if (found := _SUM.fullmatch(field_name)) else (field_name, "")
        value, key = super().get_field(name, args, kwargs)
        if operation:
            value = value * kwargs["players"] if operation == "*" else value + kwargs["players"]
        return _Marked(value, mark(self._rules, key) if key in self._rules.settings() else ""), key

    def format_field(self, value: _Marked, format_spec: str) -> str:
        if isinstance(value.value, tuple):
            return slashed(value.value) + value.mark
        text = counted(value.value, format_spec) if _NOUN.fullmatch(format_spec) else format(value.value, format_spec)
        return text + value.mark
