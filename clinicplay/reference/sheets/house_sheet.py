"""The sheet of a group's house rules."""

from collections.abc import Iterable
from itertools import groupby

from clinicplay.core.catalogue import rule
from clinicplay.core.settings import RuleSet
from clinicplay.reference.house_rules import HouseRule, house_rules
from clinicplay.reference.sheets.sheet import Line, Section, Sheet, line
from clinicplay.sabbath.settings import CombatRules


def house_sheet(rule_sets: Iterable[RuleSet]) -> Sheet:
    changes = sorted(house_rules(rule_sets), key=_heading)
    sections = (Section(title, tuple(map(house_line, own))) for title, own in groupby(changes, _heading))
    return Sheet("Our house rules", "Where we play differently from clinicplay's defaults", tuple(sections))


def house_line(change: HouseRule) -> Line:
    return line(change.label, change.rule, f"{change.value}. (By default: {change.default}.)")


def _heading(change: HouseRule) -> str:
    return "The Sabbath Days and Eye Spy" if change.key in CombatRules.model_fields else rule(change.rule).topic
