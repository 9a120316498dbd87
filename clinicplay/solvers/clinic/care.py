"""The Patient Care that earns most in this round, for the calculators and the table's outlook. The planner finds it."""

from collections.abc import Callable
from time import monotonic
from typing import NamedTuple

from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.care import Caring
from clinicplay.core.errors import BadInput
from clinicplay.core.moves import DONE, Move
from clinicplay.solvers.clinic.planner.goals import Goal, Outcome
from clinicplay.solvers.clinic.planner.search import Found, search
from clinicplay.solvers.highs import Sum

Ranking = Callable[[Outcome], tuple[Sum, ...]]
"""What to make greatest, the weightiest first."""

SECONDS = 3
"""For someone who is waiting. It takes a small part of that in all but the largest clinics."""


def sensible(outcome: Outcome) -> tuple[Sum, ...]:
    """Any cure that winning needs, then income, then the least harm to those left, then Time and Popularity."""
    return -outcome.uncured, outcome.income, -outcome.penalties - outcome.worsening, -outcome.time, outcome.popularity


class CarePlan(NamedTuple):
    moves: list[Move]
    """To the end of this player's Patient Care, with their cars and the final `done`."""
    is_best: bool
    """If not, better care may exist."""

    @classmethod
    def of(cls, state: ClinicState, found: Found) -> "CarePlan":
        """Care that an expansion hands to chance or to a rival stops before that treatment."""
        state, moves, whole = state.copy(), [step.move for step in found.ending.steps], 0
        for number, move in enumerate(moves):
            whole = number if isinstance(state.step, Caring) else whole
            state.apply(move, [])
        return cls([*moves[:whole], DONE], found.is_proven)


class _Ranked(Goal):
    def __init__(self, state: ClinicState, ranking: Ranking) -> None:
        super().__init__("care", state)
        self._ranking = ranking

    def ranking(self, outcome: Outcome) -> tuple[Sum, ...]:
        return self._ranking(outcome)


def best_care(state: ClinicState, ranking: Ranking = sensible, seconds: float = SECONDS) -> CarePlan:
    if state.phase != "Patient Care" and not isinstance(state.step, Caring):
        raise BadInput("Patient Care can be planned only when a player is about to treat patients.")
    return CarePlan.of(state, search(state, _Ranked(state, ranking), monotonic() + seconds))
