def test_the_measures_follow_whoever_began(cells):
    games = cells.clinic.games
    assert set(games.first_player) == {"p1", "p2"}
    assert list(games.share_won) == list(games.winner == games.first_player)
    lead = (games.score_p1 - games.score_p2) * games.first_player.map({"p1": 1, "p2": -1})
    assert list(games.final_lead) == list(lead)


def test_the_few_games_cannot_tell_and_agree_with_the_longer_runs(cells):
    began = cells.began.iloc[0]
    assert began.share_won_low < 0.4 < 0.5 < began.share_won_high
    assert began.final_lead_low < -2.3 < 0 < began.final_lead_high


def test_whoever_lays_last_wins_nearly_every_game(cells):
    assert cells.doctor.high["doctor-first"] < 0.2 and cells.doctor.low["sabbath-first"] > 0.8
