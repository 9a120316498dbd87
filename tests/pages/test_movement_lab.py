import json
import random
import tomllib
from pathlib import Path

import pytest

import clinicplay
from cafe import Cafe
from clinicplay import extend
from clinicplay.clinic.expansions.registry import unregister
from clinicplay.clinic.positions.file import PositionFile, position_of
from clinicplay.clinic.positions.samples import samples
from clinicplay.clinic.rules.legs import legs_of, route_refusal
from clinicplay.clinic.rules.routes import routes_to
from clinicplay.clinic.settings.complete import ClinicRules
from clinicplay.public.position import Position
from page_driver import Driver

POSITIONS = Path(__file__).parents[1] / "data" / "positions"
HURRIER = "person:disgruntled-patient@psychiatry-pre-admissions"


def lab(sample=None, tab="routes"):
    return Driver(f"#movement-lab?tab={tab}" + (f"&sample={sample}" if sample else ""))


def downloaded(page):
    page.click("Download")
    return tomllib.loads(page.downloads[-1][1])


def click_all(page, *targets):
    for target in targets:
        page.click_target(target)


def put(page, piece, *places):
    for place in places:
        page.click_target(place)
        if not any(name.startswith(piece) for name in offered(page)):
            page.click("Something else")
        page.click(next(name for name in offered(page) if name.startswith(piece)))


def take(page, piece, place):
    page.click_target(place)
    page.click(f"Take away: {piece}")


def offered(page):
    return [button["aria-label"] for button in page.html.select(".choices button")]


@pytest.mark.parametrize("name", samples())
def test_a_sample_opens_on_every_tab_and_can_be_played_on(name):
    page = lab(name)
    for tab in ("Draw", "Best plan", "What if I built this?", "Totals", "Routes"):
        page.click(tab)
        assert samples()[name].title in page.text and not page.notices
    page.click("Play on from here")
    assert page.address.startswith("#clinic?game=") and not page.notices


@pytest.mark.parametrize("name", samples())
def test_the_legs_of_every_route_add_up_to_its_time_and_to_those_met(name):
    position = Position(PositionFile.parse(samples()[name].text), ClinicRules(time_per_step=2))
    state, player = position.state, position.player
    trips = [(f, end) for f in player.people for end in player.layout.walkable]
    routes = [
        (f, r) for f, end in trips if not route_refusal(state, player, f, end) for r in routes_to(state, player, f, end)
    ]
    assert len(routes) > 20
    for figure, route in routes:
        legs = legs_of(state, player, figure, route)
        assert sum(leg.time for leg in legs) == route.ordinary_time
        assert tuple(person for leg in legs for person in leg.met) == route.met


def test_stepping_counts_the_step_in_and_not_the_rides():
    page = lab("conveyors")
    click_all(page, "person:orange-patient@cardiology-pre-admissions", "c3")
    rules = [line.get_text().split()[0] for line in page.html.select("ol.lines .citation")]
    assert rules == ["MOVE-4", "MOVE-5", "MOVE-6", "MOVE-6"]
    for place, time in [("a1 south", 0), ("a1", 1), ("c1", 1), ("c3", 1)]:
        page.click("Step")
        assert f"On {place}: {time} of 1 Time" in page.text
    assert "can't stay in a supply room" in page.text_of(".making .notice")
    route = next(trace for trace in page.figure("graph")["data"] if trace.get("name") == "Route")
    assert route["hovertext"] == ["a1 south", "a1", "c1", "c3"]


def test_a_disgruntled_patients_routes_are_compared_and_spelled_out():
    page = lab("disgruntled")
    click_all(page, HURRIER, "c1")
    assert page.text_of("[data-route] b") == "1 Time, −2 Popularity 2 Time, 0 Popularity"
    for line in ("3 Time halved, rounded down, is 1", "Meets the white doctor on b1", "Meets the nurse on b1"):
        assert line in page.text
    page.click("2 Time, 0 Popularity")
    assert "5 Time halved, rounded down, is 2" in page.text and "Meets the nurse on" not in page.text
    assert "The nurse at its destination costs nothing" in page.text


