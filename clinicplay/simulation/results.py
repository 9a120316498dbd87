"""What a simulation, a comparison or a sweep found, as pandas tables and a plotly figure."""

from __future__ import annotations

import html
import re
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from clinicplay.core import files
from clinicplay.core.errors import BadInput
from clinicplay.core.frames import ReadableFrame
from clinicplay.core.moves import Move
from clinicplay.core.outputs import without_formulas
from clinicplay.core.readable import table_html, without_sure_wins
from clinicplay.core.settings import Setting
from clinicplay.core.spreadsheets import write_rows
from clinicplay.core.words import listed, quoted, understood, unknown
from clinicplay.games import kind_of
from clinicplay.public.game import Game
from clinicplay.simulation import conditions, estimates, study_file
from clinicplay.simulation.estimates import SCORE, WINS, Within
from clinicplay.simulation.keeping import Keeper
from clinicplay.simulation.notes import Sameness, plays_never_made, unaltered_axes, unaltered_variants
from clinicplay.simulation.running import How, Progress, Run, whole
from clinicplay.simulation.study import DECISIONS, FIRST_PLAYER, ROUNDS, SCORES, WINNER, Shape, Study
from clinicplay.simulation.trials import NO_WINNER, Trial, game_seed
from clinicplay.simulation.usage import Use, usable

if TYPE_CHECKING:
    import plotly.graph_objects as go

NO_CAUSE = (
    "A gap between games with and without something is no cause: a side that is behind lays more cards, and a rich "
    "clinic builds more. Among many rows, one interval in twenty misses by chance. To learn what a card or a component "
    "does, change it and compare."
)


class NotKept(BadInput, AttributeError):
    """It is an AttributeError too, so that a notebook's completion passes over it."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the games that were finished as `result`."""

    def __init__(self, result: Results) -> None:
        super().__init__(f"Stopped after {result.played:,} games. In a notebook they are sys.last_value.result.")
        self.result = result


class UsageFrame(ReadableFrame):
    """It is shown with a word of warning, as is any table made from it that still says how a seat fared."""

    @property
    def _constructor(self) -> type[UsageFrame]:
        return UsageFrame

    @property
    def _needs_warning(self) -> bool:
        return any(re.search("_gap|_with", str(label)) for label in self.columns)

    def __repr__(self) -> str:
        return super().__repr__() + f"\n{NO_CAUSE}" * self._needs_warning

    def _repr_html_(self) -> str | None:
        return (table := super()._repr_html_()) and table + f"<p><b>Note.</b> {NO_CAUSE}</p>" * self._needs_warning


class Summary(NamedTuple):
    """All that a figure or a page shows of some results."""

    game: str
    shape: Shape
    keys: list[str]
    """The first columns of the table, which tell the trials apart."""
    table: pd.DataFrame
    caption: str
    settings: Mapping[str, Setting]
    effects: pd.DataFrame | None = None
    """Only for a sweep of more than two factors."""


