"""The rest of one seat's game as a linear program, in dollars: what to build, hire, admit and treat in each round.

It is a relaxation. People and actions may be split, the board is reduced to counts, and draws are taken at their
average. So it is a forecast and no rule: every move that the bot makes is one that the engine allows.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from itertools import product
from typing import Protocol

from clinicplay.bots.clinic.expert.weights import Weights
from clinicplay.clinic.model.people import RED, WHITE
from clinicplay.clinic.model.state import ACTIONS
from clinicplay.clinic.settings.base import BaseRules
from clinicplay.solvers.highs import LinearProgram, Sum

Stock = dict[Hashable, float]
"""A position reduced to the quantities that the program is given."""
PLENTY = 50
MOST_DOORS = 6
LEVELS = range(WHITE, RED + 1)
Sort = tuple[str, int]
"""A patient's queue and level."""

_FLOAT = 7
"""In modules: the money that a round's actions need."""
_HARDSHIPS = ((5, 1), (2, 2))
"""Savings in modules, each with how many times over it counts to fall below them."""
_KEPT = ("nurses", "orderlies", "operating rooms", "laboratories", "supply rooms", "parking", "upkeep", "money")
_NEW = ("entrances", "gardens", "buildings")


@dataclass
class Round:
    """What the clinic has in one round, once its actions are over, and what it does with that."""

    ahead: int
    doctors: dict[int, Sum]
    patients: dict[Sort, Sum]
    beds: dict[str, Sum]
    university: dict[int, Sum]
    has: dict[str, Sum]
    bedded: dict[str, Sum]
    """The patients of each queue who took no space in pre-admissions as the round began."""
    actions: dict[str, Sum] = field(default_factory=dict)
    hired: Sum = 0
    """Doctors."""
    students: dict[int, Sum] = field(default_factory=dict)
    treated: dict[Sort, Sum] = field(default_factory=dict)
    waiting: dict[Sort, Sum] = field(default_factory=dict)
    lodged: dict[Sort, Sum] = field(default_factory=dict)
    """Those of the waiting who stay in an expansion's module."""
    spared: dict[Sort, Sum] = field(default_factory=dict)
    """Those of the waiting who don't worsen."""
    spent: list[Sum] = field(default_factory=list)
    income: list[Sum] = field(default_factory=list)
    balances: dict[Hashable, list[Sum]] = field(default_factory=lambda: defaultdict(list))
    """For each thing that the round has only so much of, what it has and, negated, what is taken."""

    def give(self, thing: Hashable, amount: Sum) -> None:
        self.balances[thing].append(amount)

    def take(self, thing: Hashable, amount: Sum) -> None:
        self.balances[thing].append(-amount)


class Planned(Protocol):
    """What an expansion adds to each round of the program."""

    def plan(self, future: "Future", round: Round) -> None: ...


@dataclass(frozen=True)
class Horizon:
    """All that shapes a program. The rest of a position is given to it with each question."""

    rules: BaseRules
    weights: Weights
    table_size: int
    has_rivals: bool
    services: tuple[str, ...]
    queues: tuple[str, ...]
    """The patients of a queue that is no service may take any bed."""
    rounds: int
    """This one included."""
    nurses_needed: tuple[int, ...]
    """For each number of levels between a doctor and a patient."""
    additions: tuple[Planned, ...]


