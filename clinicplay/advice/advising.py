"""`advise`: the sensible choices at a decision, ranked, from what the seat to move can see."""

import html
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import zip_longest
from math import inf, isfinite
from numbers import Real
from random import Random
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from clinicplay.advice.playing_on import Result, SpareCores, Trials
from clinicplay.advice.proposals import proposal
from clinicplay.advice.weighing import weighed
from clinicplay.bots import seat_to_move
from clinicplay.bots.guides import GUIDES
from clinicplay.bots.guides.guide import Forecast, Line, advantages
from clinicplay.bots.playouts import Playout
from clinicplay.core.errors import BadInput
from clinicplay.core.files import File
from clinicplay.core.moves import Move
from clinicplay.core.outputs import without_formulas
from clinicplay.core.seats import seat_title
from clinicplay.core.view import View
from clinicplay.core.words import counted, listed, quoted
from clinicplay.public.game import Game
from clinicplay.public.opening import load
from clinicplay.simulation.intervals import Estimate, wilson, within
from clinicplay.simulation.running import checked_jobs, whole

if TYPE_CHECKING:
    import pandas as pd

MOST_PLAYOUTS = 100_000
_MOST_CHOICES = 8
_ENOUGH_PLAYOUTS = 2000
_FIRST_PLAYOUTS = 2
"""Without a forecast, there is no answer before these."""
_FIRST_ANSWER, _LONGEST_LOOK_AHEAD = 0.8, 3
"""In seconds, if no budget is given."""
_SECONDS_ALONE, _SECONDS_FOR_WORKERS = 1, 4
"""Workers take some seconds to start, so they come in only if thought has lasted, and will last."""


class Choice(NamedTuple):
    """One line of advice. Each estimate has a `value`, and the `low` and `high` of its 95% interval."""

    title: str
    moves: Line
    """To be played in order."""
    steps: tuple[str, ...]
    """Each move in words."""
    score: Estimate
    """The seat's expected final score. In Eye Spy that is its chance of winning."""
    behind: Estimate
    """The first choice's score, less this one's."""
    is_level: bool
    """It is the first choice, or can't be told apart from it."""
    chance: Estimate | None
    """Of a sole win. None in a solo game, and before the first playout."""
    reason: str
    """What it does, and what sets it above the next choice."""

    @property
    def move(self) -> Move:
        """The first of its moves."""
        return self.moves[0]


def advise(
    game: Game | View | File,
    seconds: float | None = None,
    *,
    playouts: int | None = None,
    seed: int = 0,
    jobs: int | None = None,
    stop: Callable[[], bool] | None = None,
) -> "Advice":
    """Rank the sensible choices of the seat to move, using only what that seat can see.

    It answers in one to three seconds. Give it more `seconds` for narrower intervals, or a number of `playouts` of each
    choice for an answer that repeats exactly. It ends early once `stop()` is true. Longer thought uses the spare
    cores, or as many as `jobs` says; the playouts are the same on any number.
    """
    began, has_budget, seconds = monotonic(), seconds is not None, _checked_budget(seconds, playouts)
    view = game if isinstance(game, View) else _movers_view(game if isinstance(game, Game) else load(game))
    advice = Advice(view, whole(seed, "seed"))
    if playouts is not None:
        return advice.sharpen(playouts=max(0, playouts - advice.playouts), jobs=jobs, stop=stop)
    if not has_budget:
        advice.sharpen(playouts=0, stop=lambda: monotonic() > began + _LONGEST_LOOK_AHEAD or bool(stop and stop()))
    return advice.sharpen(max(0, seconds - (monotonic() - began)), jobs=jobs, stop=stop)


def _movers_view(game: Game) -> View:
    return game.view(seat_to_move(game.view()))


def _checked_budget(seconds: float | None, playouts: int | None) -> float:
    if playouts is not None:
        if seconds is not None:
            raise BadInput("Give advice one budget: seconds or playouts.")
        whole(playouts, "playouts", 0, MOST_PLAYOUTS)
        return inf
    if seconds is None:
        return _FIRST_ANSWER
    if isinstance(seconds, bool) or not isinstance(seconds, Real) or not isfinite(seconds) or seconds < 0:
        raise BadInput(f"seconds must be a number from 0 up, not {quoted(seconds)}.")
    return float(seconds)