def test_moves_that_are_made_clear_the_way_and_add_up():
    page = lab("disgruntled")
    for who in ("nurse", "white-doctor"):
        click_all(page, f"person:{who}@b1", "b2")
        page.click("Stop there for now")
    click_all(page, HURRIER, "c1")
    page.click("Make this move")
    assert page.text_of(".sum") == "3 Time"
    assert "It can’t end yet" in page.text
    page.click("Take back a move")
    assert page.text_of(".sum") == "2 Time"


@pytest.mark.parametrize(
    ("sample", "who", "end", "rule"),
    [
        ("disgruntled", HURRIER, "b1", "DIS-7"),
        ("complaint", "person:disgruntled-patient@b1-south", "a2", "DIS-6"),
        ("disgruntled", "person:nurse@b1", "a1-west", "MOVE-9"),
    ],
)
def test_a_destination_that_is_out_of_the_question_names_its_rule(sample, who, end, rule):
    page = lab(sample)
    click_all(page, who, end)
    assert rule in page.notices


def test_a_position_is_drawn_by_clicks_and_downloads_as_drawn():
    page = lab()
    page.click("New")
    put(page, "Psychiatry hub", "a1")
    put(page, "Treatment room", "b1")
    put(page, "Supply room", "c1")
    put(page, "Helipad", "c1+1")
    put(page, "Entrance", "a1-south")
    put(page, "Conveyor", "a1")
    page.click_target("c1")
    put(page, "Conveyor", "b1")
    put(page, "Yellow patient", "b1", "cardiology-pre-admissions")
    put(page, "Nurse", "outside")
    put(page, "Addict", "a1-south")
    put(page, "Lively Elder", "b1")
    put(page, "Extinguishers", "b2")
    page.fill("The Addict's cubes", "Red + white")
    page.fill("Pink capsule", "On a1")
    page.fill("Holds a blue capsule", True)
    page.fill("Time spaces with a blue capsule", "20, 15")
    page.fill("Medical Capsules", True)
    page.click("More: Capsules held: red")
    page.fill("Round", 5)
    assert downloaded(page.refreshed()) == {
        "format": 1,
        "board": "4x3",
        "expansions": ["little-blue-pills", "clinic-addict", "medical-capsules"],
        "round": 5,
        "entrances": ["a1 south"],
        "conveyors": ["a1", "c1", "b1"],
        "tiles": {"a1": "psychiatry hub", "b1": "treatment room", "c1": "supply room", "c1+1": "helipad"},
        "people": {
            "b1": ["yellow patient", "lively elder"],
            "cardiology pre-admissions": ["yellow patient"],
            "outside": ["nurse"],
            "a1 south": ["addict"],
        },
        "extinguishers": ["b2"],
        "addiction": ["red", "white"],
        "pink_capsule": "a1",
        "blue_capsule": True,
        "time_capsules": [15, 20],
        "capsules": ["red"],
    }
    page.fill("Little Blue Pills", False)
    assert downloaded(page)["people"]["b1"] == ["yellow patient"] and "blue_capsule" not in downloaded(page)


@pytest.mark.parametrize(
    ("piece", "places", "rule"),
    [
        ("Treatment room", ["b1+1"], "BUILD-4"),
        ("Helipad", ["d3"], "BUILD-14"),
        ("Conveyor", ["d1"], "goes on a module"),
        ("Orderly", ["a1"], "ROOM-5"),
        ("Entrance", ["d1-south"], "BUILD-13"),
        ("Red patient", ["a1"], "MOVE-8"),
        ("Red doctor", ["c1"], "ROOM-6"),
    ],
)
def test_a_click_that_cannot_stand_says_why_and_changes_nothing(piece, places, rule):
    page = lab(tab="draw")
    before = downloaded(page)
    put(page, piece, *places)
    assert rule in page.notices
    assert downloaded(page) == before


