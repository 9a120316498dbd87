"""A game in progress: the checked, undoable face of a state and its timeline."""

from typing import Literal

from clinicplay.core import files
from clinicplay.core.errors import BadInput
from clinicplay.core.events import Event
from clinicplay.core.moves import Move, Refusal
from clinicplay.core.record import Record
from clinicplay.core.seats import CHANCE
from clinicplay.core.settings import RuleSet
from clinicplay.core.state import Kind, Options, State
from clinicplay.core.timeline import Node, Timeline
from clinicplay.core.view import View
from clinicplay.core.words import quoted, unknown

Dice = Literal["auto", "manual"]


class Game:
    """Start one with `clinicplay.new_game`, or open one with `clinicplay.load`."""

    def __init__(self, kind: Kind, rules: RuleSet, options: Options, seed: int, dice: Dice = "auto") -> None:
        self.kind = kind
        self.rules = rules
        self.options = options
        self.seed = seed
        self.names: dict[str, str] = {}
        setup: list[Event] = []
        self.timeline = Timeline(kind.start(rules, options, setup), setup)
        self.dice = dice

    @property
    def dice(self) -> Dice:
        """`auto`: the seed plays every roll and draw. `manual`: they are moves of the seat `chance`."""
        return self._dice

    @dice.setter
    def dice(self, dice: Dice) -> None:
        if dice not in ("auto", "manual"):
            raise BadInput(f'dice must be "auto" or "manual", not {quoted(dice)}.')
        self._dice = dice
        self._play_chance()

    @property
    def state(self) -> State:
        """The whole position, secrets included, which must not be changed. Pages and bots take a `view`."""
        return self.timeline.state

    @property
    def seats(self) -> tuple[str, ...]:
        return self.state.seats

    @property
    def to_move(self) -> str | None:
        return self.state.to_move

    @property
    def is_over(self) -> bool:
        return self.state.to_move is None

    @property
    def winners(self) -> list[str]:
        return self.state.winners()

    @property
    def scores(self) -> dict[str, int]:
        return self.state.scores()

    @property
    def log(self) -> list[Event]:
        return self.view().log

    def view(self, seat: str | None = None) -> View:
        if seat is not None and seat not in self.seats:
            raise unknown("seat", seat, self.seats)
        now = self.timeline.current
        return View(self.kind, self.state, seat, lambda: (event for node in now.line() for event in node.events))

    def legal_moves(self) -> list[Move]:
        return list(self.state.legal_moves())

    def refusal(self, move: Move | str) -> Refusal | None:
        """Why a move is illegal here, or None if it is legal."""
        return self.state.refusal(Move.parse(str(move)))

    def play(self, move: Move | str) -> None:
        """Play a move or its notation. An `IllegalMove` names the rule in the way, and changes nothing."""
        move = Move.parse(str(move))
        if refusal := self.state.refusal(move):
            raise refusal.error()
        self.timeline.advance(move)
        self._play_chance()

    def undo(self) -> bool:
        """Take back one decision. False if there is none."""
        decision = self._last_decision()
        if decision is None or decision.parent is None:
            return False
        self.go_to(decision.parent)
        return True

    def redo(self) -> bool:
        """Play again the decision last taken back. False if there is none."""
        following = self.timeline.current.last_visited
        if following is None:
            return False
        self.go_to(following)
        return True

    @property
    def can_undo(self) -> bool:
        return self._last_decision() is not None

    @property
    def can_redo(self) -> bool:
        return self.timeline.current.last_visited is not None

    def go_to(self, node: Node) -> None:
        """Move to any moment of the timeline, on any branch."""
        for step in node.line()[1:]:
            assert step.parent is not None
            step.parent.last_visited = step
        self.timeline.go_to(node)
        self._play_chance()

    def record(self) -> Record:
        return Record.of(self.kind, self.rules, self.options, self.seed, self.dice, self.names, self.timeline)

    def save(self, path: files.FilePath) -> None:
        files.write_text(path, self.record().text())

    def _last_decision(self) -> Node | None:
        node = self.timeline.current
        while node.parent is not None and node.seat == CHANCE and self._dice == "auto":
            node = node.parent
        return None if node.parent is None else node

    def _play_chance(self) -> None:
        timeline = self.timeline
        while self._dice == "auto" and timeline.state.to_move == CHANCE:
            # What was once typed in here stands, so that going back never rerolls it.
            before = timeline.current.last_visited
            timeline.advance(before.move if before and before.move else timeline.state.chance().outcome(self.seed))

    def __repr__(self) -> str:
        now = "over" if self.is_over else f"round {self.state.round}, {self.state.phase}, {self.to_move} to move"
        return f"<{self.kind.title}: {now}>"

    def _repr_html_(self) -> str:
        return self.view()._repr_html_()
