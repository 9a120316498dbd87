"""What a simulation, a comparison or a sweep found, as pandas tables and a plotly figure."""

from __future__ import annotations

import html
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np
import pandas as pd

from clinicplay.core.errors import BadInput
from clinicplay.core.frames import ReadableFrame
from clinicplay.core.outputs import without_formulas
from clinicplay.core.readable import table_html
from clinicplay.core.settings import Setting
from clinicplay.core.words import listed, quoted, unknown
from clinicplay.games import kind_of
from clinicplay.public.game import Game
from clinicplay.simulation import intervals
from clinicplay.simulation.notes import Sameness, plays_never_made, unaltered_axes, unaltered_variants
from clinicplay.simulation.running import DECISIONS, FIRST_PLAYER, ROUNDS, SCORES, WINNER, Run, whole
from clinicplay.simulation.trials import NO_WINNER, Trial, game_seed

if TYPE_CHECKING:
    import plotly.graph_objects as go

Shape = Literal["simulation", "comparison", "sweep"]
VARIANT = "variant"


class NotKept(BadInput, AttributeError):
    """It is an AttributeError too, so that a notebook's completion passes over it."""


class Summary(NamedTuple):
    """All that a figure or a page shows of some results."""

    game: str
    shape: Shape
    keys: list[str]
    """The first columns of the table, which tell the trials apart."""
    table: pd.DataFrame
    caption: str
    settings: Mapping[str, Setting]


