"""Chance, undo, branches and the arguments of `new_game`."""

import subprocess
import sys
from collections import Counter
from fractions import Fraction

import pytest

import clinicplay
from clinicplay.core.chance import Chance
from clinicplay.core.moves import Move
from random_play import play_on


def draws(game):
    return [str(node.move) for node in game.timeline.current.line() if node.seat == "chance"]


def test_luck_follows_the_weights():
    chance = Chance("bag", 0, [Move(("draw", "white")), Move(("draw", "red"))], [3, 1])
    assert list(chance.probabilities().values()) == [Fraction(3, 4), Fraction(1, 4)]
    drawn = Counter(chance._replace(number=number).outcome(seed=1)[1] for number in range(4000))
    # Four standard deviations of a binomial count are 4 x 27.
    assert abs(drawn["red"] - 1000) < 110


def test_another_branch_gets_the_same_luck():
    game = clinicplay.new_game("clinic", players=1, seed=3)
    while game.state.round == 0:
        game.play(game.legal_moves()[0])
    branches = []
    for action in ("build", "hire"):
        game.play(f"choose {action}")
        game.play("done")
        branches.append(draws(game))
        game.undo()
        game.undo()
    assert branches[0] == branches[1]
    assert len(branches[0]) == len(draws(game)) + 2
    assert [str(child.move) for child in game.timeline.current.children] == ["choose build", "choose hire"]


def test_two_rule_sets_share_their_luck_on_one_seed():
    games = [clinicplay.new_game("clinic", seed=9, rules=rules) for rules in ({}, {"solo_time_goal": 1})]
    assert draws(games[0]) == draws(games[1]) != draws(clinicplay.new_game("clinic", seed=10))


def test_with_manual_dice_chance_is_a_seat_and_each_draw_can_be_undone():
    game = clinicplay.new_game("clinic", players=2, dice="manual")
    assert (game.to_move, [str(move) for move in game.legal_moves()]) == ("chance", ["draw p1", "draw p2"])
    game.play("  Draw   P2 ")
    assert game.state.turn_order == ("p2", "p1")
    assert game.timeline.current.reveals
    game.undo()
    assert game.state.turn_order == ("p1", "p2")


def test_malformed_and_illegal_moves_are_different_errors():
    game = clinicplay.new_game("clinic", players=1, seed=1)
    with pytest.raises(clinicplay.MalformedMove, match='Did you mean "build"'):
        game.play("biuld psychiatry-hub a1")
    with pytest.raises(clinicplay.IllegalMove, match=r"\(BUILD-5, rulebook\)") as refusal:
        game.play("build psychiatry-hub a1+1")
    assert type(refusal.value) is clinicplay.IllegalMove


def test_money_time_and_popularity_name_their_rule_and_its_provenance():
    game = play_on(clinicplay.new_game("clinic", players=1, seed=1), 5)
    event = next(event for event in game.log if event.changes)
    assert (event.rule, event.provenance, dict(event.changes)) == ("SET-12", "rulebook", {"money": 15})
    assert str(event) == "Player 1 starts with $15."


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("clinik", {}, 'Did you mean "clinic"'),
        ("clinic", {"players": 5}, "players should be less than or equal to 4"),
        ("clinic", {"playerz": 2}, 'Did you mean "players"'),
        ("clinic", {"board": "5x5"}, "board"),
        ("clinic", {"expansions": ["addict"]}, 'Did you mean "clinic-addict"'),
        ("clinic", {"seed": "seven"}, "seed must be a whole number"),
        ("clinic", {"dice": "loaded"}, "dice must be"),
        ("clinic", {"rules": 3}, "rules must be a dict"),
        ("clinic", {"position": "no such file.toml"}, "Can't read no such file.toml"),
        ("eye-spy", {"players": 2}, 'Unknown option "players"'),
    ],
)
def test_a_bad_argument_is_named(name, arguments, message):
    with pytest.raises(clinicplay.BadInput, match=message):
        clinicplay.new_game(name, **arguments)


def test_importing_and_playing_load_no_widget_plotting_or_solver_library():
    script = (
        "import sys, clinicplay; clinicplay.new_game('clinic'); clinicplay.new_game('eye-spy'); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "clinicplay.clinic.game" in loaded
    assert not {"ipywidgets", "anywidget", "plotly", "pandas", "highspy", "ortools", "scipy", "voila"} & set(loaded)
