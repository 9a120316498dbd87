import csv
import re

import pytest
from playwright.sync_api import expect

from served import PHONE, kernel_of, settle, until
from tiny_duel import thrown_away

SCRIPT = "<img src=x onerror=alert(1)>"


def fits_a_phone(page):
    page.set_viewport_size(PHONE)
    return until(lambda: page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "the page fits")


def type_in(page, label, value):
    page.get_by_label(label, exact=True).fill(value)
    page.keyboard.press("Tab")
    settle(page)


@pytest.mark.thorough
def test_a_long_comparison_is_reloaded_cancelled_and_downloaded(open_page, server):
    page = open_page("what-if?game=eye-spy")
    page.get_by_label("Change a setting or a ruling").select_option("doctor_power")
    type_in(page, "The Doctor's power", "30")
    type_in(page, "Games of each variant", "500000")
    page.get_by_role("button", name="Run").click()
    expect(page.get_by_text(re.compile(r"\d{3} of 1,000,000 games"))).to_be_visible()
    page.locator("[data-figure]").scroll_into_view_if_needed()
    expect(page.locator("[data-figure] .point")).to_have_count(4)
    page.reload()
    settle(page).get_by_role("button", name="Play the other").click()
    expect(page.get_by_text(re.compile(r"\d{3} of 9\d\d,\d{3} games"))).to_be_visible()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Stopped early")).to_be_visible()
    expect(page.get_by_text("The Doctor wins more often")).to_be_visible()
    children = server.kernels()[kernel_of(page)].children()
    assert not any("LokyProcess" in " ".join(child.cmdline()) for child in children)
    page.locator("[data-figure]").scroll_into_view_if_needed()
    expect(page.locator("[data-figure] .point")).to_have_count(4)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the table").click()
    rows = list(csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))
    assert 50 <= int(rows[0]["games"]) < 500_000 and float(rows[2]["win_rate"]) > 0.95
    assert fits_a_phone(page)


def test_a_record_is_reviewed_and_its_worst_move_tried_again(open_page, tmp_path):
    game = thrown_away()
    game.play("pass")
    game.names = {"doctor": SCRIPT}
    game.save(tmp_path / "game.json")
    page = open_page("review")
    page.locator("input[type=file]").set_input_files(tmp_path / "game.json")
    expect(page.get_by_text("Lay Hero (+6).")).to_be_visible()
    expect(page.locator("[data-figure] .legendtext").first).to_have_text(SCRIPT)
    assert page.locator("main img").count() == 0 and fits_a_phone(page)
    page.get_by_role("button", name="Try again").press("Enter")
    expect(page.locator("main")).to_have_attribute("data-page", "sabbath-days")
    expect(page.get_by_text("lay cards, or pass").first).to_be_visible()
