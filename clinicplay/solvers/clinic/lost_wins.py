"""Whether a move gives up a solo goal, or a cure that a win needs, while that could still be had."""

from time import monotonic

from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.care import Caring
from clinicplay.clinic.rules.expenses import BuyingPopularity
from clinicplay.clinic.rules.move import Moving
from clinicplay.clinic.rules.scoring import winning_refusal
from clinicplay.core.moves import DONE, Move, Refusal
from clinicplay.solvers.clinic.forecasts import is_last_round, played_out, shortcoming
from clinicplay.solvers.clinic.planner.replay import Replay
from clinicplay.solvers.clinic.planner.results import Keeping, is_kept, time_limit
from clinicplay.solvers.clinic.planner.search import OUT_OF_TIME, search

_SECONDS = 2


def win_given_up(state: ClinicState, move: Move) -> Refusal | None:
    """It speaks only where that is certain: in the last round, and of a limit of Time in any round."""
    seat = state.to_move or ""
    is_at_stake = state.goal or winning_refusal(state, state.players[seat])
    if not (is_at_stake and is_last_round(state)) and time_limit(state) is None:
        return None
    if isinstance(state.step, BuyingPopularity) and is_last_round(state):
        (after := state.copy()).apply(move, [])
        if is_kept(after, seat) or not is_kept(state, seat):
            return None
        most = played_out(state, seat).players[seat].popularity - played_out(after, seat).players[seat].popularity
        return _warning(after, seat, f"Buy {int(move[1]) + most} to keep it.")
    if not isinstance(state.step, Moving | Caring):
        return None
    replay = Replay(state, Keeping(state))
    is_over = move == DONE and not replay.is_moving
    if not is_over:
        replay.play(move)
    end = replay.finish().cared if is_over or not replay.goes_on else _best_end(replay.state)
    if end is None or is_kept(end, seat) or not ((other := _best_end(state)) and is_kept(other, seat)):
        return None
    return _warning(end, seat, "It can still be kept: ask the planner how.")


def _best_end(state: ClinicState) -> ClinicState | None:
    found = search(state, Keeping(state), monotonic() + _SECONDS)
    return None if found.doubt == OUT_OF_TIME else found.ending.cared


def _warning(state: ClinicState, seat: str, remedy: str) -> Refusal | None:
    end = played_out(state, seat) if is_last_round(state) else state
    fault = shortcoming(end, end.players[seat])
    return fault and Refusal(fault.rule, f"This gives up the win, as {fault.reason} {remedy}")
