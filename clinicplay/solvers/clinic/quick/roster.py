"""Who treats whom this round, and where. The engine says which teams there are, what they pay and what they use up."""

from collections import Counter
from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import NamedTuple

from clinicplay.clinic.model.people import PATIENT, Figure
from clinicplay.clinic.rules.trips import is_held
from clinicplay.clinic.settings.base import ANY
from clinicplay.solvers.clinic.quick.priorities import BASE_ROLES, Priorities
from clinicplay.solvers.clinic.survey import NEVER, TREAT, Sort, Survey, Team

Tally = dict[Hashable, int]
"""Free staff by sort, or by sort and room once they have moved; what is used up; and who takes up each room."""

TRIES = 20
"""Rosters to look through, for the best in nearly every clinic."""
_HELPER_TIED_UP = 1.5
"""In dollars, so that of two teams that pay alike the smaller is taken."""
_TRIES_FOR_PRIVACY = 12
_DEAD_END = 0.25
"""Of a try."""


class Job(NamedTuple):
    worth: float
    patient: int
    """An index into the people."""
    room: str
    team: Team


class _Offer(NamedTuple):
    worth: float
    room: str
    team: Team
    staff: tuple[tuple[Sort, int, int], ...]
    """Each sort, how many of it, and how many such the room holds."""


def roster(
    survey: Survey,
    people: Sequence[Figure],
    priorities: Priorities,
    tries: int = 1,
    *,
    walks: bool = False,
    refused: Sequence[Job] = (),
    kept: Sequence[Job] = (),
) -> list[Job]:
    """The best of a number of rosters, of which the first gives each patient in turn the best that is left.

    Whoever has moved in this Move stays where they are, and whoever is busy is left out. With `walks`, the Time of
    fetching staff counts. Jobs that the engine has `refused` are not tried again. The patients of jobs that are
    `kept` have the same teams, in whatever rooms suit best.
    """
    tally, sorts, patients = Tally(), set[Sort](), []
    people = _with_beds_claimed(survey, people) if survey.state.expansions else people
    for index, figure in enumerate(people):
        role, key = figure.role, tuple[object, ...]()
        if figure.moves or role.counts_as == "patients":
            key = role.counts_as, figure.place
            tally[key] = tally.get(key, 0) + 1
        if role.is_staff and not figure.busy:
            sorts.add(sort := (role, figure.level))
            key = (sort, figure.place) if figure.moves else sort
            tally[key] = tally.get(key, 0) + 1
        elif not figure.busy:
            patients.append(index)
    staff, wanted = frozenset(sorts), list[tuple[float, int, list[_Offer]]]()
    for index in patients:
        offers = _offers(survey, people[index], staff)
        if survey.state.expansions and not priorities.clinic:
            offers = [offer for offer in offers if offer.team.verb == TREAT]
        for job in refused:
            offers = [offer for offer in offers if (index, offer.team) != (job.patient, job.team)]
        for team in [job.team for job in kept if job.patient == index]:
            offers = [offer for offer in offers if offer.team[:3] == team[:3]]
        if walks or priorities.clinic:
            offers = [_Offer(_worth(survey, people, offer, priorities, walks), *offer[1:]) for offer in offers]
            offers.sort(key=lambda offer: -offer.worth)
        if offers:
            wanted.append((priorities.urgency(people[index]), index, offers))
    if not wanted:
        return []
    if priorities.clinic:
        in_play = {index for _, index, _ in wanted}
        left = [f for index, f in enumerate(people) if index not in in_play and f.role.counts_as == "patients"]
        tally |= {("privacy", figure.place): 1 for figure in left}
    search = _Search(survey, people, priorities, wanted, tries)
    search.extend([], 0, tally, 0)
    return search.best


