"""`position.destinations`, against counts by hand and against every way of playing Move."""

from heapq import heappop, heappush
from itertools import count

import pytest

import clinicplay
from clinicplay.core.moves import DONE
from small_clinics import FOCUS, START, TWO_ROOMS, WAITING, clinic, small_position


def ends_by_playing(position, index):
    """Plays every legal Move, and notes where one person stands whenever it may end, and what their own walks cost."""
    found, seen, order = {}, set(), count(1)
    waiting = [(0, 0, position.state)]
    while waiting:
        time, _, state = heappop(waiting)
        player, moves = state.players["p1"], state.legal_moves()
        if (key := (type(state.step), *player.people, repr(player.parts))) in seen:
            continue
        seen.add(key)
        is_walking = hasattr(state.step, "walked")
        for move in moves:
            if move == DONE and is_walking:
                found.setdefault(player.people[index].place, time)
                continue
            after = state.copy()
            after.apply(move, [])
            is_own = is_walking and after.players["p1"].people[index] != player.people[index]
            heappush(waiting, (time + (after.step.walked - state.step.walked if is_own else 0), next(order), after))
    return {place.replace("-", " ", 1): time for place, time in found.items()}


def agrees_with_play(position):
    people = position.player.people
    for index, figure in enumerate(people):
        if all((other.name, other.place) != (figure.name, figure.place) for other in people[:index]):
            assert position.destinations(figure.name, figure.place) == ends_by_playing(position, index), figure


def test_a_patient_may_wait_or_go_to_a_working_room_but_to_no_garden_or_triage():
    position = clinic({WAITING: ["yellow patient"]}, tiles=START | {"b2": "garden", "a2": "triage"})
    assert position.destinations("Yellow patient", "Psychiatry pre-admissions") == {WAITING: 0, "b1": 2}


def test_beds_are_taken_by_patients_who_can_never_leave_them():
    people = {WAITING: ["yellow patient"], "b1": ["white patient"] * 2}
    position = clinic(people, tiles=TWO_ROOMS)
    assert position.destinations("yellow patient", WAITING) == {WAITING: 0, "a2": 2}
    assert position.destinations("white patient", "b1") == {"b1": 0}


def test_a_new_doctor_must_come_in_and_others_can_make_way():
    position = clinic({"outside": ["red doctor"], "b1": ["white doctor", "white doctor"]})
    assert position.destinations("red doctor", "outside") == {"a1": 1, "b1": 2}


def test_a_workaholic_who_comes_in_first_adds_a_bed():
    people = {WAITING: ["white patient"], "b1": ["white patient"] * 2, "a1": ["workaholic doctor"]}
    assert clinic(people, "workaholic-doctors").destinations("white patient", WAITING) == {WAITING: 0, "b1": 2}


def test_an_orderly_may_end_in_a_hub_as_a_donor_once_the_others_have_left_it():
    position = clinic({"c1": ["orderly"], "a1": ["nurse", "white doctor"]}, "blood-transfusion")
    assert position.destinations("orderly", "c1")["a1"] == 2 + position.rules.donation_time


def test_someone_who_is_not_there_is_refused():
    with pytest.raises(clinicplay.BadInput, match=r"no nurse on b1\. There is one on a1"):
        clinic({"a1": ["nurse"]}).destinations("nurse", "b1")


@pytest.mark.parametrize("expansions", [(), *((name,) for name in FOCUS)], ids=str)
def test_they_are_where_some_way_of_playing_move_ends(expansions):
    agrees_with_play(small_position(0, expansions, people=2))


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(1, 3))
@pytest.mark.parametrize("expansions", [(), *((name,) for name in FOCUS)], ids=str)
def test_they_are_so_in_more_clinics(expansions, seed):
    agrees_with_play(small_position(seed, expansions, people=3))
