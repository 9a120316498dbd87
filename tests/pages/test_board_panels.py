"""The parts of a table that a `Board` shows: in tabs, or only those named."""

import pytest

import clinicplay
from clinicplay import BadInput
from clinicplay_widgets import Board
from page_driver import WidgetDriver


def clinic(*moves):
    game = clinicplay.new_game("clinic", players=2, seed=7)
    while game.state.phase == "Setup":
        game.step("greedy")
    for move in moves:
        game.play(move)
    return game


def test_the_rest_of_the_table_is_in_tabs_and_the_chosen_one_stays_open():
    game = clinic()
    view = WidgetDriver(Board(game, seat="p1"))
    assert "Tiles for sale" not in view.text
    view.click("Main board")
    assert "Tiles for sale" in view.text
    view.click("Player 2")
    game.step("greedy")
    assert "Player 2’s clinic" in view.text
    assert "Player 1’s clinic" not in view.text


def test_only_the_named_panels_are_shown():
    board = Board(clinic(), seat="p1", panels=["clinic"])
    view = WidgetDriver(board)
    assert view.text_of(".cl-felt h2") == "Player 1’s clinic"
    assert not view.html.select(".tabs, .cl-players")
    board.panels = ["tracks", "rivals"]
    assert view.text_of(".cl-felt h2") == "Popularity Time Player 2’s clinic"


def test_the_part_that_a_decision_needs_joins_the_clinic():
    view = WidgetDriver(Board(clinic("choose build", "choose build"), panels="clinic"))
    assert "tile:garden" in view.lit()


@pytest.mark.parametrize(
    ("name", "panel", "part"), [("eye-spy", "tardis", ".tardis"), ("sabbath-days", "hand", ".tray")]
)
def test_a_duel_has_panels_too(name, panel, part):
    view = WidgetDriver(Board(clinicplay.new_game(name, seed=7), panels=[panel]))
    assert view.html.select(part)
    assert not view.html.select(".lane, .discards")


def test_a_misspelt_panel_is_refused_with_the_right_name():
    with pytest.raises(BadInput, match="notepad"):
        Board(clinic(), panels=["notpad"])
