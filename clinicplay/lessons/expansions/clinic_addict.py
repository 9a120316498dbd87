"""Clinic Addict in lessons."""

from clinicplay.clinic.expansions.clinic_addict import Addiction
from clinicplay.clinic.settings.base import COLOURS
from clinicplay.lessons.measures.clinic import clinic_of, count_of_colour
from clinicplay.lessons.measures.common import Measures, Span


def _cubes(span: Span, colour: str = "*") -> int:
    return count_of_colour((COLOURS[cube - 1] for cube in clinic_of(span)[1].part(Addiction).cubes), colour)


MEASURES: Measures = {"cubes": _cubes}
