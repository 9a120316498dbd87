"""Move, and what rooms hold. The entrance is south of the hub on a1; b1 is a treatment room and c1 a supply room."""

import pytest

from clinic_script import CARDIOLOGY_UPSTAIRS, OPERATING_ROOM, SECOND_ROOM, WAITING, at_move, example, new, rule


def time_of(game, moves):
    return game.gains(moves, "done").time


@rule("MOVE-1", "MOVE-2")
def test_each_person_pays_for_each_step_and_time_adds_up_over_the_game():
    game = at_move({"a1": "nurse, nurse"}, CARDIOLOGY_UPSTAIRS, time=5)
    game.play("move nurse a1 c1+1; move nurse a1 b1; move nurse c1+1 b1+1; done")
    assert game.p1.time == 5 + 3 + 1 + 1


@rule("MOVE-2")
def test_no_step_is_diagonal():
    assert time_of(at_move({"b1": "nurse"}, SECOND_ROOM), "move nurse b1 a2") == 2


@rule("MOVE-3")
def test_gardens_parking_cars_and_people_do_not_block_the_ground():
    tiles = {"a2": "garden", "b2": "parking", "a3": "cardiology hub"}
    game = at_move({"a1": "nurse", "b1": "white doctor"}, tiles, cars=["b2", "b2|b3"])
    assert time_of(game, "move nurse a1 a3") == 2


@rule("MOVE-3")
def test_an_empty_upper_space_cannot_be_crossed():
    game = at_move({"a1+1": "nurse"}, {"a1+1": "treatment room", "c1+1": "treatment room"})
    assert game.refusal("pause nurse a1+1 b1+1") == "MOVE-3"
    assert time_of(game, "move nurse a1+1 c1+1") == 4  # down, two along, up


@rule("MOVE-4", "MOVE-5")
@pytest.mark.parametrize(
    ("tiles", "entrances", "time"),
    [({}, ["a1 south"], 2), ({}, ["a1 south", "b1 south"], 1), ({"b1+1": "helipad"}, ["a1 south"], 1)],
)
@pytest.mark.parametrize(("who", "place"), [("nurse", "outside"), ("white-patient", WAITING)])
def test_anyone_outside_comes_in_by_the_best_door_for_one_step(tiles, entrances, time, who, place):
    assert time_of(at_move({place: who}, tiles, entrances=entrances), f"move {who} {place} b1") == time


@rule("MOVE-4")
@pytest.mark.parametrize(
    ("expansion", "who"), [("clinic-addict", "addict"), ("nursing-assistant", "nursing-assistant")]
)
def test_those_who_start_on_the_first_entrance_come_in_by_it(expansion, who):
    game = new(expansions=[expansion]).choose("build").play("build entrance b1-south").until("Move")
    assert time_of(game, f"move white-doctor outside b1; move {who} a1-south b1") == 1 + 2


@rule("MOVE-5")
def test_a_helipad_leads_down_or_to_a_module_beside_it_on_its_own_floor():
    tiles = CARDIOLOGY_UPSTAIRS | {"a1+1": "helipad"}
    assert time_of(at_move({"outside": "nurse"}, tiles), "move nurse outside b1+1") == 1
    assert time_of(at_move({"outside": "nurse"}, tiles), "move nurse outside c1+1") == 2
    across = {"c2": "treatment room", "c2+1": "helipad", "d3": "cardiology hub", "d3+1": "treatment room"}
    assert time_of(at_move({"outside": "nurse"}, across), "move nurse outside d3+1") == 4  # diagonal: down, 2 on, up


@rule("MOVE-5")
def test_doors_are_no_short_cut_for_those_inside():
    game = at_move({"a1": "nurse"}, {"d3": "cardiology hub", "d3+1": "helipad"}, entrances=["a1 south", "d3 east"])
    assert game.refusal("pause nurse a1 a1-south") == "MOVE-9"
    assert time_of(game, "move nurse a1 d3") == 5


