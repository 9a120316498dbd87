"""Clinic's table, driven without a browser."""

from functools import partial
from pathlib import Path

import clinicplay
from clinicplay.clinic.positions.file import PositionFile
from clinicplay.solvers.clinic.care import best_care
from clinicplay_widgets import Board
from clinicplay_widgets.components.clinic_table import caring, moving
from page_driver import Driver, WidgetDriver

SCENES = Path(__file__).parent.parent / "data" / "scenes"


def scene(name):
    table = Driver("#clinic")
    table.fill("seed", 1)
    table.upload("Use a position file", f"{name}.toml", (SCENES / f"{name}.toml").read_text())
    assert "played on solo" in table.text
    table.click("Start the game")
    return table


def solo(*buttons, **query):
    table = Driver("#clinic?players=1" + "".join(f"&{key}={value}" for key, value in query.items()))
    table.fill("seed", 7)
    table.click("Start the game")
    table.click("Take the ready-made start")
    table.click_target(next(name for name in table.lit() if name not in ("bonus:garden", "bonus:parking")))
    for button in buttons:
        table.click(button)
    return table


def opened(game):
    table = Driver()
    table.app.open_game(game)
    table.go(f"#clinic?game={table.app.games.all()[0].id}")
    return table


def click(table, *targets):
    for target in targets:
        table.click_target(target)


def player(table):
    return table.page.controller.game.state.players["p1"]


def test_a_link_fills_the_form_and_the_form_has_the_last_word():
    table = Driver("#clinic?new=yes&players=3&expansions=clinic-addict,physiotherapist")
    table.fill("physiotherapist", False)
    table.fill("medical-capsules", True)
    table.fill("board p2", "3x3")
    table.click("Start the game")
    options = table.page.controller.game.options
    table.page.leave()
    assert (options.players, options.board, options.expansions) == (
        3,
        ("4x3", "3x3", "4x3"),
        ("clinic-addict", "medical-capsules"),
    )


def test_a_bad_position_is_refused_with_its_cause():
    table = Driver("#clinic")
    table.upload("Use a position file", "mine.toml", '[tiles]\na1 = "tretment room"')
    assert "treatment room" in table.notices
    assert "Players" in table.text


def test_only_an_unknown_price_is_starred_and_only_where_it_decides():
    table = solo("Build")
    assert "reconstruction" not in table.text
    assert "$5*" in table.text_of('[data-target="tile:helipad"]')
    assert "*" not in table.text_of('[data-target="tile:supply-room"], [data-target="doctor:1"]')
    assert "$3*" in table.text_of('[data-target="doctor:2"]')
    click(table, "tile:garden")
    assert table.html.select_one('[data-target="a2"]')["aria-label"].endswith("$1*")


def test_a_price_that_the_owner_has_entered_is_not_starred():
    game = clinicplay.new_game("clinic", players=1, rules={"helipad_price": 5}, seed=1)
    assert "*" not in opened(game).text_of('[data-target="tile:helipad"]')


def test_a_component_lights_its_spaces_priced_and_a_click_elsewhere_names_the_rule():
    table = solo("Build")
    click(table, "tile:treatment-room")
    lit = {thing["data-target"]: thing["aria-label"] for thing in table.html.select("[data-lit]")}
    assert lit["c1+1"].endswith("$3 idle")
    assert lit["a2"].endswith("$2 idle")
    assert "b2" not in lit
    for space, rule in (("b2", "BUILD-4"), ("b1+1", "BUILD-4"), ("d3", "BUILD-6")):
        click(table, space)
        assert rule in table.text_of(".toasts")
    click(table, "a2", "tile:supply-room", "a3")
    assert player(table).layout.working_rooms == {"b1": "psychiatry", "a2": "psychiatry"}


def test_a_car_is_parked_in_plain_sight_and_can_be_put_elsewhere():
    table = solo("Hire")
    click(table, "hire:nurse")
    assert "Car parked on the border" in table.text
    table.fill("Park and remove cars for me", False)
    table.click("Undo")
    click(table, "a1|a2")
    assert "CAR-2" in table.text_of(".toasts")
    click(table, "a2|a3")
    assert "a2|a3" in player(table).cars
    click(table, "doctor:3")
    assert "park the" in table.text_of(".prompt")


def test_a_stop_on_the_way_and_the_reason_that_move_cannot_end():
    table = scene("trouble")
    click(table, "person:nurse@a1", "a2")
    table.click("Stop on a2 (1 Time)")
    table.click("End Move")
    assert "MOVE-9" in table.text_of(".toasts")
    click(table, "a2", "b1", "b1")
    assert "3 Time so far" in table.text_of(".prompt")


def test_a_room_with_several_people_asks_who_and_a_wrong_room_names_its_rule():
    table = scene("trouble")
    click(table, "a1")
    table.click("Yellow doctor")
    click(table, "c1")
    table.click("Stop on c1")
    click(table, "person:red-patient@psychiatry-pre-admissions", "c2")
    assert "needs a hub next to it" in table.text_of(".cl-advice")


