"""Files that release 2 wrote, besides its games. Every later release must open them: never regenerate them."""

import json
from pathlib import Path

import pytest

import clinicplay
from clinicplay.lessons.library import own_lesson
from page_driver import Driver

SAVED = Path(__file__).parent / "data" / "release-2"
HOUSE_RULES = {
    "university_3p": (4, 3, 2, 2, 1),
    "university_4p": (5, 4, 3, 2, 2, 1),
    "nurse_prices": (3, 3, 3, 3),
    "rim_parking": False,
    "outpatient_fee_percent": 40,
    "outpatients_pay": "percentage",
    "zombie_moves": "up-to-one-step",
}


def values_of(rules):
    return {key: getattr(rules, key) for key in HOUSE_RULES}


def test_a_rule_set_keeps_its_values_even_where_they_were_that_releases_defaults():
    game = clinicplay.new_game("clinic", players=3, rules=SAVED / "rules.toml")
    assert values_of(game.rules) == HOUSE_RULES
    assert game.view("p1").university_prices == [4, 3, 2, 2, 1]
    assert clinicplay.new_game("eye-spy", rules=SAVED / "rules.toml").rules.hand_limit == 7


def test_a_position_has_the_totals_that_it_had():
    assert clinicplay.load_position(SAVED / "position.toml").totals() == (
        {"b1": "psychiatry", "b3": "orthopedics"}, 2, 12, 6, 8,
    )  # fmt: skip


@pytest.mark.parametrize("name", ["hire", "zombies", "capsules"])
def test_a_lesson_is_sound_under_todays_rules(name):
    assert own_lesson((SAVED / f"lesson-{name}.toml").read_text(encoding="utf-8")).revision is None


def test_a_card_list_opens():
    assert clinicplay.new_game("sabbath-days", cards=SAVED / "cards.csv").state.cards["fitz-kreiner"].power == 9


def from_its_store():
    return Driver("#home", json.loads((SAVED / "browser-storage.json").read_text(encoding="utf-8")))


def from_its_backup():
    tab = Driver("#home")
    tab.upload("Restore", "backup.json", (SAVED / "backup.json").read_bytes())
    return tab


@pytest.mark.parametrize("browser", [from_its_store, from_its_backup])
def test_a_browsers_games_and_rule_set_open(browser):
    tab = browser()
    assert values_of(tab.app.rules.of("clinic")) == HOUSE_RULES
    games = {game.name: game for game in (tab.app.games.load(saved.id) for saved in tab.app.games.all())}
    clinic = games["clinic"]
    assert (clinic.revision, clinic.scores, clinic.to_move) == (2, {"p1": 2, "p2": 1, "p3": 0}, "p3")
    assert (len(clinic.timeline.nodes), clinic.rules.university_3p) == (251, (4, 3, 2, 2, 1))
    assert games["eye-spy"].names == {"doctor": "Zoë 🎲"}
