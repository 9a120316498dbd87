"""A workaholic works once, so he is kept for a room that pays well."""

from clinicplay.clinic.expansions.workaholic_doctors import WORKAHOLIC, WorkaholicRules
from clinicplay.clinic.model.people import PATIENT, Figure, Role
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.solvers.clinic.quick.habits import Habit
from clinicplay.solvers.clinic.survey import Team

_KEPT = 10


class WorkaholicHabit(Habit):
    def worth(self, state: ClinicState, player: Player) -> float:
        return _KEPT * _fresh(state, player)

    def liking(self, state: ClinicState, player: Player, team: Team) -> float:
        return -_KEPT * (any(role is WORKAHOLIC for role, _ in team.staff) and _fresh(state, player) > 0)

    def repeats(self, state: ClinicState, role: Role, patient: Figure) -> int:
        rules = state.rules
        if role is not WORKAHOLIC or patient.role is not PATIENT or not isinstance(rules, WorkaholicRules):
            return 0
        return rules.workaholic_patients[patient.level - 1] - 1


def _fresh(state: ClinicState, player: Player) -> int:
    """Those who could wait for a later round."""
    return sum(not doctor.marks for doctor in player.every(WORKAHOLIC)) * (state.round < state.rules.rounds)


HABIT = WorkaholicHabit()
