def test_haste_brought_in_more_at_once_in_each_clinic(cells):
    for with_care, with_haste in cells.forks:
        assert with_haste.view().players["p1"].income > with_care.view().players["p1"].income


def test_it_does_not_reliably_pay(cells):
    assert cells.gains.min() < 0 < cells.gains.max()
    assert cells.low < 0 < cells.high