def _with_beds_claimed(survey: Survey, people: Sequence[Figure]) -> Sequence[Figure]:
    """A patient who may not be left waiting takes a bed whether treated or not: in the emptiest room."""
    for index, figure in enumerate(people):
        is_waiting = figure.role.counts_as == "patients" and figure.place not in survey.layout.modules
        if is_waiting and figure.role is not PATIENT and not figure.moves and not survey.may_stay_put(figure):
            taken = Counter(other.place for other in people if other.role.counts_as == "patients")
            rooms = [room for room, most in survey.stays(figure).items() if taken[room] < most < ANY]
            if rooms:
                room = min(rooms, key=lambda room: (taken[room], survey.time(figure, room)))
                people = [*people[:index], figure._replace(place=room), *people[index + 1 :]]
    return people


@lru_cache(maxsize=16384)
def _offers(survey: Survey, patient: Figure, staff: frozenset[Sort]) -> list[_Offer]:
    roles = {None, *(role for role, _ in staff)}
    offers = _all_offers(survey, patient)
    return [offer for offer in offers if staff.issuperset(offer.team.staff) and offer.team.stand_in in roles]


@lru_cache(maxsize=16384)
def _all_offers(survey: Survey, patient: Figure) -> list[_Offer]:
    """Each room and team for a patient, with what it is worth after the patient's own walk, best first."""
    stays, offers = survey.stays(patient), []
    # Someone who takes no bed can go on to a room after fetching something.
    is_settled = patient.moves > (not patient.role.counts_as) or is_held(survey.state, survey.player, patient)
    for room in stays.keys() & {patient.place} if is_settled else stays:
        if (walk := survey.time(patient, room)) < NEVER:
            for team in survey.teams(patient, room):
                helpers = len(team.staff) - len(team.doctors) + bool(team.stand_in) / 2
                staff = [
                    (sort, count, survey.stays(Figure(sort[0])).get(room, 0))
                    for sort, count in Counter(team.staff).items()
                ]
                offers.append(_Offer(team.income - walk - _HELPER_TIED_UP * helpers, room, team, tuple(staff)))
    return sorted(offers, key=lambda offer: -offer.worth)


def _worth(survey: Survey, people: Sequence[Figure], offer: _Offer, priorities: Priorities, walks: bool) -> float:
    worth, room = offer.worth + priorities.liking(offer.team), offer.room
    for (role, level), count, _ in offer.staff if walks and not offer.team.anywhere else ():
        # The nearest are counted, as if nobody had another job.
        times = [survey.time(f, room) for f in people if f.role is role and f.level == level and not f.busy]
        worth -= min(times) if count == 1 else sum(sorted(times)[:count])
    return worth


