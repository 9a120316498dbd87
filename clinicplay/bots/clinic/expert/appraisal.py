"""What a position is worth to one seat by the end of the game, in dollars."""

from collections.abc import Iterable
from functools import lru_cache
from heapq import heapify, heappop, heappush
from typing import NamedTuple, TypeVar

from clinicplay.bots.clinic.expert.aims import MISS, Aim, aim_of
from clinicplay.bots.clinic.expert.future import LEVELS, Future, Horizon
from clinicplay.bots.clinic.expert.stock import Stock, stock_of, ward_of
from clinicplay.bots.clinic.facilities import facilities_of
from clinicplay.bots.clinic.holdings import expansions_worth
from clinicplay.clinic.model.people import DOCTOR, PATIENT, WHITE, Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.tiles import LABORATORY
from clinicplay.clinic.rules.care import fee_of
from clinicplay.clinic.rules.move import Moving
from clinicplay.solvers.clinic.quick.cars import plots_of
from clinicplay.solvers.clinic.quick.dispatch import Orders
from clinicplay.solvers.clinic.quick.priorities import BASE_ROLES, priorities_of
from clinicplay.solvers.clinic.quick.roster import TRIES, Job, roster, staffed
from clinicplay.solvers.clinic.survey import TREAT, Survey, survey_of
from clinicplay.solvers.highs import LinearProgram

Choice = TypeVar("Choice")

_FEW_TRIES = 6
# Hunches, tuned on seeds below 1000.
_TREATMENTS = 3.2
"""In a round."""
_USUAL_WALK = 2
_CROSSINGS = 1.3
"""Walks of staff from one room to another, in a round."""
_STAFF_WALK = 0.6
_KERB = 0.3
_NO_BED = 0.7
"""Of a patient's fee, what is at risk while the clinic has no bed for it."""
_SLACK = 0.01
"""For the rounding of values."""


class Appraisal(NamedTuple):
    """A sum that is known, and a programme's value that is worked out only if it is needed."""

    known: float
    programme: LinearProgram
    point: tuple[float, ...]

    @property
    def value(self) -> float:
        return round(self.known + self.programme.value(self.point), 2)

    @property
    def ceiling(self) -> float:
        return self.known + self.programme.ceiling(self.point) + _SLACK


def best_of(choices: Iterable[tuple[Choice, Appraisal]], floor: float) -> tuple[Choice, float] | None:
    """The first of the best choices, if it is worth more than `floor`. Those that can't be the best aren't solved."""
    entries = list(choices)
    hopes = [(-appraisal.ceiling, index) for index, (_, appraisal) in enumerate(entries)]
    heapify(hopes)
    best = floor, 1
    while hopes and -hopes[0][0] >= best[0]:
        index = heappop(hopes)[1]
        ceiling = entries[index][1].ceiling
        if hopes and ceiling < -hopes[0][0]:
            heappush(hopes, (-ceiling, index))
        elif ceiling >= best[0]:
            best = max(best, (entries[index][1].value, -index))
    return None if best[1] > 0 else (entries[-best[1]][0], best[0])


