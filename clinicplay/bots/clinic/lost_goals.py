"""Whether a move would lose a solo goal that the expert would keep. It speaks where the planner can prove nothing."""

from clinicplay.bots.clinic.expert.additions import MISS
from clinicplay.bots.clinic.expert.valuation import own_move
from clinicplay.bots.clinic.forecast import forecast
from clinicplay.bots.clinic.merits import is_about_a_car
from clinicplay.bots.playouts import Playout
from clinicplay.clinic.game import KIND
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.solo import GOALS
from clinicplay.core.moves import DONE, Move
from clinicplay.core.view import View
from clinicplay.solvers.clinic.cautions import Caution
from clinicplay.solvers.clinic.forecasts import is_last_round

_WORLDS = 2


def goal_at_risk(state: ClinicState, move: Move) -> Caution | None:
    """The forecast picks out the moves to doubt, and the expert then plays on from that one and from its own."""
    goal, seat = state.goal, state.to_move or ""
    is_planned = state.phase in ("Move", "Patient Care") and (move != DONE or is_last_round(state))
    if not goal or state.phase == "Setup" or is_planned or is_about_a_car(move) or (own := own_move(state)) == move:
        return None

    def begun(first: Move, world: int) -> Playout:
        playout = Playout(View(KIND, state, seat, tuple), world, strongest=True)
        playout.play(first)
        return playout

    def is_met(first: Move, world: int) -> bool:
        (playout := begun(first, world)).play_on()
        end = playout.state
        assert isinstance(end, ClinicState)
        return GOALS[goal].progress(end, end.players[seat]).is_met

    def foreseen(first: Move) -> float:
        (playout := begun(first, 0)).settle()
        return forecast(playout.state, seat).score

    if not is_last_round(state) and foreseen(own) - foreseen(move) < MISS / 2:
        return None
    if any(is_met(move, world) or not is_met(own, world) for world in range(_WORLDS)):
        return None
    risk = (
        f"This puts the goal of {GOALS[goal].task(state.rules)} at risk: playing on from it, the expert bot misses it."
    )
    return Caution("SCORE-8", f"{risk} It keeps the goal with this instead: {state.describe(own)}.")
