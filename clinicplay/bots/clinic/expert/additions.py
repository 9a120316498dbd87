"""What expansions add to the program of the future: the 6th Extension's modules, and modules that pay for a guest."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar, cast

from clinicplay.bots.clinic.expert.future import LEVELS, PLENTY, Future, Round, Stock
from clinicplay.bots.clinic.expert.weights import weights_of
from clinicplay.clinic.expansions.clinic_addict import ADDICT, UNBOUGHT, Addiction, ClinicAddict
from clinicplay.clinic.expansions.disgruntled_patients import RESERVE_FIGURE, DisgruntledPatients, TreatHastily
from clinicplay.clinic.expansions.extinguishers import Extinguishers
from clinicplay.clinic.expansions.little_blue_pills import (
    BLUE_CAPSULE,
    ELDER,
    PSYCHIATRY,
    LittleBluePills,
    Pills,
    TreatElder,
    wards,
)
from clinicplay.clinic.expansions.medical_capsules import Capsules, GiveCapsule, MedicalCapsules, Pharmacy
from clinicplay.clinic.expansions.nursing_assistant import ASSISTANT, NursingAssistant
from clinicplay.clinic.expansions.physiotherapist import ThePhysiotherapist
from clinicplay.clinic.expansions.zombies import Zombies
from clinicplay.clinic.model.expansion import Expansion
from clinicplay.clinic.model.people import DOCTOR, PATIENT, RED, WHITE, Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.settings.base import COLOURS
from clinicplay.solvers.clinic.quick.hooks import Lodging, lodgings_of
from clinicplay.solvers.clinic.quick.priorities import priorities_of
from clinicplay.solvers.clinic.survey import Survey, Team

MISS = 100
"""In Popularity: what a missed goal, or a game that can't be won, counts against a game."""
_WALKS_OF_AN_ELDER = 3
"""In dollars, for one who goes untreated."""


@dataclass(frozen=True)
class Addition:
    """Its fields are whatever shapes the program. The rest is given with each question."""

    verb: ClassVar[str] = ""
    """That of the treatment which it values."""

    @classmethod
    def of(cls, state: ClinicState, player: Player) -> "Addition | None":
        return cls()

    def plan(self, future: Future, round: Round) -> None:
        raise NotImplementedError

    def stock(self, state: ClinicState, player: Player, actions: int) -> Stock:
        """With so many actions to come in this round."""
        return {}

    def treated(self, stock: Stock, team: Team) -> None:
        """Change the stock for one of its treatments, whose income is counted already."""

    def settled(self, stock: Stock, idle: list[Figure], are_placed: bool, is_paid: bool) -> None:
        """This round's care is decided, and these people have no part in it. If it `is_paid`, it has ended too."""


def _rules(future: Future) -> Any:
    return cast(Any, future.rules)


@dataclass(frozen=True)
class Elders(Addition):
    verb = TreatElder.word

    def plan(self, future: Future, round: Round) -> None:
        program, rules, weights = future.program, _rules(future), future.weights
        penalty = future.price * rules.untreated_elder_penalty + _WALKS_OF_AN_ELDER
        if round.ahead:
            admitted = treated = program.up_to("capsules to come", min(2, round.ahead))
            # One from the Popularity track comes unasked, and must be treated or paid for.
            unasked = program.least_of(treated)
            future.used["unasked elders"].append(unasked)
            future.worth.append(penalty * unasked)
        else:
            due, admitted = program.given("elders"), program.up_to("elders in sight")
            treated = program.least_of(due + admitted, program.given("blue capsule"), program.given("treatments"))
            future.worth.append(-penalty * (due + admitted - treated + program.given("left", "unasked elders")))
            future.worth.append(future.price * rules.elder_popularity * program.given("elders treated"))
        round.take("queue points", admitted)
        beds = admitted + future.now(0, "beds of elders")
        for thing, amount in [
            (("beds", PSYCHIATRY), beds),
            ("beds", beds),
            ("nurses", treated),
            ("orderlies", treated),
        ]:
            round.take(thing, amount)
        round.income.append(future.counted_on(rules.elder_fee * treated))
        future.worth.append((future.price * rules.elder_popularity + weights.elder) * treated)

    def stock(self, state: ClinicState, player: Player, actions: int) -> Stock:
        pills, rules, weights = state.part(Pills), cast(Any, state.rules), weights_of(state)
        elders, queue = player.every(ELDER), state.queues[PSYCHIATRY]
        is_coming = actions and len(player.actions) <= rules.elder_arrives_after_action < rules.actions_per_round
        beds = len(wards(player)) * min(rules.psychiatry_room_capacity[:2])
        nearest = min((space - player.time for space in pills.capsules if space > player.time), default=PLENTY)
        is_held = BLUE_CAPSULE.left(state, player)
        share = 1 / len(state.seats)
        return {
            "elders": sum(not elder.busy for elder in elders),
            "beds of elders": min(len(elders), beds),
            "elders in sight": bool(actions and beds and (ELDER.name in queue or is_coming)) * share**0.5,
            "blue capsule": priorities_of(state, player).left(BLUE_CAPSULE),
            ("capsules to come", 1): weights.later_elders * share**0.5 * bool(is_held or nearest < 12),
            ("capsules to come", 2): weights.later_elders * share**0.5 * bool(is_held or nearest < PLENTY),
            ("left", "unasked elders"): share * len(pills.popularity_elders) * (state.round < rules.rounds),
        }

    def treated(self, stock: Stock, team: Team) -> None:
        stock["elders"] = max(0, stock["elders"] - 1)
        stock["parking"] += 1
        stock["elders treated"] = stock.get("elders treated", 0) + 1