@rule("MOVE-6")
@pytest.mark.parametrize(("stops", "time"), [(["a1", "d1"], 2), (["a1", "d1", "d3"], 0), (["b1", "c1"], 4)])
def test_rides_are_free_and_can_be_chained(stops, time):
    game = at_move(
        {"a1": "nurse"}, {"d1": "triage", "d3": "cardiology hub"}, conveyors=stops, rules={"triage_discount": 0}
    )
    assert time_of(game, "move nurse a1 d3") == time


@rule("MOVE-6")
@pytest.mark.parametrize(
    ("stops", "reading", "path"),
    [
        (["a1", "b1", "c1"], {}, "a1 → b1 → c1"),
        (["a1", "c1"], {}, "a1 → c1"),
        (["a1", "b1", "c1"], {"rides_enter_stops": False}, "a1 → c1"),
    ],
)
def test_a_ride_enters_each_stop_on_its_way_and_no_other_space(stops, reading, path):
    game = at_move({"outside": "orderly"}, conveyors=stops, rules=reading).play("move orderly outside c1")
    assert f"south → {path}," in str(game.game.log[-1])


@example("BASE-X4")
def test_four_people_take_six_time_and_a_triage_makes_it_three():
    # Our copy of the rulebook lacks the picture, so these two buildings are laid out to fit its words.
    tiles = {"b1": "operating room", "d1": "triage", "a1+1": "treatment room", "b1+1": "neurology hub"}
    tiles |= {"a1+2": "supply room", "b1+2": "laboratory", "b1+3": "supply room"}
    tiles |= {"a3": "treatment room", "b3": "ophthalmology hub", "a3+1": "supply room"}
    people = {"outside": "white doctor, orderly"}
    people |= {"ophthalmology-pre-admissions": "orange patient", "neurology-pre-admissions": "yellow patient"}
    game = at_move(people, tiles, players=4, conveyors=["a1", "b1", "b1+2", "a3"])
    game.play("move white-doctor outside b1+2; move orange-patient ophthalmology-pre-admissions a3")
    game.play("move orderly outside b1+3; move yellow-patient neurology-pre-admissions a1+1")
    assert [event.facts["cost"] for event in game.game.log[-4:]] == [1, 1, 2, 2]
    assert game.gains("done").time == 3


@rule("MOVE-7")
def test_only_a_patient_in_pre_admissions_reaches_outpatient_services_for_nothing():
    people = {"cardiology-pre-admissions": "red patient", "outside": "white doctor"}
    game = at_move(people, {"d1": "outpatient services"})
    assert time_of(game, "move red-patient cardiology-pre-admissions d1; move white-doctor outside d1") == 0 + 4


@rule("MOVE-7")
def test_outpatient_services_are_no_free_way_in():
    game = at_move({WAITING: "red patient"}, {"b2": "outpatient services"}).play(f"move red-patient {WAITING} b2")
    assert game.refusal("move red-psychiatry-patient b2 b1") in ("MOVE-7", "MOVE-11")


@rule("MOVE-8")
@pytest.mark.parametrize(
    ("end", "in_the_way"),
    [("b1", None), ("a2", None), ("a1", "MOVE-8"), ("b2", "MOVE-8"), ("c1+1", "MOVE-8"), ("d1", "BUILD-10")],
)
def test_a_patient_needs_a_working_room_of_its_service(end, in_the_way):
    game = at_move({WAITING: "white patient"}, OPERATING_ROOM | CARDIOLOGY_UPSTAIRS | {"d1": "treatment room"})
    assert game.refusal(f"move white-patient {WAITING} {end}") == in_the_way


@rule("MOVE-8")
def test_a_patient_may_keep_waiting_but_once_in_cannot_go_back_or_stop_halfway():
    game = at_move({WAITING: "white patient"})
    assert game.refusal("done") is None
    game.play(f"pause white-patient {WAITING} a1")
    assert game.refusal("done") == game.refusal(f"move white-psychiatry-patient a1 {WAITING}") == "MOVE-8"


