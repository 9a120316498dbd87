"""Solo play: the ten goals, each just met and just missed, and the titles."""

import pytest

from clinic_script import OPERATING_ROOM, SECOND_ROOM, WAITING, at_care, at_move, new, rule
from clinicplay import BadInput, new_game

TWO_MORE = {"a3": "cardiology hub", "b3": "operating room", "d2": "psychiatry hub"}
TOWER = {"a1+1": "treatment room", "a1+2": "supply room"}
NO_WHITES = {"patient_bag_1p": (0, 6, 3, 1)}


def staff(who, number):
    return {"a1": ", ".join([who] * number)}


def title(game):
    return game.finish().title()


def is_met(goal, **keys):
    return title(at_move(**{"round": 6, "popularity": 30} | keys, goal=goal)) is not None


@rule("SCORE-8")
@pytest.mark.parametrize(
    ("goal", "met", "missed"),
    [
        ("no-white-patients", {"rules": NO_WHITES}, {}),
        ("no-white-patients", {"rules": NO_WHITES}, {"rules": NO_WHITES, "people": {WAITING: "white patient"}}),
        ("no-white-patients", {"rules": NO_WHITES}, {"rules": {"patient_bag_1p": (1, 6, 3, 1)}}),  # on the Notepad
        ("three-buildings", {"tiles": TWO_MORE | {"d3": "operating room"}}, {"tiles": TWO_MORE}),
        ("little-time", {"time": 12}, {"time": 13}),
        ("seven-doctors", {"people": staff("white doctor", 7)}, {"people": staff("white doctor", 6)}),
        (
            "every-doctor",
            {"people": {"a1": "white doctor, yellow doctor, orange doctor, red doctor"}},
            {"people": {"a1": "white doctor, yellow doctor, red doctor, red doctor"}},
        ),
        (
            "three-illnesses",
            {"people": {"b1": "red patient", WAITING: "white patient, yellow patient"}},
            {"people": {"b1": "red patient", WAITING: "white patient, red patient"}},
        ),
        (
            "top-floor-hub",
            {"tiles": TOWER | {"a1+3": "cardiology hub"}},
            {"tiles": TOWER | {"a1+2": "cardiology hub", "a1+3": "triage"}},
        ),
        ("four-nurses", {"people": staff("nurse", 4)}, {"people": staff("nurse", 3)}),
        ("rich", {"money": 200 + 3}, {"money": 199 + 3}),  # $3 of upkeep is still to pay
    ],
)
def test_a_goal_is_judged_as_the_game_ends(goal, met, missed):
    assert (is_met(goal, **met), is_met(goal, **missed)) == (True, False)


def rush(colours, round=6):
    """Each patient is treated by a doctor of its own colour, two to a room."""
    rooms = ["b1", "b1", "a2", "a2", "b3", "b3"]
    people = dict.fromkeys(rooms, "")
    for room, colour in zip(rooms, colours, strict=True):
        people[room] += f", {colour} patient, {colour} doctor"
    tiles = SECOND_ROOM | {"b3": "outpatient services"}
    rules = {"outpatient_capacity": (2, 2, 0, 0)}
    people = {room: names.removeprefix(", ") for room, names in people.items()}
    game = at_care(people, tiles, round=round, rules=rules, goal="last-round-rush")
    return game.play(*[f"treat {room} {c}-patient {c}-doctor" for room, c in zip(rooms, colours, strict=True)])


@rule("SCORE-8")
def test_the_rush_takes_two_of_each_of_three_colours_in_the_last_round_in_any_room():
    colours = ["red", "red", "orange", "orange", "yellow", "yellow"]
    assert title(rush(colours)) is not None
    assert title(rush(colours, round=5)) is None
    for index in (0, 2, 4):
        assert title(rush([*colours[:index], "white", *colours[index + 1 :]])) is None


@rule("SCORE-8")
@pytest.mark.parametrize(("time", "met"), [(2, True), (3, False)])
def test_the_rich_need_a_score_of_zero_after_the_time_penalty(time, met):
    assert ("rich" in at_move(money=250, time=time, round=6).finish().goals_met()) == met


@rule("SCORE-8")
def test_only_the_chosen_goal_earns_a_title_and_a_game_with_none_is_told_which_it_met():
    missed = at_move(staff("nurse", 4), round=6, goal="seven-doctors").finish()
    assert (missed.title(), missed.game.winners) == (None, [])
    game = at_move(staff("nurse", 4), OPERATING_ROOM, round=6).finish()
    assert game.title() is None
    assert str(game.game.log[-1]).endswith("at most 12 Time; at least 4 nurses.")


@rule("SCORE-8")
def test_a_goal_is_one_of_the_ten_and_for_one_player():
    assert title(new(goal="little-time")) == "orderly"
    with pytest.raises(BadInput, match="four-nurses"):
        new_game("clinic", players=1, goal="four-nurse")
    with pytest.raises(BadInput, match="solo"):
        new_game("clinic", players=2, goal="four-nurses")


@rule("SCORE-9")
@pytest.mark.parametrize(
    ("lowest", "highest", "earned"),
    [
        (-9, -1, None),
        (0, 20, "orderly"),
        (21, 30, "nurse"),
        (31, 40, "intern"),
        (41, 50, "resident"),
        (51, 60, "fellow"),
        (61, 70, "surgeon"),
        (71, 80, "attending physician"),
        (81, 200, "CEO"),
    ],
)
def test_the_hall_of_fame(lowest, highest, earned):
    assert [title(at_move(round=6, popularity=score, goal="little-time")) for score in (lowest, highest)] == [
        earned
    ] * 2


@rule("SCORE-9", "ADD-A3")
def test_an_uncured_addict_earns_no_title():
    assert not is_met("little-time", people={"a1": "addict"}, expansions=["clinic-addict"])
