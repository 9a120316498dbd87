"""The Build action and cars. Every clinic here has a hub on a1, a treatment room on b1 and a supply room on c1."""

import pytest

from clinic_script import at_care, at_move, example, new, rule, setting_up

TOWER = {"a1+1": "laboratory", "a1+2": "supply room"}


def building(tiles=None, **keys):
    return at_move(tiles=tiles, players=3, **keys).choose("build")


@rule("BUILD-1")
def test_an_action_builds_two_components():
    game = building().play("build garden a3; build entrance c1-south")
    assert game.refusal("build parking c3") == game.refusal("build supply-room a2") == "BUILD-1"


@rule("BUILD-1", "BUILD-3")
def test_a_component_must_be_paid_for():
    game = building(money=5)  # $2 after upkeep
    assert game.refusal("build supply-room a2") is None
    assert game.refusal("build supply-room a1+1") == "BUILD-3"


@rule("BUILD-2")
@pytest.mark.parametrize(
    "builds",
    [
        "build garden c3; build treatment-room a2; build supply-room a3",
        "build treatment-room a2; build supply-room a3; build garden c3",
    ],
)
def test_a_supply_room_with_its_treatment_room_takes_no_build_but_is_paid_for(builds):
    game = building()
    assert game.gains(builds).money == -(2 + 2 + 1)
    assert game.options("build") == []


@rule("BUILD-2")
def test_the_bonus_supply_room_touches_the_room_just_built():
    game = building().play("build treatment-room a2; build treatment-room c2")
    assert game.refusal("build supply-room a3") == "BUILD-2"
    assert game.refusal("build supply-room c2+1") is None


@rule("BUILD-2")
@pytest.mark.parametrize(("reading", "allowed"), [({}, True), ({"bonus_supply_rooms": "one"}, False)])
def test_each_treatment_room_brings_its_own_bonus_supply_room(reading, allowed):
    game = building(rules=reading).play("build treatment-room a2; build supply-room a3; build treatment-room c2")
    assert (game.refusal("build supply-room c3") is None) == allowed


@rule("BUILD-2")
@pytest.mark.parametrize(
    ("builds", "late"),
    [
        ("build treatment-room a2; build garden c3", "build supply-room a3"),
        ("build supply-room a2; build garden c3", "build treatment-room a3"),
    ],
)
def test_the_bonus_comes_straight_after_the_treatment_room_or_not_at_all(builds, late):
    assert building().play(builds).refusal(late) in ("BUILD-1", "BUILD-2")


@rule("BUILD-3", "BUILD-13", "BUILD-14", "BUILD-15", "BUILD-16", "BUILD-18")
@pytest.mark.parametrize(
    ("build", "price"),
    [
        ("treatment-room a2", 2),
        ("cardiology-hub b1+1", 3),
        ("triage a1+3", 5),
        ("entrance c1-south", 1),
        ("helipad c1+1", 5),
        ("garden b2", 1),
        ("garden d2+1", 2),
        ("parking b2", 1),
        ("upgraded-parking c3", 1),
        ("conveyor a1 c1", 2),
        ("conveyor a1 a1+2", 2),
    ],
)
def test_prices(build, price):
    assert building(TOWER | {"d2": "garden", "c3": "parking"}).gains(f"build {build}").money == -price


@rule("BUILD-4")
@pytest.mark.parametrize(
    ("tile", "touching", "diagonal"),
    [
        ("treatment-room", "b2", "c2"),
        ("supply-room", "c1+1", "b1+1"),
        ("cardiology-hub", "a1+1", "b1+1"),
        ("triage", "a3", "a1+1"),
    ],
)
def test_modules_of_one_kind_touch_only_diagonally(tile, touching, diagonal):
    game = building({"a2": "laboratory"})
    assert game.refusal(f"build {tile} {touching}") == "BUILD-4"
    assert game.refusal(f"build {tile} {diagonal}") is None


