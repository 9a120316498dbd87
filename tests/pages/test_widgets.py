"""The public widgets, driven by the messages that their views send."""

import gc
import weakref

import ipywidgets
import numpy as np
import plotly.graph_objects as go
import pytest

import clinicplay
from clinicplay import BadInput
from clinicplay.games import NAMES
from clinicplay_widgets import Board, Log, Plot, Table, Timeline
from page_driver import WidgetDriver

WIDGETS = (Table, Board, Log, Timeline, Plot)
POSITION = "tests/data/format-1/position.toml"


def chase(decisions=0):
    game = clinicplay.new_game("eye-spy", seed=7)
    for _ in range(decisions):
        game.step()
    return game


def decisions(game):
    return [str(node.move) for node in game.timeline.current.line()[1:] if node.seat != "chance"]


def observers(game):
    return len(game._observers.callbacks)


@pytest.mark.parametrize("name", NAMES)
def test_every_widget_follows_a_move_in_python_and_none_moves_the_game(name):
    game = clinicplay.new_game(name, seed=7)
    game.bots = dict.fromkeys(game.seats[1:], "random")
    start = game.record()
    views = [WidgetDriver(kind(game)) for kind in WIDGETS]
    before = [str(view.html) for view in views]
    assert game.record() == start
    game.next_phase()
    moved = game.record()
    for view, html in zip(views, before, strict=True):
        view.wait()
        assert str(view.html) != html, view.widget
        assert view.notices == ""
        assert not view.html.select("a[href]:not([data-rule])")
    assert game.record() == moved


def test_a_click_on_a_board_plays_on_the_python_game_and_the_others_follow():
    game = chase()
    board, log, timeline = (WidgetDriver(kind(game)) for kind in (Board, Log, Timeline))
    picked = []
    board.widget.observe(lambda change: picked.append(change.new), "selected")
    board.click_target("e1")
    assert decisions(game) == ["start e1"]
    assert picked == ["e1"]
    assert "The Doctor starts on e1." in log.text
    assert "Move 1 of 1" in timeline.text


def test_a_board_with_a_seat_plays_only_that_seat_and_one_that_is_not_playable_only_selects():
    game = chase()
    for board in (Board(game, seat="sabbath"), Board(game, playable=False)):
        WidgetDriver(board).click_target("e1")
        assert (decisions(game), board.selected, board.value) == ([], "e1", "e1")


def test_a_board_shows_no_other_seat_s_hand():
    game = clinicplay.new_game("sabbath-days", seed=7)
    html = str(WidgetDriver(Board(game, seat="doctor")).html)
    assert all(card.name in html for card in game.state.doctor.hand)
    assert not any(card.name in html for card in game.state.sabbath.hand)


def test_a_board_takes_values_a_position_and_another_game():
    view = WidgetDriver(Board(chase(), values={"c3": np.int64(417)}))
    assert "417" in view.text
    view.widget.values = None
    view.widget.game = clinicplay.load_position(POSITION)
    assert "417" not in view.text
    assert view.html.select(".cl-floors") and not view.html.select(".prompt")


def test_a_table_s_bot_answers_a_click_but_waits_after_a_move_in_python():
    game = chase()
    view = WidgetDriver(Table(game, bots={"sabbath": "hunt"}))
    assert view.widget.game is game
    game.play("start e1")
    view.wait()
    assert decisions(game) == ["start e1"]
    game.undo()
    assert "pick a starting square" in view.text
    view.click_target("f1")
    view.wait()
    assert game.to_move == "doctor"


def test_a_move_in_python_drops_what_a_bot_was_thinking():
    game = chase()
    view = WidgetDriver(Table(game, bots={"sabbath": "hunt"}))
    view.click_target("e1")
    game.undo()
    view.wait()
    assert (decisions(game), len(game.timeline.nodes)) == ([], 2)


def test_a_timeline_s_moment_counts_decisions_and_moves_the_game():
    game = chase(6)
    line, timeline = decisions(game), Timeline(game)
    assert (timeline.moment, timeline.last) == (6, 6)
    timeline.moment = np.int64(2)
    assert decisions(game) == line[:2]
    game.redo()
    assert timeline.moment == 3
    timeline.moment = 99
    assert (decisions(game), timeline.moment) == (line, 6)
    with pytest.raises(BadInput, match="whole number"):
        timeline.moment = 1.5


