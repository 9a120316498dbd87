from itertools import product

import pytest

from clinicplay import plan
from clinicplay.core.moves import DONE
from small_clinics import BruteForce, clinic, later, small_position, worth_by_hand

PILLS, ADDICT, DISGRUNTLED = "little-blue-pills", "clinic-addict", "disgruntled-patients"
ASSISTANT, CAPSULES, PHYSIO = "nursing-assistant", "medical-capsules", "physiotherapist"


def compare(expansions, people, seeds, rules=None, phase=None):
    """Returns the verbs that the plans use."""
    verbs = set()
    for seed in seeds:
        state = small_position(seed, expansions, people, rules, inside=0.9 if phase == "Patient Care" else 0.5).state
        verbs |= check(later(state, seed, phase) if phase else state, seed)
    return verbs


def check(state, seed):
    best, for_worth, for_income = BruteForce(state), plan(state, "worth", 60), plan(state, "income", 60)
    figures = for_worth.income, for_worth.time, for_worth.popularity
    by_hand = worth_by_hand(state.players["p1"], before_the_end(state, for_worth), *figures)
    assert for_worth.worth == best.worth == by_hand, seed
    assert (for_income.income, -for_income.time, for_income.popularity) == best.income, seed
    # No model has idle walks in Patient Care, or a choice that is half made.
    is_in_doubt = state.phase == "Patient Care" and PILLS in map(str, state.expansions)
    assert is_in_doubt or (for_worth.optimal and for_income.optimal), seed
    return {move.verb for move in for_worth.moves + for_income.moves}


def before_the_end(state, best):
    state = state.copy()
    for move in best.moves[:-1]:
        assert state.refusal(move) is None
        state.apply(move, [])
    return state


@pytest.mark.parametrize(
    ("expansions", "people", "seeds", "verbs"),
    [
        ((), 6, 12, {"treat"}),
        ((PILLS,), 3, 12, {"treat-elder", "take-capsule", "pause"}),
        ((ADDICT,), 4, 16, {"cure-addict"}),
        ((DISGRUNTLED,), 4, 16, {"hurry", "hear", "haste"}),
        ((ASSISTANT,), 4, 6, {"pair"}),
        ((CAPSULES,), 5, 10, {"give-capsule"}),
        ((PHYSIO,), 5, 10, {"massage"}),
        ((ADDICT, DISGRUNTLED, PHYSIO), 4, 2, {"hear"}),
        ((DISGRUNTLED, ASSISTANT), 3, 4, {"hear"}),
        ((PILLS, ADDICT), 4, 1, set()),
        (("extinguishers", DISGRUNTLED), 4, 3, {"hurry"}),
        (("blood-transfusion",), 3, 2, set()),
        (("workaholic-doctors",), 5, 8, {"treat"}),
    ],
    ids=lambda value: "+".join(value) or "base" if isinstance(value, tuple) else "",
)
def test_both_goals_equal_a_brute_force(expansions, people, seeds, verbs):
    assert compare(expansions, people, range(seeds)) >= verbs


@pytest.mark.parametrize(
    ("expansions", "rules"),
    [
        ((DISGRUNTLED,), {"listener_stands": "with-the-patient", "heard_patient_goes": "to-the-reserve"}),
        ((DISGRUNTLED,), {"exempt_at_destination": "all", "disgruntled_speed": 1}),
        ((ADDICT, DISGRUNTLED), {"destination_is_met": False, "addict_bonus_paid": "once-a-round"}),
        ((DISGRUNTLED, ASSISTANT), {"assistant_listens": "beside-a-nurse"}),
        ((DISGRUNTLED,), {"popularity_below_zero": False}),
        ((DISGRUNTLED,), {"exempt_at_destination": "one", "rides_enter_stops": False}),
        ((PILLS,), {"blue_capsule_reach": "land-exactly"}),
        ((), {"nurses_per_level": 0, "time_per_step": 2, "psychiatry_room_capacity": (1, 1, 1, 0)}),
    ],
    ids=lambda value: "+".join(value),
)
def test_other_readings_and_numbers_are_followed(expansions, rules):
    compare(expansions, 3 if {PILLS, ASSISTANT} & set(expansions) else 4, range(4), rules)


@pytest.mark.parametrize("phase", ["Move", "Patient Care"])
@pytest.mark.parametrize(
    ("expansions", "people"),
    [
        ((), 5),
        ((PILLS,), 3),
        ((ADDICT, PHYSIO), 4),
        ((DISGRUNTLED,), 4),
        ((ASSISTANT,), 4),
        ((CAPSULES, "workaholic-doctors"), 5),
        ((DISGRUNTLED, ASSISTANT), 3),
    ],
    ids=lambda value: "+".join(value) or "base" if isinstance(value, tuple) else "",
)
def test_a_plan_that_starts_in_the_midst_of_a_phase_equals_a_brute_force(expansions, people, phase):
    compare(expansions, people, range(6), phase=phase)


def test_the_assistants_rounds_for_a_blue_capsule_equal_a_brute_force():
    found = set()
    for time, place, reach in product(range(5, 11), ["b1", "a1"], ["land-or-pass", "land-exactly"]):
        people = {"a1": [], "b1": ["lively elder", "nurse", "orderly"]}
        people[place].append("nursing assistant")
        state = clinic(people, PILLS, ASSISTANT, time=time, rules={"blue_capsule_reach": reach}).state
        state.apply(DONE, [])
        found |= check(state, (time, place, reach))
    assert found >= {"move", "take-capsule", "treat-elder"}
