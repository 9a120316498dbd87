import pytest

import clinicplay
from clinicplay.pictures.eye_spy import trails
from clinicplay_widgets import Walkthrough
from page_driver import Driver, WidgetDriver
from told_games import game_from, told_round

CROWDED = """
expansions = ["disgruntled-patients"]
entrances = ["a1 south"]
popularity = 5
tiles = { a1 = "psychiatry hub", b2 = "supply room", a2 = "treatment room" }
people = { a1 = ["nurse"], "psychiatry pre-admissions" = ["disgruntled patient"] }
"""


def played(name, rounds, bot=None, **options):
    game = clinicplay.new_game(name, seed=3, **options)
    while not game.is_over and game.state.round <= rounds:
        game.step(bot)
    return game


def changed(tab):
    return {thing["data-target"] for thing in tab.html.select("[data-changed]")}


def test_it_opens_at_the_start_and_leaves_the_game_alone():
    game = told_round()
    record, walk = game.record(), Walkthrough(game, start="Move")
    tab = WidgetDriver(walk)
    assert (walk.step, walk.phase) == (1, "Move")
    phases = []
    while walk.step < walk.steps:
        tab.click("Next")
        phases.append(walk.phase)
    assert list(dict.fromkeys(phases)) == ["Move", "Patient Care", "Expenses", "Popularity", "Admin", "Actions"]
    assert game.record() == record


def test_a_note_stays_text_but_for_bold_and_citations():
    tab = WidgetDriver(Walkthrough(told_round(), start="Move"))
    assert "Pays $8 and <b>not</b> $32, </script>" in tab.text_of(".walk-note")
    assert [bold.text for bold in tab.html.select(".walk-note b")] == ["in all"]
    assert tab.html.select_one(".walk-note a")["data-rule"] == "MOVE-2"


def test_expenses_and_admin_have_their_own_board_and_note():
    walk = Walkthrough(told_round())
    tab = WidgetDriver(walk)
    for phase, money, note in [("expenses", "$14", "Wages and upkeep."), ("Admin", "$11", "Nobody decides in Admin.")]:
        walk.phase = phase
        assert money in tab.text_of(".cl-players") and money in tab.text_of(".walk-values")
        assert (walk.phase, tab.text_of(".walk-note")) == (phase.title(), note)


def test_a_step_without_a_note_tells_its_events_and_marks_who_moved():
    walk = Walkthrough(told_round(), start="Move", step=2)
    tab = WidgetDriver(walk)
    assert "moves the white doctor" in tab.text_of(".walk-events") and "MOVE-5 rulebook" in tab.text_of(".walk-events")
    assert changed(tab) == {"person:white-doctor@b1"}
    assert tab.html.select(".cl-route") and tab.text_of(".walk-total") == "2 Time"


def test_a_disgruntled_patients_walk_shows_its_halving_and_whom_it_meets():
    game = game_from(CROWDED)
    game.play("hurry disgruntled-patient psychiatry-pre-admissions a2 1")
    tab = WidgetDriver(Walkthrough(game, start=game.timeline.current))
    working = tab.text_of("[data-target=walk]")
    assert "Meets the nurse" in working and "2 halved" in working and "1 Time, −1 Popularity" in working


def test_time_that_is_walked_shows_on_the_board_and_the_plot_before_move_ends():
    tab, shown = WidgetDriver(Walkthrough(told_round(), start="Move")), []
    for _ in range(4):
        on_board = tab.html.select(".cl-players li span")[-1].text
        shown.append((on_board, tab.html.select(".walk-values")[-1].text.strip()))
        tab.click("Next")
    assert shown == [("0 Time", "0"), ("0+2 Time", "2"), ("0+4 Time", "4"), ("4 Time", "4")]


def test_many_walks_get_a_line_each():
    tab = WidgetDriver(Walkthrough(clinicplay.tutorial_game("little-blue-pills"), stops="notes", step=5))
    assert [line.text for line in tab.html.select(".walk-brief > b")] == ["1 + 1 = 2 Time"] * 5


