"""Workaholic Doctors: a purple doctor treats a whole roomful without nurses, once, and then leaves."""

from collections.abc import Mapping
from typing import Annotated, Literal, cast

from pydantic import Field

from clinicplay.clinic.toolkit import (
    COLOURS,
    LYING_DOWN,
    PATIENT,
    Amount,
    ClinicState,
    Expansion,
    Figure,
    Player,
    Refusal,
    Role,
    RuleSet,
    Treatment,
    capacity,
    counted,
    is_held,
    leave,
    setting,
)

_Few = Annotated[int, Field(ge=1, le=9)]
_Beds = Annotated[tuple[_Few, ...], Field(min_length=2, max_length=2)]
_Patients = Annotated[tuple[_Few, ...], Field(min_length=4, max_length=4)]
_HASTY_TREATMENT = "DIS-12"


class WorkaholicRules(RuleSet):
    # fmt: off
    workaholics_in_bag: Amount = setting(1, "Workaholics in the doctor bag, for each player", "WRK-1")
    workaholic_price_factor: Amount = setting(2, "A workaholic costs his slot's price times", "WRK-3")
    workaholic_beds: _Beds = setting((4, 3), "Beds in a treatment room with a workaholic", "WRK-4", parts=COLOURS[:2])
    workaholic_patients: _Patients = setting((4, 3, 2, 1), "Patients whom a workaholic treats", "WRK-5", parts=COLOURS)
    workaholic_is_paid: Literal["nothing", "as-a-red-doctor"] = setting(
        "nothing", "A workaholic's salary and final score", "WRK-A1",
        choices={"nothing": "None", "as-a-red-doctor": "Those of a red doctor"},
    )
    # fmt: on


def _rules(state: ClinicState) -> WorkaholicRules:
    return cast(WorkaholicRules, state.rules)


class Workaholic(Role):
    """Once he has worked, his marks are `LYING_DOWN` and the colour of each patient whom he treated."""

    name, title = "workaholic-doctor", "workaholic doctor"
    colour, sign = "#7d4bb5", "W"
    counts_as = "doctors"
    is_staff = is_medical_staff = True
    one_in_university = True  # WRK-2

    def hiring_price(self, state: ClinicState, slot_price: int) -> int:
        """WRK-3."""
        return slot_price * _rules(state).workaholic_price_factor

    def nurses_for(self, state: ClinicState, figure: Figure, level: int) -> int:
        """WRK-5."""
        return 0

    def salary(self, state: ClinicState, player: Player, figure: Figure) -> tuple[str, int]:
        return "WRK-A1", 0 if _rules(state).workaholic_is_paid == "nothing" else state.rules.doctor_salaries[-1]

    def score(self, state: ClinicState, player: Player, figure: Figure) -> tuple[str, int]:
        return "WRK-A1", 0 if _rules(state).workaholic_is_paid == "nothing" else state.rules.doctor_scores[-1]


WORKAHOLIC = Workaholic()


def _in_beds(player: Player, room: str) -> list[Figure]:
    if player.layout.tiles.get(room) != "treatment-room":
        return []
    return [figure for figure in player.people_in(room) if figure.role.counts_as == "patients"]


def _beds_short(state: ClinicState, player: Player, room: str) -> int:
    """How many more patients a treatment room has than it usually holds; below 0 if it isn't full."""
    patients = _in_beds(player, room)
    return len(patients) - capacity(state, player, room, "patients")[0] if patients else -1


def _uses_his_beds(state: ClinicState, player: Player, room: str) -> bool:
    """WRK-4, WRK-A2: the room is over its usual capacity, and a workaholic there makes that legal."""
    if all(doctor.place != room for doctor in player.every(WORKAHOLIC)) or _beds_short(state, player, room) <= 0:
        return False
    patients, beds = _in_beds(player, room), dict(zip(COLOURS, _rules(state).workaholic_beds, strict=False))
    return len({patient.name for patient in patients}) == 1 and len(patients) <= beds.get(patients[0].colour, 0)


def _is_left_overfull(state: ClinicState, player: Player, room: str) -> bool:
    """WRK-A5."""
    patients = _in_beds(player, room)
    return len(patients) <= max(_rules(state).workaholic_beds) and all(is_held(state, player, f) for f in patients)


def _more_refusal(state: ClinicState, doctor: Figure, patient: Figure) -> Refusal | None:
    """WRK-5: why a workaholic who has begun can't take this patient too."""
    treated = [mark for mark in doctor.marks if mark in COLOURS]
    if not treated or patient.role is not PATIENT:
        return Refusal("WRK-A6", "A workaholic who does any other work does only that, and then lies down.")
    if patient.colour != treated[0]:
        return Refusal("WRK-A2", f"A workaholic's patients are all of one colour, and his are {treated[0]}.")
    if len(treated) >= (most := _rules(state).workaholic_patients[patient.level - 1]):
        return Refusal("WRK-5", f"A workaholic treats {counted(most, patient.title)} at most.")
    return None


