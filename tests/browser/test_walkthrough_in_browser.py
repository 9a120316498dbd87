"""A walkthrough as its reader has it: served from a record, saved as a file, in the app and in JupyterLab."""

import re

import pytest
from playwright.sync_api import expect

import clinicplay
from clinicplay_widgets import Walkthrough
from jupyterlab_page import open_lab, run_cell
from served import LAPTOP, PHONE, Server, settle
from served_notebooks import code, open_notebook, sideways_overflow, write_notebook
from told_games import told_round

PARTS = (".walk-controls", ".walk-words", ".walk-board", ".walk-plot")


@pytest.fixture(scope="module")
def class_server(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("records")
    told_round().save(folder / "round.json")
    duel = clinicplay.new_game("eye-spy", seed=3)
    duel.bots = {"sabbath": "random"}
    while duel.state.round < 2:
        duel.step("random")
    duel.save(folder / "chase.json")
    with Server("serve", folder, "--port", 0, "--ready", 0) as server:
        yield server


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def expect_step(page, number):
    expect(page.locator(".walk-count")).to_have_text(re.compile(f"Step {number} of"))


def step_through_the_round(page):
    """By keys, buttons and the phase track. The figures are worked out in tests/core/test_stops.py."""
    expect_step(page, 1)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".walk-note")).to_contain_text("Pays $8 and <b>not</b> $32, </script> in all")
    press(page, "Next")
    expect(page.locator(".walk-total")).to_have_text("2 Time")
    expect(page.locator(".cl-route .cl-way").first).to_be_attached()
    # Presses that come faster than their answers all count.
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    expect(page.locator(".cp[data-busy=true]")).to_have_count(0)
    expect_step(page, 5)
    press(page, "Expenses")
    expect(page.locator(".walk-note")).to_have_text("Wages and upkeep.")
    expect(page.locator(".cl-players")).to_contain_text("$14")
    expect(page.locator(".walk-strip", has_text="Money")).to_contain_text("$14")
    page.locator("[data-target=ledger] a[data-rule=PAY-1]").click()
    expect(page.locator("dialog[open] h2")).to_contain_text("PAY-1")
    press(page, "Close")
    press(page, "Admin")
    expect(page.locator(".walk-note")).to_have_text("Nobody decides in Admin.")
    page.keyboard.press("Home")
    expect_step(page, 1)


def expect_in_sight(page, size, parts):
    page.set_viewport_size(size)
    for part in parts:
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert sideways_overflow(page) == 0


def test_a_served_record_steps_and_its_download_steps_offline(visitor, class_server, tmp_path):
    page = open_notebook(visitor, class_server, "round.json", under="own")
    step_through_the_round(page)
    expect_in_sight(page, LAPTOP, PARTS)
    with page.expect_download() as download:
        press(page, "Download")
    download.value.save_as(tmp_path / "round.html")
    page.locator(".walk-plot").scroll_into_view_if_needed()
    expect_in_sight(page, PHONE, (*PARTS[:2], ".walk-extras"))

    visitor.context.set_offline(True)
    visitor.excused.append((tmp_path / "round.html").as_uri())
    saved = visitor.context.new_page()
    saved.goto((tmp_path / "round.html").as_uri())
    step_through_the_round(saved)
    expect_in_sight(saved, LAPTOP, PARTS)
    expect_in_sight(saved, PHONE, PARTS[:2])
    visitor.context.set_offline(False)


def test_a_saved_file_follows_the_systems_theme_and_keeps_its_step(visitor, tmp_path):
    Walkthrough(told_round()).save_html(file := tmp_path / "round.html")
    visitor.excused.append(file.as_uri())
    page = visitor.context.new_page()
    page.goto(file.as_uri())
    press(page, "Expenses")
    page.reload()
    expect(page.locator(".walk-note")).to_have_text("Wages and upkeep.")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        paper = page.evaluate("getComputedStyle(document.body).backgroundColor")
        assert (max(map(int, re.findall(r"\d+", paper)[:3])) < 80) == (scheme == "dark")


def test_a_reader_tries_a_move_and_the_rival_answers(visitor, class_server):
    page = open_notebook(visitor, class_server, "chase.json", under="own")
    press(page, "Try a move of your own")
    page.locator(".prompt button[data-click]").first.click()
    expect(page.locator(".walk-events")).to_contain_text("Sabbath starts on")
    press(page, "Let bots finish")
    expect(page.locator(".prompt")).to_contain_text("The game is over")
    press(page, "Back to the line")
    expect_step(page, 1)
    page.keyboard.press("ArrowRight")
    expect_step(page, 2)


def test_the_table_offers_a_walkthrough_where_notes_are_typed(open_page, tmp_path):
    told_round().save(tmp_path / "round.json")
    page = open_page("clinic")
    page.get_by_label("Open a game’s record…").set_input_files(tmp_path / "round.json")
    page.get_by_role("link", name="Walkthrough").click()
    step_through_the_round(page)
    expect_in_sight(page, LAPTOP, PARTS)
    press(page, "Popularity")
    press(page, "Write notes")
    page.get_by_label("Your note on this step").press_sequentially("Buy 1")
    # In the box, an arrow key moves the caret and not the walkthrough.
    page.keyboard.press("ArrowLeft")
    page.keyboard.type("only ")
    press(page, "Write notes")
    expect(page.locator(".walk-note")).to_have_text("Buy only 1")
    settle(page).reload()
    expect(page.locator(".walk-note")).to_have_text("Buy only 1")


def test_in_jupyterlab_it_fits_the_pane_and_takes_the_keys_once_clicked(visitor, tmp_path):
    told_round().save(tmp_path / "round.json")
    write_notebook(
        tmp_path / "home.ipynb", code('from clinicplay_widgets import Walkthrough\nWalkthrough("round.json")')
    )
    with Server("lab", tmp_path, "--port", 0) as lab:
        page = open_lab(visitor, lab)
        run_cell(page, 0).locator(".walk-words").click()
        for step in (2, 3, 4):
            page.keyboard.press("ArrowRight")
            expect_step(page, step)
        page.locator(".walk").evaluate("walk => walk.scrollIntoView({ block: 'center' })")
        expect_in_sight(page, LAPTOP, PARTS)
        page.goto("about:blank")