class Advice:
    """The `choices` at one decision, best first. `table` has them as a DataFrame, and `sharpen` thinks on."""

    def __init__(self, view: View, seed: int = 0) -> None:
        self.seat = seat_to_move(view)
        if view.seat != self.seat:
            raise BadInput(f"{self.seat} is to move, so advice needs that seat's view.")
        self.seed, self._view, self._guide = seed, view, GUIDES[view.kind.name]
        guide, proposed = self._guide, proposal(view)
        self._options = tuple(guide.options(view, Random(f"{seed}/advice"), proposed)[:_MOST_CHOICES])
        self._is_first_proposed = bool(proposed)
        # The view that users hold brings the game's history with it.
        self._trials = Trials(View(view.kind, view.state, view.seat, tuple), self._options, seed)
        self._steps = [self._in_words(option.moves) for option in self._options]
        self._merits = [guide.merits(view, option.moves + option.then) for option in self._options]
        if guide.has_forecast:
            self._opinions, self._looking_ahead = guide.compared(self._trials.forecasts()), self._trials.looking_ahead()
        else:
            self._opinions, self._looking_ahead = guide.first_opinions(view, self._options), iter(())
        self._results: list[Result] = []
        self._work: Iterator[Result | None] | None = None
        self._cached: tuple[object, tuple[Choice, ...]] = None, ()
        if not guide.has_forecast:
            self.sharpen(playouts=_FIRST_PLAYOUTS, jobs=1)

    @property
    def choices(self) -> tuple[Choice, ...]:
        """Best first, by the playouts so far."""
        if self._cached[0] != (known := (self._opinions, self.playouts)):
            self._cached = known, self._ranked(*known)
        return self._cached[1]

    @property
    def playouts(self) -> int:
        """How many games have been played on to the end from each choice."""
        return len(self._results) // len(self._options)

    @property
    def best(self) -> Choice:
        return self.choices[0]

    @property
    def is_sharp(self) -> bool:
        """Whether more time would add nothing worth having."""
        return self.playouts >= _ENOUGH_PLAYOUTS or not any(opinion.error for opinion in self._opinions)

    @property
    def unit(self) -> str:
        """What the scores count: `Popularity`, `artifacts` or `chance`."""
        return self._guide.unit

    @property
    def caption(self) -> str:
        """Where the figures come from."""
        state, guide = self._view.state, self._guide
        bots = listed(dict.fromkeys(map(guide.strongest_bot, state.seats)))
        ahead = self._opinions[0].has_looked_ahead
        sources = ["a forecast" if ahead else "a first, rough forecast"] * guide.has_forecast
        sources += [f"{counted(self.playouts, 'playout')} of each choice"] * bool(self.playouts)
        method = f"From {listed(sources)}, with {bots} playing on from here; 95% intervals."
        return f"{method} {guide.proviso(state, self.seat)}".strip()

    def sharpen(
        self,
        seconds: float | None = None,
        *,
        playouts: int | None = None,
        jobs: int | None = None,
        stop: Callable[[], bool] | None = None,
    ) -> "Advice":
        """Think on for some more `seconds`, or some more `playouts`. It changes this advice, and returns it."""
        began, before, spare, jobs = monotonic(), len(self._results), SpareCores(), checked_jobs(jobs)
        deadline = began + _checked_budget(seconds, playouts)
        wanted = len(self._options) * (_ENOUGH_PLAYOUTS if playouts is None else self.playouts + playouts)
        if playouts is None and self.is_sharp:
            return self

        def is_late() -> bool:
            return monotonic() >= deadline or bool(stop and stop())

        def is_over() -> bool:
            return len(self._results) >= wanted or is_late()

        def will_last() -> bool:
            pace = (monotonic() - began) / max(1, len(self._results) - before)
            return min(deadline - monotonic(), pace * (wanted - len(self._results))) > _SECONDS_FOR_WORKERS

        try:
            if not self._look_ahead(is_late):
                return self
            began = monotonic()
            if jobs is None:
                self._play_here(lambda: is_over() or monotonic() > began + _SECONDS_ALONE)
                jobs = spare.count() if will_last() else 1
            if jobs > 1 and not is_over():
                with closing(self._trials.in_workers(range(len(self._results), wanted), jobs, is_over)) as results:
                    for result in results:
                        self._work = None
                        self._results.append(result)
            self._play_here(is_over)
        except KeyboardInterrupt:
            self._work = None
            if self._guide.has_forecast and not self._opinions[0].has_looked_ahead:
                self._looking_ahead = self._trials.looking_ahead()
        return self

    def _look_ahead(self, is_late: Callable[[], bool]) -> bool:
        """It comes before any playout, as it tells more in less time. False if it is still to be finished."""
        while not is_late():
            if (opinions := next(self._looking_ahead, [])) is not None:
                self._opinions = self._guide.compared(opinions) if opinions else self._opinions
                return True
        return False

    def _play_here(self, is_over: Callable[[], bool]) -> None:
        self._work = self._work or self._trials.here(len(self._results))
        while not is_over():
            if result := next(self._work):
                self._results.append(result)

    @property
    def table(self) -> "pd.DataFrame":
        """A row for each choice, best first."""
        from clinicplay.simulation.tables import table_of

        names = {"title": "choice", "is_level": "level"}
        rows = [choice._asdict().items() for choice in self.choices]
        return table_of({names.get(k, k): v for k, v in row if k != "steps" and v is not None} for row in rows)

    def _in_words(self, line: Line) -> tuple[str, ...]:
        playout, words = Playout(self._view, 0), []
        for move in line:
            words.append(playout.state.describe(move))
            playout.play(move)
        return tuple(words)

    def _ranked(self, opinions: list[Forecast], playouts: int) -> tuple[Choice, ...]:
        count = len(self._options)
        results = np.array(self._results[: playouts * count], dtype=float).reshape(playouts, count, 2)
        has_chance, choices = playouts and len(self._view.state.seats) > 1, []
        figures = weighed(opinions, results[:, :, 0], is_first_proposed=self._is_first_proposed)
        order = sorted(range(count), key=lambda index: figures[index].behind.value)
        for index, following in zip_longest(order, order[1:]):
            (score, behind), option, steps = figures[index], self._options[index], self._steps[index]
            score = within(*self._guide.scores, score)
            chance = wilson(int(results[:, index, 1].sum()), playouts) if has_chance else None
            chance = score if self.unit == "chance" else chance
            title = option.title or ", then ".join([steps[0], *(step[0].lower() + step[1:] for step in steps[1:])])
            reason = f"{option.reason} {self._difference(index, following)}".strip()
            choices.append(Choice(title, option.moves, steps, score, behind, behind.low <= 0, chance, reason))
        return tuple(choices)

    def _difference(self, index: int, following: int | None) -> str:
        if following is None or not (self._merits[index] and self._merits[following]):
            return ""
        ours, theirs = self._merits[index], self._merits[following]
        if better := advantages(ours, theirs):
            return f"Compared with the next choice, it {better}."
        if worse := advantages(theirs, ours):
            return f"The next choice {worse}, which this one is expected to make up for later."
        return "For now it comes to much the same as the next choice."

    def __iter__(self) -> Iterator[Choice]:
        return iter(self.choices)

    def __len__(self) -> int:
        return len(self.choices)

    def __getitem__(self, index: int) -> Choice:
        return self.choices[index]

    def _shown(self) -> "pd.DataFrame":
        return self.table[["choice", "score", "score_low", "score_high", "level", "reason"]].round(2)

    def __repr__(self) -> str:
        return f"Advice for {self.seat}. {self.caption}\n{self._shown().to_string(index=False)}"

    def _repr_html_(self) -> str:
        from clinicplay.core.readable import table_html

        table = table_html(self._shown(), is_ours=True)
        return without_formulas(f"<p>Advice for {seat_title(self.seat)}. {html.escape(self.caption)}</p>{table}")
