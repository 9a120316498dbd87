"""Kernels that are forked from one process share its modules, and nothing else."""

import json
import re
from html import unescape
from pathlib import Path

import psutil
import pytest

from clinicplay.server.launching import CAN_FORK
from kernel_socket import KernelSocket, Visit
from served import Server, is_alive, until
from served_notebooks import code, write_notebook

pytestmark = pytest.mark.skipif(not CAN_FORK, reason="Only on Linux are kernels forked.")

FACTS = """
import gc, json, os, random, subprocess, sys
import clinicplay, numpy, tqdm.auto
print(json.dumps({
    "luck": [random.random(), numpy.random.random(), clinicplay.new_game("sabbath-days").seed],
    "exit": subprocess.run([sys.executable, "-S", "-c", "raise SystemExit(3)"]).returncode,
    "folder": os.getcwd(),
    "variables": dict(os.environ),
    "collects": gc.isenabled(),
    "bars": [kind.__name__ for kind in tqdm.auto.tqdm.__mro__],
}))
"""


@pytest.fixture(scope="module")
def notebook(tmp_path_factory):
    return write_notebook(tmp_path_factory.mktemp("class") / "a.ipynb", code(FACTS))


@pytest.fixture(scope="module")
def room(notebook):
    with Server("serve", notebook, "--classroom", "--address", "127.0.0.1", "--port", 0, "--ready", 0) as server:
        yield server


def facts(visit):
    return json.loads(unescape(re.search(r'<pre class="printed">(.*?)</pre>', visit.html, re.DOTALL)[1]))


@pytest.fixture(scope="module")
def visits(room):
    return [Visit(room, "/own/a.ipynb"), Visit(room, "/own/a.ipynb", room.teacher_token)]


def test_each_kernel_has_luck_of_its_own(visits):
    first, second = (facts(visit)["luck"] for visit in visits)
    assert [one == other for one, other in zip(first, second, strict=True)] == [False] * 3


def test_a_forked_kernel_works_as_any_other(visits, notebook):
    found = facts(visits[0])
    assert (found["exit"], found["folder"], found["collects"]) == (3, str(notebook.parent), True)
    assert "tqdm_notebook" in found["bars"]


def test_a_pupils_simulations_get_one_core(visits):
    assert facts(visits[0])["variables"]["LOKY_MAX_CPU_COUNT"] == "1"


def test_no_kernel_is_told_the_teachers_token_and_their_parent_is_told_none(room, visits):
    assert not any(room.teacher_token in visit.html for visit in visits)
    parent = room.kernels()[visits[0].kernel].parent()
    assert room.token not in str([parent.environ(), parent.cmdline()])
    assert parent.num_threads() == 1


def test_other_accounts_can_not_listen_to_a_kernel(room, visits):
    kernel = room.kernels()[visits[0].kernel]
    assert [each for each in kernel.net_connections("inet") if each.raddr] == [], "The server uses none of its ports."
    [folder] = {Path(each.laddr).parent for each in kernel.net_connections("unix") if each.laddr}
    assert folder.stat().st_mode & 0o077 == 0


def test_pages_start_again_after_the_kernels_parent_has_died(room, visits):
    kernel = room.kernels()[visits[0].kernel]
    kernel.parent().kill()
    until(lambda: not is_alive(kernel), "its kernels have gone too")
    visit = Visit(room, "/own/a.ipynb")
    line = KernelSocket(room, visit.kernel, cookie=visit.cookies)
    assert line.send("comm_info_request", {}) in line.answered()


def test_a_killed_server_leaves_no_process_and_no_file(tmp_path):
    busy = code(
        "import subprocess, sys\nsubprocess.Popen([sys.executable, '-S', '-c', 'import time; time.sleep(600)'])"
    )
    with Server("serve", write_notebook(tmp_path / "a.ipynb", busy), "--port", 0, "--ready", 0) as server:
        Visit(server, "/own/a.ipynb")
        scratch = Path(psutil.Process(server.process.pid).children()[0].environ()["IPYTHONDIR"])
        assert scratch.exists()
        left = server.kill()
    assert len(left) == 3
    until(lambda: not any(map(is_alive, left)) and not scratch.exists(), "all has gone")
    assert [file.name for file in tmp_path.iterdir()] == ["a.ipynb"]
