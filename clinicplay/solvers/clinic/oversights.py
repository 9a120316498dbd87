"""What a player is about to miss: a treatment that had to come first, or a patient and a doctor who never met.

Each is found by playing on in a copy, so it holds for any expansion's treatments.
"""

from collections.abc import Iterator
from typing import NamedTuple

from clinicplay.clinic.model.people import NURSE, Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.treatment import Treatment
from clinicplay.clinic.rules.care import Caring, income_of, treatment_of
from clinicplay.clinic.rules.move import Moving
from clinicplay.core.moves import DONE, Move, Refusal
from clinicplay.solvers.clinic.forecasts import settle


class Forfeit(NamedTuple):
    first: Move
    """The treatment that should come first."""
    dollars: int
    """What the wrong order loses."""
    refusal: Refusal | None
    """Why it can't be given afterwards. None, if it can, but the two then pay less."""


class Meeting(NamedTuple):
    patient: Figure
    doctor: Figure
    room: str
    income: int
    treated: ClinicState
    """The clinic afterwards, with the Time of the walks."""


def treatments(state: ClinicState) -> dict[Move, Treatment]:
    return {move: treatment for move in state.legal_moves() if (treatment := treatment_of(state, move))}


def after_treatment(state: ClinicState, move: Move) -> ClinicState:
    """With the small choices that follow from it made, such as a car to remove."""
    state = state.copy()
    state.apply(move, [])
    settle(state, [])
    return state


def in_safe_order(state: ClinicState) -> list[Move]:
    """The legal treatments. One that another would rule out, but which leaves that other open, comes first."""
    left = {move: set(after_treatment(state, move).legal_moves()) for move in treatments(state)}
    return sorted(left, key=lambda move: not any(other in left[move] and move not in left[other] for other in left))


def forfeits(state: ClinicState, move: Move) -> Iterator[Forfeit]:
    """The treatments that could be given as well as this one, but only, or for more money, if they came before it."""
    seat = state.pending(Caring).seat
    now = after_treatment(state, move)
    for other in treatments(state):
        before = after_treatment(state, other)
        if other == move or before.refusal(move):
            continue
        refusal = now.refusal(other)
        this_way = now if refusal else after_treatment(now, other)
        loss = after_treatment(before, move).players[seat].income - this_way.players[seat].income
        if loss > 0 or refusal:
            yield Forfeit(other, loss, refusal)


def missed_meetings(moving: ClinicState, cared: ClinicState) -> Iterator[Meeting]:
    """The patients whom an idle doctor could still treat, all of them together, if people walked before Move ends.

    `cared` is the same clinic at the end of the best Patient Care, with nobody moved further.
    """
    player = cared.players[cared.pending(Caring).seat]
    patients = [figure for figure in player.people if figure.role.is_patient and not figure.busy]
    for patient in sorted(patients, key=lambda patient: -patient.level):
        if found := next(_meetings(moving, cared, patient), None):
            meeting, moving = found
            cared = meeting.treated
            yield meeting


def _meetings(moving: ClinicState, cared: ClinicState, patient: Figure) -> Iterator[tuple[Meeting, ClinicState]]:
    player = cared.players[cared.pending(Caring).seat]
    idle = [figure for figure in player.people if not figure.busy]
    doctors = dict.fromkeys(figure for figure in idle if figure.role.counts_as == "doctors")
    if not doctors or patient not in idle:
        return
    walk = ("move", player.name_of(patient), patient.place)
    rooms = [patient.place] * player.is_inside(patient) + [m[3] for m in moving.legal_moves() if m[:3] == walk]
    for doctor in sorted(doctors, key=lambda doctor: abs(doctor.level - patient.level)):
        for room in rooms:
            trial = _Trial(moving, cared, room)
            if not (trial.bring(patient) and trial.bring(doctor)):
                continue
            nurses = (nurse for nurse in idle if nurse.role is NURSE and nurse.place != room)
            while not (move := trial.treatment(patient, doctor)) and (nurse := next(nurses, None)):
                trial.bring(nurse)
            if move and trial.has_walked and trial.moving.refusal(DONE) is None:
                lines = income_of(trial.cared, trial.player, treatments(trial.cared)[move])
                treated = after_treatment(trial.cared, move)
                treated.players[player.seat].time += trial.moving.pending(Moving).walked - moving.pending(Moving).walked
                yield Meeting(patient, doctor, room, sum(line.amount for line in lines), treated), trial.moving


class _Trial:
    """People are brought to a room twice over: by legal moves in Move, and among those left idle by Patient Care."""

    def __init__(self, moving: ClinicState, cared: ClinicState, room: str) -> None:
        self.moving, self.cared, self.room, self.has_walked = moving.copy(), cared.copy(), room, False
        self.player: Player = self.cared.players[cared.pending(Caring).seat]

    def bring(self, figure: Figure) -> bool:
        if figure.place == self.room:
            return True
        walk = Move(("move", self.player.name_of(figure), figure.place, self.room))
        if self.moving.refusal(walk):
            return False
        self.moving.apply(walk, [])
        self.player.change(figure, place=self.room)
        self.has_walked = True
        return True

    def treatment(self, patient: Figure, doctor: Figure) -> Move | None:
        patient, doctor = patient._replace(place=self.room), doctor._replace(place=self.room)
        given = treatments(self.cared).items()
        return next(
            (move for move, treatment in given if treatment.patient == patient and doctor in treatment.team), None
        )
