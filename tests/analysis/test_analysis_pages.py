import csv
import io
import json
import time
from pathlib import Path

import pytest

from clinicplay import compare, load_results, new_game, review, sweep
from page_driver import Driver
from served import until
from tiny_duel import thrown_away

CHANGE = "Change a setting or a ruling"


def dashboard(game="eye-spy", games=20):
    tab = Driver(f"#what-if?game={game}")
    tab.fill("Games of each variant", games)
    return tab


def table_of(tab, button="Download the table"):
    tab.click("Run")
    tab.wait()
    tab.click(button)
    text = tab.downloads[-1][1]
    assert text.startswith("\ufeff")
    return list(csv.DictReader(io.StringIO(text[1:])))


def test_a_changed_ruling_is_compared_as_in_python_and_survives_a_refresh():
    tab = dashboard()
    tab.fill(CHANGE, "doctor_power")
    tab.fill("The Doctor's power", 30)
    tab.fill("Sabbath’s bot", "guard")
    tab.fill("Sabbath’s bot", "hunt")
    tab.fill("Seed", 3)
    rows = table_of(tab := tab.refreshed())
    expected = compare("eye-spy", {"doctor_power": 30}, games=20, seed=3).table
    assert [int(row["wins"]) for row in rows] == list(expected.wins)
    assert (rows[2]["wins"], rows[0]["win_change"]) == ("20", "")
    assert "The Doctor wins more often" in tab.text and "20 games each, on the same seeds; seed 3" in tab.text


@pytest.mark.parametrize("games", [1, 5])
def test_results_survive_a_refresh(games):
    tab = dashboard(games=games)
    tab.fill(CHANGE, "doctor_power")
    tab.fill("The Doctor's power", 30)
    rows, again = table_of(tab), tab.refreshed()
    again.click("Download the table")
    assert list(csv.DictReader(io.StringIO(again.downloads[-1][1][1:]))) == rows
    assert again.text_of(".verdicts, table") == tab.text_of(".verdicts, table")
    assert again.figure("what-if") == tab.figure("what-if")


def test_a_change_that_alters_no_game_is_not_called_unclear():
    tab = dashboard()
    tab.fill(CHANGE, "teleports")
    tab.fill("teleports", "yes")
    table_of(tab)
    assert "This change altered no game: all 20 had the same moves" in tab.text
    assert "“teleport” may be played, and these bots never chose that" in tab.text
    assert "no clear change" not in tab.text


def test_a_swept_power_outranks_the_leaders_card():
    tab = dashboard(games=2)
    tab.fill("Change a card", "eighth-doctor")
    tab.fill("Its power", 8)
    tab.click("Sweep settings")
    tab.fill("Setting to sweep", "doctor_power")
    tab.fill("Values of The Doctor's power", "5, 6, 8")
    table_of(tab)
    results = tab.page._answers["eye-spy"].results
    assert [results.replay(row).state.doctor.leader_power for row in (0, 2, 4)] == [5, 6, 8]


def test_a_refused_power_keeps_the_old_one_from_being_run():
    tab = dashboard(games=2)
    tab.fill(CHANGE, "doctor_power")
    tab.fill("The Doctor's power", "6.5")
    tab.click("Run")
    tab.wait()
    assert "whole number" in tab.text + tab.notices and not tab.page._answers
    tab.fill("The Doctor's power", "6")
    assert table_of(tab)[0]["changes"] == "The Doctor's power: 6 (was 5)"


def test_two_settings_are_swept():
    tab = dashboard(games=5)
    tab.click("Sweep settings")
    tab.fill("Setting to sweep", "steps")
    tab.fill("Values of Steps", "1 to 2; 4")
    tab.fill("A second setting", "forced_moves")
    rows = table_of(tab, "Download every game")
    expected = sweep("eye-spy", {"steps": [1, 2, 4], "forced_moves": [False, True]}, games=5).games
    assert [[row[key] for key in expected] for row in rows] == expected.astype(str).to_numpy().tolist()
    assert tab.figure("what-if")["data"][0]["y"] == ["No", "Yes"]


@pytest.mark.parametrize(
    ("games", "values", "cause"),
    [
        (400_000, "1 2 3", "limit of 1,000,000. Ask for 333,333 or fewer"),
        (1, "1 to 999999999", "from 1 to 20 values"),
        (1, "", "from 1 to 20 values"),
        (1, "one", '"one" is not a whole number'),
        (1, "1, 11", "“Steps on a roll of 1 to 9” should be less than or equal to 10"),
    ],
)
def test_a_bad_sweep_is_refused_before_it_starts(games, values, cause):
    tab = dashboard(games=games)
    tab.click("Sweep settings")
    tab.fill("Setting to sweep", "steps")
    tab.fill("Values of Steps", values)
    tab.click("Run")
    assert cause in tab.notices and not tab.html.select("progress")


