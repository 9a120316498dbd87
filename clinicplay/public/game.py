"""The game that users hold. Bots, pandas and pictures are loaded on first use, so that a program starts quickly."""

from typing import TYPE_CHECKING, Any

from clinicplay.core import files
from clinicplay.core import game as core
from clinicplay.core.history import events_table, rounds_table
from clinicplay.core.moves import Move
from clinicplay.core.replay import unpickled
from clinicplay.core.table_moments import table_of
from clinicplay.core.tables import table_text
from clinicplay.public.view import View, drawn

if TYPE_CHECKING:
    import pandas as pd

    from clinicplay.public.position import Position


class Game(core.Game):
    """Start one with `clinicplay.new_game`, or open one with `clinicplay.load`."""

    _view_class = View

    def step(self, bot: core.SeatedBots = None) -> Move | None:
        """Let a bot take one decision, and return its move; None once the game is over.

        `bot` is a name, a function `(view, rng) -> move`, or a dict of them by seat. Without it the seat's own bot
        plays, or else the game's default one. With manual dice, the seed makes a roll or draw that is due.
        """
        from clinicplay.public.stepping import take_step

        return None if self.is_over else take_step(self, bot)

    def next_phase(self, bot: core.SeatedBots = None) -> bool:
        """Let bots play, as in `step`, to the first decision of a later phase. False if the game was over."""
        start = self.timeline.current
        with self.one_change():
            while not self.is_over and (self.state.round, self.state.phase) == (start.round, start.phase):
                self.step(bot)
            self.timeline.join_since(start)
        return self.timeline.current is not start

    def position(self, seat: str | None = None) -> "Position":
        """One player's clinic as it stands, to total, route, plan or save. A solo game needs no seat."""
        from clinicplay.public.position import Position

        return Position.of(self.kind.inspector.position(self.state, seat))

    def table(self) -> dict[str, Any]:
        """The game as it stands, secrets included, in a table file's keys. `clinicplay.new_table` takes them."""
        return table_of(self)

    def save_table(self, path: files.File) -> None:
        """Write the game as it stands, with no history, for `clinicplay.load_table`.

        In the middle of someone's turn, a `BadInput` names the nearest moment that a table file can hold.
        """
        files.write_text(path, table_text(self.table()))

    def events(self, seat: str | None = None) -> "pd.DataFrame":
        """A row for each event that the public saw, or a seat did, with its round, phase, rule and sentence.

        `money`, `time`, `popularity` and `artifacts` are what its `seat` gained or lost by it.
        """
        return events_table(self, self.view(seat).seat)

    def rounds(self) -> "pd.DataFrame":
        """A row for each seat and each round (or turn) that has ended, with how things stood as it did."""
        return rounds_table(self)

    def _checked_bot(self, seat: str, bot: core.AnyBot) -> core.AnyBot:
        from clinicplay.bots import known_bot

        return known_bot(bot, self.name, seat) if isinstance(bot, str) else super()._checked_bot(seat, bot)

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds the record, and is played through again when it is opened."""
        return unpickled, (type(self), self.kind, self.timeline.start.rules, self.options, self.record(), self._bots)

    def _repr_html_(self) -> str:
        return drawn(self.view())