def test_a_place_lists_only_what_the_rules_allow_there():
    page, patients = lab(tab="draw"), ["White patient", "Yellow patient", "Orange patient", "Red patient"]
    page.click_target("c1+1")
    # Above the supply room: no second one, no garden and no parking. A hub is the first on its floor.
    assert {"Treatment room", "Helipad", "Cardiology hub"} < set(offered(page))
    assert not {"Supply room", "Garden", "Parking tile", "Nurse"} & set(offered(page))
    page.click_target("cardiology-pre-admissions")
    assert offered(page) == patients
    page.click_target("a1")
    doctors = [name.replace("patient", "doctor") for name in patients]
    assert offered(page) == [*doctors, "Nurse", "Entrance a1 west", "Conveyor"]


def test_a_person_and_a_car_are_moved_by_two_taps_and_the_cars_stay_when_someone_comes():
    page = lab(tab="draw")
    click_all(page, "person:nurse@outside", "b1")
    assert downloaded(page)["people"]["b1"] == ["nurse"] and "mid_move" not in downloaded(page)
    click_all(page, "person:nurse@b1", "d3")
    assert "MOVE-9" in page.notices
    page.click("Cancel")
    click_all(page, page.html.select_one("[data-target^=car]")["data-target"], "a2-west")
    parked = downloaded(page)["cars"]
    put(page, "Nurse", "outside")
    assert "a2 west" in parked and set(parked) < set(downloaded(page)["cars"])


def test_ticking_nursing_assistant_brings_the_assistant_and_a_clinic_without_one_is_warned():
    page = lab(tab="draw")
    page.fill("Nursing Assistant", True)
    assert downloaded(page)["people"]["a1 south"] == ["nursing assistant"] and "bill is short" not in page.text
    take(page, "Nursing Assistant", "a1-south")
    page.click("Totals")
    assert "bill is short" in page.text
    page.click("Add the Nursing Assistant")
    assert "bill is short" not in page.text


def test_a_returning_disgruntled_patients_entrance_is_offered_lit_and_marked():
    page, returning = lab("complaint", "draw"), "person:disgruntled-patient@b1-south"
    page.click_target("b1-south")
    assert "Disgruntled Patient" in offered(page) and "White patient" not in offered(page)
    click_all(page, returning, "outside", "person:disgruntled-patient@outside")
    assert "b1-south" in page.lit()
    page.click_target("b1-south")
    page.click("Routes")
    page.click_target(returning)
    assert page.html.select_one("[data-target=b1-south][data-picked]")


def test_a_smaller_board_names_what_is_in_the_way():
    page = lab("disgruntled", "draw")
    page.fill("Board", "3x3")
    assert "no d1 or d2" in page.notices


def test_erasing_is_undone_and_redone_and_undo_outlives_a_refresh():
    page = lab(tab="draw")
    take(page, "Garden", "b2")
    take(page, "Nurse", "person:nurse@outside")
    take(page, "Entrance", "a1")
    assert "MOVE-4" in page.notices
    page.click("Undo")
    assert downloaded(page)["people"]["outside"] == ["white doctor", "nurse"]
    page.click("Redo")
    assert downloaded(page)["people"]["outside"] == ["white doctor"] and "b2" not in downloaded(page)["tiles"]
    page = page.refreshed()
    page.click("Undo")
    page.click("Undo")
    assert downloaded(page)["tiles"]["b2"] == "garden"


def test_a_second_tab_does_not_overwrite_the_first_ones_drawing():
    first = lab(tab="draw")
    second = Driver("#movement-lab?tab=draw", first.storage)
    put(first, "Triage", "d3")
    put(second, "Garden", "a3")
    later = second.refreshed()
    later.click("Undo")
    later.click("Undo")
    assert downloaded(later)["tiles"]["d3"] == "triage"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('[tiles]\na1 = "gardn"', 'Did you mean "garden"'),
        (b"\x89PNG\0\0", "not a text file"),
        ("a = ", "not valid TOML"),
    ],
)
def test_a_failed_upload_loses_nothing(content, cause):
    page = lab("disgruntled")
    click_all(page, HURRIER, "c1")
    before = page.text
    page.upload("Open a file", "mine.toml", content)
    assert "mine.toml" in page.notices and cause in page.notices
    assert page.text == before


