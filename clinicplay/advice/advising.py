"""`advise`: the sensible choices at a decision, ranked, from what the seat to move can see."""

import html
from collections.abc import Callable, Iterator
from math import inf, isfinite
from numbers import Real
from random import Random
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from clinicplay.advice.weighing import weighed
from clinicplay.bots import seat_to_move
from clinicplay.bots.guides import GUIDES
from clinicplay.bots.guides.guide import Forecast, Line, Option
from clinicplay.bots.playouts import Playout, new_world
from clinicplay.core.errors import BadInput
from clinicplay.core.files import File
from clinicplay.core.moves import Move
from clinicplay.core.outputs import without_formulas
from clinicplay.core.seats import seat_title
from clinicplay.core.view import View
from clinicplay.core.words import counted, listed, quoted
from clinicplay.public.game import Game
from clinicplay.public.opening import load
from clinicplay.simulation.intervals import Estimate, wilson
from clinicplay.simulation.running import whole

if TYPE_CHECKING:
    import pandas as pd

MOST_PLAYOUTS = 100_000
_MOST_CHOICES = 8
_ENOUGH_PLAYOUTS = 2000
_FIRST_PLAYOUTS = 2
"""Without a forecast, there is no answer before these."""
_FIRST_ANSWER = 0.8
"""In seconds."""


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
    stop: Callable[[], bool] | None = None,
) -> "Advice":
    """Rank the sensible choices of the seat to move, using only what that seat can see.

    It answers in about a second. Give it more `seconds` for narrower intervals, or a number of `playouts` of each
    choice for an answer that repeats exactly. It ends early once `stop()` is true.
    """
    began, seconds = monotonic(), _checked_budget(seconds, playouts)
    view = game if isinstance(game, View) else _movers_view(game if isinstance(game, Game) else load(game))
    advice = Advice(view, whole(seed, "seed"))
    if playouts is not None:
        return advice.sharpen(playouts=max(0, playouts - advice.playouts), stop=stop)
    return advice.sharpen(max(0, seconds - (monotonic() - began)), stop=stop)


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
        self._rng = Random(f"{seed}/advice")
        self._options = self._guide.options(view, self._rng)[:_MOST_CHOICES]
        world = new_world(self._rng)
        self._steps = [self._in_words(option.moves, world) for option in self._options]
        self._opinions = self._guide.compared([self._opinion(option, world) for option in self._options])
        self._results: list[list[tuple[float, bool]]] = []
        self._work = self._play_worlds()
        while not self._guide.has_forecast and self.playouts < _FIRST_PLAYOUTS:
            next(self._work)
        self.choices = self._ranked()

    @property
    def playouts(self) -> int:
        """How many games have been played on to the end from each choice."""
        return len(self._results)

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
        sources = ["a forecast"] * guide.has_forecast
        sources += [f"{counted(self.playouts, 'playout')} of each choice"] * bool(self.playouts)
        method = f"From {listed(sources)}, with {bots} playing on from here; 95% intervals."
        return f"{method} {guide.proviso(state, self.seat)}".strip()

    def sharpen(
        self, seconds: float | None = None, *, playouts: int | None = None, stop: Callable[[], bool] | None = None
    ) -> "Advice":
        """Think on for some more `seconds`, or some more `playouts`. It changes this advice, and returns it."""
        deadline, before = monotonic() + _checked_budget(seconds, playouts), self.playouts
        while monotonic() < deadline and not (stop and stop()):
            if self.is_sharp if playouts is None else self.playouts >= before + playouts:
                break
            try:
                next(self._work)
            except KeyboardInterrupt:
                self._work = self._play_worlds()
                break
        self.choices = self._ranked()
        return self

    @property
    def table(self) -> "pd.DataFrame":
        """A row for each choice, best first."""
        from clinicplay.simulation.tables import table_of

        names = {"title": "choice", "is_level": "level"}
        rows = [choice._asdict().items() for choice in self.choices]
        return table_of({names.get(k, k): v for k, v in row if k != "steps" and v is not None} for row in rows)

    def _in_words(self, line: Line, world: int) -> tuple[str, ...]:
        playout, words = Playout(self._view, world), []
        for move in line:
            words.append(playout.state.describe(move))
            playout.play(move)
        return tuple(words)

    def _opinion(self, option: Option, world: int) -> Forecast:
        guide = self._guide
        if not guide.has_forecast:
            # With nothing else to go by, the strongest bot's choice starts a little ahead.
            return Forecast(guide.stakes / 2 * (option is self._options[0]), inf, guide.stakes, guide.luck)
        playout = Playout(self._view, world, strongest=True)
        playout.follow(option.moves)
        playout.settle()
        return guide.forecast(playout.state, self.seat)

    def _play_worlds(self) -> Iterator[None]:
        """It pauses after every move, so that a deadline is kept however long a playout is."""
        while True:
            world, ends = new_world(self._rng), []
            for option in self._options:
                playout = Playout(self._view, world, strongest=True)
                playout.follow(option.moves)
                while playout.state.to_move is not None:
                    playout.play(playout.next_move())
                    yield
                ends.append((self._guide.result(playout.state, self.seat), playout.state.winners() == [self.seat]))
            self._results.append(ends)
            yield

    def _ranked(self) -> tuple[Choice, ...]:
        results = np.array(self._results, dtype=float).reshape(self.playouts, len(self._options), 2)
        least, most = self._guide.scores
        has_chance, choices = self.playouts and len(self._view.state.seats) > 1, []
        for index, (score, behind) in enumerate(weighed(self._opinions, results[:, :, 0])):
            (moves, reason, title), steps = self._options[index], self._steps[index]
            score = Estimate(*(float(min(most, max(least, number))) for number in score))
            chance = wilson(int(results[:, index, 1].sum()), self.playouts) if has_chance else None
            chance = score if self.unit == "chance" else chance
            title = title or ", then ".join([steps[0], *(step[0].lower() + step[1:] for step in steps[1:])])
            choices.append(Choice(title, moves, steps, score, behind, behind.low <= 0, chance, reason))
        return tuple(sorted(choices, key=lambda choice: choice.behind.value))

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