class Estimates:
    """The tables of estimates, from all of a study's games or from half of them."""

    def __init__(self, study: Study) -> None:
        self.study = study

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each seat of each trial. Every `low` and `high` bounds a 95% interval."""
        return self._marked(ReadableFrame(list(estimates.table_rows(self.study))))

    @cached_property
    def effects(self) -> pd.DataFrame:
        """For each seat and each value of each factor: its mean over the others, and its change from the first."""
        return self._marked(ReadableFrame(list(estimates.effect_rows(self.study))))

    @cached_property
    def pairs(self) -> pd.DataFrame:
        """For the values of each two factors: what they change together, beyond the sum of their own changes."""
        return self._marked(ReadableFrame(list(estimates.pair_rows(self.study))))

    def _marked(self, frame: pd.DataFrame) -> pd.DataFrame:
        if self.study.is_always_won:
            frame.attrs["always_won"] = True
        return frame


class Results(Estimates):
    """`table` has the estimates, `games` has every game, `figure()` draws them, and `notes` says what they hide."""

    def __init__(self, study: Study) -> None:
        super().__init__(study)
        self.shape = study.shape
        self.labels = study.labels
        """What tells each trial from the others: the first columns of the tables."""
        self.seed = study.seed
        self.seconds = study.seconds
        """How long the games took, without the time to start workers."""
        self.played = study.played
        """The games of each trial."""
        self.cancelled = self.played < study.asked
        """Whether the run was stopped short."""

    @property
    def trials(self) -> Sequence[Trial]:
        return self.study.code.trials

    @cached_property
    def halves(self) -> tuple[Estimates, Estimates]:
        """The `table`, `effects` and `pairs` of two halves of the games, each as good as a run on another seed."""
        return Estimates(self.study.half(0)), Estimates(self.study.half(1))

    @cached_property
    def games(self) -> pd.DataFrame:
        """A row for each game. `winner` is `draw` unless one seat won alone, and `first_player` began."""
        study, parts = self.study, []
        start = {"start": np.arange(self.played) % study.starts} if study.starts > 1 else {}
        for variant, rows, measured in zip(study.variants, study.games.rows, study.games.measured, strict=True):
            winners = pd.Categorical.from_codes(rows[:, WINNER] - NO_WINNER, pd.Index(["draw", *variant.seats]))
            scores = {f"score_{seat}": rows[:, SCORES + index] for index, seat in enumerate(variant.seats)}
            course = {"winner": winners, "rounds": rows[:, ROUNDS], "decisions": rows[:, DECISIONS]}
            first = pd.Categorical.from_codes(rows[:, FIRST_PLAYER] + 1, winners.categories)
            columns = {**variant.label, **start, "seed": self._seeds, **course, **scores, "first_player": first}
            parts.append(ReadableFrame(columns | dict(zip(study.measures, measured.T, strict=True))))
        return pd.concat(parts, ignore_index=True)

    @cached_property
    def rounds(self) -> pd.DataFrame:
        """Every game's `rounds()`, with its `seed` and as `game` its row in `games`. It needs `rounds=True`."""
        if self.study.games.rounds is None:
            raise NotKept("The rounds of these games were not kept. Run them again with rounds=True.")
        parts = []
        for index, columns in enumerate(map(dict, self.study.games.rounds)):
            numbers = np.array(columns.pop("number", []), np.int64)
            game = {"game": index * self.played + numbers, "seed": self._seeds[numbers]}
            parts.append(ReadableFrame({**self.labels[index], **game, **columns}))
        return pd.concat(parts, ignore_index=True)

    @cached_property
    def usage(self) -> pd.DataFrame:
        """A row for each card, component and expansion move of each seat: its `uses`, and the `games` that had one.

        The seat's win rate and score in those games stand beside those in the rest. Their gap is no cause.
        """
        study = self.study if self.study.games.usage else Run(self.study, How()).count_usage()
        rows = [
            estimates.usage_rows(study, index, tally, self._usable(index))
            for index, tally in enumerate(study.games.usage or ())
        ]
        table = UsageFrame(list(chain.from_iterable(rows)))
        table.attrs["note"] = NO_CAUSE
        return self._marked(table)

    @cached_property
    def unaltered(self) -> list[Sameness]:
        if not self.played or self.shape == "simulation":
            return []
        return list(unaltered_axes(self.study)) if self.shape == "sweep" else unaltered_variants(self.study)

    @cached_property
    def never_made(self) -> list[str]:
        return plays_never_made(self.study) if self.played else []

    @property
    def moved_on(self) -> list[str]:
        """Sentences on how the rules or the bots have changed since these games were played."""
        return self.study.moved_on()

    @property
    def conditions(self) -> list[str]:
        """Sentences on the house rules, expansions and options that every variant was played under."""
        return conditions.sentences(self.study)

    @property
    def notes(self) -> list[str]:
        """Sentences on what the figures would hide: a change that altered no game, what no bot ever did, and more."""
        study, notes = self.study, [each.note for each in self.unaltered]
        if self.never_made:
            notes.append(
                f"No bot ever {listed(self.never_made, 'or')}, so these figures say nothing of what that is worth."
            )
        if 1 < study.starts < self.played:
            notes.append(
                f"Games from one start resemble each other, and the intervals allow for that. With {study.starts:,} "
                "starting games, more of those will narrow them sooner than more games from each."
            )
        if study.within and self.played and not self.cancelled and not estimates.is_precise(study, study.within):
            notes.append(f"{self.played:,} games, the most allowed, were too few for the precision that was asked for.")
        return notes + self.moved_on

    @property
    def summary(self) -> Summary:
        game, keys = self.study.game, list(self.labels[0])
        effects = self.effects if len(keys) > 2 else None
        return Summary(game, self.shape, keys, self.table, self.caption, conditions.settings_of(game), effects)

    @property
    def decisions(self) -> int:
        return sum(int(rows[:, DECISIONS].sum(dtype=np.int64)) for rows in self.study.games.rows)

    @property
    def caption(self) -> str:
        """The sample size, the seed and the bots."""
        variants, first = self.study.variants, self.study.variants[0]
        games = f"{self.played:,} {'game' if self.played == 1 else 'games'}"
        games += " each, on the same seeds" if len(variants) > 1 else ""
        if len(first.starts) > 1:
            games += f", played on from {min(len(first.starts), self.played):,} starting games"
        elif first.starts:
            games += f", played on from {first.start_moment}"
        games += f" (stopped short of {self.study.asked:,})" if self.cancelled else ""
        tables = listed(dict.fromkeys(" v ".join(variant.bots) for variant in variants))
        return f"{games}; seed {self.seed}; bots {tables}; 95% intervals"

    def figure(self, measure: str = WINS, seat: str | None = None) -> go.Figure:
        """Win rates, `"score"` or a measure, of one seat or of all. A heat map shows one: by default, the first."""
        from clinicplay.simulation.figures import results_figure

        seats, known = (
            [seat for each in self.study.variants for seat in each.seats],
            (WINS, SCORE, *self.study.measures),
        )
        if measure not in known:
            raise BadInput(f"measure must be {listed(map(quoted, known), 'or')}, not {quoted(measure)}.")
        if seat is not None and seat not in seats:
            raise unknown("seat", seat, seats)
        if not self.played:
            raise BadInput("No game was finished, so there is nothing to draw.")
        return results_figure(self.summary, measure, seat)

    def replay(self, row: int) -> Game:
        """The game in a row of `games`, to step through, review or save."""
        index, number = divmod(whole(row, "row", 0, self.played * len(self.labels) - 1), self.played)
        trial, seed, moves = self.trials[index].of_game(number), game_seed(self.seed, number), list[Move]()
        if trial.outcome(seed, moves)[0].row() != self.study.games.rows[index][number].tolist():
            why = "a bot or a rule has changed since, or a bot doesn't take all its luck from its rng"
            raise BadInput(f"The game in row {row} no longer goes as it was counted: {why}.")
        return trial.with_history(seed, moves)

    def extended(
        self,
        games: int | None = None,
        *,
        within: Within = None,
        keep: files.FilePath | None = None,
        jobs: int | None = None,
        executor: Executor | None = None,
        progress: Progress | None = None,
        stop: Callable[[], bool] | None = None,
    ) -> Results:
        """New results, with so many games of each variant in all. Only the new ones are played.

        With no number, it finishes a run that was stopped short. The rest is as in `simulate`.
        """
        if games is None:
            games = max(self.study.asked, 0 if within is None else estimates.MOST_FOR_A_PRECISION)
            within = self.study.within if within is None else within
        return completed(self.study, games, within, keep, How(jobs, executor, progress, stop))

    def verified(self, games: int = 3, *, jobs: int | None = None) -> Results:
        """These results as today's, once so many games of each variant have been played again and gone the same way.

        If one goes otherwise, that is a `BadInput`. A change that only shows in rare games needs many to be found.
        """
        return Results(verified(self.study, whole(games, "games", 1) * len(self.labels), jobs))

    def save(self, path: files.File) -> None:
        """Write the study for `clinicplay.load_results`: its question and its games, and no code."""
        self.unaltered  # noqa: B018  (so that the reasons are saved too)
        files.write_text(path, study_file.text_of(self.study))

    def save_csv(self, path: files.File, part: str = "table") -> None:
        """Write the `table`, `games`, `usage`, `effects` or `rounds` as CSV, with what they were run under."""
        # Without the mark, Excel takes UTF-8 for the computer's own code page.
        files.write_text(path, "\ufeff" + csv_text(self.with_conditions(part)))

    def with_conditions(self, part: str) -> pd.DataFrame:
        """One of the tables, in which each row says what it was run under."""
        part = understood("table", part, ("table", "games", "usage", "effects", "rounds"))
        table, under = getattr(self, part), pd.DataFrame(conditions.columns_of(self.study))
        if part == "effects":
            return pd.DataFrame(table).assign(conditions=" ".join([*self.conditions, self.caption]))
        if part in ("games", "rounds"):
            places = np.asarray(table.index if part == "games" else table["game"]) // max(1, self.played)
        else:
            labels = {tuple(label.values()): index for index, label in enumerate(self.labels)}
            places = np.array(
                [labels[tuple(row[key] for key in self.labels[0])] for row in table.to_dict("records")], int
            )
        whole_table = pd.concat([pd.DataFrame(table), under.iloc[places].reset_index(drop=True)], axis=1)
        return whole_table.assign(note=NO_CAUSE) if part == "usage" else whole_table

    @cached_property
    def _seeds(self) -> NDArray[np.int64]:
        return np.fromiter((game_seed(self.seed, number) for number in range(self.played)), np.int64)

    def _usable(self, index: int) -> list[Use]:
        with suppress(BadInput):  # its expansion is not at hand
            return list(usable(self.trials[index].start(0)[0]))
        return []

    def _heading(self) -> list[str]:
        unusual = [line for line in self.conditions if ": none" not in line]
        return [f"{kind_of(self.study.game).title}: {self.caption}", *unusual, *self.study.changes]

    def __repr__(self) -> str:
        return "\n".join([*self._heading(), self._brief().round(3).to_string(index=False), *self.notes])

    def _repr_html_(self) -> str:
        notes = "".join(f"<p><b>Note.</b> {html.escape(note)}</p>" for note in self.notes)
        table = table_html(self._brief(), is_ours=True)
        return without_formulas(f"<p>{'<br>'.join(map(html.escape, self._heading()))}</p>{table}{notes}")

    def _brief(self) -> pd.DataFrame:
        return without_sure_wins(self.table).drop(columns=["games", "seed"], errors="ignore")