def test_cards_are_edited_and_uploaded_and_their_names_stay_text():
    tab = dashboard("sabbath-days", 3)
    tab.fill("Change a card", "daleks")
    tab.fill("Its power", 9)
    tab.click("Add a copy")
    tab.fill("Change a card", "tardis")
    tab.click("Take it out")
    changes = "Without TARDIS Daleks: power 9 (was 5) A further card: Daleks, power 9"
    assert tab.text_of(".changes li") == changes
    tab.upload("Use a card list file", "mine.csv", "deck,name,power\ndoctor,A,lots")
    assert "mine.csv: line 2" in tab.notices and tab.text_of(".changes li") == changes
    tab.click("Clear the changes")
    tab.click("Download the card list")
    tab.upload("Use a card list file", "mine.csv", tab.downloads[-1][1].replace("daleks,Daleks,5", "daleks,=<b>X,99"))
    assert table_of(tab)[0]["changes"] == "'=<b>X: power 99 (was 5)"
    assert "=<b>X: power 99" in tab.text


def test_edited_cards_once_kept_reach_print_and_new_games_unless_declined():
    def daleks_in_a_new_game(wanted):
        tab.go("#eye-spy?new=yes")
        tab.fill("Play with my own cards", wanted)
        tab.click("Start the game")
        return tab.page.controller.game.state.cards["daleks"].power

    tab = dashboard()
    tab.fill("Change a card", "daleks")
    tab.fill("Its power", 9)
    tab.click("Keep as my own cards")
    tab.click("Clear the changes")
    tab.click("Try my own cards")
    assert tab.text_of(".changes li") == "Daleks: power 9 (was 5)"
    tab = tab.refreshed()
    assert [daleks_in_a_new_game(True), daleks_in_a_new_game(False)] == [9, 5]
    tab.go("#print")
    tab.click("Download the card list")
    assert "daleks,Daleks,9" in tab.downloads[-1][1]


def test_clinics_expansions_are_mixed_and_swept():
    tab = dashboard("clinic", 1)
    tab.fill("Players", 1)
    tab.fill("Player 1’s bot", "random")
    tab.fill("Expansions: Clinic Addict", True)
    tab.fill("Expansions after the change: Clinic Addict", False)
    tab.fill("Expansions after the change: Medical Capsules", True)
    table_of(tab)
    played = [trial.options.expansions for trial in tab.page._answers["clinic"].results.trials]
    assert played == [("clinic-addict",), ("medical-capsules",)]
    tab.click("Sweep settings")
    tab.fill("Setting to sweep", "expansions")
    added = [row["expansions"] for row in table_of(tab)]
    assert len(added) == 10 and added[0] == "None added" and "Medical Capsules" not in added


def test_the_baseline_is_the_defaults_unless_house_rules_are_asked_for():
    tab = dashboard()
    tab.app.rules.replace({"turn_limit": 1})
    assert table_of(tab)[0]["draws"] == "0"
    tab.fill("Start from my rule set", True)
    assert table_of(tab)[0]["draws"] == "20"


def test_cancel_keeps_what_is_done():
    tab = dashboard(games=1_000_000)
    tab.click("Run")
    while not tab.page._playing["eye-spy"].job.fraction:
        time.sleep(0.01)
    tab.click("Cancel")
    tab.wait()
    assert "Stopped early" in tab.text and "stopped short of 1,000,000" in tab.text


def test_games_are_added_after_a_refresh_and_the_study_is_the_one_that_python_plays():
    tab = dashboard(games=4)
    tab.fill(CHANGE, "doctor_power")
    tab.fill("The Doctor's power", 9)
    table_of(tab)
    tab = tab.refreshed()
    tab.fill("Games to add", 3)
    tab.click("Add games")
    tab.wait()
    tab.click("Download the study")
    games, expected = (
        load_results(io.StringIO(tab.downloads[-1][1])).games,
        compare("eye-spy", {"doctor_power": 9}, games=7),
    )
    assert games.drop(columns="variant").equals(expected.games.drop(columns="variant"))
    assert "form has changed" not in tab.text


def test_a_result_names_its_house_rules_and_is_marked_once_the_form_moves_on():
    tab = dashboard("clinic", 1)
    tab.app.rules.replace({"rounds": 1})
    tab.go("#what-if?game=clinic")
    for label, value in [("Start from my rule set", True), ("Expansions: Clinic Addict", True)]:
        tab.fill(label, value)
    for button in ("Download the table", "Download every game", "Download what was used"):
        row = table_of(tab, button)[0]
        assert row["house_rules"].endswith(" = 1") and row["expansions_in_play"] == "Clinic Addict"
    assert tab.text_of(".conditions").endswith(" = 1. Expansions: Clinic Addict.")
    tab.fill("Games of each variant", 2)
    assert "form has changed" not in tab.text
    tab.app.rules.replace({"rounds": 2})
    tab.go("#what-if?game=clinic")
    tab = tab.refreshed()
    assert "form has changed" in tab.text
    tab.app.rules.replace({"rounds": 1})
    tab.fill("Seed", 1)
    assert "form has changed" in tab.text
    tab.fill("Seed", 0)
    assert "form has changed" not in tab.text


