"""Two pupils and their teacher, each in a browser of their own."""

import csv
import re

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from class_clicks import SUMS
from served import PHONE, Server, Visitor
from served_notebooks import code, open_notebook, sideways_overflow, text, write_notebook

SECRETS = ("xylophone", "987654", "stored-output")


def write_class(folder):
    asking = code('Question("Which word?", answer="xylophone")', "show-code")
    asking.outputs = [nbformat.v4.new_output("stream", text="stored-output")]
    write_notebook(
        folder / "week-3.ipynb",
        text("# Week 3"),
        code("from clinicplay_widgets import Lesson, Question", "show-code"),
        code('Lesson("sums.toml")'),
        code('Question("What does a yellow patient pay?", answer=12)', "show-code"),
        asking,
        code("def is_big(given):\n    return given > 987654", "show-code"),
        code('for _ in range(2):\n    display(Question("Name a big number.", check=is_big))'),
    )
    (folder / "sums.toml").write_text(SUMS)


@pytest.fixture
def people(browser):
    people = [Visitor(browser), Visitor(browser, viewport=PHONE), Visitor(browser)]
    yield people
    for each in people:
        each.close()
        assert each.faults == []


def overheard(visitor):
    """Gathers every frame, and the text of every page, that a browser is sent."""
    heard = []

    def listen(page):
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: heard.append(str(frame))))
        page.on("requestfinished", lambda sent: sent.is_navigation_request() and heard.append(sent.response().text()))

    visitor.context.on("page", listen)
    return heard


def join(visitor, room, name):
    page = open_notebook(visitor, room, "week-3.ipynb", "own")
    expect(page.locator(".name-form:visible")).to_have_count(1)
    page.get_by_role("textbox", name="Your name").fill(name)
    page.keyboard.press("Enter")
    expect(page.locator(".name-form")).to_have_count(0)
    return page


def answer(widget, *answers):
    for each in answers:
        said = widget.locator(".verdict").inner_html()
        widget.get_by_label("Your answer").fill(each)
        widget.get_by_role("button", name="Check").click()
        widget.page.wait_for_function(
            "([box, said]) => box.querySelector('.verdict').innerHTML !== said", arg=[widget.element_handle(), said]
        )


def press(where, label):
    where.get_by_role("button", name=label, exact=True).click()


def expect_grid(dashboard, *rows):
    expect(dashboard.locator(".class-grid tbody :is(th, td)")).to_have_text([cell for row in rows for cell in row])


def test_two_pupils_do_a_lesson_and_a_question_and_their_teacher_sees_it(people, tmp_path):
    (folder := tmp_path / "week 3").mkdir()
    write_class(folder)
    first, second, teacher = people
    heard = overheard(first)
    serve = ("serve", folder, "--classroom", "--address", "127.0.0.1", "--ready", 0, "--port")
    with Server(*serve, 0, home=tmp_path) as room:
        dashboard = teacher.context.new_page()
        dashboard.goto(room.teacher_link)
        expect(dashboard.get_by_text("Nobody has joined yet")).to_be_visible()

        ada, other = join(first, room, "Ada"), join(second, room, "ada ")
        expect(other.locator(".signature:visible")).to_have_text("ada (2) · Not you?", use_inner_text=True)
        for page, answers in ((ada, ["1", "2"]), (other, ["1", "5", "6"])):
            press(page, "Next")
            answer(page.locator(".lesson"), *answers)
        press(other, "Show me")
        press(ada, "Next")
        press(ada, "A doctor")
        expect_grid(dashboard, ["Ada", "✓ 2", "✓"], ["ada (2)", "shown", ""])
        expect(dashboard.locator(".wrong-answers li").first).to_contain_text(re.compile(r"2 pupils.*✗ 1Count.*MOVE-5"))

        answer(ada.locator(".question").nth(0), " $12")
        expect(ada.locator(".question").first).to_be_focused()
        press(question := other.locator(".question").first, "Check")
        toast, box = other.locator(".toasts .notice").bounding_box(), question.bounding_box()
        assert toast["y"] >= box["y"] + box["height"]
        answer(other.locator(".question").nth(0), "=6+6")
        answer(ada.locator(".question").nth(1), "a", "b", "c", "d")
        answer(ada.locator(".question").nth(2), "10")
        expect_grid(dashboard, ["Ada", "✓", "✗ 4", "✗ 1", ""], ["ada (2)", "✗ 1", "", "", ""])
        assert sideways_overflow(other) == 0
        for page in (dashboard, ada):
            assert Axe().run(page, context=".cp").response["violations"] == []
        assert "Traceback" not in room.output
        for page in (ada, other, dashboard):
            page.close()

    everything = "".join(heard)
    assert "Which word?" in everything and "Count the way in too" in everything and "clinicplay_widgets" in everything
    assert [secret for secret in SECRETS if secret in everything] == []

    with Server(*serve, room.port, home=tmp_path) as room:
        ada = open_notebook(first, room, "week-3.ipynb", "own")
        expect(ada.locator(".lesson .verdict")).to_contain_text("✓ Right: A doctor")
        expect(ada.locator(".question").first).to_contain_text("✓ Right: $12")
        assert ada.request.get(f"{room.origin}/notebooks/teacher/your-class.ipynb").status == 403

        dashboard = teacher.context.new_page()
        dashboard.goto(room.teacher_link)
        expect(dashboard.get_by_role("rowheader", name="ada (2)")).to_be_visible()
        with dashboard.expect_download() as download:
            press(dashboard, "Download CSV")
        rows = list(csv.reader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))
        assert [row[:-1] for row in rows] == [
            ["pupil", "item", "answer", "attempts", "right", "shown"],
            ["Ada", "Sums, step 2", "2", "2", "True", "False"],
            ["Ada", "Sums, step 3", "A doctor", "1", "True", "False"],
            ["Ada", "What does a yellow patient pay?", "$12", "1", "True", "False"],
            ["Ada", "Which word?", "d", "4", "False", "False"],
            ["Ada", "Name a big number.", "10", "1", "False", "False"],
            ["ada (2)", "Sums, step 2", "6", "3", "False", "True"],
            ["ada (2)", "What does a yellow patient pay?", "'=6+6", "1", "False", "False"],
        ]
