"""What a layout offers round after round, as the engine tells it."""

from collections import Counter
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from clinicplay.clinic.model.people import DOCTOR, PATIENT, WHITE, Figure
from clinicplay.clinic.model.tiles import LABORATORY
from clinicplay.clinic.model.treatment import Treatment
from clinicplay.clinic.rules.admit import queue_points
from clinicplay.clinic.rules.care import income_of
from clinicplay.clinic.rules.expenses import total, upkeep
from clinicplay.clinic.rules.move import time_after_triage
from clinicplay.clinic.rules.parking import free_places, slots
from clinicplay.clinic.rules.scoring import score_lines
from clinicplay.solvers.clinic.quick.hooks import brought_by_hooks
from clinicplay.solvers.clinic.survey import Survey

_LONG_MOVE = 99
_NEWCOMER = Figure(DOCTOR)


class Facilities(NamedTuple):
    beds: Counter[str]
    """By service."""
    bonuses: tuple[tuple[int, int], ...]
    """For each bed, what a treatment there pays on top of the fee, and the Time of the walk in."""
    spread: float
    """The Time between two of the rooms that doctors work in, on average."""
    relief: int
    """The Time that comes off each Move."""
    queue_points: int
    parking: int
    upkeep: int
    score: int
    extras: float
    """What the hooks of other people's expansions bring in a round, in dollars."""


@lru_cache(maxsize=4096)
def facilities_of(survey: Survey) -> Facilities:
    state, player, layout = survey.state, survey.player, survey.layout
    beds, bonuses = Counter[str](), list[tuple[int, int]]()
    for room, service in layout.working_rooms.items():
        patient = Figure(PATIENT, room, WHITE, service)
        held = min(survey.stays(patient).get(room, 0), survey.stays(_NEWCOMER).get(room, 0))
        bonus = total(income_of(state, player, Treatment("CARE-3", "", patient, (), 0)))
        beds[service] += held
        bonuses += [(bonus, survey.time(_NEWCOMER, room))] * held
    posts = [*layout.working_rooms, *layout.spaces_with(LABORATORY)]
    walks = [survey.time(Figure(DOCTOR, start), end) for start, end in combinations(posts, 2)]
    return Facilities(
        beds,
        tuple(bonuses),
        sum(walks) / max(1, len(walks)),
        _LONG_MOVE - time_after_triage(state, player, _LONG_MOVE),
        queue_points(state, player),
        sum(slots(state, layout.tiles.get(place)) or 1 for place in free_places(state, player)),
        total(upkeep(state, player)),
        total(score_lines(state, player)),
        brought_by_hooks(survey),
    )