def test_an_uploaded_positions_totals_and_plan_are_the_expected_ones():
    expected = json.loads((POSITIONS / "expected.json").read_text())["plan-1.toml"]
    check, plan = expected["check"], expected["plan"]
    page = lab(tab="totals")
    page.upload("Open a file", "<b>plan.toml", (POSITIONS / "plan-1.toml").read_text())
    assert page.text_of(".about b") == "<b>plan"
    bill = check["salaries"] + check["upkeep"]
    assert page.text_of(".sum") == f"3 working rooms, 2 buildings ${bill} in all Final score {check['final_score']}"
    page.click("Best plan")
    page.fill("Goal", "income")
    page.click("Find the best plan")
    page.wait()
    assert f"${plan['income']} of income, {plan['time']} Time" in page.text and "Proven best" in page.text
    page.click("Step")
    assert "Step 1 of" in page.text and page.html.select(".floors .event")
    page.click("End")
    assert "End Patient Care." in page.text_of(".prompt")


def test_changing_a_weight_changes_the_plan():
    page = lab(tab="plan")
    page.fill("Goal", "worth")
    page.click("Find the best plan")
    page.wait()
    assert "$14 of income, 6 Time" in page.text
    page.click("Weights")
    page.fill("Planner: weight of Time", 1000)
    assert "of income" not in page.text_of(".side")
    page.click("Find the best plan")
    page.wait()
    assert "$0 of income, 2 Time" in page.text


def test_the_best_site_is_ranked_first_and_can_be_built():
    page = lab(tab="builds")
    page.click("Rank the sites")
    page.wait()
    # Three people each save a step, at a third of a Popularity a step.
    assert page.text_of(".sites li:first-child > :is(span, b)").endswith("$14 for 3 Time. +1")
    page.click("Garden")
    page.click("Entrance")
    assert page.html.select_one("[data-target=b1-south]")["aria-label"].endswith(": +1")
    page.click("Build: An entrance on b1 south")
    assert downloaded(page)["entrances"] == ["a1 south", "b1 south"]


def test_the_expert_sees_a_use_for_a_laboratory_that_no_round_shows():
    page = lab(tab="builds")
    page.fill("Try", "all")
    gains = {}
    for horizon in ("game", "expert"):
        page.fill("Gain over", horizon)
        page.click("Rank the sites")
        page.wait()
        page.fill("Show", "laboratory")
        gains[horizon] = ": +" in page.html.select_one('[data-target="b1+1"]')["aria-label"]
    assert gains == {"game": False, "expert": True}


def test_a_moment_of_a_game_is_handed_over():
    game = clinicplay.new_game("clinic", players=2, expansions=["clinic-addict"], seed=3)
    choose = random.Random(1).choice
    while game.state.phase != "Move":
        game.play(choose(game.legal_moves()))
    page, text = lab(tab="draw"), position_of(game.state, game.to_move).text()
    page.go(f"#clinic?game={page.app.games.add(game)}")
    page.click("Movement lab")
    assert "From the table" in page.text
    assert downloaded(page) == tomllib.loads(text)


def test_a_position_that_a_new_rule_set_forbids_is_kept():
    page = lab("complaint")
    page.storage["rules"] = json.dumps({"rounds": 2})
    page.go("#movement-lab")
    assert "can’t stand under your rule set" in page.text
    assert downloaded(page)["round"] == 4


@pytest.mark.parametrize("kept", ["7", '[["a"], 3, [1, 2]]', "{"])
def test_spoilt_storage_opens_the_first_sample(kept):
    assert "A first round" in Driver("#movement-lab", {"movement-lab": kept}).text


