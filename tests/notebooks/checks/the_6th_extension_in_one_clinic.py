def test_the_plan_is_proven_and_earns_from_every_module(cells):
    best = cells.best.plan
    # A massage, a complaint, a capsule, a white patient beside the Addict, an orange one with the Assistant, an Elder.
    assert best.optimal and best.income == 5 + 5 + 12 + (8 + 5) + 20 + 18
