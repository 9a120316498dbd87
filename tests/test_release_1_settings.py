"""Each setting of release 1 can still be named, and means what it did."""

import json
from pathlib import Path

import pytest
import tomli_w

import clinicplay
from clinic_script import WAITING, at_care, at_move, new
from clinicplay_widgets.components.what_if.question import Axis, Question
from command_line import printed

DEFAULTS = json.loads((Path(__file__).parent / "data" / "release-1" / "settings.defaults").read_text(encoding="utf-8"))
RENAMED = ("psychiatry_hubs", "player_purchases", "nurse_price")
ANGRY = "disgruntled-patient"


def read_back(rules, keys):
    return json.loads(json.dumps({key: getattr(rules, key) for key in keys}))


@pytest.mark.parametrize("name", DEFAULTS)
def test_each_setting_can_be_read_and_named_in_a_dict_or_a_file(name, tmp_path):
    settings = {key: value for key, value in DEFAULTS[name].items() if key not in RENAMED}
    assert read_back(clinicplay.new_game(name).rules, settings).keys() == settings.keys()
    for key, value in settings.items():
        assert read_back(clinicplay.new_game(name, rules={key: value}).rules, [key]) == {key: value}
    (file := tmp_path / "rules.toml").write_text(tomli_w.dumps({"format": 1} | DEFAULTS[name]), encoding="utf-8")
    assert read_back(clinicplay.new_game(name, rules=file).rules, settings) == settings


def test_a_former_name_is_translated_as_it_is_read_and_is_then_gone():
    rules = clinicplay.new_game("clinic", rules={"Nurse price": "$3", "player_purchases": 2, "hubs_per_round": 4}).rules
    assert rules.entered() == {"nurse_prices": [3] * 4, "specials_per_round": 2, "hubs_per_round": 4}
    assert not any(hasattr(rules, key) for key in RENAMED)


def typed(name):
    values = {key: "/".join(map(str, v)) if isinstance(v, list) else v for key, v in DEFAULTS[name].items()}
    return [f"--set={key}={value}" for key, value in values.items()]


def test_each_setting_of_clinic_can_be_named_on_the_command_line(capsys, tmp_path):
    (position := tmp_path / "clinic.toml").write_text('[tiles]\na1 = "psychiatry hub"\n', encoding="utf-8")
    totals = printed(capsys, "check", position, "--json", *typed("clinic"), "--set=module_upkeep=7")
    assert json.loads(totals)["upkeep"] == 7


@pytest.mark.parametrize("name", ["sabbath-days", "eye-spy"])
def test_each_setting_of_a_duel_can_be_named_on_the_command_line(name, capsys):
    arguments = ["simulate", name, "--bots=random,random", "--games=1", "--jobs=1", "--json", *typed(name)]
    assert json.loads(printed(capsys, *arguments))["games"] == 1


# The settings below are those whose rule or default has changed since.


@pytest.mark.parametrize("players", [1, 4])
@pytest.mark.parametrize("hubs", [0, 2])
def test_psychiatry_hubs_is_the_number_for_sale_at_any_player_count(players, hubs):
    assert new(players, rules={"psychiatry_hubs": hubs}).state.stacks["psychiatry-hub"] == hubs


@pytest.mark.parametrize(("most", "in_the_way"), [(1, "BUILD-9"), (2, None)])
def test_player_purchases_limits_both_hubs_and_specials(most, in_the_way):
    game = new(2, rules={"player_purchases": most}).choose("build")
    game.play("build cardiology-hub a3; build triage a1+1").choose("build")
    assert [game.refusal(f"build {tile} c1+1") for tile in ("ophthalmology-hub", "laboratory")] == [in_the_way] * 2


def test_nurse_price_is_the_price_of_every_nurse():
    game = new(3, rules={"nurse_price": 5}).play(*["choose hire"] * 3, *["hire nurse; done"] * 3)
    assert [game.under("HIRE-3", seat).money for seat in game.game.seats] == [-5] * 3


@pytest.mark.parametrize(("percent", "fee"), [(50, 16), (100, 32)])
def test_outpatient_fee_percent_is_a_share_of_the_fee_even_at_its_old_default(percent, fee, tmp_path):
    game = at_care(
        {"a2": "white doctor, red patient"}, {"a2": "outpatient services"}, rules={"outpatient_fee_percent": percent}
    )
    assert game.gains("treat a2 red-patient white-doctor").money == fee
    game.game.save(tmp_path / "game.json")
    assert clinicplay.load(tmp_path / "game.json").state.players["p1"].money == 50 + fee


def test_conveyor_price_per_floor_is_added_for_the_highest_floor():
    game = at_move(tiles={"a1+1": "triage", "a1+2": "supply room"}, rules={"conveyor_price_per_floor": 1})
    assert game.choose("build").gains("build conveyor a1 a1+2").money == -(2 + 2)


def test_unpaid_upkeep_penalty_is_the_popularity_for_each_dollar():
    assert at_care(money=1, popularity=9, rules={"unpaid_upkeep_penalty": 2}).gains("done").popularity == -2 * 2


def test_a_bag_may_still_hold_red_doctors():
    assert new(draws="draw red-doctor", rules={"doctor_bag_1p": (5, 3, 2, 1)}).university()[0] == "red"


def test_one_exempt_listener_is_bound_to_nothing():
    rules = {"exempt_at_destination": "one"}
    game = at_move({WAITING: ANGRY, "b1": "nurse"}, expansions=["disgruntled-patients"], rules=rules)
    assert game.gains(f"hurry {ANGRY} {WAITING} b1 1; done; done").popularity == 0


def test_a_stored_what_if_question_is_translated():
    axes = (Axis(key="nurse_price", values="1 to 2"), Axis())
    question = Question(game="clinic", settings={"psychiatry_hubs": 2, "nurse_price": None}, axes=axes).translated()
    assert question.settings == {"psychiatry_hubs_for_sale": [2] * 4, "nurse_prices": None}
    assert question.axes[0] == Axis(key="nurse_prices", values="1/1/1/1; 2/2/2/2")
