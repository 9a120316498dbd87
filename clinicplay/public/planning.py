"""The planner, joined to the expert's valuation of the rest of the game. Whatever proposes a Move or care asks here."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial, wraps
from time import monotonic
from typing import ParamSpec

from clinicplay.bots.clinic.expert.valuation import own_move, rest_of_round, worth_after_care
from clinicplay.bots.clinic.forecast import likely_score
from clinicplay.bots.clinic.lost_goals import goal_at_risk
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.care import Caring
from clinicplay.clinic.rules.expenses import BuyingPopularity
from clinicplay.clinic.rules.move import Moving
from clinicplay.clinic.rules.scoring import winning_refusal
from clinicplay.clinic.settings.weights import PlanWeights
from clinicplay.core.errors import BadInput
from clinicplay.core.moves import Move
from clinicplay.solvers.clinic import care
from clinicplay.solvers.clinic import cautions as warning
from clinicplay.solvers.clinic.forecasts import is_last_round
from clinicplay.solvers.clinic.planner import Ranking, improvements, planning
from clinicplay.solvers.clinic.planner.goals import GAME, WORTH, Goal
from clinicplay.solvers.clinic.planner.judging import Judge, best_for_the_game
from clinicplay.solvers.clinic.planner.results import is_kept
from clinicplay.solvers.clinic.planner.search import search

Asked = ParamSpec("Asked")

_EXPERT = Judge(worth_after_care, rest_of_round)
_MOVE_SECONDS = 8
"""The most that someone at the table waits for a plan of Move."""


def plan(source: planning.Source, goal: str | None = None, seconds: float = 10) -> planning.Plan:
    """The best Move and Patient Care for a Clinic position, or for the seat to move in a game.

    The goal `game` is the final result in the last round, and before that the expert bot's valuation of the rest of the
    game. `worth` weighs this round alone, by the rule set's `plan_` settings. `income` is most income, then least Time,
    then most Popularity. Left out, it is `game`, or `worth` if any of those settings has been changed and no win is at
    stake. After `seconds`, it returns the best plan so far.
    """
    state = planning.state_of(source)
    return planning.plan(state, usual_goal(state) if goal is None else goal, seconds, _EXPERT)


def _without_looking_ahead(rank: Callable[Asked, Ranking]) -> Callable[Asked, Ranking]:
    """One more tile sends the expert's next rounds another way, by far more than the tile is worth."""

    @wraps(rank)
    def ranked(*args: Asked.args, **kwargs: Asked.kwargs) -> Ranking:
        if kwargs.get("value") is likely_score:
            kwargs["value"] = partial(likely_score, look_ahead=False)
        return rank(*args, **kwargs)

    return ranked


rank_builds = _without_looking_ahead(improvements.rank_builds)


def usual_goal(state: ClinicState) -> str:
    """The weights of `worth` know nothing of winning, so they give way to a solo goal and to a last-round cure."""
    is_barred = is_last_round(state) and winning_refusal(state, state.players[state.to_move or ""])
    has_weights = state.rules.differences().keys() & PlanWeights.model_fields.keys()
    return WORTH if has_weights and not (state.goal or is_barred) else GAME


def proposed_move(state: ClinicState) -> tuple[planning.Plan, bool]:
    """The table's plan, and whether it leaves the people who have been moved to a place where they may stay.

    It moves them again if they overfill a room, or if a goal can't be kept otherwise.
    """
    settled, step = state.copy(), state.pending(Moving)
    player = settled.players[step.seat]
    moved = [f for f in player.people if f.moves and f.place in step.rooms.stays(settled, player, f)]
    for figure in moved:
        player.change(figure, moves=state.rules.moves_per_person)
    try:
        modest = plan(settled, seconds=_MOVE_SECONDS) if moved else None
    except BadInput:
        modest = None
    if modest and is_kept(modest.state, step.seat):
        return modest, True
    free = plan(state, seconds=_MOVE_SECONDS)
    return (modest, True) if modest and not is_kept(free.state, step.seat) else (free, False)


def proposed_care(state: ClinicState) -> care.CarePlan:
    """The treatments of `plan`, for a seat that is in Patient Care and for someone who is waiting."""
    deadline = monotonic() + care.SECONDS
    if usual_goal(state) == GAME:
        return care.CarePlan.of(state, best_for_the_game(state, _EXPERT, deadline))
    return care.CarePlan.of(state, search(state, Goal(WORTH, state), deadline))


def proposed_round(state: ClinicState) -> tuple[Move, ...]:
    """What the table proposes, for advice and review: the rest of Move and Patient Care, or a purchase, or nothing."""
    if isinstance(state.step, Moving):
        # An expansion may leave someone with nowhere to end Move.
        with suppress(BadInput):
            return proposed_move(state)[0].moves
    if isinstance(state.step, Caring):
        return tuple(proposed_care(state).moves)
    return (own_move(state),) if isinstance(state.step, BuyingPopularity) else ()


def cautions(state: ClinicState, move: Move) -> list[warning.Caution]:
    """What is plainly costly about a legal move. It doesn't warn of leaving for later what `plan` would leave."""
    found = warning.cautions(state, move, lambda caring: proposed_care(caring).moves, worth_after_care)
    risk = None if any(caution.rule == "SCORE-8" for caution in found) else goal_at_risk(state, move)
    return [risk, *found] if risk else found
