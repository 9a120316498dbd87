def test_beginning_a_game_of_clinic_shows_no_edge_and_is_worth_a_few_popularity_at_most(cells):
    assert set(cells.games.first_player) == {"p1", "p2"}
    assert abs(cells.lead.mean()) < cells.margin
    assert cells.lead.mean() + cells.margin < 5


def test_whoever_lays_last_wins_nearly_every_game(cells):
    assert cells.doctor.high["doctor-first"] < 0.2 and cells.doctor.low["sabbath-first"] > 0.8
