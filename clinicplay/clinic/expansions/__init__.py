"""The expansions that come with the package, in the order of their rulebooks. `EXPANSIONS` has users' own too."""

from clinicplay.clinic.expansions.blood_transfusion import BloodTransfusion
from clinicplay.clinic.expansions.clinic_addict import ClinicAddict
from clinicplay.clinic.expansions.disgruntled_patients import DisgruntledPatients
from clinicplay.clinic.expansions.extinguishers import Extinguishers
from clinicplay.clinic.expansions.little_blue_pills import LittleBluePills
from clinicplay.clinic.expansions.medical_capsules import MedicalCapsules
from clinicplay.clinic.expansions.nursing_assistant import NursingAssistant
from clinicplay.clinic.expansions.physiotherapist import ThePhysiotherapist
from clinicplay.clinic.expansions.registry import EXPANSIONS, expansion_names, install
from clinicplay.clinic.expansions.workaholic_doctors import WorkaholicDoctors
from clinicplay.clinic.expansions.zombies import Zombies

__all__ = ["BOXES", "BUILT_IN", "EXPANSIONS", "expansion_names"]

BOXES = {
    "6th Extension": (
        LittleBluePills(),
        ClinicAddict(),
        DisgruntledPatients(),
        NursingAssistant(),
        MedicalCapsules(),
        ThePhysiotherapist(),
    ),
    "Base game": (BloodTransfusion(), Extinguishers(), WorkaholicDoctors(), Zombies()),
}
BUILT_IN = tuple(expansion for box in BOXES.values() for expansion in box)
install(BUILT_IN)
