"""Finding a plan, and knowing whether it is the best.

A hopeful model's optimum is a ceiling that no legal play can pass. A plan is proven best when the engine's replay of it
reaches a ceiling. The simplest model goes first, and fuller ones follow only while there is a gap.
"""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from time import monotonic

from clinicplay.clinic.expansions.clinic_addict import ADDICT
from clinicplay.clinic.expansions.nursing_assistant import ASSISTANT
from clinicplay.clinic.model.people import NURSE
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.positions.position import Position
from clinicplay.clinic.rules.capacity import surplus_orderlies
from clinicplay.core.errors import BadInput
from clinicplay.core.files import FilePath
from clinicplay.core.game import Game
from clinicplay.core.moves import Move
from clinicplay.core.view import View
from clinicplay.core.words import quoted, slug, unknown
from clinicplay.games import load_position
from clinicplay.solvers.clinic.planner.goals import GOALS, WORTH, Goal, Outcome, WorthLine
from clinicplay.solvers.clinic.planner.lifts import shared_walks_left
from clinicplay.solvers.clinic.planner.model import Model
from clinicplay.solvers.clinic.planner.program import Solution
from clinicplay.solvers.clinic.planner.replay import Replay, Script, Step
from clinicplay.solvers.clinic.planner.scope import Clinic, Scope

Source = Position | Game | View | ClinicState | FilePath

_PROVEN = "Proven best."
_OUT_OF_TIME = "The best found in the time allowed: it is not proven best."
_LEFT_OUT = "Not proven best: a tactic that the planner leaves out might do better."
_MOVES_MODELLED = 2


@dataclass(frozen=True)
class Plan:
    """Moves for one seat, to the end of its Patient Care. Every figure is from the engine's replay of them."""

    goal: str
    steps: tuple[Step, ...]
    income: int
    """Before expenses."""
    time: int
    """After triage."""
    popularity: int
    worth_lines: tuple[WorthLine, ...]
    verdict: str
    seconds: float
    state: ClinicState = field(compare=False)
    """After the last move."""

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(step.move for step in self.steps)

    @property
    def worth(self) -> Fraction:
        """In Popularity, by the rule set's weights."""
        return sum((line.worth for line in self.worth_lines), Fraction())

    @property
    def optimal(self) -> bool:
        return self.verdict == _PROVEN

    def __repr__(self) -> str:
        return f"<Plan: ${self.income}, {self.time} Time, {self.popularity} Popularity. {self.verdict}>"


def plan(source: Source, goal: str = WORTH, seconds: float = 10) -> Plan:
    """The best Move and Patient Care for a Clinic position, or for the seat to move in a game.

    The goal `worth` weighs everything in Popularity, by the rule set's `plan_` settings. The goal `income` is most
    income, then least Time, then most Popularity. After `seconds`, it returns the best plan so far.
    """
    state, began = state_of(source), monotonic()
    search = _Search(state, Goal(goal_named(goal), state), began + checked_seconds(seconds))
    verdict = search.run()
    if search.best is None:
        raise BadInput("There is no way to end this Move: someone has no room to go to (MOVE-11).")
    outcome, replay = search.best
    figures = outcome.income, outcome.time, outcome.popularity, search.goal.lines(outcome)
    return Plan(search.goal.name, tuple(replay.steps), *figures, verdict, monotonic() - began, replay.state)


