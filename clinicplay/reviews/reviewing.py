"""`review`: the chances over time, the decisions that cost most, and luck set apart from choices."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import lru_cache, partial
from math import ceil
from random import Random
from typing import TypeVar

from clinicplay.bots.guides import GUIDES
from clinicplay.bots.guides.guide import Line, Playouts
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
from clinicplay.reviews.draws import Draw, draws_in, luck_of
from clinicplay.reviews.endings import endings, likely
from clinicplay.reviews.findings import Account, Checkpoint, Mistake, Review
from clinicplay.reviews.plays import Cost, Play, Verdict, cost, judge, plays_in
from clinicplay.simulation.intervals import Estimate
from clinicplay.simulation.running import Progress, checked_jobs, shown, whole
from clinicplay.simulation.workers import Workers

Item = TypeVar("Item")
Found = TypeVar("Found")

MOST_EFFORT = 100
_MOST_CHECKPOINTS = 30
_SUSPECTS_OF_A_SEAT = 5
_MORE_WORLDS_ALONE = 8
"""Times as many, for a solo game's setup. Its specials move the forecast far more than any other draw does."""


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
    guide = GUIDES[game.kind.name]
    playouts = Playouts(*(effort * count for count in guide.playouts))
    advised = game.seats if seats is None else (seats,) if isinstance(seats, str) else tuple(seats)
    for seat in advised:
        if seat not in game.seats:
            raise unknown("seat", seat, game.seats)
    seed, line = whole(seed, "seed"), game.timeline.current.line()
    # An edit is neither a choice nor luck, so the review begins after the last.
    line = line[max((node.depth for node in line if node.seat == EDITOR), default=0) :]
    # Nor does it count what was played once the winner was certain.
    decided = bisect_left(line, True, key=lambda node: guide.winners(game.timeline.state_at(node)) is not None)
    line = line[: decided + 1]
    end = game.timeline.state_at(line[-1])
    uncontested = 0 if guide.winners(end) is None else guide.share_of_the_rest(end)
    examiner = _Examiner((game.options, game.rules), record, seed, playouts, uncontested)
    draws = draws_in(line) if guide.has_forecast else []
    plays, moments = plays_in(line), _moments(line)
    if not plays:
        raise BadInput("Nobody has made a decision in this game yet, so there is nothing to review.")
    own, others = ([play for play in plays if (play.seat in advised) == wanted] for wanted in (True, False))
    tasks, done = len(moments) + len(plays) + len(draws) + _SUSPECTS_OF_A_SEAT * len(advised), 0
    checkpoints, verdicts, costs = list[Checkpoint](), dict[Play, Verdict](), dict[Play, Cost]()

    def so_far(accounts: Sequence[Account] = ()) -> Review:
        suspects = [play for seat in advised for play in _suspects(verdicts, seat)]
        mistakes = [_mistake(game, play, verdicts[play], costs.get(play), playouts.cost) for play in suspects]
        mistakes = sorted((one for one in mistakes if one.lost.value > 0), key=lambda one: -one.lost.value)
        return Review(game, examiner.seed, checkpoints[:], mistakes, accounts)

    with Workers(checked_jobs(jobs), executor, stop) as workers, shown(progress, tasks, "step") as report:

        def each(task: Callable[[Item], Found], items: Sequence[Item]) -> Iterator[tuple[Item, Found]]:
            nonlocal done
            before = done
            for item, result in zip(items, workers.results(partial(_on_item, task, items), len(items)), strict=False):
                yield item, result
                report(done := done + 1)
                if found and checkpoints:
                    found(so_far())
            if done < before + len(items):
                raise Stopped("The review was stopped.")

        checkpoints += [checkpoint for _, checkpoint in each(examiner.checkpoint, moments)]
        verdicts.update(each(examiner.verdict, own))
        suspects = [(play, verdicts[play]) for seat in advised for play in _suspects(verdicts, seat)]
        costs.update((play, lost) for (play, _), lost in each(examiner.cost, suspects))
        verdicts.update(each(examiner.verdict, others))
        lucks = [luck for _, luck in each(examiner.luck, draws)] if guide.has_forecast else None
        report(tasks)
    in_order = [(play, verdicts[play]) for play in plays]
    return so_far([account(seat, checkpoints, in_order, lucks, playouts.verdict) for seat in game.seats])


def _on_item(task: Callable[[Item], Found], items: Sequence[Item], number: int) -> Found:
    return task(items[number])


@lru_cache(maxsize=1)
def _replayed(record: str) -> Game:
    return from_record(record)


