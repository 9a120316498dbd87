import json
import random

import pytest

import clinicplay
from cafe import Cafe
from clinicplay import extend
from clinicplay.clinic.expansions.registry import unregister
from clinicplay.clinic.positions.described import Room, Sketch, walk_name
from clinicplay.clinic.positions.file import PositionFile
from clinicplay.clinic.settings.complete import ClinicRules
from clinicplay.core.moves import Move
from clinicplay.public.position import Position
from clinicplay.solvers.clinic.business import Choices, do_business
from clinicplay.solvers.clinic.care import best_care
from page_driver import Driver, words


def business(*expansions, **rooms):
    """Rooms are given as `A="white patient, nurse"`."""
    page = Driver("#business")
    for title in expansions:
        page.fill(title, True)
    for index, (letter, people) in enumerate(rooms.items()):
        if index:
            page.click("+ Add a room")
        for person in filter(None, people.split(", ")):
            page.click(f"Add {person} in room {letter}")
    return page


def summary(page):
    page.wait()
    return page.text_of(".summary b")


def rules_cited(page):
    page.wait()
    return [citation.get_text().split()[0] for citation in page.html.select("#account .lines .citation")]


def test_a_base_game_round_is_worked_out_line_by_line():
    page = business(A="orange patient, yellow doctor, nurse")
    page.click("More: Gardens beside room A")
    page.click("More: Orderlies in supply rooms")
    page.fill("Savings", 5)
    # $20 + $2. Salaries 2 + 1 + 1; upkeep 3 modules + 1 garden - 3. The $17 left buys 5.
    assert summary(page) == "$22 $5 +5"
    assert rules_cited(page) == ["CARE-3", "CARE-4", "PAY-1", "PAY-2", "PAY-3", "PAY-5", "PAY-4", "POP-1"]
    assert "Savings afterwards $7" in page.text
    page.click("Fewer: Popularity to buy")
    assert summary(page) == "$22 $5 +4" and "Savings afterwards $10" in page.text
    assert summary(page.refreshed()) == "$22 $5 +4"


def test_an_untreated_patient_gets_the_reason_and_savings_buy_no_popularity():
    page = business(A="white patient, red doctor", B="red patient")
    page.fill("Savings", 50)
    assert summary(page) == "$0 $8 0"
    assert "A better doctor needs nurses too" in page.text and "No doctor is there" in page.text


def test_a_room_that_is_full_refuses_with_its_rule():
    page = business(A="white patient, white patient, red patient")
    assert "in room A can hold only 2 patients" in page.notices and "ROOM-1" in page.notices
    page.fill("Room A: type", "operating-room")
    assert "ROOM-2" in page.notices and len(page.html.select(".room .present button")) == 2


def test_haste_is_used_while_the_reserve_lasts():
    page = business("Disgruntled Patients", A="white patient, orange patient, nurse, yellow doctor")
    assert summary(page).startswith("$28 ")
    for _ in range(3):
        page.click("Fewer: Disgruntled Patients in reserve")
    assert summary(page).startswith("$20 ") and "DIS-12" not in rules_cited(page)


def test_the_assistants_rounds_are_those_of_the_rulebooks_example():
    """NA-X1a: every team is a nurse short, and the Assistant walks once."""
    team = "orange patient, white doctor, nurse"
    page = business("Nursing Assistant", A=f"{team}, {team}, Nursing Assistant", B="red patient, white doctor, nurse")
    page.fill("Room B: type", "operating-room")
    # Salaries 3 + 3 + 3 (NA-X2); upkeep 4 modules + 2 for the operation.
    assert summary(page) == "$72 $15 +19"
    assert "$72, for 2 Time" in page.text and "A guess" in page.text
    page.click("More: Steps from room A to room B")
    page.wait()
    assert "$72, for 3 Time" in page.text and "A guess" not in page.text


