"""The planner with the base box's four, and with expansions that it has never heard of."""

from dataclasses import dataclass

import pytest

import clinicplay
from cafe import Cafe
from clinicplay import extend as x
from clinicplay import rank_builds
from clinicplay.clinic.expansions.registry import unregister
from clinicplay.core.moves import Move
from clinicplay.solvers.clinic.care import best_care
from small_clinics import CASES, START, TWO_ROOMS, WAITING, clinic, figures, plan, verbs


def replayed(position, best):
    state = position.state
    for move in best.moves:
        assert state.refusal(move) is None
        state.apply(move, [])
    return state


def test_an_extinguisher_costs_time_and_adds_to_the_fee():
    """EXT-X1."""
    best = plan(clinic({"b1": ["white doctor"], WAITING: ["white patient"]}, "extinguishers", extinguishers=["a1"]))
    assert figures(best) == (11, 3, 0) and best.optimal


def test_a_nurse_carries_blood_on_her_way_or_goes_round_for_it():
    people, tiles = {"outside": ["nurse"], "b1": ["orange patient"]}, START | {"b2": "garden"}
    best = plan(clinic(people, "blood-transfusion", tiles=tiles, blood=["a1"]))
    assert figures(best) == (22, 2, 0) and best.optimal
    best = plan(clinic({"b1": ["nurse", "orange patient"]}, "blood-transfusion", tiles=TWO_ROOMS, blood=["a2"]))
    assert figures(best) == (20, 4, 0) and best.optimal


@pytest.mark.parametrize(("doctors", "in_the_hub", "time"), [(2, 1, 3 + 2 + 2), (3, 4, 3 + 1 + 1 + 1)])
def test_a_donor_is_left_alone_unless_someone_has_nowhere_else_to_go(doctors, in_the_hub, time):
    state = clinic({"a1": ["nurse"], "outside": ["white doctor"] * doctors}, "blood-transfusion").state
    state.apply(Move.parse("give-blood nurse a1 a1"), [])
    best = plan(state)
    assert (len(best.state.players["p1"].people_in("a1")), best.time) == (in_the_hub, time)
    assert ("keeps everyone else out of a1" in best.verdict) == (in_the_hub == 1) != best.optimal


def test_blood_that_might_be_handed_on_keeps_a_plan_from_being_proven():
    people = {"b1": ["nurse", "nurse", "orange patient"]}
    best = plan(clinic(people, "blood-transfusion", tiles=TWO_ROOMS, blood=["a2"]))
    assert figures(best) == (20, 4, 0) and not best.optimal


def test_an_orderly_gives_blood_where_that_is_quicker_than_the_walk_to_his_room():
    tiles = {"a1": "psychiatry hub", "d3": "supply room"}
    best = plan(clinic({"outside": ["orderly"]}, "blood-transfusion", tiles=tiles), "income")
    assert figures(best) == (0, 1 + 3, 0) and "give-blood" in verbs(best) and best.optimal


def test_a_workaholic_takes_a_third_yellow_patient_but_no_mixed_room():
    """WRK-X1."""
    people = {"outside": ["workaholic doctor"], WAITING: ["yellow patient"] * 3 + ["white patient"]}
    best = plan(clinic(people, "workaholic-doctors", tiles=START | {"b2": "garden"}))
    assert figures(best) == (42, 8, 0) and best.optimal


def test_a_workaholic_who_would_leave_is_spared_a_complaint_that_a_nurse_can_hear():
    people = {"a1": ["workaholic doctor", "nurse"], "b1": ["disgruntled patient"]}
    position = clinic(people, "workaholic-doctors", "disgruntled-patients")
    assert "hear b1 nurse a1" in map(str, plan(position).moves)
    (state := position.state).apply(plan(position).moves[0], [])
    assert str(best_care(state).moves[0]) == "hear b1 nurse a1"