class Future:
    def __init__(self, horizon: Horizon) -> None:
        self.horizon, self.rules, self.weights = horizon, horizon.rules, horizon.weights
        self.program = program = LinearProgram()
        self.rounds: list[Round] = []
        self.used: dict[Hashable, list[Sum]] = defaultdict(list)
        """What the whole future takes of each thing that can run out."""
        self.worth: list[Sum] = []
        self.price = self.rules.popularity_price
        self.sorts = list(product(horizon.queues, LEVELS))
        self._time_price = self.price / self.rules.time_per_penalty
        given = program.given
        round = Round(
            0,
            {level: given("doctors", level) for level in LEVELS},
            {sort: given("patients", *sort) for sort in self.sorts},
            {service: given("beds", service) for service in horizon.services},
            {level: given("university", level) for level in LEVELS},
            {name: given(name) for name in _KEPT} | dict.fromkeys(_NEW, 0),
            {queue: given("bedded", queue) for queue in horizon.queues},
        )
        for left in reversed(range(horizon.rounds)):
            self.rounds.append(round)
            self.rounds_left = left
            for step in (self._choose, self._build, self._hire, self._admit, self._care):
                step(round)
            for addition in horizon.additions:
                addition.plan(self, round)
            self._pay(round)
            for amounts in round.balances.values():
                program.at_most(0, program.total(amounts))
            round = self._admin(round) if left else round
        self._score(round)
        for thing, amounts in self.used.items():
            program.at_most(program.total(amounts), given("left", thing))

    def now(self, later: Sum, *name: Hashable) -> Sum:
        """A quantity that is given for this round, and known for the later ones."""
        return later if self.rounds[1:] else self.program.given(*name)

    def counted_on(self, fees: Sum) -> Sum:
        return self.weights.certainty * fees if self.rounds[1:] else fees

    def of_level(self, amounts: dict[Sort, Sum], level: int) -> Sum:
        return self.program.total(amounts.get((queue, level), 0) for queue in self.horizon.queues)

    def _of_queue(self, amounts: dict[Sort, Sum], queue: str) -> Sum:
        return self.program.total(amounts.get((queue, level), 0) for level in LEVELS)

    def _choose(self, round: Round) -> None:
        program, rules = self.program, self.rules
        usual = min(rules.same_action_limit, min(0.33, self.weights.usual_share) * rules.actions_per_round)
        for action in ACTIONS:
            if round.ahead:
                least = usual if self.rounds_left else 0
                amount = least + program.amount(rules.same_action_limit - least)
            else:
                amount = program.given("must", action) + program.up_to("may", action)
            round.actions[action] = amount
            round.take("actions", amount)
        round.give("actions", self.now(rules.actions_per_round, "actions"))

    def _build(self, round: Round) -> None:
        """A wing is a hub, a treatment room and a supply room: in a building of its own, or upstairs."""
        program, rules, weights, has = self.program, self.rules, self.weights, round.has
        apart, upstairs, rooms, theatres, labs, entrances, gardens, lots = (program.amount() for _ in range(8))
        builds = 2 * (apart + upstairs) + rooms + theatres + labs + entrances + gardens + lots
        if not round.ahead:
            program.at_most(apart + upstairs + rooms + theatres, program.given("wards to build"))
        program.at_most(builds, rules.builds_per_action * round.actions["build"])
        wards = apart + upstairs + rooms
        beds = {service: program.amount() for service in round.beds}
        held = min(rules.treatment_room_capacity[:2])
        program.at_most(program.total(beds.values()), held * wards + theatres)
        for service, added in beds.items():
            round.beds[service] = round.beds[service] + added
            self.used[service].append(added)
            program.at_most(added, held * (apart + upstairs + program.given("sites", service)))
        for thing, amount in [("supply rooms", wards), ("operating rooms", theatres), ("laboratories", labs)]:
            has[thing] = has[thing] + amount
            self.used[thing].append(amount)
        self.used["plots"].append(apart)
        self.used["sites by hubs"].append(rooms + theatres)
        self.used["ground"].append(2 * apart + rooms + gardens + lots)
        self.used["entrances"].append(entrances)
        self.used["gardens"].append(gardens)
        modules = 3 * (apart + upstairs) + 2 * rooms + theatres + labs
        has["upkeep"] = has["upkeep"] + rules.module_upkeep * modules + rules.garden_upkeep * gardens
        lost = weights.kerbs_of_a_building * apart + 2 * (rooms + theatres) + entrances
        has["parking"] = has["parking"] + rules.parking_slots * lots - lost
        for thing, amount in zip(_NEW, (entrances, gardens, apart), strict=True):
            has[thing] = has[thing] + amount
        self.worth.append(self.price * (rules.building_score * apart + rules.room_score_per_floor * upstairs))
        self.worth.append(-weights.wing_walks * self._time_price * (self.rounds_left + 1) * (apart + upstairs + labs))
        storeys = apart + 4 * upstairs + rooms + labs
        small = rules.entrance_price * entrances + rules.garden_price * gardens + rules.parking_price * lots
        round.spent.append(rules.module_price * modules + rules.module_price_per_floor * storeys + small)

    def _hire(self, round: Round) -> None:
        program, rules, size, actions = self.program, self.rules, self.horizon.table_size, round.actions["hire"]
        doctors = {
            level: program.least_of(round.university[level]) if round.ahead else program.up_to("for hire", level)
            for level in LEVELS
        }
        offered = rules.nurses_on_offer[size - 1] ** 0.6
        nurses = program.amount(offered) if round.ahead else program.up_to("nurses on offer")
        orderlies = program.amount()
        round.hired = hired = program.total(doctors.values())
        round.give("doctors to hire", rules.doctors_per_hire * actions - hired)
        program.at_most(nurses + orderlies, rules.helpers_per_hire * actions)
        self.used["orderlies"].append(orderlies)
        for level, amount in doctors.items():
            round.doctors[level] = round.doctors[level] + amount
            round.university[level] = round.university[level] - amount
        round.has["nurses"] = round.has["nurses"] + nurses
        round.has["orderlies"] = round.has["orderlies"] + orderlies
        self.worth.append(-self.weights.staff_walk * self._time_price * (hired + nurses + orderlies))
        prices = rules.university_prices(size)
        round.spent += [(min(prices) if level == WHITE else max(prices)) * amount for level, amount in doctors.items()]
        round.spent.append(rules.nurse_prices[0] * nurses + rules.orderly_price * orderlies)

    def _admit(self, round: Round) -> None:
        """This round's patients are picked from those in sight, and later ones from those that the queues bring."""
        program, rules, weights, horizon = self.program, self.rules, self.weights, self.horizon
        new = {sort: program.up_to("flow" if round.ahead else "in sight", *sort) for sort in self.sorts}
        admitted, actions = program.total(new.values()), round.actions["admit"]
        # Only the count of doors that the clinic has is open, so that one program serves for any.
        with_doors = {doors: program.up_to("doors", doors) for doors in range(MOST_DOORS + 1)}
        program.at_most(program.total(with_doors.values()), actions)
        each_door = rules.queue_points_per_entrance
        points = program.total((rules.queue_points + each_door * doors) * share for doors, share in with_doors.items())
        round.give("queue points", points + each_door * program.least_of(round.has["entrances"], actions))
        round.take("queue points", admitted + weights.picking * (admitted - self.of_level(new, WHITE)))
        self.used["patients"].append(admitted)
        for level in () if horizon.has_rivals else LEVELS:
            self.used["patients", level].append(self.of_level(new, level))
        if round.ahead:
            self.worth.append(-weights.unseen_patient * admitted)
        for sort, amount in new.items():
            round.patients[sort] = round.patients[sort] + amount
        for queue in horizon.queues:
            self._limit(self._of_queue(round.patients, queue) - round.bedded[queue], rules.pre_admissions_size)
        people = [*round.doctors.values(), *round.patients.values(), round.has["nurses"], round.has["orderlies"]]
        self._limit(program.total(people), round.has["parking"] - weights.parking_margin * bool(round.ahead))

    def _care(self, round: Round) -> None:
        """A doctor and nurses give care of a patient's level. An expansion may give or take such care too."""
        program, rules, has = self.program, self.rules, round.has
        pairs = {(doctor, level): program.amount() for doctor in LEVELS for level in LEVELS if level >= doctor - 2}
        needs = {pair: self.horizon.nurses_needed[abs(pair[0] - pair[1])] for pair in pairs}
        outpatients = {queue: program.amount() for queue in self.horizon.queues}
        visits = program.total(outpatients.values())
        program.at_most(visits, program.given("outpatient services"))
        round.take(("doctors", WHITE), visits)
        for level in LEVELS:
            round.give(("doctors", level), round.doctors[level])
            if self.rounds_left:
                round.students[level] = student = program.amount() if round.ahead else program.up_to("students", level)
                round.take(("doctors", level), student)
                round.take("laboratories", student)
        for sort in self.sorts:
            round.treated[sort], round.waiting[sort] = program.amount(), program.amount()
            gone = round.treated[sort] + (outpatients[sort[0]] if sort[1] == WHITE else 0)
            program.equal(gone + round.waiting[sort], round.patients[sort])
            round.take(("care", sort[1]), round.treated[sort])
        for (doctor, level), amount in pairs.items():
            round.take(("doctors", doctor), amount)
            round.take("nurses", needs[doctor, level] * amount)
            round.give(("care", level), amount)
        treatments = program.total(round.treated.values())
        for service, beds in round.beds.items():
            round.give(("beds", service), beds - self._of_queue(round.treated, service))
        if self.horizon.additions or self.horizon.queues != self.horizon.services:
            round.give("beds", program.total(round.beds.values()) - treatments)
        operations = program.least_of(has["operating rooms"]) if round.ahead else self._operations(round)
        round.give("nurses", has["nurses"] + rules.operating_room_help * operations)
        if self.rounds_left:
            round.give("laboratories", has["laboratories"])
        if not round.ahead:
            self._keep_whole(pairs, needs)
            round.give("treatments", program.given("treatments") - treatments - visits)
        fees = [rules.patient_fees[level - 1] * amount for (_, level), amount in round.treated.items()]
        gardens = rules.garden_bonus * self.weights.garden_use * has["gardens"]
        round.income.append(self.counted_on(program.total(fees) + rules.outpatient_fee * visits))
        round.income.append(gardens - rules.operating_room_upkeep * operations + self.now(0, "income"))

    def _operations(self, round: Round) -> Sum:
        """In this round, an operating room helps only with a patient whom it can take."""
        helped = []
        for service in round.beds:
            helped.append(amount := self.program.up_to("operating rooms", service))
            queues = [queue for queue in self.horizon.queues if queue == service or queue not in round.beds]
            self.program.at_most(amount, self.program.total(self._of_queue(round.treated, queue) for queue in queues))
        return self.program.total(helped)

    def _keep_whole(self, pairs: dict[tuple[int, int], Sum], needs: dict[tuple[int, int], int]) -> None:
        """In this round, one nurse is no half of a team of two, and no red patient is half saved."""
        program = self.program
        for team in (2, 3):
            teams = program.total(needs[pair] // team * amount for pair, amount in pairs.items())
            program.at_most(teams, program.given("teams of", team))
        program.at_most(program.total(pairs[doctor, RED] for doctor in LEVELS), program.given("teams for red"))

    def _pay(self, round: Round) -> None:
        program, rules, has = self.program, self.rules, round.has
        tidying = program.least_of(has["supply rooms"])
        round.give("orderlies", has["orderlies"] - tidying - self.now(0, "orderlies at work"))
        upkeep = program.excess(has["upkeep"], rules.orderly_discount * tidying)
        wages = program.total(rules.doctor_salaries[level - 1] * round.doctors[level] for level in LEVELS)
        wages += rules.nurse_salary * has["nurses"] + rules.orderly_salary * has["orderlies"]
        net, spent = program.total(round.income) - upkeep - wages, program.total(round.spent)
        program.at_most(spent, has["money"])
        if not self.rounds_left:
            self.worth.append(net)
            return
        if not round.ahead:
            self._fear_poverty(round, has["money"] - spent + net)
        popularity, debt, savings = program.amount(), program.amount(), program.amount()
        program.equal(savings, has["money"] - spent + net - popularity + debt)
        has["money"] = savings
        # Savings can't buy Popularity, and a linear limit can only make that dear.
        self.worth += [popularity, -self.weights.debt * debt, -0.7 * program.excess(popularity, net)]
        # Whole things cost more than slivers of them, so it pays to have a little money in hand.
        self.worth.append(-self.weights.short_dollar * program.excess(_FLOAT * rules.module_price, savings))

    def _fear_poverty(self, round: Round, hoped_for: Sum) -> None:
        """A clinic that can't pay for a whole wing or doctor stays poor for rounds, and a patient may not come."""
        program, rules = self.program, self.rules
        fee = {sort: rules.patient_fees[sort[1] - 1] for sort in self.sorts}
        fees = program.total(fee[sort] * amount for sort, amount in round.treated.items())
        in_hand = program.least_of(fees, program.total(fee[sort] * program.given("patients", *sort) for sort in fee))
        cash = hoped_for - 0.8 * fees + 0.6 * in_hand
        for modules, times in _HARDSHIPS:
            self.worth.append(-times * self.weights.broke * program.excess(modules * rules.module_price, cash))

    def _spare_beds(self, round: Round) -> dict[str, Sum]:
        """Patients who wait in a room leave their space in pre-admissions to others."""
        bedded = {queue: self._of_queue(round.lodged, queue) for queue in self.horizon.queues}
        for service, beds in round.beds.items():
            spare, waiting = beds - self._of_queue(round.treated, service), self._of_queue(round.waiting, service)
            bedded[service] = self.program.least_of(spare + bedded[service], waiting)
        return bedded

    def _admin(self, round: Round) -> Round:
        program, rules, weights, horizon = self.program, self.rules, self.weights, self.horizon
        doctors, university = ({level: list[Sum]() for level in LEVELS} for _ in range(2))
        vacant = round.hired + self.now(0, "gaps") + horizon.has_rivals * (horizon.table_size - 1)
        drawn, mix = program.least_of(vacant), shares(rules.doctor_bag(horizon.table_size))
        self.used["doctors"].append(drawn)
        for level, students in round.students.items():
            doctors[max(WHITE, level - rules.doctor_decline)].append(round.doctors[level] - students)
            doctors[min(RED, level + rules.laboratory_gain)].append(students)
            kept = weights.doctors_left if horizon.has_rivals else 1
            university[min(RED, level + rules.university_gain)].append(kept * round.university[level])
            university[level].append(mix[level] * drawn)
            self.worth.append((self.price * rules.laboratory_popularity + weights.student) * students)
        worse = {sort: amount - round.spared.get(sort, 0) for sort, amount in round.waiting.items()}
        waits = weights.white_waiting, weights.yellow_waiting, weights.orange_waiting, -self.price * rules.death_penalty
        self.worth += [each * self.of_level(worse, level) for level, each in zip(LEVELS, waits, strict=True)]
        self.worth += [weights.nurse * round.has["nurses"], weights.orderly * round.has["orderlies"]]
        self.worth += [weights.doctor * program.total(round.doctors.values())]
        self.worth += [weights.bed * program.total(round.beds.values())]
        return Round(
            round.ahead + 1,
            {level: program.total(amounts) for level, amounts in doctors.items()},
            {sort: worse.get((sort[0], sort[1] - 1), 0) + round.spared.get(sort, 0) for sort in self.sorts},
            dict(round.beds),
            {level: program.total(amounts) for level, amounts in university.items()},
            dict(round.has),
            self._spare_beds(round),
        )

    def _score(self, round: Round) -> None:
        rules, has = self.rules, round.has
        lines = [rules.doctor_scores[level - 1] * amount for level, amount in round.doctors.items()]
        lines += [-rules.patient_penalties[level - 1] * amount for (_, level), amount in round.waiting.items()]
        lines += [rules.nurse_score * has["nurses"], rules.orderly_score * has["orderlies"]]
        self.worth.append(self.price * self.program.total(lines))

    def _limit(self, amount: Sum, limit: Sum) -> None:
        """A limit that a position, or an expansion's figures, may already have passed."""
        self.worth.append(-20 * self.price * self.program.excess(amount, limit))


def shares(bag: Iterable[int]) -> dict[int, float]:
    counts = list(bag)
    return {level: count / max(1, sum(counts)) for level, count in zip(LEVELS, counts, strict=True)}
