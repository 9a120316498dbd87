"""The Hire action, and the university that it draws on."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from clinicplay.clinic.model.people import DOCTOR, NURSE, ORDERLY, RED, Figure, figures_by_name
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.revisable import revisable
from clinicplay.clinic.model.state import ClinicState, added
from clinicplay.clinic.model.steps import Decision, Done, Draw, Verb, Words, known, number
from clinicplay.clinic.rules.parking import arrive, parking_refusal
from clinicplay.core.moves import Refusal
from clinicplay.core.provenance import Provenance
from clinicplay.core.state import Prompt
from clinicplay.core.watched import UnknownWord
from clinicplay.core.words import counted, with_article


def offer(state: ClinicState, who: str, slot: str = "") -> tuple[Figure, int, str]:
    """Who would come, at what price, and under which rule."""
    if who == "doctor":
        index = int(slot) - 1
        doctor, cost = state.university[index] or Figure(DOCTOR), state.rules.university_prices(state.table_size)[index]
        return doctor, doctor.role.hiring_price(state, cost), "HIRE-2"
    if who == "nurse":
        hired, prices = state.rules.nurses_on_offer[state.table_size - 1] - state.nurses, state.rules.nurse_prices
        return Figure(NURSE), prices[min(max(0, hired), len(prices) - 1)], "HIRE-3"
    return Figure(ORDERLY), state.rules.orderly_price, "HIRE-3"


def offer_mark(state: ClinicState, who: str, slot: str = "") -> Provenance | None:
    """How sure we are of that price. The rulebook gives the first slot's, and one nurse's."""
    if who != "doctor":
        return state.rules.mark("nurse_prices" if who == "nurse" else "orderly_price")
    mark = state.rules.mark(f"university_{state.table_size}p")
    return None if int(slot) == 1 and mark != "yours" else mark


@revisable
def newly_hired(state: ClinicState, figure: Figure, doors: tuple[str, ...]) -> Figure:
    """HIRE-4: a hire is put on an entrance or a helipad at once, so only those that stand now will let them in."""
    return figure._replace(doors=doors)


class Hire(Verb):
    usage = "hire WHO [SLOT]"

    def options(self, state: ClinicState, player: Player) -> Iterable[Words]:
        slots = [("doctor", str(slot)) for slot, doctor in enumerate(state.university, start=1) if doctor]
        return [words for words in (*slots, ("nurse",), ("orderly",)) if offer(state, *words)[1] <= player.money]

    def refusal(self, state: ClinicState, player: Player, who: str, slot: str = "") -> Refusal | None:
        if known(who, "job", ("doctor", "nurse", "orderly")) == "doctor":
            if not slot or not 1 <= number(slot) <= len(state.university):
                raise UnknownWord(f"Name the doctor's university slot, from 1 to {len(state.university)}.")
            if refusal := state.pending(Hiring).doctor_refusal(state):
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
        if cost > player.money:
            return player.money_refusal(cost, rule, offer_mark(state, who, slot))
        return parking_refusal(state, player)

    def play(self, state: ClinicState, player: Player, who: str, slot: str = "") -> None:
        step, (figure, cost, rule) = state.pending(Hiring), offer(state, who, slot)
        doctors, helpers = step.doctors + (who == "doctor"), step.helpers + (who != "doctor")
        state.amend_step(Hiring(player.seat, doctors, helpers, step.instead))
        if who == "doctor":
            state.university = (*state.university[: int(slot) - 1], None, *state.university[int(slot) :])
        state.nurses -= who == "nurse"
        state.orderlies -= who == "orderly"
        wording = "{who} pays ${money} and hires {name}, who waits outside until Move."
        state.adjust(
            rule, player, wording, money=-cost, mark=offer_mark(state, who, slot), name=with_article(figure.title)
        )
        arrive(state, player.seat, newly_hired(state, figure, player.layout.doors))

    def describe(self, state: ClinicState, player: Player, who: str, slot: str = "") -> str:
        figure, cost, _ = offer(state, who, slot)
        return f"Hire {with_article(figure.title)} (${cost})"


@dataclass(slots=True)
class Hiring(Decision):
    """A player's Hire action."""

    verbs = (Hire(), Done("End the Hire action"))
    doctors: int = 0
    helpers: int = 0
    instead: Refusal | None = None
    """Set when something else has taken a doctor's place in this action."""

    def doctor_refusal(self, state: ClinicState) -> Refusal | None:
        """HIRE-1: why this action can take no further doctor."""
        if self.doctors < state.rules.doctors_per_hire:
            return None
        most = counted(state.rules.doctors_per_hire, "doctor")
        return self.instead or Refusal("HIRE-1", f"A Hire action takes {most} at most.")

    def without_doctor(self, why: Refusal) -> "Hiring":
        """This action once something else has been taken in place of a doctor."""
        return replace(self, doctors=self.doctors + 1, instead=why)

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
        set_aside = [doctor.name for doctor in state.university if doctor and doctor.role.one_in_university]
        return state.doctor_bag | dict.fromkeys(set_aside, 0)

    def take(self, state: ClinicState, piece: str) -> None:
        doctor = figures_by_name()[piece]
        state.doctor_bag = added(state.doctor_bag, piece, -1)
        state.university = ranked([*state.university, doctor])[:-1]
        state.announce(self.rule, None, "{name} joins the university.", name=with_article(doctor.title))

    def prompt(self, state: ClinicState) -> Prompt:
        return Prompt(self.rule, "draw a doctor for the university")


def fill_university(state: ClinicState, rule: str) -> None:
    state.university = ranked(state.university)
    state.then(*[DrawDoctor(rule)] * state.university.count(None))


def ranked(slots: Iterable[Figure | None]) -> tuple[Figure | None, ...]:
    """The best first, and gaps last. An expansion's doctor, who has no level, goes ahead of a red one."""
    return tuple(sorted(slots, key=lambda doctor: -(doctor.level or RED + 1) if doctor else 0))
