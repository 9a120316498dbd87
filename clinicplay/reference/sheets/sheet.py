"""A sheet of rules in brief: sections of short lines, each with the rules that it sums up."""

from collections.abc import Iterable
from typing import NamedTuple

from clinicplay.core.settings import RuleSet

BY_COLOUR = "Four numbers in a row are for white/yellow/orange/red."


class Line(NamedTuple):
    label: str
    text: str
    rules: tuple[str, ...] = ()


class Section(NamedTuple):
    title: str
    lines: tuple[Line, ...]
    note: str = ""


class Sheet(NamedTuple):
    title: str
    subtitle: str
    sections: tuple[Section, ...]


def line(label: str, rules: str, *sentences: str | bool) -> Line:
    """`rules` are ids with spaces between. A sentence that is False is left out."""
    return Line(label, " ".join(text for text in sentences if isinstance(text, str) and text), tuple(rules.split()))


def section(title: str, *lines: Line | bool, note: str = "") -> Section:
    return Section(title, tuple(each for each in lines if isinstance(each, Line)), note)


def slashed(numbers: Iterable[int]) -> str:
    return "/".join(map(str, numbers))


def reading(rules: RuleSet, key: str) -> str:
    """The wording of the reading that a rule set has chosen, to follow a colon."""
    wording = rules.settings()[key].choices[getattr(rules, key)].rstrip(".")
    return wording if wording.startswith("Sabbath") else wording[0].lower() + wording[1:]
