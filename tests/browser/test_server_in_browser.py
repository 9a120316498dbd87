import pytest
from playwright.sync_api import expect

from served import PHONE, Server, is_alive, kernel_of, settle, until


@pytest.mark.thorough
def test_a_kernel_goes_with_its_page(open_page, server):
    page = open_page("rules")
    first = kernel_of(page)
    assert page.url == f"{server.origin}/#rules"
    assert first in server.kernels()

    page.reload()
    second = kernel_of(settle(page))
    until(lambda: first not in server.kernels(), "the refreshed page's kernel has gone")
    assert second in server.kernels()

    page.close()
    until(lambda: second not in server.kernels(), "the closed tab's kernel has gone")


@pytest.mark.thorough
def test_ctrl_c_leaves_nothing_running_and_the_page_carries_on_after_a_restart(visitor, tmp_path):
    with Server("serve", "--port", 0, home=tmp_path) as server:
        page = visitor.open(server)
        page.evaluate("localStorage.setItem('kept', 'yes')")
        until(lambda: len(server.kernels()) == 2, "the next page's kernel is starting")
        processes = server.descendants()
        assert server.stop() == 0
        assert not any(map(is_alive, processes))
        assert server.output.endswith("Press Ctrl-C to stop.\n")

    with Server("serve", "--port", server.port, home=tmp_path) as restarted:
        assert restarted.token != server.token
        page.wait_for_event("load")
        expect(settle(page).locator("main")).to_have_attribute("data-page", "home")
        assert page.evaluate("localStorage.kept") == "yes"


def test_a_visitor_without_the_link_is_told_what_to_do(visitor, server):
    page = visitor.context.new_page()
    page.set_viewport_size(PHONE)
    page.goto(server.origin)
    expect(page.get_by_role("heading", name="This page needs its link")).to_be_in_viewport()


def test_a_page_can_ask_nothing_of_another_server(visitor, server):
    page = visitor.context.new_page()
    page.goto(server.origin)
    # The same server under its other name stands in for one elsewhere.
    load = "url => fetch(url, {mode: 'no-cors'}).then(() => 'loaded', () => 'stopped')"
    assert page.evaluate(load, f"{server.origin}/static/page.js") == "loaded"
    assert page.evaluate(load, f"http://localhost:{server.port}/static/page.js") == "stopped"
    until(lambda: visitor.faults, "the attempt is noticed", lambda seconds: page.wait_for_timeout(seconds * 1000))
    assert all("Content Security Policy" in fault for fault in visitor.faults)
    visitor.faults.clear()


SLOW_DEVICE = """
const { setTimeout: later } = window, { createObjectURL } = URL;
// Short timers come late, and the app's script is slow to load.
window.setTimeout = (work, ms, ...more) => later(work, ms === 100 ? 3000 : ms, ...more);
URL.createObjectURL = (blob) => {
  for (const end = Date.now() + 2200; Date.now() < end; );
  return createObjectURL(blob);
};
"""


def test_the_page_starts_on_a_device_too_slow_for_jupyters_own_time_limits(visitor, open_page):
    visitor.context.add_init_script(SLOW_DEVICE)
    expect(open_page().locator("main")).to_have_attribute("data-page", "home")
