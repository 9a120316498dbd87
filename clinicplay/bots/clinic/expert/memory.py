"""A bot is asked afresh at each move, so it keeps what it worked out for the positions that it has just seen."""

from collections import deque
from collections.abc import Callable
from functools import wraps
from threading import local
from typing import TypeVar

from clinicplay.clinic.model.state import ClinicState

Found = TypeVar("Found")

_POSITIONS = 48
_IDLE = dict.fromkeys(("agenda", "players", "log", "draws"))


def remembered(work: Callable[[ClinicState], Found]) -> Callable[[ClinicState], Found]:
    """For work that depends on the state alone, and of the steps to come only on the next. Its answer is shared."""
    kept = local()

    @wraps(work)
    def recalled(state: ClinicState) -> Found:
        if not hasattr(kept, "answers"):
            kept.answers = deque[tuple[object, Found]](maxlen=_POSITIONS)
        key = state.step, [vars(player.copy()) for player in state.players.values()], vars(state) | _IDLE
        for other, answer in kept.answers:
            if other == key:
                return answer  # type: ignore[no-any-return]
        kept.answers.appendleft((key, answer := work(state)))
        return answer

    return recalled
