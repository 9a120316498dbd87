"""The life of a page's kernel, with small sleeping processes in place of Jupyter's kernels."""

import asyncio
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest

from clinicplay.server import kernels
from clinicplay.server.kernels import Kernels, NeverStarted
from clinicplay.server.listing import APP, Entry
from served import awaited, is_alive, until

SLEEP = "import time; time.sleep(600)"
SLEEP_WITH_A_WORKER = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {SLEEP!r}]); {SLEEP}"


class Manager:
    def __init__(self, code=SLEEP):
        self.code, self.started, self.running = code, 0, {}

    async def start_kernel(self, cwd, env):
        self.started += 1
        name, process = f"k{self.started}", subprocess.Popen([sys.executable, "-S", "-c", self.code])
        await asyncio.sleep(0.01)
        self.running[name] = process
        return name

    def get_kernel(self, name):
        process = self.running[name]
        return SimpleNamespace(provisioner=process, is_alive=lambda: asyncio.sleep(0, process.poll() is None))

    def list_kernel_ids(self):
        return list(self.running)

    async def shutdown_kernel(self, name, now):
        process = self.running.pop(name)
        process.kill()
        process.wait()


async def render(entry, kernel):
    return f"the page of {kernel}"


async def eventually(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.01)


def with_pool(story, manager=None, spares=0, render=render, first=APP, places=60):
    manager = manager or Manager()

    async def tell():
        pool = Kernels(manager, render, lambda *_: {}, first, spares, places)
        try:
            await story(pool, manager)
        finally:
            await pool.close()

    awaited(tell())
    assert manager.running == {}


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(kernels, "GRACE_SECONDS", 0.1)
    monkeypatch.setattr(kernels, "REFILL_PAUSE_SECONDS", 0)


def test_a_visitor_gets_the_page_that_was_ready_and_another_is_prepared():
    async def story(pool, manager):
        await eventually(lambda: "k1" in manager.running)
        assert (await pool.take(APP)).html == "the page of k1"
        await eventually(lambda: "k2" in manager.running)

    with_pool(story, spares=1)


def test_once_the_class_has_come_only_two_more_pages_are_prepared():
    async def story(pool, manager):
        await eventually(lambda: len(manager.running) == 5)
        for page in await asyncio.gather(*(pool.take(APP) for _ in range(5))):
            pool.connected(page.kernel)
        await eventually(lambda: len(manager.running) >= 7)
        await asyncio.sleep(0.2)
        assert manager.started == 7

    with_pool(story, spares=5)


def test_a_spare_that_has_died_is_not_handed_out():
    async def story(pool, manager):
        await eventually(lambda: "k1" in manager.running)
        manager.running["k1"].kill()
        manager.running["k1"].wait()
        assert (await pool.take(APP)).kernel == "k2"

    with_pool(story, spares=1)


def test_a_kernel_lasts_while_its_page_is_connected_and_not_long_after():
    async def story(pool, manager):
        pool.connected((await pool.take(APP)).kernel)
        pool.disconnected("k1")
        pool.connected("k1")
        assert (await pool.take(APP)).kernel == "k2"
        await eventually(lambda: "k2" not in manager.running)
        assert list(manager.running) == ["k1"]
        pool.disconnected("k1")
        await eventually(lambda: not manager.running)

    with_pool(story)


def test_the_room_fills_and_a_closed_page_frees_a_place(monkeypatch):
    monkeypatch.setattr(kernels, "GRACE_SECONDS", 60)

    async def story(pool, manager):
        pages = await asyncio.gather(pool.take(APP), pool.take(APP), pool.take(APP))
        assert len({page.kernel for page in pages}) == 3
        assert pool.is_full()
        pool.release(pages[0].kernel)
        assert not pool.is_full()

    with_pool(story, spares=1, places=3)


def test_a_full_room_has_places_for_the_teacher_who_is_never_given_a_pupils_spare(monkeypatch):
    monkeypatch.setattr(kernels, "GRACE_SECONDS", 60)

    async def story(pool, manager):
        await eventually(lambda: "k1" in manager.running)
        for _ in range(4):
            assert not pool.is_full(is_teacher=True)
            page = await pool.take(APP, is_teacher=True)
            assert pool.is_full() and pool.is_teachers(page.kernel) and page.kernel != "k1"
        assert pool.is_full(is_teacher=True)

    with_pool(story, spares=1, places=1)


def test_a_page_that_fails_leaves_no_kernel():
    async def fail(entry, kernel):
        raise RuntimeError("no page")

    async def story(pool, manager):
        with pytest.raises(RuntimeError, match="no page"):
            await pool.take(APP)
        assert (manager.started, manager.running) == (1, {})

    with_pool(story, render=fail)


def test_a_failing_notebook_is_not_prepared_once_for_each_pupil():
    async def fail(entry, kernel):
        raise RuntimeError("no page")

    async def story(pool, manager):
        await eventually(lambda: manager.started)
        await asyncio.sleep(0.3)
        assert (manager.started, manager.running) == (1, {})

    with_pool(story, spares=20, render=fail)


def test_kernels_that_never_start_are_given_up_on():
    async def fail(entry, kernel):
        raise NeverStarted

    async def story(pool, manager):
        with pytest.raises(NeverStarted):
            await pool.take(APP)
        assert (manager.started, manager.running) == (kernels.LAUNCHES, {})

    with_pool(story, render=fail)


def test_a_spare_is_only_for_its_own_notebook_as_that_now_is(tmp_path):
    mine = Entry(tmp_path / "mine.ipynb", "/own/mine.ipynb", "Mine")
    mine.path.write_text("first")

    async def show(entry, kernel):
        return entry.path.read_text() if entry == mine else "the app"

    async def story(pool, manager):
        await eventually(lambda: "k1" in manager.running)
        assert (await pool.take(APP)).html == "the app"
        mine.path.write_text("changed")
        assert (await pool.take(mine)).html == "changed"
        await eventually(lambda: "k1" not in manager.running)

    with_pool(story, spares=1, render=show, first=mine)


def test_a_notebook_that_never_ends_holds_up_nobody_and_goes_with_its_visitor(monkeypatch):
    monkeypatch.setattr(kernels, "HEAD_START_SECONDS", 0.05)
    monkeypatch.setattr(kernels.os, "cpu_count", lambda: 1)
    endless = Entry(APP.path.with_name("endless.ipynb"), "/own/endless.ipynb", "Endless")

    async def run(entry, kernel):
        return await asyncio.sleep(600 * (entry == endless), "a page")

    async def story(pool, manager):
        visit = asyncio.create_task(pool.take(endless))
        await eventually(lambda: "k1" in manager.running)
        pool.connected((await asyncio.wait_for(pool.take(APP), 30)).kernel)
        visit.cancel()
        await eventually(lambda: list(manager.running) == ["k2"])

    with_pool(story, render=run)


def test_stopping_in_the_middle_of_a_start_leaves_no_kernel():
    before = set(psutil.Process().children())

    async def story(pool, manager):
        while not manager.started:
            await asyncio.sleep(0)

    with_pool(story, spares=1)
    assert set(psutil.Process().children()) <= before


def test_stopping_ends_a_kernels_workers_too():
    workers = []

    async def story(pool, manager):
        pool.connected((await pool.take(APP)).kernel)
        workers.extend(until(psutil.Process(manager.running["k1"].pid).children, "the worker starts"))

    with_pool(story, Manager(SLEEP_WITH_A_WORKER))
    until(lambda: not any(map(is_alive, workers)), "the worker has gone")
