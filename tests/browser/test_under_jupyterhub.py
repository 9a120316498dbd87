"""The app from the launcher of a real JupyterHub on loopback, set up as docs/serving.md says."""

import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
import websocket
from playwright.sync_api import expect

from class_clicks import SUMS
from proxies import HUB_PROXY, NO_HUB, jupyterhub
from served import PATIENCE, Visitor, kernel_of, settle, until
from served_notebooks import code, text, write_notebook

pytestmark = [
    pytest.mark.thorough,
    pytest.mark.skipif(not (HUB_PROXY and all(map(find_spec, ("jupyterhub", "jupyter_server_proxy")))), reason=NO_HUB),
]
NOBODY = 65534
SLIDER = "from ipywidgets import interact\ninteract(lambda beds=1: print('Income', 8 * beds), beds=(0, 4));"
# A name that must be escaped in an address.
ADA, ADAS_APP = "ada lövelace", "/user/ada%20l%C3%B6velace/clinicplay/"


@pytest.fixture(scope="module")
def hub(tmp_path_factory):
    own = tmp_path_factory.mktemp("week-3")
    (own / "sums.toml").write_text(SUMS)
    write_notebook(own / "beds.ipynb", text("# Beds\n\n[Back](../notebooks/home.ipynb)"), code(SLIDER))
    started, url = jupyterhub(tmp_path_factory.mktemp("hub"), own)
    with started as process:
        process.url = url
        yield process


def log_in(visitor, hub, name):
    page = visitor.context.new_page()
    until(lambda: page.goto(f"{hub.url}/hub/login").ok, "the hub's proxy has its route")
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill("sesame")
    page.get_by_role("button", name="Sign in").click()
    page.wait_for_selector(".jp-LauncherCard", timeout=3 * PATIENCE * 1000)
    return page


@pytest.fixture(scope="module")
def ada(browser, hub):
    """The tab that her launcher has opened."""
    visitor = Visitor(browser)
    lab = log_in(visitor, hub, ADA)
    with visitor.context.expect_page() as opened:
        lab.locator(".jp-LauncherCard", has_text="clinicplay").click()
    page = settle(opened.value)
    lab.close()
    visitor.faults.clear()
    yield page
    assert visitor.faults == []
    visitor.close()


def ours(hub):
    """The app's server, and all that it has started."""
    [server] = [each for each in hub.children(recursive=True) if "clinicplay.server.hub" in each.cmdline()]
    return [server, *server.children(recursive=True)]


def test_the_launcher_opens_the_app_and_a_game_outlasts_a_reload(ada, hub):
    assert ada.url == f"{hub.url}{ADAS_APP}#home"
    ada.locator("a.box.eye-spy").click()
    ada.locator("main form [type=submit]").first.click()
    ada.wait_for_url("**/#eye-spy?game=*")
    address, first = settle(ada).url, kernel_of(ada)
    ada.reload()
    expect(settle(ada).locator(".table-play")).to_be_visible()
    assert ada.url == address
    until(lambda: ada.request.get(f"{hub.url}{ADAS_APP}api/kernels/{first}").status == 404, "the first kernel has gone")


def test_the_folders_notebooks_and_lessons_open(ada, hub):
    ada.goto(f"{hub.url}{ADAS_APP}#home")
    ada.get_by_role("link", name="Beds").click()
    ada.get_by_role("slider").press("ArrowRight")
    expect(ada.get_by_text("Income 16")).to_be_visible()
    ada.get_by_role("link", name="Back").click()
    ada.get_by_role("link", name="Sums").click()
    expect(ada.get_by_text("Each step costs 1 Time.")).to_be_visible()


def test_a_stranger_and_another_of_the_hubs_users_are_kept_out(browser, ada, hub):
    status = f"{hub.url}{ADAS_APP}api/kernels/{kernel_of(ada)}"
    assert ada.request.get(status).json()["id"] == kernel_of(ada)
    bob = Visitor(browser)
    page = bob.context.new_page()
    page.goto(status)
    assert "/hub/login" in page.url
    log_in(bob, hub, "bob").close()
    for address in (f"{hub.url}{ADAS_APP}", status):
        assert page.goto(address).status == 403
    cookies = "; ".join(f"{each['name']}={each['value']}" for each in bob.context.cookies())
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        websocket.create_connection(f"ws{status[4:]}/channels", cookie=cookies, http_no_proxy=["127.0.0.1"])
    bob.close()


def test_another_account_on_the_hubs_computer_is_kept_out(ada, hub):
    server, *started = ours(hub)
    assert server.net_connections("inet") == []
    sockets = {line.laddr for each in (server, *started) for line in each.net_connections("unix") if line.laddr}
    folders = {Path(path).parent for path in sockets}
    assert [folder.stat().st_mode & 0o077 for folder in folders] == [0, 0], "The server's folder, and the kernels'."
    if os.geteuid() == 0:
        connect = f"import os, socket, sys; os.setuid({NOBODY}); socket.socket(socket.AF_UNIX).connect(sys.argv[1])"
        for path in sockets:
            assert (
                b"PermissionError" in subprocess.run([sys.executable, "-c", connect, path], capture_output=True).stderr
            )
