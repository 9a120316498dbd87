"""Business and Admin beside the box, held to the engine's own games and to bills worked by hand."""

from collections import defaultdict
from random import Random

import pytest
from test_my_table import a_round, draw_all, entered, put, summary

import clinicplay
from clinicplay.clinic.expansions import BUILT_IN
from clinicplay.clinic.rules.parking import CAR_VERBS
from clinicplay.pictures.clinic.ledger import entries
from clinicplay_widgets.components.editor.business import play_round_out
from clinicplay_widgets.components.editor.entered import Business, EnteredTable, Version
from page_driver import Driver

TEN = [expansion.name for expansion in BUILT_IN]
WARD = {"entrances": ["a1 south"], "tiles": {"a1": "psychiatry hub", "b1": "treatment room", "c1": "supply room"}}


def bills(game, number):
    lines = {seat: entries(game.view(), number, seat) for seat in game.seats}
    return {seat: [(e.phase, e.event.rule, e.event.changes) for e in lines[seat] if e.event.changes] for seat in lines}


def but_for_cars(game):
    content = game.table()
    return content | {"player": [entry | {"cars": None} for entry in content["player"]]}


def finish_round(game, luck):
    number, moves, game.dice = game.state.round, defaultdict(list), "manual"
    while not game.is_over and (game.state.round == number or game.to_move == "chance"):
        part = f"{game.to_move} {game.state.phase}"
        if game.to_move == "chance":
            game.play(move := luck.choice(game.legal_moves()))
        else:
            move = game.step("greedy")
        if move.verb not in CAR_VERBS:
            moves[part].append(str(move))
    game.dice = "auto"
    return dict(moves)


@pytest.mark.parametrize("seed", [*range(3), *(pytest.param(n, marks=pytest.mark.thorough) for n in range(3, 40))])
def test_each_round_of_a_game_gives_the_same_bills_and_table_beside_the_box(seed):
    luck = Random(seed)
    expansions = [name for name in TEN if luck.random() < 0.45]
    game = clinicplay.new_game("clinic", players=2 + seed % 3, expansions=expansions, seed=seed)
    while not game.is_over:
        while game.state.phase != "Move":
            game.step("greedy")
        number, content = game.state.round, game.table()
        business = Business(moves=finish_round(game, luck), planned=dict.fromkeys(game.seats, True))
        played = play_round_out(Version(content=content, business=business))
        assert (played.asking, played.business.moves) == ("", business.moves)
        assert bills(played.game, number) == bills(game, number) and played.game.scores == game.scores
        assert game.is_over or but_for_cars(played.game) == but_for_cars(game)


def in_business(expansion, *players, **keys):
    page = Driver("#home")
    content = {"game": "clinic", "round": 2, "expansions": [expansion], "player": list(players), **keys}
    EnteredTable(page.app.storage, "clinic", Version(content={})).begin(Version(content=content))
    page.go("#clinic?table=mine")
    page.click("Business")
    page.wait()
    return page


@pytest.mark.parametrize(("answer", "pays"), [("Take the blue capsule on Time 10", "$5"), ("Leave the blue", "$4")])
def test_a_time_that_is_typed_reaches_the_blue_capsule_once(answer, pays):
    page = in_business("little-blue-pills", {"time": 8}, {})
    page.fill("Time after Move of Player 1", 12)
    page.wait()
    page.click(answer)
    # A white doctor and three modules, and $1 to keep a capsule.
    assert summary(page)[0][2] == pays
    draw_all(page)
    page.click("Go on to round 3")
    page.click("Business")
    page.wait()
    page.fill("Time after Move of Player 1", 14)
    assert summary(page)[0][2] == pays and "Leave the blue" not in page.text


def test_zombies_that_are_placed_take_no_second_step():
    clinic = WARD | {"people": {"a1": ["white doctor"], "d3": ["zombie"]}}
    page = in_business("zombies", clinic, {})
    draw_all(page)
    page.click("Go on to round 3")
    assert entered(page)["player"][0]["people"]["d3"] == ["zombie"]


def test_a_listener_who_was_exempt_costs_popularity_after_all_if_nobody_hears():
    clinic = WARD | {"popularity": 5, "people": {"b1": ["white doctor", "disgruntled patient"]}}
    page = in_business("disgruntled-patients", clinic, {})
    page.click("More: Complaints that must be heard")
    page.wait()
    page.click("Choose the treatments of Player 1")
    page.wait()
    page.click("End Patient Care")
    assert summary(page)[0][5] == "4"


def test_the_calculator_is_told_of_a_listener_who_was_exempt_in_the_planners_move():
    people = {"b1": ["white doctor"], "psychiatry pre-admissions": ["disgruntled patient"]}
    page = in_business("disgruntled-patients", WARD | {"popularity": 5, "people": people}, {})
    assert "costs nothing, if it is heard there" in page.text
    page.go("#business")
    page.click("Fill from my table: Player 1")
    page.wait()
    page.click("Treat nobody else")
    page.wait()
    assert "loses 1 Popularity after all" in page.text


def test_a_bill_says_what_it_assumes():
    page = in_business("extinguishers", WARD | {"money": 9, "time": 2}, {})
    assert "Assumed: Player 1 has a white doctor on a1." in page.text_of('[aria-label="The bill of Player 1"]')
    assert "Assumed: Player 2 has $15" in page.text_of('[aria-label="The bill of Player 2"]')
    assert "You haven’t entered the university or the Notepad" in page.text


def test_what_is_paid_in_admin_is_in_the_summary():
    page = in_business("physiotherapist", {"money": 20, "popularity": 3}, {"money": 20, "popularity": 9})
    while page.wait() or (answer := page.html.select_one(".bills .piece-buttons button")):
        page._act(answer["data-click"])
    # A white doctor and three modules cost each $4, and one of them hires the Physiotherapist for $4.
    assert sorted((row[2], row[4]) for row in summary(page)) == [("$4", "$16"), ("$8", "$12")]


def test_a_slip_that_was_paid_for_is_refunded_and_an_older_thing_is_not():
    page = a_round()
    page.click("Business")
    draw_all(page)
    page.click("Go on to round 2")
    before = entered(page)
    slips = {"b2": "Garden", "outside": "Red doctor", "psychiatry-pre-admissions": "Red patient"}
    for place, thing in slips.items():
        put(page, place, thing)
    assert entered(page)["player"][0]["money"] == before["player"][0]["money"] - 5
    page = page.refreshed()
    page.click("Player 1")
    for place, thing in (slips | {"a1": "Entrance a1 south"}).items():
        put(page, place, f"Take away: {thing}")
    after = entered(page)
    assert after["player"][0]["money"] == before["player"][0]["money"]
    assert (after["university"], after["queues"]) == (before["university"], before["queues"])
