def test_power_0_hurts_and_the_small_board_cannot_be_told_from_the_usual_one(cells):
    doctor = cells.doctor
    assert doctor.win_change_high["Power 0"] < 0
    assert doctor.win_change_low["8 by 8"] < 0 < doctor.win_change_high["8 by 8"]


def test_standing_still_loses_most_games(cells):
    assert cells.still.table.low[0] > 0.5