class _Search:
    def __init__(self, state: ClinicState, goal: Goal, deadline: float) -> None:
        self.goal, self.deadline, self.opening = goal, deadline, Replay(state)
        self.opening.settle()
        self.clinic = Clinic(self.opening.state, goal)
        self.best: tuple[Outcome, Replay] | None = None
        self.ceiling: tuple[int, ...] = ()
        self.treatments: list[int] = []
        """Those of the solution that set the ceiling."""

    def run(self) -> str:
        """Returns the verdict."""
        for scope, is_ceiling in _scopes(self.clinic):
            if self.best and monotonic() >= self.deadline:
                return _OUT_OF_TIME
            if self.ceiling:
                model = Model(self.clinic, scope)
                self._replay(model, model.reach(self.ceiling, self.treatments, self.deadline))
            if not self._is_proven():
                self._solve(Model(self.clinic, scope), is_ceiling)
            if self._is_proven():
                return _PROVEN if _is_all_modelled(self.clinic) else _LEFT_OUT
        return _OUT_OF_TIME if monotonic() >= self.deadline else _LEFT_OUT

    def _solve(self, model: Model, is_ceiling: bool) -> None:
        solution = model.solve(self.ceiling, self.deadline, must_answer=self.best is None)
        self._replay(model, solution)
        if solution and solution.is_best and is_ceiling:
            self.ceiling = tuple(map(solution.of, self.goal.ranking(model.outcome)))
            self.treatments = model.treatments_in(solution)

    def _replay(self, model: Model, solution: Solution | None) -> None:
        replay = self.opening.copy()
        if solution and Script(replay, model, solution).play():
            outcome = replay.finish()
            if self.best is None or self.goal.ranking(outcome) > self.goal.ranking(self.best[0]):
                self.best = outcome, replay

    def _is_proven(self) -> bool:
        return self.best is not None and self.goal.ranking(self.best[0]) == self.ceiling


def _scopes(clinic: Clinic) -> Iterator[tuple[Scope, bool]]:
    """The models to try, each with whether its optimum is a ceiling."""
    player = clinic.player
    everyone = frozenset(figure.role for figure in player.people if clinic.hurriers)
    # A walk as a pair is modelled only after the hurried trips, which matters to those who are inside during them.
    pairs = {NURSE, ASSISTANT} if shared_walks_left(clinic) else set()
    is_pair_in_the_way = any(figure.role in pairs and player.is_inside(figure) for figure in player.people)
    has_two_moves = clinic.rules.moves_per_person == _MOVES_MODELLED
    yield Scope(), True
    if everyone:
        yield Scope(everyone), has_two_moves and not is_pair_in_the_way
    if clinic.capsules_ahead or clinic.elders_to_treat > 1 or surplus_orderlies(player):
        # The exact model wastes Time only by plain detours, and knows no capsule that comes back on the track.
        has_other_ways = everyone or player.every(ASSISTANT) or surplus_orderlies(player) or clinic.elders_to_treat > 2
        yield Scope(everyone, is_exact=True), has_two_moves and not has_other_ways
    if everyone and has_two_moves and is_pair_in_the_way:
        yield Scope(everyone - pairs), True


def _is_all_modelled(clinic: Clinic) -> bool:
    """Two tactics that only changed rule sets allow are in no model."""
    state, player = clinic.state, clinic.player
    pairs_more = shared_walks_left(clinic) and clinic.rules.moves_per_person > _MOVES_MODELLED
    can_buy_cure = player.every(ADDICT) and any(move.verb == "buy-pink-capsule" for move in state.legal_moves())
    return not (pairs_more and player.every(NURSE)[1:]) and not (can_buy_cure and clinic.goal.name == WORTH)


def state_of(source: Source) -> ClinicState:
    if isinstance(source, str | os.PathLike):
        source = load_position(source)
    state = source.state if isinstance(source, Position | Game | View) else source
    if not isinstance(state, ClinicState):
        raise BadInput(f"The planner takes a Clinic position, its file or a game of Clinic, not {quoted(source)}.")
    if state.phase not in ("Move", "Patient Care") or state.to_move not in state.players:
        raise BadInput(f"The planner plans Move and Patient Care, and this game is at {state.phase}.")
    return state


def goal_named(goal: str) -> str:
    if slug(str(goal)) not in GOALS:
        raise unknown("goal", goal, GOALS)
    return slug(goal)


def checked_seconds(seconds: float) -> float:
    if isinstance(seconds, bool) or not isinstance(seconds, int | float) or not seconds >= 0:
        raise BadInput(f"The time limit must be a number of seconds from 0 up, not {quoted(seconds)}.")
    return seconds
