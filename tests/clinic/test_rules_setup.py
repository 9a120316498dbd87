"""Setup and the order of a round."""

import pytest

from clinic_script import WAITING, Gains, at_move, new, rule, setting_up

SPECIALS = ["operating-room", "outpatient-services", "laboratory", "triage"]


@rule("SET-1", "SET-2", "SET-10")
@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_each_player_adds_a_service_with_its_queue_and_hubs(players):
    services = ["psychiatry", "cardiology", "ophthalmology", "orthopedics", "neurology"][: players + 1]
    game = new(players)
    assert list(game.state.queues.items()) == [(service, ("white-patient",)) for service in services]
    hubs = {tile: left for tile, left in game.state.stacks.items() if tile.endswith("hub") and left}
    psychiatry = {"psychiatry-hub": 4 - players} if players < 4 else {}
    assert hubs == psychiatry | {f"{service}-hub": 3 for service in services[1:]}


@rule("SET-1", "SET-2")
def test_services_and_hubs_that_are_not_in_play_are_refused():
    game = new().choose("build")
    assert (game.refusal("build psychiatry-hub a3"), game.refusal("build neurology-hub a3")) == (None, "SET-2")
    assert new(4).choose("build").refusal("build psychiatry-hub a3") == "SET-2"
    assert game.choose("admit").refusal("admit ophthalmology") == "SET-1"


@rule("SET-3", "SET-5", "SET-6")
@pytest.mark.parametrize(
    ("players", "treatment", "supply", "orderlies", "nurses"),
    # Each player has built one room of each sort, and the orderly of p4's bonus tile is not one of the eight.
    [(1, 15, 3, 2, 1), (2, 14, 6, 4, 2), (3, 13, 9, 6, 3), (4, 12, 12, 8, 4)],
)
def test_the_stock_follows_the_player_count(players, treatment, supply, orderlies, nurses):
    state = new(players).state
    assert (state.stacks["treatment-room"], state.stacks["supply-room"]) == (treatment, supply)
    assert (state.orderlies, state.nurses) == (orderlies, nurses)


@rule("SET-3")
def test_a_solo_game_runs_out_of_supply_rooms_after_four():
    game = new().choose("build").play("build supply-room a2; build supply-room b3").choose("build")
    assert game.play("build supply-room b1+1").refusal("build supply-room c2+1") == "SET-3"


@rule("SET-4")
@pytest.mark.parametrize(("players", "each"), [(2, 1), (3, 2), (4, 3)])
def test_specials_of_each_type(players, each):
    assert [new(players).state.stacks[tile] for tile in SPECIALS] == [each] * 4


@rule("SET-4")
def test_a_solo_game_has_one_each_of_two_specials():
    game = new(draws="draw triage; draw laboratory").choose("build")
    assert [game.state.stacks.get(tile, 0) for tile in SPECIALS] == [0, 0, 1, 1]
    assert game.refusal("build operating-room a2") == "SET-4"


@rule("SET-7", "HIRE-2")
@pytest.mark.parametrize(
    ("players", "prices"), [(1, [4, 3, 2]), (2, [4, 3, 2, 1]), (3, [4, 3, 2, 1, 1]), (4, [4, 3, 2, 1, 1, 1])]
)
def test_a_doctor_costs_the_price_of_its_slot(players, prices):
    game, paid = new(players).choose("hire"), []
    for slot in range(1, len(game.state.university) + 1):
        paid.append(-game.gains(f"hire doctor {slot}").money)
        game.game.undo()  # the car
        game.game.undo()
    assert paid == prices


@rule("SET-8", "SET-9")
@pytest.mark.parametrize(
    ("players", "doctors", "patients"),
    [
        (1, [3, 2, 1, 0], [9, 6, 3, 1]),
        (2, [5, 3, 2, 0], [18, 12, 8, 2]),
        (3, [8, 4, 3, 0], [26, 18, 12, 4]),
        (4, [10, 6, 4, 0], [34, 24, 16, 6]),
    ],
)
def test_the_bags_from_white_to_red(players, doctors, patients):
    state = setting_up(players).state
    assert (list(state.doctor_bag.values()), list(state.patient_bag.values())) == (doctors, patients)


@rule("SET-11")
def test_better_doctors_take_the_dearer_slots_and_leave_the_bag():
    game = new(draws="draw yellow-doctor; draw white-doctor; draw orange-doctor")
    assert game.university() == ["orange", "yellow", "white"]
    assert list(game.state.doctor_bag.values()) == [2, 1, 0, 0]


