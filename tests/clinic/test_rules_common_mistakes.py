"""What players get wrong. Each mistake is refused with its rule, and with words that teach it.

The twelfth, having no patient in round 1, breaks no rule: the last test shows what it costs.
"""

import pytest

from clinic_script import SECOND_ROOM, WAITING, Gains, at_care, at_move, new
from clinicplay import IllegalMove


def refused(game, move, rule_id, lesson):
    before = game.state.snapshot()
    with pytest.raises(IllegalMove, match=lesson) as error:
        game.game.play(move)
    return error.value.rule == rule_id and game.state.snapshot() == before


def test_forgetting_the_car_of_a_new_person():
    assert refused(new().choose("hire").exactly("hire nurse"), "done", "CAR-1", "park the nurse's car")


def test_building_where_a_car_stands():
    assert refused(new().choose("build"), "build supply-room d3", "BUILD-6", "car is parked")


def test_stacking_like_modules():
    assert refused(new().choose("build"), "build treatment-room b1+1", "BUILD-4", "one above the other")


def test_expecting_a_hub_beneath_a_room_to_make_it_work():
    game = at_move({WAITING: "white patient"}, {"a1+1": "treatment room", "b1+1": "supply room"})
    assert refused(game, f"move white-patient {WAITING} a1+1", "BUILD-10", "beneath it doesn't count")


def test_sending_a_patient_into_a_hub():
    game = at_move({WAITING: "white patient"})
    assert refused(game, f"move white-patient {WAITING} a1", "MOVE-8", "can't stay in a Psychiatry hub")


def test_buying_a_second_special_in_a_round_or_a_hub_whose_stack_has_sold():
    game = new(2).choose("build").play("build cardiology-hub a3; build triage a1+1").choose("build")
    assert refused(game, "build cardiology-hub c1+1", "BUILD-9", "already sold")
    assert refused(game, "build laboratory c1+1", "BUILD-9", "special")


def test_starting_a_second_conveyor_network():
    game = at_move(tiles=SECOND_ROOM, conveyors=["a1", "c1"]).choose("build")
    assert refused(game, "build conveyor a2 b2", "BUILD-17", "one conveyor network")


def test_paying_to_close_a_gap_in_a_queue():
    game = new().choose("build").choose("admit").play("admit psychiatry")
    assert refused(game, "shift psychiatry-2 psychiatry-1", "ADMIT-4", "for free")


def test_the_step_in_from_the_entrance_is_counted_and_cited():
    game = at_move({"outside": "nurse"}).play("move nurse outside a1")
    assert game.cited()[-1] == "MOVE-5"
    assert game.gains("done") == Gains(time=1)


def test_thinking_that_a_better_doctor_needs_no_nurses():
    game = at_care({"b1": "red doctor, white patient"})
    assert refused(game, "treat b1 white-patient red-doctor", "CARE-2", "better doctor needs nurses too")


def test_buying_popularity_with_savings():
    assert refused(at_care().play("done"), "buy-popularity 1", "POP-1", "Savings can't buy")


def test_skipping_steps_of_business():
    game = at_care({"b1": "white doctor, white patient"}).play("treat b1 white-patient white-doctor")
    assert refused(game, "buy-popularity 2", "CARE-1", "Not now")
    assert refused(game.play("done"), "choose build", "POP-1", "Not now")


def test_a_first_round_with_no_patient_is_legal_and_loses_money():
    assert new().next_round().p1.money == 20 - 1 - 3
