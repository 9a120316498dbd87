"""What a position is worth to one seat by the end of the game, in dollars."""

from functools import lru_cache
from itertools import combinations_with_replacement
from typing import Any

from clinicplay.bots.clinic.expert.additions import MISS, ROLES, Assistance, additions_of, has_other_care, nurses_needed
from clinicplay.bots.clinic.expert.aims import Aim, aim_of
from clinicplay.bots.clinic.expert.future import LEVELS, PLENTY, Future, Horizon, Stock
from clinicplay.bots.clinic.expert.hunches import USUAL_WALK, running, worth_of_layout, worth_of_people
from clinicplay.bots.clinic.expert.offers import left_to_rivals
from clinicplay.bots.clinic.expert.ranking import Appraisal
from clinicplay.bots.clinic.expert.stock import stock_of, ward_of, with_actions
from clinicplay.bots.clinic.expert.weights import weights_of
from clinicplay.bots.clinic.facilities import Facilities, facilities_of
from clinicplay.bots.clinic.holdings import expansions_worth
from clinicplay.clinic.model.grid import OUTSIDE
from clinicplay.clinic.model.people import DOCTOR, ORDERLY, PATIENT, WHITE, Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ACTIONS, ClinicState
from clinicplay.clinic.model.tiles import LABORATORY, OPERATING_ROOM, SUPPLY_ROOM
from clinicplay.clinic.rules.move import Moving
from clinicplay.clinic.settings.base import ANY
from clinicplay.solvers.clinic.quick.dispatch import Orders
from clinicplay.solvers.clinic.quick.priorities import BASE_ROLES, Priorities, priorities_of
from clinicplay.solvers.clinic.quick.roster import TRIES, Job, roster, staffed
from clinicplay.solvers.clinic.survey import TREAT, Table, Team, survey_of
from clinicplay.solvers.highs import LinearProgram

_FEW_TRIES = 6
_STAFF_WALK = 0.6
_COUNTED = (*BASE_ROLES, *ROLES)