def test_an_elder_pays_as_in_the_example():
    """LBP-X2: one garden and one extinguisher."""
    page = business("Little Blue Pills", A="Lively Elder, nurse, orderly")
    page.click("More: Gardens beside room A")
    page.click("More: Extinguishers beside room A")
    assert "LBP-19" in rules_cited(page)
    page.fill("Holds a blue capsule", True)
    assert summary(page) == "$23 $6 +6"
    page.click("Fewer: Steps from room A out")
    page.wait()
    assert "$23, for 1 Time" in page.text


def test_the_addict_watches_a_massage_and_a_capsule_and_is_cured_when_he_can_be():
    expansions = "Clinic Addict", "The Physiotherapist", "Medical Capsules"
    page = business(*expansions, A="Addict, white patient, Physiotherapist, nurse")
    page.click("More: Capsules held: white")
    # $5 for the massage, $8 for the capsule, and his $5 for the capsule alone (INT-1).
    assert summary(page).startswith("$18 ")
    page.click("More: Players")
    assert summary(page).startswith("$13 ")
    page.click("Add white doctor in room A")
    page.click("Add white doctor in room A")
    page.fill("Pink capsule", "Fetched")
    assert "ADD-18" in rules_cited(page)


def test_a_player_may_choose_other_care():
    page = business(A="white patient, yellow patient, white doctor, nurse")
    assert summary(page).startswith("$12 ")
    page.click("Treat the white patient in room A")
    assert summary(page).startswith("$8 ")
    page.click("Back to the best care")
    page.wait()
    page.click("Treat nobody else")
    assert summary(page).startswith("$0 ")


def test_what_cannot_be_paid_costs_popularity_down_to_0_and_nobody_leaves():
    page = business(A="red doctor, nurse")
    page.fill("Savings", 2)
    # $5 of salaries and $3 of upkeep leave $6 owed.
    assert summary(page) == "$0 $2 −6"
    page.fill("Your Popularity now", 4)
    assert summary(page) == "$0 $2 −4"


def test_outpatients_pay_a_flat_fee_and_gardens_add_only_to_a_treatment_room():
    page = business(A="red patient, white doctor")
    page.click("More: Gardens beside room A")
    page.fill("Room A: type", "outpatient-services")
    assert summary(page).startswith("$6 ")


def test_choices_stay_through_a_correction_another_page_and_a_reload():
    page = business(A="white doctor", B="white patient, red patient, white doctor, nurse, nurse, nurse")
    page.wait()
    page.click("Treat the white patient in room B")
    page.wait()
    page.fill("Savings", 30)
    page.go("#rules?id=CARE-3")
    page.go("#business")
    page.click("Remove room A")
    assert summary(page).startswith("$8 ")
    page = page.refreshed()
    assert summary(page).startswith("$8 ")
    page.click("Remove white patient in room A")
    assert summary(page).startswith("$32 ") and "A choice of yours is left out" in page.text
    page.click("Add white patient in room A")
    assert summary(page).startswith("$8 ")


def test_a_refused_number_hides_the_totals_until_it_is_put_right():
    page = business(A="white patient, white doctor")
    page.fill("Savings", "6.5")
    page.click("More: Other modules")
    assert summary(page) == "" and "Savings must be a whole number" in page.notices
    page.fill("Savings", 6)
    assert summary(page) == "$8 $5 +1"


def test_a_listener_who_was_exempt_hears_the_complaint_or_costs_popularity():
    page = business("Disgruntled Patients", A="Disgruntled Patient, red patient, red doctor")
    page.click("Add nurse elsewhere")
    # $32 and $5, less $5 of salaries and $3 of upkeep, buys 9.
    assert summary(page) == "$37 $8 +9"
    page.click("More: Complaints that must be heard here")
    assert summary(page) == "$37 $8 +8" and "DIS-A4" in rules_cited(page)


def test_choices_that_take_different_nurses_say_whose():
    page = business("Disgruntled Patients", A="Disgruntled Patient, nurse", B="nurse")
    page.click("Add nurse elsewhere")
    page.wait()
    teams = ["1 nurse", "1 nurse from room B", "1 nurse from another module"]
    choices = [words(button) for button in page.html.select(".options .button")]
    assert choices == [f"Hear the complaint in room A with {team} ($5)" for team in teams]
    page.click(choices[1])
    page.wait()
    assert "The clinic hears the complaint in room A with 1 nurse from room B" in page.text


