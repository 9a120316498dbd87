"""Take a blue capsule when it is reached, and count on one that this round's Move will reach."""

from clinicplay.clinic.expansions.little_blue_pills import BLUE_CAPSULE, Pills, ReachingCapsule
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.treatment import Supply
from clinicplay.clinic.rules.move import time_after_triage
from clinicplay.core.moves import Move
from clinicplay.solvers.clinic.quick.habits import Habit

_SHORT_MOVE = 4
"""In Time: few Moves take less."""


class PillsHabit(Habit):
    def left(self, state: ClinicState, player: Player, supply: Supply) -> int | None:
        if supply != BLUE_CAPSULE or state.phase == "Patient Care":
            return None
        reach = time_after_triage(state, player, _SHORT_MOVE)
        return 1 if any(0 < space - player.time <= reach for space in state.part(Pills).capsules) else None

    def first_move(self, state: ClinicState, player: Player) -> Move | None:
        return state.legal_moves()[0] if isinstance(state.step, ReachingCapsule) else None


HABIT = PillsHabit()
