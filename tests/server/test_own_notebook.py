"""`clinicplay serve NOTEBOOK`, without a browser."""

from http.client import HTTPConnection

import pytest

from kernel_socket import KernelSocket, Visit, fetch
from served import Server, until
from served_notebooks import code, text, write_notebook

ADDRESS = "/own/mine.ipynb"


@pytest.fixture(scope="module")
def mine(tmp_path_factory):
    return write_notebook(tmp_path_factory.mktemp("own") / "mine.ipynb")


@pytest.fixture(scope="module")
def server(mine):
    with Server("serve", mine, "--port", 0, "--ready", 0) as server:
        yield server


def test_the_link_opens_the_notebook_and_is_needed(server, mine):
    assert server.link == f"{server.origin}{ADDRESS}?token={server.token}"
    assert fetch(server, ADDRESS).status == 403
    assert fetch(server, f"{ADDRESS}?token={server.token}", Host="elsewhere.invalid").status == 403
    mine.with_name("marks.csv").write_text("Ada,9")
    for path in ("/own/marks.csv", "/own/", "/voila/files/marks.csv", "/files/mine.ipynb"):
        assert fetch(server, f"{path}?token={server.token}").status == 404


def test_a_browser_can_move_a_slider_but_run_no_code(server, mine):
    moved, ran = mine.with_name("moved"), mine.with_name("ran")
    slider = (
        "import ipywidgets, pathlib\ns = ipywidgets.IntSlider()\n"
        "s.observe(lambda change: pathlib.Path('moved').write_text(str(change.new)), 'value')\ns"
    )
    write_notebook(mine, code(slider), code("from IPython.display import HTML\nHTML('<!--</script><p>out')"))
    visit = Visit(server, ADDRESS)
    assert "pathlib" not in visit.html and "</script><p>out" not in visit.html
    line = KernelSocket(server, visit.kernel, cookie=visit.cookies)
    line.ask_to_write(ran)
    line.send("comm_msg", {"comm_id": visit.widget, "data": {"method": "update", "state": {"value": 7}}})
    line.answered()
    assert (moved.read_text(), ran.exists()) == ("7", False)
    line.socket.close(1001)
    until(lambda: not server.kernels(), "the kernel has gone")


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("raise ValueError('a private word')", "ValueError: a private word"),
        ("import os; os._exit(3)", "its kernel died in cell 2"),
    ],
)
def test_a_notebook_that_fails_shows_a_plain_notice_and_leaves_no_kernel(server, mine, source, said):
    write_notebook(mine, text("# Mine"), code(source))
    page = fetch(server, f"{ADDRESS}?token={server.token}").text
    assert "“Mine” could not be shown" in page
    assert "private" not in page and "Traceback" not in page
    assert said in server.output and "mine.ipynb failed" in server.output
    assert not server.kernels()


def test_leaving_a_notebook_that_is_still_running_ends_its_kernel_quietly(server, mine):
    write_notebook(mine, code("import time\nopen('begun', 'w').close()\ntime.sleep(600)"))
    said = server.output
    connection = HTTPConnection("127.0.0.1", server.port)
    connection.request("GET", f"{ADDRESS}?token={server.token}")
    until(mine.with_name("begun").exists, "the notebook is running")
    connection.close()
    until(lambda: not server.kernels(), "its kernel has gone")
    assert fetch(server, "/nowhere").status == 404
    assert server.output == said