def test_clearing_keeps_the_expansions():
    page = business("Nursing Assistant", A="white patient, white doctor")
    page.click("Clear")
    assert summary(page) == "" and "Expansions: Nursing Assistant" in page.refreshed().text


def test_clearing_keeps_the_reserve_which_is_the_tables_and_not_the_capsules_which_are_the_clinics():
    page = business("Disgruntled Patients", "Medical Capsules", A="white patient")
    for _ in range(4):
        page.click("Fewer: Disgruntled Patients in reserve")
    page.click("More: Capsules held: white")
    page.click("Clear")
    page = page.refreshed()
    page.click("Add white patient in room A")
    page.click("Add nurse in room A")
    # Either haste or a capsule would earn $8.
    assert summary(page).startswith("$0 ")


def test_clearing_says_what_the_care_took_from_the_reserve():
    page = business("Disgruntled Patients", A="white patient, nurse")
    page.wait()
    page.click("Clear")
    assert "in reserve: still 4. If you gave that care, make it 3." in page.text_of(".foot")


@pytest.mark.parametrize(
    "take_away", [lambda page: page.click("Remove room A"), lambda page: page.fill("Disgruntled Patients", False)]
)
def test_what_goes_with_a_room_or_an_expansion_can_be_brought_back(take_away):
    page = business("Disgruntled Patients", A="Disgruntled Patient, nurse")
    take_away(page)
    page.click("Bring it back")
    assert summary(page).startswith("$5 ")


def reasons(page):
    page.wait()
    return [citation.get_text().split()[0] for citation in page.html.select(".untreated .citation")]


def test_every_reason_is_given_why_a_patient_is_untreated():
    page = business("Little Blue Pills", A="Lively Elder, white patient")
    page.wait()
    said = page.text_of(".untreated:-soup-contains('The Lively Elder in')")
    assert all(lack in said for lack in ("free nurse", "no free orderly", "blue capsule", "only patient")), said

    page = business("Clinic Addict", A="Addict, white doctor")
    page.fill("The Addict's cubes", "Red + white")
    page.wait()
    assert "takes 2 doctors, and room A has 1" in page.text and "pink capsule" in page.text_of(".untreated")


def test_each_way_of_treating_a_patient_has_its_own_reasons():
    page = business("Disgruntled Patients", "Medical Capsules", A="red patient, white doctor")
    for _ in range(4):
        page.click("Fewer: Disgruntled Patients in reserve")
    page.wait()
    usual, *others = [words(way) for way in page.html.select(".untreated ul")]
    (hasty,), (capsule,) = [way for way in others if "DIS-" in way], [way for way in others if "CAP-" in way]
    assert "3 free nurses" in usual
    assert "2 free nurses" in hasty and "reserve, which is empty" in hasty
    assert "1 free nurse" in capsule and "no red one" in capsule and "doctor" in capsule


def test_a_taken_doctor_and_the_missing_nurses_are_both_named():
    page = business(A="white patient, orange patient, white doctor")
    assert reasons(page) == ["CARE-1", "CARE-2"] and "is taken" in page.text and "2 free nurses" in page.text


def test_a_sketch_that_release_1_stored_opens_whole():
    room = {"kind": "treatment-room", "service": "psychiatry", "gardens": 0, "extinguishers": 0, "satellite_tv": False}
    stored = {
        "expansions": ["little-blue-pills", "clinic-addict", "disgruntled-patients", "medical-capsules"],
        **{"players": 2, "savings": 50, "elsewhere": [], "stocking_orderlies": 0, "other_modules": 2, "gardens": 0},
        "rooms": [
            room | {"people": ["lively-elder", "nurse", "orderly"], "extinguishers": 2, "satellite_tv": True},
            room | {"people": ["addict", "yellow-doctor"]},
            room | {"people": ["white-patient", "red-patient", "nurse", "nurse"]},
        ],
        **{"steps": {"room A to door": 3}, "blue_capsule": True, "addiction": ["yellow"], "pink_capsule": True},
        **{"reserve": 0, "capsules": ["red"]},
    }
    page = Driver("#business", {"business": json.dumps(stored)})
    # $18 + 2 x $3 + $3 for the Elder, and $32 by the capsule. With no reserve, the white patient gets no haste.
    assert summary(page).startswith("$59 ") and "ADD-17" in rules_cited(page) and "for 3 Time" in page.text


