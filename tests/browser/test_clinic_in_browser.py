"""Clinic by clicks in Chromium. The sums follow from the default rules."""

import re

import pytest
from playwright.sync_api import expect

from clinic_clicks import WAITING, buttons, click, play_from, press, says, treat
from served import PHONE, settle


@pytest.mark.thorough
def test_a_round_by_clicks_then_a_refresh_then_bots_to_the_end(open_page):
    page = open_page("clinic")
    page.get_by_label("Played by").nth(1).select_option("")
    page.get_by_label("Seed").fill("7")
    press(page, "Start the game")

    # Player 2 is first, and takes the ready-made start. Player 1 lays out the same clinic by hand.
    press(page, "Take the ready-made start")
    click(page, "a1", "b1", "c1", "a1-south", "bonus:money", "bonus:yellow-doctor")

    def choose(second, first):
        press(page, "show me", second, "show me", first)

    choose("Hire", "Admit Patients")
    click(page, "hire:nurse")
    press(page, "End the Hire action")
    click(page, "admit:psychiatry")
    press(page, "End the Admit action")

    choose("Build", "Build")
    press(page, "End the Build action")
    click(page, "tile:supply-room", "c2")
    says(page, ".toasts", "BUILD-4")
    click(page, "tile:garden", "b2")
    press(page, "End the Build action")

    choose("Build", "Hire")
    press(page, "End the Build action", "End the Hire action")

    click(page, "person:yellow-doctor@outside", "a1", "a1", "person:nurse@outside", "a1", "a1")
    press(page, "End Move")
    click(page, f"person:white-patient@{WAITING}", "b1")
    says(page, ".cl-advice", "a1 south → a1 → b1")
    expect(page.locator(".cl-way")).to_have_count(2)
    press(page, "Move to b1 (2 Time)")
    page.locator('[data-target="person:white-doctor@outside"]').press("Enter")
    settle(page)
    click(page, "b1", "b1")
    press(page, "End Move", treat(10))

    # $15 + $5 bonus - $1 garden + $8 + $2 for the garden, less $1 salary and $4 upkeep, leaves $5 of income.
    says(page, ".cl-ledger", "pays $1 to 1 white doctor")
    press(page, "Next line")
    says(page, ".cl-ledger [aria-current]", "has $24")
    press(page, "Buy")
    says(page, ".phase-track", "Round 2")
    says(page, '[data-target="player:p1"]', "$21", "1 Popularity", "4 Time")

    before = page.locator(".board").inner_text()
    page.reload()
    expect(page.locator(".board")).to_have_text(before, use_inner_text=True)

    press(page, "Let the bot play", "Let it choose", "Skip to the end")
    expect(page.locator(".prompt")).to_contain_text("The game is over", timeout=120_000)
    says(page, ".cl-scores", "Bought with income", "★")
    page.get_by_role("button", name="In 3D").click()
    for figure in ("clinic in 3D", "Final scores by source"):
        page.locator(f'[data-figure="{figure}"]').scroll_into_view_if_needed()
        expect(page.locator(f'[data-figure="{figure}"] .main-svg').first).to_be_visible()


def test_a_solo_game_with_a_goal_is_played_to_its_title(open_page):
    page = open_page("clinic?players=1")
    page.get_by_label("Your goal").select_option("four-nurses")
    page.get_by_label("Seed").fill("7")
    press(page, "Start the game", "Take the ready-made start")
    click(page, "bonus:money")
    says(page, ".cl-goal", "at least 4 nurses", "0 of 4 nurses")

    def go_on(*labels):
        """With those of the buttons that the table stops at."""
        for label in labels:
            for shown in (label, "Do it anyway"):
                if buttons(page, shown).count():
                    press(page, shown)

    for number in range(1, 7):
        press(page, "Admit Patients")
        click(page, "admit:psychiatry")
        go_on("End the Admit", "Hire")
        if number <= 4:
            click(page, "hire:nurse")
        go_on("End the Hire", "Build", "End the Build", "Move for me")
        expect(page.get_by_text("Planning…")).to_have_count(0)
        go_on("Move as proposed", "End Move", "Treat as proposed", "End Patient Care", "Buy")

    says(page, ".prompt", "The game is over")
    says(page, ".cl-goal", "✓ 4 of 4 nurses")
    score = int(re.search(r"\d+", page.locator(".cl-scores tfoot").inner_text())[0])
    expect(page.locator(".cl-title")).to_have_text("Orderly" if score <= 20 else "Nurse")


@pytest.mark.thorough
def test_an_elder_the_addict_and_a_disgruntled_patient(open_page):
    page = open_page("clinic")
    play_from(page, "elder")
    click(page, f"person:lively-elder@{WAITING}", "b1", "b1", "person:orderly@c1", "b1", "b1")
    press(page, "End Move")
    click(page, "time-capsule:10", "person:lively-elder@b1")
    press(page, "Treat the Lively Elder")
    click(page, "b1-south")
    says(page, ".log", "for $18", "b1 → b1 south, for 1 Time", "goes to space 15")
    expect(page.locator('[data-target="time-capsule:15"]')).to_be_visible()

    play_from(page, "addict")
    click(page, "person:addict@a1-south", "b1", "b1")
    press(page, "End Move", treat(13))
    says(page, ".log", "picks up the pink capsule on a1", "cures the Addict on b1")
    says(page, ".cl-waiting", "Cured")

    play_from(page, "disgruntled")
    click(page, f"person:disgruntled-patient@{WAITING}", "c1")
    says(page, ".prompt", "1 Time, −2 Popularity")
    press(page, "2 Time, nobody met", "Hurry to c1", "End Move", treat(13))
    says(page, ".log", "hears the complaint on c1", "hastily treats the white patient")
    says(page, '[data-target="player:p1"]', "0 Popularity", "2 Time")
    expect(page.locator('[data-target="person:disgruntled-patient@a1-south"]')).to_be_visible()


@pytest.mark.thorough
def test_the_assistant_capsules_and_the_physiotherapist_on_a_phone(open_page):
    page = open_page("clinic")
    page.set_viewport_size(PHONE)
    play_from(page, "assistant")
    click(page, "person:nursing-assistant@outside", "b1")
    press(page, "Move both to b1 (2 Time)", "End Move", "Just this")
    click(page, "person:nursing-assistant@b1", "a2", "a2")
    press(page, treat(20))
    # $15 + $40, less $2 for nurses, $2 for the Assistant, $2 for doctors and $5 upkeep.
    says(page, '[data-target="player:p1"]', "$44", "4 Time")

    play_from(page, "capsules")
    press(page, "End Move")
    click(page, "person:yellow-patient@b1")
    press(page, "Give a capsule to the yellow patient on b1 with 1 nurse ($12)", "Buy", "Hire")
    page.locator('[data-target^="capsule:"][data-lit]').first.click()
    says(page, ".cl-waiting", "Capsules held")

    play_from(page, "physiotherapist")
    press(page, "End Move")
    click(page, "hire:physiotherapist")
    expect(page.locator('[data-target="person:physiotherapist@a1-south"]')).to_be_visible()

    play_from(page, "massage")
    click(page, "person:physiotherapist@outside", "b1", "b1")
    press(page, "End Move", treat(13))
    says(page, ".log", "massages the white patient on b1", "treats the white patient on b1")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
