"""Clinic's plain values, edits, tables and graphs, and positions that only an earlier release allowed."""

import json
import pickle
from random import Random

import networkx as nx
import pytest

import clinicplay
from clinicplay.clinic.expansions import BUILT_IN
from clinicplay.clinic.positions import edits
from clinicplay.clinic.positions.file import PositionFile
from clinicplay.clinic.positions.samples import samples
from clinicplay.clinic.settings.complete import ClinicRules
from clinicplay.public.opening import from_record
from clinicplay.public.position import Position
from command_line import run
from duels import meeting
from random_play import play_on

TILES = {"a1": "psychiatry hub", "b1": "treatment room", "c1": "supply room"}
PEOPLE = {"outside": ["white doctor"], "psychiatry pre-admissions": ["white patient"]}


def position(**content):
    start = {"money": 10, "entrances": ["a1 south"], "tiles": TILES, "people": PEOPLE}
    return Position(PositionFile.of(start | content), ClinicRules())


def solo(**content):
    return clinicplay.new_game("clinic", position=position(**content), seed=1)


def test_a_view_reads_in_the_words_of_position_files():
    view = solo().view("p1")
    me = view.players["p1"]
    assert (me.money, me.time, me.popularity, me.tiles, me.people) == (10, 0, 0, TILES, PEOPLE)
    assert (me.entrances, me.working_rooms, len(me.cars)) == (["a1 south"], {"b1": "psychiatry"}, 2)
    assert [len(queue) for queue in view.queues.values()] == [1, 1]
    assert view.queues["cardiology"][0].endswith(" patient")
    assert (view.university_prices, view.university[0].split()[1]) == ([4, 3, 2], "doctor")
    assert (view.for_sale["treatment room"], view.for_hire["orderly"], view.turn_order) == (15, 2, ["p1"])
    with pytest.raises(AttributeError):
        me.money = 99


def test_a_rivals_choice_stays_hidden():
    game = clinicplay.new_game("clinic", seed=7)
    game.next_phase()
    first = game.to_move
    game.play("choose hire")
    assert [game.view(seat).players[first].choice for seat in (first, game.to_move)] == ["hire", "hidden"]


def test_the_edit_of_the_design():
    game = clinicplay.new_game("clinic", players=2, seed=7)
    game.next_phase()
    before, was = game.record(), game.view().players["p1"]
    richer = game.edited("p1", money=30, add={"outside": ["nurse"]}, tiles={"d3": "garden"})
    me = richer.view().players["p1"]
    assert game.record() == before
    assert (me.money, me.tiles["d3"], me.people["outside"][-1]) == (30, "garden", "nurse")
    assert len(me.cars) == len(was.cars) + 1
    assert richer.view().players["p2"] == game.view().players["p2"]
    assert [str(event) for event in richer.log[-3:]] == [
        "Edit: Player 1 now has a garden on d3.",
        "Edit: Player 1 gains a nurse outside.",
        "Edit: Player 1 now has $30.",
    ]
    assert richer.events().query("seat == 'p1'").money.sum() == 30
    richer.next_phase()
    for again in (from_record(richer.record().text()), pickle.loads(pickle.dumps(richer))):
        assert again.view("p1") == richer.view("p1")


def test_cars_make_way_for_a_module_and_go_with_their_owners():
    game = solo(cars=["a2|b2", "c3|d3"]).edited(tiles={"b2": "triage"})
    cars = game.view().players["p1"].cars
    assert len(cars) == 2 and "c3|d3" in cars and not any("b2" in car for car in cars)
    me = game.edited(remove={"outside": "white doctor"}, add=["2 nurses"]).view().players["p1"]
    assert (me.people["outside"], len(me.cars)) == (["nurse", "nurse"], 3)


def test_an_edit_in_mid_move_opens_the_room_that_it_builds():
    game = solo()
    assert game.refusal("move white-doctor outside d2")
    edited = game.edited(tiles={"d2": "laboratory"})
    edited.play("move white-doctor outside d2")
    edited.play("done")
    assert game.refusal("move white-doctor outside d2")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"tiles": {"b2": "treatment room"}}, "BUILD-4"),
        ({"tiles": {"a1": None}}, "needs a hub and an entrance"),
        ({"entrances": ["a1 south", "a3 north"]}, "BUILD-13"),
        ({"conveyors": ["a1", "a3"]}, "BUILD-18"),
        ({"add": {"a1": ["orderly"]}}, "ROOM-5"),
        ({"add": {"b1": ["3 white patients"]}}, "ROOM-1"),
        ({"add": {"outside": ["addict"]}}, 'needs "clinic-addict"'),
        ({"remove": {"b1": ["nurse"]}}, "no nurse on b1"),
        ({"money": -1}, "money should be greater than or equal to 0"),
        ({"money": 1.5}, "money should be a whole number"),
        ({"mony": 1}, 'Did you mean "money"'),
        ({"rules": {"doctor_bag_1p": [9, 9, 9, 9]}}, "decides how a game is set up"),
        ({"rules": {"starting_money": 50}}, "decides how a game is set up"),
    ],
)
def test_an_edit_that_could_not_stand_is_refused(changes, message):
    with pytest.raises(clinicplay.BadInput, match=message):
        solo().edited(**changes)


