"""Runs numbered tasks on every core, or on a user's executor, and hands back their results in order."""

import gc
import os
import pickle
import signal
import threading
import time
import uuid
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, wait
from contextlib import suppress
from functools import lru_cache
from typing import Any, Self, TypeVar

import cloudpickle
import loky
import psutil

from clinicplay.core.errors import BadInput
from clinicplay.core.words import quoted

Result = TypeVar("Result")
Batch = tuple[list[Any], float]
"""Results, and the seconds that they took."""

MOST_JOBS = 1024
_SECONDS_BEFORE_WORKERS = 1.0
_SECONDS_FOR_A_BATCH = 0.2
_SECONDS_BETWEEN_LOOKS = 0.1
_BATCHES_FOR_A_WORKER = 4
_JOBS_OF_AN_EXECUTOR = 32
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


class WorkerDied(RuntimeError):
    """A worker process ended in mid-task: in the `task` of that number, if it `is_repeatable`, or else by then."""

    def __init__(self, task: int, *, is_repeatable: bool) -> None:
        super().__init__("A worker process died. It may have been killed, or have run out of memory.")
        self.task, self.is_repeatable = task, is_repeatable


class Workers:
    """A context whose end is the end of any process that it started.

    With no `jobs`, work begins in this process and spreads to all cores if it lasts. With an `executor`, `jobs` is how
    many workers to keep busy. Work ends early once `stop()` is true.
    """

    def __init__(
        self, jobs: int | None = None, executor: Executor | None = None, stop: Callable[[], bool] | None = None
    ) -> None:
        if executor is not None and not isinstance(executor, Executor):
            hint = "For Dask, give client.get_executor()."
            raise BadInput(f"executor must be a concurrent.futures executor, not {quoted(executor)}. {hint}")
        self.seconds = 0.0
        """How long the tasks have taken, without the time to start workers."""
        self._jobs = jobs or (_JOBS_OF_AN_EXECUTOR if executor else loky.cpu_count())
        self._may_begin_here = jobs is None
        self._executor = executor
        self._own: loky.ProcessPoolExecutor | None = None
        self._stop = stop or (lambda: False)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._own is not None:
            self._own.shutdown(wait=True, kill_workers=True)

    def results(self, task: Callable[[int], Result], count: int) -> Generator[Result, None, None]:
        """`task(0)`, `task(1)` and so on. However many there are, only a few batches are held at once."""
        done = 0
        while done < count and self._works_here():
            if self._stop():
                return
            (result,), seconds = _timed(task, range(done, done + 1))
            self.seconds += seconds
            done += 1
            yield result
        if done < count:
            yield from self._farmed_out(_packed(task), range(done, count))

    def _works_here(self) -> bool:
        is_brief = self._may_begin_here and self.seconds < _SECONDS_BEFORE_WORKERS
        return self._executor is None and (self._jobs == 1 or is_brief)

    def _farmed_out(self, packed: bytes, numbers: range) -> Iterator[Any]:
        if self._executor is None:
            self._executor = self._own = _pool(min(self._jobs, len(numbers)))
        window, size = self._jobs * _BATCHES_FOR_A_WORKER, 1
        waiting: deque[tuple[range, Future[Batch]]] = deque()
        origin: float | None = None
        try:
            while (numbers or waiting) and not self._stop():
                while numbers and len(waiting) < window:
                    taken = max(1, min(size, len(numbers) // window))
                    waiting.append((numbers[:taken], _submitted(self._executor, packed, numbers[:taken])))
                    numbers = numbers[taken:]
                if wait([waiting[0][1]], _SECONDS_BETWEEN_LOOKS).done or waiting[0][1].cancelled():
                    results, seconds = waiting[0][1].result()
                    waiting.popleft()
                    now = time.perf_counter()
                    origin = now - seconds - self.seconds if origin is None else origin
                    self.seconds = now - origin
                    size = min(4 * len(results), int(_SECONDS_FOR_A_BATCH * len(results) / max(seconds, 1e-6)))
                    yield from results
        except Exception as error:
            # Dask has an error of its own for a task that kills its workers.
            if not isinstance(error, BrokenExecutor | CancelledError) and type(error).__name__ != "KilledWorker":
                raise
            yield from self._salvaged(packed, waiting, numbers.start, error)
        finally:
            # Our own workers are about to be killed, which settles their futures.
            for _, future in () if self._own else waiting:
                future.cancel()

    def _salvaged(
        self, packed: bytes, waiting: Iterable[tuple[range, Future[Batch]]], beyond: int, death: Exception
    ) -> Iterator[Any]:
        """A death takes other workers' batches with it. One new worker does them task by task, to find its cause."""
        self.__exit__()
        self._executor = self._own = pool = _pool(1)
        for numbers, future in waiting:
            if future.done() and not future.cancelled() and future.exception() is None:
                yield from future.result()[0]
                continue
            for number in numbers:
                try:
                    alone = _submitted(pool, packed, range(number, number + 1))
                    while not wait([alone], _SECONDS_BETWEEN_LOOKS).done:
                        if self._stop():
                            return
                    yield from alone.result()[0]
                except BrokenExecutor as again:
                    raise WorkerDied(number, is_repeatable=True) from again
        raise WorkerDied(beyond - 1, is_repeatable=False) from death


def _pool(jobs: int) -> loky.ProcessPoolExecutor:
    """loky starts fresh interpreters on every system, and they don't run the user's script again."""
    # The expert's caches fill to a few hundred MB. loky then replaces the worker, losing nothing, and suspects a leak.
    warnings.filterwarnings("ignore", "A worker was restarted", module="loky")
    return loky.ProcessPoolExecutor(jobs, initializer=_serve, initargs=(os.getpid(),))


def _submitted(executor: Executor, packed: bytes, numbers: range) -> Future[Batch]:
    """Dask takes calls with equal arguments for one task, and then one run's cancelling would end another's."""
    return executor.submit(_run_batch, packed, numbers.start, numbers.stop, uuid.uuid4().hex)


def _packed(task: Callable[[int], Any]) -> bytes:
    """cloudpickle carries a function from a notebook by value, whatever the executor's own pickler can do."""
    try:
        return bytes(cloudpickle.dumps(task))
    except (pickle.PicklingError, TypeError) as error:
        raise BadInput(f"A bot can't be sent to worker processes ({error}). Play it here, with jobs=1.") from None


@lru_cache(maxsize=1)
def _unpacked(packed: bytes) -> Callable[[int], Any]:
    task: Callable[[int], Any] = pickle.loads(packed)
    return task


def _run_batch(packed: bytes, start: int, end: int, _ticket: str) -> Batch:
    return _timed(_unpacked(packed), range(start, end))


def _timed(task: Callable[[int], Any], numbers: range) -> Batch:
    began, usual = time.perf_counter(), gc.get_threshold()
    # Games make many short-lived objects and few cycles. Looking for those as often as usual takes a fifth of Clinic.
    if is_raised := 0 < usual[0] < _OBJECTS_BETWEEN_COLLECTIONS:
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        return [task(number) for number in numbers], time.perf_counter() - began
    finally:
        if is_raised:
            gc.set_threshold(*usual)


def _serve(owner: int) -> None:
    """Ctrl-C is for a worker's owner to answer. If the owner is killed, the worker goes too."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with, args=(owner,), daemon=True).start()


def _end_with(owner: int) -> None:
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(owner)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    os._exit(1)
