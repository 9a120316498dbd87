"""Finding the best plan for one goal, and knowing whether it is the best.

A relaxation's optimum is a ceiling that no legal play can pass. A plan is proven best when the engine's replay of it
reaches a ceiling. The simplest model goes first, and fuller ones follow only while there is a gap.
"""

from collections.abc import Iterator
from contextlib import suppress
from time import monotonic
from typing import NamedTuple

from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.move import Moving
from clinicplay.core.errors import BadInput
from clinicplay.core.moves import Move
from clinicplay.core.words import listed
from clinicplay.solvers.clinic.adapters import adapters, reserved_rooms, strangers
from clinicplay.solvers.clinic.planner.goals import Goal, drawbacks, trouble
from clinicplay.solvers.clinic.planner.model import Model
from clinicplay.solvers.clinic.planner.replay import Ending, Replay
from clinicplay.solvers.clinic.planner.scope import Clinic, Scope
from clinicplay.solvers.clinic.planner.script import Script
from clinicplay.solvers.clinic.quick import next_move
from clinicplay.solvers.highs import OutOfTime, Solution

OUT_OF_TIME = "The best found in the time allowed: it is not proven best."
_LEFT_OUT = "Not proven best: a tactic that the planner leaves out might do better."
_UNKNOWN = "Not proven best: the planner has no model of {}."
_RESERVED = "Not proven best: it keeps everyone else out of {}, for what that brings in a later round."
_MOVES_MODELLED = 2
_LARGE = 16
"""Modules."""
_MOST_UNMODELLED = 8
"""In one plan."""


class Found(NamedTuple):
    ending: Ending
    doubt: str
    """Why it is not proven best, if it isn't."""

    @property
    def is_proven(self) -> bool:
        return not self.doubt


def search(state: ClinicState, goal: Goal, deadline: float) -> Found:
    """For the seat to move, which is in Move or in Patient Care."""
    searching = _Search(state, goal, deadline)
    doubt = searching.run()
    if searching.best is None:
        raise BadInput("There is no way to end this Move: someone has no room to go to (MOVE-11).")
    return Found(searching.best.ending, doubt)


class _Best(NamedTuple):
    rank: tuple[int, ...]
    drawbacks: int
    ending: Ending
    stops: tuple[Replay, ...]
    """The plan as it begins, before and after Move ends, and before Patient Care does."""


class _Search:
    def __init__(self, state: ClinicState, goal: Goal, deadline: float) -> None:
        self.goal, self.deadline, self.start = goal, deadline, Replay(state, goal)
        self.unknown = [expansion.title for expansion in strangers(state)]
        self.unknown += ["the rules that this game was begun under"] * (state.revision == 1)
        is_moving = isinstance(state.step, Moving)
        self.reserved = frozenset(reserved_rooms(state, state.players[state.to_move or ""]) if is_moving else ())
        self.best: _Best | None = None

    def run(self) -> str:
        """Returns the doubt."""
        opening, *others = self.start.openings()
        ceiling = tuple[int, ...]()
        with suppress(OutOfTime):
            ceiling = self._climb(opening)
            if self.reserved and self.best is None:
                self.reserved = frozenset()
                ceiling = self._climb(opening)
            ceiling = () if self.unknown or others or self.reserved else ceiling
            for other in others:
                self._climb(other)
            if self.best and self._ranking() != ceiling and self.best.stops[0].is_moving:
                # The engine may have refused some of the walks that the treatments were planned for.
                self._climb(self.best.stops[2], self.best.stops[:2])
        is_open = self._ranking() != ceiling and not (self.reserved and self.best)
        if is_open and (quick := opening.copy()).follow(next_move):
            self._keep_if_best((opening, opening, quick, quick))
        with suppress(OutOfTime):
            self._try_unmodelled_moves(ceiling)
        if self._ranking() == ceiling:
            return ""
        if self.unknown:
            return _UNKNOWN.format(listed(self.unknown))
        if self._is_late():
            return OUT_OF_TIME
        return _RESERVED.format(listed(sorted(self.reserved))) if self.reserved else _LEFT_OUT

    def _climb(self, opening: Replay, before: tuple[Replay, ...] = ()) -> tuple[int, ...]:
        """From the simplest model to the fullest. Returns the lowest ceiling found, if any."""
        if not opening.goes_on:
            return ()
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
            overlooked = self._replay(opening, before, model, solution) - watched
            optimum = tuple(map(solution.of, model.objectives)) if solution else ()
            is_relaxation = is_ceiling and all(part.is_relaxation() for part in model.parts)
            if solution and solution.is_best and is_relaxation:
                ceiling, treatments = optimum, model.treatments_in(solution)
            if self._ranking() == ceiling:
                break
            # The same scope is tried again, watching more spaces, while that could lead to a better plan.
            watched |= overlooked
            if not overlooked or self._ranking() >= optimum:
                del scopes[0]
        return ceiling

    def _replay(self, opening: Replay, before: tuple[Replay, ...], model: Model, solution: Solution | None) -> set[str]:
        """Returns the spaces that the model should have watched."""
        if solution is None:
            return set()
        script = Script(replay := opening.copy(), model, solution)
        if replay.is_moving:
            script.move()
        moved = replay.copy()
        if replay.end_move():
            caring = replay.copy()
            script.care()
            self._keep_if_best((*before, *(opening, moved, caring, replay)[len(before) :]))
        return script.overlooked

    def _try_unmodelled_moves(self, ceiling: tuple[int, ...]) -> None:
        """Each is tried at each stop of the best plan, with the rest planned afresh. The best stays, and so on."""
        for _ in range(_MOST_UNMODELLED):
            if (best := self.best) is None:
                return
            for number, stop in enumerate(best.stops):
                is_new = not number or stop.steps != best.stops[number - 1].steps
                for move in _unmodelled(stop) if is_new and stop.goes_on else ():
                    if self._ranking() == ceiling:
                        return
                    if (tried := stop.copy()).play(move):
                        self._climb(tried, best.stops[:number])
            if self.best is best:
                return

    def _keep_if_best(self, stops: tuple[Replay, ...]) -> None:
        ending = stops[-1].finish()
        troubles = sum(trouble(verb, treatment) for verb, treatment in ending.given)
        found = _Best(self.goal.rank(ending), drawbacks(ending.outcome, troubles), ending, stops)
        if self.best is None or (found.rank, -found.drawbacks) > (self.best.rank, -self.best.drawbacks):
            self.best = found

    def _ranking(self) -> tuple[float, ...]:
        return self.best.rank if self.best else (float("-inf"),)

    def _is_late(self) -> bool:
        return monotonic() >= self.deadline


def _unmodelled(replay: Replay) -> list[Move]:
    """All the moves of an expansion that the planner has never heard of, and those that an adapter names."""
    state, player = replay.state, replay.player
    words = {verb.word for expansion in strangers(state) for _, verb in expansion.verbs}
    moves = [move for word, verb in state.verbs.items() if word in words for move in verb.legal(state, player)]
    return [*moves, *(move for adapter in adapters(state) for move in adapter.unmodelled(state, player))]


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
