"""The quick search of Move and Patient Care. It proves nothing; the planner is the exact one."""

from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.care import Caring
from clinicplay.clinic.rules.move import Moving
from clinicplay.core.moves import Move
from clinicplay.solvers.clinic.quick.cars import parking_move
from clinicplay.solvers.clinic.quick.dispatch import Dispatcher, Orders
from clinicplay.solvers.clinic.quick.habits import habits_of
from clinicplay.solvers.clinic.quick.roster import TRIES
from clinicplay.solvers.clinic.quick.trials import gains, takings


def routine_move(state: ClinicState) -> Move | None:
    """A car's move, or one that is a habit with an expansion."""
    for habit in habits_of(state.expansions):
        if move := habit.first_move(state, state.players[state.to_move or ""]):
            return move
    return parking_move(state)


def next_move(state: ClinicState) -> Move:
    """At any decision of Move or Patient Care, so as to treat whoever pays most now."""
    if move := routine_move(state):
        return move
    dispatcher = Dispatcher(state, state.players[state.to_move or ""], Orders(tries=TRIES))
    if isinstance(state.step, Moving):
        return dispatcher.next_walk()
    if isinstance(state.step, Caring):
        return dispatcher.next_care()
    return gains(state, state.legal_moves(), takings)[0][1]
