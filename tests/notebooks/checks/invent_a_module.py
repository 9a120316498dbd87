def test_the_shop_pays_for_itself_and_at_8_dollars_adds_about_half(cells):
    table = cells.tried.table.set_index("variant")
    assert table.score_change_low["Shops"] > 0
    assert 0.35 < table.score_change["Shops that pay $8"] / table.mean_score["baseline"] < 0.7