class WorkaholicDoctors(Expansion):
    name, title = "workaholic-doctors", "Workaholic Doctors"
    summary = "A purple doctor treats up to four patients at once without nurses, and then leaves."
    settings = WorkaholicRules
    roles = (WORKAHOLIC,)

    def set_out(self, state: ClinicState) -> None:
        number = _rules(state).workaholics_in_bag * state.table_size
        state.doctor_bag = state.doctor_bag | {WORKAHOLIC.name: number}
        state.announce("WRK-1", None, "The doctor bag gets {doctors}.", doctors=counted(number, WORKAHOLIC.title))

    def read_position(self, state: ClinicState, player: Player, keys: object) -> None:
        left = max(0, state.doctor_bag[WORKAHOLIC.name] - len(player.every(WORKAHOLIC)))
        state.doctor_bag = state.doctor_bag | {WORKAHOLIC.name: left}

    def extra_places(self, state: ClinicState, player: Player, figure: Figure) -> Mapping[str, int]:
        """An extra bed is only ever for a patient who lies in it, so nobody on the way can count on one."""
        room = figure.place
        if figure.role.counts_as != "patients" or (short := _beds_short(state, player, room)) < 0:
            return {}
        if figure.role.staying_refusal(state, player, figure, room):
            return {}
        if short and (_uses_his_beds(state, player, room) or _is_left_overfull(state, player, room)):
            return {room: short}
        return {room: 0} if player.every(WORKAHOLIC) else {}

    def walk_refusal(self, state: ClinicState, player: Player, figure: Figure) -> Refusal | None:
        if figure.role not in (WORKAHOLIC, PATIENT) or not _uses_his_beds(state, player, figure.place):
            return None
        if _is_left_overfull(state, player, figure.place):
            return None
        reason = f"The extra beds on {figure.place} keep the workaholic and his patients there."
        return Refusal("WRK-4", reason).under("MOVE-11")

    def ruling_behind(self, state: ClinicState, player: Player, figure: Figure, end: str, refusal: Refusal) -> str:
        if refusal.rule != "ROOM-1" or figure.role is not PATIENT or not (patients := _in_beds(player, end)):
            return ""
        if all(doctor.place != end for doctor in player.every(WORKAHOLIC)):
            return "WRK-A5" * (_beds_short(state, player, end) > 0)
        return "WRK-A2" * any(patient.name != figure.name for patient in patients)

    def move_ends(self, state: ClinicState, player: Player) -> None:
        for room in player.layout.working_treatment_rooms:
            if _beds_short(state, player, room) > 0 and not _uses_his_beds(state, player, room):
                wording = "{who}'s room on {room} is overfull, but its patients can't move, and so may stay."
                state.announce("WRK-A5", player, wording, room=room)

    def treatment_refusal(self, state: ClinicState, player: Player, treatment: Treatment) -> Refusal | None:
        for doctor in treatment.team:
            if doctor.role is WORKAHOLIC and treatment.rule == _HASTY_TREATMENT:
                return Refusal("WRK-A6", "A workaholic gives no hasty treatment.")
            is_at_work = doctor.role is WORKAHOLIC and LYING_DOWN in doctor.marks
            if is_at_work and (refusal := _more_refusal(state, doctor, treatment.patient)):
                return refusal
        return None

    def treated(self, state: ClinicState, player: Player, treatment: Treatment) -> None:
        """He stays free for his next patient, until there is none and a fresh workaholic could take over."""
        patient = treatment.patient
        waiting = _in_beds(player, treatment.room)
        waiting = [other for other in waiting if other.name == patient.name][1:]
        for doctor in (member for member in treatment.team if member.role is WORKAHOLIC):
            if LYING_DOWN not in doctor.marks:
                is_in_a_ward = player.layout.tiles[treatment.room] == "treatment-room"
                ruling = "WRK-A6" if patient.role is not PATIENT else "" if is_in_a_ward else "WRK-A4"
                wording = "The workaholic doctor will lie down exhausted, and leave in Admin."
                state.announce("WRK-5", player, wording, under=ruling)
            colours = (*doctor.marks[1:], *[patient.colour] * (patient.role is PATIENT))
            now = doctor._replace(marks=(LYING_DOWN, *colours))
            is_finished = not waiting or _more_refusal(state, now, patient) is not None
            has_relief = any(not other.marks for other in player.free(WORKAHOLIC, doctor.place))
            player.change(doctor._replace(busy=True), marks=now.marks, busy=is_finished and has_relief)

    def admin_begins(self, state: ClinicState, player: Player) -> None:
        for doctor in player.every(WORKAHOLIC):
            if LYING_DOWN in doctor.marks:
                state.announce("WRK-6", player, "{who}'s exhausted workaholic on {room} leaves.", room=doctor.place)
                leave(state, player, doctor)
