"""What a player's pieces from expansions are worth until the end of the game, in dollars."""

from collections import Counter
from collections.abc import Collection

from clinicplay.clinic.model.expansion import Expansion
from clinicplay.clinic.model.people import PATIENT, WHITE, Figure, Role
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.expenses import total
from clinicplay.core.watched import is_ours
from clinicplay.solvers.clinic.quick.habits import habits_of
from clinicplay.solvers.clinic.quick.priorities import BASE_ROLES, priorities_of
from clinicplay.solvers.clinic.quick.trials import promised
from clinicplay.solvers.clinic.survey import TREAT, Survey

_AGAIN = 0.5
"""How likely a treatment that could be given in a later round is to be given."""


def expansions_worth(
    state: ClinicState, player: Player, survey: Survey, counted: Collection[Role] = BASE_ROLES
) -> float:
    """Were none of the expansions' patients treated. Figures of the roles that are `counted` already are left out."""
    if not state.expansions:
        return 0
    price, rounds = state.rules.popularity_price, state.rules.rounds - state.round + 1
    worth = price * promised(state, player) + sum([habit.worth(state, player) for habit in habits_of(state.expansions)])
    for figure in player.people:
        if figure.role not in counted and figure.role.is_staff:
            worth += price * (figure.role.score(state, player, figure) or ("", 0))[1]
            worth -= rounds * (figure.role.salary(state, player, figure) or ("", 0))[1]
        elif figure.role not in counted:
            worth -= priorities_of(state, player).urgency(figure)
    for expansion in state.expansions.using[Expansion.score_lines]:
        # What an empty clinic would score is counted with its facilities.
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
