"""Routes against a brute force that walks every simple path, on generated clinics."""

import json
from collections import Counter
from itertools import pairwise
from pathlib import Path
from random import Random

import networkx as nx
import pytest

import clinicplay
from clinicplay.clinic.positions.file import PositionFile
from clinicplay.clinic.settings.complete import ClinicRules
from clinicplay.public.position import Position
from command_line import run

SAMPLES = Path(__file__).parents[1] / "data" / "positions"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text())
WAITING = "psychiatry pre-admissions"
GROUND = [column + row for column in "abc" for row in "123"]


def point(space):
    return "abc".index(space[0]), int(space[1]), int(space[3:] or 0)


def generated_clinic(rng):
    """A working Psychiatry room on b2, and whatever else the engine lets stand."""
    content = {
        "board": "3x3",
        "expansions": ["disgruntled-patients"],
        "entrances": [rng.choice(["a2 west", "c2 east"])],
        "tiles": {"a2": "psychiatry hub", "b2": "treatment room", "c2": "supply room"},
        "people": {WAITING: ["disgruntled patient"], "outside": ["nurse"]},
        "mid_move": True,
    }
    tiles = ["cardiology hub", "supply room", "triage", "garden", "helipad", "treatment room"]
    for _ in range(25):
        more = {rng.choice(GROUND) + rng.choice(["", "+1"]): rng.choice(tiles)} | content["tiles"]
        content = if_it_stands(content, tiles=more)
    for side in rng.sample(["a1 south", "c1 east", "a3 west", "b1 south"], 2):
        content = if_it_stands(content, entrances=[*content["entrances"], side])
    for _ in range(6):
        stops = content.get("conveyors", [])
        content = if_it_stands(content, conveyors=stops + rng.sample(list(content["tiles"]), 1 if stops else 2))
    for _ in range(9):
        space = rng.choice(inside(content))
        there = [*content["people"].get(space, []), rng.choice(["nurse", "orderly", "red doctor"])]
        content = if_it_stands(content, people=content["people"] | {space: there})
    return content


def if_it_stands(content, **changes):
    try:
        breaks_a_rule = Position(PositionFile.of(content | changes), ClinicRules()).warnings
    except clinicplay.BadInput:
        return content
    return content if breaks_a_rule else content | changes


def inside(content):
    upstairs = [s for s, tile in content["tiles"].items() if "+" in s and tile not in ("garden", "helipad")]
    return GROUND + upstairs


def gaps(a, b):
    return [abs(x - y) for x, y in zip(point(a), point(b), strict=True)]


def hops(content):
    """Each hop that a person can make, with its Time. A ride enters each stop on its way, so no hop passes one."""
    times, stops, tiles = {}, content.get("conveyors", []), content["tiles"]
    for a in inside(content):
        for b in inside(content):
            passed = [s for s in stops if s not in (a, b) and sum(gaps(a, s)) + sum(gaps(s, b)) == sum(gaps(a, b))]
            if a in stops and b in stops and gaps(a, b).count(0) == 2 and not passed:
                times[a, b] = 0
            elif sum(gaps(a, b)) == 1:
                times[a, b] = 1
    doors = [(side, side[:2]) for side in content["entrances"]]
    modules = [space for space, tile in tiles.items() if tile not in ("garden", "helipad")]
    doors += [(pad, room) for pad in tiles if tiles[pad] == "helipad" for room in modules if sum(gaps(pad, room)) == 1]
    for door, space in doors:
        times |= {(WAITING, door): 0, ("outside", door): 0, (door, space): 1}
    return times


def cost_to_a_disgruntled_patient(content, times, path):
    met = Counter(name for space in path[1:] for name in content["people"].get(space, []))
    has_listener = any(name != "orderly" for name in content["people"].get(path[-1], []))
    return sum(times[hop] for hop in pairwise(path)) // 2, has_listener - met.total()


@pytest.mark.parametrize("seed", range(60))
def test_routes_equal_a_brute_force(seed):
    content = generated_clinic(Random(seed))
    position, times = Position(PositionFile.of(content), ClinicRules()), hops(content)
    graph = nx.DiGraph(list(times))
    costs = {cost_to_a_disgruntled_patient(content, times, path) for path in nx.all_simple_paths(graph, WAITING, "b2")}
    unbeaten = [a for a in sorted(costs) if not any(b != a and b[0] <= a[0] and b[1] >= a[1] for b in costs)]
    routes = position.routes("disgruntled patient", WAITING, "b2")
    assert [(route.time, route.popularity) for route in routes] == unbeaten
    assert [cost_to_a_disgruntled_patient(content, times, route.path) for route in routes] == unbeaten

    end = Random(seed).choice(inside(content))
    (route,) = position.routes("nurse", "outside", end)
    quickest = min(sum(times[hop] for hop in pairwise(path)) for path in nx.all_simple_paths(graph, "outside", end))
    assert route.time == quickest == sum(times[hop] for hop in pairwise(route.path))


@pytest.mark.parametrize("sample", [name for name in EXPECTED if "route" in EXPECTED[name]])
def test_the_route_command_matches_the_samples(capsys, sample):
    asked = EXPECTED[sample]["route"]
    flags = [word for key in ("who", "from", "to") for word in (f"--{key}", asked[key])]
    status, out, _ = run(capsys, "route", SAMPLES / sample, *flags, "--json")
    routes = json.loads(out)["routes"]
    assert status == 0
    assert [[route["time"], route["popularity"]] for route in routes] == asked["time_and_popularity"]
    assert all((route["path"][0], route["path"][-1]) == (asked["from"], asked["to"]) for route in routes)


@pytest.mark.parametrize("sample", [name for name in EXPECTED if "check" in EXPECTED[name]])
def test_the_check_command_matches_the_samples(capsys, sample):
    status, out, _ = run(capsys, "check", SAMPLES / sample, "--json")
    assert (status, json.loads(out)) == (0, EXPECTED[sample]["check"])
    assert f"Final score: {EXPECTED[sample]['check']['final_score']}" in run(capsys, "check", SAMPLES / sample)[1]


def test_check_follows_a_changed_setting(capsys):
    _, out, _ = run(capsys, "check", SAMPLES / "plan-1.toml", "--set", "nurse_salary=4", "--json")
    assert json.loads(out)["salaries"] == 12 + 2 * 3


@pytest.mark.parametrize(
    ("who", "start", "end", "cause"),
    [
        ("nurze", "a1", "b1", 'Did you mean "nurse"?'),
        ("nurse", "c1", "b1", "You have no nurse on c1"),
        ("nurse", "a1", "e9", 'unknown place "e9"'),
        ("nurse", "a1", "c2+1", "MOVE-3"),
        ("nurse", "a1", "a1 south", "MOVE-9"),
        ("disgruntled patient", WAITING, "a1", "DIS-7"),
    ],
)
def test_a_route_that_cannot_be_taken_exits_2_with_its_cause(capsys, who, start, end, cause):
    status, out, error = run(capsys, "route", SAMPLES / "route-1.toml", "--who", who, "--from", start, "--to", end)
    assert (status, out) == (2, "")
    assert cause.casefold() in error.casefold()


def test_users_can_get_the_graph_with_steps_and_rides():
    graph = clinicplay.load_position(SAMPLES / "route-2.toml").graph()
    assert graph["a1 south"]["a1"]["time"] == graph["a1"]["b1"]["time"] == 1
    assert graph["a3"]["a3+1"]["time"] == graph["a1"]["a3"]["time"] == 0
    assert not graph.has_edge("a1", "a1 south")
    assert graph.nodes["a1+2"]["tile"] == "neurology-hub"
