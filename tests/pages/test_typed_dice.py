"""Entering what was rolled or drawn at a real table."""

import clinicplay
from duels import board_game
from page_driver import Driver, words


def seated(game):
    table = Driver()
    table.go(f"#{game.kind.name}?game={table.app.games.add(game)}")
    return table, table.page.controller.game


def jettisoning():
    game = board_game("desperate-action", "daemons", jettison=True)
    while not (uses := [move for move in game.legal_moves() if move.verb == "use"]):
        game.play(game.legal_moves()[0])
    game.play(uses[0])
    return game


def test_clinics_draws_are_offered_in_the_players_and_the_pieces_own_names():
    game = clinicplay.new_game("clinic", players=2, dice="manual", expansions=["disgruntled-patients"])
    game.names = {"p2": "ann"}
    table, game = seated(game)
    labels = set()
    while game.to_move == "chance":
        labels |= {words(button) for button in table.html.select(".prompt button")}
        table.click("Leave it to the app")
    assert {"Player 1 goes first", "ann goes first", "Draw: Disgruntled Patient", "Draw: a parking tile"} <= labels


def test_squares_are_listed_by_column_and_then_by_number():
    table, _ = seated(jettisoning())
    rows = [int(option.text[1:]) for option in table.html.select("[name=outcome] option") if option.text[0] == "b"]
    assert rows == sorted(rows) and {2, 10} <= set(rows)


def test_a_click_jettisons_a_square_and_one_that_is_spared_is_rolled_again():
    table, game = seated(jettisoning())
    assert "roll both dice again" in table.text_of(".prompt")
    spared, loose = game.state.tardis.cloister[0], table.lit()[0]
    assert spared not in table.lit()
    table.click_target(spared)
    assert "Roll again" in table.notices and not game.state.ejecting
    table.click_target(loose)
    assert game.state.ejecting == (loose,) and loose not in table.lit()