@rule("BUILD-5", "BUILD-6", "BUILD-12", "BUILD-13", "BUILD-14", "BUILD-15", "BUILD-16")
@pytest.mark.parametrize(
    ("build", "in_the_way"),
    [
        ("triage a2+1", "BUILD-5"),
        ("triage d2+1", "BUILD-5"),
        ("triage b1", "BUILD-6"),
        ("triage d2", "BUILD-6"),
        ("garden c3", "BUILD-6"),
        ("entrance a1-south", "BUILD-13"),
        ("entrance a1-west", None),
        ("helipad b2", "BUILD-14"),
        ("helipad d2+1", "BUILD-14"),
        ("triage c1+2", "BUILD-14"),
        ("garden b1+1", "BUILD-15"),
        ("parking b1+1", "BUILD-16"),
        ("garden c3+1", "BUILD-16"),
        ("upgraded-parking b2", "BUILD-16"),
    ],
)
def test_where_a_component_may_stand(build, in_the_way):
    assert building({"d2": "garden", "c3": "parking", "c1+1": "helipad"}).refusal(f"build {build}") == in_the_way


@rule("BUILD-13")
def test_an_entrance_points_at_a_module_and_never_from_the_north():
    game = building({"a3": "cardiology hub", "d1": "triage", "d2": "garden"})
    sides = [option.split()[1] for option in game.options("build") if option.startswith("entrance")]
    assert sorted(sides) == ["a1-west", "a3-west", "b1-south", "c1-south", "d1-east", "d1-south"]
    assert {game.refusal(f"build entrance {side}") for side in ("a3-north", "a2-west", "d2-east")} == {"BUILD-13"}


@rule("BUILD-6")
def test_a_car_keeps_modules_off_both_its_spaces_but_not_gardens_or_parking():
    game = at_move({"a1": "nurse"}, players=2, cars=["a2|a3"]).choose("build")
    assert game.refusal("build triage a2") == game.refusal("build triage a3") == "BUILD-6"
    assert game.refusal("build parking a2") is game.refusal("build garden a3") is None


@example("BASE-X1")
def test_where_a_module_a_supply_room_a_garden_and_a_parking_tile_may_go():
    def spaces_for(tile):
        return {option.split()[1] for option in game.options("build") if option.split()[0] == tile}

    game = building()
    assert {space for space in spaces_for("triage") if "+" in space} == {"a1+1", "b1+1", "c1+1"}
    assert spaces_for("triage") - spaces_for("supply-room") == {"d1", "c2", "c1+1"}
    game = at_move({"a1": "nurse, nurse, nurse"}, players=3, cars=["a2|a3", "c3|d3", "d1|d2"]).choose("build")
    by_cars = {"a2", "a3", "c3", "d3", "d1", "d2"}
    assert spaces_for("garden") == spaces_for("parking") == by_cars | {"b2", "b3", "c2"}
    assert spaces_for("triage").isdisjoint(by_cars)


@rule("BUILD-7")
def test_a_new_building_may_start_but_never_join_another():
    game = building().play("build supply-room a3")
    assert len(game.p1.layout.buildings) == 2
    assert game.refusal("build treatment-room a2") == "BUILD-7"
    assert game.refusal("build garden a2") is None


@rule("BUILD-8")
def test_a_building_has_one_hub_on_a_floor():
    game = building()
    assert game.refusal("build cardiology-hub d1") == "BUILD-8"
    assert game.refusal("build cardiology-hub c1+1") is game.refusal("build cardiology-hub d2") is None


@rule("BUILD-9", "ADMIN-7")
def test_a_stack_sells_one_tile_a_round_to_the_whole_table():
    game = new(3).play("choose build; choose build; choose hire; build cardiology-hub a3; build triage a1+1; done")
    assert game.refusal("build cardiology-hub a3") == game.refusal("build triage a1+1") == "BUILD-9"
    assert game.refusal("build ophthalmology-hub a3") is None
    assert game.next_round().choose("build", "p2").refusal("build cardiology-hub a3") is None


@rule("BUILD-9")
def test_a_player_builds_one_special_a_round():
    game = building().play("build triage a1+1").choose("build")
    assert game.refusal("build laboratory c1+1") == "BUILD-9"
    assert game.next_round().choose("build").refusal("build laboratory c1+1") is None


