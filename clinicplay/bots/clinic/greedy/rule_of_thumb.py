"""What a clinic is worth by rule of thumb, in dollars of income: this round's roster, and a guess at the rest."""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from clinicplay.bots.clinic.facilities import facilities_of
from clinicplay.bots.clinic.holdings import expansions_worth
from clinicplay.clinic.model.people import DOCTOR, NURSE, ORDERLY, PATIENT, RED, WHITE, Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.tiles import SUPPLY_ROOM
from clinicplay.solvers.clinic.quick.habits import habits_of
from clinicplay.solvers.clinic.quick.priorities import BASE_ROLES, Priorities, priorities_of
from clinicplay.solvers.clinic.quick.roster import roster
from clinicplay.solvers.clinic.survey import Survey, survey_of

People = tuple[Figure, ...]

# Hunches, tuned in games between two greedy bots.
_SHARPNESS = 4
"""How nearly the scarcest of doctors, beds, patients and parking limits the treatments of a round."""
_ADMITS_A_ROUND = 1.3
_QUEUE_SHARE = 1.6
_NURSE_UPLIFT = 0.9
"""Of the gap between a white and an orange patient's fee, what a clinic with plenty of nurses gets."""
_KEPT_PATIENT = 0.4
_CAR_LEFT = 3
_TRIAGE_USED = 0.9
_DOLLAR_SHORT = 6
_FLOAT = 10
"""With less than this left after Expenses, next round's actions go short."""
_DOLLAR_TIGHT = 1.0


class RuleOfThumb:
    def __init__(self, state: ClinicState, player: Player, doctors_to_come: float = 0) -> None:
        self.survey = survey_of(state, player)
        self.staff = tuple([_anywhere(figure) for figure in player.people if figure.role.is_staff])
        self.patients = tuple([figure for figure in player.people if not figure.role.is_staff])
        self._money, self._priorities = player.money, priorities_of(state, player)
        self._horizon = _Horizon(state.rules.rounds - state.round, len(state.seats), doctors_to_come)
        self.now = self.worth(self.survey, self.staff, self.patients)

    def worth(self, survey: Survey, staff: People, patients: People, spent: int = 0) -> float:
        """Of the clinic with these facilities and people, once this much is spent to get them."""
        rounds_after = self._horizon.rounds_after
        later, expenses = _later(survey, staff, self._horizon)
        # Most builds change no bed, and so no roster.
        is_new = survey is not self.survey and (self._priorities.clinic or _beds(survey) != _beds(self.survey))
        wards, carers = survey if is_new else self.survey, staff if self._priorities.clinic else _carers(staff)
        now, income = _this_round(wards, carers, patients, self._priorities, rounds_after > 0) if patients else (0, 0)
        cash = self._money - spent + income - expenses
        # Savings score nothing, so in the last round they are free to spend.
        outlay = (spent + _DOLLAR_TIGHT * max(0, _FLOAT - cash)) * (rounds_after > 0)
        return now + later - expenses - outlay + _DOLLAR_SHORT * min(0, cash)


def worth_of(state: ClinicState, seat: str) -> float:
    """For comparing positions that may differ in anything."""
    player, rules = state.players[seat], state.rules
    if state.to_move is None:
        return player.popularity * rules.popularity_price
    estimate = RuleOfThumb(state, player)
    cash = player.money if state.round < rules.rounds else player.income
    tracks = cash + rules.popularity_price * (player.popularity - player.time / rules.time_per_penalty)
    tracks += sum(habit.rough_worth(state, player) for habit in habits_of(state.expansions))
    return estimate.now + tracks + expansions_worth(state, player, estimate.survey)


@lru_cache(maxsize=1024)
def _anywhere(figure: Figure) -> Figure:
    """Where staff stand is left out, so that more clinics look alike."""
    return Figure(figure.role, level=figure.level)


@lru_cache(maxsize=4096)
def _beds(survey: Survey) -> Hashable:
    facilities = facilities_of(survey)
    return frozenset((+facilities.beds).items()), facilities.bonuses


