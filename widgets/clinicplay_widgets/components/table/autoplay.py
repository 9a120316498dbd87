"""How far the bots play at a time. They think in a thread, on a copy, so the table can change its mind meanwhile."""

import time
from enum import Enum, auto
from typing import NamedTuple

from clinicplay.core.moves import Move
from clinicplay.public.game import Game
from clinicplay_widgets.runtime import Job

_SECONDS_BETWEEN_PAINTS = 0.4


class Until(Enum):
    TURN_ENDS = auto()
    """A bot plays its own seat."""
    ONE_STEP = auto()
    PHASE_ENDS = auto()
    STOPPED = auto()
    """To the end, at a pace that people can follow."""
    GAME_ENDS = auto()

    @property
    def is_paced(self) -> bool:
        return self in (Until.TURN_ENDS, Until.STOPPED)


class Thought(NamedTuple):
    moves: list[tuple[Move, str]]
    """Each with the name of the bot that chose it for a person, if one did."""
    is_done: bool


class Thinking:
    """The work of a job: the next few moves, and whether they go far enough."""

    def __init__(self, game: Game, until: Until) -> None:
        self._game = game.copy()
        self._start = self._game.timeline.current
        self._until = until

    def __call__(self, job: Job) -> Thought:
        game, moves = self._game, []
        deadline = time.monotonic() + _SECONDS_BETWEEN_PAINTS
        while True:
            before = game.timeline.current
            move = game.step()
            assert move is not None and before.last_visited is not None
            moves.append((move, before.last_visited.stand_in))
            if self._is_done():
                return Thought(moves, True)
            seat_is_done = self._until.is_paced and game.to_move != self._start.to_move
            if seat_is_done or job.cancelled or time.monotonic() > deadline:
                return Thought(moves, False)

    def _is_done(self) -> bool:
        game, start = self._game, self._start
        if game.is_over or self._until is Until.ONE_STEP:
            return True
        if self._until is Until.PHASE_ENDS:
            return (game.state.round, game.state.phase) != (start.round, start.phase)
        return self._until is Until.TURN_ENDS and game.to_move != start.to_move
