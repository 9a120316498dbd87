def test_a_nurse_is_worth_several_popularity_and_a_red_doctor_a_little_more(cells):
    mine = cells.mine
    assert mine.score_change_low["A nurse"] > 3
    assert 0 < mine.score_change["A red doctor"] - mine.score_change["A nurse"] < 5


def test_the_first_game_is_left_alone(cells):
    before, after = (game.view().players["p1"].people["outside"] for game in (cells.game, cells.forks["A nurse"]))
    assert after.count("nurse") == before.count("nurse") + 1
