def test_the_engine_drives_the_doctor_off_d6_as_often_as_the_plot_says(cells):
    beaten, lost = cells.game.copy(), 0
    beaten.dice = "manual"
    while beaten.view().pawns["doctor"] != "d6":
        beaten.undo()
    for roll in cells.rolls:
        after = beaten.copy()
        after.play(f"roll {roll}")
        lost += after.winners == ["sabbath"]
    assert cells.fatal["d6"] == 10 * lost == 50


def test_25_holes_seldom_add_a_step(cells):
    assert sum(cells.jettisoned(25, seed)[1]["e1"] > 9 for seed in range(100)) < 20