def test_a_zombie_is_walked_in_on_the_doctor_in_the_laboratory_and_nothing_is_proven():
    people = {"a2": ["white doctor"], "b2": ["zombie"], "b1": ["white doctor"], WAITING: ["white patient"]}
    position = clinic(people, "zombies", tiles=START | {"a2": "laboratory"})
    best = plan(position)
    assert figures(best) == (32 + 8, 2, 0) and not best.optimal
    assert replayed(position, best).phase not in ("Move", "Patient Care")
    assert rank_builds(position, "entrance").improvements[0].plan.time == 1


def test_two_yellow_patients_are_left_alone_to_turn_only_when_that_scores():
    people = {WAITING: ["yellow patient"] * 2}
    assert figures(plan(clinic(people, "zombies", round=5))) == (0, 0, 0)
    best = plan(clinic(people, "zombies", round=6))
    assert figures(best) == (0, 4, 0) and best.optimal


@pytest.mark.parametrize("goal", ["game", "worth", "income"])
def test_blood_that_a_nurse_has_just_brought_past_a_zombie_is_used(goal):
    game = clinicplay.new_game("clinic", position=CASES / "blood-after-zombie.toml", seed=1)
    game.play("move zombie b1 a1")
    game.play("move nurse a1 b1")
    assert figures(plan(game, goal)) == (20, 1, 0)


def test_a_nurse_who_has_brought_blood_does_not_go_back_for_it():
    state = clinic({"outside": ["nurse"], "b1": ["orange patient"]}, "blood-transfusion", blood=["a1"]).state
    state.apply(Move.parse("move nurse outside b1"), [])
    assert figures(best := plan(state)) == (20, 2, 0) and best.optimal


class Busk(x.Verb):
    usage = "busk"

    def refusal(self, state, player):
        return x.Refusal("BUSK-1", "Once a round.") if player.income else None

    def play(self, state, player):
        state.earn("BUSK-1", player, "{who} busks for ${money}.", 7)


class Hum(x.Verb):
    usage = "hum"

    def play(self, state, player):
        state.adjust("BUSK-1", player, "{who} hums, for {time} Time.", time=1)


class Tip(x.Verb):
    usage = "take-tip"

    def play(self, state, player):
        state.finish_step()
        state.earn("BUSK-1", player, "{who} takes a tip of ${money}.", 2)


@dataclass
class Tipping(x.Decision):
    verbs = (x.Done("Take no tip"), Tip())

    def prompt(self, state):
        return x.Prompt("BUSK-1", "take a tip, or not")


class Busking(x.Expansion):
    name, title = "busking", "Busking"
    catalogue = {"BUSK-1": "Busk in Move for $7, and take a tip before Patient Care. Humming only takes Time."}  # noqa: RUF012
    verbs = ((x.Moving, Busk()), (x.Moving, Hum()), (x.Caring, Hum()))

    def care_begins(self, state, player):
        return [Tipping(player.seat)]


@pytest.fixture
def from_cells():
    yield [x.register(each).name for each in (Cafe, Busking)]
    for each in (Cafe, Busking):
        unregister(each.name)


def test_an_unknown_expansions_treatment_is_found_and_its_supply_is_kept_to(from_cells):
    people = {"outside": ["barista"], WAITING: ["red patient"]}
    position = clinic(people, "cafe", beans=1)
    best = plan(position)
    assert figures(best) == (50, 4, 0) and not best.optimal and "Café" in best.verdict
    assert replayed(position, best).phase not in ("Move", "Patient Care")
    assert figures(plan(clinic(people, "cafe", beans=0))) == (0, 1, 0)
    assert "lounge" in {entry.component for entry in rank_builds(position, ["lounge", "coffee machine"]).improvements}


def test_an_unknown_expansions_moves_and_decisions_are_tried_even_if_one_never_runs_out(from_cells):
    position = clinic({"b1": ["white doctor"], WAITING: ["white patient"]}, "busking")
    best = plan(position)
    assert figures(best) == (7 + 2 + 8, 2, 0) and not best.optimal
    assert replayed(position, best).phase not in ("Move", "Patient Care")
