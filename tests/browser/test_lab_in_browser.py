import tomllib

import pytest
from playwright.sync_api import expect

from served import PHONE, settle


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()
        settle(page)


def touch(page, *targets):
    for target in targets:
        thing = page.locator(f'[data-target="{target}"]')
        box = thing.bounding_box()
        # On a space, above whoever stands there.
        thing.click(position={"x": box["width"] / 2, "y": box["height"] * 0.3})
        settle(page)


@pytest.mark.thorough
def test_a_disgruntled_route_a_plan_and_a_drawing(open_page):
    page = open_page("movement-lab")
    page.get_by_label("Open a sample").select_option("disgruntled")
    settle(page)
    touch(page, "person:disgruntled-patient@psychiatry-pre-admissions", "c1")
    expect(page.locator("[data-route] b")).to_have_text(["1 Time, −2 Popularity", "2 Time, 0 Popularity"])
    press(page, "Step", "Step", "Step")
    expect(page.locator(".prompt")).to_contain_text("On b1: 2 of 3 Time")
    expect(page.locator("li[aria-current]")).to_contain_text("meets the white doctor and the nurse")

    spoilt = {"name": "mine.toml", "mimeType": "text/plain", "buffer": b'[tiles]\na1 = "gardn"'}
    page.locator("input[type=file]").set_input_files(spoilt)
    expect(page.locator(".toasts .notice")).to_contain_text('Did you mean "garden"?')
    expect(page.locator(".prompt")).to_contain_text("On b1: 2 of 3 Time")

    press(page, "New")
    for piece, place in [("Psychiatry hub", "a1"), ("Treatment room", "b1"), ("Supply room", "c1")]:
        touch(page, place)
        press(page, piece)
    touch(page, "c2")
    press(page, "Something else", "Supply room")
    expect(page.locator(".toasts .notice")).to_contain_text("BUILD-4")
    for piece, place in [
        ("Entrance a1 south", "a1"),
        ("White doctor", "b1"),
        ("White patient", "psychiatry-pre-admissions"),
    ]:
        touch(page, place)
        press(page, piece)
    with page.expect_download() as download:
        press(page, "Download")
    assert download.value.suggested_filename == "my-clinic.toml"
    assert tomllib.loads(download.value.path().read_text()) == {
        "format": 1,
        "board": "4x3",
        "entrances": ["a1 south"],
        "tiles": {"a1": "psychiatry hub", "b1": "treatment room", "c1": "supply room"},
        "people": {"b1": ["white doctor"], "psychiatry pre-admissions": ["white patient"]},
    }

    press(page, "Best plan")
    page.get_by_label("Goal").select_option("worth")
    press(page, "Find the best plan")
    expect(page.locator(".sum")).to_have_text("$8 of income, 2 Time, 0 Popularity", timeout=60_000)
    expect(page.locator(".side .notice")).to_contain_text("Proven best.")
    press(page, "Step")
    expect(page.locator('[data-target="person:white-patient@b1"]')).to_be_visible()


def test_on_a_phone_a_route_and_the_way_to_make_it_are_on_the_first_screen(open_page):
    page = open_page("movement-lab?sample=first-round")
    page.set_viewport_size(PHONE)
    touch(page, "person:nurse@outside", "b1")
    page.evaluate("scrollTo(0, 0)")
    expect(page.get_by_role("button", name="Make this move")).to_be_in_viewport(ratio=1)
    expect(page.locator('[data-target="b1"]')).to_be_in_viewport(ratio=1)
    press(page, "The legs")
    expect(page.locator(".side .sum")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_both_calculators_on_a_phone(open_page):
    page = open_page("business")
    page.set_viewport_size(PHONE)
    press(page, "Add red patient in room A", "Add yellow doctor in room A")
    page.get_by_role("button", name="Add nurse in room A").dblclick()
    # $32, less 2 + 1 + 1 of salaries and 3 of upkeep, buys 8.
    expect(page.locator(".summary b")).to_have_text(["$32", "$7", "+8"])
    expect(page.locator(".summary")).to_be_in_viewport()
    # The field is not left before the reload.
    page.get_by_label("Savings").fill("7")
    expect(page.get_by_text("Savings afterwards").locator("..")).to_contain_text("$8")
    page.reload()
    expect(settle(page).get_by_label("Savings")).to_have_value("7")
    press(page, "Details")
    expect(page.get_by_role("heading", name="Patient Care")).to_be_in_viewport()
    expect(page.get_by_text("treats the red patient in room A with a yellow doctor and 2 nurses")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.evaluate("location.hash = 'physiotherapist'")
    page.get_by_label("Patients of expansions and other boxes").check()
    press(page, "Add red patient: Player 1", "Add baby patient: Player 2")
    expect(page.locator(".verdict")).to_contain_text("Player 1 may hire for $4")
    expect(page.locator(".verdict")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
