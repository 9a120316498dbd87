"""What every table does, whatever its board. The board here is one button for each legal move."""

import json
import threading

import htpy as h
import pytest
from ipywidgets.widgets import widget as widget_module

import clinicplay
from clinicplay.bots import at_random, bot_move
from clinicplay.pictures.style import target
from clinicplay_widgets import Table
from clinicplay_widgets.components.table import GameBoard, controller
from page_driver import Driver, WidgetDriver


class PlainBoard(GameBoard):
    def draw(self):
        moves = [h.span(target(str(move), str(move), lit=True)) for move in self.moves]
        return [moves, h.span(target("start a5", "A start outside the Console Room"))]

    def click(self, name):
        self.play(name)


@pytest.fixture(autouse=True)
def plain_boards(monkeypatch):
    monkeypatch.setattr(controller, "board_for", lambda game: PlainBoard)


def table(game="eye-spy", doctor="", sabbath="", storage=None, **fields):
    tab = Driver(f"#{game}", storage)
    for name, value in ({"player doctor": doctor, "player sabbath": sabbath, "seed": 7} | fields).items():
        tab.fill(name, value)
    tab.click("Start the game")
    return tab


def game_of(tab):
    return tab.page.controller.game


def decisions(tab):
    return [str(node.move) for node in game_of(tab).timeline.current.line()[1:] if node.seat != "chance"]


def hand(tab, seat):
    return [card.name for card in getattr(game_of(tab).state, seat).hand]


def test_the_prompt_names_the_player_and_the_rule_and_the_track_the_phase():
    tab = table(**{"name doctor": "Ada"})
    assert tab.text_of(".prompt > p").startswith("Ada: pick a starting square")
    assert tab.html.select_one(".prompt .citation")["href"] == "#rules?id=ES-A14"
    assert tab.text_of(".phase-track [aria-current]") == "Setup"


def test_an_illegal_click_names_its_rule_and_changes_nothing():
    tab = table()
    tab.click_target("start a5")
    assert tab.notices.endswith("ES-4 rulebook")
    assert decisions(tab) == []


def test_a_bot_answers_and_a_forced_step_plays_itself():
    tab = table(sabbath="hunt")
    tab.click_target("start e1")
    tab.wait()
    # With this seed the Doctor holds no ability, so going on to the dice is his only move.
    assert decisions(tab)[2] == "ready"
    assert tab.text_of(".phase-track [aria-current]") == "Movement"
    assert "move d2" in tab.lit()


def test_undo_skips_bots_and_forced_steps_and_says_that_it_crossed_a_reveal():
    tab = table(sabbath="hunt")
    tab.click_target("start e1")
    tab.wait()
    before = decisions(tab)
    tab.click("Undo")
    assert decisions(tab) == []
    assert "gone back past a roll" in tab.notices
    tab.click("Redo")
    assert (decisions(tab), tab.notices) == (before, "")


def test_undoing_an_open_move_gives_no_warning():
    tab = table()
    tab.click_target("start e1")
    tab.click("Undo")
    assert (decisions(tab), tab.notices) == ([], "")


def test_step_plays_one_decision_and_next_phase_the_rest_of_the_phase():
    tab = table(doctor="rush", sabbath="hunt")
    tab.click("Step")
    tab.wait()
    assert len(decisions(tab)) == 1
    tab.click("Undo")
    tab.click("Next phase")
    tab.wait()
    assert len(decisions(tab)) == 2
    assert tab.text_of(".phase-track [aria-current]") == "Draw"


def test_the_table_s_bots_play_the_game_that_they_play_in_python():
    tab = table("sabbath-days", doctor="random", sabbath="thrifty")
    tab.click("Let the bot play")
    tab.click("Skip to the end")
    tab.wait()
    game = clinicplay.new_game("sabbath-days", seed=7)
    while not game.is_over:
        game.play(bot_move(game, {"doctor": "random", "sabbath": "thrifty"}[game.to_move]))
    assert game_of(tab).record().moves == game.record().moves
    assert "The game is over" in tab.text_of(".prompt")


