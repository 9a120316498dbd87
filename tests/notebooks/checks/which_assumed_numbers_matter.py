def test_a_modules_price_is_paid_about_six_times_a_game_and_a_nurses_comes_next(cells):
    assert list(cells.paid.index[:2]) == ["Modules", "Nurses"]
    assert round(cells.paid["mean"]["Modules"]) == 6


def test_every_price_has_its_name(cells):
    assert set(cells.counts) <= set(cells.PRICES.values())
