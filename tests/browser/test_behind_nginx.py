"""A class behind an HTTPS proxy: a real nginx on loopback, set up as docs/serving.md says."""

import os
from urllib.parse import urlsplit

import pytest
import websocket
from playwright.sync_api import expect

from class_clicks import SUMS
from clinicplay import class_results
from kernel_socket import KernelSocket, Visit, fetch
from proxies import NGINX, NO_NGINX, School
from served import Visitor, kernel_of, settle, until
from served_notebooks import code, text, write_notebook

PLOT = "import plotly.graph_objects as go\ngo.Figure(go.Bar(y=[1, 3, 2]))"
LINK = "from ipywidgets import HTML\nHTML('<a href=\"/#learn\">To the lessons</a>')"
SEAT = "from clinicplay.server.listing import current_room\nprint(current_room().link('#rules'))"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("week-3")
    (folder / "sums.toml").write_text(SUMS)
    write_notebook(folder / "bars.ipynb", text("# Bars\n\n[The rules](/#rules) $a^2$"), *map(code, (PLOT, LINK)))
    write_notebook(folder / "seat.ipynb", code(SEAT))
    return folder


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    if not NGINX:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_NGINX)
    school = School(tmp_path_factory.mktemp("nginx"))
    with school.nginx():
        yield school


@pytest.fixture(scope="module")
def room(school, folder):
    with school.serve(folder) as room:
        yield room
        assert "Traceback" not in room.output


@pytest.fixture
def pupil(browser, school):
    """Anything that their browser asks for outside the prefix, or is refused, fails the test."""
    pupil, asked, refused = Visitor(browser, ignore_https_errors=True), [], []
    pupil.context.on("request", lambda request: asked.append(request.url))
    pupil.context.on("page", lambda page: page.on("websocket", lambda socket: asked.append(socket.url)))
    pupil.context.on("response", lambda answer: answer.status >= 400 and refused.append(answer.url))
    yield pupil
    assert refused == []
    pupil.close()
    places = {(*parts[:2], parts.path.split("/")[1]) for parts in map(urlsplit, asked) if parts.netloc}
    assert places == {(scheme, urlsplit(school.origin).netloc, "clinic") for scheme in ("https", "wss")}
    assert pupil.faults == []


def test_a_pupil_does_a_lesson_and_the_kernel_goes_with_the_page(pupil, room, folder):
    page = pupil.context.new_page()
    page.goto(room.public_link)
    home = kernel_of(settle(page))
    page.get_by_role("link", name="Sums").click()
    page.get_by_label("Your name").fill("Ada")
    page.get_by_role("button", name="Start").click()
    page.get_by_role("button", name="Next").click()
    page.get_by_label("Your answer").fill("2")
    page.get_by_role("button", name="Check").click()
    expect(page.get_by_role("button", name="Step 2, done")).to_be_visible()
    assert class_results(folder)[["pupil", "answer", "right"]].values.tolist() == [["Ada", "2", True]]
    until(lambda: home not in room.kernels(), "Home's kernel has gone")

    [cookie] = pupil.context.cookies()
    assert [cookie[each] for each in ("path", "secure", "httpOnly", "sameSite")] == ["/clinic/", True, True, "Lax"]
    assert all(key.startswith("clinicplay/clinic/:") for key in page.evaluate("Object.keys(localStorage)"))


@pytest.mark.thorough
def test_a_notebooks_plot_formula_and_links_stay_under_the_prefix(pupil, room, school):
    page = pupil.context.new_page()
    page.goto(room.public_link.replace("?", "own/bars.ipynb?"))
    expect(page.locator(".bars .point")).to_have_count(3)
    expect(page.locator("mjx-container")).to_be_visible()
    expect(page.get_by_role("link", name="To the lessons")).to_have_attribute("href", "/clinic/#learn")
    page.get_by_role("link", name="The rules").click()
    expect(settle(page).locator("main")).to_have_attribute("data-page", "rules")
    assert page.url == f"{school.origin}/clinic/#rules"


@pytest.mark.thorough
def test_the_teachers_link_opens_the_dashboard(pupil, room, school):
    page = pupil.context.new_page()
    page.goto(room.teacher_link)
    page.wait_for_selector("body[data-ready]")
    assert page.url.startswith(f"{school.origin}/clinic/notebooks/teacher/") and "token" not in page.url
    assert school.fetch(f"{urlsplit(page.url).path}?token={room.token}").status == 403


def test_links_are_made_from_the_public_address_whatever_a_request_claims(school, room):
    claims = {"X-Forwarded-Host": "elsewhere.invalid", "X-Forwarded-Proto": "http", "X-Forwarded-Prefix": "/elsewhere"}
    answer = school.fetch(f"/clinic/own/seat.ipynb?token={room.token}", **claims)
    assert f"{school.origin}/clinic/?token={room.token}#rules" in answer.text
    assert "elsewhere" not in answer.text + str(answer.headers)
    assert "Secure" in answer.headers["Set-Cookie"]


def test_the_token_and_the_host_are_still_checked(school, room):
    link = f"/clinic/?token={room.token}"
    assert school.fetch("/clinic/").status == 403
    assert school.fetch("/clinic/", **{"X-Forwarded-For": "127.0.0.1", "X-Real-IP": "127.0.0.1"}).status == 403
    assert school.fetch(link, Host="elsewhere.invalid").status == 403
    claim = {"X-Forwarded-Host": urlsplit(school.origin).netloc}
    assert fetch(room, link, Host="elsewhere.invalid", **claim).status == 403
    assert fetch(room, f"/?token={room.token}").status == 404


def test_only_the_public_sites_pages_may_use_a_kernel(school, room):
    visit = Visit(room, "/clinic/own/seat.ipynb")
    for origin in ("https://elsewhere.invalid", school.origin.replace("https", "http"), room.origin):
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            KernelSocket(room, visit.kernel, base="/clinic/", cookie=visit.cookies, origin=origin)
        goodbye = f"/clinic/voila/api/shutdown/{visit.kernel}"
        assert school.fetch(goodbye, "POST", Cookie=visit.cookies, Origin=origin).status == 403
    line = KernelSocket(room, visit.kernel, base="/clinic/", cookie=visit.cookies, origin=school.origin)
    assert line.send("comm_info_request", {}) in line.answered()