class Prospects:
    """Of one seat's clinic. What is left of an action that is under way counts for nothing."""

    def __init__(self, state: ClinicState, player: Player) -> None:
        self.state, self.player, self.survey = state, player, (survey := survey_of(state, player))
        rules, facilities, self.aim = state.rules, facilities_of(survey), aim_of(state)
        self.weights, self.additions = weights_of(state), additions_of(state, player, survey)
        self.rounds, self._needs = rules.rounds - max(1, state.round) + 1, nurses_needed(state, self.additions)
        self.stock = stock = stock_of(state, player, survey)
        stock |= self.aim.stock(state, player)
        for addition in self.additions:
            stock |= addition.stock(state, player, int(stock["actions"]))
        table = survey.table, self.weights, state.table_size, len(state.seats) > 1, state.services
        shape = tuple(state.queues), self.rounds, self._needs, self.additions
        self.program = _program(self.aim, *table, *shape)
        self._has_care_ended = False
        self._time_price = rules.popularity_price / rules.time_per_penalty
        self._running = running(
            survey, self._time_price * self.aim.haste, self.weights, self.rounds, Assistance() in self.additions
        )
        points = player.popularity + facilities.score - MISS * self.aim.lag(state, player)
        self.known = rules.popularity_price * points - self._time_price * player.time
        self.known += expansions_worth(state, player, survey, _COUNTED)
        if self.rounds > 1:
            self.known += self._for_later_rounds(facilities)
        if wanted := self.aim.savings(state):
            # Money that is put by is as good as income, up to the amount that must be left.
            self.known += min(wanted, stock["money"]) - wanted

    def _for_later_rounds(self, facilities: Facilities) -> float:
        """What the program can't see."""
        state, player, weights = self.state, self.player, self.weights
        worth = worth_of_layout(self.survey, weights, self.rounds - 1)
        # It would build a sliver of a ward for one patient.
        for service in state.services:
            for level in () if facilities.beds[service] else LEVELS:
                bedless = self.stock.get(("patients", service, level), 0)
                worth -= weights.no_bed * state.rules.patient_fees[level - 1] * bedless
        return worth - left_to_rivals(state, player) if state.seats[1:] else worth

    def appraisal(
        self, actions: tuple[str, ...] = (), may_build_wards: bool = False, changes: Stock | None = None
    ) -> Appraisal:
        """If the round's other `actions` are not named, they may be split.

        Slivers of wards would put off whole ones, and cars may be in their way, so none are built in this round.
        """
        if self.rounds == 1 and not self.stock["actions"] and not self.state.goal:
            return self.under(Orders(tries=TRIES), self.player.people)[1]
        known = self.known + self.rounds * self._running + self._added_by_expansions()
        known += (self.rounds > 1) * worth_of_people(self.player, self.weights)
        known -= self._time_price * self._walks_of_hires()
        stock = with_actions(
            self.stock | changes if changes else self.stock, self.state, self.player, self._needs, actions
        )
        stock["wards to build"] = PLENTY * (may_build_wards and "build" in actions)
        return Appraisal(known, self.program, self.program.point(stock))

    def _walks_of_hires(self) -> float:
        """The Time that staff who are outside will take to come in, as the program charges for later hires."""
        layout, people = self.player.layout, self.player.people
        new = [f for f in people if f.place == OUTSIDE and f.role.is_staff]
        orderlies = [figure for figure in new if figure.role is ORDERLY]
        time = self.weights.hire_walk * (len(new) - len(orderlies))
        if orderlies:
            rooms = set(layout.spaces_with(SUPPLY_ROOM)).difference(f.place for f in people if f.role is ORDERLY)
            time += sum(sorted(self.survey.time(orderlies[0], room) for room in rooms)[: len(orderlies)])
        return time

    def rounds_of_actions(self) -> list[tuple[str, ...]]:
        """Each set of actions that the rest of the round could have."""
        taken, most = self.player.actions, self.state.rules.same_action_limit
        sets = combinations_with_replacement(ACTIONS, int(self.stock["actions"]))
        return [each for each in sets if all((*taken, *each).count(action) <= most for action in each)]

    def _added_by_expansions(self) -> float:
        """To this round's roster. The program knows only the treatments of the base game and the additions."""
        if not has_other_care(self.state.expansions):
            return 0
        people, priorities = self.player.people, priorities_of(self.state, self.player)
        jobs = roster(self.survey, people, priorities, _FEW_TRIES)
        known = {TREAT, *(addition.verb for addition in self.additions)}
        if all(job.team.verb in known and all(role in _COUNTED for role, _ in job.team.staff) for job in jobs):
            return 0
        jobs = [job for job in jobs if people[job.patient].role not in ROLES]
        plain = roster(
            self.survey, [f for f in people if f.role in BASE_ROLES], priorities._replace(clinic=None), _FEW_TRIES
        )
        return max(0, sum(job.worth for job in jobs) - sum(job.worth for job in plain))

    def under(self, orders: Orders, people: list[Figure]) -> tuple[Orders, Appraisal]:
        """With this round's care settled. The orders come back naming every patient who is left waiting."""
        state, priorities = self.state, priorities_of(self.state, self.player)
        counts_steps = self.aim.haste > 1 or self.rounds == 1
        jobs = roster(self.survey, orders.applied_to(people), priorities, orders.tries, walks=counts_steps)
        stock, worth = self.stock | {"treatments": 0}, 0.0
        for job in jobs:
            worth += self._treat(stock, people[job.patient], job.team, priorities)
        for onlooker in {f.role for f in people if f.role in self.survey.table.onlookers}:
            rooms = [job.room for job in jobs if people[job.patient].role is onlooker] or [job.room for job in jobs]
            bonuses = [
                sum(dict(job.team.watched).get(onlooker, 0) for job in jobs if job.room == room) for room in rooms
            ]
            stock["income"] += max(bonuses, default=0)
        used = {*self.player.treated_in, *(job.room for job in jobs)}
        theatres = sum(self.player.layout.tiles[room] == OPERATING_ROOM for room in used)
        stock["income"] -= theatres * state.rules.operating_room_upkeep
        for level in LEVELS:
            stock["students", level] = sum([people[index].level == level for index in orders.students])
        treated = {job.patient for job in jobs}
        self._place_the_idle(
            stock, [f for i, f in enumerate(people) if i not in treated and i not in orders.students], jobs
        )
        stock["walked"] = walked = self._walked(orders, people, jobs)
        worth -= self._time_price * max(0, walked - stock["relief"])
        waiting = frozenset(index for index, f in enumerate(people) if may_wait(f) and index not in treated)
        known = self.known + (self.rounds - 1) * self._running + worth
        return orders._replace(waiting=waiting, jobs=tuple(jobs)), Appraisal(
            known, self.program, self.program.point(stock)
        )

    def _treat(self, stock: Stock, patient: Figure, team: Team, priorities: Priorities) -> float:
        """Change the stock for a treatment, and return what it is worth besides."""
        stock["income"] += team.income
        if patient.role is PATIENT:
            ward = ward_of(self.state, self.player, patient)
            stock["treated", patient.level] = stock.get(("treated", patient.level), 0) + 1
            stock["patients", ward, patient.level] -= 1
            if self.player.is_inside(patient):
                stock["bedded", ward] -= 1
            if team.treatment.patient_stays:
                key = "patients", ward, max(WHITE, patient.level - 2)
                stock[key] = stock.get(key, 0) + 1
        for addition in self.additions:
            if addition.verb == team.verb:
                addition.treated(stock, team)
                return 0
        return priorities.liking(team) + (0 if patient.role in _COUNTED else priorities.urgency(patient))

    def _place_the_idle(self, stock: Stock, others: list[Figure], jobs: list[Job]) -> None:
        are_placed, tiles = all(figure.moves == ANY for figure in others), self.player.layout.tiles
        if are_placed:
            stock["orderlies at work"] = sum([f.role is ORDERLY and tiles.get(f.place) != SUPPLY_ROOM for f in others])
        else:
            stock["orderlies at work"] = sum([job.team.orderlies for job in jobs])
        if not self.additions:
            return
        for sort in () if are_placed else (sort for job in jobs for sort in job.team.staff):
            if (busy := next((f for f in others if (f.role, f.level) == sort), None)) is not None:
                others.remove(busy)
        for addition in self.additions:
            addition.settled(stock, others, are_placed, self._has_care_ended)

    def _walked(self, orders: Orders, people: list[Figure], jobs: list[Job]) -> float:
        """The Time of this Move. Staff who seem to be outside may only have had their places left out."""
        survey, step = self.survey, self.state.step
        if all(figure.moves == ANY for figure in people):
            return 0
        time: float = sum(survey.time(people[job.patient], job.room) for job in jobs) + USUAL_WALK * len(
            orders.students
        )
        if self.aim.haste == 1 and self.state.phase != "Actions":
            return time + _STAFF_WALK * sum(len(job.team.staff) for job in jobs if not people[job.patient].moves)
        posts = staffed(survey, orders.applied_to(people), jobs)
        for index, figure in enumerate(people):
            if figure.role.is_staff:
                is_new = figure.role is ORDERLY and not self.player.is_inside(figure)
                kept = {f.place for f in people if f.role is ORDERLY} if is_new else ()
                rooms = [posts[index]] if index in posts else survey.stays(figure)
                time += min((survey.time(figure, room) for room in rooms if room not in kept), default=0)
        return time + (step.walked if isinstance(step, Moving) and step.seat == self.player.seat else 0)

    def without_care(self) -> Appraisal:
        """Once Patient Care is over, and the expansions' hooks for its end have been played."""
        self._has_care_ended = True
        people = [figure._replace(busy=True, moves=ANY) for figure in self.player.people]
        labs = self.player.layout.spaces_with(LABORATORY)
        students = frozenset(index for index, f in enumerate(people) if f.role is DOCTOR and f.place in labs)
        return self.under(Orders(students=students), people)[1]


def may_wait(figure: Figure) -> bool:
    """Whether the program knows what comes of leaving this patient untreated."""
    return figure.role.is_patient and figure.role in _COUNTED


def appraised(state: ClinicState, seat: str) -> Appraisal:
    return Prospects(state, state.players[seat]).appraisal()


@lru_cache(maxsize=256)
def _program(aim: Aim, table: Table, *shape: Any) -> LinearProgram:
    """Equal rule sets share a table, which is far quicker to look up than they are."""
    return _program_of(Horizon(table.state.rules, *shape), aim)


@lru_cache(maxsize=256)
def _program_of(horizon: Horizon, aim: Aim) -> LinearProgram:
    future = Future(horizon)
    misses = future.program.total(list(aim.shortfalls(future)))
    future.program.maximise(future.program.total(future.worth) - MISS * future.price * misses)
    return future.program
