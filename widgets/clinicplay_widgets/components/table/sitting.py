"""One game at a table: who sits where, whose view is on show, what plays itself, and saving every change."""

from collections.abc import Iterator, Mapping
from functools import partial

from clinicplay.core.game import Game
from clinicplay.core.moves import Move
from clinicplay.core.seats import CHANCE
from clinicplay.core.timeline import Node
from clinicplay_widgets.components.table.autoplay import Goal, Thinking
from clinicplay_widgets.components.table.board import Board
from clinicplay_widgets.shell import Job, Shell
from clinicplay_widgets.shell.saved_games import SavedGame, new_id

_PACE_SECONDS = 0.45
_CROSSED_A_REVEAL = (
    "You have gone back past a roll, a draw or a revealed secret, so you know more than you did then. "
    "The luck stays the same."
)
_FORKED = "Another tab has changed this game, so this tab carries on with its own copy. Home lists both."


class Sitting:
    def __init__(
        self, app: Shell, game: Game, saved: SavedGame, board_class: type[Board], stand_ins: Mapping[str, str]
    ) -> None:
        """`stand_ins` names the bot that plays for each seat's person when asked to."""
        self.game = game
        self.saved = saved
        self.bots = dict(saved.bots)
        self.board = board_class(app, self.play)
        self.covers_secrets = True
        self.watched_seat: str | None = None
        self.news_after = game.timeline.current.depth
        """The log marks what came after this depth as new."""
        self._app = app
        self._stand_ins = stand_ins
        self._uncovered: str | None = None
        self._job: Job | None = None
        self._goal = Goal.TURN

    @property
    def people(self) -> list[str]:
        return [seat for seat in self.game.seats if seat not in self.bots]

    @property
    def goal(self) -> Goal | None:
        """What the bots are playing towards, while they are."""
        return self._goal if self._job and self._job.running else None

    @property
    def is_covered(self) -> bool:
        """Whether the person to move has yet to take the device."""
        seat = self.game.to_move
        shared = self.covers_secrets and len(self.people) > 1
        return shared and seat in self.people and seat != self._uncovered and self.board.is_private(self.game)

    @property
    def viewer(self) -> str | None:
        people = self.people
        if len(people) < 2:
            return people[0] if people else self.watched_seat
        return self.game.to_move if self.game.to_move in people and not self.is_covered else None

    def uncover(self) -> None:
        self._uncovered = self.game.to_move

    def play(self, moves: list[Move]) -> None:
        self.stop()
        self.news_after = self.game.timeline.current.depth
        try:
            for move in moves:
                self.game.play(move)
        finally:
            self.carry_on()

    def carry_on(self) -> None:
        """Play the forced steps, save, and set a bot thinking if one is to move."""
        game = self.game
        while not game.is_over and game.to_move not in self.bots and (move := self._forced_move()):
            game.play(move)
        self.save()
        if self.people and game.to_move in self.bots:
            self.let_bots_play(Goal.TURN)

    def resume(self) -> None:
        """Carry on if a game was left with a bot or a forced step to move, but not if it was left in its past."""
        game = self.game
        waits = game.is_over or game.can_redo or self.goal
        if not waits and (bool(self.people) if game.to_move in self.bots else self._forced_move()):
            self.carry_on()

    def step(self) -> None:
        if self.game.can_redo:
            self.go_to(next(self.future()))
        else:
            self._ask_bots(Goal.STEP)

    def next_phase(self) -> None:
        now = self.game.timeline.current
        later = next((node for node in self.future() if (node.round, node.phase) != (now.round, now.phase)), None)
        if later:
            self.go_to(later)
            return
        self.game.go_to([now, *self.future()][-1])
        self._ask_bots(Goal.PHASE)

    def let_bots_play(self, goal: Goal) -> None:
        self.stop()
        if not self.game.is_over:
            work = Thinking(self.game, {**self._stand_ins, **self.bots}, goal)
            pause = _PACE_SECONDS if goal.is_paced else 0
            self._goal, self._job = goal, self._app.start(work, partial(self._play_for_bots, goal), pause)

    def stop(self) -> None:
        if self._job:
            self._job.abandon()

    def undo(self) -> None:
        """Go back to the last real choice of a person; of anyone, if only bots play."""
        past = [node for node in self.game.timeline.current.line()[:-1] if self.waits_at(node)]
        if past:
            self.go_to(next(filter(self._is_choice, reversed(past)), past[0]))

    def redo(self) -> None:
        if future := list(self.future()):
            self.go_to(next(filter(self._is_choice, future), future[-1]))

    def go_to(self, node: Node) -> None:
        self.stop()
        before = self.game.timeline.current.line()
        self.game.go_to(node)
        kept = set(self.game.timeline.current.line())
        if any(step.reveals for step in before if step not in kept):
            self._app.notify(_CROSSED_A_REVEAL, "warning")
        self.news_after = max(step.depth for step in before if step in kept)
        self.save()
        self.resume()

    def future(self) -> Iterator[Node]:
        """The moments that redoing leads through."""
        node = self.game.timeline.current
        while node.last_visited:
            node = node.last_visited
            yield node

    def waits_at(self, node: Node) -> bool:
        """Whether the game can stand at a moment, which it can't before a roll or draw that the app makes."""
        return node.to_move != CHANCE or self.game.dice == "manual"

    def seat(self, seat: str, bot: str) -> None:
        """Put a bot in a seat, or with no name a person."""
        self.stop()
        self.bots = {other: name for other, name in (self.bots | {seat: bot}).items() if name}
        self.save()
        self.resume()

    def save(self) -> None:
        if self.game.to_move in self.people and self.game.to_move != self._uncovered:
            self._uncovered = None
        games = self._app.games
        if self.is_behind_another_tab():
            self.saved = games.save(new_id(), self.game, self.bots)
            self._app.set_query(game=self.saved.id)
            self._app.notify(_FORKED, "warning")
        else:
            self.saved = games.save(self.saved.id, self.game, self.bots)

    def is_behind_another_tab(self) -> bool:
        stored = self._app.games.label(self.saved.id)
        return stored is not None and stored.revision != self.saved.revision

    def _ask_bots(self, goal: Goal) -> None:
        if self.goal is not goal:
            self.news_after = self.game.timeline.current.depth
            self.let_bots_play(goal)

    def _play_for_bots(self, goal: Goal, thought: tuple[list[Move], bool]) -> None:
        moves, reached = thought
        if goal in (Goal.WATCH, Goal.END):
            self.news_after = self.game.timeline.current.depth
        for move in moves:
            self.game.play(move)
        if reached or (goal is Goal.TURN and self.game.to_move not in self.bots):
            self.carry_on()
        else:
            self.save()
            self.let_bots_play(goal)

    def _forced_move(self) -> Move | None:
        if self.game.to_move != CHANCE:
            return self.board.automatic_move(self.game)
        outcomes = self.game.legal_moves()
        return outcomes[0] if len(outcomes) == 1 else None

    def _is_choice(self, node: Node) -> bool:
        if not self.waits_at(node) or (self.people and node.to_move in self.bots):
            return False
        return len(self.game.timeline.state_at(node).legal_moves()) > 1
