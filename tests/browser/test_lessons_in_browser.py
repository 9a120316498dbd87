"""Lessons and practice in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from clinicplay.lessons.attempt import Attempt
from clinicplay.lessons.library import courses
from clinicplay.lessons.practice import problem
from clinicplay.lessons.staging import staged
from lesson_clicks import answer_clicks
from served import PHONE, settle

MARKUP = "<img src=x onerror=alert(1)><script>alert(1)</script>"
MARKED_UP = f"""
title = "{MARKUP}"
game = "eye-spy"
[scene.start]
[[step]]
scene = "start"
say = "*a{MARKUP}* {MARKUP}"
point = ['"]{MARKUP}']
task = "{MARKUP}"
choose = "Right {MARKUP}"
wrong = {{ "Wrong {MARKUP}" = "{MARKUP}" }}
hint = "{MARKUP}"
why = "{MARKUP}"
"""


def click(page, thing):
    thing.click()
    settle(page)


def click_target(page, name):
    """A room is clicked near its top, as people stand in its middle."""
    thing = page.locator(f'[data-target="{name}"][role=button]').first
    box = thing.bounding_box()
    is_space = re.fullmatch(r"[a-j]\d+(\+\d)?", name)
    thing.click(position={"x": box["width"] / 2, "y": box["height"] * (0.2 if is_space else 0.5)})
    settle(page)


def button(page, label):
    return page.locator(".coach-card, .coach-board").get_by_role("button", name=label).first


def complete(page, lesson):
    page.evaluate("name => location.hash = `learn?lesson=${name}`", lesson.name)
    expect(page.locator("h1")).to_have_text(lesson.title)
    settle(page)
    for stage in staged(lesson).stages:
        for kind, name, *value in answer_clicks(stage) if stage.step.act else ():
            if kind == "target":
                click_target(page, name)
            elif kind == "button":
                click(page, page.locator("main button").filter(has_text=name).first)
            elif name == "Your answer":
                page.get_by_label(name).fill(*value)
            else:
                page.get_by_label(name).select_option(*value)
        click(page, button(page, "Next"))
    expect(page.locator("h2")).to_have_text("Lesson complete")


def shortest_with_moves(course):
    """Every lesson is clicked through in tests/pages, which is quicker without a browser."""
    with_moves = [lesson for lesson in course.lessons if any(step.solution for step in lesson.steps)]
    return min(with_moves or course.lessons, key=lambda lesson: sum(len(step.solution) + 1 for step in lesson.steps))


@pytest.mark.thorough
def test_one_lesson_of_each_course_is_completed_by_clicks(open_page):
    page = open_page("learn")
    for course in courses().values():
        if course.name == "eye-spy":
            page.set_viewport_size(PHONE)
        complete(page, shortest_with_moves(course))
    page.evaluate("location.hash = 'learn'")
    page.reload()
    expect(page.get_by_text("✓ done")).to_have_count(len(courses()), timeout=30_000)


def test_a_lessons_text_stays_text_and_practice_takes_the_keyboard(open_page):
    page = open_page("learn")
    page.locator("input[type=file]").set_input_files(
        {"name": "m.toml", "mimeType": "text/plain", "buffer": MARKED_UP.encode()}
    )
    expect(page.locator("h1")).to_have_text(MARKUP)
    for label in ("Wrong", "I’m stuck", "Right"):
        click(page, button(page, label))
        expect(page.locator(".verdict")).to_contain_text(MARKUP)
        expect(page.locator("main img, main script")).to_have_count(0)

    page.evaluate("location.hash = 'practice?topic=expenses&problem=1'")
    page.get_by_label("Your answer").fill(str(Attempt(problem("expenses", 1).stages[0]).number))
    page.keyboard.press("Enter")
    expect(button(page, "Next problem")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_label("Your answer")).to_be_focused()
    expect(page.get_by_text("1 of 1 right")).to_be_visible()