def verified(study: Study, games: int, jobs: int | None) -> Study:
    """Under today's versions, once so many games in all have been played again and gone the same way."""
    study.check_code_is_given()
    Run(study, How(jobs)).repeat(games, "A bot, a measure or a rule has changed")
    return replace(study, versions=study.versions_now())


def completed(study: Study, games: int, within: Within, keep: files.FilePath | None, how: How) -> Results:
    """Play what is missing. Whatever goes wrong is raised with the games that were finished, as its `result`."""
    games, precision = whole(games, "games", 1), estimates.precision_of(within, study)
    if keep is not None:
        keeper = Keeper(keep)
        study, how = keeper.opened(study), how._replace(save=keeper.save)
    run = Run(study, how)
    try:
        results = Results(run.play(games, precision))
        if keep is not None:
            results.unaltered  # noqa: B018  (so that the reasons are saved too)
            keeper.save_if_news(run.study)
    except KeyboardInterrupt:
        raise Interrupted(Results(run.study)) from None
    except (Exception, SystemExit) as error:
        vars(error)["result"] = result = Results(run.study)
        if result.played and hasattr(error, "repeat"):
            error.add_note(
                f"Its `result` has the {result.played:,} games so far, and its `repeat()` plays the faulty one again. "
                "In a notebook, this error is sys.last_value."
            )
        raise
    return results


def csv_text(table: pd.DataFrame) -> str:
    cells = table.astype(object).where(table.notna(), "") if table.isna().any(axis=None) else table
    return write_rows(chain([table.columns], cells.itertuples(index=False)))
