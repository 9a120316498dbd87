"""Patient Care and Income. Every kind of treatment, an expansion's too, is planned and given through this file."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from clinicplay.clinic.model.expansion import Expansion
from clinicplay.clinic.model.people import NURSE, PATIENT, Figure, Line, figures_by_name
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.revisable import revisable
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.steps import Decision, Done, Step, Verb, Words, known
from clinicplay.clinic.model.tiles import OPERATING_ROOM, OUTPATIENT_SERVICES, TREATMENT_ROOM
from clinicplay.clinic.model.treatment import Treatment
from clinicplay.clinic.rules.parking import leave
from clinicplay.core.moves import Refusal
from clinicplay.core.provenance import Provenance
from clinicplay.core.state import Prompt
from clinicplay.core.words import counted, listed, with_article


def income_of(state: ClinicState, player: Player, treatment: Treatment) -> list[Line]:
    """What a treatment pays: the fee, then each bonus."""
    mark: Provenance | None = "ruling" if treatment.ruling else None
    lines, using = [Line(treatment.rule, f"the {treatment.patient.title}", treatment.fee, mark)], state.expansions.using
    if treatment.room_bonuses and earns_room_bonuses(state, player, treatment.room):
        if gardens := player.layout.gardens_by(treatment.room):
            lines.append(Line("CARE-4", counted(gardens, "adjacent garden"), gardens * state.rules.garden_bonus))
        for expansion in using[Expansion.room_bonuses]:
            lines += expansion.room_bonuses(state, player, treatment.room)
    for expansion in using[Expansion.treatment_bonuses] if treatment.other_bonuses else ():
        lines += expansion.treatment_bonuses(state, player, treatment)
    return lines


@revisable
def earns_room_bonuses(state: ClinicState, player: Player, room: str) -> bool:
    """CARE-4: operating rooms and Outpatient Services get nothing for their gardens."""
    return player.layout.tiles[room] == TREATMENT_ROOM


def fee_of(state: ClinicState, patient: Figure) -> int:
    """What a patient of this colour pays (CARE-3)."""
    return state.rules.patient_fees[patient.level - 1]


def outpatient_fee(state: ClinicState, patient: Figure) -> int:
    """CARE-6."""
    rules = state.rules
    if rules.outpatients_pay == "flat":
        return rules.outpatient_fee
    return fee_of(state, patient) * rules.outpatient_fee_percent // 100


def needs_refusal(state: ClinicState, player: Player, treatment: Treatment) -> Refusal | None:
    """What a treatment lacks besides its team: privacy, a room without a doctor, or something to use up."""
    if treatment.privacy or treatment.without_doctor:
        others = player.people_in(treatment.room)
        others.remove(treatment.patient)
        if treatment.privacy and (company := [other.role for other in others if other.role.is_company(state)]):
            return treatment.privacy.under(min(role.company_ruling for role in company))
        if treatment.without_doctor and any(other.role.counts_as == "doctors" for other in others):
            return treatment.without_doctor
    for supply in treatment.uses:
        if supply.left(state, player) < treatment.uses.count(supply):
            return supply.lacking
    for expansion in state.expansions.using[Expansion.treatment_refusal]:
        if refusal := expansion.treatment_refusal(state, player, treatment):
            return refusal
    return None


class Care(Verb):
    """A verb that gives a treatment. Whether it is legal, what it pays and what it does all come from `plan`."""

    label: ClassVar[str] = "Treat the {patient} on {room}"
    """For a button."""

    def plan(self, state: ClinicState, player: Player, *words: Any, **_: Any) -> Treatment | Refusal:
        """The treatment that these words name, or why its patient or team isn't there."""
        raise NotImplementedError

    def afterwards(self, state: ClinicState, player: Player, treatment: Treatment) -> None:
        """Once it is paid for. CARE-3: unless the patient stays, they leave at no Time, with a car."""
        if not treatment.patient_stays:
            leave(state, player, treatment.patient)

    def refusal(self, state: ClinicState, player: Player, *words: str) -> Refusal | None:
        plan = self.plan(state, player, *words)
        return plan if isinstance(plan, Refusal) else needs_refusal(state, player, plan)

    def play(self, state: ClinicState, player: Player, *words: str) -> None:
        treatment = self.plan(state, player, *words)
        assert isinstance(treatment, Treatment)
        fee, *bonuses = income_of(state, player, treatment)
        team = team_title(treatment)
        wording = "{who} " + treatment.action + " with {team}" * bool(team) + ", for ${money}" * bool(fee.amount) + "."
        state.earn(
            fee.rule,
            player,
            wording,
            fee.amount,
            under=treatment.ruling,
            patient=treatment.patient.title,
            room=treatment.room,
            team=team,
        )
        wording = "{who} earns ${money} more for {what}."
        for line in bonuses:
            state.earn(line.rule, player, wording, line.amount, line.mark, under=treatment.bonus_ruling, what=line.what)
        for member in treatment.team:
            player.change(member, busy=True)
        player.treated += (treatment.patient,)
        for expansion in state.expansions.using[Expansion.treated]:
            expansion.treated(state, player, treatment)
        self.afterwards(state, player, treatment)

    def describe(self, state: ClinicState, player: Player, *words: str) -> str:
        treatment = self.plan(state, player, *words)
        assert isinstance(treatment, Treatment)
        income, team = sum(line.amount for line in income_of(state, player, treatment)), team_title(treatment)
        label = self.label.format(patient=treatment.patient.title, room=treatment.room)
        return f"{label} with {team} (${income})" if team else f"{label} (${income})"

    # For `options` and `plan`

    def pairings(self, player: Player) -> list[Words]:
        """Each room, ordinary patient and doctor who are together."""
        doctors = dict.fromkeys((f.place, f.name) for f in player.people if f.role.counts_as == "doctors")
        return [
            (room, name, doctor) for room, name in player.rooms_with(PATIENT) for at, doctor in doctors if at == room
        ]

    def find_patient(self, player: Player, name: str, room: str, rule: str = "") -> Figure | Refusal:
        """An ordinary patient who is in a room. `rule` keeps other patients from this sort of treatment."""
        patient = min(player.named(name, room), key=lambda figure: figure.busy, default=None)
        if patient is None:
            return player.absence(name, room, "CARE-1")
        if own := patient.role.own_care:
            return Refusal(rule or own.rule, own.reason)
        if patient.role is not PATIENT:
            return Refusal("CARE-1", f"The {patient.title} is not a patient.")
        if room not in player.layout.modules:
            return Refusal("CARE-1", "A patient is treated in a room, not in pre-admissions.")
        return patient

    def find_doctors(self, player: Player, names: Sequence[str], room: str) -> list[Figure] | Refusal:
        """A free doctor in the room for each name."""
        spare, doctors = [f for f in player.people_in(room) if f.role.counts_as == "doctors" and not f.busy], []
        for name in names:
            doctor = next((doctor for doctor in spare if doctor.name == name), None)
            if doctor is None:
                titles = {key: f.title for key, f in figures_by_name().items() if f.role.counts_as == "doctors"}
                title = titles[known(name, "doctor", titles)]
                if any(player.named(name, room)):
                    return Refusal(
                        "CARE-1", f"A doctor treats one patient a round, and the {title} on {room} is taken."
                    )
                return Refusal("CARE-1", f"A doctor must be in the patient's room, and {room} has no {title}.")
            spare.remove(doctor)
            doctors.append(doctor)
        return doctors

    def with_nurses(
        self, state: ClinicState, player: Player, treatment: Treatment, needed: int, rule: str
    ) -> Treatment | Refusal:
        """The treatment with its nurses added to the team, if the room has enough who are free."""
        room = treatment.room
        stand_in = _stand_in(state, player, room, needed)
        nurses, real = player.free(NURSE, room), needed - (stand_in is not None)
        if len(nurses) < real:
            helped = f" beside the {stand_in.title}" if stand_in else ""
            reason = f"That takes {counted(real, 'free nurse')}{helped}, and {room} has {len(nurses) or 'none'}."
            if not stand_in and (idle := _stand_in(state, player, room, needed + 1)):
                reason += f" The {idle.title} counts only in a team with a real nurse."
                return Refusal(rule, reason).under(idle.role.stand_in_ruling)
            return Refusal(rule, reason)
        return treatment._replace(team=(*treatment.team, *nurses[:real]), stand_in=stand_in)


