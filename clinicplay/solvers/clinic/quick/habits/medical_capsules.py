"""A capsule that isn't used this round may be in a later one."""

from clinicplay.clinic.expansions.medical_capsules import Capsules
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.settings.base import COLOURS
from clinicplay.solvers.clinic.quick.habits import Habit

_KEPT = 0.2
"""Of the fee of the patient whom it would treat."""


class CapsuleHabit(Habit):
    def rough_worth(self, state: ClinicState, player: Player) -> float:
        fees = [state.rules.patient_fees[COLOURS.index(colour)] for colour in player.part(Capsules).colours]
        return _KEPT * max(fees, default=0) * (state.round < state.rules.rounds)


HABIT = CapsuleHabit()