def test_the_base_boxs_examples():
    """BLD-X1, EXT-X1 and WRK-X1."""
    page = business("Blood Transfusion", A="orange patient, nurse")
    page.click("More: Gardens beside room A")
    page.click("More: Blood tokens in room A")
    assert summary(page).startswith("$22 ") and "Left untreated" not in page.text
    page = business("Extinguishers", A="white patient, white doctor")
    page.click("More: Extinguishers beside room A")
    assert summary(page).startswith("$11 ")
    page = business("Workaholic Doctors", A="workaholic doctor, yellow patient, yellow patient, yellow patient")
    page.click("More: Gardens beside room A")
    assert summary(page).startswith("$42 ")


def test_two_yellow_patients_left_alone_turn_and_a_zombie_in_a_laboratory_is_cured():
    page = business("Zombies in a Clinic", A="yellow patient, yellow patient", B="zombie")
    page.fill("Room B: type", "laboratory")
    page.click("Add white doctor in room B")
    assert summary(page).startswith("$32 ") and rules_cited(page)[0] == "ZMB-2"


def test_an_expansion_from_a_cell_gets_its_figure_its_keys_and_its_fitting(request):
    extend.register(Cafe)
    request.addfinalizer(lambda: unregister("cafe"))
    page = business("Café", A="red patient, Barista")
    page.click("More: Coffee machines beside room A")
    # Salary 2, upkeep 3.
    assert summary(page) == "$51 $5 +15"
    for _ in range(2):
        page.click("Fewer: Beans")
    assert summary(page).startswith("$0 ")


def test_clearing_can_be_taken_back_and_spoilt_storage_is_ignored():
    page = business(A="white patient, white doctor")
    page.click("Clear")
    assert summary(page) == ""
    page.click("Bring it back")
    assert summary(page) == "$8 $4 +1"
    for kept in ([1], {"expansions": ["chess"]}, {"rooms": [{"people": ["dalek"]}]}):
        assert "Nobody yet" in Driver("#business", {"business": json.dumps(kept)}).text


@pytest.mark.parametrize("seed", range(12))
def test_a_sketch_gives_the_account_of_the_same_clinic_drawn_in_full(seed):
    rng = random.Random(seed)

    def crowd(most):
        people = [f"{colour} {role}" for role in ("patient", "doctor") for colour in rng.sample(colours, most)]
        return people + ["nurse"] * rng.randint(0, 2)

    colours = ["white", "yellow", "orange", "red"]
    people = {"b1": crowd(2), "a2": crowd(1), "c1+1": crowd(1)[:2], "c1": ["orderly"]}
    people[rng.choice(["b1", "a2"])].append("nursing assistant")
    tiles = {"a1": "psychiatry hub", "b1": "treatment room", "c1": "supply room", "a2": "operating room"}
    tiles |= {"c1+1": "outpatient services", "b2": "garden", "a3": "garden"}
    expansions = ("disgruntled-patients", "nursing-assistant")
    content = {"tiles": tiles, "people": people, "entrances": ["a1 south"], "expansions": expansions, "money": 30}
    state = Position(PositionFile.of(content), ClinicRules()).state
    state.apply(Move(("done",)), [])
    for move in best_care(state).moves:
        state.apply(move, [])
    state.apply(state.legal_moves()[-1], [])
    player = state.players["p1"]

    rooms = [("b1", "treatment-room", 1), ("a2", "operating-room", 2), ("c1+1", "outpatient-services", 0)]
    sketch = Sketch(
        expansions=expansions,
        players=1,
        savings=30,
        rooms=tuple(Room(kind=kind, people=people[space], gardens=gardens) for space, kind, gardens in rooms),
        stocking_orderlies=1,
        gardens=2,
        steps={walk_name("room A", "room B"): 2},
    )
    account = do_business(sketch, ClinicRules(), Choices())
    assert (account.savings, account.time, account.points) == (player.money, player.time, player.popularity)