def _stand_in(state: ClinicState, player: Player, room: str, nurses: int) -> Figure | None:
    helping = state.expansions.using[Expansion.stand_in]
    return next(filter(None, (expansion.stand_in(state, player, room, nurses) for expansion in helping)), None)


def team_title(treatment: Treatment) -> str:
    nurses = sum(member.role is NURSE for member in treatment.team)
    others = [with_article(member.title) for member in treatment.team if member.role is not NURSE]
    stand_in = [f"the {treatment.stand_in.title}"] if treatment.stand_in else []
    title = listed([*others, *([counted(nurses, "nurse")] if nurses else []), *stand_in])
    afar = dict.fromkeys(member.place for member in treatment.team if member.place != treatment.room)
    return f"{title} from {listed(afar)}" if afar else title


class Treat(Care):
    usage = "treat ROOM PATIENT DOCTOR"

    def options(self, state: ClinicState, player: Player) -> Iterable[Words]:
        return self.pairings(player)

    def plan(self, state: ClinicState, player: Player, room: str, name: str, doctor: str) -> Treatment | Refusal:
        if isinstance(patient := self.find_patient(player, name, room), Refusal):
            return patient
        if isinstance(doctors := self.find_doctors(player, [doctor], room), Refusal):
            return doctors
        tile, rules = player.layout.tiles[room], state.rules
        treatment = Treatment("CARE-3", "treats the {patient} on {room}", patient, (*doctors,), fee_of(state, patient))
        if tile == OUTPATIENT_SERVICES:
            return treatment._replace(rule="CARE-6", fee=outpatient_fee(state, patient))
        needed = doctors[0].role.nurses_for(state, doctors[0], patient.level)
        if tile == OPERATING_ROOM:
            needed = max(0, needed - rules.operating_room_help)  # CARE-5
        plan = self.with_nurses(state, player, treatment, needed, "CARE-2")
        if isinstance(plan, Refusal) and doctors[0].level > patient.level:
            return plan._replace(reason=f"A better doctor needs nurses too, one for each level between. {plan.reason}")
        return plan


