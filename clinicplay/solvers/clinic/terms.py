"""What a treatment uses up, and whether it needs privacy."""

from collections.abc import Callable
from typing import NamedTuple

from clinicplay.clinic.expansions.disgruntled_patients import Reserve
from clinicplay.clinic.expansions.medical_capsules import Capsules
from clinicplay.clinic.model.people import Role
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.care import Treatment


class Supply(NamedTuple):
    name: str

    def left(self, state: ClinicState, player: Player) -> int:
        if self.name == "reserve":
            return state.part(Reserve).figures
        return player.part(Capsules).colours.count(self.name)


class Terms(NamedTuple):
    uses: tuple[Supply, ...] = ()
    company: Callable[[ClinicState, Role], bool] | None = None
    no_doctor: bool = False
    patient_stays: bool = False


def terms(verb: str, treatment: Treatment) -> Terms:
    return {
        "haste": Terms((Supply("reserve"),)),
        "give-capsule": Terms((Supply(treatment.patient.colour),), no_doctor=True),
        "massage": Terms(patient_stays=True),
        "treat-elder": Terms((Supply("blue"),), _is_company),
        "cure-addict": Terms((Supply("pink"),), _is_patient),
    }.get(verb, Terms())


def _is_company(state: ClinicState, role: Role) -> bool:
    return role.is_company(state)


def _is_patient(state: ClinicState, role: Role) -> bool:
    return role.is_patient
