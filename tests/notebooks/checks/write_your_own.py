def test_the_coach_sees_the_task_done(cells):
    assert "Bring" in cells.remark.value
    for colour in ("white", "yellow"):
        cells.game.play(f"move {colour}-doctor outside b1")
        cells.game.play(f"move {colour}-patient psychiatry-pre-admissions b1")
    assert "Everyone is in" in cells.remark.value


def test_the_dashboard_answers_its_slider(cells):
    before = list(cells.plot.figure.data[0].y)
    cells.money.value = 0
    assert list(cells.plot.figure.data[0].y) != before


def test_both_extremes_of_saving_lose(cells):
    assert (cells.tried.table.score_change_high[1:] < 0).all()
