def test_move_costs_time_and_only_patient_care_pays(cells):
    money, time = cells.by_phase.money, cells.by_phase.time
    # A white and a yellow patient, each beside one garden; four people walk two steps each.
    assert money[money > 0].to_dict() == {"Patient Care": 8 + 12 + 2 * 2}
    assert time[time > 0].to_dict() == {"Move": 4 * 2}