@dataclass(frozen=True)
class _Examiner:
    """Its playouts start from views, and their luck comes from the review's seed and never from the game's."""

    setup: object
    """Unpickling it makes a user's own expansions and abilities known to a worker."""
    record: str
    seed: int
    playouts: Playouts
    uncontested: float
    """It comes off each likely score, as the real game was decided without it."""

    def checkpoint(self, moment: int) -> Checkpoint:
        view, rng = self._look(moment, None, "checkpoint")
        state = view.state
        guide = GUIDES[view.kind.name]
        if (winners := guide.winners(state)) is not None:
            wins = {seat: float(winners == [seat]) for seat in state.seats}
            results = {seat: guide.result(state, seat) for seat in state.seats}
            return Checkpoint(moment, state.round, 0, _certain(wins), _certain(results))
        ends = [endings(view, (), new_world(rng)) for _ in range(self._worlds(view))]
        scores, chances = dict[str, Estimate](), dict[str, Estimate]()
        for seat in state.seats:
            score, chances[seat] = likely([end[seat] for end in ends])
            scores[seat] = Estimate(*(number - self.uncontested for number in score))
        return Checkpoint(moment, state.round, 0 if guide.has_forecast else len(ends), chances, scores)

    def verdict(self, play: Play) -> Verdict:
        view, rng = self._look(play.start, play.seat, "verdict")
        return judge(view, play.moves, rng, self.playouts.verdict)

    def cost(self, suspect: tuple[Play, Verdict]) -> Cost:
        play, verdict = suspect
        view, rng = self._look(play.start, play.seat, "cost")
        return cost(view, play.moves, verdict.better, rng, self.playouts.cost)

    def luck(self, draw: Draw) -> dict[str, Estimate]:
        # If every game's draw were set against the same others, their luck would all be out by the same amount.
        view, rng = self._look(draw.start, None, f"luck of {' '.join(map(str, draw.moves))}")
        return luck_of(view, draw.moves, rng, self._worlds(view))

    def _worlds(self, view: View) -> int:
        is_solo_setup = view.state.round == 0 and len(view.state.seats) == 1
        return self.playouts.checkpoint * (_MORE_WORLDS_ALONE if is_solo_setup else 1)

    def _look(self, moment: int, seat: str | None, purpose: str) -> tuple[View, Random]:
        game = _replayed(self.record)
        node = game.timeline.nodes[moment]
        return View(game.kind, game.timeline.state_at(node), seat, tuple), Random(f"{self.seed}/{purpose}/{node.depth}")


def _certain(values: Mapping[str, float]) -> dict[str, Estimate]:
    return {seat: Estimate(value, value, value) for seat, value in values.items()}


def _moments(line: Sequence[Node]) -> list[int]:
    """The start of each round, or of every few in a long game, and the last moment."""
    starts = list({node.round: node.number for node in reversed(line)}.values())[::-1]
    return list(dict.fromkeys([*starts[:: ceil(len(starts) / _MOST_CHECKPOINTS)], line[-1].number]))


def _suspects(verdicts: Mapping[Play, Verdict], seat: str) -> list[Play]:
    doubtful = [play for play, verdict in verdicts.items() if play.seat == seat and verdict.suspicion.value > 0]
    return sorted(doubtful, key=lambda play: -verdicts[play].suspicion.value)[:_SUSPECTS_OF_A_SEAT]


def _mistake(game: Game, play: Play, verdict: Verdict, lost: Cost | None, playouts: int) -> Mistake:
    """Told from the first move at which the two plays part. Until its cost is measured, the quick look stands in."""
    if lost is None:
        lost, playouts = Cost(verdict.suspicion, Estimate(0, -1, 1), verdict.better), 0
    node, shared = game.timeline.nodes[play.start], 0
    while shared + 1 < min(len(play.moves), len(lost.better)) and play.moves[shared] == lost.better[shared]:
        node = next(child for child in node.children if child.move == play.moves[shared])
        shared += 1
    played, better = (_in_words(game, node, line[shared:]) for line in (play.moves, lost.better))
    place = (node.number, node.round, node.phase, play.seat)
    return Mistake(*place, played, better, lost.better[shared:], lost.score, lost.chance, playouts, lost.reason)


def _in_words(game: Game, moment: Node, line: Line) -> tuple[str, ...]:
    state, words = game.timeline.state_at(moment).copy(), []
    for move in line:
        words += [state.describe(move)] * (not GUIDES[game.kind.name].is_chore(move))
        state.apply(move, [])
    return tuple(words)