@rule("SET-12")
def test_players_start_with_15_dollars_in_a_drawn_order():
    game = setting_up(3).play("draw p3; draw p1")
    assert game.state.turn_order == ("p3", "p1", "p2")
    assert [game.tracks(seat) for seat in game.game.seats] == [Gains(money=15)] * 3


@rule("SET-13")
def test_a_free_start_must_have_a_working_room():
    game = setting_up().play()
    assert game.refusal("build psychiatry-hub a2+1") == "BUILD-5"
    assert game.refusal("build garden a2") == "SET-13"
    game.play("build psychiatry-hub a2")
    assert game.refusal("build treatment-room a2+1") == game.refusal("build treatment-room b3") == "SET-13"
    assert game.play("build treatment-room b2").refusal("build supply-room a3") == "SET-13"
    game.play("build supply-room b2+1; build entrance a2-west")
    assert (game.p1.layout.working_rooms, game.p1.layout.entrances) == ({"b2": "psychiatry"}, ("a2-west",))
    assert game.p1.money == 15


@rule("SET-13")
def test_that_the_first_room_must_work_is_a_ruling_with_another_reading():
    game = setting_up().play("build psychiatry-hub a1").game
    assert game.refusal("build treatment-room c1").provenance == "ruling"
    free = setting_up(rules={"starting_room_must_work": False}).play("build psychiatry-hub a1")
    free.play("build treatment-room c1; build supply-room a2")
    assert free.game.refusal("build entrance c1-south").provenance == "rulebook"
    assert free.play("build entrance a1-south").p1.layout.working_rooms == {}


@rule("SET-13")
@pytest.mark.parametrize(("board", "spaces"), [("4x3", "a1 a2 a3 b1 c1 d1 d2 d3"), ("3x3", "a1 a2 a3 b1 c1 c2 c3")])
def test_the_first_hub_stands_where_an_entrance_can_point_at_it(board, spaces):
    game = setting_up(board=board).play()
    assert game.options("build") == [f"psychiatry-hub {space}" for space in spaces.split()]
    assert game.refusal("build psychiatry-hub b3") == "SET-13"


@rule("SET-13")
def test_the_first_entrance_points_at_the_hub():
    game = setting_up().play("build psychiatry-hub a1; build treatment-room b1; build supply-room c1")
    assert game.refusal("build entrance b1-south") == "SET-13"
    assert sorted(game.options("build")) == ["entrance a1-south", "entrance a1-west"]


@rule("SET-14", "SET-15")
def test_the_ready_made_start_and_its_doctor():
    game = setting_up().play("ready-made")
    assert game.p1.layout.tiles == {"a1": "psychiatry-hub", "b1": "treatment-room", "c1": "supply-room"}
    assert game.p1.layout.entrances == ("a1-south",)
    assert (game.at("outside"), len(game.p1.cars)) == (["white-doctor"], 1)
    assert game.state.doctor_bag["white-doctor"] == 3 - 3  # only the university's


@rule("SET-16")
def test_one_more_bonus_tile_than_players_is_taken_in_reverse_order():
    game = setting_up(2).play("draw money; draw garden; draw nurse; ready-made; ready-made")
    assert (game.game.to_move, game.options("take-bonus")) == ("p2", ["money", "garden", "nurse"])
    assert game.play("take-bonus money").refusal("take-bonus money") == "SET-16"
    assert game.tracks("p2").money == 20


@rule("SET-16")
@pytest.mark.parametrize(
    ("tile", "place", "people", "cars"),
    [
        ("nurse", "outside", ["nurse", "white-doctor"], 2),
        ("orderly", "outside", ["orderly", "white-doctor"], 2),
        ("patient", WAITING, ["white-patient"], 2),
        ("yellow-doctor", "outside", ["yellow-doctor"], 1),
    ],
)
def test_people_on_bonus_tiles_come_with_cars(tile, place, people, cars):
    game = setting_up().play(f"draw money; draw {tile}; ready-made; take-bonus {tile}")
    assert (game.at(place), len(game.p1.cars), game.p1.money) == (people, cars, 15)


@rule("SET-16")
@pytest.mark.parametrize("tile", ["garden", "parking"])
def test_a_bonus_tile_is_placed_free_under_the_build_rules(tile):
    game = setting_up().play(f"draw {tile}; ready-made; take-bonus {tile}")
    assert game.refusal(f"build {tile} b1") == "BUILD-6"
    assert game.gains(f"build {tile} b2") == Gains()
    assert game.p1.layout.tiles["b2"] == tile


