"""A play is the decisions that one seat makes in a row, such as a whole Move. It ends when the seat learns something.

Each is judged by what that seat could see.
"""

from collections.abc import Iterable, Sequence
from itertools import filterfalse, pairwise
from random import Random
from statistics import fmean
from typing import NamedTuple

from clinicplay.advice.proposals import proposal
from clinicplay.bots import bot_named
from clinicplay.bots.guides import GUIDES
from clinicplay.bots.guides.guide import Guide, Line, Option, advantages
from clinicplay.bots.playouts import Playout, new_world
from clinicplay.core.events import Event
from clinicplay.core.seats import CHANCE
from clinicplay.core.state import State
from clinicplay.core.timeline import Node
from clinicplay.core.view import View
from clinicplay.reviews.endings import discounted, endings, gained, played_out, worth
from clinicplay.simulation import intervals
from clinicplay.simulation.intervals import Estimate

_NOTHING = Estimate(0, 0, 0)
_LEVEL = 0.02
"""Forecasts that differ by less differ by their rounding."""


class Play(NamedTuple):
    seat: str
    start: int
    """The number of the moment before it."""
    moves: Line


class Verdict(NamedTuple):
    effects: dict[str, Estimate]
    """On each seat's score, against the strongest bot's play. Empty if it was that play."""
    better: Line
    """The strongest bot's play."""
    suspicion: Estimate = _NOTHING
    """A rough figure of what that play would gain."""


class Cost(NamedTuple):
    score: Estimate
    chance: Estimate
    better: Line
    reason: str = ""


def plays_in(line: Sequence[Node]) -> list[Play]:
    plays: list[Play] = []
    is_open = False
    for before, node in pairwise(line):
        assert node.seat is not None and node.move is not None
        if is_open:
            plays[-1] = plays[-1]._replace(moves=(*plays[-1].moves, node.move))
        elif node.seat != CHANCE:
            plays.append(Play(node.seat, before.number, (node.move,)))
        is_open = node.seat != CHANCE and _goes_on(before, node, node.events)
    return plays


def _goes_on(before: Node | State, after: Node | State, events: Iterable[Event]) -> bool:
    is_same = (before.to_move, before.round, before.phase) == (after.to_move, after.round, after.phase)
    return is_same and not any(event.reveals and event.seat != before.to_move for event in events)


def judge(view: View, played: Line, rng: Random, worlds: int) -> Verdict:
    """A quick look at a play: by a forecast, or else by playouts a round longer than the search's."""
    assert view.seat is not None
    guide, world = GUIDES[view.kind.name], new_world(rng)
    better = _line_of(guide.strongest_bot(view.seat), view, world)
    if _are_alike(guide, better, played):
        return Verdict({}, better)
    samples = [new_world(rng) for _ in range(worlds)]
    last_round = view.state.round + (-1 if guide.has_forecast else guide.rounds_ahead + 1)
    pairs = [[played_out(view, line, world, last_round) for line in (better, played)] for world in samples]

    def effect(seat: str) -> Estimate:
        if not guide.has_forecast:
            return intervals.mean([worth(guide, own, seat) - worth(guide, bots, seat) for bots, own in pairs])
        forecasts = [[guide.forecast(end, seat) for end in pair] for pair in pairs]
        gain = fmean(own.score - bots.score for bots, own in forecasts)
        if seat == view.seat and gain < -_LEVEL:
            gain = fmean(own.score - bots.score for bots, own in map(guide.compared, forecasts))
        # Two plays that leave a seat just as well off are no source of doubt.
        return intervals.normal(gain, min(abs(gain), forecasts[0][1].gap_error))

    effects = {seat: effect(seat) for seat in view.state.seats}
    value, low, high = effects[view.seat]
    return Verdict(effects, better, Estimate(-value, -high, -low))


def cost(view: View, played: Line, bots: Line, rng: Random, worlds: int) -> Cost:
    """What a play lost, by longer playouts. They are fresh ones, as the quick look flatters what it picks.

    The better play is the table's proposal where it has one, and otherwise the bot's.
    """
    assert view.seat is not None
    guide, proposed = GUIDES[view.kind.name], proposal(view)
    better = guide.options(view, rng, proposed)[0] if proposed else Option(bots, "")
    if _are_alike(guide, better.moves, played):
        return Cost(_NOTHING, _NOTHING, played)
    samples = [new_world(rng) for _ in range(worlds)]
    ends = [endings(view, played, world, look_ahead=True)[view.seat] for world in samples]
    better_ends = [endings(view, better.moves, world, better.then, look_ahead=True)[view.seat] for world in samples]
    words = advantages(guide.merits(view, better.moves + better.then), guide.merits(view, played))
    score, chance = gained(better_ends, ends)
    if guide.has_forecast and len(view.state.seats) > 1:
        # Fresh playouts still share the forecast that picked the play. Only with rivals is that shown to flatter.
        score, chance = discounted(score), discounted(chance)
    return Cost(score, intervals.within(-1, 1, chance), better.moves, words and f"It {words}.")


def _are_alike(guide: Guide, one: Line, other: Line) -> bool:
    return list(filterfalse(guide.is_chore, one)) == list(filterfalse(guide.is_chore, other))


def _line_of(name: str, view: View, world: int) -> Line:
    bot = bot_named(name, view.kind.name, view.seat or "")
    playout, moves = Playout(view, world), Line()
    while not moves or _goes_on(view.state, playout.state, playout.log):
        moves += (bot(playout.view(), playout.rng),)
        playout.play(moves[-1])
    return moves
