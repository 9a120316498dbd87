"""A massage comes first and leaves the patient for the doctor, so it is no part of the roster."""

from collections.abc import Sequence

from clinicplay.clinic.expansions.physiotherapist import PHYSIOTHERAPIST, Massage
from clinicplay.clinic.model.people import Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.core.moves import Move
from clinicplay.solvers.clinic.quick.habits import UNWANTED, Habit
from clinicplay.solvers.clinic.quick.roster import Job
from clinicplay.solvers.clinic.survey import Team, survey_of

_MASSAGES = 1.5
"""A round's, on average."""


class PhysiotherapistHabit(Habit):
    def worth(self, state: ClinicState, player: Player) -> float:
        return _MASSAGES * (state.rules.rounds - state.round) * len(player.every(PHYSIOTHERAPIST))

    def liking(self, state: ClinicState, player: Player, team: Team) -> float:
        return UNWANTED if team.verb == Massage.word else 0

    def first_move(self, state: ClinicState, player: Player) -> Move | None:
        verb = state.verbs.get(Massage.word)
        return next(iter(verb.legal(state, player)), None) if verb else None

    def appeal(self, state: ClinicState, player: Player, figure: Figure, room: str, jobs: Sequence[Job]) -> float:
        if figure.role is not PHYSIOTHERAPIST:
            return 0
        survey = survey_of(state, player)
        teams = [team for job in jobs if job.room == room for team in survey.teams(player.people[job.patient], room)]
        return max((team.income for team in teams if team.verb == Massage.word), default=0)


HABIT = PhysiotherapistHabit()
