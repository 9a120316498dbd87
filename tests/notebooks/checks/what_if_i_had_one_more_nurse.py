def test_the_shipped_games_are_those_of_the_game_and_the_forks_on_show(cells):
    asked = cells.clinicplay.compare(cells.game, cells.forks, bots="expert", seed=20, stop=lambda: True)
    assert asked.study.difference_from(cells.clinicplay.shipped_study("one-more-nurse").study) is None


def test_the_first_game_is_left_alone(cells):
    before, after = (
        game.view().players["p1"].people["outside"] for game in (cells.game, cells.forks["One more nurse"])
    )
    assert after.count("nurse") == before.count("nurse") + 1
