def test_the_dashboard_answers_its_slider(cells):
    before = list(cells.plot.figure.data[0].y)
    cells.money.value = 0
    assert list(cells.plot.figure.data[0].y) != before


def test_both_extremes_of_saving_lose(cells):
    assert (cells.tried.table.score_change_high[1:] < 0).all()
