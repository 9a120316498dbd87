"""Whatever message is lost, doubled or late, no good save is spoilt, and the page catches up by itself."""

import json

from playwright.sync_api import expect

from relay import Relay
from served import settle, until

CLICK, SAVE = b'"kind":"act"', b'"record:'
FAULTS = ("cut before", "cut halfway", "cut after", "drop", "double")


def saved(page):
    """The decisions of each game that the browser keeps. A record that isn't JSON fails the test."""
    stored = page.evaluate("({...localStorage})")
    records = [json.loads(text) for key, text in stored.items() if key.startswith("clinicplay:record:")]
    return sorted([move for _, move in record["moves"] if move.startswith("start")] for record in records)


def start(visitor, relay):
    page = visitor.open(relay, "eye-spy")
    page.locator("[name='player sabbath']").select_option("")
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator(".prompt")).to_contain_text("The Doctor: pick")
    return page


def current_move(page):
    [record] = page.evaluate("Object.keys(localStorage).filter(k => k.includes(':record:')).map(k => localStorage[k])")
    return json.loads(record)["current"]


def test_a_click_counts_once_and_is_saved_wherever_its_exchange_is_broken(visitor, server):
    visitor.excused += ["Canceled future", "Kernel connection"]
    with Relay(server) as relay:
        page = start(visitor, relay)
        page.locator("[data-target=e1]").click()
        page.locator("[data-target=e10][data-lit]").click()
        undo, step = (page.get_by_role("button", name=name, exact=True) for name in ("Undo", "Step"))
        for _ in range(2):
            settle(page)
            undo.click()
        for message in (CLICK, SAVE):
            for fault in FAULTS:
                until(lambda: current_move(page) == 0, "the game is back at its start", page.wait_for_timeout)
                settle(page)
                relay.mistreat(message, fault)
                # Step goes one move along the line, so one that counted twice would show.
                step.click()
                expect(page.locator(".prompt"), f"{message} {fault}").to_contain_text("Sabbath: pick")
                settle(page)
                assert relay.has_struck.is_set()
                assert (current_move(page), saved(page)) == (1, [["start e1", "start e10"]]), (message, fault)
                undo.click()
        settle(page)
        page.locator("[data-target=f1][data-lit]").click()
        settle(page)
        page.reload()
        expect(page.locator(".log")).to_contain_text("The Doctor starts on f1.")


def test_a_late_save_overwrites_neither_a_newer_one_nor_another_tab_s(visitor, server):
    with Relay(server) as relay:
        page = start(visitor, relay)
        relay.mistreat(SAVE, "hold")
        page.locator("[data-target=e1]").click()
        page.locator("[data-target=e10][data-lit]").click()
        settle(page)
        relay.release()
        page.get_by_role("button", name="Timeline").click()
        expect(page.locator(".timeline")).to_contain_text("Move 2 of 2")
        assert saved(page) == [["start e1", "start e10"]]

        other = visitor.open(relay, page.url.partition("#")[2])
        # With its heart stopped, the first tab can't catch up before the second has saved.
        page.evaluate("for (let timer = setInterval(() => {}); timer; timer--) clearInterval(timer)")
        relay.mistreat(SAVE, "hold")
        page.get_by_label("Your note").fill("From the first tab")
        assert relay.has_struck.wait(30)
        for _ in range(2):
            other.get_by_role("button", name="Undo").click()
            settle(other)
        other.locator("[data-target=f1][data-lit]").click()
        until(lambda: "start f1" in saved(page)[0], "the first tab sees the second's save", page.wait_for_timeout)
        relay.release()
        expect(page.locator(".toasts")).to_contain_text("own copy")
        assert saved(page) == [["start e1", "start e10"], ["start e1", "start e10", "start f1"]]
        page.reload()
        page.get_by_role("button", name="Timeline").click()
        expect(page.get_by_label("Your note")).to_have_value("From the first tab")