def test_bonus_tiles_are_shown_only_while_one_is_to_be_taken():
    game = clinicplay.new_game("clinic", players=1, seed=1)
    game.play("ready-made")
    while game.state.phase == "Setup":
        game.step()
    walk = Walkthrough(game, end="Setup")
    tab, shown = WidgetDriver(walk), []
    for step in range(1, walk.steps + 1):
        walk.step = step
        shown.append(bool(tab.html.select("[data-target=bonus-tiles]")))
    assert any(shown) and not shown[0] and not shown[-1]


def test_a_pawn_that_an_edit_has_moved_leaves_no_trail():
    game = clinicplay.tutorial_game("eye-spy-exercise")
    assert trails(game.view()) == {"doctor": ["c8", "e10"], "sabbath": ["d9"]}


def test_the_plot_moves_at_every_step():
    walk = Walkthrough(told_round())
    tab, plots = WidgetDriver(walk), set()
    for step in range(1, walk.steps + 1):
        walk.step = step
        plots.add(str(tab.html.select_one(".walk-plot")))
    assert len(plots) == walk.steps


def test_observers_hear_of_a_step_once_the_traits_agree():
    walk, heard = Walkthrough(told_round(), start="Expenses"), []
    walk.observe(lambda change: heard.append((change.new, walk.phase)), "step")
    walk.step = 2
    walk.step = 999
    assert heard == [(2, "Popularity"), (walk.steps, "Actions")]


def test_start_and_end_choose_a_part():
    game = played("clinic", 2, "random", players=1)
    part = Walkthrough(game, start="round 2, move", end="Expenses")
    assert part.phase == "Move" and "Round 2" in WidgetDriver(part).text_of(".walk-round")
    part.step = part.steps
    assert part.phase == "Expenses"
    assert Walkthrough(game, start=3, end=7).steps == 5


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"start": "Lunch"}, "phase"),
        ({"start": "round 5"}, "has not been through"),
        ({"start": "Admin", "end": 1}, "before start"),
        ({"end": 99}, "from 1 to"),
        ({"seat": "p3"}, "seat"),
        ({"plot": "luck"}, "no figure"),
        ({"step": "two"}, "whole number"),
        ({"phase": "Final scoring"}, "no step in Final scoring"),
        ({"stops": "few"}, "notes"),
    ],
)
def test_what_it_cannot_show_is_refused(arguments, words):
    with pytest.raises(clinicplay.BadInput, match=words):
        Walkthrough(told_round(), **arguments)


def test_a_record_saved_in_its_past_is_told_to_its_end(tmp_path):
    game = told_round()
    steps = Walkthrough(game).steps
    while game.undo():
        pass
    game.save(tmp_path / "told.json")
    assert Walkthrough(tmp_path / "told.json").steps == steps


def test_another_game_starts_at_its_first_step():
    walk = Walkthrough(told_round(), seat="p1", step=3)
    tab = WidgetDriver(walk)
    walk.game = played("eye-spy", 1, "random")
    assert (walk.step, walk.phase, walk.seat) == (1, "setup", None) and tab.html.select(".tardis")


def test_a_hand_is_in_no_walkthrough_but_its_seats(tmp_path):
    game = clinicplay.new_game("sabbath-days", seed=3)
    view = game.view("sabbath")
    secrets = [view.cards[card].name for card in view.hands["sabbath"]]
    for seat in ("sabbath", "doctor", None):
        Walkthrough(game, seat).save_html(tmp_path / "walk.html")
        page = (tmp_path / "walk.html").read_text(encoding="utf-8")
        assert [name in page for name in secrets] == [seat == "sabbath"] * 3


