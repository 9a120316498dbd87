def test_for_greedy_waiting_pays(cells):
    bonus, plans = cells.stories["mean bonus ($)"], cells.plans
    assert bonus["Round 6"] > 4 * bonus["baseline"]
    assert plans.score_change_low["Round 6"] > 0
    assert plans.score_change_low["Round 4"] < 0 < plans.score_change["Round 6"] < plans.score_change_high["Round 4"]


def test_each_pair_is_a_cure_in_round_5_against_one_in_round_6(cells):
    for pair in cells.pairs:
        assert [game.events().query("rule == 'ADD-18'")["round"].min() for game in pair] == [5, 6]


def test_the_last_round_of_waiting_loses(cells):
    assert (cells.gains < 0).mean() > 0.5
    assert -2 < cells.high < 0
