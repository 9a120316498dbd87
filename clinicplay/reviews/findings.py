"""What a review found, as pandas tables and a plotly figure. Amounts are in the game's own score."""

from __future__ import annotations

import html
from collections.abc import Sequence
from math import nan
from typing import TYPE_CHECKING, Literal, NamedTuple

import pandas as pd

from clinicplay.bots.guides import GUIDES
from clinicplay.core.errors import BadInput
from clinicplay.core.frames import ReadableFrame
from clinicplay.core.moves import Move
from clinicplay.core.outputs import without_formulas
from clinicplay.core.readable import table_html
from clinicplay.core.words import listed, quoted
from clinicplay.public.game import Game
from clinicplay.public.opening import from_record
from clinicplay.simulation.intervals import Estimate
from clinicplay.simulation.tables import table_of

if TYPE_CHECKING:
    import plotly.graph_objects as play


class Checkpoint(NamedTuple):
    """How the game stood at a moment, to someone who saw only what was public."""

    moment: int
    round: int
    playouts: int
    """0 for a forecast, and once the game was decided."""
    chances: dict[str, Estimate]
    scores: dict[str, Estimate]


class Mistake(NamedTuple):
    moment: int
    round: int
    phase: str
    seat: str
    played: tuple[str, ...]
    better: tuple[str, ...]
    """Both are in words, without cars."""
    better_moves: tuple[Move, ...]
    lost: Estimate
    chance_lost: Estimate
    playouts: int
    reason: str = ""
    """What the better play does that the other doesn't."""

    @property
    def is_clear(self) -> bool:
        return self.playouts > 0 and self.lost.low > 0


class Account(NamedTuple):
    """How a seat came by its score: the first four figures add up to the result."""

    seat: str
    expected: Estimate
    own_choices: Estimate
    rivals_choices: Estimate
    luck: Estimate
    result: Estimate
    playouts: int
    """For each play that the strongest bot would not have made."""


class Review:
    """`chances`, `mistakes` and `luck` are tables, in which every `low` and `high` bounds a 95% interval."""

    def __init__(
        self,
        game: Game,
        seed: int,
        checkpoints: Sequence[Checkpoint],
        errors: Sequence[Mistake],
        accounts: Sequence[Account],
    ) -> None:
        self.game = game
        self.seed = seed
        self.checkpoints = checkpoints
        self.errors = errors
        self.accounts = accounts

    @property
    def chances(self) -> pd.DataFrame:
        """Each seat's chance of a sole win, and its likely final score, as each round began and at the last moment.

        In a solo game the chance is NaN until the end: a forecast doesn't say how likely the goal is.
        """
        return table_of(
            {"moment": at.moment, "round": at.round, "seat": seat, "chance": self._chance(at, seat)}
            | {"score": at.scores[seat], "playouts": at.playouts}
            for at in self.checkpoints
            for seat in self.game.seats
        )

    def _chance(self, at: Checkpoint, seat: str) -> Estimate:
        is_over = self.game.timeline.nodes[at.moment].to_move is None
        return at.chances[seat] if self.game.seats[1:] or is_over else Estimate(nan, nan, nan)

    @property
    def mistakes(self) -> pd.DataFrame:
        """The plays that cost most, the dearest first."""
        rows = (mistake._asdict() for mistake in self.errors)
        return table_of(rows) if self.errors else ReadableFrame(columns=list(Mistake._fields))

    @property
    def luck(self) -> pd.DataFrame:
        return table_of(account._asdict() for account in self.accounts)

    @property
    def bots(self) -> str:
        """Who played the playouts."""
        return listed(dict.fromkeys(GUIDES[self.game.kind.name].strongest_bot(seat) for seat in self.game.seats))

    @property
    def is_forecast(self) -> bool:
        """Whether the playouts were cut short, and ended by a forecast."""
        return GUIDES[self.game.kind.name].has_forecast

    @property
    def proviso(self) -> str:
        """A sentence, where the figures are not simply scores."""
        guide, state = GUIDES[self.game.kind.name], self.game.state
        sentences = [guide.proviso(state, seat) for seat in self.game.seats]
        if self.is_cut_short:
            turn = self.checkpoints[-1].round - 1
            sentences.append(
                f"The winner was certain after turn {turn}, so the figures count only what was fought for until then."
            )
        return " ".join(filter(None, dict.fromkeys(sentences)))

    @property
    def is_cut_short(self) -> bool:
        """Whether it ends where the winner became certain, though play went on."""
        timeline = self.game.timeline
        last = timeline.nodes[self.checkpoints[-1].moment]
        return last.to_move is not None and GUIDES[self.game.kind.name].winners(timeline.state_at(last)) is not None

    @property
    def caption(self) -> str:
        playouts = self.checkpoints[0].playouts
        basis = "A forecast at each point" if self.is_forecast else f"{playouts:,} playouts a point"
        return f"{basis}; seed {self.seed}; bots {self.bots}; 95% intervals"

    def figure(self, measure: Literal["wins", "score"] = "wins") -> play.Figure:
        """The chances of winning, or the likely final scores, over time. A solo game has only the scores."""
        from clinicplay.reviews.figure import review_figure

        if measure not in ("wins", "score"):
            raise BadInput(f'measure must be "wins" or "score", not {quoted(measure)}.')
        return review_figure(self, measure if self.game.seats[1:] else "score")

    def at(self, moment: int) -> Game:
        """A copy of the game at a `moment` of the tables, to try again from."""
        game = from_record(self.game.record().text())
        if moment not in range(len(game.timeline.nodes)):
            raise BadInput(f"This game has no moment {quoted(moment)}.")
        game.go_to(game.timeline.nodes[int(moment)])
        return game

    def _parts(self) -> dict[str, pd.DataFrame]:
        heading = f"{self.game.kind.title}, reviewed with seed {self.seed} and bots {self.bots}"
        heading = " ".join(filter(None, [f"{heading}.", self.proviso, "The plays that cost most"]))
        return {heading: self.mistakes, "Luck and choices": self.luck}

    def __repr__(self) -> str:
        return "\n\n".join(
            f"{title}\n{table.round(2).to_string(index=False)}" for title, table in self._parts().items()
        )

    def _repr_html_(self) -> str:
        tables = {title: table.drop(columns="better_moves", errors="ignore") for title, table in self._parts().items()}
        parts = (f"<p>{html.escape(title)}</p>{table_html(table, is_ours=True)}" for title, table in tables.items())
        return without_formulas("".join(parts))
