def test_haste_brought_in_more_at_once_in_each_clinic(cells):
    for with_care, with_haste in zip(cells.with_care, cells.with_haste, strict=True):
        assert with_haste.view().players["p1"].income > with_care.view().players["p1"].income


def test_the_few_clinics_cannot_tell_a_gain_from_a_loss(cells):
    assert cells.scores.score_change_low["With haste"] < 0 < cells.scores.score_change_high["With haste"]


def test_in_one_clinic_it_can_matter_more_either_way(cells):
    scores = cells.tried.games.pivot_table("score_p1", "start", "variant")
    gains = scores["With haste"] - scores.baseline
    assert gains.min() < -2 and gains.max() > 2
