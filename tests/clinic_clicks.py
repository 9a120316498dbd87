"""Playing Clinic's table in a real browser."""

import re
from pathlib import Path

from playwright.sync_api import expect

from served import settle

SCENES = Path(__file__).parent / "data" / "scenes"
WAITING = "psychiatry-pre-admissions"


def buttons(page, label):
    return page.locator(".prompt, .cl-desk, .transport, form").get_by_role("button", name=label)


def treat(dollars=r"\d+"):
    """The button that earns so much, whether or not the expert would let a patient wait."""
    return re.compile(rf"Treat (as proposed|for the most now) \(\${dollars}\)")


def press(page, *labels):
    for label in labels:
        buttons(page, label).first.click()
        settle(page)


def click(page, *targets, times=1):
    for target in targets:
        thing = page.locator(f'.board [data-target="{target}"]')
        # A room is clicked on its name, clear of the people in it.
        is_room = target[1].isdigit() and "-" not in target
        thing.click(position={"x": 30, "y": 14} if is_room else None, click_count=times)
        settle(page)


def play_from(page, scene):
    if page.locator(".table").count():
        page.get_by_role("link", name="New game").click()
        settle(page)
    if page.get_by_role("button", name="Don’t use").count():
        press(page, "Don’t use")
    page.get_by_label("Use a position file").set_input_files(SCENES / f"{scene}.toml")
    expect(page.get_by_role("button", name=f"Don’t use {scene}.toml")).to_be_visible()
    page.get_by_label("Seed").fill("1")
    press(page, "Start the game")


def says(page, selector, *texts):
    for text in texts:
        expect(page.locator(selector)).to_contain_text(text)
