"""The Physiotherapist: white patients gather in Orthopedics, and a massage pays before the cure."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, cast

from clinicplay.clinic.model.grid import SERVICES
from clinicplay.clinic.model.people import WHITE, figures_by_name
from clinicplay.clinic.settings.base import Four
from clinicplay.clinic.toolkit import (
    COLOURS,
    PATIENT,
    Amount,
    Care,
    Caring,
    ClinicState,
    Decision,
    Done,
    Expansion,
    Figure,
    Player,
    Prompt,
    Refusal,
    Role,
    Route,
    RuleSet,
    Steps,
    Treatment,
    Verb,
    arrive,
    newly_hired,
    parking_refusal,
    setting,
)

ORTHOPEDICS = "orthopedics"
GRAVE_CASES = ("baby", "burn-victim", "unclassified", "critical")
LIGHT_CASES = ("disgruntled-patient", "zombie")
_NOT_MASSAGED = {"addict": "INT-11", "lively-elder": "INT-15"}


class PhysiotherapistRules(RuleSet):
    diverted_white_is_replaced: bool = setting(False, "A white patient sent to Orthopedics is replaced", "PHY-A2")
    massage_fee: Amount = setting(5, "A massage pays", "PHY-13")
    physiotherapist_salary: Amount = setting(1, "The Physiotherapist's salary", "PHY-14")
    severities: Four = setting((1, 2, 3, 4), "A patient's severity", "PHY-18", parts=COLOURS)
    grave_severity: Amount = setting(5, "Severity of a baby, burn victim, unclassified or critical patient", "PHY-19")
    light_severity: Amount = setting(0, "Severity of a Disgruntled Patient or a zombie", "PHY-20")
    unlisted_severity: Amount = setting(0, "Severity of a patient whom the rulebook does not rank", "PHY-A11")
    physiotherapist_price: Amount = setting(4, "Price of hiring the Physiotherapist", "PHY-23")
    physiotherapist_score: Amount = setting(5, "The Physiotherapist scores", "PHY-24")


class Contender(NamedTuple):
    """What decides who may hire. `patients` counts them by colour or by sort: `white`, `baby`, `zombie`."""

    name: str
    patients: Mapping[str, int]
    popularity: int
    has_one: bool


class Entitlement(NamedTuple):
    contender: Contender
    severity: int
    rule: str
    reason: str

    @property
    def may_hire(self) -> bool:
        """PHY-21, PHY-22: the right doesn't pass on."""
        return not self.contender.has_one


def severity(rules: PhysiotherapistRules, patients: Mapping[str, int]) -> int:
    """PHY-17 to PHY-20."""
    each = dict(zip(COLOURS, rules.severities, strict=True))
    each |= dict.fromkeys(GRAVE_CASES, rules.grave_severity) | dict.fromkeys(LIGHT_CASES, rules.light_severity)
    return sum(count * each.get(sort, rules.unlisted_severity) for sort, count in patients.items())


def entitlement(rules: PhysiotherapistRules, in_turn_order: Sequence[Contender]) -> Entitlement:
    """PHY-15, PHY-16: the lowest severity, then the lower Popularity, then the later in turn order."""
    lowest = min(severity(rules, contender.patients) for contender in in_turn_order)
    tied = [contender for contender in in_turn_order if severity(rules, contender.patients) == lowest]
    least = min(contender.popularity for contender in tied)
    still_tied = [contender for contender in tied if contender.popularity == least]
    if len(tied) == 1:
        return Entitlement(tied[0], lowest, "PHY-15", "the lowest severity")
    if len(still_tied) == 1:
        return Entitlement(still_tied[0], lowest, "PHY-16", "the least Popularity of those tied on severity")
    return Entitlement(still_tied[-1], lowest, "PHY-16", "the latest turn of those tied on severity and Popularity")


def _rules(state: ClinicState) -> PhysiotherapistRules:
    return cast(PhysiotherapistRules, state.rules)