def test_a_timeline_links_both_ways_to_a_play_control_and_to_the_browser():
    game = chase(6)
    timeline, play = Timeline(game), ipywidgets.Play()
    ipywidgets.link((timeline, "moment"), (play, "value"))
    ipywidgets.dlink((timeline, "last"), (play, "max"))
    play.value = 4
    assert len(decisions(game)) == 4
    game.undo()
    assert (play.value, play.max) == (3, 6)
    timeline.set_state({"moment": 1})
    assert (len(decisions(game)), play.value) == (1, 1)


def test_interact_takes_a_timeline_as_a_control():
    game, seen = chase(3), []
    ipywidgets.interactive(lambda moment: seen.append(moment), moment=Timeline(game))
    game.undo()
    assert seen[-1] == 2


def test_a_plot_takes_a_name_a_function_or_a_figure():
    game = chase(2)
    assert WidgetDriver(Plot(game, "trails")).figure("trails")["layout"]["title"]["text"] == "The pawns’ trails"
    view = WidgetDriver(Plot(game, lambda game: go.Figure(go.Bar(y=[len(decisions(game))]))))
    game.undo()
    assert view.figure("figure")["data"][0]["y"] == [1]
    view = WidgetDriver(Plot(go.Figure(go.Bar(y=[5]))))
    version = view.html.select_one("[data-figure]")["data-version"]
    view.widget.figure = go.Figure(go.Bar(y=[8]))
    assert view.html.select_one("[data-figure]")["data-version"] != version
    assert view.figure("figure")["data"][0]["y"] == [8]


def test_a_plot_whose_function_fails_says_why():
    view = WidgetDriver(Plot(chase(), lambda game: 1 / 0))
    view._send("figure", name="figure", webgl=True)
    assert "ZeroDivisionError" in view.notices


def test_without_webgl_a_clinic_is_plotted_flat():
    view = WidgetDriver(Plot(clinicplay.load_position(POSITION), "3d"))
    is_3d = [any("3d" in trace["type"] for trace in view.figure("3d", webgl)["data"]) for webgl in (True, False)]
    assert is_3d == [True, False]


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda game: Board("clinic"), "needs a game or a position"),
        (lambda game: Board(game, seat="p9"), "p9"),
        (lambda game: Board(game, values={"z99": 1}), "z99"),
        (lambda game: Log(None), "needs a game"),
        (lambda game: Log(game, sate="doctor"), "sate"),
        (lambda game: Plot(game, "mony"), "trails"),
        (lambda game: Table(game, bots={"sabbath": "greedy"}), "greedy"),
        (lambda game: Table(game, bots="hunt"), "dict by seat"),
    ],
)
def test_a_bad_argument_is_named(make, complaint):
    with pytest.raises(BadInput, match=complaint):
        make(chase())


def test_a_widget_observes_its_game_only_while_it_is_on_show():
    game = chase(2)
    for _ in range(20):
        views = [WidgetDriver(kind(game)) for kind in (Board, Log, Timeline, Plot)]
        ipywidgets.link((views[2].widget, "moment"), (ipywidgets.Play(), "value"))
        assert observers(game) == 4
        for view in views:
            view.remove()
    assert observers(game) == 0
    game.undo()
    assert views[2].widget.moment == 1


@pytest.mark.parametrize("kind", WIDGETS)
def test_a_closed_widget_lets_go_of_its_game_and_is_freed(kind):
    game = chase()
    view = WidgetDriver(kind(game, layout={"width": "300px"}))
    assert view.widget.layout.width == "300px"
    view.widget.close()
    assert observers(game) == 0
    freed = weakref.ref(view.widget)
    del view
    gc.collect()
    assert freed() is None


def test_a_cited_rule_is_shown_in_place():
    view = WidgetDriver(Log(chase(1)))
    view.click("ES-A14")
    assert "ES-A14" in view.cited
    assert "rule finder" not in view.cited


def test_a_stored_notebook_gets_small_still_pictures():
    game = clinicplay.new_game("clinic", players=2, seed=7)
    while game.state.round < 3:
        game.next_phase()
    board = Board(game)._repr_mimebundle_()[0]
    assert "application/vnd.jupyter.widget-view+json" in board
    assert "<svg" in board["text/html"] and "data-region" not in board["text/html"].split("</style>")[1]
    assert len(board["text/html"]) < 100_000
    plot = Plot(game, "money")._repr_mimebundle_()[0]["text/html"]
    assert "Player 1" in plot and len(plot) < 30_000
