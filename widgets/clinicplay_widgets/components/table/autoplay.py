"""How far the bots play at a time. They think in a thread, on a copy, so the table can change its mind meanwhile."""

import copy
import time
from collections.abc import Mapping
from enum import Enum, auto

from clinicplay.bots import bot_move
from clinicplay.core.game import Game
from clinicplay.core.moves import Move
from clinicplay.core.seats import CHANCE
from clinicplay.core.timeline import Timeline
from clinicplay_widgets.shell import Job

_SECONDS_BETWEEN_PAINTS = 0.4


class Goal(Enum):
    TURN = auto()
    """A bot plays its own seat."""
    STEP = auto()
    PHASE = auto()
    WATCH = auto()
    """To the end, at a pace that people can follow."""
    END = auto()

    @property
    def is_paced(self) -> bool:
        return self in (Goal.TURN, Goal.WATCH)


class Thinking:
    """The work of a job: the next few moves, and whether they reach the goal."""

    def __init__(self, game: Game, bots: Mapping[str, str], goal: Goal) -> None:
        now = game.timeline.current
        self._game = copy.copy(game)
        self._game.timeline = Timeline(game.state, now.events)
        self._start = self._game.timeline.current
        self._start.parent, self._start.seat, self._start.move = now.parent, now.seat, now.move
        # On an old branch the real game keeps rolls that were typed in, which the copy doesn't know.
        self._one_move = bool(now.children)
        self._bots = bots
        self._goal = goal

    def __call__(self, job: Job) -> tuple[list[Move], bool]:
        game, moves = self._game, []
        deadline = time.monotonic() + _SECONDS_BETWEEN_PAINTS
        while True:
            moves.append(self._decision())
            game.play(moves[-1])
            if self._is_reached():
                return moves, True
            seat_is_done = self._goal.is_paced and game.to_move != self._start.to_move
            if seat_is_done or self._one_move or job.cancelled or time.monotonic() > deadline:
                return moves, False

    def _decision(self) -> Move:
        game = self._game
        assert game.to_move is not None
        if game.to_move == CHANCE:
            return game.state.chance().outcome(game.seed)
        return bot_move(game, self._bots[game.to_move])

    def _is_reached(self) -> bool:
        if self._game.is_over or self._goal is Goal.STEP:
            return True
        if self._goal is Goal.PHASE:
            return len({(node.round, node.phase) for node in self._game.timeline.nodes}) > 1
        return self._goal is Goal.TURN and self._game.to_move != self._start.to_move
