def test_one_square_ahead_is_best_until_the_doctor_is_almost_there(cells):
    posts = cells.posts.set_index("Doctor on")
    assert list(posts["Sabbath's best"][:4]) == ["e2", "b5", "e5", "h7"]
    assert posts["against e10"]["e8"] - posts["chance then"]["e8"] < 0.01


def test_the_doctors_own_square_is_about_as_good(cells):
    chances = cells.solved.chances(doctor="e4", turn=4)
    assert abs(chances["e4"] - chances["e5"]) < 0.01


def test_the_nearer_the_console_room_they_meet_the_better_for_sabbath(cells):
    assert cells.posts.set_index("Doctor on")["chance then"][["e1", "e4", "h6", "e8"]].is_monotonic_increasing
