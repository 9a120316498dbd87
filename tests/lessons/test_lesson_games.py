"""A lesson's board as a game of one's own."""

from pathlib import Path

import numpy as np
import pytest

import clinicplay

OWN = Path(__file__).parents[1] / "data" / "format-1" / "lesson.toml"


def people(game):
    return {(person.name, person.place) for person in game.state.players["p1"].people}


@pytest.mark.parametrize("lesson", ["clinic.move", "Clinic.Move", OWN, str(OWN)])
def test_a_step_starts_where_the_one_before_it_ended(lesson):
    assert ("white-doctor", "outside") in people(clinicplay.lesson_game(lesson))
    assert ("white-doctor", "b1") in people(clinicplay.lesson_game(lesson, np.int64(2)))


def test_each_game_is_ones_own_and_plays_on_to_the_end(tmp_path):
    game = clinicplay.lesson_game("eye-spy.fights", "strong")
    assert game.state.pawns == {"doctor": "e5", "sabbath": "e6"}
    while not game.is_over:
        game.step()
    game.save(tmp_path / "game.json")
    assert clinicplay.load(tmp_path / "game.json").winners == game.winners
    assert clinicplay.lesson_game("eye-spy.fights", "strong").state.pawns["doctor"] == "e5"


@pytest.mark.parametrize("at", [4, "garden"])
def test_it_follows_the_rules_that_it_is_given(at):
    game = clinicplay.lesson_game("clinic.patient-care", at, rules={"garden_bonus": 5})
    game.play("treat b1 orange-patient orange-doctor")
    assert game.state.players["p1"].money == 15 + 20 + 5


@pytest.mark.parametrize(
    ("arguments", "rules", "message"),
    [
        (["clinic.mvoe"], None, 'Did you mean "clinic.move"?'),
        (["missing.toml"], None, "Can't read missing.toml"),
        ([7], None, "A lesson is a name"),
        (["clinic.move", "dor"], None, 'Did you mean "door"?'),
        (["clinic.move", 0], None, "has steps 1 to 5"),
        (["clinic.move", 1.5], None, "has steps 1 to 5"),
        (["randomizer.drawing"], None, "has no board"),
        (["eye-spy.chase"], {"board_size": 6}, "don't work under these rules"),
    ],
)
def test_what_names_no_board_is_refused(arguments, rules, message):
    with pytest.raises(clinicplay.BadInput) as fault:
        clinicplay.lesson_game(*arguments, rules=rules)
    assert message in str(fault.value)
