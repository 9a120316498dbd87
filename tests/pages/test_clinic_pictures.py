"""What Clinic's pictures and plots show."""

from pathlib import Path

import pytest
from bs4 import BeautifulSoup

import clinicplay
from clinicplay.bots import bot_move
from clinicplay.clinic.expansions import BUILT_IN
from clinicplay.pictures import clinic as pictures
from clinicplay.pictures.clinic import Marks, ledger, plots, solid
from clinicplay.public.position import Position

DATA = Path(__file__).parent.parent / "data"
PATH = ("outside", "a1 south", "a1", "b1", "b1+1", "c1+1")


def soup(node):
    return BeautifulSoup(str(node), "html.parser")


def labels(node):
    return {thing["data-target"]: thing.get("aria-label") for thing in soup(node).select("[data-target]")}


@pytest.fixture(scope="module")
def position():
    return clinicplay.load_position(DATA / "scenes" / "two-floors.toml")


@pytest.fixture(scope="module")
def finished():
    """A whole game, with each seat's money, Time and Popularity as each round began."""
    game, totals = clinicplay.new_game("clinic", expansions=BUILT_IN, seed=5), {}
    while not game.is_over:
        now = {seat: (p.money, p.time, p.popularity) for seat, p in game.state.players.items()}
        totals.setdefault(game.state.round, now)
        game.play(bot_move(game, "random"))
    return game, totals


def test_a_plan_names_its_rooms_people_and_entrances(position):
    named = labels(position._repr_html_())
    assert named["c1+1"] == "c1+1, Neurology treatment room"
    assert named["b1"] == "b1, Psychiatry treatment room, with a conveyor stop"
    assert named["person:nurse@outside"] == "Nurse × 2, outside"
    assert named["person:yellow-patient@c1+1"] == "Yellow patient (Neurology), c1+1"
    assert named["d3-east"] == "Entrance d3 east"
    assert sum(name.startswith("car:") for name in named) == len(set(position.player.cars))


def test_a_room_that_does_not_work_says_why():
    html = soup(clinicplay.load_position(DATA / "scenes" / "trouble.toml")._repr_html_())
    assert "not working" in html.find(attrs={"data-target": "c2"}).get_text()
    assert "needs a hub next to it" in html.select_one(".cl-idle").get_text()


def test_marks_light_price_point_and_shade(position):
    marks = Marks(live=True, lit={"c2": "$2", "c3+1": "$3"}, pointed={"a1"}, heat={"a3": 1, "b3": 2.5})
    html = soup(pictures.clinic(position.state, "p1", marks))
    assert [thing["aria-label"] for thing in html.select("[data-lit]")] == ["c2, empty: $2", "c3+1, empty: $3"]
    assert [thing["data-target"] for thing in html.select("[data-marked]")] == ["a1"]
    assert sorted(tag.get_text() for tag in html.select(".cl-tag")) == ["$2", "$3", "1", "2.5"]


def test_a_route_is_drawn_on_each_floor_that_it_crosses(position):
    floors = soup(pictures.clinic(position.state, "p1", Marks(routes=[PATH]))).select("figure")
    assert [len(floor.select(".cl-way")) for floor in floors] == [2, 1]


@pytest.mark.parametrize("draw", [solid.clinic_3d, solid.graph_plot])
def test_a_route_in_three_dimensions(position, draw):
    (route,) = draw(position.player, PATH).select_traces({"name": "Route"})
    assert [round(x) for x in route.x] == [0, 0, 1, 1, 2]
    assert [round(z) for z in route.z] == [0, 0, 0, 1, 1]


def test_a_secret_action_is_drawn_for_its_owner_only():
    game = clinicplay.new_game("clinic", seed=1)
    while game.state.round == 0:
        game.play(game.legal_moves()[0])
    seat = game.to_move
    game.play("choose hire")
    assert "(Hire)" in soup(game.view(seat)._repr_html_()).select_one(".cl-players").get_text()
    assert "Hire" not in soup(game._repr_html_()).select_one(".cl-players").get_text()


def test_the_plots_agree_with_the_game_as_it_was(finished):
    game, totals = finished
    for index, what in enumerate(("money", "time", "popularity")):
        for seat, line in zip(game.seats, plots.course(game, what).data, strict=True):
            assert line.x == (0, 1, 2, 3, 4, 5, 6)
            assert list(line.y[:6]) == [totals[number][seat][index] for number in range(1, 7)]
            assert list(line.y[1:]) == list(game.rounds().query("seat == @seat")[what])


def test_the_sources_of_a_score_are_all_named_and_add_up(finished):
    game, _ = finished
    for seat, bars in zip(game.seats, plots.scores(game.view()).data, strict=True):
        assert sum(bars.x) == game.scores[seat]
        assert "Earlier play" not in bars.y


def test_what_a_position_began_with_and_an_edit_are_sources_of_their_own(position):
    began = Position(position.file.model_copy(update={"popularity": 9}), position.rules)
    game = clinicplay.new_game("clinic", position=began, seed=1).edited("p1", popularity=12)
    sources = plots.score_sources(game.view(), "p1")
    assert (sources["Earlier play"], sources["Edits"]) == (9, 3)


def test_a_ledger_of_a_position_has_its_own_round():
    game = clinicplay.new_game("clinic", position=DATA / "scenes" / "capsules.toml", seed=1)
    for move in ("done", "give-capsule b1 yellow-patient", f"remove-car {game.state.players['p1'].cars[0]}", "done"):
        game.play(move)
    lines = [(entry.phase, entry.event.changes["money"]) for entry in ledger.entries(game.view(), 2, "p1")]
    assert lines == [("Patient Care", 12), ("Expenses", -1), ("Expenses", -3)]
    assert plots.standings(game, "money") == {"p1": {1: 15, 2: 23}}


def test_names_stay_text(finished):
    game, name = finished[0], "<b onclick=x>%{y}"
    assert soup(pictures.players(game.state, {"p1": name})).find("b", string=name)
    assert not soup(pictures.tracks(game.state, {"p1": name})).select("[onclick]")
    named = game.copy()
    named.names = {"p1": name}
    assert "<b" not in plots.course(named, "time").data[0].name
