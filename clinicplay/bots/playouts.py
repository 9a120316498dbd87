"""Imagined futures of a game, made from one view alone."""

from collections.abc import Sequence
from random import Random

from clinicplay.bots import bot_named
from clinicplay.bots.guides import GUIDES
from clinicplay.core.events import Event
from clinicplay.core.moves import Move
from clinicplay.core.seats import CHANCE
from clinicplay.core.view import View


class Playout:
    """The game in one possible world, which settles the hidden cards and all luck to come.

    Two playouts of the same world meet the same luck whatever is played, so they compare moves fairly. The usual
    bots play it, or the `strongest`.
    """

    def __init__(self, view: View, world: int, *, strongest: bool = False) -> None:
        self.rng = Random(world)
        self.state = view.state.resampled(self.rng)
        self.log: list[Event] = []
        self._kind = view.kind
        self._world, self._start = world, view.state
        self._guide = guide = GUIDES[view.kind.name]
        player = guide.strongest_bot if strongest else guide.usual_bot
        self._bots = {seat: bot_named(player(seat), view.kind.name, seat) for seat in self.state.seats}

    def view(self) -> View:
        """Of the seat to move."""
        return View(self._kind, self.state, self.state.to_move, tuple)

    def next_move(self) -> Move:
        seat = self.state.to_move
        assert seat is not None
        if seat == CHANCE:
            return self.state.chance().outcome(self._world)
        return self._bots[seat](self.view(), self.rng)

    def play(self, move: Move) -> None:
        self.state.apply(move, self.log)

    def follow(self, moves: Sequence[Move], then: Sequence[Move] = ()) -> None:
        """Play a seat's moves in a row, and `then` those of its next turn, for as long as this world allows them."""
        seat = self.state.to_move
        for move in moves:
            if self.state.to_move != seat or move not in self.state.legal_moves():
                return
            self.play(move)
        if then and self.play_on(self.state.round, seat):
            self.follow(then)

    def play_on(self, last_round: float = float("inf"), until_turn_of: str | None = None) -> bool:
        """Let the bots play to the end of a round. True if they stopped for the seat's turn instead."""
        state = self.state
        while state.to_move is not None and state.round <= last_round:
            if state.to_move == until_turn_of:
                return True
            state.apply(self.next_move(), self.log)
        return False

    def settle(self) -> None:
        """Play on to the nearest moment that the guide can value."""
        while self.state.to_move is not None and not self._guide.may_stop(self.state):
            self.play(self.next_move())

    @property
    def is_at_the_horizon(self) -> bool:
        """Whether it has gone as far as a forecast looks ahead."""
        state, guide = self.state, self._guide
        return not state.to_move or (state.round > guide.horizon(self._start) and guide.may_stop(state))

    def look_ahead(self) -> None:
        while not self.is_at_the_horizon:
            self.play(self.next_move())


def new_world(rng: Random) -> int:
    return rng.getrandbits(60)
