"""A plan as ordinary moves. The engine checks and plays each, and the plan's figures are read off it."""

from collections.abc import Callable
from typing import NamedTuple

from clinicplay.clinic.model import steps
from clinicplay.clinic.model.expansion import Expansion
from clinicplay.clinic.model.people import Figure
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.treatment import Treatment
from clinicplay.clinic.rules.care import Caring, treatment_of
from clinicplay.clinic.rules.move import Moving, begin_move, route_of
from clinicplay.core.events import Event
from clinicplay.core.moves import DONE, Move
from clinicplay.solvers.clinic.forecasts import advised_move, as_care_ends
from clinicplay.solvers.clinic.planner.goals import Goal, Outcome, outcome_of
from clinicplay.solvers.clinic.quick import next_move
from clinicplay.solvers.clinic.survey import allows

_MOST_SMALL_DECISIONS = 100
_MOST_QUICK_MOVES = 300
_MOST_OPENINGS = 64
_CARE_HOOKS = Expansion.care_begins.__name__, Expansion.care_ends.__name__


class Step(NamedTuple):
    move: Move
    label: str
    phase: str
    events: tuple[Event, ...]


class Ending(NamedTuple):
    """A whole plan, as the engine has played it."""

    steps: tuple[Step, ...]
    outcome: Outcome
    stood: tuple[Figure, ...]
    """Everyone, as Move ended."""
    given: tuple[tuple[str, Treatment], ...]
    """Each with its verb."""
    cared: ClinicState
    """As Patient Care ends."""
    state: ClinicState
    """After the last step."""


class Replay:
    """One seat's moves on a copy of the state, in which the other seats' Move and Patient Care are skipped."""

    def __init__(self, state: ClinicState, goal: Goal) -> None:
        self.state, self.goal, self.steps = state.copy(), goal, list[Step]()
        self.player = player = self.state.players[state.to_move or ""]
        self.state.agenda = [step for step in state.agenda if _whose(step) in (None, player.seat)]
        self.wish = ""
        """A word to prefer in the small decisions that follow a move, such as an entrance."""
        self.at_first = player.copy()
        self._stood, self._given = tuple(player.people), tuple[tuple[str, Treatment], ...]()

    def copy(self) -> "Replay":
        twin = object.__new__(Replay)
        vars(twin).update(vars(self), state=self.state.copy(), steps=self.steps[:])
        twin.player = twin.state.players[self.player.seat]
        return twin

    @property
    def is_moving(self) -> bool:
        return isinstance(self.state.step, Moving)

    @property
    def goes_on(self) -> bool:
        """A plan stops early where an expansion hands the turn to chance or to a rival."""
        return self.state.to_move == self.player.seat

    def play(self, move: Move | None) -> bool:
        """Play a move if it is legal, and the small decisions that follow from it."""
        if move is None or not self.goes_on or not allows(self.state, move):
            return False
        self.apply(move)
        self.settle()
        return True

    def settle(self) -> None:
        """Cars, and the expansions' small decisions."""
        for _ in range(_MOST_SMALL_DECISIONS):
            if self._is_settled:
                return
            self.apply(advised_move(self.state) or max(self.state.legal_moves(), key=self._appeal))

    def openings(self) -> list["Replay"]:
        """The ways, up to a limit, through the decisions that an expansion puts before Move."""
        found, waiting, seen = list[Replay](), [self.copy()], set[object]()
        while waiting and len(found) < _MOST_OPENINGS and len(seen) < _MOST_OPENINGS * _MOST_SMALL_DECISIONS:
            replay = waiting.pop()
            state, player = replay.state, replay.player
            key = repr((sorted(map(repr, player.people)), player.parts, player.money, state.step, len(state.agenda)))
            if key in seen:
                continue
            seen.add(key)
            if replay._is_settled or state.phase != "Move" or advised_move(state):
                replay.settle()
                found.append(replay)
                continue
            # The last is tried first: that which ends on the fewest people.
            for move in sorted(state.legal_moves(), key=lambda move: -len(player.people_in(move[-1]))):
                waiting.append(replay.copy())
                waiting[-1].apply(move)
        return found or [self.copy()]

    @property
    def _is_settled(self) -> bool:
        return isinstance(self.state.step, Moving | Caring) or not self.goes_on

    def _appeal(self, move: Move) -> tuple[object, ...]:
        after, route = self.state.copy(), route_of(self.state, move)
        after.apply(move, [])
        gain = self.goal.ranking(outcome_of(after, after.players[self.player.seat], self.at_first))
        return self.wish in move.args, gain, -route.time if route else 0, move == DONE

    def apply(self, move: Move) -> None:
        label, phase, events = self.state.describe(move), self.state.phase, list[Event]()
        if treatment := treatment_of(self.state, move):
            self._given += ((move.verb, treatment),)
        elif move == DONE and self.is_moving:
            self._stood = tuple(self.player.people)
        self.state.apply(move, events)
        self.steps.append(Step(move, label, phase, tuple(events)))

    def end_move(self) -> bool:
        """The quick search finds a place for whoever has none. False if Move can't be ended."""
        for _ in range(_MOST_QUICK_MOVES):
            if not self.is_moving or self.play(DONE):
                return True
            if not (self.state.legal_moves() and self.play(next_move(self.state))):
                break
        return False

    def follow(self, choose: Callable[[ClinicState], Move]) -> bool:
        """Play someone's moves until they would end Patient Care. False if Move can't be ended."""
        for _ in range(_MOST_QUICK_MOVES):
            if not (self.goes_on and self.state.legal_moves()):
                break
            if (move := choose(self.state)) == DONE and isinstance(self.state.step, Caring):
                break
            self.apply(move)
        self.settle()
        return self.end_move()

    def finish(self) -> Ending:
        """End Patient Care in a copy, and say what came of it all."""
        last, is_caring = self.copy(), self.goes_on and isinstance(self.state.step, Caring)
        cared = as_care_ends(self.state) if is_caring else last.state
        if is_caring:
            last.apply(DONE)
        outcome = outcome_of(cared, cared.players[self.player.seat], self.at_first)
        return Ending(tuple(last.steps), outcome, self._stood, self._given, cared, last.state)


def _whose(step: steps.Step) -> str | None:
    """The seat whose Move or Patient Care a step belongs to, if any."""
    if isinstance(step, steps.Do):
        return str(step.arguments[0]) if step.action is begin_move else None
    is_care_hook = isinstance(step, steps.Hook) and step.hook.__name__ in _CARE_HOOKS
    return step.seat if is_care_hook or isinstance(step, Caring) else None  # type: ignore[attr-defined]
