def test_each_person_of_each_clinic_has_an_answer(cells):
    for name in cells.CLINICS:
        cells.clinic.label = name
        assert cells.editor.person == ("white doctor", "outside") and cells.editor.values["b1"] == 2
        cells.editor.person = "orderly", "c1"
        assert cells.editor.values["c1"] == 0
        cells.editor.person = "yellow patient", "psychiatry pre-admissions"
        assert list(cells.plot.figure.data[0].x) == ["psychiatry pre-admissions", "b1"]
