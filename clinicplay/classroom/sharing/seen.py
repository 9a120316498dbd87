"""A shared game's history as one seat has seen it."""

from clinicplay.classroom.sharing.referee import Referee
from clinicplay.core.events import Event, seen_by
from clinicplay.core.moves import Move
from clinicplay.core.state import State
from clinicplay.core.timeline import Node, Timeline

UNSEEN = Move(("?",))
"""Stands for each move but the seat's own, as a draw's notation names the card. The events say what was seen."""


def is_noticed(node: Node, seat: str | None) -> bool:
    """Not so if all that a move did is secret, down to its having been made, as when a card is chosen (SD-A2)."""
    return not node.events or bool(seen_by(seat, node.events))


class SeenTimeline(Timeline):
    """One line of moments, whose states are masked and whose events are covered."""

    def __init__(self, referee: Referee, seat: str | None) -> None:
        self._referee, self._seat = referee, seat
        root = referee.game.timeline.nodes[0]
        super().__init__(referee.game.timeline.start.masked(seat), seen_by(seat, root.events))
        self._originals = {self.current: root}
        self._copies = {root: self.current}
        self._undos = 0

    def state_at(self, node: Node) -> State:
        if node is self.current:
            return self.state
        with self._referee.lock:
            return node.kept_state or self._referee.game.timeline.state_at(self._originals[node]).masked(self._seat)

    def _original(self, node: Node) -> Node | None:
        return self._originals.get(node)

    def _follow(self) -> None:
        """Catch up with the referee, whose lock is held."""
        game, seat = self._referee.game, self._seat
        if self._undos != (undos := self._referee.play.undos):
            # To meet an old moment again would tell that a rival's secret move is the one that was taken back.
            start = self._referee.line[0].depth
            self._copies = {original: copy for original, copy in self._copies.items() if original.depth <= start}
            self._undos = undos
        new, original = [], game.timeline.current
        while original not in self._copies:
            assert original.parent is not None
            new.append(original)
            original = original.parent
        self.current = self._copies[original]
        for original in reversed(new):
            if is_noticed(original, seat):
                node = self._add(original.seat, original.move, original.events, original)
                node.scores, node.is_joined = original.scores, original.is_joined and original.seat == seat
                self._originals[node] = original
            self._copies[original] = self.current
        self.state = self._with_early_moves(game.state).masked(seat)

    def _with_early_moves(self, state: State) -> State:
        """The engine asks in turn order. Here those who have chosen have, and the seat is to move if it hasn't."""
        inspector, play = self._referee.game.kind.inspector, self._referee.play
        for seat, entry in play.early.items():
            state, move, events = inspector.with_first(state, seat), Move.parse(entry.move), list[Event]()
            state.apply(move, events)
            self._add(seat, move, events, state).kept_state = state.masked(self._seat)
        deciders = inspector.deciders(state)
        first = self._seat if self._seat in deciders else next(iter(play.awaited), None)
        return inspector.with_first(state, first) if first in deciders[1:] else state

    def _add(self, mover: str | None, move: Move | None, events: list[Event], after: Node | State) -> Node:
        parent, seen = self.current, seen_by(self._seat, events)
        move, now = move if mover == self._seat else UNSEEN, (after.to_move, after.round, after.phase)
        self.current = Node(len(self.nodes), parent, parent.depth + 1, move, mover, seen, *now, None)
        self.nodes.append(self.current)
        return self.current