@rule("BUILD-9")
@pytest.mark.parametrize(("reading", "in_the_way"), [({}, None), ({"hubs_per_round": 1}, "BUILD-9")])
def test_a_player_may_build_hubs_of_two_services_in_a_round(reading, in_the_way):
    assert building(rules=reading).play("build cardiology-hub a3").refusal("build ophthalmology-hub c1+1") == in_the_way


@rule("BUILD-10", "BUILD-12")
def test_a_room_may_be_built_early_and_works_once_it_has_a_hub_and_supplies():
    game = building().play("build treatment-room a2; build treatment-room c1+1")
    assert game.p1.layout.working_rooms == {"b1": "psychiatry"}
    game.choose("build").play("build supply-room a2+1; build cardiology-hub b1+1")
    # The supply room on c1 serves both b1 and c1+1.
    assert game.p1.layout.working_rooms == {"b1": "psychiatry", "a2": "psychiatry", "c1+1": "cardiology"}


@rule("BUILD-11")
@pytest.mark.parametrize(("space", "service"), [("a2", "psychiatry"), ("a1+1", None), ("c2", None)])
def test_an_operating_room_needs_only_a_hub_on_its_floor(space, service):
    assert building().play(f"build operating-room {space}").p1.layout.working_rooms.get(space) == service


@rule("BUILD-17")
def test_conveyors_form_one_network_of_stops_in_line():
    game = building({"d1": "triage", "b2": "supply room", "d3": "cardiology hub", "c3": "treatment room"})
    assert game.refusal("build conveyor a1") == game.refusal("build conveyor a1 b2") == "BUILD-17"
    game.play("build conveyor a1 d1")
    assert game.refusal("build conveyor b2") == game.refusal("build conveyor c3 d3") == "BUILD-17"
    assert game.play("build conveyor d3").p1.layout.conveyors == ("a1", "d1", "d3")


@rule("BUILD-18")
def test_a_stop_stands_alone_on_a_module_and_makes_nothing_adjacent():
    game = building({"a3": "operating room", "d1": "garden"}, conveyors=["a1", "a3"])
    assert {game.refusal(f"build conveyor {space}") for space in ("a3", "a1+1", "a2", "d1")} == {"BUILD-18"}
    assert "a3" not in game.p1.layout.working_rooms


@rule("BUILD-19")
@pytest.mark.parametrize(
    ("setting", "build", "pieces"),
    [
        ("entrance_tiles", "entrance a1-west", 3),  # each starts with one
        ("helipad_tiles", "helipad a1+1", 1),
        ("parking_tiles", "parking b2", 1),
        ("garden_tiles", "garden b2", 1),
        ("conveyor_stops", "conveyor a1 b1", 3),
    ],
)
def test_the_table_shares_the_pieces_in_the_box(setting, build, pieces):
    for spare, in_the_way in [(0, "BUILD-19"), (1, None)]:
        game = new(2, rules={setting: pieces + spare}).play(f"choose build; choose build; build {build}; done")
        assert game.refusal(f"build {build}") == in_the_way


@rule("BUILD-19")
def test_the_box_has_twelve_gardens():
    stacks = {f"{space}{floor}": "garden" for space in ("a3", "b3", "c3") for floor in ("", "+1", "+2", "+3")}
    del stacks["c3+3"]
    assert building(stacks).play("build garden d3").refusal("build garden d2") == "BUILD-19"


@rule("BUILD-19")
def test_the_other_pieces_in_the_box():
    rules = new().game.rules
    assert (rules.entrance_tiles, rules.helipad_tiles, rules.parking_tiles, rules.conveyor_stops) == (16, 8, 24, 20)


@rule("CAR-1")
@pytest.mark.parametrize(("action", "move"), [("hire", "hire nurse"), ("admit", "admit psychiatry")])
def test_a_new_person_parks_at_once(action, move):
    game = new().choose(action).exactly(move)
    assert game.refusal("done") == "CAR-1"
    assert len(game.exactly("park b2|b3").p1.cars) == 2