def test_a_search_that_is_cut_short_gives_legal_care_and_claims_no_more():
    team = ("orange-patient", "white-doctor", "nurse")
    rooms = (Room(people=team), Room(people=(*team, "addict")), Room(people=("white-patient", "physiotherapist")))
    expansions = ("nursing-assistant", "clinic-addict", "physiotherapist")
    sketch = Sketch(
        expansions=expansions, rooms=rooms, elsewhere=("nursing-assistant",), keys={"pink_capsule": "carried"}
    )
    hurried = do_business(sketch, ClinicRules(), Choices(), stop=lambda: True)
    # A massage, and two orange patients, one of them before the Addict.
    assert (hurried.is_best, hurried.income) == (False, 5 + 20 + 25)
    assert do_business(sketch, ClinicRules(), Choices()).is_best


def hiring(*boards):
    page = Driver("#physiotherapist")
    page.fill("Patients of expansions and other boxes", True)
    for _ in boards[2:]:
        page.click("More: Players")
    for number, (patients, popularity) in enumerate(boards, 1):
        for sort in patients.split():
            page.click(f"Add {sort} patient: Player {number}")
        page.fill(f"Popularity, for ties: Player {number}", popularity)
    return page


def test_equal_severity_goes_to_the_lower_popularity_and_an_owner_blocks_everyone():
    """PHY-X4."""
    page = hiring(("white orange", 7), ("red disgruntled", 5))
    assert "Player 2 may hire for $4" in page.text_of(".verdict") and "PHY-16" in page.text_of(".verdict")
    page.fill("Already has one: Player 2", True)
    assert "Nobody may hire" in page.refreshed().text_of(".verdict")


def test_the_other_boxes_patients_count():
    page = hiring(("baby", 0), ("red zombie elder", 9), ("critical unclassified", 0))
    assert "Player 2 may hire" in page.text_of(".verdict") and "Severity 4" in page.text_of(".verdict")
    page.click("Clear the patients")
    page.click("Bring them back")
    page.click("Remove baby patient: Player 1")
    assert "Player 1 may hire" in page.text_of(".verdict")


def test_a_full_tie_goes_to_the_later_turn():
    page = hiring(("yellow", 3), ("white white", 3))
    page.fill("Name of player 1", "<i>Ann")
    assert "Player 2 may hire" in page.text_of(".verdict")
    page.click("Earlier turn: Player 2")
    assert "<i>Ann may hire" in page.text_of(".verdict")


def test_a_lower_number_of_players_loses_no_entries():
    page = hiring(("red", 0), ("yellow", 0), ("white", 9))
    for _ in range(2):
        page.click("Fewer: Players")
    assert "Player 1 may hire" in page.text_of(".verdict") and "Not counted: Player 2 and Player 3" in page.text
    page = page.refreshed()
    for _ in range(2):
        page.click("More: Players")
    assert "Player 3 may hire" in page.text_of(".verdict") and "Severity 1" in page.text_of(".verdict")


def test_the_table_too_names_all_that_a_treatment_lacks():
    table = Driver("#clinic")
    tiles = {"a1": "psychiatry hub", "b1": "treatment room", "c1": "supply room"}
    people = {"b1": ["lively elder", "white patient", "white doctor"]}
    content = {"entrances": ["a1 south"], "tiles": tiles, "people": people, "money": 30}
    file = PositionFile.of(content | {"expansions": ["little-blue-pills"]})
    game = clinicplay.new_game("clinic", position=Position(file, ClinicRules()), seed=1)
    game.play("done")
    table.go(f"#clinic?game={table.app.games.add(game)}")
    table.click_target("person:lively-elder@b1")
    assert [table.notices.count(lack) for lack in ("free orderly", "free nurse", "blue capsule")] == [1, 1, 1]
