"""`review`: the chances over time, the decisions that cost most, and luck set apart from choices."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import lru_cache, partial
from math import ceil
from random import Random
from typing import NamedTuple, TypeVar

from clinicplay.analysis import intervals
from clinicplay.analysis.findings import Account, Mistake, Outlook, Review
from clinicplay.analysis.goes import Cost, Go, Verdict, cost, goes_in, judge
from clinicplay.analysis.intervals import Estimate
from clinicplay.analysis.running import Progress, checked_jobs, shown, whole
from clinicplay.analysis.workers import Workers
from clinicplay.bots.playouts import Playout, new_world
from clinicplay.core.errors import BadInput
from clinicplay.core.files import FilePath
from clinicplay.core.game import Game
from clinicplay.core.timeline import Node
from clinicplay.core.view import View
from clinicplay.core.words import unknown
from clinicplay.games import from_record, load

Item = TypeVar("Item")
Found = TypeVar("Found")

MOST_EFFORT = 100
_MOST_OUTLOOKS = 30
_SUSPECTS_OF_A_SEAT = 5


class _Playouts(NamedTuple):
    """How many are played at an effort of 1."""

    outlook: int
    verdict: int
    cost: int


_PLAYOUTS = {
    "sabbath-days": _Playouts(60, 32, 120),
    "eye-spy": _Playouts(200, 150, 500),
    "clinic": _Playouts(20, 6, 24),
}


class Stopped(BadInput):
    """A review that was cancelled has nothing to show."""


def review(
    game: Game | FilePath,
    effort: int = 1,
    seed: int = 0,
    *,
    seats: str | Sequence[str] | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    stop: Callable[[], bool] | None = None,
) -> Review:
    """Review a game, or the record at a path, up to its current moment.

    `effort` multiplies the playouts: four times as many halve the intervals. Advice is for all `seats` unless some
    are named, which is quicker. The other arguments are `simulate`'s.
    """
    record = (game if isinstance(game, Game) else load(game)).record().text()
    game, effort = from_record(record), whole(effort, "effort", 1, MOST_EFFORT)
    playouts = _Playouts(*(effort * count for count in _PLAYOUTS[game.kind.name]))
    advised = game.seats if seats is None else (seats,) if isinstance(seats, str) else tuple(seats)
    for seat in advised:
        if seat not in game.seats:
            raise unknown("seat", seat, game.seats)
    examiner, line = _Examiner(record, whole(seed, "seed"), playouts, advised), game.timeline.current.line()
    goes, moments = goes_in(line), _moments(line)
    if not goes:
        raise BadInput("Nobody has made a decision in this game yet, so there is nothing to review.")
    tasks, done = len(moments) + len(goes) + _SUSPECTS_OF_A_SEAT * len(advised), 0
    with Workers(checked_jobs(jobs), executor, stop) as workers, shown(progress, tasks, "step") as report:

        def each(task: Callable[[Item], Found], items: Sequence[Item]) -> list[Found]:
            nonlocal done
            found = []
            for result in workers.results(partial(_on_item, task, items), len(items)):
                found.append(result)
                report(done := done + 1)
            if len(found) < len(items):
                raise Stopped("The review was stopped.")
            return found

        outlooks = each(examiner.outlook, moments)
        verdicts = list(zip(goes, each(examiner.verdict, goes), strict=True))
        suspects = [suspect for seat in game.seats for suspect in _suspects(verdicts, seat)]
        costs = each(examiner.cost, suspects)
        report(tasks)
    mistakes = [
        _mistake(game, *suspect, lost, playouts.cost)
        for suspect, lost in zip(suspects, costs, strict=True)
        if lost.score.value > 0
    ]
    mistakes.sort(key=lambda mistake: -mistake.lost.value)
    accounts = [_account(seat, outlooks, verdicts, playouts.verdict) for seat in game.seats]
    return Review(game, examiner.seed, outlooks, mistakes, accounts)


def _on_item(task: Callable[[Item], Found], items: Sequence[Item], number: int) -> Found:
    return task(items[number])


@lru_cache(maxsize=1)
def _replayed(record: str) -> Game:
    return from_record(record)


@dataclass(frozen=True)
class _Examiner:
    """Its playouts start from views, and their luck comes from the review's seed and never from the game's."""

    record: str
    seed: int
    playouts: _Playouts
    advised: tuple[str, ...]

    def outlook(self, moment: int) -> Outlook:
        view, rng = self._look(moment, None, "outlook")
        state = view.state
        if state.to_move is None:
            wins = {seat: float(state.winners() == [seat]) for seat in state.seats}
            return Outlook(moment, state.round, 0, _certain(wins), _certain(state.scores()))
        ends = []
        for _ in range(count := self.playouts.outlook):
            playout = Playout(view, new_world(rng))
            playout.play_on()
            ends.append((playout.state.winners(), playout.state.scores()))
        chances = {seat: intervals.wilson(sum(won == [seat] for won, _ in ends), count) for seat in state.seats}
        scores = {seat: intervals.mean([scores[seat] for _, scores in ends]) for seat in state.seats}
        return Outlook(moment, state.round, count, chances, scores)

    def verdict(self, go: Go) -> Verdict:
        view, rng = self._look(go.start, go.seat, "verdict")
        return judge(view, go.moves, rng, self.playouts.verdict, go.seat in self.advised)

    def cost(self, suspect: tuple[Go, Verdict]) -> Cost:
        go, verdict = suspect
        view, rng = self._look(go.start, go.seat, "cost")
        return cost(view, go.moves, verdict.better, rng, self.playouts.cost)

    def _look(self, moment: int, seat: str | None, purpose: str) -> tuple[View, Random]:
        game = _replayed(self.record)
        node = game.timeline.nodes[moment]
        return View(game.kind, game.timeline.state_at(node), seat, tuple), Random(f"{self.seed}/{purpose}/{node.depth}")


def _certain(values: Mapping[str, float]) -> dict[str, Estimate]:
    return {seat: Estimate(value, value, value) for seat, value in values.items()}


def _moments(line: Sequence[Node]) -> list[int]:
    """The start of each round, or of every few in a long game, and the last moment."""
    starts = list({node.round: node.number for node in reversed(line)}.values())[::-1]
    return list(dict.fromkeys([*starts[:: ceil(len(starts) / _MOST_OUTLOOKS)], line[-1].number]))


def _suspects(verdicts: Sequence[tuple[Go, Verdict]], seat: str) -> list[tuple[Go, Verdict]]:
    doubtful = [(go, verdict) for go, verdict in verdicts if go.seat == seat and verdict.suspicion > 0]
    return sorted(doubtful, key=lambda pair: -pair[1].suspicion)[:_SUSPECTS_OF_A_SEAT]


def _mistake(game: Game, go: Go, verdict: Verdict, lost: Cost, playouts: int) -> Mistake:
    """Told from the first move at which the two goes part."""
    nodes, words = [game.timeline.nodes[go.start]], []
    for move in go.moves:
        words.append(game.timeline.state_at(nodes[-1]).describe(move))
        nodes.append(next(child for child in nodes[-1].children if child.move == move))
    shared = 0
    while shared + 1 < min(len(go.moves), len(verdict.better)) and go.moves[shared] == verdict.better[shared]:
        shared += 1
    node, better = nodes[shared], verdict.better_in_words[shared:]
    place = (node.number, node.round, node.phase, go.seat)
    return Mistake(*place, tuple(words[shared:]), better, verdict.better[shared:], lost.score, lost.chance, playouts)


def _account(seat: str, outlooks: Sequence[Outlook], verdicts: Sequence[tuple[Go, Verdict]], playouts: int) -> Account:
    """The result, less what was to be expected and what everyone's choices did, is luck."""
    effects = [(go.seat == seat, verdict.effects[seat]) for go, verdict in verdicts if verdict.effects]
    own = intervals.total([effect for is_own, effect in effects if is_own])
    rivals = intervals.total([effect for is_own, effect in effects if not is_own])
    expected, result = outlooks[0].scores[seat], outlooks[-1].scores[seat]
    luck = intervals.total([result, *(Estimate(-value, -high, -low) for value, low, high in (expected, own, rivals))])
    return Account(seat, expected, own, rivals, luck, result, playouts)
