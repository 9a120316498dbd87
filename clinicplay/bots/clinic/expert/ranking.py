"""Finding the best of many positions while solving the program for few of them."""

from collections.abc import Iterable
from heapq import heapify, heappop, heappush
from typing import NamedTuple, TypeVar

from clinicplay.solvers.highs import LinearProgram

Choice = TypeVar("Choice")

_SLACK = 0.01
"""For the rounding of values."""


class Appraisal(NamedTuple):
    """A sum that is known, and a program's value that is worked out only if it is needed."""

    known: float
    program: LinearProgram
    point: tuple[float, ...]

    @property
    def value(self) -> float:
        return round(self.known + self.program.value(self.point), 2)

    @property
    def ceiling(self) -> float:
        return self.known + self.program.ceiling(self.point) + _SLACK


def best_of(choices: Iterable[tuple[Choice, Appraisal]], floor: float) -> tuple[Choice, float] | None:
    """The first of the best choices, if it is worth more than `floor`. Those that can't be the best aren't solved."""
    entries = list(choices)
    hopes = [(-appraisal.ceiling, index) for index, (_, appraisal) in enumerate(entries)]
    heapify(hopes)
    best = floor, 1
    while hopes and -hopes[0][0] >= best[0]:
        index = heappop(hopes)[1]
        ceiling = entries[index][1].ceiling
        if hopes and ceiling < -hopes[0][0]:
            heappush(hopes, (-ceiling, index))
        elif ceiling >= best[0]:
            best = max(best, (entries[index][1].value, -index))
    return None if best[1] > 0 else (entries[-best[1]][0], best[0])