def test_a_study_from_a_notebook_opens_on_its_games_tab():
    factors = {"steps": [1, 2], "doctor_power": [4, 9], "forced_moves": [False, True]}
    (results := sweep("eye-spy", factors, games=1)).save(file := io.StringIO())
    tab = dashboard("clinic")
    tab.upload("Open a study", "mine.json", "{}")
    assert "mine.json: this is not a saved study" in tab.notices
    tab.upload("Open a study", "mine.json", file.getvalue())
    for each in (tab, tab.refreshed()):
        assert each.address.endswith("eye-spy") and "These results are from a file" in each.text
        assert each.figure("what-if")["data"][0]["x"] == list(results.figure().data[0].x)


def test_a_reload_keeps_the_games_so_far_and_other_tabs_show_no_progress():
    tab = dashboard(games=1_000_000)
    tab.click("Run")

    def are_kept():
        tab._send("tick")
        return any("what-if-results" in key for key in tab.storage)

    try:
        tab.click("Clinic")
        assert not tab.html.select("progress")
        until(are_kept, "games are kept")
        again = Driver("#what-if?game=eye-spy", dict(tab.storage))
    finally:
        tab.app.abandon_jobs()
    played = again.page._answers["eye-spy"].results.played
    assert played and "Stopped early" in again.text and f"Play the other {1_000_000 - played:,}" in again.text


def test_results_that_release_2_kept_still_open_and_say_what_they_lack():
    storage = json.loads((Path(__file__).parents[1] / "data/studies/release-2-what-if.json").read_text())
    tab = Driver("#what-if?game=eye-spy", storage)
    assert "The Doctor wins more often" in tab.text and "didn’t record the house rules" in tab.text
    tab.click("Download the table")
    rows = list(csv.DictReader(io.StringIO(tab.downloads[-1][1][1:])))
    assert (rows[2]["wins"], rows[2]["house_rules"]) == ("20", "not recorded") and tab.figure("what-if")


def test_a_kept_question_that_makes_no_sense_is_dropped():
    for kept in ('{"game": "eye-spy", "settings": {"nope": null}}', '{"game": "eye-spy", "cards": "x"}', "[1]"):
        tab = dashboard()
        (key,) = [key for key in tab.storage if "what-if" in key]
        tab.storage[key] = kept
        assert tab.refreshed().html.select_one("input[type=number]")["value"] == "1000"


def reviewed(record):
    tab = Driver("#review")
    tab.upload("Open a game’s record", "game.json", record)
    tab.wait()
    return tab


def test_a_review_leads_back_to_the_moment_in_a_copy():
    game = thrown_away()
    game.play("pass")
    tab = reviewed(game.record().text())
    assert "Played Pass. Better Lay Hero (+6). Cost 1.0 (1.0 to 1.0) artifacts and 100" in tab.text
    tab.click("Look closer")
    tab.wait()
    assert "240 playouts" in tab.text
    tab.click("Try again")
    assert tab.address.startswith("#sabbath-days?game=")
    assert list(map(str, tab.page.controller.game.legal_moves())) == ["lay hero", "pass"]
    assert sorted(saved.is_over for saved in tab.app.games.all()) == [False, True]


def test_an_unfinished_game_shows_no_hand_until_a_player_is_chosen():
    tab = reviewed(thrown_away().record().text())
    assert "Hero" not in tab.text
    tab.click("The Doctor")
    assert "Lay Hero" in tab.text


def test_the_review_of_a_solo_game_says_what_a_missed_goal_counts_and_gives_no_chances():
    game = new_game("clinic", players=1, seed=7, goal="rich", rules={"rounds": 1})
    while game.step("greedy"):
        pass
    tab = reviewed(game.record().text())
    assert f"misses the goal counts 100 Popularity less. On the table, Player 1 scored {game.scores['p1']}." in tab.text
    assert "Chances" not in tab.text
    assert review(game, jobs=1).chances.chance.isna().tolist() == [True, True, False]


def test_a_broken_record_is_reviewed_up_to_its_fault():
    game = thrown_away()
    game.play("lay imp")
    tab = Driver("#review")
    tab.upload("Open a game’s record", "game.json", game.record().text().replace('"lay imp"', '"lay hero"'))
    assert "Move 7" in tab.notices
    tab.wait()
    assert "Luck and choices" in tab.text
    tab.go("#review?game=gone")
    assert "not saved in this browser" in tab.notices and "Saved in this browser" in tab.text
