"""Who treats whom this round, and where: the best-paying treatment first, for as long as staff and beds last."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from clinicplay.clinic.expansions.clinic_addict import ADDICT, UNBOUGHT, Addiction
from clinicplay.clinic.expansions.disgruntled_patients import Reserve
from clinicplay.clinic.expansions.little_blue_pills import ELDER, Cabinet, Pills
from clinicplay.clinic.expansions.medical_capsules import Capsules
from clinicplay.clinic.expansions.nursing_assistant import ASSISTANT
from clinicplay.clinic.model.people import DOCTOR, NURSE, ORDERLY, Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.move import time_after_triage
from clinicplay.solvers.clinic.survey import CAPSULE, CURE, HASTE, HEAR, MASSAGE, NEVER, TREAT_ELDER, Survey, Team

# Hunches, in dollars.
_CURE_WORTH = 90
"""Nobody wins uncured."""
_ELDER_SPARED = 12
_HASTE_REGRET = 4
_NURSE_TIED_UP = 1.5
_ASSISTANT_TIED_UP = 1
_ROOMMATE_RISK = 8
_SHORT_MOVE = 4
"""In Time: few Moves take less."""


class Habits(NamedTuple):
    """The first round in which the bot will do each thing."""

    cure_from: int = 2
    """The Addict earns his bonus for a round, and is cured before the cure takes many nurses."""
    haste_from: int | None = 1


class Means(NamedTuple):
    """What treatments use up, besides staff."""

    capsules: tuple[str, ...] = ()
    blue_capsule: bool = False
    reserve: int = 0
    cubes: tuple[int, ...] = ()
    """The Addict's, if he is to be cured this round."""


class Job(NamedTuple):
    worth: float
    patient: int
    """An index into the people, as are the staff."""
    room: str
    team: Team
    staff: tuple[int, ...] = ()


def means_of(state: ClinicState, player: Player) -> Means:
    addiction = player.parts.get(Addiction, Addiction(()))
    cure_from, haste_from = state.parts.get(Habits, Habits())
    is_due = addiction.capsule != UNBOUGHT and state.round >= min(cure_from, state.rules.rounds)
    return Means(
        player.parts.get(Capsules, Capsules()).colours,
        Cabinet in player.parts and (player.part(Cabinet).has_capsule or _will_reach_a_capsule(state, player)),
        state.parts.get(Reserve, Reserve(0)).figures if haste_from and state.round >= haste_from else 0,
        addiction.cubes if is_due else (),
    )


def _will_reach_a_capsule(state: ClinicState, player: Player) -> bool:
    reach = time_after_triage(state, player, _SHORT_MOVE) if state.phase != "Patient Care" else 0
    return any(0 < space - player.time <= reach for space in state.part(Pills).capsules)


@lru_cache(maxsize=16384)
def offers(survey: Survey, patient: Figure, cubes: tuple[int, ...]) -> list[tuple[float, str, Team]]:
    """Each room and team for a patient, with what it is worth after the patient's own walk."""
    rooms = survey.stays(patient)
    if patient.place in survey.layout.modules and (patient.role is not ADDICT or patient.moves > 1):
        rooms = {patient.place: 1}
    extras = {CURE: _CURE_WORTH, TREAT_ELDER: _ELDER_SPARED, HASTE: -_HASTE_REGRET}
    return [
        (team.income + extras.get(team.verb, 0) - walk - _tied_up(team), room, team)
        for room in rooms
        if (walk := survey.time(patient, room)) < NEVER
        for team in survey.teams(patient, room, cubes)
        if team.verb != MASSAGE and not (team.verb == HEAR and team.assisted)
    ]


def _tied_up(team: Team) -> float:
    return team.nurses * _NURSE_TIED_UP + team.assisted * _ASSISTANT_TIED_UP


def roster(survey: Survey, people: Sequence[Figure], means: Means) -> list[Job]:
    """Whoever has moved in this Move stays where they are."""
    staffing = _Staffing(survey, people, means)
    wanted = []
    for index, patient in enumerate(people):
        if patient.role.is_patient and (patient.role is not ADDICT or means.cubes):
            for worth, room, team in offers(survey, patient, means.cubes if patient.role is ADDICT else ()):
                if (cost := staffing.estimate(index, room, team)) < worth:
                    wanted.append((cost - worth, index, room, team))
    wanted.sort()
    jobs: dict[int, Job] = {}
    for loss, index, room, team in wanted:
        if index not in jobs and (staff := staffing.take(index, room, team)) is not None:
            jobs[index] = Job(-loss, index, room, team, staff)
    return list(jobs.values())


