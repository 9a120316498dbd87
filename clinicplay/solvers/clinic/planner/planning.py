"""Finding a plan, and knowing whether it is the best.

A relaxation's optimum is a ceiling that no legal play can pass. A plan is proven best when the engine's replay of it
reaches a ceiling. The simplest model goes first, and fuller ones follow only while there is a gap.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from time import monotonic

from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.positions.position import Position
from clinicplay.clinic.rules.move import Moving
from clinicplay.core.errors import BadInput
from clinicplay.core.files import FilePath
from clinicplay.core.game import Game
from clinicplay.core.moves import Move
from clinicplay.core.view import View
from clinicplay.core.words import listed, quoted, slug, unknown
from clinicplay.games import read_position
from clinicplay.solvers.clinic.adapters import reserved_rooms, strangers
from clinicplay.solvers.clinic.care import MOST_TRIES, allowance
from clinicplay.solvers.clinic.planner.goals import GOALS, WORTH, Goal, Outcome, WorthLine
from clinicplay.solvers.clinic.planner.improvising import end_move, give_care, strange_moves
from clinicplay.solvers.clinic.planner.model import Model
from clinicplay.solvers.clinic.planner.replay import Replay, Step
from clinicplay.solvers.clinic.planner.scope import Clinic, Scope
from clinicplay.solvers.clinic.planner.script import Script
from clinicplay.solvers.highs import OutOfTime, Solution

Source = Position | Game | View | ClinicState | FilePath

_PROVEN = "Proven best."
_OUT_OF_TIME = "The best found in the time allowed: it is not proven best."
_LEFT_OUT = "Not proven best: a tactic that the planner leaves out might do better."
_UNKNOWN = "Not proven best: the planner has no model of {}."
_RESERVED = "Not proven best: it keeps everyone else out of {}, for what that brings in a later round."
_MOVES_MODELLED = 2
_LARGE = 16
"""Modules."""
_MOST_STRANGE_MOVES = 8
"""In one plan."""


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
    upkeep: int = 0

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
    seconds = monotonic() - began
    return Plan(search.goal.name, tuple(replay.steps), *figures, verdict, seconds, replay.state, outcome.upkeep)


class _Search:
    def __init__(self, state: ClinicState, goal: Goal, deadline: float) -> None:
        self.goal, self.deadline, self.start = goal, deadline, Replay(state, goal)
        self.unknown = [expansion.title for expansion in strangers(state)]
        self.unknown += ["the rules that this game was begun under"] * (state.revision == 1)
        is_moving = isinstance(state.step, Moving)
        self.reserved = frozenset(reserved_rooms(state, state.players[state.to_move or ""]) if is_moving else ())
        self.best: tuple[Outcome, Replay] | None = None
        self.best_move: Replay | None = None
        """The best plan, just before its Move ends."""

    def run(self) -> str:
        """Returns the verdict."""
        opening, *others = self.start.openings()
        with suppress(OutOfTime):
            is_best = self._climb(opening)
            if self.reserved and self.best is None:
                self.reserved = frozenset()
                is_best = self._climb(opening)
            if is_best and not (self.unknown or others or self.reserved):
                return _PROVEN
            for other in others:
                self._climb(other)
        is_searched = self._search_the_care(self.best_move or opening)
        if self.unknown:
            with suppress(OutOfTime):
                self._try_strange_moves(opening)
            return _UNKNOWN.format(listed(self.unknown))
        if self.reserved and not self._is_late():
            return _RESERVED.format(listed(sorted(self.reserved)))
        return _PROVEN if is_searched else _OUT_OF_TIME if self._is_late() else _LEFT_OUT

    def _climb(self, opening: Replay) -> bool:
        """From the simplest model to the fullest. True once the best plan has reached a ceiling."""
        if not opening.goes_on:
            return False
        clinic, ceiling, treatments = Clinic(opening.state, self.goal), tuple[int, ...](), list[int]()
        watched, scopes = _quickest_ways(clinic), list(_scopes(clinic))
        while scopes:
            scope, is_ceiling = scopes[0]
            model, solution = (
                Model(clinic, scope._replace(watched=watched, reserved=self.reserved), self.deadline),
                None,
            )
            if ceiling:
                solution = model.reach(ceiling, treatments)
            if solution is None:
                model = Model(clinic, model.scope, self.deadline) if ceiling else model
                solution = model.solve(ceiling)
            overlooked = self._replay(opening, model, solution) - watched
            optimum = tuple(map(solution.of, self.goal.ranking(model.outcome))) if solution else ()
            is_relaxation = is_ceiling and all(part.is_relaxation() for part in model.parts)
            if solution and solution.is_best and is_relaxation:
                ceiling, treatments = optimum, model.treatments_in(solution)
            if self._ranking() == ceiling:
                return True
            # The same scope is tried again, watching more spaces, while that could lead to a better plan.
            watched |= overlooked
            if not overlooked or self._ranking() >= optimum:
                del scopes[0]
        return False

    def _replay(self, opening: Replay, model: Model, solution: Solution | None) -> set[str]:
        """Returns the spaces that the model should have watched."""
        if solution is None:
            return set()
        script = Script(replay := opening.copy(), model, solution)
        if replay.is_moving:
            script.move()
        moved = replay.copy()
        if end_move(replay):
            script.care()
            self._keep_if_best(replay, moved)
        return {space for part in model.parts for space in part.overlooked(script)}

    def _search_the_care(self, moved: Replay) -> bool:
        """It knows every tactic of Patient Care. True if nothing else was left to plan, and it tried them all."""
        is_all = self.start.state.phase == "Patient Care"
        if self.best and self._is_late():
            return False
        replay = (self.start if is_all else moved).copy()
        if not end_move(replay):
            return False
        is_spent = allowance(MOST_TRIES)
        is_best = give_care(replay, lambda: self._is_late() or (not is_all and is_spent()))
        self._keep_if_best(replay, moved)
        return is_all and is_best

    def _try_strange_moves(self, opening: Replay) -> None:
        """Each is tried as Move begins, with the rest planned afresh, and as it ends. The best stays, and so on."""
        for _ in range(_MOST_STRANGE_MOVES):
            before, moved, best_opening = self.best, self.best_move or opening, opening
            for is_first, base in ((False, moved), (True, opening)):
                for move in strange_moves(base):
                    if self._is_late():
                        return
                    best, tried = self.best, base.copy()
                    tried.play(move)
                    if is_first:
                        self._climb(tried)
                    self._search_the_care(self.best_move or tried if self.best is not best else tried)
                    best_opening = tried if is_first and self.best is not best else best_opening
            if self.best is before:
                return
            opening = best_opening

    def _keep_if_best(self, replay: Replay, moved: Replay) -> None:
        outcome = replay.finish()
        # Of two that are level by the goal, the one that does less harm.
        if (self.goal.ranking(outcome), -outcome.penalties) > (self._ranking(), self.best and -self.best[0].penalties):
            self.best, self.best_move = (outcome, replay), moved

    def _ranking(self) -> tuple[float, ...]:
        return self.goal.ranking(self.best[0]) if self.best else (float("-inf"),)

    def _is_late(self) -> bool:
        return monotonic() >= self.deadline


def _quickest_ways(clinic: Clinic) -> frozenset[str]:
    """Where hurried trips are likeliest to go."""
    survey = clinic.survey
    return frozenset(
        space for figure in clinic.hurriers for end in clinic.ends(figure) for space in survey.route(figure, end).path
    )


def _scopes(clinic: Clinic) -> Iterator[tuple[Scope, bool]]:
    """The models to try, each with whether it is a relaxation as far as the base game goes."""
    player = clinic.player
    everyone = frozenset(figure.role for figure in player.people if clinic.hurriers)
    # A joint walk is modelled only after the hurried trips, which matters to those who are inside during them.
    pairs = set(clinic.needs.pairs)
    is_pair_in_the_way = any(figure.role in pairs and player.is_inside(figure) for figure in player.people)
    # Someone inside who has no place may end Move anywhere, but in a model they stay put.
    is_stranded = any(inside for _, inside in clinic.shortfalls.values())
    has_every_walk = clinic.rules.moves_per_person == _MOVES_MODELLED and not is_stranded
    if pairs and len(player.layout.modules) > _LARGE:
        # So that there is a good plan if time runs out.
        yield Scope(has_joint_walks=False), False
    yield Scope(), True
    if everyone and has_every_walk and is_pair_in_the_way:
        yield Scope(everyone - pairs), True
    if everyone:
        yield Scope(everyone), has_every_walk and not is_pair_in_the_way
    if clinic.needs.exact:
        # The exact model wastes Time only by plain detours.
        has_other_ways = everyone or pairs or clinic.has_rover
        yield Scope(everyone, is_exact=True), has_every_walk and not has_other_ways


def state_of(source: Source) -> ClinicState:
    if isinstance(source, str | os.PathLike):
        source = read_position(source)
    state = source.state if isinstance(source, Position | Game | View) else source
    if not isinstance(state, ClinicState):
        raise BadInput(f"The planner takes a Clinic position, its file or a game of Clinic, not {quoted(source)}.")
    if state.phase not in ("Move", "Patient Care") or state.to_move not in state.players:
        raise BadInput(
            f"The planner plans Move and Patient Care, and this game is at {state.phase}. Give it game.position(seat), "
            "which is that clinic as if Move began now; or ask advise(game) about this decision."
        )
    return state


def goal_named(goal: str) -> str:
    if slug(str(goal)) not in GOALS:
        raise unknown("goal", goal, GOALS)
    return slug(goal)


def checked_seconds(seconds: float) -> float:
    if isinstance(seconds, bool) or not isinstance(seconds, int | float) or not seconds >= 0:
        raise BadInput(f"The time limit must be a number of seconds from 0 up, not {quoted(seconds)}.")
    return seconds