RELEASE_1 = """
entrances = ["a1 south", "a3 north"]
[tiles]
a1 = "psychiatry hub"
a3 = "cardiology hub"
b3 = "triage"
"""


def test_a_position_of_release_1_names_the_rule_that_it_breaks_and_no_other_can_be_drawn():
    page = lab(tab="draw")
    page.upload("Open a file", "old.toml", RELEASE_1)
    assert "BUILD-13" in page.text_of(".breaks")
    put(page, "Garden", "d1")
    assert downloaded(page)["tiles"]["d1"] == "garden"
    put(page, "Entrance", "b3-north")
    assert "BUILD-13" in page.notices and len(downloaded(page)["entrances"]) == 2
    take(page, "Entrance", "a3-north")
    assert not page.html.select(".breaks")


def test_a_patient_who_is_in_a_room_is_told_that_it_stays():
    page = lab(tab="draw")
    put(page, "Red patient", "b1")
    page.click("Routes")
    page.click_target("person:red-patient@b1")
    assert "MOVE-12" in page.text_of(".prompt")


def test_the_goal_the_answers_and_the_moves_made_outlive_a_reload_but_not_a_change():
    page = lab()
    click_all(page, "person:nurse@outside", "b1")
    page.click("Make this move")
    page.click("Best plan")
    page.fill("Goal", "income")
    page.click("Find the best plan")
    page.wait()
    page.click("What if I built this?")
    page.fill("Gain over", "game")
    page.click("Rank the sites")
    page.wait()
    ranking = page.text_of(".side")
    page = page.refreshed()
    assert page.text_of(".side") == ranking and "sites tried" in ranking
    page.click("Best plan")
    assert "$14 of income, 6 Time" in page.text and "The plan’s worth" not in str(page.html)
    page.click("Routes")
    assert page.text_of(".sum") == "2 Time"
    page.click("Draw")
    put(page, "Garden", "d3")
    page = page.refreshed()
    page.click("Best plan")
    assert "of income, 6" not in page.text


def test_a_number_that_is_typed_digit_by_digit_is_one_step_of_undo_and_a_bad_one_stays_refused():
    page = lab(tab="draw")
    for typed in ("1", "12", "123"):
        page.fill("Money", typed)
    page.fill("Round", "2.5")
    page.fill("Popularity", 4)
    assert "Round must be a whole number" in page.notices and downloaded(page)["money"] == 123
    page.click("Undo")
    page.click("Undo")
    assert downloaded(page).get("money") not in (1, 12, 123)


def test_zombies_step_first_and_blood_is_carried():
    page = lab(tab="draw")
    put(page, "Zombie", "c2")
    page.fill("Blood Transfusion", True)
    put(page, "Blood tokens", "a1", "a1")
    take(page, "Blood tokens", "a1")
    assert downloaded(page)["blood"] == ["a1"]
    page.click("Routes")
    page.click("Move the zombie from c2 to d2")
    click_all(page, "person:nurse@outside", "d2")
    assert "ZMB-5" in page.notices
    page.click_target("b1")
    page.click("Have the nurse from outside carry the blood on a1 to b1")
    assert page.text_of(".sum") == "2 Time"


def test_an_expansion_from_a_cell_is_drawn_from_its_declarations_and_planned_without_proof(request):
    extend.register(Cafe)
    request.addfinalizer(lambda: unregister("cafe"))
    page = lab(tab="draw")
    put(page, "Barista", "outside")
    put(page, "Lounge", "a2")
    put(page, "Coffee machines", "a1")
    page.fill("Beans", 1)
    drawn = downloaded(page)
    assert (drawn["tiles"]["a2"], drawn["coffee_machines"], drawn["beans"]) == ("lounge", ["a1"], 1)
    page.fill("Beans", 100)
    assert "Beans" in page.notices
    page.fill("Beans", 1)
    page.click("Best plan")
    page.click("Find the best plan")
    page.wait()
    assert "Serve coffee" in page.text_of(".plan-steps") and "no model of Café" in page.text
