"""One server and one Chromium for the whole session. An error in a page or a request beyond loopback fails a test."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from served import NO_BROWSER, PATIENCE, Server, Visitor, find_browser, launch

expect.set_options(timeout=PATIENCE * 1000 / 2)


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session")
def browser():
    if not find_browser():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_BROWSER)
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def server(browser):
    with Server("serve", "--port", 0) as server:
        yield server


@pytest.fixture
def visitor(browser):
    visitor = Visitor(browser)
    yield visitor
    visitor.close()
    assert visitor.faults == []


@pytest.fixture
def open_page(visitor, server):
    """`open_page("eye-spy")` is a Playwright page. The tabs of one test share their storage, which starts empty."""
    said_before = len(server.output)
    yield lambda route="home": visitor.open(server, route)
    assert "Traceback" not in server.output[said_before:], server.output[said_before:]