class _Staffing:
    """The staff, beds and means that no job has taken yet."""

    def __init__(self, survey: Survey, people: Sequence[Figure], means: Means) -> None:
        self.survey, self.people, self.means = survey, people, means
        self.free: dict[object, list[int]] = {}
        """Doctors by level, and other staff by role."""
        for index, figure in enumerate(people):
            if figure.role.is_staff and not figure.busy:
                self.free.setdefault(figure.level or figure.role, []).append(index)
        self.beds = Counter(figure.place for figure in people if figure.role.counts_as == "patients")
        self.doctors = Counter(figure.place for figure in people if figure.role is DOCTOR and figure.moves)
        self.capsules, self.hastes = list(means.capsules), 0
        self.private: dict[str, str] = {}
        """The rooms of the Addict's cure and of an Elder's treatment."""
        self.doctorless: set[str] = set()
        self._walks: dict[tuple[object, str], list[tuple[int, int]]] = {}

    def _nearest(self, sort: object, room: str) -> list[tuple[int, int]]:
        """The Time and index of everyone of a sort who could come to a room, nearest first."""
        if (walks := self._walks.get((sort, room))) is None:
            people, time = self.people, self.survey.time
            able = [
                index for index in self.free.get(sort, ()) if not people[index].moves or people[index].place == room
            ]
            walks = self._walks[sort, room] = sorted([(time(people[index], room), index) for index in able])
        return walks

    def estimate(self, index: int, room: str, team: Team) -> int:
        """What fetching a team would cost, if nobody had another job."""
        free, cost = self.free, 0
        if team.assisted and ASSISTANT not in free:
            return NEVER
        for level in team.doctors:
            if level not in free or not (walks := self._nearest(level, room)):
                return NEVER
            cost += walks[0][0]
        if team.nurses:
            if len(walks := self._nearest(NURSE, room)) < team.nurses:
                return NEVER
            cost += walks[0][0] * team.nurses
        if team.verb in (CURE, TREAT_ELDER):
            others = [other for at, other in enumerate(self.people) if at != index and other.role.is_patient]
            cost += _ROOMMATE_RISK * sum(other.place == room and not other.moves for other in others)
        return cost

    def take(self, index: int, room: str, team: Team) -> tuple[int, ...] | None:
        patient, staff = self.people[index], list[int]()
        needs_bed = patient.role.counts_as is not None and patient.place != room
        if needs_bed and self.beds[room] >= self.survey.stays(patient)[room]:
            return None
        if not self._has_means(patient, room, team):
            return None
        sorts = [*team.doctors, *[NURSE] * team.nurses, *[ORDERLY] * team.orderlies]
        for sort in sorts:
            able = (other for _, other in self._nearest(sort, room) if other in self.free[sort] and other not in staff)
            if (chosen := next(able, None)) is None or room not in self.survey.stays(self.people[chosen]):
                return None
            staff.append(chosen)
        if team.doctors:
            coming = sum(not self.people[doctor].moves for doctor in staff[: len(team.doctors)])
            if room in self.doctorless or self.doctors[room] + coming > self.survey.stays(self.people[staff[0]])[room]:
                return None
            self.doctors[room] += coming
        for sort, chosen in zip(sorts, staff, strict=True):
            self.free[sort].remove(chosen)
        self.beds[room] += needs_bed
        self.hastes += team.verb == HASTE
        if team.verb == CAPSULE:
            self.capsules.remove(patient.colour)
            self.doctorless.add(room)
        elif team.verb in (CURE, TREAT_ELDER):
            self.private[room] = team.verb
        return tuple(staff)

    def _has_means(self, patient: Figure, room: str, team: Team) -> bool:
        if team.verb == CAPSULE:
            return patient.colour in self.capsules and not self.doctors[room]
        if team.verb == HASTE:
            return self.hastes < self.means.reserve
        if patient.role is ELDER:
            return self.means.blue_capsule and room not in self.private and TREAT_ELDER not in self.private.values()
        return team.verb != CURE or room not in self.private