@dataclass(frozen=True)
class Cure(Addition):
    """The Addict earns his bonus while he waits, and takes better doctors to cure with each round."""

    verb = "cure-addict"
    sickness: int
    """The levels of his cubes, added up."""

    @classmethod
    def of(cls, state: ClinicState, player: Player) -> "Cure | None":
        return cls(sum(player.part(Addiction).cubes)) if player.every(ADDICT) else None

    def plan(self, future: Future, round: Round) -> None:
        program, rules, weights = future.program, _rules(future), future.weights
        number = rules.rounds - future.rounds_left
        reds, top = divmod(self.sickness + round.ahead - 1, RED)
        cubes = [RED] * reds + [top + 1]
        sick, capsule = round.has.get("addict", program.given("addict")), round.has.get("pink", program.given("pink"))
        bought, cure = program.least_of(round.actions["admit"]), program.least_of(sick)
        round.spent.append(rules.pink_capsule_price * number * bought)
        # The roster leaves him be in round 1, when his bonus is worth most.
        program.at_most(cure, capsule + bought if number > 1 or not future.rounds_left else 0)
        for level in cubes:
            round.take(("care", level), cure)
        round.take("beds", len(cubes) * cure)
        if not round.ahead:
            round.take("treatments", cure)
        watched = program.least_of(
            program.total(round.treated.values()), weights.watched * (sick - cure * min(1, len(cubes) / 2))
        )
        round.income.append(future.counted_on(rules.addict_bonus * watched))
        round.has["addict"], round.has["pink"] = sick - cure, capsule + bought - cure
        future.worth.append(-(weights.uncured if future.rounds_left else MISS * future.price) * (sick - cure))

    def stock(self, state: ClinicState, player: Player, actions: int) -> Stock:
        return {"addict": 1, "pink": player.part(Addiction).capsule != UNBOUGHT}

    def treated(self, stock: Stock, team: Team) -> None:
        stock["addict"] = 0
        stock["parking"] += 1


@dataclass(frozen=True)
class Haste(Addition):
    verb = TreatHastily.word

    def plan(self, future: Future, round: Round) -> None:
        hasty = {level: future.program.amount() for level in LEVELS}
        for level, amount in hasty.items():
            round.take(("care", level - 1) if level > WHITE else "nurses", amount)
            round.give(("care", level), amount)
        future.used["haste"] += hasty.values()
        total = future.program.total(hasty.values()) + future.now(0, "hasty treatments")
        future.worth.append(-future.weights.haste * bool(future.rounds_left) * total)

    def stock(self, state: ClinicState, player: Player, actions: int) -> Stock:
        return {("left", "haste"): RESERVE_FIGURE.left(state, player) / len(state.seats) ** 0.5}

    def treated(self, stock: Stock, team: Team) -> None:
        stock["left", "haste"] = max(0, stock["left", "haste"] - 1)
        stock["parking"] -= 1
        stock["hasty treatments"] = stock.get("hasty treatments", 0) + 1


