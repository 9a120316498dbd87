"""Patient Care and Income. Every kind of treatment, an expansion's too, is planned and given through this file."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from clinicplay.clinic.model.people import DOCTOR, NURSE, PATIENT, Figure, Line, Role, figures_by_name
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.steps import Decision, Done, Verb, Words, known
from clinicplay.clinic.model.tiles import OPERATING_ROOM, OUTPATIENT_SERVICES
from clinicplay.clinic.rules.move import absence
from clinicplay.clinic.rules.parking import leave_the_game
from clinicplay.core.moves import Refusal
from clinicplay.core.state import Prompt
from clinicplay.core.words import counted, listed, with_article


class Treatment(NamedTuple):
    rule: str
    action: str
    """In words that follow a player's name: `treats the {patient} on {room}`."""
    patient: Figure
    team: tuple[Figure, ...]
    """Those who are busy afterwards."""
    fee: int
    stand_in: Figure | None = None
    """Who took a nurse's place, and can do so again."""
    room_bonuses: bool = True
    other_bonuses: bool = True

    @property
    def room(self) -> str:
        return self.patient.place


def income_of(state: ClinicState, player: Player, treatment: Treatment) -> list[Line]:
    """What a treatment pays: the fee, then each bonus."""
    lines = [Line(treatment.rule, f"the {treatment.patient.title}", treatment.fee)]
    if treatment.room_bonuses:
        if gardens := player.layout.gardens_by(treatment.room):
            lines.append(Line("CARE-4", counted(gardens, "adjacent garden"), gardens * state.rules.garden_bonus))
        lines += [line for plug in state.expansions for line in plug.room_bonuses(state, player, treatment.room)]
    if treatment.other_bonuses:
        lines += [line for plug in state.expansions for line in plug.treatment_bonuses(state, player, treatment)]
    return lines


def fee_of(state: ClinicState, patient: Figure) -> int:
    """CARE-3."""
    return state.rules.patient_fees[patient.level - 1]


def nurses_between(state: ClinicState, level: int, other: int) -> int:
    """CARE-2: in either direction."""
    return abs(level - other) * state.rules.nurses_per_level


def free(player: Player, role: Role, room: str) -> list[Figure]:
    return [figure for figure in player.people if figure.role is role and figure.place == room and not figure.busy]


def rooms_with(player: Player, role: Role) -> dict[tuple[str, str], Figure]:
    """One of each look-alike of a role in each module, by room and name."""
    modules = player.layout.modules
    return {(f.place, player.name_of(f)): f for f in player.people if f.role is role and f.place in modules}


def find_patient(player: Player, name: str, room: str, rule: str = "") -> Figure | Refusal:
    """An ordinary patient who is in a room. `rule` keeps other patients from this sort of treatment."""
    patient = next(player.named(name, room), None)
    if patient is None:
        return absence(player, name, room, "CARE-1")
    if own := patient.role.own_care:
        return Refusal(rule or own.rule, own.reason)
    if patient.role is not PATIENT:
        return Refusal("CARE-1", f"The {patient.title} is not a patient.")
    if room not in player.layout.modules:
        return Refusal("CARE-1", "A patient is treated in a room, not in pre-admissions.")
    return patient


def find_doctors(player: Player, names: Sequence[str], room: str) -> list[Figure] | Refusal:
    spare, doctors = free(player, DOCTOR, room), []
    for name in names:
        title = figures_by_name()[known(name, "doctor", DOCTOR.names[1:])].title
        doctor = next((doctor for doctor in spare if doctor.name == name), None)
        if doctor is None and any(player.named(name, room)):
            return Refusal("CARE-1", f"A doctor treats one patient a round, and the {title} on {room} is taken.")
        if doctor is None:
            return Refusal("CARE-1", f"A doctor must be in the patient's room, and {room} has no {title}.")
        spare.remove(doctor)
        doctors.append(doctor)
    return doctors


def with_nurses(
    state: ClinicState, player: Player, treatment: Treatment, needed: int, rule: str
) -> Treatment | Refusal:
    """The treatment with its nurses added to the team, if the room has enough who are free."""
    room = treatment.room
    stand_in = _stand_in(state, player, room, needed)
    nurses, real = free(player, NURSE, room), needed - (stand_in is not None)
    if len(nurses) < real:
        helped = f" beside the {stand_in.title}" if stand_in else ""
        reason = f"That takes {counted(real, 'free nurse')}{helped}, and {room} has {len(nurses) or 'none'}."
        if not stand_in and (idle := _stand_in(state, player, room, needed + 1)):
            reason += f" The {idle.title} counts only in a team with a real nurse."
        return Refusal(rule, reason)
    return treatment._replace(team=(*treatment.team, *nurses[:real]), stand_in=stand_in)


