"""One game at a table: whose view is on show, what plays itself, and what the table's buttons do to the game."""

from functools import partial

from clinicplay.core.moves import Move
from clinicplay.core.seats import CHANCE
from clinicplay.core.timeline import Node
from clinicplay.pictures import drawing
from clinicplay.public.game import Game
from clinicplay_widgets.components.table import moments
from clinicplay_widgets.components.table.autoplay import Thinking, Thought, Until
from clinicplay_widgets.components.table.board import board_for
from clinicplay_widgets.runtime import Job, Screen

_PACE_SECONDS = 0.45
_CROSSED_A_REVEAL = (
    "You have gone back past a roll, a draw or a revealed secret, so you know more than you did then. "
    "The luck stays the same."
)


class Controller:
    """It moves the game only when the user asks, or in answer to the user's move. Others may move it meanwhile."""

    def __init__(self, app: Screen, game: Game) -> None:
        self.app = app
        self.game = game
        self.board = board_for(game.kind.name)(app, self.play)
        self.covers_secrets = True
        self.warns_of_hindsight = True
        self.watched_seat: str | None = None
        """Whose view is on show when only bots play."""
        self.fixed_seat: str | None = None
        """Whose view is on show, whoever is to move."""
        self._left_at = self._run_began = game.timeline.current
        self._news_after = self._left_at.depth
        self._uncovered: str | None = None
        self._job: Job | None = None
        self._until = Until.TURN_ENDS

    @property
    def people(self) -> list[str]:
        return [seat for seat in self.game.seats if seat not in self.game.bots]

    @property
    def bots_play_until(self) -> Until | None:
        """None, unless the bots are playing."""
        self._catch_up()
        return self._until if self._job and self._job.running else None

    @property
    def news_after(self) -> int:
        """The log marks what came after this depth as new."""
        self._catch_up()
        return self._news_after

    @property
    def is_covered(self) -> bool:
        """Whether the person to move has yet to take the device."""
        self._catch_up()
        seat = self.game.to_move
        shared = self.covers_secrets and len(self.people) > 1
        return shared and seat in self.people and seat != self._uncovered and self.board.is_private(self.game)

    @property
    def viewer(self) -> str | None:
        people = self.people
        if self.fixed_seat or len(people) < 2:
            return self.fixed_seat or (people[0] if people else self.watched_seat)
        return self.game.to_move if self.game.to_move in people and not self.is_covered else None

    @property
    def awaits_a_person(self) -> bool:
        return not self.bots_play_until and self.game.to_move not in self.game.bots

    @property
    def status(self) -> str:
        return drawing.status(self.game.view(), self.game.names)

    def keep_up(self) -> None:
        """Called before each render, for a game that is moved from elsewhere."""

    def uncover(self) -> None:
        self._uncovered = self.game.to_move

    def play(self, moves: list[Move]) -> None:
        self.stop()
        start = self.game.timeline.current
        self._news_after = start.depth
        with self.game.one_change():
            try:
                for move in moves:
                    self.game.play(move)
            finally:
                if moves[1:]:
                    self.game.timeline.join_since(start)
                self._carry_on()

    def resume(self) -> None:
        """Carry on if a game was left with a bot or a forced step to move, but not if it was left in its past."""
        game = self.game
        if not (game.is_over or game.can_redo or self.bots_play_until):
            with game.one_change():
                self._carry_on()

    def step(self) -> None:
        if self.game.can_redo:
            self.go_to(next(moments.future(self.game)))
            self.resume()
        else:
            self._hand_over(Until.ONE_STEP)

    def next_phase(self) -> None:
        if later := self.later_phase():
            self.go_to(later)
            self.resume()
        elif self.bots_play_until is not Until.PHASE_ENDS:
            self.go_to(moments.moments(self.game)[-1])
            self._hand_over(Until.PHASE_ENDS)

    def later_phase(self) -> Node | None:
        """The start of the next phase, if the game has been played that far."""
        now = self.game.timeline.current
        ahead = moments.future(self.game)
        return next((node for node in ahead if (node.round, node.phase) != (now.round, now.phase)), None)

    def let_bots_play(self, until: Until) -> None:
        """A change of pace doesn't begin a new run."""
        if self.bots_play_until not in (Until.STOPPED, Until.GAME_ENDS):
            self._run_began = self.game.timeline.current
        self._think(until)

    def _think(self, until: Until) -> None:
        self.stop()
        if not self.game.is_over:
            done = partial(self._play_for_bots, until, self.game.timeline.current)
            pause = _PACE_SECONDS if until.is_paced else 0
            self._until, self._job = until, self.app.start(Thinking(self.game, until), done, pause)

    def stop(self) -> None:
        self._catch_up()
        if self._job:
            self._job.abandon()

    def undo(self) -> None:
        """Go back to the last real choice of a person; of anyone, if only bots play."""
        choice = moments.last_choice(self.game, self._choice_test())
        self.go_to(choice or moments.moments(self.game)[0])

    def redo(self) -> None:
        choice = moments.next_choice(self.game, self._choice_test())
        self.go_to(choice or moments.moments(self.game)[-1])
        self.resume()

    def go_to(self, node: Node) -> None:
        self.stop()
        before = self.game.timeline.current
        self.game.go_to(node)
        self._catch_up()
        taken_back = before.line()[moments.shared_depth(before, self._left_at) + 1 :]
        if self.warns_of_hindsight and any(step.reveals for step in taken_back):
            self.app.notify(_CROSSED_A_REVEAL, "warning")

    def seat(self, seat: str, bot: str) -> None:
        """Put a bot in a seat, or with no name a person."""
        self.stop()
        self.game.bots = {other: name for other, name in (self.game.bots | {seat: bot}).items() if name}
        self.resume()

    def _catch_up(self) -> None:
        """If something else has moved the game, what the bots were thinking no longer applies."""
        if (now := self.game.timeline.current) is not self._left_at:
            self._news_after = moments.shared_depth(self._left_at, now)
            self._note_own_change()
            if self._job:
                self._job.abandon()

    def _note_own_change(self) -> None:
        self._left_at = self.game.timeline.current
        if self.game.to_move in self.people and self.game.to_move != self._uncovered:
            self._uncovered = None

    def _carry_on(self) -> None:
        """Play the forced steps, and set a bot thinking if one is to move."""
        game = self.game
        while not game.is_over and game.to_move not in game.bots and (move := self._forced_move(game)):
            game.play(move)
        self._note_own_change()
        if self.people and game.to_move in game.bots:
            self.let_bots_play(Until.TURN_ENDS)

    def _hand_over(self, until: Until) -> None:
        if self.bots_play_until is not until:
            self._news_after = self.game.timeline.current.depth
            self.let_bots_play(until)

    def _play_for_bots(self, until: Until, start: Node, thought: Thought) -> None:
        game = self.game
        if game.timeline.current is not start:
            return
        if until in (Until.STOPPED, Until.GAME_ENDS):
            self._news_after = start.depth
        with game.one_change():
            for move, stand_in in thought.moves:
                game.play(move, stand_in=stand_in)
            if until not in (Until.TURN_ENDS, Until.ONE_STEP):
                game.timeline.join_since(self._run_began)
            self._note_own_change()
            if thought.is_done or (until is Until.TURN_ENDS and game.to_move not in game.bots):
                self._carry_on()
            else:
                self._think(until)

    def _forced_move(self, game: Game) -> Move | None:
        if game.to_move != CHANCE:
            return self.board.automatic_move(game)
        outcomes = game.legal_moves()
        return outcomes[0] if len(outcomes) == 1 else None

    def _choice_test(self) -> moments.IsChoice:
        """A moment is no choice if it is a bot's, or if the table plays it by itself, as it parks a car."""
        twin = self.game.copy()

        def is_choice(node: Node) -> bool:
            is_a_bots = node.to_move in twin.bots
            if node.to_move is None or not moments.waits_at(twin, node) or (is_a_bots and self.people):
                return False
            twin.timeline.go_to(twin.timeline.nodes[node.number])
            return len(twin.legal_moves()) > 1 and (is_a_bots or not self._forced_move(twin))

        return is_choice
