"""What a learner sees of a lesson without scrolling, on a phone and on a laptop."""

import pytest
from playwright.sync_api import expect

from clinicplay.lessons.library import courses, lesson_named
from served import LAPTOP, PHONE, settle

# Something is in sight if nothing covers it, and no window or panel cuts it off, at its top or at its bottom.
HIDDEN = """selector => [...document.querySelectorAll(selector)].filter((thing) => {
  const { left, right, top, bottom, height } = thing.getBoundingClientRect();
  const part = thing.closest(".coach-board") ?? thing;
  const inset = Math.min(6, height / 4);
  return ![top + inset, bottom - inset].every((y) => part.contains(document.elementFromPoint((left + right) / 2, y)));
}).map((thing) => thing.dataset.target ?? thing.textContent)"""
WORDS = ".say, .task, .coach-buttons"
PEOPLE = '.cl-main [data-target^="person:"]'
CLINIC_LESSONS = ["clinic.move", "clinic.patient-care", "disgruntled-patients.complaints", "zombies.outbreak"]


def hidden(page, selector):
    assert page.locator(selector).count(), f"Nothing on the page matches {selector}."
    return page.evaluate(HIDDEN, selector)


def press(page, label):
    page.locator("main").get_by_role("button", name=label, exact=True).click()
    settle(page)


def answer(page, number):
    page.get_by_label("Your answer").fill(str(number))
    press(page, "Check")


@pytest.fixture
def phone(open_page):
    page = open_page("learn")
    page.set_viewport_size(PHONE)
    return page


def test_a_lesson_opens_at_its_top_and_so_does_each_step(phone):
    last = list(courses().values())[-1].lessons[0]
    link = phone.get_by_role("link", name=last.title, exact=True)
    link.scroll_into_view_if_needed()
    assert phone.evaluate("scrollY") > PHONE["height"]
    link.click()
    expect(phone.locator("h1")).to_have_text(last.title)
    assert hidden(settle(phone), "h1, .say") == []
    phone.evaluate("scrollTo(0, 9999)")
    press(phone, "Skip")
    assert hidden(phone, "h1, .say") == []


def test_on_a_phone_a_clinic_step_shows_its_words_and_all_its_people_at_once(phone):
    for name in CLINIC_LESSONS:
        lesson = lesson_named(name)
        phone.evaluate("name => location.hash = `learn?lesson=${name}`", name)
        expect(phone.locator("h1")).to_have_text(lesson.title)
        for number, step in enumerate(lesson.steps, start=1):
            is_about_the_main_board = any(target.startswith("admit:") for target in step.point)
            things = "[data-pointed]" if is_about_the_main_board else PEOPLE
            assert hidden(settle(phone), WORDS) + hidden(phone, things) == [], f"{name}, step {number}"
            press(phone, "Skip" if step.act else "Next")


def hidden_at_either_size(page, selector):
    found = []
    for size in (LAPTOP, PHONE):
        page.set_viewport_size(size)
        found += hidden(page, selector)
    return found


def test_the_reason_for_a_miss_and_the_hint_are_in_sight(open_page):
    page = open_page("learn?lesson=clinic.admin&step=4")
    for _ in range(2):
        press(page, "Treat, pay expenses, buy Popularity, then the next round begins")
    assert hidden_at_either_size(page, ".verdict .notice, .choices .button, .coach-buttons") == []
    expect(page.locator(".verdict .notice")).to_have_count(2)

    page.evaluate("location.hash = 'practice?topic=treatments&problem=1'")
    expect(page.locator("h1")).to_have_text("Practice")
    assert hidden_at_either_size(settle(page), f"{WORDS}, {PEOPLE}") == []
    for number in (98, 99):
        answer(page, number)
    expect(page.locator(".verdict")).to_contain_text("Hint.")
    assert hidden_at_either_size(page, ".verdict .notice, .prediction, .coach-buttons") == []


def test_reading_a_cited_rule_and_reloading_leave_a_step_as_it_was(open_page):
    page = open_page("learn?lesson=clinic.move")
    answer(page, 1)
    page.get_by_label("Your answer").fill("2")
    page.locator(".verdict .citation").click()
    expect(page.get_by_role("dialog")).to_contain_text("MOVE-5")
    page.keyboard.press("Escape")
    for _ in ("as it is", "reloaded"):
        expect(settle(page).locator(".verdict")).to_contain_text("counts too")
        expect(page.get_by_label("Your answer")).to_have_value("2")
        page.reload()