def test_the_outlook_says_what_a_treatment_lacks():
    table = scene("trouble")
    click(table, "person:red-patient@psychiatry-pre-admissions", "b1", "b1", "person:yellow-doctor@a1", "b1", "b1")
    assert "That takes 2 free nurses, and b1 has none." in table.text_of(".cl-left")


def test_the_outlook_counts_patients_who_look_alike():
    game = clinicplay.lesson_game("clinic.a-whole-round", 5)
    waiting = {"cardiology pre-admissions": ["orange patient", "orange patient"]}
    board = WidgetDriver(Board(game.edited("p1", add=waiting)))
    assert "Untreated: 2 orange patients in Cardiology pre-admissions." in board.text


def test_a_warning_is_no_ban():
    table = scene("trouble")
    table.click("End Move")
    assert "will go untreated and die" in table.text_of(".cl-warning")
    table.click("Go back")
    assert table.page.controller.game.state.phase == "Move"
    table.click("End Move")
    table.click("Do it anyway")
    assert table.page.controller.game.state.phase != "Move"


def test_the_proposal_can_be_changed():
    table = scene("addict")
    click(table, "person:addict@a1-south", "b1", "b1")
    table.click("End Move")
    assert "Treat as proposed ($13)" in table.text
    click(table, "person:addict@b1")
    assert "ADD-14" in table.text_of(".toasts")
    click(table, "person:white-patient@b1")
    table.click("Treat the white patient on b1 with a white doctor ($13)")
    assert "Cure the Addict on b1 with a yellow doctor" in table.text_of('[data-target="proposal"]')


def test_the_ledger_is_stepped_line_by_line():
    table = scene("capsules")
    table.click("End Move")
    table.click("Treat for the most now ($12)")
    assert table.text_of(".cl-ledger [aria-current]") == "Player 1 pays $1 to 1 nurse. PAY-2 rulebook −$1 has $26"
    table.click("Next line")
    assert table.text_of(".cl-ledger [aria-current]").endswith("−$3 has $23")
    table.fill("points", 1)
    table.click("Buy")
    assert "ADMIN-1" in table.text_of(".cl-ledger [aria-current]")
    assert "ADMIN-7" not in table.text_of(".cl-ledger")
    table.click("Show all lines")
    assert "ADMIN-7" in table.text_of(".cl-ledger")
    table.click("Close")
    table.click("Ledgers")
    assert "−$3 +1 Pop. has $20" in table.text_of(".cl-ledger")


def test_the_choice_of_action_is_covered_between_people():
    game = clinicplay.new_game("clinic", seed=1)
    while game.state.round == 0:
        game.play(game.legal_moves()[0])
    table = opened(game)
    table.click("show me")
    table.click("Hire")
    assert "Pass the device" in table.text
    table.click("show me")
    assert "Hire" not in table.text_of(".cl-players") + table.text_of(".log")


def test_the_clinic_is_shown_in_three_dimensions_on_request_with_the_route():
    table = scene("addict")
    assert not table.html.select('[data-figure="clinic in 3D"]')
    table.click("In 3D")
    click(table, "person:addict@a1-south", "b1")
    assert table.figure("clinic in 3D")["data"][-1]["hovertext"] == ["a1 south", "a1", "b1"]


def test_a_hint_shows_the_next_route_and_lasts_while_it_is_followed():
    table = scene("elder")
    table.click("Hint")
    table.wait()
    assert "It earns $18 for 3 Time" in table.text_of('[data-target="hint"]')
    table.click("Move to b1 (1 Time)")
    assert len(table.html.select('[data-target="hint"] li')) == 1
    table.click("Move as proposed")
    assert {figure.place for figure in player(table).people} == {"b1"}
    click(table, "person:orderly@b1", "c1", "c1")
    assert not table.html.select('[data-target="hint"]')


def test_the_planners_move_is_shown_first_and_undone_whole_and_any_walk_of_it_can_be_changed():
    table = playing({"outside": ["white doctor", "nurse"], "psychiatry pre-admissions": ["yellow patient"]})
    table.click("Move for me")
    table.wait()
    assert "It earns $12 for 6 Time" in table.text and not any(figure.moves for figure in player(table).people)
    table.click("Move as proposed (3 steps, $12)")
    table = table.refreshed()
    table.click("Undo")
    assert not any(figure.moves for figure in player(table).people)
    table.click("Redo")
    assert {figure.place for figure in player(table).people} == {"b1"}
    table.click("Change: Move the nurse")
    click(table, "a1", "a1")
    places = {figure.name: figure.place for figure in player(table).people}
    assert places == {"white-doctor": "b1", "nurse": "a1", "yellow-patient": "b1"}
    assert "5 Time so far" in table.text_of(".prompt")


def test_the_planner_leaves_a_person_where_the_player_put_them():
    table = playing({"outside": ["white doctor"], "psychiatry pre-admissions": ["white patient"]})
    click(table, "person:white-doctor@outside", "a1", "a1")
    table.click("Move for me")
    table.wait()
    assert player(table).people_in("a1")
    assert "If those who have moved stay put, it earns $0" in table.text


