"""A plan as its users have it: what they may ask, and what they are told of the proof."""

from dataclasses import dataclass, field
from fractions import Fraction
from time import monotonic

from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.positions.position import Position
from clinicplay.clinic.positions.taken import state_to_plan
from clinicplay.core.errors import BadInput
from clinicplay.core.files import File, is_file
from clinicplay.core.game import Game
from clinicplay.core.moves import Move
from clinicplay.core.view import View
from clinicplay.core.words import quoted, slug, unknown, with_minus
from clinicplay.games import read_position
from clinicplay.solvers.clinic.forecasts import is_last_round, played_out, shortcoming
from clinicplay.solvers.clinic.planner.goals import GAME, GOALS, WORTH, Goal, WorthLine
from clinicplay.solvers.clinic.planner.judging import Judge, best_for_the_game
from clinicplay.solvers.clinic.planner.replay import Step
from clinicplay.solvers.clinic.planner.results import has_a_plain_end
from clinicplay.solvers.clinic.planner.search import Found, search

Source = Position | Game | View | ClinicState | File

_FOR_THE_ROUND = "Proven best. The proof is about this round alone."
_FOR_THE_RESULT = "Proven best for the final result."
_FOR_WHAT_IS_LEFT = (
    "Proven best for this round, of the plans that leave the same for later. "
    "Who waits, who studies and what is kept is the expert bot’s judgement, and no proof."
)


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
    optimal: bool = False
    """Whether it is proven best, in the sense that the verdict gives."""

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(step.move for step in self.steps)

    @property
    def worth(self) -> Fraction:
        """In Popularity, by the rule set's weights."""
        return sum((line.worth for line in self.worth_lines), Fraction())

    def __repr__(self) -> str:
        verdict = self.verdict.partition(". ")[0].removesuffix(".")
        return f"<Plan: ${self.income}, {self.time} Time, {self.popularity} Popularity. {verdict}.>"


def plan(source: Source, goal: str = WORTH, seconds: float = 10, judge: Judge | None = None) -> Plan:
    """The best Move and Patient Care. The goal `game` is known only with a `judge`."""
    state, began = state_of(source), monotonic()
    name, deadline = goal_named(goal, GOALS if judge else GOALS[1:]), began + checked_seconds(seconds)
    weighed = Goal(name, state)
    found = best_for_the_game(state, judge, deadline) if judge and name == GAME else search(state, weighed, deadline)
    steps, outcome = found.ending.steps, found.ending.outcome
    figures = outcome.income, outcome.time, outcome.popularity, weighed.lines(outcome), _verdict(state, name, found)
    return Plan(name, steps, *figures, monotonic() - began, found.ending.state, outcome.upkeep, found.is_proven)


def _verdict(state: ClinicState, goal: str, found: Found) -> str:
    if goal != GAME:
        return found.doubt or _FOR_THE_ROUND
    verdict = found.doubt or (_FOR_THE_RESULT if has_a_plain_end(state) else _FOR_WHAT_IS_LEFT)
    if not is_last_round(state):
        return verdict
    end = played_out(found.ending.cared, seat := state.to_move or "")
    fault = shortcoming(end, end.players[seat])
    score = with_minus(end.players[seat].popularity)
    return f"{verdict} It ends on {score} Popularity" + (f", but {fault.reason}" if fault else ".")


def state_of(source: Source) -> ClinicState:
    if is_file(source):
        source = read_position(source)
    if isinstance(source, Position):
        source = state_to_plan(source)
    state = source.state if isinstance(source, Game | View) else source
    if not isinstance(state, ClinicState):
        raise BadInput(f"The planner takes a Clinic position, its file or a game of Clinic, not {quoted(source)}.")
    if state.phase not in ("Move", "Patient Care") or state.to_move not in state.players:
        raise BadInput(
            f"The planner plans Move and Patient Care, and this game is at {state.phase}. Give it game.position(seat), "
            "which is that clinic as if Move began now; or ask advise(game) about this decision."
        )
    return state


def goal_named(goal: str, goals: tuple[str, ...]) -> str:
    if slug(str(goal)) not in goals:
        raise unknown("goal", goal, goals)
    return slug(goal)


def checked_seconds(seconds: float) -> float:
    if isinstance(seconds, bool) or not isinstance(seconds, int | float) or not seconds >= 0:
        raise BadInput(f"The time limit must be a number of seconds from 0 up, not {quoted(seconds)}.")
    return seconds
