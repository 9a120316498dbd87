"""Build, Hire and Admit Patients: what each move would add to the estimate, best first."""

from collections.abc import Callable

from clinicplay.bots.clinic.candidates import fetches, hubs_for_sale, open_ways, taking
from clinicplay.bots.clinic.greedy.rule_of_thumb import RuleOfThumb, worth_of
from clinicplay.bots.clinic.projects import extended, plain_projects
from clinicplay.clinic.model.grid import PRE_ADMISSIONS
from clinicplay.clinic.model.people import PATIENT, Figure, figures_by_name
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.admit import Admitting
from clinicplay.clinic.rules.build import Building, bonus_builds, builds_left
from clinicplay.clinic.rules.hire import Hiring, offer
from clinicplay.core.moves import Move
from clinicplay.solvers.clinic.quick.priorities import BASE_ROLES
from clinicplay.solvers.clinic.quick.trials import Ranked, expansions_moves, gains, ranked
from clinicplay.solvers.clinic.survey import allows

_DOCTORS_TO_COME = 1.0
"""It builds for the staff that it will have. Otherwise rooms wait for doctors, and doctors for rooms."""
_POINT_WORTH = 0.5
"""Of the best admission, what a queue point is worth that goes on a shift instead."""
_SECOND_BEST = 0.6
"""How much of the runner-up's gain an action is expected to add to the best move's."""


def builds(state: ClinicState, player: Player) -> Ranked:
    found, step = _added(state), state.pending(Building)
    if builds_left(state, step) <= 0 and not bonus_builds(state, step):
        return found
    estimate, hubs = RuleOfThumb(state, player, _DOCTORS_TO_COME), hubs_for_sale(state, player)
    for project in plain_projects(estimate.survey):
        for way, cost in open_ways(state, player, project, hubs[0] if hubs else ""):
            worth = estimate.worth(extended(estimate.survey, way), estimate.staff, estimate.patients, cost)
            found.append((worth - estimate.now, Move(("build", *way[0]))))
            break
    return ranked(found)


def hires(state: ClinicState, player: Player) -> Ranked:
    # Of equal doctors, the last is the cheapest.
    offers = {
        (terms := offer(state, *move.args))[0]: (terms[1], move) for move in state.verbs["hire"].legal(state, player)
    }
    found, estimate = _added(state), RuleOfThumb(state, player) if offers else None
    for figure, (cost, move) in offers.items():
        if estimate and figure.role in BASE_ROLES:
            worth = estimate.worth(estimate.survey, (*estimate.staff, figure), estimate.patients, cost)
            found.append((worth - estimate.now, move))
        else:
            found += gains(state, [move], worth_of)
    return ranked(found)


def admissions(state: ClinicState, player: Player) -> Ranked:
    found = _added(state)
    if not state.pending(Admitting).points:
        return found
    estimate, fetched = RuleOfThumb(state, player), list[tuple[float, tuple[Move, ...]]]()
    served = [service for service in state.queues if estimate.survey.stays(Figure(PATIENT, service=service))]
    for (service, piece), line in fetches(state, served).items():
        if len(line) > 2 or not allows(state, line[0]):
            continue
        patient = figures_by_name()[piece]._replace(place=PRE_ADMISSIONS[service], service=service)
        if patient.role is not PATIENT:
            found += gains(state, line, worth_of) if len(line) == 1 else []
        elif len(line) == 1 or len(player.people_in(patient.place)) < state.rules.pre_admissions_size:
            fetched.append(
                (estimate.worth(estimate.survey, estimate.staff, (*estimate.patients, patient)) - estimate.now, line)
            )
    point = max([0.0, *(gain for gain, line in fetched if len(line) == 1)]) * _POINT_WORTH + 1
    return ranked(found + [(gain - point * (len(line) - 1), line[0]) for gain, line in fetched])


def _added(state: ClinicState) -> Ranked:
    """The moves that expansions add to a decision are tried out."""
    return gains(state, expansions_moves(state), worth_of) if state.expansions else []


def choices(state: ClinicState, player: Player) -> Ranked:
    """Each action is judged by its best two moves, as if it were this player's turn to take it."""
    found = _added(state)
    for action in state.actions_left(player):
        trial = taking(state, player, action)
        moves = RANKINGS[type(trial.step)](trial, trial.players[player.seat])
        best, second, *_ = *[max(0.0, gain) for gain, _ in moves[:2]], 0.0, 0.0
        if action == "admit":
            second = max(second, best / 2) * (trial.pending(Admitting).points - 1)
        found.append((best + second * _SECOND_BEST, Move(("choose", action))))
    return ranked([(gain, move) for gain, move in found if gain > 0 or move.verb == "choose"])


RANKINGS: dict[type, Callable[[ClinicState, Player], Ranked]] = {Building: builds, Hiring: hires, Admitting: admissions}
