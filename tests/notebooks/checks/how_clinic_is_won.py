def test_the_expert_treats_no_more_patients_for_far_more(cells):
    greedy, expert = cells.ledger.loc["greedy"], cells.ledger.loc["expert"]
    assert expert.patients_treated <= greedy.patients_treated
    assert expert.dollars_a_patient_low > 1.25 * greedy.dollars_a_patient_high


def test_its_income_comes_late(cells):
    income = cells.income.expert
    assert income.loc[4:].sum() > 2 * income.loc[:3].sum()


def test_it_buys_more_parking_rooms_and_conveyors_and_both_buy_entrances_and_gardens(cells):
    more = cells.built.loc[["parking", "treatment room", "conveyor"]]
    assert (more.expert > more.greedy).all()
    assert cells.built.loc[["entrance", "garden"]].min(axis=None) > 1


def test_the_clinic_shown_is_the_experts(cells):
    assert cells.best.scores["p1"] == cells.solo.games.query("bots == 'expert'").score_p1.max()


def test_pills_cost(cells):
    assert cells.changes.score_change_high["Little Blue Pills"] < 0