@rule("MOVE-9")
def test_staff_end_move_in_modules_working_or_not_and_stay_there():
    game = at_move({"outside": "nurse"}, {"d1": "treatment room"})
    assert game.refusal("done") == game.refusal("move nurse outside b2") == "MOVE-9"
    assert game.play("move nurse outside d1").next_round().at("d1") == ["nurse"]


@rule("MOVE-9")
@pytest.mark.parametrize("who", ["white doctor", "nurse", "addict", "nursing assistant", "physiotherapist"])
def test_nobody_ends_move_on_an_entrance(who):
    game = at_move({"a1 south": who}, expansions=["clinic-addict", "nursing-assistant", "physiotherapist"])
    assert game.refusal("done")
    assert game.play(f"move {who.replace(' ', '-')} a1-south a1").refusal("done") is None


@rule("MOVE-10")
@pytest.mark.parametrize(("triages", "time"), [([], 5), (["a2"], 2), (["a2", "c2"], 0)])
def test_each_triage_takes_three_off_the_whole_move(triages, time):
    game = at_move({"outside": "nurse, orderly"}, dict.fromkeys(triages, "triage"), time=7)
    assert game.gains("move nurse outside b1; move orderly outside c1").time == 0
    assert game.gains("done").time == time


@rule("MOVE-10")
@pytest.mark.parametrize(("triages", "provenance"), [(["a2"], "rulebook"), (["a2", "c2"], "ruling")])
def test_only_a_second_triage_rests_on_a_ruling(triages, provenance):
    game = at_move({"outside": "nurse, orderly"}, dict.fromkeys(triages, "triage"))
    log = game.play("move nurse outside b1; move orderly outside c1; done").game.log
    assert [event.provenance for event in log if event.rule == "MOVE-10"] == [provenance]


@rule("MOVE-11")
def test_nobody_moves_three_times_in_one_move():
    game = at_move({"a1": "nurse"}, time=500).play("move nurse a1 b1")
    assert game.refusal("pause nurse b1 b2") == "MOVE-11"
    assert game.play("move nurse b1 a1").refusal("move nurse a1 b1") == "MOVE-11"
    assert "rulebook" in game.reason("move nurse a1 b1")
    assert game.next_round().until("Move").refusal("move nurse a1 b1") is None
    assert game.p1.time == 502


@rule("MOVE-11")
def test_a_patient_with_no_room_to_go_to_cannot_come_in():
    game = at_move({WAITING: "red patient", "b1": "white patient, white patient"})
    assert game.refusal(f"pause red-patient {WAITING} a1") == "MOVE-11"
    assert game.refusal(f"move red-patient {WAITING} b1") == "ROOM-1"


@rule("MOVE-11", "ROOM-1")
def test_doctors_can_swap_between_two_full_rooms():
    game = at_move({"b1": "white doctor, white doctor", "a2": "red doctor, red doctor"}, SECOND_ROOM)
    assert game.play("move red-doctor a2 b1").refusal("done") == "ROOM-1"
    game.play("move white-doctor b1 a2; done")
    assert game.at("a2") == game.at("b1") == ["red-doctor", "white-doctor"]


@rule("MOVE-12")
def test_a_patient_may_change_rooms_in_the_move_that_brings_it_in_and_never_again():
    game = at_move({WAITING: "white patient"}, SECOND_ROOM)
    game.play(f"move white-patient {WAITING} b1; move white-patient b1 a2").next_round().until("Move")
    assert game.refusal("move yellow-patient a2 b1") == game.refusal("pause yellow-patient a2 a3") == "MOVE-12"


@rule("MOVE-12")
@pytest.mark.parametrize(
    ("tile", "who"),
    [
        ("treatment room", "red-patient"),
        ("operating room", "red-patient"),
        ("outpatient services", "red-psychiatry-patient"),
    ],
)
def test_a_position_holds_every_patient_who_is_in_a_room(tile, who):
    game = at_move({"a2": who}, SECOND_ROOM | {"a2": tile})
    assert game.refusal(f"move {who} a2 b1") == "MOVE-12"


