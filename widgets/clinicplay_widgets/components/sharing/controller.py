"""The table's controller, for one seat of a shared game."""

from contextlib import suppress

from clinicplay.classroom.sharing.moving import Overtaken
from clinicplay.classroom.sharing.seat import Seat
from clinicplay.core.moves import Move
from clinicplay.core.seats import seat_title
from clinicplay.core.timeline import Node
from clinicplay.core.words import listed
from clinicplay.pictures.drawing import with_names
from clinicplay.public.game import Game
from clinicplay_widgets.components.table.autoplay import Until
from clinicplay_widgets.components.table.controller import Controller
from clinicplay_widgets.runtime import Job, Screen
from clinicplay_widgets.runtime.following import follow

_SETTLING_SECONDS = 0.3


def controller_for(app: Screen, game: Game) -> Controller:
    return SeatController(app, game) if isinstance(game, Seat) else Controller(app, game)


class SeatController(Controller):
    game: Seat

    def __init__(self, app: Screen, game: Seat) -> None:
        super().__init__(app, game)
        self.covers_secrets = False
        self.board.on_replay = self._play_instead
        self.was_moved_elsewhere = False
        """Whether the seat's latest move came from another tab or browser."""
        self._turn, self._undos = game.turn, game.turn.undos
        self._settling: Job | None = None
        self._tried: Node | None = None

    @property
    def viewer(self) -> str | None:
        return self.game.seat

    @property
    def bots_play_until(self) -> Until | None:
        return Until.TURN_ENDS if self.game.to_move in self.game.bots else None

    @property
    def awaits_a_person(self) -> bool:
        return self.game.is_to_move and not (self._settling and self._settling.running)

    @property
    def status(self) -> str:
        game = self.game
        if game.is_over:
            return super().status
        task = with_names(game.state.prompt().task, game.names).rstrip(".")
        others = listed(seat_title(seat, game.names) for seat in game.awaited if seat != game.seat or seat in game.bots)
        if not game.is_to_move:
            return f"Waiting for {others} to {task}."
        return f"Your turn: {task}." + f" {others} must choose too." * bool(others)

    def keep_up(self) -> None:
        game = self.game
        follow(self.app, game)
        self.board.advises = game.allows_advice
        if game.turn.undos != self._undos and len(game.seats) - len(game.bots) > 1:
            self.app.notify("The Undo was agreed, and the game has gone back.")
        self._undos = game.turn.undos
        if game.turn != self._turn:
            self.was_moved_elsewhere = game.turn.undos == self._turn.undos and game.seat not in game.bots
            self._news_after, self._turn = min(self._news_after, game.timeline.current.depth), game.turn
            # A click that is on its way was meant for the decision that has gone, and mustn't be taken for this one.
            self._settling = self.app.start(bool, bool, _SETTLING_SECONDS)
        if self.awaits_a_person and self._tried is not game.timeline.current:
            self._play_forced_moves()
            self._tried = game.timeline.current

    def play(self, moves: list[Move]) -> None:
        self._play_instead(None, moves)

    def _play_instead(self, moment: Node | None, moves: list[Move]) -> None:
        game = self.game
        self._news_after = (moment or game.timeline.current).depth
        try:
            game.play_all(moves, instead_of=moment)
        finally:
            self._turn, self.was_moved_elsewhere = game.turn, False

    def _play_forced_moves(self) -> None:
        game = self.game
        with self.app.guarded(), suppress(Overtaken):
            while game.is_to_move and (move := self._forced_move(game)):
                game.play_all([move], is_forced=True)
        self._turn = game.turn

    def _catch_up(self) -> None:
        """The others move this game all the time, and all since this seat's last move is news."""
