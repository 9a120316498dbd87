"""Tabs that were open when the server stopped."""

import pytest
from playwright.sync_api import expect

from served import Server, kernel_of, settle, until
from served_notebooks import code, open_notebook, write_notebook

CLASSROOM = ("--classroom", "--address", "127.0.0.1", "--ready", 0)


def wait_for_a_new_kernel(page, old):
    page.wait_for_function(
        "old => document.getElementById('jupyter-config-data')?.text.includes(old) === false", arg=old
    )


def test_an_open_game_finds_its_way_back_after_the_server_is_killed(visitor, tmp_path):
    with Server("serve", *CLASSROOM, "--port", 0, home=tmp_path) as server:
        page = visitor.open(server, "eye-spy")
        page.locator("main form [type=submit]").first.click()
        page.wait_for_url("**/#eye-spy?game=*")
        address, kernel = settle(page).url, kernel_of(page)
        server.kill()
    with Server("serve", *CLASSROOM, home=tmp_path):
        wait_for_a_new_kernel(page, kernel)
        expect(settle(page).locator(".table-play")).to_be_visible()
        assert page.url == address


@pytest.mark.thorough
def test_so_does_a_page_that_was_still_starting(visitor, tmp_path):
    began = tmp_path / "began"
    slow = "import os, time\nos.path.exists('began') or (open('began', 'w'), time.sleep(600))\nprint('Done')"
    notebook = write_notebook(tmp_path / "slow.ipynb", code(slow))
    with Server("serve", notebook, *CLASSROOM, "--port", 0, home=tmp_path) as server:
        page = visitor.context.new_page()
        page.goto(server.link, wait_until="commit")
        page.wait_for_function("!location.search")
        until(began.exists, "the notebook is running")
        server.kill()
    with Server("serve", notebook, *CLASSROOM, home=tmp_path):
        page.wait_for_selector("body[data-ready]")
        expect(page.locator(".printed")).to_have_text("Done")


@pytest.mark.thorough
def test_ones_own_notebook_stays_to_be_read(visitor, tmp_path):
    notebook = write_notebook(tmp_path / "long.ipynb", code("print('An hour of games')"))
    with Server("serve", notebook, "--port", 0, "--ready", 0, home=tmp_path) as server:
        page = open_notebook(visitor, server, "long.ipynb", under="own")
        kernel = kernel_of(page)
        server.kill()
    with Server("serve", notebook, "--port", server.port, "--ready", 0, home=tmp_path):
        for _ in range(2):
            page.wait_for_event("response", lambda answer: answer.status == 404)
        expect(page.get_by_role("button", name="Reload")).to_be_in_viewport()
        assert kernel_of(page) == kernel


@pytest.mark.thorough
def test_a_new_link_opens_in_a_tab_from_before(visitor, tmp_path):
    """The old page's goodbye is refused, and the refusal may come at any time after the new link's cookie."""
    with Server("serve", *CLASSROOM, "--port", 0, home=tmp_path) as server:
        page = visitor.open(server)
    for _ in range(4):
        with Server("serve", *CLASSROOM, "--new-links", home=tmp_path) as server:
            page.goto(server.link)
            expect(settle(page).locator("main")).to_have_attribute("data-page", "home")


@pytest.mark.thorough
def test_a_page_that_is_being_left_does_not_come_back_while_the_next_is_slow_to_come(open_page):
    page, held = open_page(), []
    page.route("**/notebooks/**", lambda route: held.append(route))
    page.locator(".listed a").first.click(no_wait_after=True)
    # Nothing is to happen, so there is no condition to wait for. The page looks for its kernel every 2 s.
    page.wait_for_timeout(7000)
    held[0].fulfill(body="The next page")
    expect(page.locator("body")).to_have_text("The next page")


@pytest.mark.thorough
def test_a_page_whose_cookie_goes_while_it_starts_asks_for_the_link(visitor, server):
    page = visitor.context.new_page()
    page.route("**/voila.js", lambda route: (visitor.context.clear_cookies(), route.continue_()))
    visitor.excused.append("Script error")
    page.goto(server.link)
    expect(page.get_by_role("heading", name="This page needs its link")).to_be_in_viewport()
