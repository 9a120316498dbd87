"""Clinic's whole rule set: the base game's settings, then each expansion's."""

from clinicplay.clinic.expansions.clinic_addict import AddictRules
from clinicplay.clinic.expansions.disgruntled_patients import DisgruntledRules
from clinicplay.clinic.expansions.interactions import InteractionRules
from clinicplay.clinic.expansions.little_blue_pills import PillsRules
from clinicplay.clinic.expansions.medical_capsules import CapsuleRules
from clinicplay.clinic.expansions.nursing_assistant import AssistantRules
from clinicplay.clinic.expansions.physiotherapist import PhysiotherapistRules
from clinicplay.clinic.settings.base import BaseRules
from clinicplay.clinic.settings.weights import PlanWeights


# pydantic lists the fields of the last base first.
class ClinicRules(
    PlanWeights,
    InteractionRules,
    PhysiotherapistRules,
    CapsuleRules,
    AssistantRules,
    DisgruntledRules,
    AddictRules,
    PillsRules,
    BaseRules,
):
    pass
