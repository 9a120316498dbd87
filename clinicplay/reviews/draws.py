"""The luck of a game's draws: what each did to the forecast, set against others that might have come.

It averages 0 whatever the forecast's faults, as the real draw is just one more sample of those.
"""

from collections.abc import Sequence
from itertools import groupby
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from clinicplay.bots.guides import GUIDES
from clinicplay.bots.guides.guide import Line
from clinicplay.bots.playouts import new_world
from clinicplay.core.seats import CHANCE
from clinicplay.core.timeline import Node
from clinicplay.core.view import View
from clinicplay.reviews.endings import played_out
from clinicplay.simulation import intervals
from clinicplay.simulation.intervals import Estimate


class Draw(NamedTuple):
    """All that was rolled or drawn between two decisions."""

    start: int
    """The number of the moment before it."""
    moves: Line


def draws_in(line: Sequence[Node]) -> list[Draw]:
    runs = (list(run) for is_luck, run in groupby(line[1:], lambda node: node.seat == CHANCE) if is_luck)
    return [Draw(run[0].parent.number, tuple(n.move for n in run if n.move)) for run in runs if run[0].parent]


def luck_of(view: View, drawn: Line, rng: Random, worlds: int) -> dict[str, Estimate]:
    """For each seat, from the public view before the draw."""
    guide, samples = GUIDES[view.kind.name], [new_world(rng) for _ in range(worlds)]
    ends = [[played_out(view, line, world, -1) for line in (drawn, ())] for world in samples]
    gains = {
        seat: [guide.worth(real, seat) - guide.worth(other, seat) for real, other in ends] for seat in view.state.seats
    }
    # They are only used in sums, whose spread is known well enough.
    return {seat: intervals.normal(fmean(each), stdev(each) / sqrt(worlds)) for seat, each in gains.items()}
