def test_a_modules_price_is_paid_most_in_every_game(cells):
    assert (cells.counts.Modules > cells.counts.drop(columns="Modules").max(axis=1)).all()


def test_it_is_paid_several_times_and_no_other_much_more_than_half_as_often(cells):
    first, second = cells.paid["mean"][:2]
    assert first >= 4 and second < 0.6 * first


def test_every_price_has_its_name(cells):
    assert set(cells.counts) <= set(cells.PRICES.values())
