"""The widgets on a position, and the game picker, driven as a browser drives them."""

from itertools import combinations, pairwise

import networkx as nx
import pytest

import clinicplay
from clinicplay_widgets import BestPlan, ClinicEditor, ExpansionPicker, GamePicker, Routes
from page_driver import WidgetDriver
from small_clinics import START, WAITING

PATIENT = "disgruntled patient", WAITING


def clinic(**keys):
    people = {"a1": ["nurse"], "b1": ["white doctor"], WAITING: ["disgruntled patient", "white patient"]}
    usual = {"entrances": ["a1 south"], "tiles": START, "people": people, "expansions": ["disgruntled-patients"]}
    return clinicplay.new_position(**usual | keys)


def test_a_new_position_is_checked_under_todays_rules():
    assert clinic(rules={"time_per_step": 2}).destinations("white patient", WAITING)["b1"] == 4
    with pytest.raises(clinicplay.BadInput, match="BUILD-13"):
        clinic(entrances=["a3 north"])
    with pytest.raises(clinicplay.BadInput, match='Unknown key "tile"'):
        clinic(tile={})


def test_every_route_is_each_simple_path_at_half_its_time_less_those_it_meets():
    position = clinic(conveyors=["a1", "c1"])
    graph, found = position.graph(), {}
    for path in nx.all_simple_paths(graph, "a1 south", "b1"):
        # All pass the nurse on a1. The doctor on b1 is exempt.
        found[(WAITING, *path)] = sum(graph[a][b]["time"] for a, b in pairwise(path)) // 2, -1
    routes = position.routes(*PATIENT, "b1", every=True)
    assert {route.path: (route.time, route.popularity) for route in routes} == found and len(found) > 20
    assert routes[0] == position.routes(*PATIENT, "b1")[0]


def test_an_observer_finds_the_person_in_the_position_after_each_edit_and_undo():
    editor, heard = ClinicEditor(clinic(), ["pick", "people"], person=("nurse", "a1")), []
    editor.observe(lambda _: heard.append(editor.position.destinations(*editor.person)["b1"]), "position")
    view = WidgetDriver(editor)
    view.click("Move people")
    view.click_target("person:nurse@a1")
    view.click_target("a3")
    view.click("Undo")
    assert heard == [3, 1] and editor.position.file == editor.original.file
    editor.position = clinic(people={"outside": ["nurse"]})
    assert heard[2:] == [2] and editor.original is editor.position


def test_the_widget_lists_what_may_be_at_a_place_and_picks_another_when_its_person_goes():
    editor = ClinicEditor(clinic(), person=("nurse", "a1"))
    view = WidgetDriver(editor)
    view.click("Change the clinic")
    view.click_target("b2")
    view.click("Garden")
    view.click_target("a1")
    view.click("Take away: Nurse")
    assert editor.position.file.tiles["b2"] == "garden" and editor.person == ("white doctor", "b1")


def test_a_patient_who_is_moved_keeps_their_service():
    editor = ClinicEditor(clinic(), "people")
    view = WidgetDriver(editor)
    view.click_target(f"person:white-patient@{WAITING.replace(' ', '-')}")
    view.click_target("b2")
    assert editor.position.destinations("white patient", "b2") == {"b1": 1}


def test_a_conveyor_stop_is_moved_by_two_clicks_and_one_out_of_line_is_refused_with_its_rule():
    editor = ClinicEditor(clinic(conveyors=["a1", "c1"]), ["conveyors"])
    view = WidgetDriver(editor)
    view.click_target("c1")
    view.click_target("b1")
    assert editor.position.player.layout.conveyors == ("a1", "b1")
    view.click_target("d3")
    assert "BUILD" in view.notices and editor.position.player.layout.conveyors == ("a1", "b1")


def test_routes_say_why_a_place_is_no_destination_and_when_there_is_none():
    view = WidgetDriver(Routes(clinic(), *PATIENT))
    view.click_target("c1")
    assert "DIS-7" in view.notices and view.widget.route.path[-1] == "b1"
    full = clinic(people={"b1": ["white patient"] * 2, WAITING: ["disgruntled patient"]})
    assert "nowhere to go" in WidgetDriver(Routes(full, *PATIENT)).text
    with pytest.raises(clinicplay.BadInput, match="DIS-7"):
        Routes(clinic(), *PATIENT, "c1")


def test_any_mix_of_expansions_can_be_ticked_and_ticking_again_brings_the_people_back():
    people = {"a1": ["addict", "nurse", "nursing assistant"], WAITING: ["disgruntled patient"]}
    titles = {
        "clinic-addict": "Clinic Addict",
        "nursing-assistant": "Nursing Assistant",
        "disgruntled-patients": "Disgruntled Patients",
    }
    picker = ExpansionPicker(clinic(people=people, expansions=list(titles)), ["complaint_fee"])
    view = WidgetDriver(picker)
    view.fill("A complaint that is heard pays", 9)
    for size in range(4):
        for ticked in combinations(titles, size):
            for name, title in titles.items():
                view.fill(title, name in ticked)
            assert set(picker.position.file.expansions) == set(ticked)
            assert len(picker.position.player.people) == 1 + size
    view.fill("A complaint that is heard pays", "lots")
    assert "Not changed" in view.notices and picker.position.rules.complaint_fee == 9


def test_the_expenses_are_what_is_owed_even_if_it_cannot_be_paid():
    # Two salaries of $1, and three modules at $1.
    best = BestPlan(clinic(people={"b1": ["white doctor", "nurse"]}, money=0))
    assert WidgetDriver(best).text_of("[data-figure-of=expenses] b") == "$5"


def test_the_pickers_controls_name_its_game_even_after_a_bad_deal():
    picker = GamePicker()
    view = WidgetDriver(picker)
    view.fill("Game", "Eye Spy")
    view.fill("Deal", "-1")
    assert (picker.game.name, picker.game.seed) == ("eye-spy", 7) and "whole number" in view.notices