@rule("SET-16")
def test_people_on_bonus_tiles_come_from_the_supply():
    state = (
        setting_up(2)
        .play("draw patient; draw orderly; ready-made; ready-made; take-bonus patient; take-bonus orderly")
        .state
    )
    assert (state.patient_bag["white-patient"], state.orderlies) == (18 - 3, 4)  # three wait on the Notepad


@rule("SET-16", "BUILD-6")
def test_cars_leave_space_for_a_bonus_garden():
    game = setting_up(board="3x3", expansions=["clinic-addict", "nursing-assistant"])
    game.play("draw garden; ready-made; park a2|a3; park b2|b3; park c2|c3; take-bonus garden")
    assert game.refusal("build garden b2") is None


@rule("SET-16", "CAR-4")
def test_the_starting_doctors_car_may_move_into_a_bonus_parking_tile():
    game = setting_up().play("draw parking; ready-made; park a2|a3; take-bonus parking; build parking d3")
    assert game.play("repark a2|a3 d3").p1.cars == ("d3",)


@rule("SET-17")
def test_each_player_chooses_a_side_of_the_board():
    game = new(2, board=["4x3", "3x3"]).play("choose build; choose build")
    assert "garden d1" in game.options("build")
    assert {"garden c2", "garden d1"} & set(game.play("done").options("build")) == {"garden c2"}
    assert [player.layout.grid.board for player in new(2, board="3x3").state.players.values()] == ["3x3", "3x3"]


@rule("TURN-1", "TURN-2", "TURN-6", "TURN-7")
def test_six_rounds_of_three_actions_and_the_last_has_no_admin():
    game = new().finish()
    phases = [event.facts["phase"] for event in game.game.log if "phase" in event.facts]
    to_business = ["Actions", "Move", "Patient Care", "Expenses", "Popularity"]
    assert phases == [*to_business, "Admin"] * 5 + [*to_business, "Final scoring"]
    assert sum("reveals" in str(event) for event in game.game.log) == 6 * 3
    assert game.refusal("done") == "TURN-1"


@rule("TURN-7")
def test_a_red_patient_outlives_the_last_round_unless_it_has_an_admin():
    for has_admin, deaths in [(False, 0), (True, -5)]:
        game = at_move({WAITING: "red patient"}, round=6, rules={"admin_in_last_round": has_admin}).finish()
        assert game.under("ADMIN-6").popularity == deaths


@rule("TURN-3")
def test_choices_are_secret_until_all_have_chosen():
    game = new(2).play("choose admit").game
    assert "Admit" in str(game.view("p1").log[-1])
    assert "Admit" not in str(game.view("p2").log[-1])
    game.play("choose hire")
    assert "reveals Admit" in str(game.view("p2").log[-2])


@rule("TURN-3", "TURN-5")
def test_an_action_may_be_left_unused_and_chosen_twice_a_round():
    game = new()
    assert game.gains("choose hire; done; choose hire; done") == Gains()
    assert game.refusal("choose hire") == "TURN-3"
    assert game.next_round().refusal("choose hire") is None


@rule("TURN-4")
def test_builds_come_before_hires_before_admits_each_in_turn_order():
    game, order = new(4).play("choose admit; choose hire; choose build; choose hire"), []
    for _ in range(4):
        order.append(game.game.to_move)
        game.play("done")
    assert order == ["p3", "p2", "p4", "p1"]


@rule("TURN-6", "MOVE-1")
def test_everyone_finishes_a_step_in_turn_order_before_the_next_step():
    game = new(2, draws="draw p2").until("Move")
    turns = []
    for moves in ["move white-doctor outside a1; done", "move yellow-doctor outside a1; done", "done", "done"]:
        turns.append((game.state.phase, game.game.to_move))
        game.play(moves)
    assert turns == [("Move", "p2"), ("Move", "p1"), ("Patient Care", "p2"), ("Patient Care", "p1")]
    assert [event.seat for event in game.game.log if event.rule == "PAY-4"] == ["p2", "p1"]
    assert (game.state.phase, game.game.to_move) == ("Popularity", "p1")


@rule("TURN-6")
def test_popularity_is_bought_in_reverse_turn_order():
    game = new(3, draws="draw p2; draw p3").next_round()
    assert [event.seat for event in game.game.log if event.rule == "POP-1"] == ["p1", "p3", "p2"]
