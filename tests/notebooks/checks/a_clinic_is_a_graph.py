def test_networkx_and_the_engine_agree_on_the_walks(cells):
    assert cells.least["d2"] == cells.quickest.time == 5
    assert list(cells.walks["networkx"]) == list(cells.walks["the engine"]) == [5, 2, 1]


def test_they_agree_on_the_busiest_room(cells):
    assert list(cells.traffic["networkx"]) == list(cells.traffic["the engine"])
    assert cells.traffic.networkx.idxmax() == "d2"
    assert cells.cut_vertices == ["a1", "a1 south"]


def test_they_agree_on_the_trade_of_time_for_popularity(cells):
    offered = {route.time: -route.popularity for route in cells.offered}
    # The ride is 2 steps and meets two nurses; the walk is 5 steps.
    assert cells.unbeaten.to_dict() == offered == {2 // 2: 2, 5 // 2: 0}


def test_the_buttons_change_the_clinic(cells):
    cells.version.value = "Helipad over d2"
    assert cells.board.game.view().players["p1"].tiles["d2+1"] == "helipad"