def test_a_rivals_choice_of_action_is_hidden_until_it_is_revealed():
    game = played("clinic", 0, "greedy", players=2)
    chooser, other = game.view().turn_order
    game.play("choose hire")
    for seat, is_shown in ((chooser, True), (other, False)):
        tab = WidgetDriver(Walkthrough(game, seat, step=999))
        assert ("Hire" in tab.text_of(".cl-players, .walk-words")) == is_shown


@pytest.mark.parametrize(
    ("name", "seat", "options"),
    [
        ("clinic", "p2", {"players": 2, "rules": {"rounds": 1}}),
        ("sabbath-days", "doctor", {}),
        ("eye-spy", "sabbath", {}),
        ("eye-spy", None, {}),
    ],
)
def test_a_reader_plays_against_bots_to_the_end_and_goes_back(name, seat, options):
    game = played(name, 1, "random", **options)
    record, walk = game.record(), Walkthrough(game, seat, step=3)
    tab = WidgetDriver(walk)
    on_the_line = tab.text
    tab.click("Try a move of your own")
    tab.wait()
    assert tab.lit() or tab.html.select(".prompt button")
    tab.click("Let bots finish")
    tab.wait()
    assert "The game is over" in tab.text_of(".prompt")
    tab.click("Back to the line")
    assert (tab.text, walk.step, game.record()) == (on_the_line, 3, record)


def test_a_move_that_is_tried_can_be_undone_but_the_line_before_it_cannot():
    tab = WidgetDriver(Walkthrough(told_round(), start="Move", step=2))
    tab.click("Try a move of your own")
    tab.click_target("person:white-patient@psychiatry-pre-admissions")
    tab.click_target("b1", twice=True)
    assert "moves the white patient" in tab.text_of(".walk-events")
    tab.click("Undo")
    assert tab.html.select("[data-target='person:white-doctor@b1']") and not tab.html.select(".walk-events")
    assert tab.html.select_one(".walk-controls button").has_attr("disabled")


def test_the_page_offers_its_file_which_is_small_for_a_round_of_four_players():
    tab = WidgetDriver(Walkthrough(played("clinic", 1, "greedy", players=4)))
    tab.click("Download")
    ((name, page, *_),) = tab.downloads
    assert name == "clinic-walkthrough.html" and "Expenses are due" in page and len(page.encode()) < 2_000_000


@pytest.mark.parametrize(
    ("note", "html"),
    [
        ("A *hub* costs $2*, and 2*3*4 is 24.", "<p>A <i>hub</i> costs $2*, and 2*3*4 is 24.</p>"),
        ("One\nline.\n\n- a\n- b\n  c", "<p>One line.</p><ul><li>a</li><li>b c</li></ul>"),
        ("No such rule (ABC-1).", "<p>No such rule (ABC-1).</p>"),
    ],
)
def test_how_a_note_is_set(note, html):
    game = told_round()
    game.note(note)
    assert WidgetDriver(Walkthrough(game, step=99)).html.select_one(".walk-note").decode_contents() == html


def test_a_teacher_writes_a_note_on_expenses_in_the_app_and_the_game_keeps_it():
    tab = Driver()
    tab.app.open_game(told_round())
    tab.go(tab.app._address)
    tab.click("Walkthrough")
    tab.click("Expenses")
    tab.click("Write notes")
    tab.fill("Your note on this step", "Pay $1 and $3.")
    tab = tab.refreshed()
    assert tab.text_of(".walk-note") == "Pay $1 and $3." and "$14" in tab.text_of(".cl-players")
    tab.click("Back to the table")
    tab.click("Download")
    assert '"Expenses":"Pay $1 and $3."' in tab.downloads[-1][1]


def test_a_walk_made_on_the_line_can_be_changed_in_a_trial():
    tab = WidgetDriver(Walkthrough(told_round(), start="Move", step=2))
    tab.click("Try a move of your own")
    tab.click("Change: Move the white doctor")
    tab.click_target("a1", twice=True)
    assert "a1, for 1 Time" in tab.text_of(".walk-events") and tab.html.select(".walk-strip")
