def test_more_power_raises_the_odds_the_solution_and_the_win_rates(cells):
    assert "One roll-off: <b>46%</b>" in cells.summary.value
    before = list(cells.chances.figure.data[0].x)
    cells.settings["doctor_power"].value = 8
    # Three ahead, he fails only if Sabbath's die beats his by 3 or more: 7 + 6 + ... + 1 rolls of 100.
    assert "One roll-off: <b>72%</b>" in cells.summary.value
    assert all(now > then for now, then in zip(cells.chances.figure.data[0].x, before, strict=True))


def test_each_slider_has_an_answer_at_both_ends(cells):
    for slider in cells.settings.values():
        for value in (slider.min, slider.max, slider.value):
            slider.value = value
            cells.answer()
            assert "nan" not in cells.summary.value
