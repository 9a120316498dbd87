"""The rule finder, Game night and Print pages."""

import json

import pytest

from page_driver import Driver


def with_rules(**changes):
    tab = Driver()
    tab.app.rules.replace(changes)
    return tab


def titles(tab):
    return [heading.text for heading in tab.html.select(".module h2")]


def test_a_citation_opens_its_entry_with_provenance_readings_and_related_rules():
    tab = Driver("#rules?id=INT-1")
    assert "INT-1 ruling" in tab.text_of(".cited")
    assert "Other reading: A massage in the Addict's room earns his bonus too" in tab.text_of(".cited")
    assert "What a massage pays" in tab.text_of(".entry:not(.cited) h2")


def test_an_entry_links_to_the_lesson_that_shows_it():
    assert Driver("#rules?id=CARE-2").html.select('.cited a[href="#learn?lesson=clinic.patient-care"]')


def test_an_unknown_citation_says_so():
    assert "There is no rule DIS-99." in Driver("#rules?id=DIS-99").text


def test_a_question_can_be_narrowed_to_one_game_and_survives_a_refresh():
    tab = Driver("#rules")
    tab.fill("Your question", "who wins a tie?")
    tab.click("Eye Spy")
    assert tab.refreshed().html.select_one(".entry h2").text == "A tied fight"


def test_an_answer_about_a_piece_gathers_its_rules_and_marks_only_the_price():
    tab = with_rules(garden_price=1)
    tab.go("#rules?q=what does a garden do")
    assert tab.html.select_one(".entry")["data-key"] == "CARE-4"
    assert tab.text_of(".piece dt") == "What it does What it costs Where it goes What it costs each round"
    costs = tab.text_of(".piece dd:nth-of-type(2)")
    assert "BUILD-15 rulebook" in costs
    assert "on the ground yours" in costs
    assert "for each floor assumed" in costs


def test_a_topic_lists_all_its_rules():
    tab = Driver("#rules")
    tab.click("Medical Capsules")
    assert [entry["data-key"] for entry in tab.html.select(".entry")] == [f"CAP-{n}" for n in range(1, 11)]


def test_an_entry_shows_the_house_rule_that_changes_it():
    tab = with_rules(hand_limit=7)
    tab.go("#rules?id=SD-8")
    assert "Your house rule. Hand limit: 7 (by default: 9)." in tab.text_of(".cited")


def test_game_night_draws_from_the_boxes_owned_and_keeps_the_draw():
    tab = Driver("#game-night")
    for box in ("The Extension", "2nd", "3rd", "4th", "6th", "Box not known"):
        tab.fill(box, False)
    tab.click("Draw")
    assert sorted(titles(tab)) == [
        "Blood Transfusion",
        "Extinguishers",
        "Workaholic Doctors",
        "Zombies in a Clinic",
    ]
    assert titles(tab.refreshed()) == titles(tab)
    assert len(tab.html.select(".module button[disabled]")) == 4
    tab.fill("Cards", 5)
    tab.click("Draw again")
    assert "only 4 to draw from" in tab.notices
    assert len(titles(tab)) == 4


def drawn_from(*boxes):
    tab = Driver("#game-night")
    for box in {"Base game", "The Extension", "2nd", "3rd", "4th", "5th", "6th", "Box not known"} - set(boxes):
        tab.fill(box, False)
    tab.click("Draw")
    return tab


def test_a_box_ticked_after_the_draw_joins_the_pile_and_a_rejected_card_stays_out():
    tab = drawn_from("Base game")
    tab.fill("4th", True)
    tab.click("Redraw Extinguishers")
    assert "The Basement" in titles(tab)
    assert len(tab.refreshed().html.select(".module button[disabled]")) == 4


def test_a_box_unticked_after_the_draw_has_its_cards_replaced_until_it_is_ticked_again():
    tab = drawn_from("Base game")
    before = titles(tab)
    tab.fill("3rd", True)
    tab.fill("Base game", False)
    assert sorted(titles(tab)) == ["Fire Trucks / Helicopter", "Triage"]
    assert "Zombies in a Clinic" in tab.text_of("main .notice")
    assert "zombie" not in tab.text_of(".printout")
    tab.fill("Base game", True)
    assert titles(tab) == before


def test_the_5th_extension_has_a_box_which_rules_out_its_cards():
    tab = Driver("#game-night")
    tab.fill("5th Extension", False)
    tab.upload("Use my own list", "ours.csv", "title,boxes\nGhosts,5th\nVirus,Extension\n")
    assert "from 1 card" in tab.text


def test_a_draw_that_release_1_kept_is_still_there():
    stored = {"missing_boxes": ["unknown"], "drawn": ["Fire Extinguishers", "Virus"], "pile": ["Triage"], "cards": 2}
    tab = Driver("#game-night", {"game-night": json.dumps(stored)})
    tab.click("Redraw Virus")
    assert titles(tab) == ["Extinguishers", "Triage"]


