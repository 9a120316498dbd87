"""A massage comes first and leaves the patient for the doctor, so it is no part of the roster."""

from collections.abc import Sequence
from typing import cast

from clinicplay.clinic.expansions.physiotherapist import (
    PHYSIOTHERAPIST,
    Massage,
    OfferingPhysiotherapist,
    PhysiotherapistRules,
)
from clinicplay.clinic.model.people import Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.core.moves import DONE, Move
from clinicplay.solvers.clinic.quick.habits import UNWANTED, Habit
from clinicplay.solvers.clinic.quick.roster import Job
from clinicplay.solvers.clinic.survey import Team, survey_of

_MASSAGES = 1.5
"""What a round's bring on average, at the usual fee."""
_USUAL_FEE = 5
_EARLY = 4
"""With rivals, the next offer may go to another."""


class PhysiotherapistHabit(Habit):
    def savings(self, state: ClinicState, player: Player) -> int:
        is_wanted = state.round == state.rules.rounds - 1 and not player.every(PHYSIOTHERAPIST)
        return is_wanted * cast(PhysiotherapistRules, state.rules).physiotherapist_price

    def worth(self, state: ClinicState, player: Player) -> float:
        return _MASSAGES * (state.rules.rounds - state.round) * len(player.every(PHYSIOTHERAPIST))

    def liking(self, state: ClinicState, player: Player, team: Team) -> float:
        return UNWANTED if team.verb == Massage.word else 0

    def first_move(self, state: ClinicState, player: Player) -> Move | None:
        if isinstance(state.step, OfferingPhysiotherapist):
            return state.legal_moves()[0] if _is_time_to_hire(state) else DONE
        verb = state.verbs.get(Massage.word)
        return next(iter(verb.legal(state, player)), None) if verb else None

    def appeal(self, state: ClinicState, player: Player, figure: Figure, room: str, jobs: Sequence[Job]) -> float:
        if figure.role is not PHYSIOTHERAPIST:
            return 0
        survey = survey_of(state, player)
        teams = [team for job in jobs if job.room == room for team in survey.teams(player.people[job.patient], room)]
        return max((team.income for team in teams if team.verb == Massage.word), default=0)


def _is_time_to_hire(state: ClinicState) -> bool:
    """Massages hardly cover the salary, so it is for the final score: at the last offer that can be counted on."""
    rules = cast(PhysiotherapistRules, state.rules)
    rounds = state.rules.rounds - state.round
    gain = rules.physiotherapist_score * state.rules.popularity_price - rules.physiotherapist_price
    is_worth_it = gain + rounds * (_MASSAGES - rules.physiotherapist_salary) > 0
    is_profitable = _MASSAGES * rules.massage_fee / _USUAL_FEE > 2 * rules.physiotherapist_salary + 1
    return is_worth_it and rounds > 0 and (rounds <= (_EARLY if state.seats[1:] else 1) or is_profitable)


HABIT = PhysiotherapistHabit()
