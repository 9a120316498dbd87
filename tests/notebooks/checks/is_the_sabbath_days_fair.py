def test_between_experts_the_doctor_wins_fewer_than_one_game_in_four(cells):
    assert cells.doctor.high["baseline"] < 0.25


def test_between_experts_power_6_is_too_little_and_7_too_much(cells):
    assert cells.doctor.high["Power 6"] < 0.5 < cells.doctor.low["Power 7"]


def test_the_fix_is_near_a_half(cells):
    fixed = cells.doctor.loc["Power 6, and abilities add power"]
    assert fixed.low < 0.5 < fixed.high


def test_between_thrifty_bots_only_power_6_holds_a_half(cells):
    low, high = cells.plain.low, cells.plain.high
    assert max(high[5], low[6]) < 0.5 < min(high[6], low[7])
