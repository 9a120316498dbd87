"""Information-set tree search, for all three games.

Each iteration deals what the seat can't see afresh, goes down a tree of the seat's own decisions, and lets the usual
bots play on. A node is all that the seat would know there: its own moves and the events that it would have seen.
Rivals are taken to play as the usual bots do. At the root every move is tried in the same worlds, and the worse half is
dropped at each stage; below it, moves are let in one by one and chosen by UCB1.
"""

from __future__ import annotations

from collections.abc import Callable
from math import ceil, isfinite, log, log2, sqrt
from numbers import Real
from random import Random
from statistics import fmean, pstdev, stdev
from time import monotonic

from clinicplay.bots import Bot, bot_named, deciding
from clinicplay.bots.guides import GUIDES
from clinicplay.bots.playouts import Playout, new_world
from clinicplay.core.errors import BadInput
from clinicplay.core.events import seen_by
from clinicplay.core.moves import Move
from clinicplay.core.view import View
from clinicplay.core.words import quoted

# Below the root, a decision is left to the usual bot until it has been met this often.
_VISITS_BEFORE_WIDENING = 12


def search(view: View, rng: Random) -> Move:
    return best_move(view, rng, GUIDES[view.kind.name].iterations)


def search_bot(iterations: int | None = None, seconds: float | None = None) -> Bot:
    """The `search` bot with another budget for each decision. Only a budget of iterations gives repeatable games."""
    if (iterations is None) == (seconds is None):
        raise BadInput("Give the search one budget: iterations or seconds.")
    if iterations is not None and (isinstance(iterations, bool) or not hasattr(iterations, "__index__")):
        raise BadInput(f"iterations must be a whole number, not {quoted(iterations)}.")
    budget = seconds if iterations is None else iterations
    if not isinstance(budget, Real) or not isfinite(budget) or budget <= 0:
        raise BadInput(f"The search's budget must be a number above 0, not {quoted(budget)}.")

    def bot(view: View, rng: Random) -> Move:
        return best_move(view, rng, iterations, seconds)

    bot.__name__ = f"search ({seconds} s)" if iterations is None else f"search ({iterations} iterations)"
    return deciding(bot)


def best_move(view: View, rng: Random, iterations: int | None, seconds: float | None = None) -> Move:
    began, moves = monotonic(), moves_to_try(view, rng)
    if len(moves) == 1:
        return moves[0]
    tree = _Tree(view, moves)

    def spent(more: int) -> float:
        """The share of the budget that would be gone after some more iterations."""
        if seconds is not None:
            return (monotonic() - began) / seconds
        return (tree.iterations + more) / (iterations or 1)

    return tree.race(moves[: max(2, iterations // 2)] if iterations else moves, rng, spent)


def moves_to_try(view: View, rng: Random) -> list[Move]:
    """The usual bot's move, then the others that deserve a try."""
    if len(legal := view.legal_moves()) == 1:
        return legal
    assert view.seat is not None
    guide = GUIDES[view.kind.name]
    usual = bot_named(guide.usual_bot(view.seat), view.kind.name, view.seat)(view, rng)
    return list(dict.fromkeys([usual, *guide.shortlist(view, usual, rng)]))


class _Node:
    def __init__(self, moves: list[Move]) -> None:
        self.worths: dict[Move, list[float]] = {move: [] for move in moves}
        self.children: dict[tuple[Move, str], _Node] = {}

    def choice(self) -> Move:
        found = [worth for worths in self.worths.values() for worth in worths]
        allowed = list(self.worths)[: 1 + int(sqrt(len(found) / _VISITS_BEFORE_WIDENING))]
        if len(allowed) == 1 or not self.worths[allowed[-1]]:
            return allowed[-1]
        reach = pstdev(found) * sqrt(log(len(found)))
        return max(allowed, key=lambda move: fmean(self.worths[move]) + reach / sqrt(len(self.worths[move])))


class _Tree:
    def __init__(self, view: View, moves: list[Move]) -> None:
        assert view.seat is not None
        self.iterations = 0
        self._view, self._seat = view, view.seat
        self._guide = GUIDES[view.kind.name]
        self._last_round = view.state.round + self._guide.rounds_ahead
        self._root = _Node(moves)

    def race(self, moves: list[Move], rng: Random, spent: Callable[[int], float]) -> Move:
        """Sequential halving. The usual move stays in to the end, and wins unless it is clearly beaten."""
        usual, *others = moves
        stages = ceil(log2(len(others))) + 1
        for stage in range(1, stages + 1):
            while spent(1 + len(others)) <= (stage / stages if self.iterations else 1):
                world = new_world(rng)
                for move in (usual, *others):
                    self._try(move, world)
                    if spent(0) > 1:
                        break
            others.sort(key=lambda move: -fmean(self._gains(move, usual) or [0]))
            del others[ceil(len(others) / 2) :]
        gains = self._gains(others[0], usual)
        doubt = self._guide.caution * stdev(gains) / sqrt(len(gains)) if len(gains) > 1 else 0
        return others[0] if gains and fmean(gains) > doubt else usual

    def _gains(self, move: Move, usual: Move) -> list[float]:
        """World by world."""
        return [worth - base for worth, base in zip(self._root.worths[move], self._root.worths[usual], strict=False)]

    def _try(self, move: Move, world: int) -> None:
        playout, node, path, is_new = Playout(self._view, world), self._root, [], False
        while True:
            path.append(node.worths[move])
            playout.log.clear()
            playout.play(move)
            if is_new or not playout.play_on(self._last_round, until_turn_of=self._seat):
                break
            seen = (move, repr([event[:4] for event in seen_by(self._seat, playout.log)]))
            if is_new := seen not in node.children:
                node.children[seen] = _Node(moves_to_try(playout.view(), playout.rng))
            node = node.children[seen]
            move = node.choice()
        playout.play_on(self._last_round)
        playout.settle()
        rivals = {seat: self._guide.worth(playout.state, seat) for seat in playout.state.seats}
        lead = rivals.pop(self._seat) - max(rivals.values(), default=0)
        for worths in path:
            worths.append(lead)
        self.iterations += 1
