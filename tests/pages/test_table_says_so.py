"""The table tells its players what it does for them, and what sort of game they have opened."""

import json
from pathlib import Path

import pytest

import clinicplay
from clinicplay.core.events import Event
from clinicplay.public.opening import from_record
from clinicplay_widgets.components.table.log import event_line
from page_driver import Driver

RELEASE_1 = Path(__file__).parent.parent / "data/release-1"


def at_table(game, **how):
    tab = Driver()
    tab.app.open_game(game, **how)
    tab.go(tab.app._address)
    return tab, tab.page.controller.game


def choosing_actions():
    game = clinicplay.new_game("clinic", players=2, seed=7)
    game.names, game.bots = {"p1": "Ada"}, {"p2": "greedy"}
    while (game.state.phase, game.to_move) != ("Actions", "p1"):
        game.play(game.copy().step())
    return at_table(game)


def test_next_phase_asks_first_marks_its_moves_and_is_taken_back_by_one_undo():
    tab, game = choosing_actions()
    start = game.timeline.current
    tab.click("Next phase")
    tab.wait()
    assert "will make every choice left in this phase for Ada" in tab.text_of(".question")
    tab.click("Cancel")
    assert (game.timeline.current, tab.text_of(".question")) == (start, "")

    tab.click("Next phase")
    tab.click("Let it choose")
    tab.wait()
    end = game.timeline.current
    assert game.state.phase == "Move"
    marked = [line.get_text() for line in tab.refreshed().html.select(".event:has(.stand-in)")]
    assert len(marked) >= 3 and all("Ada" in line for line in marked)
    for table in (tab.refreshed(), tab):
        table.click("Undo")
        assert table.page.controller.game.timeline.current.number == start.number
    tab.click("Redo")
    assert game.timeline.current is end


def test_let_the_bot_play_asks_first_and_one_undo_takes_back_its_whole_run_after_a_reload():
    game = clinicplay.new_game("clinic", players=1, seed=7, rules={"rounds": 2})
    game.next_phase()
    tab, game = at_table(game)
    start = game.timeline.current
    tab.click("Let the bot play")
    tab.wait()
    assert "until you press Stop" in tab.text_of(".question") and game.timeline.current is start
    tab.click("Let it choose")
    tab.click("Skip to the end")
    tab.wait()
    assert game.is_over
    tab = tab.refreshed()
    tab.click("Undo")
    assert tab.page.controller.game.timeline.current.number == start.number
    tab = tab.refreshed()
    tab.click("Redo")
    assert tab.page.controller.game.is_over


def test_each_step_is_undone_by_itself():
    tab, game = choosing_actions()
    tab.click("Step")
    tab.click("Let it choose")
    tab.wait()
    between = game.timeline.current
    tab.click("Step")
    tab.wait()
    assert game.timeline.current is not between
    tab.click("Undo")
    assert game.timeline.current is between


def test_undo_goes_past_a_car_that_the_app_parked():
    tab, game = choosing_actions()
    tab.click("Moves")
    tab.click(game.state.describe(next(move for move in game.legal_moves() if move[-1] == "hire")))
    tab.wait()
    before = game.timeline.current
    tab.click(game.state.describe(next(move for move in game.legal_moves() if move.verb == "hire")))
    assert "park" in [node.move.verb for node in game.timeline.current.line()[before.depth + 1 :]]
    tab.click("Undo")
    assert game.timeline.current is before


def test_a_downloaded_record_keeps_its_bots():
    tab, _ = choosing_actions()
    tab.click("Download")
    other = Driver("#clinic")
    other.upload("Open", *tab.downloads[0])
    assert other.page.controller.game.bots == {"p2": "greedy"}


def test_a_game_that_release_1_kept_in_the_browser_is_downloaded_with_its_bots():
    home = Driver("#home", json.loads((RELEASE_1.parent / "format-1/browser-storage.json").read_text("utf-8")))
    assert "Revision 1 of the rules" in home.text_of(".saved-games")
    home.click("Download")
    assert json.loads(home.downloads[0][1])["bots"] == {"sabbath": "hunt"}


