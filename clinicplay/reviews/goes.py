"""A go is one seat's decisions in a row, with nothing learnt between them. Each is judged from that seat's view."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from random import Random
from statistics import fmean
from typing import NamedTuple

from clinicplay.bots import bot_named
from clinicplay.bots.guides import GUIDES
from clinicplay.bots.guides.guide import Line
from clinicplay.bots.playouts import Playout, new_world
from clinicplay.core.events import Event
from clinicplay.core.seats import CHANCE
from clinicplay.core.state import State
from clinicplay.core.timeline import Node
from clinicplay.core.view import View
from clinicplay.reviews.endings import endings, gained, played_out, widened
from clinicplay.simulation import intervals
from clinicplay.simulation.intervals import Estimate


class Go(NamedTuple):
    seat: str
    start: int
    """The number of the moment before it."""
    moves: Line


class Verdict(NamedTuple):
    effects: dict[str, Estimate]
    """On each seat's score, against the strongest bot's go. Empty if it was that go."""
    better: Line
    """The strongest bot's go."""
    better_in_words: tuple[str, ...]
    suspicion: Estimate = Estimate(0, 0, 0)
    """A rough figure of what that go would gain."""


class Cost(NamedTuple):
    score: Estimate
    chance: Estimate


def goes_in(line: Sequence[Node]) -> list[Go]:
    goes: list[Go] = []
    is_open = False
    for before, node in pairwise(line):
        assert node.seat is not None and node.move is not None
        if is_open:
            goes[-1] = goes[-1]._replace(moves=(*goes[-1].moves, node.move))
        elif node.seat != CHANCE:
            goes.append(Go(node.seat, before.number, (node.move,)))
        is_open = node.seat != CHANCE and _goes_on(before, node, node.events)
    return goes


def _goes_on(before: Node | State, after: Node | State, events: Iterable[Event]) -> bool:
    is_same = (before.to_move, before.round, before.phase) == (after.to_move, after.round, after.phase)
    return is_same and not any(event.reveals and event.seat != before.to_move for event in events)


def judge(view: View, played: Line, rng: Random, worlds: int) -> Verdict:
    """A quick look at a go: by a forecast, or else by playouts a round longer than the search's."""
    assert view.seat is not None
    guide, world = GUIDES[view.kind.name], new_world(rng)
    better, words = _line_of(guide.strongest_bot(view.seat), view, world)
    if better == played:
        return Verdict({}, better, words)
    samples = [new_world(rng) for _ in range(worlds)]
    last_round = view.state.round + (-1 if guide.has_forecast else guide.rounds_ahead + 1)
    ends, better_ends = ([played_out(view, line, world, last_round) for world in samples] for line in (played, better))

    def effect(seat: str) -> Estimate:
        gains = [
            guide.worth(end, seat) - guide.worth(other, seat) for end, other in zip(ends, better_ends, strict=True)
        ]
        if not guide.has_forecast:
            return intervals.mean(gains)
        # Two goes that leave a seat just as well off are no source of doubt.
        error = min(abs(mean := fmean(gains)), guide.forecast(ends[0], seat).gap_error)
        return widened(Estimate(mean, mean, mean), error)

    effects = {seat: effect(seat) for seat in view.state.seats}
    value, low, high = effects[view.seat]
    is_moot = guide.is_decided(view.state)
    return Verdict(effects, better, words, Estimate(0, 0, 0) if is_moot else Estimate(-value, -high, -low))


def cost(view: View, played: Line, better: Line, rng: Random, worlds: int) -> Cost:
    """What a go lost, by longer playouts. They are fresh ones, as the quick look flatters what it picks."""
    assert view.seat is not None
    samples = [new_world(rng) for _ in range(worlds)]
    ends, better_ends = ([endings(view, line, world, 1)[view.seat] for world in samples] for line in (played, better))
    return Cost(*gained(better_ends, ends))


def _line_of(name: str, view: View, world: int) -> tuple[Line, tuple[str, ...]]:
    bot = bot_named(name, view.kind.name, view.seat or "")
    playout, moves, words = Playout(view, world), Line(), list[str]()
    while not moves or _goes_on(view.state, playout.state, playout.log):
        moves += (bot(playout.view(), playout.rng),)
        words.append(playout.state.describe(moves[-1]))
        playout.play(moves[-1])
    return moves, tuple(words)
