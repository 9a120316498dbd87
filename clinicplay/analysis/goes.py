"""A go is one seat's decisions in a row, with nothing learnt between them. Each is judged from that seat's view."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from random import Random
from statistics import fmean
from typing import NamedTuple

from clinicplay.analysis import intervals
from clinicplay.analysis.intervals import Estimate
from clinicplay.bots import Bot, bot_named
from clinicplay.bots.guides import GUIDES
from clinicplay.bots.playouts import Playout, new_world
from clinicplay.bots.search import search
from clinicplay.core.events import Event
from clinicplay.core.moves import Move
from clinicplay.core.seats import CHANCE
from clinicplay.core.state import State
from clinicplay.core.timeline import Node
from clinicplay.core.view import View

Line = tuple[Move, ...]


class Go(NamedTuple):
    seat: str
    start: int
    """The number of the moment before it."""
    moves: Line


class Verdict(NamedTuple):
    effects: dict[str, Estimate]
    """On each seat's score, against the usual bot's go. Empty if it was that go."""
    better: Line
    """The search's go."""
    better_in_words: tuple[str, ...]
    suspicion: float
    """A rough figure of what the search's go would gain."""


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
    """A quick look at a go, by playouts a round longer than the search's."""
    assert view.seat is not None
    guide, world = GUIDES[view.kind.name], new_world(rng)
    usual, _ = _line_of(bot_named(guide.usual_bot(view.seat), view.kind.name, view.seat), view, world)
    better, words = _line_of(search, view, world) if wants_advice and not guide.is_decided(view.state) else (played, ())
    if usual == better == played:
        return Verdict({}, better, words, 0)
    samples = [new_world(rng) for _ in range(worlds)]
    worths = {line: [_worths(view, line, world) for world in samples] for line in {played, usual, better}}

    def gains(line: Line, over: Line, seat: str) -> list[float]:
        return [this[seat] - that[seat] for this, that in zip(worths[line], worths[over], strict=True)]

    effects = {seat: intervals.mean(gains(played, usual, seat)) for seat in view.state.seats if played != usual}
    return Verdict(effects, better, words, fmean(gains(better, played, view.seat)))


def cost(view: View, played: Line, better: Line, rng: Random, worlds: int) -> Cost:
    """What a go lost, by playouts to the end. They are fresh ones, as the quick look flatters what it picks."""
    assert view.seat is not None
    scores, gained, lost = [], 0, 0
    for world in [new_world(rng) for _ in range(worlds)]:
        end, better_end = (_played_out(view, line, world, float("inf")) for line in (played, better))
        scores.append(better_end.scores()[view.seat] - end.scores()[view.seat])
        change = (better_end.winners() == [view.seat]) - (end.winners() == [view.seat])
        gained, lost = gained + (change > 0), lost + (change < 0)
    return Cost(intervals.mean(scores), intervals.paired_change(gained, lost, worlds))


def _line_of(bot: Bot, view: View, world: int) -> tuple[Line, tuple[str, ...]]:
    playout, moves, words = Playout(view, world), list[Move](), list[str]()
    while not moves or _goes_on(view.state, playout.state, playout.log):
        moves.append(bot(playout.view(), playout.rng))
        words.append(playout.state.describe(moves[-1]))
        playout.play(moves[-1])
    return tuple(moves), tuple(words)


def _worths(view: View, line: Line, world: int) -> dict[str, float]:
    guide = GUIDES[view.kind.name]
    state = _played_out(view, line, world, view.state.round + guide.rounds_ahead + 1)
    return {seat: guide.worth(state, seat) for seat in state.seats}


def _played_out(view: View, line: Line, world: int, last_round: float) -> State:
    playout = Playout(view, world)
    playout.follow(line)
    playout.play_on(last_round)
    return playout.state