def test_any_moment_opens_in_the_movement_lab():
    table = scene("trouble")
    click(table, "person:nurse@a1", "a2", "a2")
    table.click("Movement lab")
    assert table.address.startswith("#movement-lab")
    assert table.html.select('[data-target="person:nurse@a2"]')


def test_draws_can_be_typed_in_from_an_empty_table():
    table = Driver("#clinic?players=2&expansions=medical-capsules")
    table.fill("dice", "manual")
    table.fill("player p2", "")
    table.click("Start the game")
    while "Leave it to the app" in table.text:
        table.click("Draw: red patient" if "Draw: red patient" in table.text else "Leave it to the app")
    assert "red patient" in table.html.find(attrs={"data-target": "queue:cardiology-1"})["aria-label"]


def playing(people, money=0, expansions=()):
    table = Driver("#clinic")
    tiles = {"a1": "psychiatry hub", "b1": "treatment room", "c1": "supply room"}
    content = {"entrances": ["a1 south"], "tiles": tiles, "people": people, "money": money, "expansions": expansions}
    table.upload("Use a position file", "mine.toml", PositionFile.of(content).text())
    table.click("Start the game")
    return table


def test_a_game_of_revision_1_still_dismisses_by_a_click():
    game = clinicplay.new_game("clinic", position=SCENES / "trouble.toml", revision=1, seed=1)
    table = opened(game)
    for button in ("End Move", "Do it anyway"):
        table.click(button)
    click(table, "person:yellow-doctor@a1")
    assert "dismisses the yellow doctor" in table.text


def test_care_that_is_not_proven_best_says_so(monkeypatch):
    people = {"b1": ["white doctor", "yellow doctor", "nurse", "white patient", "yellow patient"]}
    assert "Income, at best" in playing(people).text
    for module, name in ((caring, "proposed_care"), (moving, "best_care")):
        monkeypatch.setattr(module, name, partial(best_care, seconds=0))
    table = playing(people)
    assert "Income, at least" in table.text
    table.click("End Move")
    assert "better care may exist" in table.text


def test_admit_names_the_services_without_a_room():
    assert "You have no room for Cardiology." in solo("Admit Patients").text


def test_each_treatment_room_offers_its_bonus_supply_room():
    table = solo("Build")
    click(table, "tile:treatment-room", "a2")
    assert table.html.select_one('[data-target="a3"]')["aria-label"].endswith("$2 bonus")
    click(table, "a3", "tile:treatment-room", "a1+1", "b1+1")
    assert [player(table).layout.tiles[space] for space in ("a3", "b1+1")] == ["supply-room"] * 2


def test_cars_move_into_a_new_parking_tile_by_a_click_and_only_then():
    table = solo("Build")
    car = f"car:{player(table).cars[0]}"
    click(table, car)
    assert "CAR-4" in table.text_of(".toasts")
    click(table, "tile:parking", "b2")
    assert car in table.lit()
    click(table, car)
    assert "b2" in player(table).cars


def test_a_solo_goal_is_chosen_in_the_form_and_its_progress_shown():
    assert not Driver("#clinic?players=2").html.select("[name=goal]")
    table = solo("Hire", goal="four-nurses")
    nurses = sum(figure.name == "nurse" for figure in player(table).people)
    click(table, "hire:nurse")
    assert table.text_of('[data-target="goal"]') == f"Goal at least 4 nurses {nurses + 1} of 4 nurses"


def test_a_double_click_goes_unless_there_are_routes_to_choose_from():
    table = scene("trouble")
    click(table, "person:nurse@a1")
    table.click_target("b1", twice=True)
    assert player(table).people_in("b1")
    table = scene("disgruntled")
    click(table, "person:disgruntled-patient@psychiatry-pre-admissions")
    table.click_target("c1", twice=True)
    assert "2 Time, nobody met" in table.text_of(".prompt")


def test_the_admit_prompt_offers_the_pink_capsule():
    table = solo("Admit Patients", expansions="clinic-addict")
    assert "Buy the pink capsule for the hub on a1 ($5)" in table.text_of(".prompt")
    click(table, "pink-capsule")
    assert table.html.select_one('[data-target="pink-capsule"]')["aria-label"] == "The pink capsule, a1"


def test_the_massage_is_listed_before_the_cure_that_would_forfeit_it():
    table = playing({"b1": ["white doctor", "physiotherapist", "white patient"]}, expansions=["physiotherapist"])
    table.click("End Move")
    click(table, "person:white-patient@b1")
    assert table.text_of(".controls").startswith("Massage")
    table.click("Treat the white patient on b1")
    assert "This forfeits $5." in table.text_of(".cl-warning")


def test_a_patient_who_is_held_in_a_room_says_so():
    table = playing({"b1": ["white patient"], "a1": ["nurse"]})
    click(table, "person:white-patient@b1")
    assert "MOVE-12" in table.text_of(".cl-advice")
