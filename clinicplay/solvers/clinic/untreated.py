"""All that stands between a patient and each way of treating them.

The engine names only the first thing that a treatment lacks. So it is asked again, in copies of the clinic that have
been lent everything but one thing.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, cast

from clinicplay.clinic.model.people import DOCTOR, NURSE, ORDERLY, WHITE, Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.treatment import Treatment
from clinicplay.clinic.rules.care import Care, needs_refusal
from clinicplay.core.moves import Move, Refusal
from clinicplay.core.words import counted
from clinicplay.solvers.clinic.forms import likeliest_treatment
from clinicplay.solvers.clinic.survey import treatments

_MOST_DOCTORS, _MOST_NURSES = 4, 12


class Way(NamedTuple):
    """One way to treat a patient. If it lacks nothing, it could be done now."""

    title: str
    lacks: list[Refusal]


class _Loan(NamedTuple):
    """The staff who are lent to the patient's room."""

    rested: list[Figure]
    """Its own doctors who are taken, as if they were free."""
    doctors: list[Figure]
    nurses: list[Figure]
    orderlies: list[Figure]


def ways_to_treat(state: ClinicState, player: Player, patient: Figure) -> list[Way]:
    """In Patient Care. The usual way comes first."""
    room, usual = patient.place, likeliest_treatment(state, player, patient)
    rested = [doctor._replace(busy=False) for doctor in _doctors(player.people_in(room)) if doctor.busy]
    ways: dict[str, Way] = {}
    for number in range(_MOST_DOCTORS + 1):
        doctors = [Figure(DOCTOR, room, patient.level or WHITE)] * number
        loan = _Loan(rested, doctors, [Figure(NURSE, room)] * _MOST_NURSES, [Figure(ORDERLY, room)])
        found = [pair for pair in treatments(*_lent(state, player, *loan)) if pair[1].patient == patient]
        for move, treatment in sorted(found, key=lambda pair: (pair[0] != usual, len(pair[1].team))):
            if move.verb not in ways:
                lacks = *_staff_lacking(state, player, move, treatment, loan), *_needs(state, player, treatment)
                ways[move.verb] = Way(_title(state, move, patient), list(dict.fromkeys(lacks)))
        if usual.verb in ways:
            return [ways.pop(usual.verb), *ways.values()]
    # No staff would help, as in the wrong sort of room.
    return [Way(_title(state, usual, patient), list(filter(None, [state.refusal(usual)]))), *ways.values()]


def _staff_lacking(
    state: ClinicState, player: Player, move: Move, treatment: Treatment, loan: _Loan
) -> Iterator[Refusal]:
    trials = [loan._replace(rested=[]), loan._replace(nurses=[]), loan._replace(orderlies=[])]
    if loan.doctors:
        needed, there = len(_doctors(treatment.team)), len(_doctors(player.people_in(treatment.room)))
        too_few = Refusal(treatment.rule, f"That takes {counted(needed, 'doctor')}, and {treatment.room} has {there}.")
        yield too_few if there else Refusal("CARE-1", "No doctor is there.")
        del trials[:2]  # How many nurses it takes depends on which doctor comes.
    for trial in trials:
        if isinstance(plan := _care(state, move).plan(*_lent(state, player, *trial), *move.args), Refusal):
            yield plan


def _needs(state: ClinicState, player: Player, treatment: Treatment) -> Iterator[Refusal]:
    bare = treatment._replace(privacy=None, without_doctor=None, uses=())
    singly = [
        bare._replace(privacy=treatment.privacy),
        bare._replace(without_doctor=treatment.without_doctor),
        *(bare._replace(uses=(supply,) * treatment.uses.count(supply)) for supply in treatment.uses),
    ]
    return filter(None, (needs_refusal(state, player, one) for one in singly))


def _lent(state: ClinicState, player: Player, *staff: list[Figure]) -> tuple[ClinicState, Player]:
    trial = state.copy()
    borrower = trial.players[player.seat]
    borrower.people = [*player.people, *(member for group in staff for member in group)]
    return trial, borrower


def _doctors(people: Iterable[Figure]) -> list[Figure]:
    return [figure for figure in people if figure.role.counts_as == DOCTOR.counts_as]


def _care(state: ClinicState, move: Move) -> Care:
    return cast(Care, state.verbs[move.verb])


def _title(state: ClinicState, move: Move, patient: Figure) -> str:
    label = _care(state, move).label.replace("the {patient} on {room}", "them")
    return label.format(patient=patient.title, room=patient.place)