class Results:
    """`table` has the estimates, `games` has every game, `figure()` draws them, and `notes` says what they hide."""

    def __init__(self, shape: Shape, trials: Sequence[Trial], labels: Sequence[Mapping[str, Any]], run: Run) -> None:
        self.shape = shape
        self.trials = trials
        self.labels = labels
        """What tells each trial from the others: the first columns of the tables."""
        self.seed = run.seed
        self.seconds = run.seconds
        """How long the games took, without the time to start workers."""
        self.played = len(run.rows[0])
        """The games of each trial."""
        self.cancelled = self.played < run.asked
        """Whether the run was stopped short."""
        self._run = run

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each seat of each trial. Every `low` and `high` bounds a 95% interval."""
        places = [(trial, seat) for trial, each in enumerate(self.trials) for seat in range(len(each.seats))]
        return ReadableFrame([self._estimates(*place) for place in places if self.played])

    @cached_property
    def games(self) -> pd.DataFrame:
        """A row for each game. `winner` is `draw` unless one seat won alone, and `first_player` began."""
        seeds = np.fromiter((game_seed(self.seed, number) for number in range(self.played)), np.int64)
        parts = []
        for trial, label, rows in zip(self.trials, self.labels, self._run.rows, strict=True):
            winners = pd.Categorical.from_codes(rows[:, WINNER] - NO_WINNER, pd.Index(["draw", *trial.seats]))
            scores = {f"score_{seat}": rows[:, SCORES + index] for index, seat in enumerate(trial.seats)}
            course = {"seed": seeds, "winner": winners, "rounds": rows[:, ROUNDS], "decisions": rows[:, DECISIONS]}
            first = pd.Categorical.from_codes(rows[:, FIRST_PLAYER] + 1, winners.categories)
            parts.append(ReadableFrame({**label, **course, **scores, "first_player": first}))
        return pd.concat(parts, ignore_index=True)

    @cached_property
    def rounds(self) -> pd.DataFrame:
        """Every game's `rounds()`, with its `seed` and as `game` its row in `games`. It needs `rounds=True`."""
        if self._run.rounds is None:
            raise NotKept("The rounds of these games were not kept. Run them again with rounds=True.")
        return ReadableFrame(
            [
                {**self.labels[trial], "game": trial * self.played + number, "seed": seed, **row}
                for trial, games in enumerate(self._run.rounds)
                for number, rows in enumerate(games)
                for seed in [game_seed(self.seed, number)]
                for row in rows
            ]
        )

    @cached_property
    def unaltered(self) -> list[Sameness]:
        if not self.played or self.shape == "simulation":
            return []
        if self.shape == "sweep":
            return list(unaltered_axes(self.trials, self.labels, self._run))
        return unaltered_variants(self.trials, [label[VARIANT] for label in self.labels], self._run)

    @cached_property
    def never_made(self) -> list[str]:
        return plays_never_made(self.trials, self._run) if self.played else []

    @property
    def notes(self) -> list[str]:
        """Sentences on what the figures would hide: a change that altered no game, and what no bot ever did."""
        never = f"No bot ever {listed(self.never_made, 'or')}, so these figures say nothing of what that is worth."
        return [each.note for each in self.unaltered] + [never] * bool(self.never_made)

    @property
    def summary(self) -> Summary:
        settings = {key: about for trial in self.trials for key, about in trial.rules.settings().items()}
        return Summary(self.trials[0].game, self.shape, list(self.labels[0]), self.table, self.caption, settings)

    @property
    def decisions(self) -> int:
        return sum(int(rows[:, DECISIONS].sum(dtype=np.int64)) for rows in self._run.rows)

    @property
    def caption(self) -> str:
        """The sample size, the seed and the bots."""
        games = f"{self.played:,} {'game' if self.played == 1 else 'games'}"
        games += " each, on the same seeds" if len(self.trials) > 1 else ""
        if fork := self.trials[0].fork:
            games += f", played on from round {fork.game.state.round}, {fork.game.state.phase}"
        games += f" (stopped short of {self._run.asked:,})" if self.cancelled else ""
        tables = listed(dict.fromkeys(" v ".join(trial.bot_names) for trial in self.trials))
        return f"{games}; seed {self.seed}; bots {tables}; 95% intervals"

    def figure(self, measure: Literal["wins", "score"] = "wins", seat: str | None = None) -> go.Figure:
        """Win rates or mean scores, of one seat or of all. A heat map shows one: by default, the first."""
        from clinicplay.simulation.figures import results_figure

        seats = [seat for trial in self.trials for seat in trial.seats]
        if measure not in ("wins", "score"):
            raise BadInput(f'measure must be "wins" or "score", not {quoted(measure)}.')
        if seat is not None and seat not in seats:
            raise unknown("seat", seat, seats)
        if not self.played:
            raise BadInput("No game was finished, so there is nothing to draw.")
        return results_figure(self.summary, measure, seat)

    def replay(self, row: int) -> Game:
        """The game in a row of `games`, to step through, review or save."""
        trial, number = divmod(whole(row, "row", 0, self.played * len(self.trials) - 1), self.played)
        return self.trials[trial].replay(game_seed(self.seed, number))

    def _estimates(self, index: int, seat: int) -> dict[str, Any]:
        trial, rows = self.trials[index], self._run.rows[index]
        wins = int((rows[:, WINNER] == seat).sum())
        return {
            **self.labels[index],
            "seat": trial.seats[seat],
            "bot": trial.bot_names[seat],
            "wins": wins,
            **_columns(intervals.wilson(wins, self.played), "win_rate", ""),
            **_columns(intervals.mean(rows[:, SCORES + seat]), "mean_score", "score_"),
            **(self._changes(index, seat) if self.shape == "comparison" else {}),
            "draws": int((rows[:, WINNER] == NO_WINNER).sum()),
            "mean_rounds": float(rows[:, ROUNDS].mean()),
            "games": self.played,
            "seed": self.seed,
        }

    def _changes(self, index: int, seat: int) -> dict[str, float]:
        """From the first trial to this one, game by game."""
        wins = score = intervals.Estimate(np.nan, np.nan, np.nan)
        if index and seat < len(self.trials[0].seats):
            before, after = self._run.rows[0], self._run.rows[index]
            won, wins_now = before[:, WINNER] == seat, after[:, WINNER] == seat
            wins = intervals.paired_change(int((wins_now & ~won).sum()), int((won & ~wins_now).sum()), self.played)
            score = intervals.mean(after[:, SCORES + seat] - before[:, SCORES + seat])
        return _columns(wins, "win_change", "win_change_") | _columns(score, "score_change", "score_change_")

    def _heading(self) -> str:
        return f"{kind_of(self.trials[0].game).title}: {self.caption}"

    def __repr__(self) -> str:
        return "\n".join([self._heading(), self._brief().round(3).to_string(index=False), *self.notes])

    def _repr_html_(self) -> str:
        notes = "".join(f"<p><b>Note.</b> {html.escape(note)}</p>" for note in self.notes)
        table = table_html(self._brief(), is_ours=True)
        return without_formulas(f"<p>{html.escape(self._heading())}</p>{table}{notes}")

    def _brief(self) -> pd.DataFrame:
        return self.table.drop(columns=["games", "seed"], errors="ignore")


def _columns(estimate: intervals.Estimate, name: str, prefix: str) -> dict[str, float]:
    return {name: estimate.value, f"{prefix}low": estimate.low, f"{prefix}high": estimate.high}
