def test_a_nurse_is_worth_a_few_popularity_and_a_red_doctor_clearly_more(cells):
    low, high = cells.mine.score_change_low, cells.mine.score_change_high
    assert 1 < low["A nurse"] < high["A nurse"] < min(6, low["A red doctor"])


def test_the_first_game_is_left_alone(cells):
    before, after = (game.view().players["p1"].people["outside"] for game in (cells.game, cells.forks["A nurse"]))
    assert after.count("nurse") == before.count("nurse") + 1
