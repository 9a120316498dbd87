"""What a link grants, and what is refused without it. The classroom is opened on loopback alone."""

import gzip
import json
import re
import socket

import psutil
import pytest
import segno
import websocket

from kernel_socket import KernelSocket, Visit, fetch
from served import Server, until


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    empty = tmp_path_factory.mktemp("class")
    with Server("serve", empty, "--classroom", "--address", "127.0.0.1", "--port", 0, "--ready", 0) as server:
        yield server


@pytest.fixture(scope="module")
def visit(room):
    return Visit(room)


@pytest.fixture
def line(room, visit):
    line = KernelSocket(room, visit.kernel, cookie=visit.cookies)
    yield line
    line.socket.close()


def test_the_teacher_is_told_what_the_link_grants(room):
    said = " ".join(until(lambda: "Ctrl-C" in room.output and room.output, "all is printed").split())
    assert f"The class joins at {room.link}" in said
    assert "Anyone on this network who has the link can" in said
    assert "not encrypted" in said


def test_the_printed_code_is_that_of_the_link(room):
    lines = [line for line in room.output.splitlines() if re.fullmatch("[ ▀▄█]{20,}", line)]
    # Each letter is two squares, one above the other, and the ink is the light ones.
    dark = [[letter not in light for letter in line] for line in lines for light in ("▀█", "▄█")]
    wanted = [list(map(bool, row)) for row in segno.make_qr(room.link).matrix_iter()]
    assert dark[: len(wanted)] == wanted


@pytest.mark.parametrize("path", ["/", "/?token=", "/?token=0123456789abcdef0123456789abcdef"])
def test_without_the_token_there_is_a_plain_notice_and_no_kernel(room, path):
    before = room.kernels().keys()
    answer = fetch(room, path)
    assert (answer.status, "This page needs its link" in answer.text) == (403, True)
    assert room.token not in answer.text
    assert room.kernels().keys() == before


def test_a_kernel_is_closed_to_those_without_the_token(room, visit):
    assert fetch(room, f"/api/kernels/{visit.kernel}", Cookie=visit.cookies).status == 200
    assert fetch(room, f"/api/kernels/{visit.kernel}").status == 403
    assert fetch(room, f"/voila/api/shutdown/{visit.kernel}", "POST").status == 403
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        KernelSocket(room, visit.kernel)


def test_a_page_from_another_site_can_not_use_the_visitors_cookie(room, visit):
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        KernelSocket(room, visit.kernel, cookie=visit.cookies, origin="http://elsewhere.invalid")


@pytest.mark.parametrize("host", ["elsewhere.invalid", "localhost.invalid", "127.0.0.1.invalid", "127x0x0x1"])
def test_a_foreign_host_header_is_refused_even_with_the_token(room, visit, host):
    for path in ("/", "/static/page.js", "/plotly/plotly.min.js", f"/api/kernels/{visit.kernel}"):
        assert fetch(room, f"{path}?token={room.token}", Host=f"{host}:{room.port}").status == 403
    assert fetch(room, "/static/page.js", Host=f"localhost:{room.port}").status == 200


@pytest.mark.parametrize(
    "path",
    [
        "/home.ipynb",
        "/own/home.ipynb",
        "/notebooks/",
        "/notebooks/what-if/../../pyproject.toml",
        "/voila/tree",
        "/voila/render/home.ipynb",
        "/voila/files/home.ipynb",
        "/voila/api/contents",
        "/api/contents",
        "/api/kernels",
        "/api/terminals",
        "/static/../site.py",
        "/plotly/datasets/iris.csv.gz",
    ],
)
def test_only_the_pages_are_served(room, path):
    assert fetch(room, f"{path}?token={room.token}").status in (403, 404)


def test_the_page_holds_none_of_the_notebooks_code_or_text(visit):
    assert "import App" not in visit.html
    assert "Shift+Enter" not in visit.html


def test_a_pages_own_messages_reach_the_kernel(line, visit):
    beat = {"method": "custom", "content": {"kind": "beat", "view": "a view", "count": 0}}
    assert line.send("comm_msg", {"comm_id": visit.widget, "data": beat}) in line.answered()


def test_code_does_not_reach_the_kernel(line, tmp_path):
    sent = {line.ask_to_write(tmp_path / "ran", channel) for channel in ("shell", "control")}
    sent |= {line.send(kind, {"code": "print", "cursor_pos": 5}) for kind in ("complete_request", "inspect_request")}
    assert not sent & line.answered()
    assert not (tmp_path / "ran").exists()


def test_widgets_can_not_be_made_or_given_another_script(line, visit):
    change = {"method": "update", "state": {"_css": ""}}
    sent = {
        line.send("comm_msg", {"comm_id": visit.widget, "data": change}),
        line.send("comm_open", {"comm_id": "new", "target_name": "jupyter.widget", "data": {}}),
        line.send("shutdown_request", {"restart": False}),
    }
    assert not sent & line.answered()


def test_broken_messages_are_dropped_and_the_page_goes_on(room, line):
    for broken in (b"", b"\xff" * 16, (2).to_bytes(8, "little") * 4):
        line.socket.send_binary(broken)
    line.socket.send(json.dumps({"header": {"msg_type": "execute_request"}}))
    assert line.send("comm_info_request", {}) in line.answered()
    assert "Traceback" not in room.output


def test_the_server_listens_only_where_it_was_asked_to(room):
    connections = psutil.Process(room.process.pid).net_connections("tcp")
    listening = [(each.family, *each.laddr) for each in connections if each.status == psutil.CONN_LISTEN]
    assert listening == [(socket.AF_INET, "127.0.0.1", room.port)]


def test_a_class_is_sent_its_scripts_compressed(room, visit):
    script = re.search(r'src="([^"]+/voila\.js)"', visit.html)[1]
    plain, packed = fetch(room, script), fetch(room, script, **{"Accept-Encoding": "gzip, br"})
    assert (plain.headers["Content-Encoding"], packed.headers["Content-Encoding"]) == (None, "gzip")
    assert gzip.decompress(packed.body) == plain.body
    assert packed.headers["Content-Type"] == plain.headers["Content-Type"]
