def test_networkx_and_the_engine_agree_on_distances(cells):
    assert cells.steps["e1"] == cells.steps["a1"] == 9
    assert len(cells.trail) > 3 and (cells.trail.networkx == cells.trail.to_cloister).all()


def test_they_agree_on_retreats(cells):
    by_hand = ["e7", "e8", "e9", "e10", *["off"] * 6]
    assert list(cells.retreats.loc["networkx"]) == list(cells.retreats.loc["the engine"]) == by_hand
    assert (cells.fatal["e1"], cells.fatal["e5"]) == (10, 6)


def test_jettisoning_seldom_cuts_anything_off(cells):
    assert ((cells.throws > 0).mean() < 0.2).all()


def test_the_slider_jettisons_that_many_rooms(cells):
    assert len(cells.board.game.view().jettisoned) == 25
    cells.rooms.value = 50
    assert len(cells.board.game.view().jettisoned) == 50
    assert cells.damage(cells.board.game)["squares cut off"] == 50 - len(cells.board.values)
