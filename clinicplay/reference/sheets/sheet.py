"""A sheet of rules in brief: sections of short lines, each with the rules that it sums up.

Whatever isn't the rulebook's own word bears a mark: a number by `marked`, and a sentence by `resting`.
"""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from clinicplay.core.catalogue import rule
from clinicplay.core.provenance import Provenance
from clinicplay.core.settings import RuleSet

BY_COLOUR = "Four numbers in a row are for white/yellow/orange/red."
MARKS: dict[Provenance, str] = {"ruling": "★", "reported": "°", "assumed": "*", "yours": "†"}
_MARK_MEANINGS: dict[Provenance, str] = {
    "ruling": "our ruling, where the rulebook leaves it open",
    "reported": "from a review or summary",
    "assumed": "our best guess",
    "yours": "entered by you",
}


class Line(NamedTuple):
    label: str
    text: str
    rules: tuple[str, ...] = ()
    marks: Mapping[str, str] = MappingProxyType({})
    """For each of its rules that a marked sentence rests on: that mark."""


class Section(NamedTuple):
    title: str
    lines: tuple[Line, ...]
    note: str = ""


class Sheet(NamedTuple):
    title: str
    subtitle: str
    sections: tuple[Section, ...]

    def key(self) -> list[str]:
        """What each mark on it means."""
        text = "".join(line.text for section in self.sections for line in section.lines)
        return [f"{mark} {_MARK_MEANINGS[name]}" for name, mark in MARKS.items() if mark in text]


def line(label: str, ids: str, *sentences: Line | str | bool) -> Line:
    """`ids` have spaces between. A sentence that is False is left out, and one from `resting` brings its own ids."""
    parts = [Line("", each) if isinstance(each, str) else each for each in sentences if not isinstance(each, bool)]
    cited = dict.fromkeys([*ids.split(), *(each for part in parts for each in part.rules)])
    marks = {each: mark for part in parts for each, mark in part.marks.items()}
    return Line(label, " ".join(part.text for part in parts if part.text), tuple(cited), marks)


def resting(rules: RuleSet, ids: str, *sentences: str | bool) -> Line:
    """Sentences that rest on these rules, with the mark of any that is not the rulebook's."""
    marks = {each: mark for each in ids.split() if (mark := _mark_of_rule(rules, each))}
    text = line("", "", *sentences).text
    return Line("", text + "".join(dict.fromkeys(marks.values())), tuple(ids.split()), marks)


def _mark_of_rule(rules: RuleSet, rule_id: str) -> str:
    provenance = rule(rule_id).provenance
    settings = [key for key, each in rules.settings().items() if (each.rule, each.provenance) == (rule_id, provenance)]
    if provenance == "ruling":
        return MARKS["yours" if "yours" in map(rules.provenance_of, settings) else "ruling"]
    # Where only a number is in doubt, the number bears the mark.
    return "" if settings else MARKS.get(provenance, "")


def mark(rules: RuleSet, key: str) -> str:
    """For a number that no rulebook gives."""
    return "" if rules.settings()[key].provenance == "rulebook" else MARKS[rules.provenance_of(key)]


def marked(rules: RuleSet, key: str) -> str:
    value = getattr(rules, key)
    return f"{slashed(value) if isinstance(value, tuple) else value}{mark(rules, key)}"


def section(title: str, *lines: Line | bool, note: str = "") -> Section:
    return Section(title, tuple(each for each in lines if isinstance(each, Line)), note)


def slashed(numbers: Iterable[int]) -> str:
    return "/".join(map(str, numbers))


def reading(rules: RuleSet, key: str) -> str:
    """The wording of the reading that a rule set has chosen, to follow a colon."""
    wording = rules.settings()[key].choices[getattr(rules, key)].rstrip(".")
    return wording if wording.startswith("Sabbath") else wording[0].lower() + wording[1:]
