"""One kernel for each open page, and a few that wait with the first page already run.

Voila's own pool can hand out a kernel that has died or is about to be culled, and starts any number at once.
"""

import asyncio
import contextlib
import os
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

import psutil

from clinicplay.server.listing import Entry

# How long a kernel outlives a broken connection, or waits for a slow browser to make one.
GRACE_SECONDS = 90
# A page that is loading needs the processor more than the next spare does.
REFILL_PAUSE_SECONDS = 2
SPARES_FOR_RELOADS = 2
# A starting page has a core to itself for this long. A notebook that takes longer doesn't hold up the others.
HEAD_START_SECONDS = 8
LAUNCHES = 4
# Pupils can't fill the room so full that the teacher is shut out.
TEACHERS_PLACES = 4


class NeverStarted(Exception):
    """Jupyter picks a kernel's ports before the kernel takes them, and another program may get there first."""


@dataclass(frozen=True)
class Page:
    kernel: str
    html: str
    edition: object


class Kernels:
    """`manager` is Jupyter's kernel manager, and `render(entry, kernel)` runs a page's notebook in a kernel.

    The `spares` hold `first`, the page that the link opens. At most `places` pages are open at once.
    `variables(entry, is_teacher)` is a new kernel's environment.
    """

    def __init__(
        self,
        manager: Any,
        render: Callable[[Entry, str], Awaitable[str]],
        variables: Callable[[Entry, bool], dict[str, str]],
        first: Entry,
        spares: int,
        places: int,
    ) -> None:
        self.places = places
        self._manager = manager
        self._render = render
        self._variables = variables
        self._first = first
        self._expected = min(spares, places)
        self._spares: deque[asyncio.Task[Page]] = deque()
        self._waiting = 0
        self.is_closed = False
        self._in_use: dict[str, asyncio.TimerHandle | None] = {}
        self._teachers: set[str] = set()
        self._starting: set[asyncio.Task[Any]] = set()
        self._stopping: set[asyncio.Task[Any]] = set()
        self._cores = asyncio.Semaphore(os.cpu_count() or 1)
        self._changed = asyncio.Event()
        _track(self._starting, self._keep_spares())

    def is_full(self, is_teacher: bool = False) -> bool:
        is_own_place_free = is_teacher and len(self._teachers) < TEACHERS_PLACES
        return len(self._in_use) + self._waiting >= self.places and not is_own_place_free

    def is_teachers(self, kernel: str) -> bool:
        return kernel in self._teachers

    def __contains__(self, kernel: str) -> bool:
        return kernel in self._in_use

    async def is_alive(self, kernel: str) -> bool:
        return kernel in self._in_use and await self._manager.get_kernel(kernel).is_alive()

    async def take(self, entry: Entry, is_teacher: bool = False) -> Page:
        """A page with a live kernel, which goes unless a browser connects to it. Cancelling leaves no kernel."""
        self._waiting += 1
        try:
            spare = await self._live_spare() if entry.path == self._first.path and not is_teacher else None
            page = spare or await _track(self._starting, self._start(entry, is_teacher))
        finally:
            self._waiting -= 1
            self._changed.set()
        self._in_use[page.kernel] = None
        if is_teacher:
            self._teachers.add(page.kernel)
        self.disconnected(page.kernel)
        return page

    def connected(self, kernel: str) -> None:
        if timer := self._in_use.get(kernel):
            timer.cancel()

    def disconnected(self, kernel: str) -> None:
        if kernel in self._in_use:
            self.connected(kernel)
            self._in_use[kernel] = asyncio.get_running_loop().call_later(GRACE_SECONDS, self.release, kernel)

    def release(self, kernel: str) -> None:
        if kernel in self._in_use:
            self.connected(kernel)
            del self._in_use[kernel]
            self._teachers.discard(kernel)
            self._changed.set()
            _track(self._stopping, self._stop(kernel))

    async def close(self) -> None:
        self.is_closed = True
        for task in self._starting:
            task.cancel()
        await asyncio.gather(*self._starting, return_exceptions=True)
        await asyncio.gather(*self._stopping, return_exceptions=True)
        self._in_use.clear()
        await asyncio.gather(*map(self._stop, self._manager.list_kernel_ids()), return_exceptions=True)

    async def _live_spare(self) -> Page | None:
        while self._spares:
            try:
                page = await self._spares.popleft()
            except Exception:
                # If the fault lasts, a fresh start will report it.
                continue
            if page.edition == self._first.edition() and await self._manager.get_kernel(page.kernel).is_alive():
                return page
            _track(self._stopping, self._stop(page.kernel))
        return None

    def _spares_wanted(self) -> int:
        # Once the expected class has come, spares are needed only for reloads.
        return max(self._expected - len(self._in_use), min(self._expected, SPARES_FOR_RELOADS))

    async def _keep_spares(self) -> None:
        while True:
            while len(self._spares) < self._spares_wanted() and not self._waiting:
                self._spares.append(spare := _track(self._starting, self._start(self._first)))
                await asyncio.wait([spare])
                # A notebook that fails needn't say so once for each pupil.
                if spare.cancelled() or spare.exception():
                    break
            await self._changed.wait()
            self._changed.clear()
            await asyncio.sleep(REFILL_PAUSE_SECONDS)

    async def _start(self, entry: Entry, is_teacher: bool = False) -> Page:
        for _ in range(LAUNCHES - 1):
            with contextlib.suppress(NeverStarted):
                return await self._launch(entry, is_teacher)
        return await self._launch(entry, is_teacher)

    async def _launch(self, entry: Entry, is_teacher: bool) -> Page:
        launch = rendering = None
        try:
            async with self._cores:
                if self.is_closed:
                    raise asyncio.CancelledError
                edition = entry.edition()
                start = self._manager.start_kernel(cwd=str(entry.path.parent), env=self._variables(entry, is_teacher))
                launch = _track(self._stopping, start)
                # Cancelled half way, a launch would leave a process that the manager doesn't know.
                kernel = await asyncio.shield(launch)
                rendering = asyncio.ensure_future(self._render(entry, kernel))
                await asyncio.wait([rendering], timeout=HEAD_START_SECONDS)
            return Page(kernel, await asyncio.shield(rendering), edition)
        except BaseException:
            if launch:
                await asyncio.shield(_track(self._stopping, self._abandon(launch, rendering)))
            raise

    async def _abandon(self, launch: asyncio.Task[str], rendering: asyncio.Future[str] | None) -> None:
        if rendering:
            rendering.cancel()
            await asyncio.gather(rendering, return_exceptions=True)
        with contextlib.suppress(Exception):
            await self._stop(await launch)

    async def _stop(self, kernel: str) -> None:
        # A kernel holds nothing that needs saving. Jupyter would interrupt it first, which may print a traceback,
        # and on Windows would leave its simulations' workers running.
        with contextlib.suppress(psutil.Error):
            main = psutil.Process(self._manager.get_kernel(kernel).provisioner.pid)
            for process in [main, *main.children(recursive=True)]:
                with contextlib.suppress(psutil.Error):
                    process.kill()
        await self._manager.shutdown_kernel(kernel, now=True)


def _track(tasks: set[asyncio.Task[Any]], work: Awaitable[Any]) -> asyncio.Task[Any]:
    task = asyncio.ensure_future(work)
    tasks.add(task)
    task.add_done_callback(tasks.discard)
    return task