@dataclass(frozen=True)
class Medicine(Addition):
    """Medical Capsules. Only those on display now are counted on."""

    verb = GiveCapsule.word

    def plan(self, future: Future, round: Round) -> None:
        program = future.program
        for level in LEVELS:
            given = program.amount()
            future.used["capsules", level].append(given)
            round.give(("care", level), given)
            round.take("nurses", given)
            round.take("beds", future.weights.capsule_beds * given)
            if round.ahead:
                future.worth.append(-future.weights.later_capsule * given)
            else:
                bought = program.up_to("capsules on display", level)
                future.used["capsules", level].append(-bought)
                round.take("doctors to hire", bought)
                round.spent.append(_rules(future).capsule_prices[level - 1] * bought)

    def stock(self, state: ClinicState, player: Player, actions: int) -> Stock:
        stock: Stock = {}
        held, display = player.part(Capsules).colours, state.part(Pharmacy).display
        for level, colour in zip(LEVELS, COLOURS, strict=True):
            stock["left", ("capsules", level)] = held.count(colour)
            stock["capsules on display", level] = display.count(colour) / len(state.seats) ** 0.5
        return stock

    def treated(self, stock: Stock, team: Team) -> None:
        stock["left", ("capsules", team.treatment.patient.level)] -= 1


@dataclass(frozen=True)
class Assistance(Addition):
    """What the Nursing Assistant saves of each team is in `nurses_needed`."""

    @classmethod
    def of(cls, state: ClinicState, player: Player) -> "Assistance | None":
        return cls() if player.every(ASSISTANT) else None

    def plan(self, future: Future, round: Round) -> None:
        round.income.append(-_rules(future).assistant_salary * round.has["nurses"])
        if not future.rounds_left:
            future.worth.append(future.price * _rules(future).assistant_score * round.has["nurses"])


@dataclass(frozen=True)
class Guests(Addition):
    """Those who have nothing else to do stand in the modules that pay for it."""

    lodgings: tuple[Lodging, ...]

    def plan(self, future: Future, round: Round) -> None:
        program = future.program
        for room, role, level, places, rent, rent_in_admin, is_spared in self.lodgings:
            sorts = [sort for sort in future.sorts if sort[1] == level] if role is PATIENT else []
            guests = [program.amount() for _ in range(len(sorts) or 1)]
            total = program.total(guests)
            if (room, role) not in round.balances:
                round.give((room, role), places)
            round.take((room, role), total)
            round.income.append((rent - rent_in_admin * (not future.rounds_left)) * total)
            for sort, amount in zip(sorts, guests, strict=False):
                if sort not in round.lodged:
                    round.give(sort, round.waiting[sort])
                round.take(sort, amount)
                round.lodged[sort] = round.lodged.get(sort, 0) + amount
                round.spared[sort] = round.spared.get(sort, 0) + is_spared * amount
            if not sorts:
                round.take(("doctors", level) if role is DOCTOR else role.counts_as, total)
            if not round.ahead:
                program.at_most(total, program.given("guests", room, role, level))

    def stock(self, state: ClinicState, player: Player, actions: int) -> Stock:
        return {("guests", *lodging[:3]): PLENTY for lodging in self.lodgings}

    def settled(self, stock: Stock, idle: list[Figure], are_placed: bool, is_paid: bool) -> None:
        for room, role, level, _, rent, rent_in_admin, _ in self.lodgings:
            there = [f for f in idle if f.role is role and f.level == level and (f.place == room or not are_placed)]
            stock["guests", room, role, level] = len(there)
            stock["income"] -= is_paid * (rent - rent_in_admin) * len(there)


ADDITIONS: dict[type[Expansion], type[Addition]] = {
    LittleBluePills: Elders,
    ClinicAddict: Cure,
    DisgruntledPatients: Haste,
    MedicalCapsules: Medicine,
    NursingAssistant: Assistance,
}
ROLES = (ELDER, ADDICT, ASSISTANT)
"""Those whose worth the additions count."""


def additions_of(state: ClinicState, player: Player, survey: Survey) -> tuple[Addition, ...]:
    if not state.expansions:
        return ()
    found = [ADDITIONS[type(each)].of(state, player) for each in state.expansions if type(each) in ADDITIONS]
    lodgings = lodgings_of(survey)
    return (*filter(None, found), *([Guests(lodgings)] if lodgings else []))


def nurses_needed(state: ClinicState, additions: tuple[Addition, ...]) -> tuple[int, ...]:
    """For each number of levels between a doctor and a patient."""
    needs = [gap * state.rules.nurses_per_level for gap in range(RED)]
    return tuple([need - (need > 1) for need in needs] if Assistance() in additions else needs)


@lru_cache(maxsize=64)
def has_other_care(expansions: tuple[Expansion, ...]) -> bool:
    """Whether an expansion may have treatments or staff that the program knows nothing of."""
    return any(type(each) not in (*ADDITIONS, ThePhysiotherapist, Extinguishers, Zombies) for each in expansions)