def _stand_in(state: ClinicState, player: Player, room: str, nurses: int) -> Figure | None:
    return next(filter(None, (plug.stand_in(state, player, room, nurses) for plug in state.expansions)), None)


def earn(state: ClinicState, player: Player, rule: str, wording: str, amount: int, **facts: Any) -> None:
    player.income += amount
    state.tell(rule, player, wording, money=amount, **facts)


class Care(Verb):
    """A verb that gives a treatment. Whether it is legal, what it pays and what it does all come from `plan`."""

    label: str
    """For a button: `Treat the {patient} on {room}`."""

    def plan(self, state: ClinicState, player: Player, *words: Any, **_: Any) -> Treatment | Refusal:
        raise NotImplementedError

    def afterwards(self, state: ClinicState, player: Player, treatment: Treatment) -> None:
        """CARE-3: the patient leaves at no Time, with a car."""
        leave_the_game(state, player, treatment.patient)

    def refusal(self, state: ClinicState, player: Player, *words: str) -> Refusal | None:
        plan = self.plan(state, player, *words)
        return plan if isinstance(plan, Refusal) else None

    def play(self, state: ClinicState, player: Player, *words: str) -> None:
        treatment = self.plan(state, player, *words)
        assert isinstance(treatment, Treatment)
        fee, *bonuses = income_of(state, player, treatment)
        wording = "{who} " + treatment.action + " with {team}" + (", for ${money}." if fee.amount else ".")
        facts = {"patient": treatment.patient.title, "room": treatment.room, "team": team_title(treatment)}
        earn(state, player, fee.rule, wording, fee.amount, **facts)
        for bonus in bonuses:
            earn(state, player, bonus.rule, "{who} earns ${money} more for {what}.", bonus.amount, what=bonus.what)
        for member in treatment.team:
            player.change(member, busy=True)
        player.treated_in += (treatment.room,)
        for plug in state.expansions:
            plug.treated(state, player, treatment)
        self.afterwards(state, player, treatment)

    def describe(self, state: ClinicState, player: Player, *words: str) -> str:
        treatment = self.plan(state, player, *words)
        assert isinstance(treatment, Treatment)
        income = sum(line.amount for line in income_of(state, player, treatment))
        label = self.label.format(patient=treatment.patient.title, room=treatment.room)
        return f"{label} with {team_title(treatment)} (${income})"


def team_title(treatment: Treatment) -> str:
    nurses = sum(member.role is NURSE for member in treatment.team)
    others = [with_article(member.title) for member in treatment.team if member.role is not NURSE]
    stand_in = [f"the {treatment.stand_in.title}"] if treatment.stand_in else []
    return listed([*others, *([counted(nurses, "nurse")] if nurses else []), *stand_in])


def pairings(player: Player) -> Iterable[Words]:
    """Each room, ordinary patient and doctor who are together."""
    doctors = rooms_with(player, DOCTOR)
    return [
        (room, patient, doctor) for room, patient in rooms_with(player, PATIENT) for at, doctor in doctors if at == room
    ]


class Treat(Care):
    usage = "treat ROOM PATIENT DOCTOR"
    label = "Treat the {patient} on {room}"

    def options(self, state: ClinicState, player: Player) -> Iterable[Words]:
        return pairings(player)

    def plan(self, state: ClinicState, player: Player, room: str, name: str, doctor: str) -> Treatment | Refusal:
        if isinstance(patient := find_patient(player, name, room), Refusal):
            return patient
        if isinstance(doctors := find_doctors(player, [doctor], room), Refusal):
            return doctors
        tile, rules = player.layout.tiles[room], state.rules
        treatment = Treatment("CARE-3", "treats the {patient} on {room}", patient, (*doctors,), fee_of(state, patient))
        if tile == OUTPATIENT_SERVICES:
            return treatment._replace(rule="CARE-6", fee=treatment.fee * rules.outpatient_fee_percent // 100)
        needed = nurses_between(state, doctors[0].level, patient.level)
        if tile == OPERATING_ROOM:
            needed = max(0, needed - rules.operating_room_help)  # CARE-5
        plan = with_nurses(state, player, treatment, needed, "CARE-2")
        if isinstance(plan, Refusal) and doctors[0].level > patient.level:
            return Refusal(plan.rule, f"A better doctor needs nurses too, one for each level between. {plan.reason}")
        return plan


@dataclass(slots=True)
class Caring(Decision):
    verbs = (Treat(), Done("End Patient Care"))

    def prompt(self, state: ClinicState) -> Prompt:
        return Prompt("CARE-1", "treat patients, then end Patient Care")


def treatment_of(state: ClinicState, move: Sequence[str]) -> Treatment | None:
    """The treatment that a legal move gives, if it gives one."""
    verb = state.verbs[move[0]]
    plan = verb.plan(state, state.players[state.to_move or ""], *move[1:]) if isinstance(verb, Care) else None
    return plan if isinstance(plan, Treatment) else None
