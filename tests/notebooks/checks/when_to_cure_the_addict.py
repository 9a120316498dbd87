def test_a_late_cure_earns_many_times_the_bonus_and_the_few_games_flatter_it(cells):
    bonus = cells.plans.dollars_of_bonus
    assert bonus["Round 6"] > 4 * bonus["baseline"]
    assert cells.plans.score_change["Round 6"] > 5.6


def test_each_pair_is_a_cure_in_round_5_against_one_in_round_6(cells):
    for row, variant in cells.late.games.variant.items():
        cures = cells.late.replay(row).events().query("rule == 'ADD-18'")
        assert cures["round"].min() == (5 if variant == "baseline" else 6)


def test_the_few_clinics_overstate_the_loss_from_the_last_round_of_waiting(cells):
    assert cells.endings.score_change["Left until round 6"] < -3.8