@rule("MOVE-12")
def test_a_held_patient_makes_way_for_nobody_and_its_look_alike_can_still_move():
    game = at_move({WAITING: "white patient", "a2": "white patient", "b1": "red patient, red patient"}, OPERATING_ROOM)
    assert game.refusal(f"move white-patient {WAITING} a2") == "ROOM-2"
    game = at_move({WAITING: "white patient", "b1": "white patient"}, SECOND_ROOM)
    game.play(f"move white-patient {WAITING} b1; move white-patient b1 a2")
    assert game.refusal("move white-patient b1 a2") == "MOVE-12"


@rule("ROOM-1", "ROOM-2", "ROOM-3", "ROOM-4", "ROOM-5", "ROOM-6", "ROOM-7")
@pytest.mark.parametrize(
    ("room", "limit", "holds"),
    [  # Patients, doctors, nurses and orderlies, out of three of each.
        ("b1", "ROOM-1", [2, 2, 3, 0]),
        ("c1+1", "ROOM-1", [2, 2, 3, 0]),
        ("a2", "ROOM-2", [1, 1, 3, 0]),
        ("b3", "ROOM-3", [1, 1, 0, 0]),
        ("c2", "ROOM-4", [0, 1, 0, 0]),
        ("a1", "ROOM-5", [0, 3, 3, 0]),
        ("c1", "ROOM-6", [0, 0, 0, 1]),
        ("d1", "ROOM-7", [0, 0, 0, 0]),
    ],
)
def test_what_each_module_holds(room, limit, holds):
    specials = {"a2": "operating room", "b3": "outpatient services", "c2": "laboratory", "d1": "triage"}
    tiles = (
        CARDIOLOGY_UPSTAIRS
        | specials
        | {"b2": "supply room", "d2": "supply room", "d3": "treatment room", "d3+1": "supply room"}
    )
    waiting = "cardiology-pre-admissions" if room == "c1+1" else WAITING
    starts = {"white-patient": [waiting] * 3, "white-doctor": ["b1+1"] * 3, "nurse": ["b1+1"] * 3}
    for (who, places), most in zip([*starts.items(), ("orderly", ["b2", "d2", "d3+1"])], holds, strict=True):
        game = at_move({place: ", ".join([who] * places.count(place)) for place in places}, tiles)
        moves = [f"move {who} {place} {room}" for place in places]
        assert game.play(*moves[:most]).refusal("done") is None
        if most < 3:
            move = moves[most]
            # One too many may pass through, as long as somebody could still make way.
            in_the_way = game.refusal(move) or game.play(move).refusal("done")
            assert in_the_way == ("MOVE-8" if who == "white-patient" and not most else limit)


@rule("MOVE-11")
def test_nobody_may_count_on_a_place_whose_holder_cannot_move_again():
    game = at_move({WAITING: "red patient, white patient, yellow patient"}, OPERATING_ROOM)
    game.play(f"move white-patient {WAITING} a2")
    assert game.refusal(f"move red-patient {WAITING} a2") is None  # the white could make way
    game = at_move({WAITING: "red patient, white patient"}, OPERATING_ROOM)
    game.play(f"pause white-patient {WAITING} a1; move white-psychiatry-patient a1 a2")
    assert game.play(f"pause red-patient {WAITING} b2").refusal("move red-psychiatry-patient b2 a2") == "ROOM-2"


@rule("MOVE-1", "MOVE-4")
def test_moves_that_lead_nowhere():
    game = at_move({"a1": "nurse", "outside": "orderly"})
    assert game.refusal("move nurse a1 a1") == game.refusal("move nurse b1 a1") == "MOVE-1"
    assert game.refusal("move orderly outside a1-south") == "MOVE-4"


@rule("MOVE-6", "MOVE-10")
def test_the_log_names_the_rule_that_saved_time():
    game = at_move({"a1": "nurse"}, {"a2": "triage", "d1": "treatment room"}, conveyors=["a1", "c1"])
    assert game.play("move nurse a1 d1").cited()[-1] == "MOVE-6"
    assert "MOVE-10" in game.play("done").cited()
