import pytest

import clinicplay


def after_a_round():
    game = clinicplay.new_game("clinic", players=1, seed=1)
    while game.state.round < 2:
        game.step("random")
    return game


def test_the_record_keeps_notes_on_moments_and_on_phases(tmp_path):
    game = after_a_round()
    game.note("""Round 2.
        It has two lines.""")
    game.note("Patients get worse.", phase="admin")
    game.save(tmp_path / "told.json")
    line = clinicplay.load(tmp_path / "told.json").timeline.current.line()
    assert line[-1].note == "Round 2.\nIt has two lines."
    assert [node.phase_notes for node in line if node.phase_notes] == [{"Admin": "Patients get worse."}]


def test_a_note_on_the_present_phase_is_on_this_moment():
    game = after_a_round()
    game.note("Choose.", phase="Actions")
    assert (game.timeline.current.note, game.timeline.current.phase_notes) == ("Choose.", {})


def test_a_copy_has_notes_of_its_own_and_an_empty_note_removes_one():
    game = after_a_round()
    game.note("Pay.", phase="Expenses")
    twin = game.copy()
    twin.note("", phase="Expenses")
    assert "Pay." in game.record().text()
    assert "phase_notes" not in twin.record().text()


@pytest.mark.parametrize(("phase", "words"), [("Admin", "hasn't reached Admin"), ("Lunch", "phase")])
def test_a_note_on_a_phase_that_was_never_played_is_refused(phase, words):
    with pytest.raises(clinicplay.BadInput, match=words):
        clinicplay.new_game("clinic", seed=1).note("Later.", phase=phase)
