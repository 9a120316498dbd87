"""Medical Capsules in lessons."""

from clinicplay.clinic.expansions.medical_capsules import Capsules, Pharmacy
from clinicplay.lessons.measures.clinic import clinic_of, count_of_colour
from clinicplay.lessons.measures.common import Measures, Span


def _capsules(span: Span, colour: str = "*") -> int:
    return count_of_colour(clinic_of(span)[1].part(Capsules).colours, colour)


MEASURES: Measures = {
    "capsules": _capsules,
    "capsules_on_display": lambda span: len(clinic_of(span)[0].part(Pharmacy).display),
}
