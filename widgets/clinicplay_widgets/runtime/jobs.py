"""Work that runs beside the page, such as a bot's thinking or a simulation."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from typing import Any


class Job:
    """`work(job)` runs in a thread and must not touch the page. `done(result)` then runs like an action."""

    def __init__(self, work: Callable[[Job], Any], done: Callable[[Any], object], at_least: float = 0) -> None:
        self.fraction: float | None = None
        self.text = ""
        self.cancelled = False
        self.running = True
        self._done = done
        self._due = time.monotonic() + at_least
        self._result: Any = None
        self._error: Exception | None = None
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    def report(self, fraction: float | None, text: str = "") -> None:
        self.fraction, self.text = fraction, text

    def cancel(self) -> None:
        """Asks the work to stop. What it then returns still goes to `done`."""
        self.cancelled = True

    def abandon(self) -> None:
        """Asks the work to stop, and drops its result."""
        self.cancelled, self.running = True, False

    def is_ready(self) -> bool:
        return not self._thread.is_alive() and time.monotonic() >= self._due

    def finish(self) -> None:
        self.running = False
        if self._error:
            raise self._error
        self._done(self._result)

    def _run(self, work: Callable[[Job], Any]) -> None:
        try:
            self._result = work(self)
        except Exception as error:
            self._error = error
