"""A file of each format, as it was first saved. Every later release must open these: never regenerate them."""

import json
import tomllib
from pathlib import Path

import pytest

import clinicplay
from command_line import run
from page_driver import Driver

SAVED = Path(__file__).parent / "data" / "format-1"
# The scores that these games had when they were saved.
RESULTS = {
    "clinic": {"p1": 63, "p2": 70},
    "clinic-random": {"p1": -19, "p2": -38},
    "clinic-position": {"p1": 24},
    "sabbath-days": {"doctor": 13, "sabbath": 10},
    "eye-spy": {"doctor": 0, "sabbath": 0},
}


@pytest.mark.parametrize("name", RESULTS)
def test_a_record_opens_whole(name, tmp_path):
    saved = json.loads((SAVED / f"{name}.json").read_text(encoding="utf-8"))
    game = clinicplay.load(SAVED / f"{name}.json")
    assert (game.is_over, game.scores, game.names) == (True, RESULTS[name], saved["names"])
    game.save(tmp_path / "again.json")
    again = json.loads((tmp_path / "again.json").read_text(encoding="utf-8"))
    assert all(again[key] == saved[key] for key in ("moves", "notes", "current", "seed"))
    assert game.rules.translated(saved["rules"]).items() <= again["rules"].items()


@pytest.mark.parametrize("name", ["clinic", "sabbath-days", "eye-spy"])
def test_a_rule_set_with_every_setting_opens(name):
    saved = tomllib.loads((SAVED / "rules.toml").read_text(encoding="utf-8"))
    rules = clinicplay.new_game(name, rules=SAVED / "rules.toml").rules.model_dump(mode="json")
    kept = rules.keys() & saved.keys()
    assert len(kept) > 10
    assert all(rules[key] == saved[key] for key in kept)


def test_a_position_with_every_key_opens():
    # Salaries: doctor 2, nurse, orderly, Assistant and Physiotherapist 1 each. Upkeep: 4 modules and a garden, less 3.
    # Score: 12, doctor 3, nurse 1, Assistant 1, Physiotherapist 5, patient -2, Elder -3, Time -4.
    assert clinicplay.load_position(SAVED / "position.toml").totals() == ({"b1": "psychiatry"}, 1, 6, 2, 13)


@pytest.mark.parametrize("name", ["clinic", "sabbath-days", "eye-spy"])
def test_a_table_opens_whole(name):
    saved = tomllib.loads((SAVED / f"table-{name}.toml").read_text(encoding="utf-8"))
    del saved["format"]
    assert clinicplay.load_table(SAVED / f"table-{name}.toml").table() == saved


def test_a_lesson_opens(capsys):
    assert json.loads(run(capsys, "lesson", SAVED / "lesson.toml", "--json").out)["title"] == "The way in"


def test_card_lists_open(capsys):
    assert "Pepperpots" in {
        card.name for card in clinicplay.new_game("eye-spy", cards=SAVED / "cards.csv").state.cards.values()
    }
    drawn = json.loads(run(capsys, "draw", "--cards", 2, "--card-list", SAVED / "randomizer.csv", "--json").out)
    assert {card["title"] for card in drawn["cards"]} == {"Clinic Addict", "Night Shift"}


def test_a_game_and_a_rule_set_kept_in_the_browser_open():
    storage = json.loads((SAVED / "browser-storage.json").read_text(encoding="utf-8"))
    tab = Driver("#home", storage)
    assert tab.app.rules.of("eye-spy").hand_limit == 7
    tab.click("Resume")
    assert "Zoë starts on e1" in tab.text
