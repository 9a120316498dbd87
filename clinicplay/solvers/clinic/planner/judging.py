"""Planning a round for the sake of the whole game, by a valuation that the caller gives.

The model plans at the valuation's prices, and the valuation has the last word on the replays.
"""

from collections.abc import Callable, Sequence
from time import monotonic
from typing import NamedTuple

from clinicplay.clinic.model.state import ClinicState
from clinicplay.core.moves import DONE, Move
from clinicplay.solvers.clinic.forecasts import MISSED, Valuation, final_worth, is_last_round
from clinicplay.solvers.clinic.planner.goals import WORTH, Goal
from clinicplay.solvers.clinic.planner.prices import Priced
from clinicplay.solvers.clinic.planner.replay import Ending, Replay
from clinicplay.solvers.clinic.planner.results import (
    USUAL_WEIGHTS,
    FinalResult,
    has_a_plain_end,
    is_kept,
)
from clinicplay.solvers.clinic.planner.search import OUT_OF_TIME, Found, search

_BOTS_OWN = "Not proven best: it is the expert bot’s own play, which it rates above any that the planner found."
_LEVEL = 0.02
"""Valuations that differ by less are taken as level."""
_MOST_PRICINGS = 2


class Judge(NamedTuple):
    worth: Valuation
    line: Callable[[ClinicState], Sequence[Move]]
    """Its own moves for the rest of Move and Patient Care. No plan is worse by its valuation."""


def best_for_the_game(state: ClinicState, judge: Judge, deadline: float) -> Found:
    seat = state.to_move or ""
    worth = final_worth if is_last_round(state) else judge.worth

    def is_no_worse(one: Ending, other: Ending) -> bool:
        ours, theirs = (worth(end.cared, seat) - MISSED * (not is_kept(end.cared, seat)) for end in (one, other))
        return ours >= theirs - _LEVEL

    if has_a_plain_end(state):
        best = search(state, FinalResult(state), deadline)
        own = None if best.is_proven else _own_play(state, judge)
        return best if own is None or is_no_worse(best.ending, own) else Found(own, best.doubt)
    if (own := _own_play(state, judge)) is None:
        return search(state, Goal(WORTH, state, USUAL_WEIGHTS), deadline)
    best = Found(own, _BOTS_OWN)
    for _ in range(_MOST_PRICINGS):
        goal = Priced(state, worth, best.ending, own)
        found, before = search(state, goal, deadline), goal.legacy_of(best.ending)
        if not (goal.makes_room(found.ending) and is_no_worse(found.ending, best.ending)):
            break
        best = found if found.is_proven or not best.is_proven else best
        if goal.legacy_of(found.ending) == before or monotonic() >= deadline:
            break
    if best.ending is own:
        goal.held = before
        found = search(state, goal, deadline)
        best = found if goal.makes_room(found.ending) and is_no_worse(found.ending, own) else best
    return best._replace(doubt=OUT_OF_TIME) if best.ending is own and monotonic() >= deadline else best


def _own_play(state: ClinicState, judge: Judge) -> Ending | None:
    replay = Replay(state, Goal(WORTH, state, USUAL_WEIGHTS))
    line = iter(judge.line(replay.state))
    return replay.finish() if replay.follow(lambda _: next(line, DONE)) else None