@lru_cache(maxsize=1024)
def _carers(staff: People) -> People:
    """Those who give the base game's treatments, in one order, so that more clinics look alike."""
    return tuple(sorted([figure for figure in staff if figure.role is not ORDERLY], key=lambda figure: figure.level))


@lru_cache(maxsize=8192)
def _this_round(
    survey: Survey, staff: People, patients: People, priorities: Priorities, has_next: bool
) -> tuple[float, int]:
    """Its worth, with what is to be hoped of the patients left waiting; and its income."""
    jobs = roster(survey, patients + staff, priorities)
    worth, treated = sum([job.worth for job in jobs]), {job.patient for job in jobs}
    spare = sum([figure.role is DOCTOR for figure in staff]) - 1
    for index, patient in enumerate(patients):
        if patient.role is not PATIENT:
            continue
        worth -= priorities.urgency(patient)
        if index not in treated and has_next:
            can_wait = spare > 0 and patient.level < RED - 1 and survey.stays(patient)
            worth += _KEPT_PATIENT * survey.state.rules.patient_fees[patient.level - 1] if can_wait else -_CAR_LEFT
            spare -= 1
    return worth, sum([job.team.income for job in jobs])


class _Horizon(NamedTuple):
    rounds_after: int
    seats: int
    doctors_to_come: float


@lru_cache(maxsize=8192)
def _later(survey: Survey, staff: People, horizon: _Horizon) -> tuple[float, int]:
    """The worth of the rounds to come with final scoring, and this round's expenses."""
    facilities, rules, rounds_after = facilities_of(survey), survey.state.rules, horizon.rounds_after
    roles = [figure.role for figure in staff]
    doctors, nurses = roles.count(DOCTOR), roles.count(NURSE)
    limits = (
        doctors + horizon.doctors_to_come,
        len(facilities.bonuses),
        facilities.queue_points * _ADMITS_A_ROUND,
        len(facilities.beds) * rules.actions_per_round * min(1.0, _QUEUE_SHARE / horizon.seats),
        facilities.parking - len(staff),
    )
    treated = sum([max(0.1, limit) ** -_SHARPNESS for limit in limits]) ** (-1 / _SHARPNESS)
    margin = sum([bonus - walk for bonus, walk in facilities.bonuses]) / max(1, len(facilities.bonuses))
    uplift = (rules.patient_fees[2] - rules.patient_fees[0]) * _NURSE_UPLIFT * nurses / (nurses + treated)
    wages, later_wages, score = _payroll(survey.table.state, staff, rounds_after > 0)
    orderlies = ORDERLY in roles and min(roles.count(ORDERLY), len(survey.layout.spaces_with(SUPPLY_ROOM)))
    upkeep = max(0, facilities.upkeep - orderlies * rules.orderly_discount)
    each_round = treated * (max(0, rules.patient_fees[0] + margin) + uplift) - later_wages - upkeep
    at_the_end = (facilities.score + score) * rules.popularity_price
    from_now_on = (_TRIAGE_USED * facilities.relief + facilities.extras) * (rounds_after + 1)
    return rounds_after * each_round + from_now_on + at_the_end, wages + upkeep


@lru_cache(maxsize=4096)
def _payroll(state: ClinicState, staff: People, has_next: bool) -> tuple[int, int, int]:
    """Of the base game's staff: their wages now and once the doctors are white, and what they will score."""
    player, now = state.players[state.seats[0]], [figure for figure in staff if figure.role in BASE_ROLES]
    later = [figure._replace(level=min(figure.level, WHITE)) for figure in now] if has_next else now
    wages, later_wages = ([f.role.salary(state, player, f) for f in group] for group in (now, later))
    scores = [figure.role.score(state, player, figure) for figure in later]
    first, second, third = (sum(line[1] for line in lines if line) for lines in (wages, later_wages, scores))
    return first, second, third