class EndCare(Done):
    def play(self, state: ClinicState, player: Player) -> None:
        """CARE-1: that a patient may go untreated though a team is at hand is our reading."""
        for room, name in dict.fromkeys(move.args[:2] for move in _TREAT.legal(state, player)):
            wording = "{who} leaves the {name} on {room} untreated, though a doctor there could treat them."
            state.announce("CARE-1", player, wording, mark="ruling", name=figures_by_name()[name].title, room=room)
        state.finish_step()


_TREAT = Treat()


@dataclass(slots=True)
class Caring(Decision):
    """A player's Patient Care."""

    verbs = (_TREAT, EndCare("End Patient Care"))

    def prompt(self, state: ClinicState) -> Prompt:
        return Prompt("CARE-1", "treat patients, then end Patient Care")


def care_steps(state: ClinicState, seat: str) -> list[Step]:
    return [*state.hooks(Expansion.care_begins, seat), Caring(seat), *state.hooks(Expansion.care_ends, seat)]


def treatment_of(state: ClinicState, move: Sequence[str]) -> Treatment | None:
    """The treatment that a legal move gives, if it gives one."""
    verb = state.verbs[move[0]]
    plan = verb.plan(state, state.players[state.to_move or ""], *move[1:]) if isinstance(verb, Care) else None
    return plan if isinstance(plan, Treatment) else None
