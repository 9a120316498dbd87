"""A line of play cut into the stops that a reader steps through. Every phase has one, even if nobody decides in it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from clinicplay.core.events import Event
from clinicplay.core.game import Game
from clinicplay.core.inspector import When
from clinicplay.core.phases import phases_of
from clinicplay.core.seats import CHANCE, EDITOR
from clinicplay.core.state import State
from clinicplay.core.timeline import Node

Pace = Literal["moves", "phases", "notes"]
# Nobody wants a stop for each car.
_CHORES = ("park", "remove-car")


class Part(NamedTuple):
    """What one move did within one phase."""

    node: Node
    when: When
    events: list[Event]
    note: str
    begins: bool
    """Whether the move was made in this phase."""
    ends: bool
    """Whether this is the phase that it led to."""

    @property
    def decider(self) -> str | None:
        move, seat = self.node.move, self.node.seat
        return seat if self.begins and move and seat != CHANCE and move.verb not in _CHORES else None


@dataclass(eq=False)
class Stop:
    parts: list[Part]
    """What has happened since the stop before."""
    state: State
    """With every seat's secrets."""
    events: list[Event] = field(init=False)

    def __post_init__(self) -> None:
        self.events = [event for part in self.parts for event in part.events]

    @property
    def node(self) -> Node:
        """The moment of the timeline; or, in a phase that ends within a move, the moment that this move led to."""
        return self.parts[-1].node

    @property
    def when(self) -> When:
        return self.parts[-1].when

    @property
    def note(self) -> str:
        return self.parts[-1].note

    def write_note(self, text: str, *games: Game) -> None:
        """Change its note, here and in each game, which is the one that it was cut from or a copy."""
        last = self.parts[-1] = self.parts[-1]._replace(note=text)
        for game in games:
            game.timeline.nodes[last.node.number].write_note(text, None if last.ends else last.when.phase)
            game.notify()

    @property
    def deciders(self) -> list[str]:
        return [seat for part in self.parts if (seat := part.decider) and seat != EDITOR]


def recorded_line(game: Game) -> list[Node]:
    """The moments up to the present one, and those that redoing would lead through."""
    last = game.timeline.current
    while last.last_visited is not None:
        last = last.last_visited
    return last.line()


def stops_of(game: Game, line: Sequence[Node], followed: Collection[str] = (), pace: Pace = "moves") -> list[Stop]:
    """A stop at each note and at the end of each phase.

    At the pace of `moves`, each decision of a `followed` seat has one too, and so has another seat's whole turn.
    At that of `notes` there is no other stop, unless the line has no note.
    """
    parts = [part for node in line for part in _parts(game, node)]
    if pace == "notes" and not any(part.note for part in parts):
        pace = "phases"
    replay = _Replay(game, line[0])
    return [Stop(group, replay.state_after(group[-1])) for group in _groups(parts, followed, pace)]


def _parts(game: Game, node: Node) -> Iterator[Part]:
    phases = phases_of(game.kind, node)
    for number, (when, events) in enumerate(phases.items(), start=1):
        is_last = number == len(phases)
        yield Part(
            node, when, events, node.note if is_last else node.phase_notes.get(when.phase, ""), number == 1, is_last
        )


def _groups(parts: Sequence[Part], followed: Collection[str], pace: Pace) -> Iterator[list[Part]]:
    group: list[Part] = []
    shown: When | None = None
    decider: str | None = None
    for part, following in zip(parts, [*parts[1:], None], strict=True):
        group.append(part)
        decider = part.decider or decider
        is_news = shown != part.when or any(each.events for each in group)
        if following is None or following.when != part.when:
            is_a_stop = is_news and pace != "notes"
        else:
            is_a_turn = following.decider is not None and (
                following.decider in followed or following.decider != decider
            )
            is_a_stop = is_news and is_a_turn and pace == "moves"
        if is_a_stop or part.note:
            yield group
            group, shown, decider = [], part.when, None


class _Replay:
    """Goes down a line once, and gives the state wherever it is asked for one."""

    def __init__(self, game: Game, start: Node) -> None:
        self._game, self._node, self._state = game, start, game.timeline.state_at(start)

    def state_after(self, part: Part) -> State:
        node = part.node
        if part.ends or node is self._node or node.seat == EDITOR:
            return self._go_to(node).copy()
        assert node.parent is not None and node.move is not None
        phases = phases_of(self._game.kind, node)
        so_far = sum(map(len, list(phases.values())[: list(phases).index(part.when) + 1]))
        state = self._go_to(node.parent).copy()
        log = _Watcher(state, so_far)
        state.apply(node.move, log)
        if log.caught is None:
            return state
        # The next phase has already put up its name, and no seat is to move between two phases.
        vars(log.caught).update(part.when._asdict(), to_move=CHANCE)
        return log.caught

    def _go_to(self, node: Node) -> State:
        ahead = []
        while node is not self._node and node.kept_state is None:
            assert node.parent is not None
            ahead.append(node)
            node = node.parent
        state = self._state if node is self._node else node.kept_state
        assert state is not None
        self._node, self._state = ahead[0] if ahead else node, state.copy()
        for step in reversed(ahead):
            assert step.move is not None
            self._state.apply(step.move, [])
        return self._state


class _Watcher(list[Event]):
    """A log that copies the state after so many events. A phase logs its first event before it changes anything."""

    def __init__(self, state: State, events: int) -> None:
        self._state, self._events = state, events
        self.caught: State | None = None

    def append(self, event: Event) -> None:
        if len(self) == self._events:
            self.caught = self._state.copy()
        super().append(event)
