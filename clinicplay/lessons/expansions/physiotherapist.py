"""The Physiotherapist in lessons."""

from clinicplay.clinic.expansions import physiotherapist
from clinicplay.lessons.measures.clinic import clinic_of
from clinicplay.lessons.measures.common import Measures

MEASURES: Measures = {"severity": lambda span: physiotherapist.severity_of(*clinic_of(span))}
