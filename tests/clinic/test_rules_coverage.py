"""Every rule has a test, and every setting is one that those tests feel."""

from functools import cache
from importlib import import_module
from itertools import chain, product
from pathlib import Path

import pytest

from clinic_script import HOUSE_RULES
from clinicplay.clinic.settings.complete import ClinicRules
from clinicplay.clinic.settings.weights import PlanWeights
from clinicplay.core.catalogue import all_rules
from clinicplay.core.errors import BadInput

HERE = Path(__file__).parent
# The planner's weights change its advice, and no rule.
SETTINGS = {key: about for key, about in ClinicRules.settings().items() if key not in PlanWeights.model_fields}
EXAMPLES = {
    "BASE": "123456",
    "LBP": "1234",
    "ADD": "123",
    "DIS": "1234",
    "NA": ["1a", "1b", "2"],
    "PHY": "1234",
    "BLD": "1",
    "EXT": "1",
    "WRK": "1",
}


@cache
def marked_tests():
    """Each test that pytest would run, with its marks. A comment names nothing, and nor does a test that is skipped."""
    modules = [import_module(path.stem) for path in sorted(HERE.glob("test_rules_*.py"))]
    tests = [
        (test, marks_of(module) + marks_of(test))
        for module in modules
        for name, test in vars(module).items()
        if name.startswith("test_")
    ]
    return [
        (test, marks) for test, marks in tests if not any(mark.name.startswith(("skip", "xfail")) for mark in marks)
    ]


def marks_of(thing):
    marks = getattr(thing, "pytestmark", [])
    return marks if isinstance(marks, list) else [marks]


def named(kind, marks):
    return [name for mark in marks if mark.name == kind for name in mark.args]


def test_every_rule_that_affects_play_is_named_by_a_test_and_no_test_names_an_unknown_one():
    tested = {rule_id for _, marks in marked_tests() for rule_id in named("rule", marks)}
    rules = [rule for rule in all_rules().values() if rule.game == "clinic" and not rule.id.startswith("RND")]
    assert [rule.id for rule in rules if rule.affects_play and rule.id not in tested] == []
    assert tested <= {rule.id for rule in rules}


def test_every_example_is_a_test():
    tested = {example for _, marks in marked_tests() for example in named("example", marks)}
    assert tested == {f"{topic}-X{number}" for topic, numbers in EXAMPLES.items() for number in numbers}


@cache
def scripted_cases():
    """Each case of each test of a rule, as its rule ids, its function and its arguments."""
    cases = []
    for test, marks in marked_tests():
        if rule_ids := named("rule", marks):
            tables = [list(rows_of(*mark.args)) for mark in marks if mark.name == "parametrize"]
            cases += [(rule_ids, test, dict(chain(*rows))) for rows in product(*tables)]
    return cases


def rows_of(names, rows):
    for row in rows:
        yield [(names, row)] if isinstance(names, str) else list(zip(names, row, strict=True))


def other_values(about):
    """Each other reading; or a number, or each number of a row in turn, one higher (lower, at its limit)."""
    default = about.default
    if about.choices or isinstance(default, bool):
        return [value for value in about.choices or (True, False) if value != default]
    if isinstance(default, int):
        return [default + 10 if about.key.endswith("percent") else nudged(about.key, default)]
    return [tuple(nudged(about.key, n) if i == at else n for i, n in enumerate(default)) for at in range(len(default))]


def nudged(key, number):
    if number == 99:
        return 1
    return number - 1 if key == "services_in_play" else number + 1


def is_felt(rule_id):
    for rule_ids, test, arguments in scripted_cases():
        if rule_id in rule_ids:
            try:
                test(**arguments)
            except (AssertionError, BadInput):
                return True
    return False


def test_nothing_is_felt_when_a_setting_plays_no_part(monkeypatch):
    monkeypatch.setitem(HOUSE_RULES, "massage_fee", 6)
    assert (is_felt("CARE-3"), is_felt("PHY-13")) == (False, True)


@pytest.mark.parametrize("key", SETTINGS)
def test_changing_a_setting_fails_a_test_of_its_rule(key, monkeypatch):
    for value in other_values(SETTINGS[key]):
        ClinicRules().changed({key: value})  # a test must fail for the change, and not for a value out of range
        monkeypatch.setitem(HOUSE_RULES, key, value)
        assert is_felt(SETTINGS[key].rule), value
