"""What a roster may use up, and what its treatments are worth besides their income. Amounts are in dollars."""

from collections import Counter
from typing import NamedTuple

from clinicplay.bots.clinic.habits import habits_of
from clinicplay.clinic.model.expansion import Expansion
from clinicplay.clinic.model.people import DOCTOR, NURSE, ORDERLY, PATIENT, WHITE, Figure, Role
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.treatment import Supply
from clinicplay.clinic.rules.expenses import total
from clinicplay.core.watched import is_ours
from clinicplay.solvers.clinic.survey import TREAT, Survey, Team

BASE_ROLES = (DOCTOR, NURSE, ORDERLY, PATIENT)
_CAR_LEFT = 3
_AGAIN = 0.5
"""How likely a treatment that could be given in a later round is to be given."""


class Means(NamedTuple):
    at_stake: tuple[int, ...]
    """What an ordinary patient of each colour costs if it is left untreated this round."""
    clinic: tuple[ClinicState, Player] | None = None
    """Only if an expansion may have a say, so that equal clinics of the base game have equal means. Without it, a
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
        return sum(habit.liking(state, player, team) for habit in habits_of(state.expansions))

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


def means_of(state: ClinicState, player: Player) -> Means:
    rules = state.rules
    points = rules.patient_penalties if state.round >= rules.rounds else (0, 0, 0, rules.death_penalty)
    return Means(
        tuple([rules.popularity_price * each for each in points]), (state, player) if state.expansions else None
    )


def expansions_worth(state: ClinicState, player: Player, survey: Survey) -> float:
    """Of the expansions' figures and pieces until the end of the game, were none of their patients treated."""
    if not state.expansions:
        return 0
    price, rounds = state.rules.popularity_price, state.rules.rounds - state.round + 1
    worth, means = sum(habit.worth(state, player) for habit in habits_of(state.expansions)), means_of(state, player)
    for figure in player.people:
        if figure.role not in BASE_ROLES and figure.role.is_staff:
            worth += price * (figure.role.score(state, player, figure) or ("", 0))[1]
            worth -= rounds * (figure.role.salary(state, player, figure) or ("", 0))[1]
        elif figure.role not in BASE_ROLES:
            worth -= means.urgency(figure)
    for expansion in state.expansions.using[Expansion.score_lines]:
        # What an empty clinic would score is counted with its premises.
        lines, empty = expansion.score_lines(state, player), expansion.score_lines(survey.state, survey.player)
        worth += price * (total(lines) - total(empty))
    is_known = all(is_ours(type(expansion)) for expansion in state.expansions)
    return worth if is_known else worth + _later_treatments(state, player, survey)


def _later_treatments(state: ClinicState, player: Player, survey: Survey) -> float:
    """An expansion that has no habit may have a treatment that beats the usual one, in each round that it lasts."""
    staff, best = Counter((figure.role, figure.level) for figure in player.people), 0.0
    for room, service in player.layout.working_rooms.items():
        for team in survey.teams(Figure(PATIENT, room, WHITE, service), room):
            if team.verb != TREAT and Counter(team.staff) <= staff:
                stocks = (supply.left(state, player) for supply in team.treatment.uses)
                times = min([state.rules.rounds - state.round, *stocks])
                best = max(best, _AGAIN * times * (team.treatment.fee - state.rules.patient_fees[0]))
    return best
