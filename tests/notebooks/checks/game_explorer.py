def test_play_runs_the_game_that_is_picked_to_its_end(cells):
    assert cells.walk.game is cells.picker.game and cells.picker.game.is_over
    cells.play.value = cells.play.max
    assert cells.walk.step == cells.walk.steps > 100