class Prospects:
    """Of one seat's clinic. What is left of an action that is under way counts for nothing."""

    def __init__(self, state: ClinicState, player: Player) -> None:
        self.state, self.player, self.survey = state, player, survey_of(state, player)
        rules, facilities, self.aim = state.rules, facilities_of(self.survey), aim_of(state)
        self.stock = stock_of(state, player, self.survey) | self.aim.stock(state, player)
        self.rounds = rules.rounds - max(1, state.round) + 1
        table = rules, state.table_size, len(state.seats) > 1, state.services
        self.programme = _programme(Horizon(*table, self.rounds, facilities.queue_points), self.aim)
        self._time_price = rules.popularity_price / rules.time_per_penalty
        self._running = _running(self.survey, self._time_price * self.aim.haste)
        points = player.popularity + facilities.score - MISS * self.aim.lag(state, player)
        self.known = rules.popularity_price * points - self._time_price * player.time
        self.known += _KERB * plots_of(player.layout).kerbs * (self.rounds > 1)
        self.known += expansions_worth(state, player, self.survey)
        # The programme would build a sliver of a ward for one patient.
        bedless = [f for f in player.every(PATIENT) if not facilities.beds[ward_of(state, player, f)]]
        self.known -= _NO_BED * sum(fee_of(state, patient) for patient in bedless) * (self.rounds > 1)
        if wanted := self.aim.savings(state):
            # Money that is put by is as good as income, up to the amount that must be left.
            self.known += min(wanted, self.stock["money"]) - wanted

    def appraisal(self) -> Appraisal:
        if self.rounds == 1 and not self.stock["actions"] and not self.state.goal:
            return self.under(Orders(tries=TRIES), self.player.people)[1]
        known = self.known + self.rounds * self._running + self._added_by_expansions()
        return Appraisal(known, self.programme, self.programme.point(self.stock))

    def _added_by_expansions(self) -> float:
        """To this round's roster. The programme knows only the base game's treatments."""
        if not self.state.expansions:
            return 0
        people, priorities = self.player.people, priorities_of(self.state, self.player)
        jobs = roster(self.survey, people, priorities, _FEW_TRIES)
        if all(job.team.verb == TREAT and not job.team.stand_in for job in jobs):
            return 0
        plain = roster(
            self.survey, [f for f in people if f.role in BASE_ROLES], priorities._replace(clinic=None), _FEW_TRIES
        )
        return max(0, sum(job.worth for job in jobs) - sum(job.worth for job in plain))

    def under(self, orders: Orders, people: list[Figure]) -> tuple[Orders, Appraisal]:
        """With this round's care settled. The orders come back naming every patient who is left waiting."""
        state, survey, priorities = self.state, self.survey, priorities_of(self.state, self.player)
        counts_steps = self.aim.haste > 1 or self.rounds == 1
        jobs = roster(survey, orders.applied_to(people), priorities, orders.tries, walks=counts_steps)
        stock, worth = self.stock | {"treatments": 0}, 0.0
        for job in jobs:
            patient = people[job.patient]
            stock["income"] += job.team.income
            worth += priorities.liking(job.team) + (patient.role is not PATIENT) * priorities.urgency(patient)
            if patient.role is PATIENT:
                stock["treated", patient.level] = stock.get(("treated", patient.level), 0) + 1
                stock["patients", ward_of(state, self.player, patient), patient.level] -= 1
                if job.team.treatment.patient_stays:
                    key = "patients", ward_of(state, self.player, patient), max(WHITE, patient.level - 2)
                    stock[key] = stock.get(key, 0) + 1
        for level in LEVELS:
            stock["students", level] = sum(people[index].level == level for index in orders.students)
        stock["walked"] = walked = self._walked(orders, people, jobs)
        worth -= self._time_price * max(0, walked - stock["relief"]) * (state.phase != "Patient Care")
        treated = {job.patient for job in jobs}
        waiting = frozenset(index for index, f in enumerate(people) if f.role is PATIENT and index not in treated)
        return orders._replace(waiting=waiting), self._settled(stock, worth)

    def _walked(self, orders: Orders, people: list[Figure], jobs: list[Job]) -> float:
        """The Time of this Move. Staff who seem to be outside may only have had their places left out."""
        survey, step = self.survey, self.state.step
        if self.state.phase == "Patient Care":
            return 0
        time: float = sum(survey.time(people[job.patient], job.room) for job in jobs) + _USUAL_WALK * len(
            orders.students
        )
        if self.aim.haste == 1:
            return time + _STAFF_WALK * sum(len(job.team.staff) for job in jobs if not people[job.patient].moves)
        posts = staffed(survey, orders.applied_to(people), jobs)
        for index, figure in enumerate(people):
            if figure.role.is_staff:
                rooms = [posts[index]] if index in posts else survey.stays(figure)
                time += min((survey.time(figure, room) for room in rooms), default=0)
        return time + (step.walked if isinstance(step, Moving) and step.seat == self.player.seat else 0)

    def without_care(self) -> Appraisal:
        """Once Patient Care is over."""
        people = [figure._replace(busy=True) for figure in self.player.people]
        labs = self.player.layout.spaces_with(LABORATORY)
        students = frozenset(index for index, f in enumerate(people) if f.role is DOCTOR and f.place in labs)
        return self.under(Orders(students=students), people)[1]

    def _settled(self, stock: Stock, worth: float) -> Appraisal:
        known = self.known + (self.rounds - 1) * self._running + worth
        return Appraisal(known, self.programme, self.programme.point(stock))


def appraised(state: ClinicState, seat: str) -> Appraisal:
    return Prospects(state, state.players[seat]).appraisal()


@lru_cache(maxsize=128)
def _programme(horizon: Horizon, aim: Aim) -> LinearProgram:
    future = Future(horizon)
    misses = future.programme.total(list(aim.shortfalls(future)))
    future.programme.maximise(future.programme.total(future.worth) - MISS * horizon.rules.popularity_price * misses)
    return future.programme


@lru_cache(maxsize=4096)
def _running(survey: Survey, time_price: float) -> float:
    """What the programme can't see of a layout, for each round: the bonuses of its rooms, and the walks between."""
    facilities = facilities_of(survey)
    margins = sorted((bonus - time_price * (walk - _USUAL_WALK) for bonus, walk in facilities.bonuses), reverse=True)
    used = sum(margin * min(0.85, max(0.15, 0.3 + 0.5 * (_TREATMENTS - bed))) for bed, margin in enumerate(margins))
    crossings = _CROSSINGS * (facilities.spread - _USUAL_WALK) if len(facilities.bonuses) > 2 else 0
    return used + facilities.extras + time_price * (facilities.relief - crossings)
