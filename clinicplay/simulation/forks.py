"""A game in mid-play as the start of many: each has luck of its own, and what was hidden dealt afresh."""

from functools import cached_property

from clinicplay.core import editing
from clinicplay.core.errors import BadInput
from clinicplay.core.events import Event
from clinicplay.core.seats import EDITOR
from clinicplay.core.state import State
from clinicplay.core.words import understood
from clinicplay.public.game import Game

EVERYONE = "all"


class Fork:
    """What the `seat` knows stands, by default that of the seat to move. So does a hand that was edited this round."""

    def __init__(self, game: Game, seat: str | None = None) -> None:
        if game.is_over:
            raise BadInput("This game is over, so there is nothing to play on. Undo some moves first.")
        self.game, self.asked_seat = game.copy(), seat
        self.game.dice = "manual"
        timeline = self.game.timeline
        timeline.cut_to_line()
        seat = game.to_move if seat is None else understood("seat", seat, (*game.seats, EVERYONE))
        edits = [node for node in timeline.nodes if node.seat == EDITOR and node.round == game.state.round]
        knowing = {seat, *(event.seat for node in edits for event in node.events if event.cover)} & set(game.seats)
        self._seat = next(iter(knowing), None)
        self._deals = seat != EVERYONE and len(knowing) < 2 and _hides_something(game.state, self._seat)
        self.first_player = first_player(self.game)

    @cached_property
    def record(self) -> str:
        return self.game.record().text()

    def start(self, seed: int) -> tuple[State, list[Event]]:
        state, log = self.game.state, [event for node in self.game.timeline.nodes for event in node.events]
        return editing.dealt_afresh(state, seed, self._seat, log) if self._deals else state.copy(), log

    def dealt(self, seed: int) -> Game:
        """The same start as a game with its history, and with manual dice."""
        game = self.game.copy()
        game.seed = seed
        if self._deals:
            notation = editing.notation_of({"deal": seed, "seat": self._seat})
            editing.play_edit(game.kind, game.options, game.timeline, notation)
        return game


def first_player(game: Game) -> str | None:
    """Who began, if the game has come to a decision."""
    first = next((node for node in game.timeline.nodes if node.to_move in game.seats), None)
    return game.kind.inspector.first_player(game.timeline.state_at(first)) if first else None


def _hides_something(state: State, seat: str | None) -> bool:
    return state.masked(seat).snapshot() != state.snapshot()
