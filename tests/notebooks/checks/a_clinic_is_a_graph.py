def test_networkx_and_the_engine_agree_on_the_walks(cells):
    assert cells.least["d2"] == 2
    assert list(cells.walks["By the graph"]) == list(cells.walks["By the engine"]) == [5, 2, 1]


def test_they_agree_on_the_trade_of_time_for_popularity(cells):
    unbeaten = cells.paths.groupby("Time")["Popularity lost"].min().cummin().drop_duplicates()
    # The ride is 2 steps and meets two nurses; the walk is 5 steps.
    assert set(unbeaten.items()) == cells.offered == {(2 // 2, 2), (5 // 2, 0)}
    assert (cells.points.Route == "worth a thought").sum() == 2
