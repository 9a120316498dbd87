"""What a clinic is worth by rule of thumb, in dollars of income: this round's roster, and a guess at the rest."""

from functools import lru_cache
from typing import NamedTuple

from clinicplay.bots.greedy.projects import Premises, premises_of
from clinicplay.bots.greedy.roster import Means, means_of, roster
from clinicplay.clinic.expansions.little_blue_pills import ELDER
from clinicplay.clinic.model.people import DOCTOR, NURSE, ORDERLY, PATIENT, RED, WHITE, Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.tiles import SUPPLY_ROOM, TRIAGE
from clinicplay.clinic.rules.care import fee_of
from clinicplay.clinic.settings.base import COLOURS
from clinicplay.solvers.clinic.survey import CAPSULE, Survey, survey_of

# Hunches, tuned in games between two greedy bots.
_SHARPNESS = 4
"""How nearly the scarcest of doctors, beds, patients and parking limits the treatments of a round."""
_ADMITS_A_ROUND = 1.3
_QUEUE_SHARE = 1.6
_CLOGGED = 0.45
"""How much of the Psychiatry queue is lost behind Lively Elders."""
_NURSE_UPLIFT = 0.9
"""Of the gap between a white and an orange patient's fee, what a clinic with plenty of nurses gets."""
_KEPT_PATIENT = 0.4
_KEPT_CAPSULE = 0.2
_CAR_LEFT = 3
_TRIAGE_USED = 0.9
_DOLLAR_SHORT = 6
_FLOAT = 10
"""With less than this left after Expenses, next round's actions go short."""
_DOLLAR_TIGHT = 1.0


class _Forecast(NamedTuple):
    worth: float
    income: int
    waiting: list[Figure]
    """The patients whom the roster leaves untreated."""
    capsules: list[str]
    """Those that it leaves unused."""


class Outlook:
    def __init__(self, state: ClinicState, player: Player, doctors_to_come: float = 0) -> None:
        self._doctors_to_come = doctors_to_come
        self.state, self.player, self.rules = state, player, state.rules
        self.survey = survey_of(state, player)
        self.people, self.means = tuple(player.people), means_of(state, player)
        self.rounds_after = state.rules.rounds - state.round
        self._has_elders = state.plays("little-blue-pills")
        self.price_of_cash = min(1, self.rounds_after)
        """Savings score nothing, so in the last round they are free to spend."""

    def worth(self, survey: Survey, people: tuple[Figure, ...], means: Means, spent: int = 0) -> float:
        """Of the clinic with these premises, people and means, once this much is spent to get them."""
        later, expenses = self._later(premises_of(survey), people)
        cash = self.player.money - spent + _forecast(survey, people, means).income - expenses
        crisis = _DOLLAR_SHORT * min(0, cash) + _DOLLAR_TIGHT * min(0, cash - _FLOAT) * self.price_of_cash
        return self._this_round(survey, people, means) + later - expenses - spent * self.price_of_cash + crisis

    def _this_round(self, survey: Survey, people: tuple[Figure, ...], means: Means) -> float:
        earned, _, waiting, capsules = _forecast(survey, people, means)
        spare = sum(figure.role is DOCTOR for figure in people) - 1
        for patient in waiting:
            earned += self._left_waiting(survey, patient, has_doctor=spare > 0)
            spare -= patient.role is PATIENT
        if self.rounds_after and capsules:
            earned += _KEPT_CAPSULE * max(self.rules.patient_fees[COLOURS.index(colour)] for colour in capsules)
        return earned

    def _left_waiting(self, survey: Survey, patient: Figure, has_doctor: bool) -> float:
        price, score = self.rules.popularity_price, patient.role.score(self.state, self.player, patient)
        if score is None:
            return -_CAR_LEFT
        if patient.role is ELDER or not self.rounds_after or not survey.stays(patient):
            return score[1] * price
        if patient.level == RED:
            return -self.rules.death_penalty * price
        return _KEPT_PATIENT * fee_of(self.state, patient) if has_doctor and patient.level < RED - 1 else -_CAR_LEFT

    def _later(self, premises: Premises, people: tuple[Figure, ...]) -> tuple[float, int]:
        """The worth of the rounds to come with final scoring, and this round's expenses."""
        state, player, rules = self.state, self.player, self.rules
        staff = [figure for figure in people if figure.role.is_staff]
        roles = [figure.role for figure in staff]
        doctors, nurses = roles.count(DOCTOR), roles.count(NURSE)
        queues = len(premises.services) - _CLOGGED * (self._has_elders and ELDER.service in premises.services)
        limits = (
            doctors + self._doctors_to_come,
            premises.beds,
            premises.queue_points * _ADMITS_A_ROUND,
            queues * rules.actions_per_round * min(1.0, _QUEUE_SHARE / len(state.seats)),
            premises.parking - len(staff),
        )
        treated = sum(max(0.1, limit) ** -_SHARPNESS for limit in limits) ** (-1 / _SHARPNESS)
        uplift = (rules.patient_fees[2] - rules.patient_fees[0]) * _NURSE_UPLIFT * nurses / (nurses + treated)
        settled = [figure._replace(level=WHITE) if figure.level > WHITE else figure for figure in staff]
        wages, later_wages = (sum(f.role.salary(state, player, f)[1] for f in group) for group in (staff, settled))
        at_the_end = [f.role.score(state, player, f) for f in (settled if self.rounds_after else staff)]
        score = premises.score + sum(line[1] for line in at_the_end if line)
        orderlies = min(roles.count(ORDERLY), len(player.layout.spaces_with(SUPPLY_ROOM)))
        upkeep = max(0, premises.upkeep - orderlies * rules.orderly_discount)
        each_round = treated * (premises.margin + uplift) - later_wages - upkeep
        return self.rounds_after * each_round + score * rules.popularity_price, wages + upkeep

    def time_saved_by(self, component: str) -> float:
        return _TRIAGE_USED * self.rules.triage_discount * (self.rounds_after + 1) * (component == TRIAGE)


@lru_cache(maxsize=4096)
def _forecast(survey: Survey, people: tuple[Figure, ...], means: Means) -> _Forecast:
    jobs, capsules = roster(survey, people, means), list(means.capsules)
    treated = {job.patient for job in jobs}
    for job in jobs:
        if job.team.verb == CAPSULE:
            capsules.remove(people[job.patient].colour)
    waiting = [figure for index, figure in enumerate(people) if figure.role.is_patient and index not in treated]
    return _Forecast(sum(job.worth for job in jobs), sum(job.team.income for job in jobs), waiting, capsules)
