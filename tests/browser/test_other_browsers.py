"""Firefox; and Chromium made to lack what older Safaris lack."""

import os

import pytest
from playwright.sync_api import expect

from firefox import NO_FIREFOX, find_firefox, firefox_tab


def test_in_firefox_a_game_is_played_plotted_and_resumed(server, tmp_path):
    if not find_firefox():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_FIREFOX)
    with firefox_tab(tmp_path / "profile") as tab:
        tab.go(f"{server.origin}/?token={server.token}#eye-spy")
        tab.click("main [type=submit]")
        tab.click("[data-target=f1][data-lit]")
        tab.wait_for(".log", "The Doctor starts on f1.")
        tab.wait_for(".side-plot .legendtext", "The Doctor")
        assert tab.evaluate("getComputedStyle(document.querySelector('.masthead')).display") == "flex"
        tab.click(".prompt .citation")
        tab.wait_for("dialog[open]", "Open in the rule finder")
        tab.reload()
        tab.wait_for(".log", "The Doctor starts on f1.")
        assert tab.errors == []
        tab.go("about:blank")


def test_a_browser_that_cannot_read_our_styles_is_told_that_it_is_too_old(visitor, server):
    visitor.context.add_init_script("CSS.supports = () => false;")
    page = visitor.context.new_page()
    page.goto(f"{server.origin}/?token={server.token}", wait_until="commit")
    expect(page.get_by_role("heading", name="This browser is too old")).to_be_in_viewport()
    expect(page.locator("body")).to_contain_text("Safari 17.5")
