"""Practice problems, against answers worked out here by brute force from the printed rules."""

from itertools import combinations, permutations

import networkx as nx
import pytest

from clinicplay.games import kind_of, rule_set
from clinicplay.lessons.attempt import Attempt
from clinicplay.lessons.practice import problem, topics

DEALS = range(20)


def dealt(topic, seed, **rules):
    attempt = Attempt(problem(topic, seed, rule_set(kind_of(topics()[topic].game), rules)).stages[0])
    return attempt, attempt.script.game.state


def levels(player, role, room):
    return [person.level for person in player.people_in(room) if person.role.name == role]


@pytest.mark.parametrize("seed", DEALS)
def test_the_most_patients_who_can_be_treated(seed):
    attempt, state = dealt("treatments", seed)
    player, most = state.players["p1"], 0
    for room, tile in player.layout.tiles.items():
        doctors, patients, nurses = (levels(player, role, room) for role in ("doctor", "patient", "nurse"))
        most += max(
            size
            for size in range(3)
            for team in permutations(doctors, size)
            for ill in combinations(patients, size)
            if sum(max(0, abs(d - p) - (tile == "operating-room")) for d, p in zip(team, ill, strict=True))
            <= len(nurses)
        )
    assert attempt.number == most


@pytest.mark.parametrize(("seed", "nurse"), [(seed, 1 + seed % 2) for seed in DEALS])
def test_a_rounds_expenses(seed, nurse):
    attempt, state = dealt("expenses", seed, nurse_salary=nurse)
    player = state.players["p1"]
    salaries = sum({"nurse": nurse, "orderly": 1}.get(person.name, person.level) for person in player.people)
    upkeep = sum(tile != "parking" for tile in player.layout.tiles.values())
    due = salaries + max(0, upkeep - 3 * sum(person.name == "orderly" for person in player.people))
    assert ("Popularity" in attempt.task) == (due > player.money)
    assert attempt.number == (min(due - player.money, player.popularity) if due > player.money else due)


def test_some_rounds_end_in_debt_and_some_debts_are_forgiven():
    in_debt = [(a, state) for a, state in (dealt("expenses", seed) for seed in DEALS) if "Popularity" in a.task]
    assert {attempt.number == state.players["p1"].popularity for attempt, state in in_debt} == {True, False}


@pytest.mark.parametrize("seed", DEALS)
def test_a_rounds_income(seed):
    attempt, state = dealt("income", seed)
    player, income = state.players["p1"], 0
    gardens = [space for space, tile in player.layout.tiles.items() if tile == "garden"]
    for room, tile in player.layout.tiles.items():
        beside = sum(abs(ord(room[0]) - ord(g[0])) + abs(int(room[1]) - int(g[1])) == 1 for g in gardens)
        for level in levels(player, "patient", room):
            fee = (8, 12, 20, 32)[level - 1]
            income += {"treatment-room": fee + 2 * beside, "operating-room": fee, "outpatient-services": 6}[tile]
    assert attempt.number == income


@pytest.mark.parametrize("topic", [name for name, topic in topics().items() if topic.game == "clinic"])
def test_a_problems_clinic_is_one_that_could_be_built(topic):
    assert [seed for seed in range(8) if dealt(topic, seed)[0].stage.broken_rules] == []


@pytest.mark.parametrize("seed", DEALS)
def test_a_disgruntled_patients_route(seed):
    attempt, state = dealt("routes", seed)
    player, room = state.players["p1"], attempt.step.point[0]
    floor = nx.relabel_nodes(nx.grid_2d_graph("abcd", "123"), "".join)
    door, trips = player.layout.entrances[0][:2], []
    is_staffed = any(person.role.name in ("doctor", "nurse") for person in player.people_in(room))
    for path in [[door]] if door == room else nx.all_simple_paths(floor, door, room):
        trips.append((len(path) // 2, sum(len(player.people_in(space)) for space in path) - is_staffed))
    quickest, quietest = min(trips), min(trips, key=lambda trip: trip[::-1])
    answers = {"How much": quickest[0], "In the": quickest[1], "However long": quietest[1], "Losing as": quietest[0]}
    assert attempt.number == answers[" ".join(attempt.task.split()[:2])]


@pytest.mark.parametrize("seed", DEALS)
def test_the_least_damage(seed):
    attempt, state = dealt("damage", seed)
    own = state.side(attempt.script.seat)
    powers, owed = [card.power for card in own.laid], state.rival(own).score
    payments = [sum(cards) for size in range(len(powers) + 1) for cards in combinations(powers, size)]
    assert own.score > owed
    assert attempt.number == min((paid for paid in payments if paid >= owed), default=sum(powers))


@pytest.mark.parametrize("topic", topics())
def test_problems_differ(topic):
    attempts = [dealt(topic, seed) for seed in range(8)]
    assert len({repr(state.snapshot()) for _, state in attempts}) == 8
    assert len({attempt.number for attempt, _ in attempts}) >= 3


@pytest.mark.parametrize(
    ("topic", "rules"), [("damage", {"cards_drawn": 0}), ("treatments", {"psychiatry_room_capacity": "0/0/0/0"})]
)
def test_a_rule_set_that_allows_no_problem_is_set_aside(topic, rules):
    assert problem(topic, 1, rule_set(kind_of(topics()[topic].game), rules)).set_aside == tuple(rules)
