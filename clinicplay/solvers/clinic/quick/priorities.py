"""What a roster may use up, and what its treatments are worth besides their income. Amounts are in dollars."""

from typing import NamedTuple

from clinicplay.clinic.model.people import DOCTOR, NURSE, ORDERLY, PATIENT, Figure, Role
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.treatment import Supply
from clinicplay.solvers.clinic.quick.habits import habits_of
from clinicplay.solvers.clinic.survey import Team

BASE_ROLES = (DOCTOR, NURSE, ORDERLY, PATIENT)
_CAR_LEFT = 3


class Priorities(NamedTuple):
    at_stake: tuple[int, ...]
    """What an ordinary patient of each colour costs if it is left untreated this round."""
    clinic: tuple[ClinicState, Player] | None = None
    """Only if an expansion may have a say, so that equal clinics of the base game have equal priorities. Without it, a
    roster has only ordinary treatments."""

    def urgency(self, patient: Figure) -> float:
        if patient.role is PATIENT or self.clinic is None:
            return self.at_stake[patient.level - 1]
        state, player = self.clinic
        line = patient.role.score(state, player, patient)
        return -line[1] * state.rules.popularity_price if line else _CAR_LEFT

    def liking(self, team: Team) -> float:
        if self.clinic is None:
            return 0
        state, player = self.clinic
        return sum([habit.liking(state, player, team) for habit in habits_of(state.expansions)])

    def repeats(self, role: Role, patient: Figure) -> int:
        if self.clinic is None or role in BASE_ROLES:
            return 0
        state = self.clinic[0]
        return sum(habit.repeats(state, role, patient) for habit in habits_of(state.expansions))

    def left(self, supply: Supply) -> int:
        if self.clinic is None:
            return 0
        state, player = self.clinic
        counts = (habit.left(state, player, supply) for habit in habits_of(state.expansions))
        return next((count for count in counts if count is not None), supply.left(state, player))


def priorities_of(state: ClinicState, player: Player) -> Priorities:
    rules = state.rules
    points = rules.patient_penalties if state.round >= rules.rounds else (0, 0, 0, rules.death_penalty)
    return Priorities(
        tuple([rules.popularity_price * each for each in points]), (state, player) if state.expansions else None
    )
