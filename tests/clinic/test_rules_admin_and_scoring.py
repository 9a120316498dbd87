"""Admin and final scoring."""

import pytest

from clinic_script import CARDIOLOGY_UPSTAIRS, SECOND_ROOM, WAITING, at_move, new, rule, setting_up

ONE_ROUND = {"rounds": 1}


@rule("ADMIN-1")
def test_the_front_patient_of_each_queue_returns_to_the_bag():
    game = new(draws="draw orange-patient; draw orange-patient").until("Popularity")
    assert game.state.patient_bag["orange-patient"] == 1
    game.next_round()
    assert game.queue("psychiatry") == game.queue("cardiology") == ["white"] * 3
    assert game.state.patient_bag["orange-patient"] == 3


@rule("ADMIN-2")
def test_doctors_in_the_university_improve_and_then_it_is_refilled_and_sorted():
    game = new(draws="draw orange-doctor; draw yellow-doctor").choose("hire").play("hire doctor 2").until("Popularity")
    assert game.play("buy-popularity 0; draw white-doctor").university() == ["red", "yellow", "white"]
    assert game.next_round().university() == ["red", "orange", "yellow"]


@rule("ADMIN-2")
def test_an_empty_bag_leaves_the_cheapest_slots_empty():
    game = new(rules={"doctor_bag_1p": (3, 0, 0, 0)}).choose("hire").play("hire doctor 1").next_round()
    assert game.university() == ["yellow", "yellow", None]


@rule("ADMIN-4")
@pytest.mark.parametrize(
    ("before", "after", "popularity"),
    [("white", "orange", 1), ("orange", "red", 1), ("yellow", "red", 1), ("red", "red", 1)],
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


@rule("ADMIN-8", "SET-12")
def test_players_who_never_scored_rank_in_the_order_of_setup():
    game = new(3, draws="draw p2; draw p3")
    orders = [game.next_round().state.turn_order for _ in range(3)]
    assert orders == [("p1", "p2", "p3"), ("p2", "p3", "p1"), ("p1", "p2", "p3")]


@rule("ADMIN-8", "PAY-7")
def test_a_debt_that_is_forgiven_at_zero_is_no_arrival_there():
    game = new(3, rules={"starting_money": 0})  # nobody can pay in full after round 1
    orders = [game.next_round().state.turn_order for _ in range(2)]
    assert orders == [("p3", "p1", "p2"), ("p1", "p2", "p3")]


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
@pytest.mark.parametrize(
    ("tiles", "score"),
    [
        ({"b3": "treatment room", "c3": "supply room"}, 8),
        ({"b3": "operating room"}, 8),
        ({"b3": "treatment room", "c3": "garden"}, 0),
        ({"b3": "outpatient services"}, 0),
        ({"b3": "operating room", "d2": "psychiatry hub", "d3": "operating room"}, 16),
    ],
)
def test_each_further_building_scores_if_it_has_a_working_treatment_room_or_operating_room(tiles, score):
    assert at_move(tiles={"a3": "cardiology hub"} | tiles, round=6).finish().p1.popularity == score


@rule("SCORE-4")
@pytest.mark.parametrize(
    ("tiles", "provenance"),
    [({"b3": "treatment room", "c3": "supply room"}, "rulebook"), ({"b3": "operating room"}, "ruling")],
)
def test_a_building_that_scores_for_its_operating_room_rests_on_a_ruling(tiles, provenance):
    log = at_move(tiles={"a3": "cardiology hub"} | tiles, round=6).finish().game.log
    assert [event.provenance for event in log if event.rule == "SCORE-4"] == [provenance]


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
@pytest.mark.parametrize("first", ["p1", "p2"])
def test_a_tie_goes_to_the_player_earlier_in_turn_order(first):
    # One has a yellow doctor, for 3. The other has a white doctor and a nurse, for 2 + 1.
    game = setting_up(2, rules=ONE_ROUND).play(f"draw {first}; draw nurse; draw yellow-doctor; ready-made; ready-made")
    game = game.play("take-bonus nurse; take-bonus yellow-doctor").finish().game
    assert (game.scores, game.winners) == ({"p1": 3, "p2": 3}, [first])
