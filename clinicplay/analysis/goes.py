"""A go is one seat's decisions in a row, with nothing learnt between them. Each is judged from that seat's view."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from random import Random
from statistics import fmean
from typing import NamedTuple

from clinicplay.analysis import intervals
from clinicplay.analysis.endings import endings, gained, played_out, widened
from clinicplay.analysis.intervals import Estimate
from clinicplay.bots import bot_named
from clinicplay.bots.guides import GUIDES
from clinicplay.bots.guides.guide import Line
from clinicplay.bots.playouts import Playout, new_world
from clinicplay.core.events import Event
from clinicplay.core.seats import CHANCE
from clinicplay.core.state import State
from clinicplay.core.timeline import Node
from clinicplay.core.view import View


class Go(NamedTuple):
    seat: str
    start: int
    """The number of the moment before it."""
    moves: Line


class Verdict(NamedTuple):
    effects: dict[str, Estimate]
    """On each seat's score, against the strongest bot's go. Empty if it was that go."""
    better: Line
    """The adviser's go."""
    better_in_words: tuple[str, ...]
    suspicion: Estimate
    """A rough figure of what the adviser's go would gain."""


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


def judge(view: View, played: Line, rng: Random, worlds: int, wants_advice: bool) -> Verdict:
    """A quick look at a go: by a forecast, or else by playouts a round longer than the search's."""
    assert view.seat is not None
    guide, world = GUIDES[view.kind.name], new_world(rng)
    bot = guide.strongest_bot(view.seat)
    yardstick, words = _line_of(bot, view, world)
    if not wants_advice or guide.is_decided(view.state):
        better, words = played, ()
    else:
        better, words = (yardstick, words) if guide.adviser == bot else _line_of(guide.adviser, view, world)
    if yardstick == better == played:
        return Verdict({}, better, words, Estimate(0, 0, 0))
    samples = [new_world(rng) for _ in range(worlds)]
    last_round = view.state.round + (-1 if guide.has_forecast else guide.rounds_ahead + 1)
    ends = {
        line: [played_out(view, line, world, last_round) for world in samples] for line in {played, yardstick, better}
    }

    def gain(line: Line, over: Line, seat: str) -> Estimate:
        pairs = zip(ends[line], ends[over], strict=True)
        gains = [guide.worth(this, seat) - guide.worth(that, seat) for this, that in pairs]
        if not guide.has_forecast:
            return intervals.mean(gains)
        # Two goes that leave a seat just as well off are no source of doubt.
        error = min(abs(mean := fmean(gains)), guide.forecast(ends[line][0], seat).gap_error)
        return widened(Estimate(mean, mean, mean), error)

    effects = {seat: gain(played, yardstick, seat) for seat in view.state.seats if played != yardstick}
    return Verdict(effects, better, words, gain(better, played, view.seat))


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
