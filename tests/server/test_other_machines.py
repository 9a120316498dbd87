"""Few open files, a port that another program takes, and Windows' event loop."""

import asyncio
import socket
import sys

import pytest
from jupyter_client.connect import LocalPortCache

from clinicplay.server import launching, rendering, running, site
from clinicplay.server.listing import APP, own_sections
from kernel_socket import KernelSocket, Visit, fetch
from served import Server, awaited, until
from served_notebooks import code, write_notebook


def room_with_open_files(soft, hard, *arguments):
    resource = pytest.importorskip("resource")
    limit = (soft, hard or resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    command = ("serve", *arguments, "--classroom", "--address", "127.0.0.1", "--port", 0, "--ready", 0)
    return Server(*command, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, limit))


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux tells another process's limit.")
def test_a_low_limit_of_open_files_is_raised():
    import resource

    with room_with_open_files(256, 3000) as room:
        assert resource.prlimit(room.process.pid, resource.RLIMIT_NOFILE) == (3000, 3000)
        assert "the room holds" not in until(lambda: "Ctrl-C" in room.output and room.output, "all is printed")


def test_where_the_limit_can_not_be_raised_the_room_is_smaller_and_says_when_it_is_full(tmp_path):
    with room_with_open_files(100, 100, write_notebook(tmp_path / "a.ipynb", code("1"))) as room:
        visits = [Visit(room, "/own/a.ipynb") for _ in range(3)]
        lines = [KernelSocket(room, visit.kernel, cookie=visit.cookies) for visit in visits]
        assert all(line.send("comm_info_request", {}) in line.answered() for line in lines)
        late = fetch(room, f"/?token={room.token}")
        assert (late.status, "The room is full" in late.text) == (503, True)
        assert "the room holds 3 pages" in " ".join(room.output.split())
        assert "Traceback" not in room.output


@pytest.mark.parametrize("lost", [0, 1], ids=["shell", "iopub"])
def test_a_kernel_that_loses_its_port_is_started_again_without_waiting(tmp_path, monkeypatch, capfd, lost):
    [entry] = own_sections(write_notebook(tmp_path / "a.ipynb", code("print(6 * 7)")))[0].entries
    monkeypatch.setattr(rendering, "PATIENCE_SECONDS", 3600)
    # As on Windows, which has neither forks nor Unix sockets.
    monkeypatch.setattr(launching, "CAN_FORK", False)
    monkeypatch.setattr(launching, "LONGEST_SOCKET_PATH", 0)
    free_port, picked = LocalPortCache.find_available_port, []

    def pick(cache, ip):
        picked.append(free_port(cache, ip))
        if len(picked) == lost + 1:
            rival.bind((ip, picked[-1]))
        return picked[-1]

    async def visit():
        kernels = site.Site([], site.Hosting(None, APP, 0, 5, None), str(tmp_path)).kernels
        try:
            return await kernels.take(entry)
        finally:
            await kernels.close()

    monkeypatch.setattr(LocalPortCache, "find_available_port", pick)
    with socket.socket() as rival:
        assert ">42\n<" in awaited(visit()).html
    assert len(picked) == 10, "Two kernels have five ports each."
    assert "Traceback" not in capfd.readouterr().err


def test_on_windows_the_selector_loop_is_chosen_before_the_server_starts(monkeypatch):
    class Selector:
        pass

    steps = []
    monkeypatch.setattr(asyncio, "WindowsProactorEventLoopPolicy", type(asyncio.get_event_loop_policy()), raising=False)
    monkeypatch.setattr(asyncio, "WindowsSelectorEventLoopPolicy", Selector, raising=False)
    monkeypatch.setattr(asyncio, "set_event_loop_policy", lambda policy: steps.append(type(policy)))
    monkeypatch.setattr(asyncio, "run", lambda serving: (serving.close(), steps.append("serve")))
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        running.run([], site.Hosting(None, APP, 0, 5, None), print)
    assert steps == [Selector, "serve"]
