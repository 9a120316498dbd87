"""The Hire action, and the university that it draws on."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from clinicplay.clinic.model.people import DOCTOR, NURSE, ORDERLY, Figure, figures_by_name
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState, added
from clinicplay.clinic.model.steps import Decision, Done, Draw, UnknownWord, Verb, Words, known, number
from clinicplay.clinic.rules.build import money_refusal
from clinicplay.clinic.rules.parking import arrive, parking_refusal
from clinicplay.core.moves import Refusal
from clinicplay.core.state import Prompt
from clinicplay.core.words import counted, with_article


def doctor_limit_refusal(state: ClinicState) -> Refusal | None:
    step = state.pending(Hiring)
    if step.doctors < state.rules.doctors_per_hire:
        return None
    return step.instead or Refusal(
        "HIRE-1", f"A Hire action takes {counted(state.rules.doctors_per_hire, 'doctor')} at most."
    )


def offer(state: ClinicState, who: str, slot: str = "") -> tuple[Figure, int, str]:
    """Who would come, at what price, and under which rule."""
    if who == "doctor":
        index = int(slot) - 1
        cost = state.rules.university_prices(state.table_size)[index]
        return Figure(DOCTOR, level=state.university[index]), cost, "HIRE-2"
    if who == "nurse":
        return Figure(NURSE), state.rules.nurse_price, "HIRE-3"
    return Figure(ORDERLY), state.rules.orderly_price, "HIRE-3"


class Hire(Verb):
    usage = "hire WHO [SLOT]"

    def options(self, state: ClinicState, player: Player) -> Iterable[Words]:
        step, options = state.pending(Hiring), list[Words]()
        if step.doctors < state.rules.doctors_per_hire:
            prices = enumerate(state.rules.university_prices(state.table_size), start=1)
            options += [("doctor", str(slot)) for slot, price in prices if price <= player.money]
        helpers = [("nurse", state.rules.nurse_price), ("orderly", state.rules.orderly_price)]
        return options + [(who,) for who, price in helpers if price <= player.money]

    def refusal(self, state: ClinicState, player: Player, who: str, slot: str = "") -> Refusal | None:
        if known(who, "job", ("doctor", "nurse", "orderly")) == "doctor":
            if not slot or not 1 <= number(slot) <= len(state.university):
                raise UnknownWord(f"Name the doctor's university slot, from 1 to {len(state.university)}.")
            if refusal := doctor_limit_refusal(state):
                return refusal
            if not state.university[int(slot) - 1]:
                return Refusal("HIRE-2", "That slot of the university is empty until Admin.")
        elif state.pending(Hiring).helpers >= state.rules.helpers_per_hire:
            return Refusal("HIRE-1", "This Hire action has had its nurse or orderly.")
        elif who == "nurse" and not state.nurses:
            return Refusal("SET-6", "No more nurses are on offer this round.")
        elif who == "orderly" and not state.orderlies:
            return Refusal("SET-5", "No orderlies are left.")
        _, cost, rule = offer(state, who, slot)
        return money_refusal(player, cost, rule) or parking_refusal(state, player)

    def play(self, state: ClinicState, player: Player, who: str, slot: str = "") -> None:
        step, (figure, cost, rule) = state.pending(Hiring), offer(state, who, slot)
        doctors, helpers = step.doctors + (who == "doctor"), step.helpers + (who != "doctor")
        state.amend_step(Hiring(player.seat, doctors, helpers, step.instead))
        if who == "doctor":
            state.university = (*state.university[: int(slot) - 1], 0, *state.university[int(slot) :])
        state.nurses -= who == "nurse"
        state.orderlies -= who == "orderly"
        wording = "{who} pays ${money} and hires {name}, who waits outside until Move."
        state.tell(rule, player, wording, money=-cost, name=with_article(figure.title))
        arrive(state, player.seat, figure)

    def describe(self, state: ClinicState, player: Player, who: str, slot: str = "") -> str:
        figure, cost, _ = offer(state, who, slot)
        return f"Hire {with_article(figure.title)} (${cost})"


@dataclass(slots=True)
class Hiring(Decision):
    verbs = (Hire(), Done("End the Hire action"))
    doctors: int = 0
    helpers: int = 0
    instead: Refusal | None = None
    """Set when something else has taken a doctor's place in this action."""

    def prompt(self, state: ClinicState) -> Prompt:
        left = ["a doctor"] * (self.doctors < state.rules.doctors_per_hire)
        left += ["a nurse or an orderly"] * (self.helpers < state.rules.helpers_per_hire)
        return Prompt("HIRE-1", "hire " + ", and ".join(left) if left else "end the Hire action")


@dataclass(slots=True)
class DrawDoctor(Draw):
    """SET-11, ADMIN-2: the university is filled, with better doctors on dearer slots."""

    source = "doctor bag"
    rule: str

    def bag(self, state: ClinicState) -> Mapping[str, int]:
        return state.doctor_bag

    def take(self, state: ClinicState, piece: str) -> None:
        doctor = figures_by_name()[piece]
        state.doctor_bag = added(state.doctor_bag, piece, -1)
        state.university = tuple(sorted((*state.university, doctor.level), reverse=True))[:-1]
        state.tell(self.rule, None, "{name} joins the university.", name=with_article(doctor.title))

    def prompt(self, state: ClinicState) -> Prompt:
        return Prompt(self.rule, "draw a doctor for the university")


def fill_university(state: ClinicState, rule: str) -> None:
    state.university = tuple(sorted(state.university, reverse=True))
    state.then(*[DrawDoctor(rule)] * state.university.count(0))