def _has_orthopedics_hubs(state: ClinicState) -> bool:
    """With 3 or 4 players."""
    return ORTHOPEDICS in state.services


class Physiotherapist(Role):
    name, title = "physiotherapist", "Physiotherapist"
    colour, sign = "#5fae5a", "P"
    is_staff = one_to_a_clinic = True
    staying_rule, waiting_rule = "FIG-5", "PHY-A6"

    def salary(self, state: ClinicState, player: Player, figure: Figure) -> tuple[str, int]:
        return "PHY-14", _rules(state).physiotherapist_salary

    def score(self, state: ClinicState, player: Player, figure: Figure) -> tuple[str, int]:
        return "PHY-24", _rules(state).physiotherapist_score


PHYSIOTHERAPIST = Physiotherapist()


class Massage(Care):
    usage = "massage"
    label = "Massage the {patient} on {room}"

    def plan(self, state: ClinicState, player: Player) -> Treatment | Refusal:
        if not player.every(PHYSIOTHERAPIST):
            return Refusal("PHY-11", "A massage takes a Physiotherapist, and you have none.")
        (therapist,) = player.every(PHYSIOTHERAPIST)
        service = player.layout.working_treatment_rooms.get(therapist.place)
        if therapist.busy:
            return Refusal("PHY-A7", "The Physiotherapist gives one massage a round.")
        if player.treated:
            return Refusal("PHY-11", "A massage comes before any other treatment.")
        if service is None:
            return Refusal("PHY-11", "A massage is given in a treatment room.")
        if service != ORTHOPEDICS and _has_orthopedics_hubs(state):
            return Refusal("PHY-11", "With Orthopedics hubs in the game, a massage is given in an Orthopedics room.")
        patient = next((f for f in player.every(PATIENT) if f.place == therapist.place and f.level == WHITE), None)
        if patient is None:
            refusal = Refusal("PHY-11", f"Only a white patient is massaged, and {therapist.place} has none.")
            rulings = (_NOT_MASSAGED.get(figure.name) for figure in player.people_in(therapist.place))
            return refusal.under(next(filter(None, rulings), ""))
        action, fee = "massages the {patient} on {room}", _rules(state).massage_fee
        ruling = "PHY-A8" * (patient.service != ORTHOPEDICS)
        return Treatment(
            "PHY-13", action, patient, (therapist,), fee, room_bonuses=False, patient_stays=True, ruling=ruling
        )

    def afterwards(self, state: ClinicState, player: Player, treatment: Treatment) -> None:
        state.announce("PHY-12", player, "A massage is no cure: the patient stays, and can still be treated.")


class HirePhysiotherapist(Verb):
    usage = "hire-physiotherapist"

    def refusal(self, state: ClinicState, player: Player) -> Refusal | None:
        return player.money_refusal(_rules(state).physiotherapist_price, "PHY-23") or parking_refusal(state, player)

    def play(self, state: ClinicState, player: Player) -> None:
        state.finish_step()
        wording = "{who} pays ${money} and hires the Physiotherapist, who waits on the entrance."
        state.adjust("PHY-23", player, wording, money=-_rules(state).physiotherapist_price, under="PHY-A6")
        therapist = Figure(PHYSIOTHERAPIST, player.layout.entrances[0])
        arrive(state, player.seat, newly_hired(state, therapist, player.layout.doors))

    def describe(self, state: ClinicState, player: Player) -> str:
        return f"Hire the Physiotherapist (${_rules(state).physiotherapist_price})"


@dataclass(slots=True)
class OfferingPhysiotherapist(Decision):
    verbs = (HirePhysiotherapist(), Done("Don't hire the Physiotherapist"))

    def prompt(self, state: ClinicState) -> Prompt:
        return Prompt("PHY-15", "hire the Physiotherapist, or decline")


def contender_of(player: Player) -> Contender:
    patients = Counter(figure.colour or figure.name for figure in player.people if figure.role.is_patient)
    return Contender(player.seat, patients, player.popularity, bool(player.every(PHYSIOTHERAPIST)))


