"""A plan as ordinary moves. The engine checks and plays each, and the plan's figures are read off it."""

from typing import NamedTuple

from clinicplay.clinic.model import steps
from clinicplay.clinic.model.expansion import Expansion
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.positions.auto_parking import car_move
from clinicplay.clinic.rules.care import Caring
from clinicplay.clinic.rules.move import Moving, begin_move, route_of
from clinicplay.core.events import Event
from clinicplay.core.moves import DONE, Move
from clinicplay.solvers.clinic.adapters import adapters
from clinicplay.solvers.clinic.care import as_care_ends
from clinicplay.solvers.clinic.planner.goals import Goal, Outcome, outcome_of
from clinicplay.solvers.clinic.survey import allows

_MOST_SMALL_DECISIONS = 100
_MOST_OPENINGS = 64
_CARE_HOOKS = Expansion.care_begins.__name__, Expansion.care_ends.__name__


class Step(NamedTuple):
    move: Move
    label: str
    phase: str
    events: tuple[Event, ...]


class Replay:
    """One seat's moves on a copy of the state, in which the other seats' Move and Patient Care are skipped."""

    def __init__(self, state: ClinicState, goal: Goal) -> None:
        self.state, self.goal, self.steps = state.copy(), goal, list[Step]()
        self.player = player = self.state.players[state.to_move or ""]
        self.state.agenda = [step for step in state.agenda if _whose(step) in (None, player.seat)]
        self.wish = ""
        """A word to prefer in the small decisions that follow a move, such as an entrance."""
        self.at_first = player.copy()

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
            self.apply(self._advised() or max(self.state.legal_moves(), key=self._appeal))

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
            if replay._is_settled or state.phase != "Move" or replay._advised():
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

    def _advised(self) -> Move | None:
        advised = (adapter.decide(self.state, self.player) for adapter in adapters(self.state))
        return car_move(self.state) or next(filter(None, advised), None)

    def _appeal(self, move: Move) -> tuple[object, ...]:
        after, route = self.state.copy(), route_of(self.state, move)
        after.apply(move, [])
        gain = self.goal.ranking(outcome_of(after, after.players[self.player.seat], self.at_first))
        return self.wish in move.args, gain, -route.time if route else 0, move == DONE

    def apply(self, move: Move) -> None:
        label, phase, events = self.state.describe(move), self.state.phase, list[Event]()
        self.state.apply(move, events)
        self.steps.append(Step(move, label, phase, tuple(events)))

    def finish(self) -> Outcome:
        """End Patient Care, and say what came of it all."""
        is_caring = self.goes_on and isinstance(self.state.step, Caring)
        ended = as_care_ends(self.state) if is_caring else self.state
        outcome = outcome_of(ended, ended.players[self.player.seat], self.at_first)
        if is_caring:
            self.apply(DONE)
        return outcome


def _whose(step: steps.Step) -> str | None:
    """The seat whose Move or Patient Care a step belongs to, if any."""
    if isinstance(step, steps.Do):
        return str(step.arguments[0]) if step.action is begin_move else None
    is_care_hook = isinstance(step, steps.Hook) and step.hook.__name__ in _CARE_HOOKS
    return step.seat if is_care_hook or isinstance(step, Caring) else None  # type: ignore[attr-defined]
