"""What is in sight on the pages for a real table: on a phone, on a laptop and on paper."""

import io
import json
import unicodedata

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from served import PHONE, settle

TEN = ["Blood Transfusion", "Extinguishers", "Workaholic Doctors", "Zombies in a Clinic", "Little Blue Pills"]
TEN += ["Clinic Addict", "Disgruntled Patients", "Nursing Assistant", "The Physiotherapist"]
TEN += ["Pharmacy with Medical Capsules"]
SPILLING = """selector => [...document.querySelectorAll(selector)]
  .filter((each) => each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth + 1)
  .map((each) => each.textContent)"""


def press(page, label):
    page.locator("main").get_by_role("button", name=label, exact=True).click()
    settle(page)


def squeezed(text):
    """Without spaces and ligatures, or the colon that the stylesheet puts after a label."""
    return "".join(unicodedata.normalize("NFKC", text).replace(":", " ").split())


def assert_whole_on_paper(page, most_pages):
    """Every line on the screen's sheet is on the paper, and nothing of the page around it."""
    lines = page.locator("main .text-sheet section p").all_text_contents()
    sheets = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
    paper = squeezed("".join(sheet.extract_text() for sheet in sheets))
    assert len(lines) > 10
    assert [line for line in lines if squeezed(line) not in paper] == []
    assert "★ourruling" in paper
    assert not any(word in paper for word in ("Paper", "Redraw", "Analyse"))
    assert len(sheets) <= most_pages


def fits_the_width(page):
    return page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


@pytest.fixture
def phone(open_page):
    def opened(route):
        page = open_page(route)
        page.set_viewport_size(PHONE)
        return page

    return opened


def test_each_sheet_fits_a_phone_and_prints_whole_from_one(phone):
    page = phone("print")
    assert page.evaluate(SPILLING, "main .print-card") == []
    for tab in ("Doctor Who cards", "Eye Spy board", "Sabbath Days aid", "Eye Spy aid", "Clinic aid"):
        press(page, tab)
        expect(page.locator("main [data-print]")).to_be_in_viewport(ratio=1)
        assert fits_the_width(page), tab
        if tab.endswith("aid"):
            assert_whole_on_paper(page, most_pages=1)
    page.locator("main").get_by_role("link", name="TURN-7").click()
    expect(page.get_by_role("dialog")).to_contain_text("No Admin in the last round")


def test_game_night_shows_its_draw_on_a_phone_and_prints_all_ten_modules(phone):
    page = phone("game-night")
    expect(page.get_by_role("button", name="Draw", exact=True)).to_be_in_viewport(ratio=1)
    press(page, "Draw")
    expect(page.locator(".module").first).to_be_in_viewport(ratio=1)
    drawn = page.locator(".module h2").all_inner_texts()
    page.reload()
    expect(page.locator(".module h2")).to_have_text(drawn)

    key = page.evaluate("Object.keys(localStorage).find((key) => key.endsWith('game-night'))")
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, json.dumps({"drawn": TEN})])
    page.reload()
    expect(page.locator(".module")).to_have_count(10)
    assert fits_the_width(settle(page))
    assert_whole_on_paper(page, most_pages=4)


def test_the_rule_set_opens_on_a_number_to_check_and_a_refusal_stays_in_sight(phone):
    page = phone("rule-set")
    expect(page.locator(".setting").first).to_be_in_viewport(ratio=1)
    helipad, garden = (page.get_by_label(f"Price of a {what}", exact=True) for what in ("helipad", "parking tile"))
    helipad.fill("6.5")
    garden.fill("2")
    garden.press("Enter")
    expect(page.locator("[data-key=parking_price] .citation")).to_have_text("BUILD-16 yours")
    expect(page.locator(".toasts .notice", has_text="Price of a helipad")).to_be_in_viewport(ratio=1)
    expect(helipad).to_have_value("6.5")
    assert fits_the_width(page)

    helipad.fill("6")
    page.get_by_label("Find a setting").fill("helipad price")
    expect(page.locator(".toasts .notice")).to_have_count(0)
    page.wait_for_url("**find=helipad+price")
    page.reload()
    expect(page.get_by_label("Find a setting")).to_have_value("helipad price")
    expect(helipad).to_have_value("6")
