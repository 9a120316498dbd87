def test_the_expert_treats_no_more_patients_for_far_more(cells):
    ratios = cells.ledger.expert / cells.ledger.greedy
    assert ratios["patients treated"] <= 1 and ratios["dollars a patient"] > 1.25


def test_its_income_comes_late(cells):
    income = cells.best.rounds().query("round > 0").income
    assert income[3:].sum() > 1.5 * income[:3].sum()


def test_the_openings_are_level(cells):
    assert len(cells.openings) > 2 and cells.openings.level.all()


def test_it_builds_entrances_parking_and_conveyors(cells):
    built = cells.built
    assert built.loc["entrance"].min() > 2 and built.expert["parking"] > 1 and built.expert["conveyor stop"] > 0


def test_extinguishers_pay_within_the_noise_and_pills_cost(cells):
    gain, least, most = cells.changes.loc["extinguishers"]
    assert cells.changes["mean"]["little-blue-pills"] < 0 < gain < most - least
