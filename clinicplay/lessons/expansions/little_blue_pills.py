"""Little Blue Pills in lessons."""

from fnmatch import fnmatchcase

from clinicplay.clinic.expansions.little_blue_pills import Pills
from clinicplay.lessons.measures.clinic import clinic_of
from clinicplay.lessons.measures.common import Measures, Span


def _time_capsules(span: Span, space: str = "*") -> int:
    return sum(fnmatchcase(str(own), space) for own in clinic_of(span)[0].part(Pills).capsules)


MEASURES: Measures = {"time_capsules": _time_capsules}
