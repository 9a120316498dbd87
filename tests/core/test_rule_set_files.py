"""Rule sets as dicts and as files."""

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import clinicplay
from clinicplay.core.catalogue import all_rules
from clinicplay.core.files import parse_toml
from clinicplay.core.settings import rule_set_text
from clinicplay.games import NAMES, kind_of, rule_sets

HOUSE_RULES = """format = 1
# Ours, at the café
patient_fees = [10, 14, 20, 30]
rim_parking = false
listener_stands = "with-the-patient"
doctor_power = 6
"""
SETTINGS = [setting for name in NAMES for setting in kind_of(name).rule_set.settings().values()]


@pytest.mark.parametrize(
    "data",
    [
        HOUSE_RULES.encode(),
        HOUSE_RULES.encode("utf-8-sig"),
        HOUSE_RULES.encode("utf-16"),
        HOUSE_RULES.encode("utf-16-le"),
        HOUSE_RULES.encode("cp1252"),
        HOUSE_RULES.replace("\n", "\r\n").encode(),
        HOUSE_RULES.upper().encode(),
        HOUSE_RULES.replace("_", "-")
        .replace(" = ", "\xa0=  ")
        .replace('"with-the-patient', '" with-the-patient ')
        .encode(),
        HOUSE_RULES.replace("[10, 14, 20, 30]", '"10/14/20/30"').encode(),
    ],
)
def test_one_file_holds_the_house_rules_of_all_three_games_however_it_is_saved(tmp_path, data):
    (tmp_path / "house.toml").write_bytes(data)
    changes = {name: clinicplay.new_game(name, rules=tmp_path / "house.toml").rules.differences() for name in NAMES}
    assert changes == {
        "clinic": {"patient_fees": [10, 14, 20, 30], "rim_parking": False, "listener_stands": "with-the-patient"},
        "sabbath-days": {"doctor_power": 6},
        "eye-spy": {"doctor_power": 6},
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("patient_feez = [1, 2, 3, 4]", 'nknown setting "patient_feez". Did you mean "patient_fees"'),
        ("[clinic]\nrounds = 4", 'nknown setting "clinic"'),
        ("patient_fees = [1, 2, 3]", "patient_fees should have at least 4 items"),
        ("patient_fees = [1, 2, 3, -4]", "patient_fees, item 4 should be greater than or equal to 0"),
        ("rounds = 2.5", "rounds should be a whole number"),
        ("rounds = true", "rounds is not a switch"),
        ("rounds = 4\nRounds = 5", "given twice"),
        ('listener_stands = "with-the-pateint"', 'Did you mean "with-the-patient"'),
        ("rounds 4", "line 1"),
        ("format = 2", "newer than this clinicplay reads"),
        ("rounds = " + "[" * 5000, "nested too deeply"),
        ("a" + ".a" * 70_000 + " = 1", "nested too deeply"),
        ("#" * 5_000_001, "larger than the limit of 5 MB"),
    ],
    ids=lambda text: text[:30],
)
def test_a_faulty_file_is_refused_with_its_name_and_the_cause(tmp_path, text, message):
    (tmp_path / "house.toml").write_text(text, encoding="utf-8")
    with pytest.raises(clinicplay.BadInput, match=rf"house\.toml: .*{message}"):
        clinicplay.new_game("clinic", rules=tmp_path / "house.toml")


def test_a_saved_rule_set_lists_only_what_differs():
    rules = kind_of("clinic").rule_set().changed({"rounds": 4, "starting_money": 15})
    assert rule_set_text(rules.differences()) == "format = 1\nrounds = 4\n"


def test_every_setting_cites_a_rule_of_the_catalogue():
    assert len(SETTINGS) > 100
    assert {setting.rule for setting in SETTINGS} <= all_rules().keys()


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.sampled_from([setting.key for setting in SETTINGS]), st.text('0123456789-.,/[]{}="ae tn', max_size=12))
def test_any_value_ends_in_a_rule_set_or_a_clear_refusal(key, value):
    for text in (f"{key} = {value}", f"{key} = '{value}'"):
        with contextlib.suppress(clinicplay.BadInput):
            assert rule_sets(parse_toml(text)).keys() == set(NAMES)
