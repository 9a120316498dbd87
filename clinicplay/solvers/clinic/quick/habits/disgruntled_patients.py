"""Hasty treatment saves staff now, and brings a Disgruntled Patient back later."""

from clinicplay.clinic.expansions.disgruntled_patients import TreatHastily
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.solvers.clinic.quick.habits import UNWANTED, Habit, Timing
from clinicplay.solvers.clinic.survey import Team

_REGRET = 4


class HasteHabit(Habit):
    def liking(self, state: ClinicState, player: Player, team: Team) -> float:
        if team.verb != TreatHastily.word:
            return 0
        first = state.parts.get(Timing, Timing()).haste_from
        return -_REGRET if first and state.round >= first else UNWANTED


HABIT = HasteHabit()
