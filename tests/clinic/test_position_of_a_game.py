"""`game.position()` never forgets what has been done in the round: its plan is the game's, or it is refused."""

import pytest

import clinicplay
from clinic_script import WAITING, at_care, at_move, new

RED_PAIR = {"b1": "red doctor, red patient, red patient"}


def after_one_treatment():
    """The only doctor is taken, so the second red patient's $32 can't be had."""
    return at_care(RED_PAIR).play("treat b1 red-patient red-doctor").game


MOMENTS = {
    "a doctor has treated": after_one_treatment,
    "Move is over, with the doctor in the hub": lambda: at_care({"a1": "red doctor", "b1": "red patient"}).game,
    "a doctor has moved twice": lambda: (
        at_move({"a1": "red doctor", "b1": "red patient"}).play("move red-doctor a1 b1; move red-doctor b1 a1").game
    ),
    "a patient has just come in": lambda: (
        at_move({"a1": "red doctor", WAITING: "red patient"}).play(f"move red-patient {WAITING} b1").game
    ),
    "a zombie has taken its step": lambda: (
        at_move(RED_PAIR | {"b3": "zombie"}, expansions=["zombies"]).play("move zombie b3 b2").game
    ),
    "a nurse is giving blood": lambda: (
        at_move({"a1": "nurse"}, expansions=["blood-transfusion"]).play("give-blood nurse a1 a1").game
    ),
}


@pytest.mark.parametrize("moment", MOMENTS)
def test_once_move_has_begun_its_plan_is_the_games(moment):
    game = MOMENTS[moment]()
    ours, theirs = clinicplay.plan(game.position()), clinicplay.plan(game)
    assert (ours.moves, ours.income, ours.time) == (theirs.moves, theirs.income, theirs.time)


def test_a_doctor_who_has_treated_treats_nobody_else():
    assert [move for move in clinicplay.plan(after_one_treatment().position()).moves if "treat" in str(move)] == []


@pytest.mark.parametrize("moment", MOMENTS)
def test_its_file_can_be_looked_at_but_is_neither_planned_nor_played_on(moment, tmp_path):
    position = MOMENTS[moment]().position()
    position.save(path := tmp_path / "clinic.toml")
    assert clinicplay.load_position(path).totals() == position.totals()
    for use in (clinicplay.plan, lambda path: clinicplay.new_game("clinic", position=path)):
        with pytest.raises(clinicplay.BadInput, match="taken after its Move had begun"):
            use(path)


def test_a_rival_who_has_moved_is_not_planned_again_and_one_who_has_yet_to_is():
    script = new(3).until("Move").play("move white-doctor outside a1; done")
    assert [script.game.position(seat).file.under_way for seat in script.game.seats] == [True, False, False]
    with pytest.raises(clinicplay.BadInput, match="taken after its Move had begun"):
        clinicplay.plan(script.game.position("p1"))


@pytest.mark.parametrize("phase", ["Actions", "Move", "Popularity"])
def test_at_other_times_it_is_the_clinic_as_if_move_began_now(phase):
    assert clinicplay.plan(new().until(phase).game.position()).moves