@pytest.mark.parametrize("seed", range(3))
def test_any_moment_has_a_position_and_any_edit_is_refused_or_plays_on(seed):
    rng, expansions = Random(seed), [each.name for each in BUILT_IN] if seed else []
    game, made = clinicplay.new_game("clinic", seed=seed, expansions=expansions, rules={"rounds": 3}), 0
    game.next_phase("random")
    while not play_on(game, 3).is_over:
        seat = rng.choice(game.seats)
        me = game.view().players[seat]
        assert game.position(seat).file.people == me.people
        space, place = rng.choice(["a1", "b1", "b2", "c2", "a1+1"]), rng.choice([*me.people, "outside"])
        changes = [
            {"tiles": {space: rng.choice(["garden", "triage", "parking", "treatment room", None])}},
            {"add": {rng.choice([space, "outside"]): [rng.choice(["nurse", "red patient", "orderly", "addict"])]}},
            {"remove": {place: me.people.get(place, [])[:1]}, "money": rng.randrange(20)},
        ]
        try:
            game, made = game.edited(seat, **rng.choice(changes)), made + 1
        except clinicplay.BadInput:
            continue
    assert made > 5
    assert from_record(game.record().text()).view() == game.view()


def test_a_round_in_figures():
    game = solo(round=5)
    moves = ["move white-doctor outside b1", "move white-patient psychiatry-pre-admissions b1", "done"]
    for move in [*moves, "treat b1 white-patient white-doctor"]:
        game.play(move)
    assert game.rounds().empty
    while game.state.round == 5:
        game.play(game.legal_moves()[-1] if "done" in map(str, game.legal_moves()) else game.legal_moves()[0])
    # Two walks of 2 Time. A white patient pays $8, and the doctor and three modules cost $4.
    (row,) = game.rounds().to_dict("records")
    expected = {"round": 5, "seat": "p1", "money": 14, "time": 4, "income": 8, "treated": 1, "expenses": 4}
    assert expected.items() <= row.items()
    events = game.events()
    assert events.query("rule == 'CARE-3'")[["round", "phase", "money"]].to_numpy().tolist() == [[5, "Patient Care", 8]]
    assert list(dict.fromkeys(events.phase))[:4] == ["Setup", "Move", "Patient Care", "Expenses"]


def test_the_rounds_add_up_from_the_events_and_end_on_the_scores():
    game = clinicplay.simulate("clinic", "random", games=1, expansions=[each.name for each in BUILT_IN], jobs=1).replay(
        0
    )
    rounds, tracks = game.rounds().set_index(["seat", "round"]).sort_index(), ["money", "time", "popularity"]
    running = game.events().groupby(["seat", "round"])[tracks].sum().groupby("seat").cumsum()
    assert running.loc[rounds.index].equals(rounds[tracks])
    assert rounds.popularity.xs(6, level="round").to_dict() == game.scores


def test_the_graph_with_outside_has_the_routes_cut_vertices():
    clinic = position(tiles=TILES | {"b1+1": "triage", "b1+2": "helipad"})
    graph = clinic.graph(outside=True)
    (route,) = clinic.routes("white doctor", "outside", "c1")
    assert nx.shortest_path_length(graph, "outside", "c1", "time") == route.time == 3
    assert set(graph["outside"]) == {"a1 south", "b1+2"}
    assert "a1 south" in nx.articulation_points(position().graph(outside=True).to_undirected())
    assert graph.nodes["b1+1"] == {"tile": "triage", "x": 1, "y": 0, "floor": 1, "people": "", "headcount": 0}
    assert graph.nodes["outside"]["people"] == "white doctor, white patient"


@pytest.mark.parametrize("form", ["graphml", "gexf", "gml"])
@pytest.mark.parametrize(
    "make",
    [
        lambda: position().graph(),
        lambda: position().graph(outside=True),
        lambda: clinicplay.new_game("clinic").state.graph("p2"),
        lambda: clinicplay.new_game("eye-spy").state.graph(),
        lambda: meeting("e6").state.graph(),
    ],
)
def test_a_graph_can_be_written_as_it_comes_and_read_back(make, form, tmp_path):
    graph = make()
    getattr(nx, f"write_{form}")(graph, path := tmp_path / f"graph.{form}")
    back = getattr(nx, f"read_{form}")(path)
    assert back.edges == graph.edges
    for node, facts in graph.nodes(data=True):
        assert {key: back.nodes[node].get(key, "") for key in facts} == facts


OLD = {
    "BUILD-13": {"entrances": ["a1 south", "a3 north"]},
    "BUILD-18": {"conveyors": ["a1", "a3"]},
    "ROOM-5": {"people": {"a1": ["orderly", "white doctor"]}},
}


@pytest.mark.parametrize("rule", OLD)
def test_what_release_1_allowed_opens_and_plays_with_a_warning(rule, tmp_path, capsys):
    position(**OLD[rule]).save(path := tmp_path / "old.toml")
    with pytest.warns(UserWarning, match=rule):
        old = clinicplay.load_position(path)
    assert [(warning.rule, rule in warning) for warning in old.warnings] == [(rule, True)]
    assert f"({rule})" in " ".join(run(capsys, "check", path).out.split())
    assert rule in json.loads(run(capsys, "check", path, "--json").out)["warnings"][0]
    game = clinicplay.new_game("clinic", position=path, seed=1)
    assert any(event.rule == rule and "breaks a rule" in str(event) for event in game.log)
    assert play_on(game.edited(add=["nurse"]), 10_000).is_over
    assert edits.with_component(old, "garden", ["d3"]).warnings == old.warnings


def test_the_lab_draws_no_new_fault():
    for rule, edit in {
        "BUILD-13": lambda: edits.with_component(position(), "entrance", ["a3-north"]),
        "BUILD-18": lambda: edits.with_component(position(), "conveyor", ["a1", "a3"]),
        "ROOM-5": lambda: edits.with_person(position(), "orderly", "a1"),
    }.items():
        with pytest.raises(clinicplay.IllegalMove, match=rule):
            edit()


@pytest.mark.parametrize("name", samples())
def test_the_samples_follow_todays_rules(name):
    assert Position(PositionFile.parse(samples()[name].text), ClinicRules()).warnings == []
