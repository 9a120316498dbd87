"""Patient Care in the model: which teams treat whom, and where the Nursing Assistant goes in between."""

from collections.abc import Callable
from itertools import permutations
from typing import NamedTuple

from clinicplay.clinic.expansions.clinic_addict import ADDICT, Addiction
from clinicplay.clinic.expansions.disgruntled_patients import DISGRUNTLED, Reserve
from clinicplay.clinic.expansions.little_blue_pills import ELDER
from clinicplay.clinic.expansions.medical_capsules import Capsules
from clinicplay.clinic.expansions.nursing_assistant import ASSISTANT
from clinicplay.clinic.expansions.physiotherapist import PHYSIOTHERAPIST
from clinicplay.clinic.model.grid import OUTSIDE
from clinicplay.clinic.model.people import DOCTOR, NURSE, ORDERLY, RED, WHITE, Figure, Role
from clinicplay.clinic.settings.base import COLOURS
from clinicplay.solvers.clinic.planner.program import Sum
from clinicplay.solvers.clinic.planner.walks import Walks
from clinicplay.solvers.clinic.survey import CAPSULE, CURE, HASTE, HEAR, MASSAGE, TREAT_ELDER, Team

_STAFF: list[tuple[Role, int]] = [*((DOCTOR, level) for level in range(WHITE, RED + 1)), (NURSE, 0), (ORDERLY, 0)]


class Cure(NamedTuple):
    """A treatment of any kind that might be given."""

    patient: Figure
    room: str
    team: Team
    staff_room: str
    """Not the patient's only for a listener, under a reading of DIS-A1."""
    given: Sum
    """How often."""


