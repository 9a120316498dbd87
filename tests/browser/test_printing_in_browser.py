"""Game night and the Print page, down to the PDFs that Chromium makes of them."""

import io

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from served import settle

MM = 72 / 25.4
PAPERS = {"A4": (210, 297), "letter": (215.9, 279.4)}
MARKUP = "<script>alert(1)</script><img src=x>"


def printed(page):
    return PdfReader(io.BytesIO(settle(page).pdf(prefer_css_page_size=True))).pages


def upload(page, text):
    page.locator("input[type=file]").set_input_files(
        {"name": "own.csv", "mimeType": "text/csv", "buffer": text.encode()}
    )


def spacing_of(phrase, sheet):
    """The distances, in millimetres, between the columns and between the rows in which a phrase is printed."""
    places = []

    def note(text, outer, inner, *_):
        if text.strip() == phrase:
            places.append((inner[4] * outer[0] + outer[4], inner[5] * outer[3] + outer[5]))

    sheet.extract_text(visitor_text=note)
    return [(max(axis) - min(axis)) / 2 / MM for axis in zip(*places, strict=True)]


@pytest.mark.thorough
def test_the_sheets_print_at_their_true_size_on_both_papers(open_page):
    page = open_page("print")
    for paper, size in PAPERS.items():
        page.get_by_label("Paper").select_option(paper)
        page.get_by_role("button", name="Doctor Who cards").click()
        sheets = printed(page)
        assert len(sheets) == 16
        assert [float(side) / MM for side in sheets[0].mediabox[2:]] == pytest.approx(size, abs=0.5)
        assert spacing_of("The Doctor", sheets[0]) == pytest.approx([63.5, 88.9], abs=0.3)
        for tab, words in [
            ("Eye Spy board", "Cloister Room"),
            ("Sabbath Days aid", "23 artifacts"),
            ("Eye Spy aid", "Retreat"),
            ("Clinic aid", "$8/12/20/32"),
        ]:
            page.get_by_role("button", name=tab).click()
            (sheet,) = printed(page)
            assert words in " ".join(sheet.extract_text().split())

    page.get_by_role("button", name="Doctor Who cards").click()
    upload(settle(page), f"deck,name,power,kind\ndoctor,{MARKUP},5,leader\nsabbath,You,5,leader\n")
    expect(page.locator(".name").first).to_have_text(MARKUP)
    assert page.locator("main :is(script, img)").count() == 0


def test_game_night_draws_redraws_prints_and_starts_a_game(open_page, server):
    page = open_page("game-night")
    titles = page.locator(".module h2")
    page.get_by_role("button", name="Draw", exact=True).click()
    expect(titles).to_have_count(4)
    before = titles.all_inner_texts()
    page.get_by_role("button", name=f"Redraw {before[1]}").press("Enter")
    expect(titles.nth(1)).not_to_have_text(before[1])
    assert [old == new for old, new in zip(before, titles.all_inner_texts(), strict=True)] == [True, False, True, True]

    upload(page, f"title,boxes\nDisgruntled Patients,6th\n{MARKUP},<b>Ours\nVirus,Extension\nGhosts,\n")
    expect(titles).to_have_count(0)
    page.get_by_label("Players").select_option("4")
    page.get_by_role("button", name="Draw", exact=True).click()
    expect(titles.filter(has_text=MARKUP)).to_be_visible()
    assert page.locator("main :is(script, img)").count() == 0
    (sheet,) = printed(page)
    text = " ".join(sheet.extract_text().split())
    assert "Add 8 Disgruntled Patients" in text
    assert "<script>" in text
    assert "Boxes you own" not in text
    assert server.token not in page.url  # which browsers print at the foot of each page
    assert server.token not in str([link.get_object() for link in sheet.get("/Annots", [])])

    page.get_by_role("button", name="Play it here").click()
    expect(page.locator("main[data-page=clinic]")).to_contain_text("8 Disgruntled Patients")