def test_a_bot_that_we_do_not_have_leaves_its_seat_to_a_person():
    record = clinicplay.new_game("eye-spy", seed=7).record()
    bots = {"doctor": "oracle", "sabbath": "hunt"}
    tab, game = at_table(from_record(record.model_copy(update={"bots": bots}).text()))
    assert game.bots == {"sabbath": "hunt"}
    assert tab.refreshed().page.controller.game.bots == {"sabbath": "hunt"}


def test_the_table_says_when_a_game_is_played_under_release_1_s_rules():
    old, _ = at_table(clinicplay.load(next(RELEASE_1.glob("*clinic-greedy.json"))))
    assert "Revision 1 of the rules" in old.refreshed().text_of(".table-notes")
    assert choosing_actions()[0].text_of(".table-notes") == ""


def test_a_digest_that_no_longer_matches_is_reported_at_the_table():
    game = clinicplay.new_game("sabbath-days", seed=7)
    while game.state.round < 3:
        game.step()
    tab, _ = at_table(game)
    [key] = (key for key in tab.storage if key.startswith("record:"))
    record = json.loads(tab.storage[key])
    tab.storage[key] = spoilt = json.dumps(record | {"digest": dict.fromkeys(record["digest"], "9 9")})
    tab = tab.refreshed()
    assert "no longer plays as it did when it was saved" in tab.text
    tab.click("Open it anyway")
    assert "no longer plays as it was saved" in tab.text_of(".table-notes")
    assert tab.storage[key] == spoilt


def test_saved_games_are_told_apart():
    game = clinicplay.new_game("clinic", seed=7, expansions=["physiotherapist"])
    tab, _ = at_table(game, origin="Try again: hire a nurse")
    tab.go("#home")
    assert "Copy Try again: hire a nurse" in tab.text_of(".saved-games")
    assert "With Physiotherapist" in tab.text_of(".saved-games")


def test_a_prompt_for_a_draw_uses_the_player_s_name():
    game = clinicplay.new_game("sabbath-days", seed=7, dice="manual")
    game.names = {"doctor": r"Sabbath \1", "sabbath": "Bo"}
    assert at_table(game)[0].text_of(".prompt strong").startswith(r"Draw card 1 of 3 for Sabbath \1")


def test_the_log_marks_a_line_by_the_value_that_decided_it():
    assert "yours" in str(event_line(Event("MOVE-1", "p1", "A step.", mark="yours")))
    assert "yours" not in str(event_line(Event("MOVE-1", "p1", "A step.")))


def test_a_note_that_was_being_typed_as_the_page_was_left_is_kept():
    tab, _ = at_table(clinicplay.new_game("eye-spy", seed=7))
    tab.storage[f"draft:{tab.address} note 0"] = "Half a thou"
    assert tab.refreshed().refreshed().page.controller.game.timeline.current.note == "Half a thou"
    assert not any(key.startswith("draft:") for key in tab.storage)


@pytest.mark.parametrize("is_over", [False, True])
def test_the_seed_which_gives_away_every_hand_is_shown_only_once_the_game_is_over(is_over):
    game = clinicplay.new_game("sabbath-days", seed=987654)
    while is_over and game.step("random"):
        pass
    tab, _ = at_table(game)
    tab.click("Seats")
    assert ("987654" in tab.text) == is_over
    tab.click("Download")
    assert ("987654" in tab.downloads[-1][0]) == is_over
    (key,) = [key for key in tab.storage if key.startswith("game:")]
    tab.storage[key] = json.dumps(json.loads(tab.storage[key]) | {"details": "Goal: rich · Seed 987654"})
    tab = tab.refreshed()
    tab.go("#home")
    assert "Goal: rich" in tab.text and "987654" not in tab.text
