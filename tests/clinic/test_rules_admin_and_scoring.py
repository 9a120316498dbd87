"""Admin and final scoring."""

import pytest

from clinic_script import CARDIOLOGY_UPSTAIRS, SECOND_ROOM, WAITING, at_move, new, rule

ONE_ROUND = {"rounds": 1}


@rule("ADMIN-1")
def test_the_front_patient_of_each_queue_returns_to_the_bag():
    game = new(draws="draw red-patient; draw red-patient").until("Popularity")
    assert game.state.patient_bag["red-patient"] == 0
    game.next_round()
    assert game.queue("psychiatry") == game.queue("cardiology") == ["white"] * 3
    assert game.state.patient_bag["red-patient"] == 2


@rule("ADMIN-2")
def test_doctors_in_the_university_improve_and_then_it_is_refilled_and_sorted():
    game = new(draws="draw red-doctor; draw yellow-doctor").choose("hire").play("hire doctor 2").until("Popularity")
    assert game.play("buy-popularity 0; draw orange-doctor").state.university == (4, 3, 2)


@rule("ADMIN-4")
@pytest.mark.parametrize(
    ("before", "after", "popularity"), [("white", "orange", 1), ("orange", "red", 1), ("red", "red", 0)]
)
def test_a_doctor_in_a_laboratory_gains_two_levels(before, after, popularity):
    game = at_move({"a2": f"{before} doctor"}, {"a2": "laboratory"}).next_round()
    assert (game.at("a2"), game.p1.popularity) == ([f"{after}-doctor"], popularity)


@rule("ADMIN-5")
def test_other_doctors_drop_a_level():
    game = at_move({"a1": "white doctor, yellow doctor", "b1": "red doctor"}).next_round()
    assert (game.at("a1"), game.at("b1")) == (["white-doctor"] * 2, ["orange-doctor"])


@rule("ADMIN-6")
def test_patients_worsen_once_and_red_ones_die():
    game = at_move({"b1": "orange patient, red patient", WAITING: "white patient, yellow patient, red patient"})
    game.next_round()
    assert (game.at("b1"), game.at(WAITING)) == (["red-patient"], ["orange-patient", "yellow-patient"])
    assert (game.p1.popularity, len(game.p1.cars)) == (-10, 3)


@rule("ADMIN-8")
def test_an_order_that_would_not_change_puts_the_last_player_first():
    assert new(3).next_round().state.turn_order == ("p3", "p1", "p2")


@rule("ADMIN-8")
def test_the_least_popular_goes_first_and_whoever_got_there_first_goes_later():
    game = new(3, rules={"specials": (1, 1, 3, 3), "stack_sales": 3})
    game.play("choose build; choose build; choose build", *["build laboratory a2; done"] * 2).until("Move")
    game.play("move white-doctor outside a2; done; move yellow-doctor outside a2; done").next_round()
    # In Admin p1's laboratory earns 1 Popularity before p2's does.
    assert game.game.scores == {"p1": 1, "p2": 1, "p3": 0}
    assert game.state.turn_order == ("p3", "p2", "p1")


@rule("SCORE-1", "SCORE-2", "SCORE-5")
@pytest.mark.parametrize(
    ("place", "who", "score"),
    [
        ("a1", "white doctor", 2),
        ("a1", "yellow doctor", 3),
        ("a1", "orange doctor", 4),
        ("a1", "red doctor", 5),
        ("a1", "nurse, nurse", 2),
        ("c1", "orderly", 0),
        ("b1", "white patient", -2),
        ("b1", "yellow patient", -4),
        (WAITING, "orange patient", -6),
        (WAITING, "red patient", -8),
    ],
)
def test_people_at_final_scoring(place, who, score):
    assert at_move({place: who}, round=6, popularity=30).finish().game.scores == {"p1": 30 + score}


@rule("SCORE-3")
@pytest.mark.parametrize(
    ("tiles", "score"),
    [
        (SECOND_ROOM, 0),
        (CARDIOLOGY_UPSTAIRS, 2),
        ({"c1+1": "treatment room"}, 0),
        ({"b1+1": "cardiology hub", "c1+1": "operating room"}, 0),
        ({"b1+1": "supply room", "c1+1": "triage", "b1+2": "treatment room", "c1+2": "cardiology hub"}, 4),
    ],
)
def test_a_working_treatment_room_scores_twice_its_floor(tiles, score):
    assert at_move(tiles=tiles, round=6).finish().p1.popularity == score


@rule("SCORE-4")
@pytest.mark.parametrize(("third_tile", "score"), [("supply room", 8), ("garden", 0)])
def test_a_further_building_scores_only_with_a_working_treatment_room(third_tile, score):
    tiles = {"a3": "cardiology hub", "b3": "treatment room", "c3": third_tile}
    assert at_move(tiles=tiles, round=6).finish().p1.popularity == score


@rule("SCORE-6")
@pytest.mark.parametrize(("time", "score"), [(2, 0), (3, -1), (14, -4)])
def test_each_full_three_time_costs_one(time, score):
    assert at_move(time=time, round=6).finish().p1.popularity == score


@rule("SCORE-7")
def test_most_popularity_wins_and_money_counts_for_nothing():
    game = new(2, rules=ONE_ROUND).finish()
    assert (game.tracks("p1").money, game.tracks("p2").money) == (16, 10)
    assert (game.game.scores, game.game.winners) == ({"p1": 2, "p2": 3}, ["p2"])


@rule("SCORE-7")
def test_a_tie_goes_to_fewer_patients_and_then_is_shared():
    # p2's yellow doctor scores 3. So do p1's white doctor and a nurse, or two doctors, a nurse and a white patient.
    game = new(2, rules=ONE_ROUND).choose("hire").play("hire nurse").finish().game
    assert (game.scores, game.winners) == ({"p1": 3, "p2": 3}, ["p1", "p2"])
    game = new(2, rules=ONE_ROUND | {"time_per_penalty": 9}).choose("hire").play("hire nurse; hire doctor 4")
    game = game.choose("admit").play("admit psychiatry").finish().game
    assert (game.scores, game.winners) == ({"p1": 3, "p2": 3}, ["p2"])
    assert "fewer patients" in str(game.log[-1])


@rule("SCORE-8")
@pytest.mark.parametrize(("time", "doctors", "met"), [(12, 6, [True, False]), (13, 7, [False, True])])
def test_a_solo_game_reports_its_goals(time, doctors, met):
    game = at_move({"a1": ", ".join(["white doctor"] * doctors)}, time=time, round=6).finish()
    assert [event.facts["met"] for event in game.game.log if event.rule == "SCORE-8"] == met
