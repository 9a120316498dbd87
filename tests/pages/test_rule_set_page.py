import tomllib

import pytest

from clinicplay.games import NAMES, kind_of
from page_driver import Driver


@pytest.fixture
def tab():
    return Driver("#rule-set?game=sabbath-days")


@pytest.mark.parametrize("game", NAMES)
def test_each_setting_is_shown_once_with_its_rule_and_provenance(game):
    rows = Driver(f"#rule-set?game={game}").html.select(".setting")
    settings = kind_of(game).rule_set.settings()
    assert sorted(row["data-key"] for row in rows) == sorted(settings)
    for row in rows:
        setting = settings[row["data-key"]]
        assert row.select_one(".citation").get_text() == f"{setting.rule} {setting.provenance}"


def test_the_page_opens_on_the_numbers_that_are_printed_only_on_the_boards():
    (opened,) = Driver("#rule-set").html.select("main details[open]")
    keys = [row["data-key"] for row in opened.select(".setting")]
    assert opened.h2.text == "Printed only on the boards"
    assert keys[:2] == ["rim_parking", "university_1p"]
    assert set(keys) == {key for key, each in kind_of("clinic").rule_set.settings().items() if each.check_first}


@pytest.mark.parametrize(
    ("label", "key", "rule", "ours"),
    [
        ("Price of a helipad", "helipad_price", "BUILD-14", "assumed"),
        ("Price of a module on the ground", "module_price", "BUILD-3", "reported"),
        ("Cars may park on the outer rim", "rim_parking", "CAR-3", "ruling"),
    ],
)
def test_a_value_that_the_owner_confirms_is_theirs_in_a_file_too_until_it_is_put_back(label, key, rule, ours):
    tab, other, cited = Driver("#rule-set"), Driver("#rule-set"), f"[data-key={key}] .citation"
    tab.click(f"My board says the same: {label}")
    tab.click("Download")
    other.upload("Open", *tab.downloads[0])
    assert other.text_of(cited) == f"{rule} yours"
    assert other.app.rules.of("clinic").differences() == {}
    other.click(f"Put back: {label}")
    assert other.text_of(cited) == f"{rule} {ours}"


def test_typing_the_rulebooks_number_again_leaves_nothing_changed(tab):
    tab.fill("Hand limit", 7)
    assert tab.text_of("[data-key=hand_limit] .citation") == "SD-8 yours"
    tab.fill("Hand limit", 9)
    assert tab.app.rules.changes == {}


def test_a_superseded_setting_from_release_1_is_shown_and_put_back_as_todays():
    tab = Driver("#rule-set?find=nurse", {"rules": '{"nurse_price": 3}'})
    assert [field["value"] for field in tab.html.select("[data-key=nurse_prices] input")] == ["3"] * 4
    tab.click("Put back: Price of each nurse")
    assert tab.app.rules.changes == {}


def test_a_refusal_outlasts_the_next_field_and_stops_the_download(tab):
    tab.fill("Hand limit", 99)
    tab.fill("Sides of the die", 6)
    tab.click("Download")
    assert tab.notices.startswith("Not changed. “Hand limit”")
    assert tab.downloads == []
    tab.fill("Hand limit", 8)
    assert (tab.notices, tab.app.rules.changes) == ("", {"hand_limit": 8, "die_sides": 6})


def test_the_search_and_the_filter_outlive_a_refresh(tab):
    tab.fill("Hand limit", 7)
    tab.fill("Sides of the die", 6)
    tab.fill("Find a setting", "hand")
    tab.fill("Show", "changed")
    tab.click("Eye Spy")
    assert [row["data-key"] for row in tab.refreshed().html.select(".setting")] == ["hand_limit"]


def test_a_change_outlives_a_refresh_and_new_games_use_it(tab):
    tab.fill("The Doctor's power", 6)
    tab = tab.refreshed()
    assert "Changed from 5" in tab.text
    tab.go("#eye-spy")
    tab.click("Start the game")
    assert "in play, with power 6" in tab.text_of(".log")


def test_a_game_that_has_started_keeps_its_rules():
    tab = Driver("#eye-spy")
    tab.click("Start the game")
    Driver("#rule-set?game=eye-spy", tab.storage).fill("Hand limit", 4)
    assert tab.refreshed().page.controller.game.rules.hand_limit == 9


def test_changes_from_two_tabs_are_both_kept(tab):
    other = tab.refreshed()
    tab.fill("Hand limit", 7)
    other.fill("Sides of the die", 6)
    assert tab.refreshed().app.rules.changes == {"hand_limit": 7, "die_sides": 6}


@pytest.mark.parametrize("value", ["99", "-1", "", "many"])
def test_a_bad_value_is_refused_by_its_label(tab, value):
    tab.fill("Hand limit", value)
    assert tab.notices.startswith("Not changed. “Hand limit”")
    assert tab.app.rules.changes == {}


def test_one_number_of_several_can_be_changed():
    tab = Driver("#rule-set")
    tab.fill("A treated patient pays: red", 30)
    assert list(tab.app.rules.changes.values()) == [[8, 12, 20, 30]]


def test_the_download_lists_only_what_differs_and_opens_in_another_browser(tab):
    tab.fill("tie", "lost")
    tab.fill("stop_at_clinch", "yes")
    tab.click("Download")
    name, text = tab.downloads[0]
    assert tomllib.loads(text) == {"format": 1, "tie": "lost", "stop_at_clinch": True}
    other = Driver("#rule-set?game=sabbath-days")
    other.upload("Open", name, text)
    assert other.app.rules.of("sabbath-days").tie == "lost"


def test_a_misspelt_setting_in_a_file_changes_nothing(tab):
    tab.fill("Hand limit", 7)
    tab.upload("Open", "house.toml", "die_sides = 6\ndoctor_powr = 6")
    assert "house.toml" in tab.notices
    assert "doctor_power" in tab.notices
    assert tab.app.rules.changes == {"hand_limit": 7}


def test_putting_back_can_be_undone(tab):
    tab.fill("Hand limit", 7)
    tab.click("Put all back")
    assert tab.app.rules.changes == {}
    tab = tab.refreshed()
    tab.click("Undo that")
    assert tab.app.rules.changes == {"hand_limit": 7}
    tab.click("Put back: Hand limit")
    assert tab.app.rules.changes == {}


def test_settings_are_found_by_words(tab):
    tab.fill("Find a setting", "LIMIT hand")
    assert [row["data-key"] for row in tab.html.select(".setting")] == ["hand_limit"]


def test_a_kept_rule_set_that_is_no_longer_valid_is_reported():
    tab = Driver("#eye-spy", {"rules": '{"hand_limit": 999}'})
    assert "the defaults apply" in tab.notices
