def test_the_dice_are_all_but_even_and_if_anything_favour_the_doctor(cells):
    assert 0 < cells.odds.doctor - cells.odds.sabbath < 0.02
