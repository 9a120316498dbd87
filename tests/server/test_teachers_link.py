"""What only the teacher may open, and links that outlast the server. The classroom is opened on loopback alone."""

import json
import os
import re
import stat
from pathlib import Path

import pytest
import websocket

from clinicplay.classroom import keys
from clinicplay.classroom.room import Room
from clinicplay.cli.app import main
from clinicplay.core.errors import BadInput
from clinicplay.server import listing
from kernel_socket import KernelSocket, Visit, fetch
from served import Server, is_alive, until
from served_notebooks import code, write_notebook

CLASSROOM = ("--classroom", "--address", "127.0.0.1", "--ready", 0)
TELLS = code("from clinicplay.server.listing import *\nprint('told', current_room().folder, current_room().is_teacher)")
TEACHERS_OWN = ["/own/copy.ipynb", "/own/marked.ipynb", "/own/teacher/notes.ipynb"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("week 3")
    (folder / "teacher").mkdir()
    write_notebook(folder / "open.ipynb", TELLS)
    write_notebook(folder / "teacher/notes.ipynb", TELLS)
    write_notebook(folder / "copy.ipynb", code("import clinicplay\nclinicplay.class_results('.')"))
    marked = json.loads(write_notebook(folder / "marked.ipynb", code("1")).read_text())
    (folder / "marked.ipynb").write_text(json.dumps(marked | {"metadata": {"clinicplay": {"teacher": True}}}))
    return folder


@pytest.fixture(scope="module")
def room(folder):
    with Server("serve", folder, *CLASSROOM, "--port", 0) as server:
        yield server


@pytest.fixture(scope="module")
def pupil(room):
    return Visit(room, "/own/open.ipynb")


@pytest.fixture(scope="module")
def teacher(room):
    return Visit(room, "/own/teacher/notes.ipynb", room.teacher_token)


def test_each_page_knows_the_class_folder_and_whether_the_teacher_opened_it(folder, pupil, teacher):
    assert f"told {folder} False" in pupil.html
    assert f"told {folder} True" in teacher.html


def test_the_teachers_link_is_neither_printed_nor_put_in_a_page(room, pupil, teacher):
    said = until(lambda: "Ctrl-C" in room.output and room.output, "all is printed")
    assert "clinicplay teacher" in said
    assert room.teacher_token not in said + pupil.html + teacher.html + pupil.cookies


def test_the_teachers_link_leads_on_to_a_page_without_its_token(room):
    answer = fetch(room, f"/teacher?token={room.teacher_token}")
    assert (answer.status, "token" in answer.headers["Location"]) == (302, False)
    assert fetch(room, "/teacher", Cookie=answer.cookies).status == 302


def test_a_pupils_link_or_cookie_opens_none_of_the_teachers_pages(room, pupil):
    before = room.kernels().keys()
    renamed = f"{pupil.cookies}; {pupil.cookies.replace('visitor', 'teacher')}"
    for path in ["/teacher", *TEACHERS_OWN, *(entry.url for entry in listing.our_teachers_pages())]:
        for answer in (fetch(room, f"{path}?token={room.token}"), fetch(room, path, Cookie=renamed)):
            assert (answer.status, "This page is the teacher’s" in answer.text) == (403, True)
    assert room.kernels().keys() == before


@pytest.mark.parametrize("path", ["/own/class.sqlite", "/own/teacher/../copy.ipynb", "/own//copy.ipynb"])
def test_no_other_address_leads_to_the_teachers_files(room, pupil, path):
    assert fetch(room, path, Cookie=pupil.cookies).status == 404


def test_a_pupil_can_neither_reach_nor_end_the_teachers_kernel(room, pupil, teacher):
    with pytest.raises(websocket.WebSocketBadStatusException, match="404"):
        KernelSocket(room, teacher.kernel, cookie=pupil.cookies)
    assert fetch(room, f"/api/kernels/{teacher.kernel}", Cookie=pupil.cookies).status == 404
    fetch(room, f"/voila/api/shutdown/{teacher.kernel}", "POST", Cookie=pupil.cookies)
    line = KernelSocket(room, teacher.kernel, cookie=teacher.cookies)
    assert line.send("comm_info_request", {}) in line.answered()


@pytest.mark.parametrize("is_teacher", [False, True])
def test_home_lists_the_teachers_pages_for_the_teacher_alone(folder, monkeypatch, is_teacher):
    monkeypatch.setenv(listing.SERVING, str(folder))
    monkeypatch.setenv(*Room(folder, "http://127.0.0.1/", "token", is_teacher).variable())
    shown = [entry.address for section in listing.shared_sections() for entry in section.entries if entry.is_own]
    assert shown == [*TEACHERS_OWN * is_teacher, "/own/open.ipynb"]


def test_a_copy_of_the_dashboard_is_told_from_it_by_its_file(tmp_path, monkeypatch):
    dashboard = listing.our_teachers_pages()[0]
    (tmp_path / "mine.ipynb").write_bytes(dashboard.path.read_bytes())
    monkeypatch.setenv(listing.SERVING, str(tmp_path))
    monkeypatch.setenv(*Room(tmp_path, "http://127.0.0.1/", "token", is_teacher=True).variable())
    [section] = listing.shared_sections()
    assert [entry.title for entry in section.entries] == [dashboard.title, f"{dashboard.title} (mine.ipynb)"]


def test_links_and_cookies_outlast_a_killed_server_until_new_ones_are_asked_for(tmp_path):
    page = write_notebook(tmp_path / "a.ipynb", TELLS)
    with Server("serve", page, *CLASSROOM, "--port", 0, home=tmp_path) as first:
        visit, teachers = Visit(first, "/own/a.ipynb"), fetch(first, f"/teacher?token={first.teacher_token}").cookies
        assert f"told {tmp_path} False" in visit.html
        left = first.kill()
    until(lambda: not any(map(is_alive, left)), "the killed server's kernels have gone")

    def statuses(server):
        gone = f"/api/kernels/{visit.kernel}"
        by_link = fetch(server, f"{gone}?token={first.token}"), fetch(server, f"/teacher?token={first.teacher_token}")
        by_cookie = fetch(server, gone, Cookie=visit.cookies), fetch(server, "/teacher", Cookie=teachers)
        return [answer.status for answer in (*by_link, *by_cookie)]

    with Server("serve", page, *CLASSROOM, home=tmp_path) as again:
        assert (again.link, again.teacher_link) == (first.link, first.teacher_link)
        assert statuses(again) == [404, 302, 404, 302]
    with Server("serve", page, *CLASSROOM, "--new-links", home=tmp_path) as renewed:
        assert statuses(renewed) == [403] * 4
        assert fetch(renewed, f"/teacher?token={renewed.teacher_token}").status == 302
    [kept] = (tmp_path / "jupyter_runtime_dir").iterdir()
    assert os.name == "nt" or stat.S_IMODE(kept.stat().st_mode) == 0o600


def test_a_second_server_neither_moves_a_class_nor_pretends_to_end_its_links(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path))
    first = keys.open_class(tmp_path, 8642, "http://127.0.0.1:8642/", new_links=False)
    assert keys.open_class(tmp_path, 8643, "http://127.0.0.1:8643/", new_links=False) == first
    assert keys.kept_class(tmp_path).port == 8642
    with pytest.raises(BadInput, match="Stop that server"):
        keys.open_class(tmp_path, 8643, "http://127.0.0.1:8643/", new_links=True)


def test_no_answer_takes_a_cookie_away(room, pupil):
    """Else the answer to a tab from before a restart would clear the cookie that the new link had just set."""
    stale = re.sub(r"[0-9a-f]{64}", "0" * 64, pupil.cookies)
    for method, path in [("POST", f"/voila/api/shutdown/{pupil.kernel}"), ("GET", f"/api/kernels/{pupil.kernel}")]:
        answer = fetch(room, path, method, Cookie=stale)
        assert (answer.status, answer.cookies) == (403, "")


def test_the_teacher_command_names_a_folder_that_has_had_no_class(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit):
        main(["teacher"])
    assert f"no class has been served from {Path.cwd()}" in capsys.readouterr().err
