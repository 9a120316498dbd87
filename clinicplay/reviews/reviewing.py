"""`review`: the chances over time, the decisions that cost most, and luck set apart from choices."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import lru_cache, partial
from math import ceil
from random import Random
from statistics import fmean
from typing import TypeVar

from clinicplay.bots.guides import GUIDES
from clinicplay.bots.guides.guide import Playouts
from clinicplay.bots.playouts import new_world
from clinicplay.core.errors import BadInput
from clinicplay.core.files import File
from clinicplay.core.seats import EDITOR
from clinicplay.core.timeline import Node
from clinicplay.core.view import View
from clinicplay.core.words import unknown
from clinicplay.public.game import Game
from clinicplay.public.opening import from_record, load
from clinicplay.reviews.accounts import account
from clinicplay.reviews.endings import endings, likely
from clinicplay.reviews.findings import Account, Mistake, Outlook, Review
from clinicplay.reviews.goes import Cost, Go, Verdict, cost, goes_in, judge
from clinicplay.simulation.intervals import Estimate
from clinicplay.simulation.running import Progress, checked_jobs, shown, whole
from clinicplay.simulation.workers import Workers

Item = TypeVar("Item")
Found = TypeVar("Found")

MOST_EFFORT = 100
_MOST_OUTLOOKS = 30
_SUSPECTS_OF_A_SEAT = 5


class Stopped(BadInput):
    """A review that was cancelled has nothing to show."""


def review(
    game: Game | File,
    effort: int = 1,
    seed: int = 0,
    *,
    seats: str | Sequence[str] | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    stop: Callable[[], bool] | None = None,
    found: Callable[[Review], object] | None = None,
) -> Review:
    """Review a game, or the record at a path, up to its current moment.

    `effort` multiplies the playouts: four times as many halve the intervals, but for the error of Clinic's forecast.
    Advice is for all `seats` unless some are named, which is quicker. `found` is given the review so far after each
    step, without its `luck`. The other arguments are `simulate`'s.
    """
    record = (game if isinstance(game, Game) else load(game)).record().text()
    game, effort = from_record(record), whole(effort, "effort", 1, MOST_EFFORT)
    playouts = Playouts(*(effort * count for count in GUIDES[game.kind.name].playouts))
    advised = game.seats if seats is None else (seats,) if isinstance(seats, str) else tuple(seats)
    for seat in advised:
        if seat not in game.seats:
            raise unknown("seat", seat, game.seats)
    examiner, line = _Examiner(record, whole(seed, "seed"), playouts), game.timeline.current.line()
    # An edit is neither a choice nor luck, so the review begins after the last.
    line = line[max((node.depth for node in line if node.seat == EDITOR), default=0) :]
    goes, moments = goes_in(line), _moments(line)
    if not goes:
        raise BadInput("Nobody has made a decision in this game yet, so there is nothing to review.")
    own, others = ([go for go in goes if (go.seat in advised) == wanted] for wanted in (True, False))
    tasks, done = len(moments) + len(goes) + _SUSPECTS_OF_A_SEAT * len(advised), 0
    outlooks, verdicts, costs = list[Outlook](), dict[Go, Verdict](), dict[Go, Cost]()

    def so_far(accounts: Sequence[Account] = ()) -> Review:
        suspects = [go for seat in advised for go in _suspects(verdicts, seat)]
        mistakes = [_mistake(game, go, verdicts[go], costs.get(go), playouts.cost) for go in suspects]
        mistakes = sorted((one for one in mistakes if one.lost.value > 0), key=lambda one: -one.lost.value)
        return Review(game, examiner.seed, outlooks[:], mistakes, accounts)

    with Workers(checked_jobs(jobs), executor, stop) as workers, shown(progress, tasks, "step") as report:

        def each(task: Callable[[Item], Found], items: Sequence[Item]) -> Iterator[tuple[Item, Found]]:
            nonlocal done
            before = done
            for item, result in zip(items, workers.results(partial(_on_item, task, items), len(items)), strict=False):
                yield item, result
                report(done := done + 1)
                if found and outlooks:
                    found(so_far())
            if done < before + len(items):
                raise Stopped("The review was stopped.")

        outlooks += [outlook for _, outlook in each(examiner.outlook, moments)]
        verdicts.update(each(examiner.verdict, own))
        suspects = [(go, verdicts[go]) for seat in advised for go in _suspects(verdicts, seat)]
        costs.update((go, lost) for (go, _), lost in each(examiner.cost, suspects))
        verdicts.update(each(examiner.verdict, others))
        report(tasks)
    in_order = [(go, verdicts[go]) for go in goes]
    return so_far([account(seat, outlooks, in_order, playouts.verdict) for seat in game.seats])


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
    playouts: Playouts

    def outlook(self, moment: int) -> Outlook:
        view, rng = self._look(moment, None, "outlook")
        state = view.state
        guide = GUIDES[view.kind.name]
        if state.to_move is None:
            wins = {seat: float(state.winners() == [seat]) for seat in state.seats}
            results = {seat: guide.result(state, seat) for seat in state.seats}
            return Outlook(moment, state.round, 0, _certain(wins), _certain(results))
        ends = [endings(view, (), new_world(rng), 0) for _ in range(self.playouts.outlook)]
        scores, chances = dict[str, Estimate](), dict[str, Estimate]()
        for seat in state.seats:
            scores[seat], chances[seat] = likely([end[seat] for end in ends])
        if not guide.has_forecast:
            return Outlook(moment, state.round, len(ends), chances, scores)
        luck = {seat: fmean(end[seat].luck for end in ends) for seat in state.seats}
        return Outlook(moment, state.round, 0, chances, scores, luck)

    def verdict(self, go: Go) -> Verdict:
        view, rng = self._look(go.start, go.seat, "verdict")
        return judge(view, go.moves, rng, self.playouts.verdict)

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


def _suspects(verdicts: Mapping[Go, Verdict], seat: str) -> list[Go]:
    doubtful = [go for go, verdict in verdicts.items() if go.seat == seat and verdict.suspicion.value > 0]
    return sorted(doubtful, key=lambda go: -verdicts[go].suspicion.value)[:_SUSPECTS_OF_A_SEAT]


def _mistake(game: Game, go: Go, verdict: Verdict, lost: Cost | None, playouts: int) -> Mistake:
    """Told from the first move at which the two goes part. Until its cost is measured, the quick look stands in."""
    if lost is None:
        lost, playouts = Cost(verdict.suspicion, Estimate(0, -1, 1)), 0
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
