"""Routing, faults, jobs and storage, on a small page of the test's own."""

import htpy as h
import pytest
from hypothesis import given
from hypothesis import strategies as st

import clinicplay
from clinicplay_widgets import App
from clinicplay_widgets.app.page import Page
from clinicplay_widgets.app.routes import GROUPS, ROUTES, Route
from clinicplay_widgets.app.shell import Shell
from clinicplay_widgets.runtime import kit, on_change
from page_driver import Driver


class Counter(Page):
    count, job, gift = 0, None, None

    def receive(self, gift):
        self.gift = gift

    def render(self):
        return h.div[
            f"Count {self.count}. Gift {self.gift}.",
            self.count == 0 and kit.button("Add", self.add, 1),
            kit.button("Break", lambda: 1 / 0),
            kit.button("Give", lambda: self.app.hand_over("practice", gift="cake")),
            kit.button("Work", self.work),
            self.job and self.job.running and kit.progress(self.job),
        ]

    def add(self, number):
        self.count += number

    def work(self):
        def until_cancelled(job):
            while not job.cancelled:
                job.report(0.5)
            return 40

        self.job = self.app.start(until_cancelled, self.add)


@pytest.fixture
def counter(monkeypatch):
    monkeypatch.setattr(Route, "page_class", lambda route: Counter)


def test_home_leads_to_every_page():
    links = {link["href"].lstrip("#").partition("?")[0] for link in Driver().html.select("main a")}
    assert links == {route.name for group in GROUPS.values() for route in group}


@pytest.mark.parametrize("route", ROUTES)
def test_every_page_opens_with_a_title_and_no_notice(route):
    tab = Driver(f"#{route}")
    assert tab.text_of("main h1")
    assert tab.notices == ""


def test_an_unknown_page_is_named():
    tab = Driver("#nowhere")
    assert (tab.address, tab.notices) == ("#home", 'There is no page called "nowhere".')
    with pytest.raises(clinicplay.BadInput, match="eye-spy"):
        App("eyespy")


def test_a_fault_gives_a_plain_notice_and_the_page_goes_on(counter, caplog):
    tab = Driver(shell=Shell)
    tab.click("Break")
    assert tab.notices.startswith("Something went wrong")
    assert "ZeroDivisionError" in caplog.text
    assert "ZeroDivisionError" not in str(tab.html)
    tab.click("Add")
    assert (tab.page.count, tab.notices) == (1, "")


def test_a_page_that_cannot_be_drawn_keeps_the_header(counter, monkeypatch):
    monkeypatch.setattr(Counter, "render", lambda page: 1 / 0)
    tab = Driver(shell=Shell)
    assert "can’t be shown" in tab.text
    assert "Game night" in tab.text_of("header")


def test_a_click_on_a_button_that_has_gone_does_nothing(counter):
    tab = Driver()
    action = tab.html.select_one("main [data-click]")["data-click"]
    tab._act(action)
    tab._act(action)
    assert tab.page.count == 1


def test_a_job_can_be_cancelled_and_its_result_so_far_is_used(counter):
    tab = Driver()
    tab.click("Work")
    tab.click("Cancel")
    tab.wait()
    assert "Count 40" in tab.text
    assert not tab.html.select("progress")


def test_one_page_hands_things_to_another_and_keeps_its_own_state(counter):
    tab = Driver()
    tab.click("Add")
    tab.click("Give")
    assert tab.address == "#practice"
    assert "Count 0. Gift cake." in tab.text
    tab.go("#home")
    assert "Count 1. Gift None." in tab.text


class Limits(Page):
    low, high, runs = 1, 5, 0

    def render(self):
        return h.div[
            kit.number_field("Low", self.low, on_change(self.set, "low")),
            kit.number_field("High", self.high, on_change(self.set, "high")),
            kit.button("Run", self.run, primary=True),
            kit.button("Start from 3", self.set, "low", 3),
        ]

    def set(self, name, text):
        least, most = (0, self.high) if name == "low" else (self.low, 99)
        setattr(self, name, kit.whole_number(text, name, least, most))

    def run(self):
        self.runs += 1


@pytest.fixture
def limits(monkeypatch):
    monkeypatch.setattr(Route, "page_class", lambda route: Limits)
    return Driver()


def test_a_refusal_stays_and_nothing_runs_until_its_field_is_put_right(limits):
    limits.fill("Low", "6.5")
    limits.fill("High", 9)
    limits.click("Run")
    assert "low must be a whole number" in limits.notices
    assert limits.page.runs == 0
    limits.fill("Low", 6)
    limits.click("Run")
    assert (limits.notices, limits.page.runs) == ("", 1)


def test_a_refused_value_is_taken_once_another_field_allows_it(limits):
    limits.fill("Low", 7)
    limits.fill("High", 9)
    assert (limits.page.low, limits.notices) == (7, "")


@pytest.mark.parametrize("button", ["Start from 3", "Put it back"])
def test_a_refusal_goes_when_the_page_gives_its_field_a_value(limits, button):
    limits.fill("Low", "x")
    limits.click(button)
    limits.click("Run")
    assert (limits.notices, limits.page.runs) == ("", 1)


@given(st.lists(st.text("ab🎲é", max_size=8), min_size=1, max_size=5))
def test_the_browser_holds_the_last_text_after_any_changes(texts):
    tab = Driver()
    for text in texts:
        tab.app.storage.set_text("key", text)
        tab.go("#home")
    assert tab.storage == {"key": texts[-1]}


@pytest.mark.parametrize("junk", ["", "[]", "null", '{"game": "chess"}', "[" * 100_000])
def test_damaged_storage_does_not_stop_a_page(junk):
    tab = Driver(storage={"game:1": junk, "record:1": junk})
    assert "Carry on" not in tab.text
    tab.go("#eye-spy?game=1")
    assert tab.notices
    assert "New game" in tab.text
