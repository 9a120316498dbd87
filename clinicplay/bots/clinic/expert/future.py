"""The rest of one seat's game as a linear programme, in dollars: what to build, hire, admit and treat in each round.

It is a relaxation. People and actions may be split, the board is reduced to counts, and draws are taken at their
average. So it is a forecast and no rule: every move that the bot makes is one that the engine allows.
"""

from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from clinicplay.clinic.model.people import RED, WHITE
from clinicplay.clinic.model.state import ACTIONS
from clinicplay.clinic.settings.base import BaseRules
from clinicplay.solvers.highs import LinearProgram, Sum

LEVELS = range(WHITE, RED + 1)

# Hunches, tuned on seeds below 1000.
_CERTAINTY = 0.9
"""The share of a later round's fees that is counted on. Whole people never match as well as fractions do."""
_KERBS_OF_A_BUILDING = 7
_GARDEN_USE = 1.3
"""Treatments a round beside a new garden."""
_NEW_STAFF_WALK = 2
_POINTS_FOR_A_PATIENT = 1.15
_QUEUE_FLOW = 1.07
"""Patients from one queue for each action of a round. Rivals take their share."""
_LEFT_BY_RIVALS = 0.6
_DEBT = 3
_USUAL_SHARE = 0.27
"""Of a later round's actions, the least that each kind gets. Otherwise slivers of actions would do too much."""


class Horizon(NamedTuple):
    """All that shapes a programme. The rest of a position is given to it with each question."""

    rules: BaseRules
    table_size: int
    has_rivals: bool
    services: tuple[str, ...]
    rounds: int
    """This one included."""
    queue_points: int


@dataclass
class Clinic:
    """What the clinic has in one round, once its actions are over."""

    doctors: dict[int, Sum]
    patients: dict[tuple[str, int], Sum]
    beds: dict[str, Sum]
    university: dict[int, Sum]
    has: dict[str, Sum]
    hired: Sum = 0
    """Doctors."""
    students: Sum = 0
    treated: dict[tuple[str, int], Sum] = field(default_factory=dict)
    waiting: dict[tuple[str, int], Sum] = field(default_factory=dict)


_KEPT = ("nurses", "orderlies", "operating rooms", "laboratories", "supply rooms", "parking", "upkeep", "money")
_NEW = ("entrances", "gardens", "buildings")


