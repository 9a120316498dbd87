"""Extinguishers. The hub is on a1, the treatment room on b1 and the supply room on c1."""

from functools import partial

import pytest

import clinic_script
from clinic_script import OPERATING_ROOM, WAITING, Gains, example, rule

WITH = ["extinguishers"]
new, at_move, at_care = (
    partial(start, expansions=WITH) for start in (clinic_script.new, clinic_script.at_move, clinic_script.at_care)
)
TOWER = {"a1+1": "laboratory", "a1+2": "supply room", "a1+3": "triage"}
HELPER = "nursing-assistant"


@rule("EXT-1")
def test_the_table_shares_eight():
    spaces = ["a1", "a1+1", "a1+2", "a1+3", "c1", "d1", "d2"]
    tiles = TOWER | {"d1": "triage", "d2": "supply room", "d3": "laboratory", "b2": "supply room"}
    game = at_move(tiles=tiles, extinguishers=spaces).choose("build")
    assert game.play("build extinguisher d3").refusal("build extinguisher b2") == "EXT-1"
    game = new(2, rules={"extinguisher_tokens": 1}).play("choose build; choose build; build extinguisher a1; done")
    assert game.refusal("build extinguisher a1") == "EXT-1"


@rule("EXT-2")
@pytest.mark.parametrize(("space", "price"), [("a1", 2), ("a1+1", 3), ("a1+2", 4), ("a1+3", 5)])
def test_the_price_rises_with_the_floor(space, price):
    assert at_move(tiles=TOWER).choose("build").gains(f"build extinguisher {space}").money == -price


@rule("EXT-2")
def test_it_goes_on_a_module_that_treats_nobody_and_has_none_and_takes_a_build_but_no_upkeep():
    game = at_move(tiles=OPERATING_ROOM | {"c2": "outpatient services", "d3": "garden"}).choose("build")
    assert [option for option in game.options("build") if "extinguisher" in option] == [
        "extinguisher a1",
        "extinguisher c1",
    ]
    game.play("build extinguisher a1")
    assert {game.refusal(f"build extinguisher {space}") for space in ("a1", "b1", "a2", "c2", "d3", "d1")} == {"EXT-2"}
    assert game.play("build extinguisher c1").refusal("build garden d1") == "BUILD-1"
    assert game.next_round().under("PAY-4").money == -2 * (5 + 1)


@rule("EXT-3", "EXT-5")
@example("EXT-X1")
def test_on_the_hub_it_makes_three_time_to_the_treatment_room_where_a_white_pays_eleven():
    game = at_move({WAITING: "white patient", "b1": "white doctor"}, extinguishers=["a1"])
    assert game.gains(f"move white-patient {WAITING} b1; done", "treat b1 white-patient white-doctor") == Gains(11, 3)


@rule("EXT-3")
def test_a_walk_goes_round_it_where_that_is_quicker_and_the_graph_shows_its_time():
    game = at_move({"b1": "nurse"}, OPERATING_ROOM, extinguishers=["a1"])
    graph = game.state.graph("p1")
    assert (graph["b1"]["a1"]["time"], graph["a1"]["b1"]["time"]) == (2, 1)
    assert game.gains("move nurse b1 a2; done").time == 2  # by b2


@rule("EXT-3", "EXT-4", "EXT-A1")
@pytest.mark.parametrize(("stops", "time"), [(["a1", "d1"], 0), (["a1", "c1", "d1"], 1)])
def test_a_ride_pays_only_at_a_stop_and_nobody_pays_where_they_start(stops, time):
    game = at_move({"a1": "nurse"}, {"d1": "treatment room"}, extinguishers=["a1", "c1"], conveyors=stops)
    assert game.gains("move nurse a1 d1; done").time == time


@rule("EXT-5")
def test_each_one_beside_above_or_below_a_treatment_room_adds_three_for_each_patient():
    people = {"b1": "white doctor, white doctor, white patient, white patient", "a2": "white doctor, white patient"}
    tiles = OPERATING_ROOM | {"b1+1": "triage", "a1+1": "supply room"}
    game = at_care(people, tiles, extinguishers=["a1", "c1", "b1+1", "a1+1"])
    assert game.gains(*["treat b1 white-patient white-doctor"] * 2).money == 2 * (8 + 3 * 3)  # a1+1 is diagonal
    assert game.gains("treat a2 white-patient white-doctor").money == 8


@rule("EXT-A2")
def test_a_disgruntled_patient_halves_the_whole():
    game = at_move(
        {"a1 south": "disgruntled patient"}, extinguishers=["a1"], expansions=[*WITH, "disgruntled-patients"]
    )
    assert game.options("hurry") == ["disgruntled-patient a1-south a1 1"]  # (1 + 1) / 2


@rule("EXT-A3", "EXT-A4")
def test_a_pair_pays_once_and_the_assistant_pays_again_on_its_rounds():
    game = at_move({"a1 south": HELPER, "outside": "nurse"}, extinguishers=["a1"], expansions=[*WITH, HELPER])
    assert game.gains(f"pair {HELPER} a1-south b1; done").time == 3
    assert game.gains(f"move {HELPER} b1 a1").time == 2


@rule("EXT-A4", "LBP-21")
def test_an_elder_pays_the_bonus_once_and_stops_to_look_on_his_way_out():
    people = {"b1": "lively elder, nurse, orderly"}
    game = at_care(people, extinguishers=["a1"], blue_capsule=True, expansions=[*WITH, "little-blue-pills"])
    assert game.gains("treat-elder b1; walk-out a1-south") == Gains(money=18 + 3, time=3, popularity=1)