def test_a_branch_and_a_note_are_kept_and_can_be_gone_back_to():
    tab = table()
    tab.click_target("start e1")
    tab.click("Timeline")
    tab.fill("Your note", "The left door")
    tab.click("Undo")
    tab.click_target("start f1")
    tab = tab.refreshed()
    tab.click("Timeline")
    assert "starts on e1" in tab.text_of(".branches")
    tab.click("The left door")
    assert decisions(tab) == ["start e1"]
    tab.fill("Move 1 of 1", 0)
    assert decisions(tab) == []


def test_secrets_stay_covered_until_the_next_player_has_the_device():
    tab = table("sabbath-days")
    assert game_of(tab).to_move == "sabbath"
    secrets = {seat: hand(tab, seat) for seat in ("doctor", "sabbath")}

    def on_show():
        return {seat for seat, cards in secrets.items() if any(card in str(tab.html) for card in cards)}

    for side in ("Timeline", "Moves", "Log"):
        tab.click(side)
        assert (on_show(), tab.lit()) == (set(), [])
    tab.click("I am Sabbath")
    assert on_show() == {"sabbath"}
    tab.click_target("pass")
    assert on_show() == set()
    tab.click("I am the Doctor")
    assert on_show() == {"doctor"}


def test_a_bot_s_hand_is_never_shown_to_its_opponent():
    tab = table("sabbath-days", sabbath="pass")
    for _ in range(2):
        assert not any(card in str(tab.html) for card in hand(tab, "sabbath"))
        assert all(card in tab.text for card in hand(tab, "doctor"))
        tab.wait()


def test_draws_and_rolls_can_be_typed_in():
    tab = table("sabbath-days", dice="manual")
    tab.fill("outcome", "draw fitz-kreiner")
    tab.click("Enter")
    assert hand(tab, "doctor") == ["Fitz Kreiner"]
    while game_of(tab).state.phase == "draw":
        tab.click("Step")
        tab.wait()
    tab.click(game_of(tab).state.describe(game_of(tab).legal_moves()[3]))
    assert "The Doctor rolls 4" in tab.text_of(".log")


def test_a_seat_changes_hands_in_mid_game():
    tab = table()
    tab.click("Seats")
    tab.fill("Played by", "rush")
    tab.wait()
    assert game_of(tab).to_move == "sabbath"
    assert tab.refreshed().page.controller.game.bots == {"doctor": "rush"}


def test_plots_follow_the_timeline():
    def plot():
        trails = tab.figure("The pawns’ trails")["data"][:2]
        return tab.html.select_one("[data-figure]")["data-version"], [len(trail["x"]) for trail in trails]

    tab = table()
    tab.click("Next phase")
    tab.click("Let it choose")
    tab.wait()
    later = plot()
    tab.click("Undo")
    assert (later[1], plot()[1]) == ([1, 1], [0, 0])
    assert plot()[0] != later[0]


def test_a_click_while_a_bot_thinks_plays_nothing_and_an_undo_drops_its_move(monkeypatch):
    may_answer = threading.Event()
    monkeypatch.setattr(at_random, "at_random", lambda view, rng: may_answer.wait(30) and view.legal_moves()[0])
    tab = table(sabbath="random")
    tab.click_target("start e1")
    tab.click_target("start a5")
    assert "nothing to choose" in tab.notices
    tab.click("Undo")
    may_answer.set()
    tab.wait()
    assert len(game_of(tab).timeline.nodes) == 2


def test_the_question_before_a_bot_takes_over_outlasts_a_rivals_move_but_not_an_undo(monkeypatch):
    may_answer = threading.Event()
    monkeypatch.setattr(at_random, "at_random", lambda view, rng: may_answer.wait(30) and view.legal_moves()[0])
    tab = table(sabbath="random")
    tab.click_target("start e1")
    tab.click("Let the bot play")
    may_answer.set()
    tab.wait()
    assert game_of(tab).to_move == "doctor" and "Let it choose" in tab.text_of(".question")
    tab.click("Undo")
    assert tab.text_of(".question") == ""


def test_a_refresh_while_a_bot_thinks_sets_it_thinking_again():
    tab = table(sabbath="hunt")
    tab.click_target("start e1")
    tab = tab.refreshed()
    tab.wait()
    assert decisions(tab)[0] == "start e1"
    assert game_of(tab).to_move == "doctor"