@rule("CAR-1")
def test_nobody_comes_without_a_place_to_park():
    # 31 borders, less the 10 of the three modules.
    game = at_move({"a1": ", ".join(["nurse"] * 21)}, money=99).choose("hire")
    assert game.refusal("hire orderly") == "CAR-1"
    assert game.choose("admit").refusal("admit psychiatry") == "CAR-1"


@rule("CAR-2")
def test_a_car_keeps_off_modules_and_other_cars_but_may_stand_by_a_garden_or_a_parking_tile():
    game = at_move({"a1": "nurse"}, {"d3": "garden", "d2": "parking"}, cars=["a2|a3"])
    game.choose("hire").exactly("hire nurse")
    for place in ["b1|b2", "b1-south", "a2|a3", "b2", "d3"]:
        assert game.refusal(f"park {place}") == "CAR-2"
    for place in ["a3-west", "b2|c2", "c3|d3", "d3-north", "d2|d3"]:
        assert game.refusal(f"park {place}") is None


@rule("CAR-2", "BUILD-16")
@pytest.mark.parametrize(("tile", "slots"), [("parking", 2), ("upgraded parking", 3)])
def test_a_parking_tile_holds_two_cars_or_three(tile, slots):
    game = at_move({"a1": ", ".join(["nurse"] * (slots - 1))}, {"d3": tile}, cars=["d3"] * (slots - 1))
    game.choose("hire").exactly("hire nurse; park d3; hire doctor 1")
    assert game.refusal("park d3") == "CAR-2"


@rule("CAR-3")
@pytest.mark.parametrize(
    ("board", "rules", "places"),
    # 4x3 has 17 inner borders and 14 on the rim, and the clinic touches 6 and 4. 3x3 has 12 and 12, less 5 and 5.
    [("4x3", {}, 21), ("3x3", {}, 14), ("4x3", {"rim_parking": False}, 11)],
)
def test_the_rim_counts_as_parking(board, rules, places):
    game = setting_up(board=board, rules=rules).play().exactly("ready-made")
    assert len(game.options("park")) == places
    assert game.refusal("park a3-north") == ("CAR-3" if rules else None)


@rule("CAR-4")
def test_the_owner_removes_any_one_car_and_the_rest_stay():
    game = at_care({"b1": "white doctor, white patient"}, cars=["a2|a3", "d3 north"])
    game.exactly("treat b1 white-patient white-doctor")
    assert game.options("remove-car") == ["a2|a3", "d3-north"]
    assert game.refusal("remove-car b2|b3") == "CAR-4"
    assert game.exactly("remove-car d3-north").p1.cars == ("a2|a3",)


def with_cars(tiles=None):
    return at_move({"a1": "nurse, nurse, nurse"}, tiles, players=3, cars=["a2|a3", "b2|b3", "c2|c3"]).choose("build")


@rule("CAR-4")
def test_cars_move_into_a_new_parking_tile_until_it_is_full_which_frees_a_space_for_the_next_build():
    game = with_cars().play("build parking d3")
    assert game.refusal("build triage a2") == "BUILD-6"
    assert game.gains("repark a2|a3 d3; repark b2|b3 d3").money == 0
    assert game.refusal("repark c2|c3 d3") == "CAR-4"
    assert game.play("build triage a2").p1.cars == ("c2|c3", "d3", "d3")


@rule("CAR-4")
def test_an_upgrade_takes_in_cars_too_even_as_the_last_build():
    game = with_cars({"d3": "parking"}).play("build garden d1; build upgraded-parking d3")
    assert game.play("repark a2|a3 d3; repark b2|b3 d3; repark c2|c3 d3").p1.cars == ("d3",) * 3


@rule("CAR-4")
def test_cars_move_only_into_the_tile_just_built():
    game = with_cars({"d2": "parking"})
    assert game.refusal("repark a2|a3 d2") == "CAR-4"
    assert game.play("build parking d3").refusal("repark a2|a3 d2") == "CAR-4"
    assert game.play("build garden d1").refusal("repark a2|a3 d3") == "CAR-4"
