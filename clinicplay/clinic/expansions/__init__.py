"""The playable parts of the 6th Extension, in the rulebook's order."""

from collections.abc import Iterable

from clinicplay.clinic.expansions.clinic_addict import ClinicAddict
from clinicplay.clinic.expansions.disgruntled_patients import DisgruntledPatients
from clinicplay.clinic.expansions.little_blue_pills import LittleBluePills
from clinicplay.clinic.expansions.medical_capsules import MedicalCapsules
from clinicplay.clinic.expansions.nursing_assistant import NursingAssistant
from clinicplay.clinic.expansions.physiotherapist import ThePhysiotherapist
from clinicplay.clinic.model.expansion import Expansion
from clinicplay.core.words import slug, unknown

EXPANSIONS: dict[str, Expansion] = {
    plug.name: plug
    for plug in (
        LittleBluePills(),
        ClinicAddict(),
        DisgruntledPatients(),
        NursingAssistant(),
        MedicalCapsules(),
        ThePhysiotherapist(),
    )
}


def expansion_names(typed: Iterable[str]) -> tuple[str, ...]:
    """Names as people type them, checked and put in the rulebook's order."""
    names = [slug(name).removeprefix("the-") for name in typed]
    for name in names:
        if name not in EXPANSIONS:
            raise unknown("expansion", name, EXPANSIONS)
    return tuple(name for name in EXPANSIONS if name in names)