class Treatments:
    def __init__(self, walks: Walks) -> None:
        self.walks, self.program, self.clinic = walks, walks.program, walks.clinic
        self.player, self.rules = self.clinic.player, self.clinic.rules
        self.cures = [cure for room in self.player.layout.modules for cure in self._cures_in(room)]
        self.rounds: dict[tuple[str, str, bool], Sum] = {}
        """The Assistant's walks in Patient Care: from, to, and whether it is her first."""
        for room in self.player.layout.modules:
            self._share_out(room)
            self._keep_apart(room)
        self._use_up_supplies()
        self._plan_the_rounds()

    def given(self, which: Callable[[Cure], object]) -> Sum:
        return self.program.total(cure.given for cure in self.cures if which(cure))

    def income(self) -> Sum:
        program, bonuses = self.program, []
        for room in self.player.layout.modules if self.player.every(ADDICT) else ():
            if watched := [cure for cure in self.cures if cure.room == room and cure.team.addict_bonus]:
                most = self.most_patients(room) + len(self.player.every(PHYSIOTHERAPIST))
                bonuses.append((watched[0].team.addict_bonus, paid := program.count(most)))
                program.at_most(paid, program.total(cure.given for cure in watched))
                program.at_most(paid, most * self.walks.there(room, ADDICT))
        if bonuses and self.rules.addict_bonus_paid == "once-a-round":
            is_unpaid = self.player.part(Addiction).last_bonus != self.clinic.state.round
            program.at_most(program.total(paid for _, paid in bonuses), int(is_unpaid))
        fees = program.total(cure.team.income * cure.given for cure in self.cures)
        return fees + program.total(bonus * paid for bonus, paid in bonuses)

    def time(self) -> Sum:
        time = self.clinic.survey.time
        return self.program.total(time(Figure(ASSISTANT, a), b) * taken for (a, b, _), taken in self.rounds.items())

    def _patients(self, room: str) -> list[Figure]:
        """One of each sort who might be there."""
        there = [figure for figure, _ in self.walks.who_may_be_in(room) if figure.role.is_patient]
        return sorted({figure.name: figure for figure in there}.values(), key=lambda figure: figure.name)

    def most_patients(self, room: str) -> int:
        patients = [figure for figure in self._patients(room) if figure.role.counts_as]
        beds = max((self.clinic.survey.stays(figure).get(room, 1) for figure in patients), default=0)
        return min(beds, sum(figure.role.is_patient for figure in self.player.people))

    def _cures_in(self, room: str) -> list[Cure]:
        cubes = self.player.parts.get(Addiction, Addiction(())).cubes
        anywhere = self.rules.listener_stands == "anywhere"
        return [
            Cure(patient, room, team, staff_room, self.program.count(max(1, self.most_patients(room))))
            for patient in self._patients(room)
            for team in self.clinic.survey.teams(patient, room, cubes)
            if self._is_staffed(patient, team)
            for staff_room in (self.player.layout.modules if anywhere and team.verb == HEAR else [room])
        ]

    def _is_staffed(self, patient: Figure, team: Team) -> bool:
        """Whether the whole clinic could field a team."""
        free = [(figure.role, figure.level) for figure in self.player.people if not figure.busy]
        if team.verb == MASSAGE:
            return (PHYSIOTHERAPIST, 0) in free and not self.player.treated_in
        if team.verb == CAPSULE and patient.colour not in self.player.part(Capsules).colours:
            return False
        if team.assisted and ((ASSISTANT, 0) not in free or (team.verb == HEAR and not self._may_listen(True))):
            return False
        return all(_needs(team, *sort) <= free.count(sort) for sort in _STAFF)

    def _may_listen(self, beside_a_nurse: bool) -> bool:
        player, room = self.player.copy(), self.player.layout.grid.spaces[0]
        player.people = [nurse._replace(place=room if beside_a_nurse else OUTSIDE) for nurse in player.every(NURSE)]
        return ASSISTANT.listening_refusal(self.clinic.state, player, Figure(ASSISTANT, room)) is None

    def _share_out(self, room: str) -> None:
        """Nobody is in two treatments, except a patient who has a massage first."""
        program, there = self.program, self.walks.there
        for sort in _STAFF:
            if used := [n * c.given for c in self.cures if c.staff_room == room and (n := _needs(c.team, *sort))]:
                program.at_most(program.total(used), there(room, *sort))
        for patient in self._patients(room):
            theirs = [cure for cure in self.cures if cure.room == room and cure.patient.name == patient.name]
            present = there(room, patient.role, patient.level)
            program.at_most(program.total(cure.given for cure in theirs if cure.team.verb != MASSAGE), present)
            for cure in theirs:
                if cure.team.verb == MASSAGE:
                    program.at_most(cure.given, present)
                    program.at_most(cure.given, there(room, PHYSIOTHERAPIST))
            if patient.role is ADDICT:
                program.at_most(program.total(cure.given for cure in theirs), self.walks.with_pink_capsule(room))

    def _keep_apart(self, room: str) -> None:
        """An Elder and the Addict wait until their roommates have gone, and a capsule needs a room with no doctor."""
        program, arrivals = self.program, self.walks.who_may_be_in(room)
        here = [cure for cure in self.cures if cure.room == room]
        for verb, role in ((TREAT_ELDER, ELDER), (CURE, ADDICT)):
            if private := [cure.given for cure in here if cure.team.verb == verb]:
                company = [
                    f.role for f in self._patients(room) if role is ADDICT or f.role.is_company(self.clinic.state)
                ]
                # The Addict can't go before an Elder, nor one Elder before another.
                gone = [c.given for c in here if c.team.verb not in (MASSAGE, verb, CURE)]
                left = program.total(n for f, n in arrivals if f.role in company) - program.total(gone)
                program.at_most(program.total(private), 1)
                program.at_most(left, 1 + self.most_patients(room) * (1 - program.total(private)))
        doctors = [(figure, n) for figure, n in arrivals if figure.role is DOCTOR]
        if doctors and (capsules := [cure.given for cure in here if cure.team.verb == CAPSULE]):
            is_clear, most = program.count(), self.clinic.survey.stays(doctors[0][0])[room]
            program.at_most(program.total(capsules), self.most_patients(room) * is_clear)
            program.at_most(program.total(n for _, n in doctors), most * (1 - is_clear))

    def _use_up_supplies(self) -> None:
        program, state = self.program, self.clinic.state
        for colour in COLOURS if state.plays("medical-capsules") else ():
            used = [cure.given for cure in self.cures if cure.team.verb == CAPSULE and cure.patient.colour == colour]
            program.at_most(program.total(used), self.player.part(Capsules).colours.count(colour))
        if state.plays("disgruntled-patients"):
            is_refilled = self.rules.heard_patient_goes == "to-the-reserve"
            returned = self.given(lambda cure: is_refilled and cure.patient.role is DISGRUNTLED)
            program.at_most(self.given(lambda cure: cure.team.verb == HASTE), returned + state.part(Reserve).figures)

    def _plan_the_rounds(self) -> None:
        """NA-9: one path, from where she ends Move through every room where she is needed."""
        program, helped = self.program, [cure for cure in self.cures if cure.team.assisted]
        rooms = list(dict.fromkeys(cure.staff_room for cure in helped))
        if not rooms:
            return
        can_walk = bool(self.player.every(NURSE))
        for start in self.player.layout.modules:
            first = {(start, room, True): program.count() for room in rooms if can_walk or room == start}
            program.at_most(program.total(first.values()), self.walks.there(start, ASSISTANT))
            self.rounds |= first
        self.rounds |= {(start, end, False): program.count() for start, end in permutations(rooms, 2)}
        turn = {room: program.amount(len(rooms)) for room in rooms}
        for start, end in permutations(rooms, 2):
            # Miller, Tucker and Zemlin's numbering, which rules out circuits apart from the path.
            program.at_most(turn[start] + 1, turn[end] + (len(rooms) + 1) * (1 - self.rounds[start, end, False]))
        listens = program.total(cure.given for cure in helped if cure.team.verb == HEAR)
        program.at_most(listens, 1)
        for room in rooms:
            self._need_her_in(room, [cure for cure in helped if cure.staff_room == room], listens)

    def _need_her_in(self, room: str, helped: list[Cure], listens: Sum) -> None:
        program = self.program
        visits = program.total(taken for (_, end, _), taken in self.rounds.items() if end == room)
        leaves = program.total(taken for (start, _, first), taken in self.rounds.items() if start == room and not first)
        assists = program.total(cure.given for cure in helped if cure.team.verb != HEAR)
        hearings = program.total(cure.given for cure in helped if cure.team.verb == HEAR)
        most = self.most_patients(room) + len(self.player.every(ADDICT))
        program.at_most(visits, 1)
        program.at_most(leaves, visits)
        program.at_most(visits, assists + hearings)
        program.at_most(assists, most * visits)
        program.at_most(hearings, visits)
        # INT-5: a listener gives no assists, and doesn't walk.
        program.at_most(hearings, self.walks.there(room, ASSISTANT))
        program.at_most(assists, most * (1 - listens))
        if not self._may_listen(False):
            program.at_most(hearings, self.walks.there(room, NURSE))


def _needs(team: Team, role: Role, level: int) -> int:
    return team.doctors.count(level) if role is DOCTOR else team.nurses if role is NURSE else team.orderlies
