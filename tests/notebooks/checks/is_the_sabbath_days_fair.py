def holding_a_half(table):
    return list(table.index[(table.low < 0.5) & (table.high > 0.5)])


def test_between_experts_the_doctor_wins_fewer_than_one_game_in_four(cells):
    assert cells.doctor.high["baseline"] < 0.25


def test_power_6_is_the_one_fair_fix_for_both_bots(cells):
    assert holding_a_half(cells.doctor) == ["Power 6"]
    assert holding_a_half(cells.plain) == [6]


def test_ties_help_but_not_enough_and_power_7_overshoots(cells):
    doctor = cells.doctor
    assert doctor.win_change_low["He wins ties"] > 0
    assert doctor.high["He wins ties"] < 0.5 < doctor.low["Power 7"]
