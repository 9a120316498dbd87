def test_the_odds_have_the_shape_that_the_text_describes(cells):
    doctor = cells.chances["The Doctor"]
    assert round(100 * (doctor[1] - doctor[0])) == 9
    assert doctor[10] == 1 and doctor[-10] > 0
    assert cells.chances["A tie"][0] == 0.09