def test_two_tabs_on_one_game_keep_both_lines():
    first = table()
    second = first.refreshed()
    first.click_target("start e1")
    second.click_target("start f1")
    assert "own copy" in second.notices
    assert [decisions(tab.refreshed()) for tab in (first, second)] == [["start e1"], ["start f1"]]


def test_home_resumes_and_deletes_a_game():
    tab = table(**{"name doctor": "Ada 🎲"})
    tab.click_target("start e1")
    home = Driver("#home", tab.storage)
    assert "Ada 🎲 and Sabbath" in home.text
    home.click("Resume")
    assert decisions(home) == ["start e1"]
    home.go("#home")
    home.click("Delete")
    assert len(home.storage) == 2
    home.click("Yes, delete")
    assert home.storage == {}
    assert "not saved in this browser" in tab.refreshed().notices


def test_a_downloaded_record_opens_at_its_own_table():
    tab = table()
    tab.click_target("start e1")
    tab.click("Download")
    name, record = tab.downloads[0]
    other = Driver("#sabbath-days")
    other.upload("Open", name, record.encode("utf-16"))
    assert other.address.startswith("#eye-spy?game=")
    assert decisions(other) == ["start e1"]


def test_a_record_is_offered_up_to_its_illegal_move():
    record = clinicplay.new_game("eye-spy", seed=7).record().model_dump() | {
        "moves": [(0, "start f1"), (1, "start a5")]
    }
    tab = Driver("#eye-spy")
    tab.upload("Open", "game.json", json.dumps(record))
    assert 'Move 2 of the record, "start a5", is illegal' in tab.text
    tab.click("Open the game up to there")
    assert decisions(tab) == ["start f1"]


@pytest.mark.parametrize("data", [b"", b"\x89PNG\0\0\0", b"[1]", b'{"format": 2}', b"[" * 100_000])
def test_a_failed_upload_names_the_file_and_keeps_the_game(data):
    tab = table()
    tab.click_target("start e1")
    tab.upload("Open", "mine.json", data)
    assert tab.notices.startswith("mine.json: ")
    assert decisions(tab) == ["start e1"]


def test_a_crash_between_saving_the_record_and_its_label_loses_no_move():
    tab = table()
    labels = {key: text for key, text in tab.storage.items() if key.startswith("game:")}
    tab.click_target("start e1")
    tab.storage.update(labels)
    assert decisions(tab.refreshed()) == ["start e1"]
    tab.storage.update(dict.fromkeys(labels, '{"id": '))
    assert decisions(tab.refreshed()) == ["start e1"]


def test_a_bad_seed_or_card_list_is_refused_and_the_form_is_kept():
    tab = table(seed="lucky", **{"name doctor": "Ada"})
    assert "The seed must be a whole number" in tab.notices
    tab.upload("card list", "cards.csv", "nothing,useful")
    assert tab.notices.startswith("cards.csv: ")
    tab.fill("seed", 3)
    tab.click("Start the game")
    assert (game_of(tab).seed, game_of(tab).names) == (3, {"doctor": "Ada"})


def test_a_game_handed_over_is_a_copy():
    game = clinicplay.new_game("eye-spy", seed=7)
    game.play("start e1")
    tab = Driver()
    tab.app.open_game(game)
    tab.go(tab.app._address)
    tab.click_target("start e10")
    assert decisions(tab)[:2] == ["start e1", "start e10"]
    assert game.to_move == "sabbath"


def test_a_thousand_moves_at_a_table_widget_add_no_widget_and_the_page_stays_small():
    game = clinicplay.new_game("eye-spy", seed=7, rules={"turn_limit": 1000})
    before = set(widget_module._instances)
    view = WidgetDriver(Table(game))
    made = set(widget_module._instances) - before
    assert view.widget.model_id in made
    regions = []
    while len(game.timeline.nodes) < 1000:
        with game.one_change():
            for _ in range(4):
                moves = game.legal_moves()
                game.play(next((move for move in moves if move.verb in ("stay", "ready")), moves[0]))
        view._send("tick")
        regions.append(len(view.app._painting.regions))
    assert set(widget_module._instances) - before == made
    assert max(regions) == max(regions[:50])
    assert f"Turn {game.state.round}" in view.text_of(".phase-track")
