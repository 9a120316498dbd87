"""Advice, the table's main buttons, the lab's plan and a review all propose the same play."""

from pathlib import Path

import pytest

import clinicplay
from clinic_script import at_move
from clinicplay.clinic.expansions import BOXES
from clinicplay.clinic.rules.solo import title_earned
from page_driver import Driver

CASES = Path(__file__).parent.parent / "data/planner"
MAIN_BUTTONS = ":is(.prompt, .controls) .primary"


def at_table(game):
    tab = Driver()
    tab.app.open_game(game)
    tab.go(tab.app._address)
    return tab, tab.page.controller.game


def press_main_buttons(tab, game, phases=("Move", "Patient Care", "Popularity")):
    """To the end of the round. None of them may bring a warning."""
    start = game.timeline.current
    while not game.is_over and game.state.round == start.round and game.state.phase in phases:
        assert not tab.text_of(".cl-warning")
        button = tab.html.select_one(MAIN_BUTTONS)
        # A small decision, such as the door to leave by, has no main button.
        tab.click(button.get_text(" ", strip=True) if button else clinicplay.advise(game, playouts=0).best.steps[0])
        tab.wait()
    return [node.move for node in game.timeline.current.line()[start.depth + 1 :] if node.seat == "p1"]


def without_cars(moves):
    return sorted(move for move in moves if move.verb not in ("park", "remove-car"))


def at_the_move_of(round, **options):
    game = clinicplay.new_game("clinic", players=1, **options)
    while (game.state.round, game.state.phase) != (round, "Move"):
        game.step("expert")
    return game


@pytest.mark.parametrize("case", ["goal-three-illnesses", "goal-rich"])
def test_the_main_buttons_keep_a_goal(case):
    tab, game = at_table(clinicplay.load(CASES / f"{case}.json"))
    press_main_buttons(tab, game)
    assert game.is_over and game.winners == ["p1"]
    assert case == "goal-rich" or title_earned(game.state, game.state.players["p1"])


def test_a_purchase_that_loses_the_goal_is_warned_of():
    tab, game = at_table(clinicplay.load(CASES / "goal-rich.json"))
    tab.fill("points", 40)
    tab.click("Buy")
    assert "This gives up the win" in tab.text_of(".cl-warning") and not game.is_over


def test_an_action_that_loses_the_goal_is_warned_of():
    # In a game of one round with one action, only Hire can bring the second nurse that the goal asks for.
    rules = {"rounds": 1, "actions_per_round": 1, "solo_nurses_goal": 2}
    game = clinicplay.new_game("clinic", players=1, seed=1, goal="four-nurses", rules=rules)
    game.next_phase()
    tab, game = at_table(game)
    tab.click("Moves")
    tab.click("Choose Build")
    assert "It keeps the goal with this instead: Choose Hire" in tab.text_of(".cl-warning")
    tab.click("Go back")
    tab.click("Choose Hire")
    tab.click("End the Hire")
    assert "the goal of at least 2 nurses at risk" in tab.text_of(".cl-warning")
    tab.click("Go back")
    tab.click("Hire a nurse")
    assert not tab.text_of(".cl-warning") and game.state.players["p1"].people[-1].name == "nurse"


def test_the_main_buttons_keep_to_a_limit_of_time_and_a_walk_past_it_is_warned_of():
    game = at_move({"b1": "red doctor", "psychiatry pre-admissions": "red patient"}, round=3, goal="little-time").game
    # The patient's walk to b1 would take 2 Time.
    game = game.edited("p1", time=game.rules.solo_time_goal - 1)
    tab, game = at_table(game)
    assert "The goal is then missed" not in clinicplay.advise(game, playouts=0).best.reason
    tab.click("Moves")
    tab.click(
        next(text for text in map(game.state.describe, game.legal_moves()) if "patient" in text and "to b1" in text)
    )
    assert "This gives up the win" in tab.text_of(".cl-warning")
    tab.click("Go back")
    tab.click("Move for me")
    tab.wait()
    assert "would move nobody" in tab.notices and tab.text_of(MAIN_BUTTONS) == "End Move"


@pytest.mark.parametrize(
    ("round", "options"),
    [(3, {"seed": 8}), (2, {"seed": 2, "expansions": [each.name for each in BOXES["6th Extension"]]})],
)
def test_advice_the_main_buttons_and_the_plan_agree_and_a_review_finds_no_fault(round, options):
    game = at_the_move_of(round, **options)
    planned, advised = clinicplay.plan(game).moves, game.copy()
    while advised.state.round == round and advised.state.phase != "Admin":
        for move in clinicplay.advise(advised, playouts=0).best.moves:
            advised.play(move)
    start = game.timeline.current.depth
    tab, game = at_table(game)
    pressed = without_cars(press_main_buttons(tab, game))
    assert [move for move in pressed if move.verb != "buy-popularity"] == without_cars(planned)
    by_advice = without_cars(node.move for node in advised.timeline.current.line()[start + 1 :] if node.seat == "p1")
    assert by_advice == pressed
    assert not [mistake for mistake in clinicplay.review(game, jobs=1).errors if mistake.moment >= start]


def test_a_doctor_is_sent_to_a_laboratory():
    game = at_move({"a1": "white doctor"}, {"a2": "laboratory"}, round=2).game
    assert "doctor to study" in clinicplay.advise(game, playouts=0).best.reason
    tab, game = at_table(game)
    press_main_buttons(tab, game, ["Move"])
    player = game.state.players["p1"]
    assert any(player.layout.tiles.get(f.place) == "laboratory" and "doctor" in f.name for f in player.people)