class Future:
    def __init__(self, horizon: Horizon) -> None:
        self.horizon, self.rules = horizon, horizon.rules
        self.programme = programme = LinearProgram()
        self.rounds: list[Clinic] = []
        self.used: dict[object, list[Sum]] = {}
        """What the whole future takes of each thing that can run out."""
        self.worth: list[Sum] = []
        self._price = self.rules.popularity_price
        self._time_price = self._price / self.rules.time_per_penalty
        self._sorts = list(product(horizon.services, LEVELS))
        given = programme.given
        clinic = Clinic(
            {level: given("doctors", level) for level in LEVELS},
            {sort: given("patients", *sort) for sort in self._sorts},
            {service: given("beds", service) for service in horizon.services},
            {level: given("university", level) for level in LEVELS},
            {name: given(name) for name in _KEPT} | dict.fromkeys(_NEW, 0),
        )
        bedded = {service: given("bedded", service) for service in horizon.services}
        for ahead in range(horizon.rounds):
            self._ahead, self._left = ahead, horizon.rounds - ahead - 1
            self.rounds.append(clinic)
            actions = self._choose()
            price = self._build(clinic, actions["build"]) + self._hire(clinic, actions["hire"])
            self._admit(clinic, actions["admit"], bedded)
            income, students = self._care(clinic)
            self._pay(clinic, price, income)
            if self._left:
                bedded = self._spare_beds(clinic)
                clinic = self._admin(clinic, students)
        self._score(clinic)
        for thing, amounts in self.used.items():
            programme.at_most(programme.total(amounts), given("left", thing))

    def _use(self, thing: object, amount: Sum) -> None:
        self.used.setdefault(thing, []).append(amount)

    def _now(self, later: Sum, *name: object) -> Sum:
        """A quantity that is given for this round, and known for the later ones."""
        return later if self._ahead else self.programme.given(*name)

    def _choose(self) -> dict[str, Sum]:
        programme, rules = self.programme, self.rules
        actions = {action: programme.least_of(self._now(rules.same_action_limit, "may", action)) for action in ACTIONS}
        programme.at_most(programme.total(actions.values()), self._now(rules.actions_per_round, "actions"))
        usual = min(rules.same_action_limit, _USUAL_SHARE * rules.actions_per_round)
        for action, amount in actions.items():
            programme.at_most(self._now(usual if self._left else 0, "must", action), amount)
        return actions

    def _build(self, clinic: Clinic, actions: Sum) -> Sum:
        """A wing is a hub, a treatment room and a supply room: in a building of its own, or upstairs."""
        programme, rules, has = self.programme, self.rules, clinic.has
        apart, upstairs, rooms, theatres, labs, entrances, gardens, lots = (programme.amount() for _ in range(8))
        builds = 2 * (apart + upstairs) + rooms + theatres + labs + entrances + gardens + lots
        programme.at_most(builds, rules.builds_per_action * actions)
        wards = apart + upstairs + rooms
        beds = {service: programme.amount() for service in clinic.beds}
        held = min(rules.treatment_room_capacity[:2])
        programme.at_most(programme.total(beds.values()), held * wards + theatres)
        for service, added in beds.items():
            clinic.beds[service] = clinic.beds[service] + added
            self._use(service, added)
            programme.at_most(added, held * (apart + upstairs + programme.given("sites", service)))
        for thing, amount in [("supply rooms", wards), ("operating rooms", theatres), ("laboratories", labs)]:
            has[thing] = has[thing] + amount
            self._use(thing, amount)
        self._use("plots", apart)
        self._use("sites by hubs", rooms + theatres)
        self._use("ground", 2 * apart + rooms + gardens + lots)
        self._use("entrances", entrances)
        self._use("gardens", gardens)
        modules = 3 * (apart + upstairs) + 2 * rooms + theatres + labs
        has["upkeep"] = has["upkeep"] + rules.module_upkeep * modules + rules.garden_upkeep * gardens
        lost = _KERBS_OF_A_BUILDING * apart + 2 * (rooms + theatres) + entrances
        has["parking"] = has["parking"] + rules.parking_slots * lots - lost
        for thing, amount in zip(_NEW, (entrances, gardens, apart), strict=True):
            has[thing] = has[thing] + amount
        self.worth.append(self._price * (rules.building_score * apart + rules.room_score_per_floor * upstairs))
        self.worth.append(-2 * self._time_price * (self._left + 1) * (apart + upstairs + labs))
        storeys = apart + 4 * upstairs + rooms + labs
        small = rules.entrance_price * entrances + rules.garden_price * gardens + rules.parking_price * lots
        return rules.module_price * modules + rules.module_price_per_floor * storeys + small

    def _hire(self, clinic: Clinic, actions: Sum) -> Sum:
        programme, rules, size = self.programme, self.rules, self.horizon.table_size
        doctors = {level: programme.least_of(clinic.university[level]) for level in LEVELS}
        nurses = programme.least_of(self._now(rules.nurses_on_offer[size - 1] ** 0.6, "nurses on offer"))
        orderlies = programme.amount()
        clinic.hired = hired = programme.total(doctors.values())
        programme.at_most(hired, rules.doctors_per_hire * actions)
        programme.at_most(nurses + orderlies, rules.helpers_per_hire * actions)
        self._use("orderlies", orderlies)
        for level, amount in doctors.items():
            clinic.doctors[level] = clinic.doctors[level] + amount
            clinic.university[level] = clinic.university[level] - amount
        clinic.has["nurses"] = clinic.has["nurses"] + nurses
        clinic.has["orderlies"] = clinic.has["orderlies"] + orderlies
        self.worth.append(-_NEW_STAFF_WALK * self._time_price * (hired + nurses + orderlies))
        prices = rules.university_prices(size)
        fees = [(min(prices) if level == WHITE else max(prices)) * amount for level, amount in doctors.items()]
        return programme.total(fees) + rules.nurse_prices[0] * nurses + rules.orderly_price * orderlies

    def _admit(self, clinic: Clinic, actions: Sum, bedded: dict[str, Sum]) -> None:
        """This round's patients are picked from those in sight, and later ones come as the bag was filled."""
        programme, rules, horizon = self.programme, self.rules, self.horizon
        if self._ahead:
            mix = _shares(rules.patient_bag(horizon.table_size))
            flow = _QUEUE_FLOW * rules.actions_per_round / (horizon.table_size**0.75 if horizon.has_rivals else 1)
            queues = {
                service: programme.least_of(flow * programme.given("open", service)) for service in horizon.services
            }
            new = {(service, level): mix[level] * queues[service] for service, level in self._sorts}
        else:
            new = {sort: programme.least_of(programme.given("in sight", *sort)) for sort in self._sorts}
        admitted = programme.total(new.values())
        points = _POINTS_FOR_A_PATIENT * admitted
        more = rules.queue_points_per_entrance * clinic.has["entrances"]
        programme.at_most(points, horizon.queue_points * actions + more)
        programme.at_most(points, (horizon.queue_points + 1) * actions)
        self._use("patients", admitted)
        for sort, amount in new.items():
            clinic.patients[sort] = clinic.patients[sort] + amount
        for service in horizon.services:
            waiting = programme.total(clinic.patients[service, level] for level in LEVELS) - bedded[service]
            self._limit(waiting, rules.pre_admissions_size)
        people = [*clinic.doctors.values(), *clinic.patients.values(), clinic.has["nurses"], clinic.has["orderlies"]]
        self._limit(programme.total(people), clinic.has["parking"])

    def _care(self, clinic: Clinic) -> tuple[Sum, dict[int, Sum]]:
        programme, rules, has = self.programme, self.rules, clinic.has
        pairs = {(doctor, level): programme.amount() for doctor in LEVELS for level in LEVELS if level >= doctor - 2}
        outpatients = {service: programme.amount() for service in clinic.beds}
        students = {level: programme.amount() for level in LEVELS if self._left}
        programme.at_most(programme.total(outpatients.values()), programme.given("outpatient services"))
        clinic.students = programme.total(students.values())
        programme.at_most(clinic.students, has["laboratories"])
        for sort in self._sorts:
            clinic.treated[sort], clinic.waiting[sort] = programme.amount(), programme.amount()
            gone = clinic.treated[sort] + (outpatients[sort[0]] if sort[1] == WHITE else 0)
            programme.equal(gone + clinic.waiting[sort], clinic.patients[sort])
        for level in LEVELS:
            busy = [amount for (doctor, _), amount in pairs.items() if doctor == level]
            busy += [students.get(level, 0), *(outpatients.values() if level == WHITE else ())]
            programme.at_most(programme.total(busy), clinic.doctors[level])
            seen = programme.total(amount for (_, patient), amount in pairs.items() if patient == level)
            programme.equal(seen, programme.total(clinic.treated[service, level] for service in clinic.beds))
        for service, beds in clinic.beds.items():
            programme.at_most(programme.total(clinic.treated[service, level] for level in LEVELS), beds)
        needs = {pair: abs(pair[0] - pair[1]) * rules.nurses_per_level for pair in pairs}
        operations = programme.least_of(has["operating rooms"])
        nursing = programme.total(needs[pair] * amount for pair, amount in pairs.items())
        programme.at_most(nursing, has["nurses"] + rules.operating_room_help * operations)
        if not self._ahead:
            self._keep_whole(pairs, needs, [*pairs.values(), *outpatients.values()], students)
        fees = programme.total(rules.patient_fees[level - 1] * amount for (_, level), amount in pairs.items())
        fees += rules.outpatient_fee * programme.total(outpatients.values())
        extras = rules.garden_bonus * _GARDEN_USE * has["gardens"] - rules.operating_room_upkeep * operations
        return (_CERTAINTY if self._ahead else 1) * fees + extras + self._now(0, "income"), students

    def _keep_whole(
        self,
        pairs: dict[tuple[int, int], Sum],
        needs: dict[tuple[int, int], int],
        care: list[Sum],
        students: dict[int, Sum],
    ) -> None:
        """In this round, one nurse is no half of a team of two; and once Move is planned, nothing is left to choose."""
        programme = self.programme
        for team in (2, 3):
            teams = programme.total(needs[pair] // team * amount for pair, amount in pairs.items())
            programme.at_most(teams, programme.given("teams of", team))
        programme.at_most(programme.total(care), programme.given("treatments"))
        for level, amount in students.items():
            programme.at_most(amount, programme.given("students", level))

    def _pay(self, clinic: Clinic, spent: Sum, income: Sum) -> None:
        programme, rules, has = self.programme, self.rules, clinic.has
        discount = rules.orderly_discount * programme.least_of(has["orderlies"], has["supply rooms"])
        upkeep = programme.excess(has["upkeep"], discount)
        wages = programme.total(rules.doctor_salaries[level - 1] * clinic.doctors[level] for level in LEVELS)
        net = income - upkeep - wages - rules.nurse_salary * has["nurses"] - rules.orderly_salary * has["orderlies"]
        programme.at_most(spent, has["money"])
        if not self._left:
            self.worth.append(net)
            return
        popularity, debt, savings = programme.amount(), programme.amount(), programme.amount()
        programme.equal(savings, has["money"] - spent + net - popularity + debt)
        has["money"] = savings
        # Savings can't buy Popularity, and a linear limit can only make that dear.
        self.worth += [popularity, -_DEBT * debt, -0.7 * programme.excess(popularity, net)]

    def _spare_beds(self, clinic: Clinic) -> dict[str, Sum]:
        """Patients who wait in a room leave their space in pre-admissions to others."""
        total, bedded = self.programme.total, {}
        for service, beds in clinic.beds.items():
            spare = beds - total(clinic.treated[service, level] for level in LEVELS)
            bedded[service] = self.programme.least_of(spare, total(clinic.waiting[service, level] for level in LEVELS))
        return bedded

    def _admin(self, clinic: Clinic, students: dict[int, Sum]) -> Clinic:
        programme, rules, horizon = self.programme, self.rules, self.horizon
        doctors, university = ({level: list[Sum]() for level in LEVELS} for _ in range(2))
        vacant = clinic.hired + self._now(0, "gaps") + horizon.has_rivals * (horizon.table_size - 1)
        drawn, mix = programme.least_of(vacant), _shares(rules.doctor_bag(horizon.table_size))
        self._use("doctors", drawn)
        for level in LEVELS:
            doctors[max(WHITE, level - rules.doctor_decline)].append(clinic.doctors[level] - students[level])
            doctors[min(RED, level + rules.laboratory_gain)].append(students[level])
            kept = _LEFT_BY_RIVALS if horizon.has_rivals else 1
            university[min(RED, level + rules.university_gain)].append(kept * clinic.university[level])
            university[level].append(mix[level] * drawn)
        deaths = programme.total(clinic.waiting[service, RED] for service in clinic.beds)
        self.worth.append(self._price * rules.laboratory_popularity * clinic.students)
        self.worth.append(-self._price * rules.death_penalty * deaths)
        return Clinic(
            {level: programme.total(amounts) for level, amounts in doctors.items()},
            {(service, level): clinic.waiting.get((service, level - 1), 0) for service, level in self._sorts},
            dict(clinic.beds),
            {level: programme.total(amounts) for level, amounts in university.items()},
            dict(clinic.has),
        )

    def _score(self, clinic: Clinic) -> None:
        rules, has = self.rules, clinic.has
        lines = [rules.doctor_scores[level - 1] * amount for level, amount in clinic.doctors.items()]
        lines += [-rules.patient_penalties[level - 1] * amount for (_, level), amount in clinic.waiting.items()]
        lines += [rules.nurse_score * has["nurses"], rules.orderly_score * has["orderlies"]]
        self.worth.append(self._price * self.programme.total(lines))

    def _limit(self, amount: Sum, limit: Sum) -> None:
        """A limit that a position, or an expansion's figures, may already have passed."""
        self.worth.append(-20 * self._price * self.programme.excess(amount, limit))


def _shares(bag: tuple[int, ...]) -> dict[int, float]:
    return {level: count / max(1, sum(bag)) for level, count in zip(LEVELS, bag, strict=True)}