def test_the_cards_show_the_tables_pieces_and_the_interactions_that_they_bring():
    stored = {"drawn": ["Extinguishers", "Nursing Assistant"], "players": 3}
    tab = Driver("#game-night", {"game-night": json.dumps(stored)})
    assert "Fetch: 3 Nursing Assistants." in tab.text_of(".module")
    assert tab.text_of(".interactions .citation") == "EXT-A3 ruling EXT-A4 ruling"


def test_nothing_is_drawn_while_the_number_of_cards_is_refused():
    tab = Driver("#game-night")
    tab.click("Draw")
    before = titles(tab)
    tab.fill("Cards", "2.5")
    tab.click("Draw again")
    assert titles(tab) == before
    assert "whole number" in tab.notices


def test_game_night_warns_above_five_cards():
    tab = Driver("#game-night")
    tab.fill("Cards", 5)
    assert "advises" not in tab.text
    tab.fill("Cards", 6)
    assert "advises at most 5" in tab.text


def test_one_click_starts_a_game_with_the_playable_modules_and_the_house_rules():
    tab = with_rules(starting_money=20)
    tab.go("#game-night")
    tab.upload(
        "Use my own list", "ours.csv", "title;boxes\nVirus;Extension\nClinic Addict;6th\nNursing Assistant;6th\n"
    )
    tab.fill("Cards", 3)
    tab.fill("Players", 3)
    tab.click("Draw")
    opened = []
    tab.app.open_game = opened.append
    tab.click("Play it here")
    (game,) = opened
    assert (game.options.players, game.options.expansions) == (3, ("clinic-addict", "nursing-assistant"))
    assert game.rules.starting_money == 20


def test_a_faulty_list_is_refused_and_the_draw_is_kept():
    tab = Driver("#game-night")
    tab.click("Draw")
    before = titles(tab)
    tab.upload("Use my own list", "ours.csv", "title,boxes\nVirus,Base\nvirus,Base\n")
    assert 'ours.csv: line 3: "virus" is listed twice.' in tab.notices
    assert titles(tab) == before


def test_the_downloaded_list_can_be_uploaded_again():
    tab = Driver("#game-night")
    tab.click("Download ours")
    tab.upload("Use my own list", *tab.downloads[0])
    assert "36 cards" in tab.notices


@pytest.mark.parametrize("stored", [[1], {"players": 9}, {"card_list": "nonsense"}, {"drawn": ["Gone"]}])
def test_game_night_starts_afresh_from_damaged_storage(stored):
    tab = Driver("#game-night", {"game-night": json.dumps(stored)})
    tab.click("Draw")
    assert len(titles(tab)) == 4


def test_all_142_cards_are_printed_with_their_abilities_and_eye_spy_marks():
    tab = Driver("#print")
    cards = {card.select_one(".name").text: card for card in tab.html.select(".print-card")}
    assert len(tab.html.select(".print-card")) == 59 + 60 + 23
    assert len(tab.html.select(".print-card .eye")) == 2 * (49 + 1)
    assert "Take back a discarded creature" in cards["TARDIS Galley"].text
    assert "refuge: the Console Room" in cards["TARDIS Galley"].text
    assert "Card game only" in cards["The Jonah"].text
    tab.fill("Artifacts", False)
    assert "119 cards from the rulebook’s list, on 14 pages" in tab.refreshed().text


def test_the_printed_doctor_has_the_power_of_the_rule_set():
    tab = with_rules(doctor_power=6)
    tab.go("#print")
    assert tab.html.select_one(".print-card .power").text == "6"


def test_cards_are_printed_from_ones_own_list_until_it_is_put_away():
    tab = Driver("#print")
    own = "deck,name,power,kind\ndoctor,Me,5,leader\nsabbath,You,5,leader\nartifact,=Cup,,\n"
    tab.upload("Use a card list file", "own.csv", own)
    assert tab.refreshed().text_of(".name") == "Me You =Cup"
    tab.click("Back to the rulebook")
    assert "142 cards" in tab.text


def test_the_board_names_its_rooms_and_the_rolls_that_drive_a_pawn_off():
    tab = Driver("#print?sheet=board")
    assert len(tab.html.select(".board-page rect")) == 8
    assert "The Doctor 1+ 2+ 3+ 4+ 5+ 6+ 7+ 8+ 9+ 10+ Sabbath 10+ 9+ 8+" in tab.text


def test_without_house_rules_there_is_nothing_to_print():
    tab = Driver("#print?sheet=house-rules")
    assert "no house rules yet" in tab.text
    assert not tab.html.select("[data-print]")
