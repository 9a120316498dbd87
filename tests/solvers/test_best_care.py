"""The planner's best Patient Care, against cases worked from the rules and a search that leaves nothing out."""

from random import Random

import pytest

import clinicplay
from clinicplay.clinic.expansions import EXPANSIONS
from clinicplay.clinic.positions.auto_parking import car_move
from clinicplay.clinic.positions.described import Room, Sketch, state_of
from clinicplay.clinic.positions.file import PositionFile
from clinicplay.clinic.rules.care import Caring
from clinicplay.clinic.settings.complete import ClinicRules
from clinicplay.core.errors import BadInput
from clinicplay.core.moves import Move
from clinicplay.public.position import Position
from clinicplay.solvers.clinic.care import best_care

TILES = {
    "a1": "psychiatry hub",
    "b1": "treatment room",
    "c1": "supply room",
    "a2": "treatment room",
    "a3": "supply room",
}
COLOURS = ("white", "yellow", "orange", "red")


def caring(people, rules=None, tiles=TILES, **keys):
    content = {"entrances": ["a1 south", "b1 south"], "tiles": tiles, "people": people, "round": 2, **keys}
    state = Position(PositionFile.of(content), ClinicRules().changed(rules or {})).state
    state.apply(Move(("done",)), [])
    assert isinstance(state.step, Caring)
    return state


def after(state, moves):
    state = state.copy()
    assert str(moves[-1]) == "done"
    for move in moves[:-1]:
        assert state.refusal(move) is None
        state.apply(move, [])
    assert isinstance(state.step, Caring)
    return state


def words(moves):
    return [str(move) for move in moves if move.verb not in ("park", "remove-car", "done")]


def test_doctors_are_paired_so_that_the_nurses_go_round():
    # The red doctor could treat the orange patient, but would take the only nurse and leave the red one untreated.
    state = caring({"b1": ["red doctor", "yellow doctor", "nurse", "red patient", "orange patient"]})
    assert sorted(words(best_care(state).moves)) == [
        "treat b1 orange-patient yellow-doctor",
        "treat b1 red-patient red-doctor",
    ]
    assert after(state, best_care(state).moves).players["p1"].income == 32 + 20


def test_haste_is_proposed_only_where_it_earns_more():
    people = {"b1": ["white doctor", "nurse", "yellow patient"], "a2": ["white doctor", "yellow patient"]}
    moves = best_care(caring(people, expansions=["disgruntled-patients"])).moves
    assert "treat b1 yellow-patient white-doctor" in words(moves)
    assert "haste a2 yellow-patient white-doctor" in words(moves)


def test_the_addict_watches_a_treatment_and_is_then_cured():
    people = {"b1": ["white doctor", "yellow doctor", "nurse", "addict", "yellow patient"]}
    state = caring(people, expansions=["clinic-addict"], addiction=["yellow"], pink_capsule="carried")
    assert words(best_care(state).moves)[-1].startswith("cure-addict")
    assert after(state, best_care(state).moves).players["p1"].income == 12 + 5


def test_with_no_time_the_quick_search_treats_and_claims_no_proof():
    plan = best_care(state := caring({"b1": ["white doctor", "white patient"]}), seconds=0)
    assert (after(state, plan.moves).players["p1"].income, plan.is_best) == (8, False)


def test_six_rooms_that_each_need_the_assistant_get_a_proven_plan():
    team = ("orange-patient", "red-patient", "white-doctor", "yellow-doctor", "nurse", "nurse", "nurse")
    sketch = Sketch(expansions=("nursing-assistant",), rooms=(Room(people=team),) * 6, elsewhere=("nursing-assistant",))
    plan = best_care(state := state_of(sketch, ClinicRules()), seconds=60)
    # Everyone is treated, and the Assistant goes to each room once, at 2 steps a walk.
    player = after(state, plan.moves).players["p1"]
    assert (player.income, player.time, plan.is_best) == (6 * (20 + 32), 6 * 2, True)


def test_the_assistant_walks_to_a_blue_capsule_for_a_waiting_elder():
    people = {"b1": ["nurse", "orderly", "lively elder"], "a1": ["nursing assistant"]}
    state = caring(people, expansions=["little-blue-pills", "nursing-assistant"], time=8)
    verbs = [move.split()[0] for move in words(best_care(state).moves)]
    assert verbs == [
        "move",
        "take-capsule",
        "treat-elder",
        "walk-out",
    ]
    # 2 Time to reach the capsule on 10, and 1 to leave by the entrance on b1.
    assert after(state, best_care(state).moves).players["p1"].time == 11


def test_it_is_refused_outside_patient_care():
    with pytest.raises(BadInput, match="only when a player is about to treat"):
        best_care(clinicplay.new_game("clinic", seed=1).state)


def most_income(state, player):
    return player.money, -player.time, player.popularity


def exhaustive(state, worth, seen):
    while car := car_move(state):
        state.apply(car, [])
    key = repr((state.players["p1"].snapshot() | {"cars": 0, "treated_in": 0}, state.parts, state.agenda))
    key += str(bool(state.players["p1"].treated_in))
    if key not in seen:
        values = [worth(state, state.players["p1"])] if isinstance(state.step, Caring) else []
        for move in state.legal_moves():
            if str(move) != "done" or not isinstance(state.step, Caring):
                twin = state.copy()
                twin.apply(move, [])
                values.append(exhaustive(twin, worth, seen))
        seen[key] = max(values)
    return seen[key]


def random_case(rng):
    rooms = {"b1": [], "a2": [], "c3": []}
    for people in list(rooms.values())[: rng.choice([2, 3])]:
        others = ["lively elder", "disgruntled patient"]
        people += rng.choices(
            [f"{colour} patient" for colour in COLOURS] + others, [3, 3, 3, 3, 1, 2], k=rng.choice([1, 2])
        )
        people += [f"{rng.choice(COLOURS)} doctor" for _ in range(rng.choice([0, 1, 1, 2]))]
        people += ["nurse"] * rng.choice([0, 1, 1, 2]) + ["orderly"] * ("lively elder" in people)
    for extra in ("nursing assistant", "addict", "physiotherapist"):
        if rng.random() < 0.7:
            rng.choice(list(rooms.values())).append(extra)
    return rooms


# The seeds left out take the exhaustive search many seconds each.
@pytest.mark.parametrize("seed", sorted(set(range(24)) - {0, 5, 9, 12, 23}))
def test_it_equals_an_exhaustive_search(seed):
    rng = Random(seed)
    people = random_case(rng)
    tiles = {"a1": "psychiatry hub", "b1": "treatment room", "a2": "treatment room", "b2": "supply room"}
    tiles |= {"c3": "treatment room", "d3": "psychiatry hub", "c3+1": "supply room"}
    state = caring(
        people,
        {"listener_stands": rng.choice(["with-the-patient", "anywhere"])},
        tiles,
        expansions=list(EXPANSIONS),
        time=rng.choice([0, 8]),
        blue_capsule=rng.random() < 0.6,
        capsules=rng.sample(COLOURS, 2),
        pink_capsule="carried",
        disgruntled_reserve=rng.choice([0, 1]),
    )
    found = after(state, best_care(state, lambda o: (o.income, -o.time, o.popularity), 60).moves)
    assert most_income(found, found.players["p1"]) == exhaustive(state.copy(), most_income, {})
    after(state, best_care(state, seconds=0).moves)
