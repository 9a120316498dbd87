"""Telling those who watch a game of each change, once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

Subject = TypeVar("Subject")


class Observers(Generic[Subject]):
    def __init__(self) -> None:
        self.callbacks: list[Callable[[Subject], object]] = []
        self._holds = 0
        self._is_due = False

    def notify(self, subject: Subject) -> None:
        self._is_due = True
        if not self._holds:
            self._call(subject)

    @contextmanager
    def held(self, subject: Subject) -> Iterator[None]:
        """All that changes within counts as one change."""
        self._holds += 1
        try:
            yield
        finally:
            self._holds -= 1
            if not self._holds:
                self._call(subject)

    def _call(self, subject: Subject) -> None:
        """A change that a callback makes is told next, and one that raises keeps no other from hearing."""
        faults: list[Exception] = []
        self._holds += 1
        try:
            while self._is_due and not faults:
                self._is_due = False
                for callback in self.callbacks[:]:
                    try:
                        if callback in self.callbacks:
                            callback(subject)
                    except Exception as fault:
                        faults.append(fault)
        finally:
            self._holds -= 1
        if faults:
            raise faults[0]