def severity_of(state: ClinicState, player: Player) -> int:
    return severity(_rules(state), contender_of(player).patients)


class ThePhysiotherapist(Expansion):
    name, title = "physiotherapist", "The Physiotherapist"
    summary = "White patients gather in Orthopedics, and a massage pays before the cure."
    settings = PhysiotherapistRules
    roles = (PHYSIOTHERAPIST,)
    verbs = ((Caring, Massage()),)

    def set_out(self, state: ClinicState) -> None:
        state.queues = {service: () for service in SERVICES if service in (*state.services, ORTHOPEDICS)}
        state.announce("PHY-2", None, "The Orthopedics queue is open, and takes the white patients.")

    def first_draws(self, state: ClinicState) -> None:
        if any(PATIENT.names[WHITE] in queue for service, queue in state.queues.items() if service != ORTHOPEDICS):
            state.announce(
                "PHY-A4", None, "The white patients of the setup stay in the queues that they were drawn for."
            )

    def divert(self, state: ClinicState, piece: str, service: str) -> Literal["instead", "draw-again"] | None:
        if piece != PATIENT.names[WHITE] or service == ORTHOPEDICS or not state.has_room(ORTHOPEDICS):
            return None
        state.set_queue(ORTHOPEDICS, (*state.queues[ORTHOPEDICS], piece))
        is_replaced = _rules(state).diverted_white_is_replaced
        wording = "A white patient, drawn for {service}, joins Orthopedics. {service} "
        wording += "draws again." if is_replaced else "gets nobody instead."
        state.announce("PHY-5", None, wording, under="PHY-A2", service=service.title())
        return "draw-again" if is_replaced else "instead"

    def queue_change_refusal(self, piece: str, start: str, end: str) -> Refusal | None:
        if ORTHOPEDICS in (start, end):
            return Refusal("PHY-3", "Patients can't be moved into or out of the Orthopedics queue.")
        return None

    def any_room_serves(self, state: ClinicState, service: str) -> bool:
        """PHY-10, PHY-A10."""
        return service == ORTHOPEDICS and not _has_orthopedics_hubs(state)

    def walked(self, state: ClinicState, player: Player, figure: Figure, route: Route) -> None:
        is_guest = figure.service == ORTHOPEDICS and player.service_at(figure.place) not in ("", ORTHOPEDICS)
        if is_guest and figure.level > WHITE and self.any_room_serves(state, ORTHOPEDICS):
            state.announce("PHY-A10", player, "Though no longer white, an Orthopedics patient may use any room.")

    def admin_ends(self, state: ClinicState) -> Steps:
        contenders = [contender_of(player) for player in state.in_turn_order()]
        unranked = {sort for each in contenders for sort in each.patients} - {*COLOURS, *GRAVE_CASES, *LIGHT_CASES}
        for sort in sorted(unranked):
            wording = "The rulebook gives the {name} no severity, so each counts {severity}."
            name = figures_by_name()[sort].title
            state.announce("PHY-A11", None, wording, name=name, severity=_rules(state).unlisted_severity)
        right = entitlement(_rules(state), contenders)
        player = state.players[right.contender.name]
        # Patients have just worsened, and the turn order has just changed.
        turns_on_timing = right.rule == "PHY-16" or any(sort in COLOURS for c in contenders for sort in c.patients)
        wording = "{who} totals {severity}, and has the right to hire the Physiotherapist with {reason}."
        state.announce(
            right.rule,
            player,
            wording,
            under="PHY-A9" if len(contenders) == 1 else "PHY-A11" if unranked else "PHY-A5" * turns_on_timing,
            severity=right.severity,
            reason=right.reason,
        )
        if not right.may_hire:
            state.announce("PHY-22", player, "{who} already has one, so nobody hires this round.")
        elif refusal := HirePhysiotherapist().refusal(state, player):
            state.announce(
                "PHY-A1", player, "{who} can't hire, and the right doesn't pass on. {why}", why=refusal.reason
            )
        return [OfferingPhysiotherapist(player.seat)] * right.may_hire
