"""Each tutorial and dashboard is served without the internet, and answers one of its controls."""

import re

import pytest
from playwright.sync_api import expect

from served import PHONE, until
from served_notebooks import FAULTS, PlainVoila, open_notebook, shipped, sideways_overflow


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def slide_to_end(page, label):
    page.locator(".widget-slider", has_text=label).locator(".noUi-handle").press("End")


def a_round(page):
    expect(page.get_by_role("cell", name="pays $4 of upkeep ($3 for 3 modules")).to_be_visible()
    press(page, "Round 2")
    expect(page.locator(".cp-log")).to_contain_text("Player 1 buys 2 Popularity")


def a_graph(page):
    press(page, "Helipad over d2")
    expect(page.locator(".cp-log")).to_contain_text("helipad on d2+1")


def sixth_extension(page):
    expect(page.locator(".cp-lesson .cp")).to_have_count(6)
    before = page.locator(".cp-log").text_content()
    page.get_by_label("Clinic Addict").uncheck()
    expect(page.locator(".cp-log")).not_to_have_text(before)


def sabbath_days(page):
    press(page, "Next turn")
    expect(page.locator(".cp-log")).to_contain_text("Turn 5 is played for")


def tardis(page):
    slide_to_end(page, "Rooms")
    expect(page.locator(".cp-log")).to_contain_text(re.compile(r"jettisons (\w+, ){48}\w+ and \w+"))


def your_own(page):
    expect(page.locator(".code").last).to_contain_text("clinicplay.compare")
    for time in range(1, 5):
        press(page, "Step")
        expect(page.locator(".cp-log")).to_contain_text(f"({time} so far)")
    expect(page.locator(".widget-html")).to_contain_text("Everyone is in.")


def a_module(page):
    expect(page.locator(".cp-log")).to_contain_text("gift shop on b1+1")
    before = page.locator(".cp-log").text_content()
    press(page, "Next phase")
    expect(page.locator(".cp-log")).not_to_have_text(before)


def explorer(page):
    page.get_by_label("Bots play", exact=True).select_option("Eye Spy")
    expect(page.locator(".cp-log")).to_contain_text("The Doctor starts on")
    before = page.locator(".cp-log").text_content()
    page.locator(".widget-play button").first.click()
    expect(page.locator(".cp-log")).not_to_have_text(before)
    with page.expect_file_chooser() as chooser:
        page.get_by_text("Open a record").click()
    chooser.value.set_files({"name": "notes.json", "mimeType": "application/json", "buffer": b"Buy milk"})
    expect(page.get_by_text("notes.json")).to_be_visible()


def movement(page):
    page.get_by_label("Try", exact=True).select_option("An entrance on d2 east")
    expect(page.get_by_text("Time saved")).to_contain_text("4 to d2")


def balance(page):
    slide_to_end(page, "The Doctor")
    # At 12 against 5 he fails only on a 1 against 8 to 10, a 2 against 9 or 10, and a 3 against 10.
    expect(page.get_by_text("of roll-offs")).to_contain_text("94% of roll-offs")


USES = {
    "tutorials/1-a-round-of-clinic.ipynb": a_round,
    "tutorials/2-a-clinic-is-a-graph.ipynb": a_graph,
    "tutorials/3-the-6th-extension.ipynb": sixth_extension,
    "tutorials/4-the-sabbath-days.ipynb": sabbath_days,
    "tutorials/5-the-tardis-is-a-graph.ipynb": tardis,
    "tutorials/6-write-your-own.ipynb": your_own,
    "tutorials/7-invent-a-module.ipynb": a_module,
    "dashboards/1-game-explorer.ipynb": explorer,
    "dashboards/2-movement.ipynb": movement,
    "dashboards/3-balance.ipynb": balance,
}


@pytest.mark.parametrize("name", shipped("tutorials", "dashboards"))
def test_a_served_notebook_answers_its_controls_and_fits_a_phone(visitor, server, name):
    page = open_notebook(visitor, server, name)
    USES[name](page)
    assert page.locator(FAULTS).all_inner_texts() == [], server.output
    assert page.locator(".dataframe mjx-container").count() == 0
    assert page.locator("select").evaluate_all("all => all.filter(one => one.selectedIndex < 0).length") == 0
    assert bool(page.locator(".code").count()) == (USES[name] in (your_own, a_module))
    page.set_viewport_size(PHONE)
    until(lambda: sideways_overflow(page) == 0, "the page fits a phone")


def test_a_tutorial_and_a_dashboard_work_under_plain_voila(visitor):
    with PlainVoila() as voila:
        for name in ("tutorials/2-a-clinic-is-a-graph.ipynb", "dashboards/2-movement.ipynb"):
            page = open_notebook(visitor, voila, name)
            USES[name](page)
            page.close()
