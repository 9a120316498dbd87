"""Patient Care in the model: which teams treat whom. The engine says what each takes, uses up and pays."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from clinicplay.clinic.model.people import DOCTOR, Figure, Role
from clinicplay.solvers.clinic.model_parts import Part
from clinicplay.solvers.clinic.planner.walks import Walks
from clinicplay.solvers.clinic.survey import Sort, Team
from clinicplay.solvers.highs import Sum


class Cure(NamedTuple):
    """A treatment of any kind that might be given."""

    patient: Figure
    room: str
    team: Team
    is_from_afar: bool
    """Its team is whoever has nothing else to do, in any module."""
    given: Sum
    """How often."""


class Treatments:
    def __init__(self, walks: Walks, parts: Sequence[Part]) -> None:
        self.walks, self.program, self.clinic, self._parts = walks, walks.program, walks.clinic, parts
        self.player = self.clinic.player
        self.free = Counter((figure.role, figure.level) for figure in self.player.people if not figure.busy)
        self.in_room = {room: self._cures_in(room) for room in self.player.layout.modules}
        self.cures = [cure for cures in self.in_room.values() for cure in cures]
        self.bonuses: dict[Role, list[Sum]] = defaultdict(list)
        """For each sort of onlooker: how many treatments earn their bonus, room by room."""

    def constrain(self) -> None:
        for room, cures in self.in_room.items():
            self._share_out(room, cures)
            self._keep_private(room, cures)
            self._keep_doctors_out(room, cures)
        for sort in {sort: None for cure in self.cures if cure.is_from_afar for sort in cure.team.staff}:
            used = self.program.total(cure.team.staff.count(sort) * cure.given for cure in self.cures)
            hands = self.program.total(self._extra_hands(room, sort) for room in self.in_room)
            self.program.at_most(used, self.free[sort] + hands)
        self._use_up_supplies()

    def given(self, which: Callable[[Cure], object]) -> Sum:
        return self.program.total(cure.given for cure in self.cures if which(cure))

    def income(self) -> Sum:
        program, amounts = self.program, [cure.team.income * cure.given for cure in self.cures]
        for room, cures in self.in_room.items():
            for role, bonus in {watched: None for cure in cures for watched in cure.team.watched}:
                if self.player.every(role):
                    watched = [cure for cure in cures if (role, bonus) in cure.team.watched]
                    most = self.most_patients(room) * (1 + any(cure.team.treatment.patient_stays for cure in watched))
                    self.bonuses[role].append(paid := program.count(most))
                    program.at_most(paid, program.total(cure.given for cure in watched))
                    program.at_most(paid, most * self.walks.there(room, role, even_if_busy=True))
                    amounts.append(bonus * paid)
        return program.total(amounts)

    def patients(self, room: str) -> list[Figure]:
        """One of each sort who might be there."""
        there = [figure for figure, _ in self.walks.who_may_be_in(room) if not figure.role.is_staff]
        there.sort(key=lambda figure: not figure.marks)
        return sorted({figure.name: figure for figure in there}.values(), key=lambda figure: figure.name)

    def most_patients(self, room: str) -> int:
        """Of those who take a bed."""
        patients = [figure for figure in self.patients(room) if figure.role.counts_as]
        beds = max((self.clinic.survey.stays(figure).get(room, 1) for figure in patients), default=0)
        there = sum(figure.role.is_patient for figure in self.player.people_in(room))
        return min(
            max(beds, there, self.clinic.needs.beds, 1), sum(figure.role.is_patient for figure in self.player.people)
        )

    def _cures_in(self, room: str) -> list[Cure]:
        most = max(1, self.most_patients(room))
        return [
            Cure(patient, room, team, is_from_afar, self.program.count(most))
            for patient in self.patients(room)
            for team in self.clinic.survey.teams(patient, room)
            if self._is_staffed(team) and all(part.can_give(team) for part in self._parts)
            for is_from_afar in (False, True)[: 1 + team.anywhere]
        ]

    def _is_staffed(self, team: Team) -> bool:
        """Whether the whole clinic could field a team."""
        return Counter(team.staff) <= self.free and not (team.stand_in and not self.free[team.stand_in, 0])

    def _share_out(self, room: str, cures: list[Cure]) -> None:
        """Nobody is in two treatments, except a patient who stays after the first."""
        program, there = self.program, self.walks.there
        local = [cure for cure in cures if not cure.is_from_afar]
        for sort in {sort: None for cure in local for sort in cure.team.staff}:
            used = program.total(cure.team.staff.count(sort) * cure.given for cure in local)
            program.at_most(used, there(room, *sort) + self._extra_hands(room, sort))
        for patient in self.patients(room):
            theirs = [cure for cure in cures if cure.patient.name == patient.name]
            present = there(room, patient.role, patient.level, even_if_busy=True)
            for verb in {cure.team.treatment.patient_stays and cure.team.verb: None for cure in theirs}:
                alike = (
                    cure.given for cure in theirs if (cure.team.treatment.patient_stays and cure.team.verb) == verb
                )
                program.at_most(program.total(alike), present)

    def _extra_hands(self, room: str, sort: Sort) -> Sum:
        return self.program.total(part.extra_hands(room, sort) for part in self._parts)

    def _keep_private(self, room: str, cures: list[Cure]) -> None:
        """Whoever needs privacy waits until their roommates have gone."""
        program, state, arrivals = self.program, self.clinic.state, self.walks.who_may_be_in(room)
        for verb, role in {cure.team.verb: cure.patient.role for cure in cures if cure.team.treatment.privacy}.items():
            gone = [
                other.given
                for other in cures
                if other.patient.role.is_company(state)
                and not other.team.treatment.patient_stays
                and not (other.team.treatment.privacy and role.is_company(state))
            ]
            company = [n for figure, n in arrivals if figure.role is role or figure.role.is_company(state)]
            private = program.total(other.given for other in cures if other.team.verb == verb)
            program.at_most(private, 1)
            program.at_most(program.total(company) - program.total(gone), 1 + self.most_patients(room) * (1 - private))

    def _keep_doctors_out(self, room: str, cures: list[Cure]) -> None:
        program, arrivals = self.program, self.walks.who_may_be_in(room)
        doctors = [(figure, n) for figure, n in arrivals if figure.role.counts_as == DOCTOR.counts_as]
        if doctors and (unattended := [cure.given for cure in cures if cure.team.treatment.without_doctor]):
            is_clear = program.count()
            most = min(self.clinic.survey.stays(doctors[0][0]).get(room, len(doctors)), len(self.player.people))
            program.at_most(program.total(unattended), self.most_patients(room) * is_clear)
            program.at_most(program.total(n for _, n in doctors), most * (1 - is_clear))

    def _use_up_supplies(self) -> None:
        for supply in {supply: None for cure in self.cures for supply in cure.team.treatment.uses}:
            told = (amount for part in self._parts if (amount := part.supply(supply)) is not None)
            left = next(told, None)
            used = self.program.total(cure.team.treatment.uses.count(supply) * cure.given for cure in self.cures)
            self.program.at_most(used, supply.left(self.clinic.state, self.player) if left is None else left)
