def test_a_conveyor_or_an_entrance_saves_the_time_that_a_count_by_hand_gives(cells):
    cells.person.label = "white doctor, outside"
    for addition, time in (("Nothing", 5), ("A conveyor: a1 to d1", 2), ("An entrance on d2 east", 1)):
        cells.addition.label = addition
        assert cells.board.values["d2"] == time
    assert "4 to d2" in cells.verdict.value


def test_only_what_the_rules_allow_is_offered(cells):
    assert "An entrance on a3 west" in cells.addition.options
    assert "An entrance on a3 north" not in cells.addition.options


def test_each_person_of_each_clinic_has_an_answer(cells):
    for name in cells.CLINICS:
        cells.clinic.value = name
        for label in cells.person.options:
            cells.person.label = label
            assert cells.board.values, (name, label)