class _Search:
    """Depth first, from the patient who is worth most."""

    def __init__(
        self,
        survey: Survey,
        people: Sequence[Figure],
        priorities: Priorities,
        wanted: list[tuple[float, int, list[_Offer]]],
        tries: float,
    ) -> None:
        self.best: list[Job] = []
        self._survey, self._people, self._priorities, self._tries, self._most = survey, people, priorities, tries, 0.0
        self._wanted = sorted(wanted, key=lambda entry: -entry[0] - entry[2][0].worth)
        self._has_privacy = bool(priorities.clinic) and any(
            one.team.treatment.privacy for *_, offers in wanted for one in offers
        )
        if self._has_privacy:
            self._tries = max(tries, _TRIES_FOR_PRIVACY)
        self._hopes = [0.0]
        for urgency, _, offers in reversed(self._wanted):
            self._hopes.insert(0, self._hopes[0] + max(0, urgency + offers[0].worth))

    def extend(self, jobs: list[Job], depth: int, tally: Tally, worth: float) -> None:
        if depth == len(self._wanted) or worth + self._hopes[depth] <= self._most:
            self._tries -= 1
            if self._has_privacy:
                jobs = [job for job in jobs if not job.team.treatment.privacy or self._is_alone(job, jobs)]
                worth = sum(job.worth for job in jobs)
            if worth > self._most:
                self._most, self.best = worth, jobs
            return
        urgency, index, offers = self._wanted[depth]
        for offer in offers:
            gain = offer.worth + urgency
            if gain <= 0 or worth + gain + self._hopes[depth + 1] <= self._most:
                break
            if (left := self._after(tally, self._people[index], offer)) is not None:
                self.extend([*jobs, Job(gain, index, offer.room, offer.team)], depth + 1, left, worth + gain)
                if self._tries <= 0:
                    return
        if self._has_privacy and (patient := self._people[index]).role.counts_as == "patients":
            # Someone who is left in a room keeps anyone from being alone there.
            if any(job.team.treatment.privacy and job.room == patient.place for job in jobs):
                self._tries -= _DEAD_END
                return
            tally = tally | {("privacy", patient.place): 1}
        self.extend(jobs, depth + 1, tally, worth)

    def _is_alone(self, job: Job, jobs: list[Job]) -> bool:
        """Once the others in the room have been treated."""
        gone = {other.patient for other in jobs if not other.team.treatment.patient_stays}
        coming = {other.patient for other in jobs if other.room == job.room}
        there = {
            at for at, one in enumerate(self._people) if one.place == job.room and one.role.counts_as == "patients"
        }
        return (there | coming) - {job.patient} <= gone

    def _after(self, tally: Tally, patient: Figure, offer: _Offer) -> Tally | None:
        room, left = offer.room, tally.copy()
        for sort, count, most in offer.staff:
            if sort[0] not in BASE_ROLES and (repeats := self._priorities.repeats(sort[0], patient)):
                again = sort, room, patient.name
                left[again] = left.get(again, -1) + 1
                if 0 < left[again] <= repeats:
                    continue
            if there := min(count, left.get((sort, room), 0)):
                left[sort, room] -= there
            if there == count:
                continue
            if offer.team.anywhere:
                keys = [sort, *((sort, module) for module in self._survey.layout.modules)]
                if (key := next((key for key in keys if left.get(key, 0) >= count - there), None)) is None:
                    return None
                left[key] -= count - there
                continue
            left[sort] = left.get(sort, 0) - count + there
            if left[sort] < 0 or not _take(left, (sort[0].counts_as, room), most, count - there):
                return None
        needs_a_bed = patient.role.counts_as and patient.place != room
        if needs_a_bed and not _take(left, (patient.role.counts_as, room), self._survey.stays(patient)[room]):
            return None
        return left if self._priorities.clinic is None or self._has_supplies(left, offer) else None

    def _has_supplies(self, tally: Tally, offer: _Offer) -> bool:
        room, treatment = offer.room, offer.team.treatment
        # Whoever stands in for a nurse can have no job of their own.
        if (stand_in := offer.team.stand_in) and tally.setdefault(("stands in", stand_in), 1) == 0:
            return False
        if any(role not in BASE_ROLES and tally.setdefault(("stands in", role), 0) for role, _ in offer.team.staff):
            return False
        if treatment.without_doctor:
            tally["no doctors", room] = 1
        if ("no doctors", room) in tally and tally.get(("doctors", room)):
            return False
        if treatment.privacy and not _take(tally, ("privacy", room), 1):
            return False
        return all(_take(tally, supply, self._priorities.left(supply)) for supply in treatment.uses)


def _take(tally: Tally, key: Hashable, most: int, count: int = 1) -> bool:
    tally[key] = taken = tally.get(key, 0) + count
    return taken <= most


def staffed(survey: Survey, people: Sequence[Figure], jobs: list[Job]) -> dict[int, str]:
    """The room of each member of staff who must be somewhere. The shortest walks are settled first."""
    posts = Counter((job.room, sort) for job in jobs if not job.team.anywhere for sort in job.team.staff)
    walks = [
        (survey.time(figure, room), not figure.moves, index, room)
        for room, (role, level) in posts
        for index, figure in enumerate(people)
        if figure.role is role and figure.level == level
        if not figure.busy and (not figure.moves or figure.place == room)
    ]
    rooms: dict[int, str] = {}
    for _, _, index, room in sorted(walks):
        if index not in rooms and posts[post := (room, (people[index].role, people[index].level))]:
            posts[post] -= 1
            rooms[index] = room
    return rooms
