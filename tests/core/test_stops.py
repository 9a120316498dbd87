from itertools import pairwise
from random import Random

import pytest

import clinicplay
from clinicplay.core.events import Event
from clinicplay.core.stops import recorded_line, stops_of
from told_games import told_round

SIXTH = ["disgruntled-patients", "clinic-addict", "little-blue-pills", "medical-capsules", "nursing-assistant"]


def random_game(name, seed, **options):
    game, rng = clinicplay.new_game(name, seed=seed, **options), Random(seed)
    while not game.is_over and game.state.round < 4:
        game.play(rng.choice(game.legal_moves()))
    return game


def all_stops(game, *arguments):
    return stops_of(game, recorded_line(game), *arguments)


def test_every_phase_is_a_stop_with_its_own_money():
    ends = {stop.when: stop.state.players["p1"].money for stop in all_stops(told_round(), (), "phases")}
    # $10 and a white patient's $8; then $1 for the doctor and $3 of upkeep; then $3 for 1 Popularity.
    assert [(when.phase, money) for when, money in ends.items()][-6:] == [
        ("Move", 10),
        ("Patient Care", 18),
        ("Expenses", 14),
        ("Popularity", 11),
        ("Admin", 11),
        ("Actions", 11),
    ]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("expansions", [[], SIXTH])
def test_each_stop_of_clinic_has_the_tracks_that_its_events_add_up_to(seed, expansions):
    game = random_game("clinic", seed, players=3, expansions=expansions, rules={"rounds": 3})
    stops = all_stops(game, ["p2"])
    assert {stop.when.phase for stop in stops} == set(game.kind.phases)
    for before, stop in pairwise(stops):
        assert (stop.state.round, stop.state.phase) == stop.when
        for seat, player in stop.state.players.items():
            for track in ("money", "time", "popularity"):
                change = sum(event.changes.get(track, 0) for event in stop.events if event.seat == seat)
                assert getattr(player, track) == getattr(before.state.players[seat], track) + change


@pytest.mark.parametrize("name", ["clinic", "sabbath-days", "eye-spy"])
@pytest.mark.parametrize("pace", ["moves", "phases"])
def test_the_stops_tell_every_event_once_and_end_on_the_game_as_it_is(name, pace):
    game = random_game(name, 5)
    stops = all_stops(game, game.seats[:1], pace)
    told: list[Event] = [event for stop in stops for event in stop.events]
    assert told == [event for node in game.timeline.current.line() for event in node.events]
    assert stops[-1].state.snapshot() == game.state.snapshot()


def test_a_challenge_ends_with_its_cards_still_laid():
    game = clinicplay.new_game("sabbath-days", seed=3)
    while game.state.round < 2:
        game.step("all-in")
    ends = {stop.when: stop.state for stop in all_stops(game)}
    sides = {phase: (ends[1, phase].doctor, ends[1, phase].sabbath) for phase in ("challenge", "damage")}
    assert [(len(side.laid), len(side.discards)) for side in sides["challenge"]] == [(3, 0), (3, 0)]
    assert [len(side.laid) for side in sides["damage"]] == [0, 0]


def test_cars_and_draws_get_no_stop_and_a_rivals_turn_gets_one():
    game = clinicplay.new_game("clinic", players=2, seed=3)
    while game.state.phase != "Patient Care":
        game.step("greedy")
    stops = all_stops(game, ["p1"])
    assert not [stop for stop in stops if all(event.rule.startswith("CAR-") for event in stop.events)]
    walking = [stop.deciders for stop in stops if stop.when.phase == "Move" and stop.deciders]
    assert [len(seats) > 1 for seats in walking if "p2" in seats] == [True]
    assert all(seats == ["p1"] for seats in walking if "p2" not in seats)


def test_at_the_pace_of_notes_nothing_else_is_a_stop():
    stops = all_stops(told_round(), (), "notes")
    assert [(stop.when.phase, stop.state.players["p1"].money) for stop in stops] == [
        ("Move", 10),
        ("Expenses", 14),
        ("Admin", 11),
    ]


def test_a_figure_by_phase_has_a_point_for_each_phase():
    (line,) = clinicplay.figure(told_round(), "money", by="phase").data
    assert list(line.y[-6:]) == [10, 18, 14, 11, 11, 11]
    assert line.x[-4] == "Round 1, Expenses"


@pytest.mark.parametrize(("name", "plot"), [("sabbath-days", "artifacts"), ("eye-spy", "distance")])
def test_the_doctor_who_games_have_figures_by_phase(name, plot):
    doctor, sabbath = clinicplay.figure(random_game(name, 5), plot, by="phase").data
    assert "Turn 1, Draw" in doctor.x and len(sabbath.y) == len(doctor.x) > 6


def test_a_figure_by_anything_else_is_refused():
    with pytest.raises(clinicplay.BadInput, match="phase"):
        clinicplay.figure(told_round(), "money", by="week")
    with pytest.raises(clinicplay.BadInput, match="no history"):
        clinicplay.figure(told_round().position(), by="phase")
