"""Every rule has a test, and every setting is one that those tests feel."""

import ast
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
EXAMPLES = {"LBP": ["1", "2", "3", "4"], "ADD": "123", "DIS": "1234", "NA": ["1a", "1b", "2"], "PHY": "1234"}


@cache
def sources():
    return [path.read_text(encoding="utf-8") for path in HERE.parent.rglob("test_*.py") if path != Path(__file__)]


def test_every_rule_that_affects_play_is_named_by_a_test_and_no_test_names_an_unknown_one():
    named = {
        rule_id.value
        for source in sources()
        if "@rule(" in source or "mark.rule(" in source
        for test in ast.parse(source).body
        if isinstance(test, ast.FunctionDef) and test.name.startswith("test_")
        for mark in test.decorator_list
        if isinstance(mark, ast.Call) and ast.unparse(mark.func) in ("rule", "pytest.mark.rule")
        for rule_id in mark.args
    }
    rules = [rule for rule in all_rules().values() if rule.game == "clinic"]
    assert [rule.id for rule in rules if rule.affects_play and rule.id not in named] == []
    assert named <= {rule.id for rule in rules}


def test_every_example_is_named_beside_its_test():
    examples = [f"{topic}-X{number}" for topic, numbers in EXAMPLES.items() for number in numbers]
    assert [example for example in examples if not any(example in source for source in sources())] == []


@cache
def scripted_cases():
    """Each case of each test of a rule, as its rule ids, its function and its arguments."""
    cases = []
    for path in sorted(HERE.glob("test_rules_*.py")):
        for test in vars(import_module(path.stem)).values():
            marks = getattr(test, "pytestmark", [])
            if rule_ids := [rule_id for mark in marks if mark.name == "rule" for rule_id in mark.args]:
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
        return [default + (10 if about.key.endswith("percent") else 1)]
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
