"""The Nursing Assistant: her walks with a nurse or with two in turn (NA-5), and her rounds in Patient Care (NA-9)."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import permutations, product
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clinicplay.clinic.expansions.nursing_assistant import ASSISTANT, WorkDone
from clinicplay.clinic.model.grid import OUTSIDE
from clinicplay.clinic.model.people import NURSE, Figure
from clinicplay.clinic.rules.routes import starts
from clinicplay.core.moves import Move
from clinicplay.solvers.clinic.adapters import Adapter
from clinicplay.solvers.clinic.model_parts import JointWalk, Mover, Needs, Part
from clinicplay.solvers.clinic.survey import NEVER, Team

if TYPE_CHECKING:
    from clinicplay.solvers.clinic.planner.model import Model
    from clinicplay.solvers.clinic.planner.scope import Clinic
    from clinicplay.solvers.clinic.planner.script import Script
    from clinicplay.solvers.clinic.planner.treatments import Cure
    from clinicplay.solvers.highs import Sum

Times = NDArray[np.int64]
_HER = ASSISTANT, 0
_WALKS_MODELLED = 2


class Ride(NamedTuple):
    """A nurse and the Assistant meet, walk together and part, and the nurse goes on to her end."""

    nurse: int
    meet: str
    part: str
    end: str


class Lift(NamedTuple):
    assistant: int
    rides: tuple[Ride, ...]
    end: str
    time: int
    """Of the Assistant and her nurses together."""


def _shared_walks_left(clinic: Clinic) -> int:
    player = clinic.player
    able = [figure.role for figure in player.people if clinic.moves_left(figure) > 0]
    if ASSISTANT not in able or NURSE not in able:
        return 0
    return clinic.rules.moves_per_person - player.part(WorkDone).shared_walks


def _share_the_walk(lift: Lift, script: Script) -> None:
    parties = script.model.walks.parties
    assistant, nurses = parties[lift.assistant].figure, []
    for ride in lift.rides:
        nurse = script.walk(parties[ride.nurse].figure, ride.meet)
        assistant = script.walk(assistant, ride.meet)
        script.replay.play(Move(("pair", assistant.name, assistant.place, ride.part)))
        assistant = assistant._replace(place=ride.part)
        nurses.append((nurse._replace(place=ride.part), ride.end))
    for figure, end in (*nurses, (assistant, lift.end)):
        script.walk(figure, end)


class _Roads:
    """Arrays of Time, indexed by place, by errand (a party of nurses and an end) and by the Assistant's end."""

    def __init__(self, model: Model, assistant: Mover, nurses: Sequence[Mover]) -> None:
        self.clinic, self._check_the_clock = model.clinic, model.program.check_the_clock
        clinic, survey = self.clinic, self.clinic.survey
        self.number, self.assistant, _ = assistant
        self.places = places = [OUTSIDE, *clinic.player.layout.walkable]
        self.errands = [(*nurse, end) for nurse in nurses for end in survey.stays(nurse[1])]
        self.ends = list(survey.stays(self.assistant))
        outside = Figure(ASSISTANT) if clinic.player.is_inside(self.assistant) else self.assistant
        walkers = [outside, *(Figure(ASSISTANT, place) for place in places[1:])]
        self.between = np.array([[survey.time(walker, place) for place in places] for walker in walkers])
        self.nurse_to = np.array([self._to_meet(nurse) for _, nurse, _, _ in self.errands]).reshape(-1, len(places))
        self.nurse_from = self.between[:, [places.index(end) for *_, end in self.errands]].T
        self.nurse_alone = np.array([survey.time(nurse, end) for _, nurse, _, end in self.errands])
        self.start = places.index(self.assistant.place) if clinic.player.is_inside(self.assistant) else 0
        to_ends = self.between[:, [places.index(end) for end in self.ends]].T
        self.alone = to_ends[:, self.start]
        # [errand, end, meet], at its best over where they part: from where they meet, until both are at their ends.
        together = self.between + NEVER * np.eye(len(places), dtype=np.int64)
        self.parting, shared = self._least(together + (onward + to_ends)[:, None, :] for onward in self.nurse_from)
        self.from_meeting = shared + self.nurse_to[:, None, :]
        self.single = self.from_meeting + self._to_meet(self.assistant)

    def _least(self, times: Iterable[Times]) -> tuple[Times, Times]:
        """Where along the last axis the least is, and what it is. One errand at a time, as they can be large."""
        where, least = [], []
        for array in times:
            self._check_the_clock()
            where.append(array.argmin(axis=2))
            least.append(array.min(axis=2))
        return np.array(where), np.array(least)

    def _to_meet(self, figure: Figure) -> Times:
        """Whoever walks to a meeting must have a move left when they get there."""
        clinic = self.clinic
        here = figure.place if clinic.player.is_inside(figure) else OUTSIDE
        can_come = clinic.moves_left(figure) > 1
        times = np.array(
            [0 if place == here else clinic.survey.time(figure, place) if can_come else NEVER for place in self.places]
        )
        doors = set(starts(clinic.state, clinic.player, self.assistant))
        if figure.role is NURSE and not doors <= set(clinic.player.doors_of(figure)):
            # HIRE-4: from outside, the pair comes in by the Assistant's doors.
            times[self.places.index(OUTSIDE)] = NEVER
        return times

    def _last_ride(self, errand: int, end: int, meet: int) -> Ride:
        nurse, _, _, her_end = self.errands[errand]
        return Ride(nurse, self.places[meet], self.places[self.parting[errand, end, meet]], her_end)

    def with_one_nurse(self) -> Iterator[Lift]:
        times = self.single.min(axis=2)
        for errand, end in np.argwhere(times < self.nurse_alone[:, None] + self.alone):
            ride = self._last_ride(errand, end, int(self.single[errand, end].argmin()))
            yield Lift(self.number, (ride,), self.ends[end], int(times[errand, end]))

    def with_two_nurses(self) -> Iterator[Lift]:
        """She walks alone from one to the other: if they met, the two nurses could as well swap their errands."""
        if self.clinic.moves_left(self.assistant) < 2:
            return
        # [errand, part]: the first nurse picks her up where she stands.
        first = self.nurse_to[:, self.start, None] + self.between[self.start] + self.nurse_from
        first[:, self.start] = NEVER
        # [errand, end, part], at its best over where she meets the second.
        meeting, onward = self._least(self.between + errand[:, None, :] for errand in self.from_meeting)
        with_one = np.minimum(self.single.min(axis=2), self.nurse_alone[:, None] + self.alone)
        numbers = {(nurse, end): index for index, (nurse, _, _, end) in enumerate(self.errands)}
        for one, other in product(range(len(self.errands)), repeat=2):
            self._check_the_clock()
            (nurse, _, size, her_end), (next_nurse, _, _, next_end) = self.errands[one], self.errands[other]
            if nurse == next_nurse and size < 2:
                continue
            pairings = (one, other), (numbers[nurse, next_end], numbers[next_nurse, her_end])
            simpler = [with_one[a] + self.nurse_alone[b] for pair in pairings for a, b in (pair, pair[::-1])]
            totals = first[one] + onward[other]
            for end in np.flatnonzero(totals.min(axis=1) < np.minimum.reduce(simpler)):
                part = int(totals[end].argmin())
                ride = Ride(nurse, self.places[self.start], self.places[part], her_end)
                last = self._last_ride(other, int(end), int(meeting[other, end, part]))
                yield Lift(self.number, (ride, last), self.ends[end], int(totals[end, part]))


class _Shift(Part):
    def joint_walks(self, movers: Sequence[Mover]) -> Iterable[JointWalk]:
        """For each choice of ends, the quickest lift, if it beats walking apart and every shorter lift."""
        clinic = self.clinic
        nurses = [mover for mover in movers if mover[1].role is NURSE and clinic.moves_left(mover[1]) > 0]
        if not (walks_left := _shared_walks_left(clinic)) or not clinic.survey.stays(nurses[0][1]):
            return
        roads = _Roads(self.model, next(mover for mover in movers if mover[1].role is ASSISTANT), nurses)
        for lift in (*roads.with_one_nurse(), *(roads.with_two_nurses() if walks_left > 1 else ())):
            ends = (lift.assistant, lift.end), *((ride.nurse, ride.end) for ride in lift.rides)
            yield JointWalk(ends, lift.time, len(lift.rides), partial(_share_the_walk, lift))

    def can_give(self, team: Team) -> bool:
        """She is in a team, and no stand-in, only as a listener."""
        return _HER not in team.staff or self._may_listen(beside_a_nurse=True)

    def _may_listen(self, *, beside_a_nurse: bool) -> bool:
        player, room = self.player.copy(), self.player.layout.grid.spaces[0]
        player.people = [nurse._replace(place=room if beside_a_nurse else OUTSIDE) for nurse in player.every(NURSE)]
        return ASSISTANT.listening_refusal(self.clinic.state, player, Figure(ASSISTANT, room)) is None

    def constrain(self) -> None:
        program, care, there = self.program, self.model.care, self.model.walks.there
        helped = {
            room: [c.given for c in cures if c.team.stand_in is ASSISTANT] for room, cures in care.in_room.items()
        }
        listens = care.given(lambda cure: _HER in cure.team.staff)
        self._plan_the_rounds([room for room, assists in helped.items() if assists])
        for room, assists in helped.items():
            if assists:
                self._need_her_in(room, program.total(assists), listens)
        if any(_HER in cure.team.staff for cure in care.cures) and not self._may_listen(beside_a_nurse=False):
            for room in helped:
                program.at_most(listens + there(room, ASSISTANT) - 1, there(room, NURSE, even_if_busy=True))

    def _plan_the_rounds(self, rooms: list[str]) -> None:
        """One path, from where she ends Move through every room where she is needed."""
        program, time = self.program, self.clinic.survey.time
        self._rounds: dict[tuple[str, str, bool], Sum] = {}
        """From, to, and whether it is her first."""
        starts = dict.fromkeys([*self.player.layout.modules, *self.model.walks.ends_of(ASSISTANT)])
        for start in starts if rooms else ():
            first = {(start, room, True): program.count() for room in rooms}
            program.at_most(program.total(first.values()), self.model.walks.there(start, ASSISTANT))
            self._rounds |= first
        self._rounds |= {(start, end, False): program.count() for start, end in permutations(rooms, 2)}
        turn = {room: program.amount(len(rooms)) for room in rooms}
        for start, end in permutations(rooms, 2):
            # Miller, Tucker and Zemlin's numbering, which rules out circuits apart from the path.
            program.at_most(turn[start] + 1, turn[end] + (len(rooms) + 1) * (1 - self._rounds[start, end, False]))
        self.model.care_time += [time(Figure(ASSISTANT, a), b) * taken for (a, b, _), taken in self._rounds.items()]

    def _need_her_in(self, room: str, assists: Sum, listens: Sum) -> None:
        program, rounds = self.program, self._rounds.items()
        visits = program.total(taken for (_, end, _), taken in rounds if end == room)
        leaves = program.total(taken for (start, _, first), taken in rounds if start == room and not first)
        without_a_bed = sum(figure.role.is_patient and not figure.role.counts_as for figure in self.player.people)
        # INT-5: a listener gives no assists.
        program.at_most(visits, 1 - listens)
        program.at_most(leaves, visits)
        program.at_most(visits, assists)
        program.at_most(assists, (self.model.care.most_patients(room) + without_a_bed) * visits)

    def turn(self, script: Script, cure: Cure) -> tuple[int, int] | None:
        if cure.team.stand_in is not ASSISTANT:
            return None
        onward = {"" if first else a: b for (a, b, first), taken in self._rounds.items() if script.of(taken)}
        room, number = onward[""], 0
        while room != cure.room:
            room, number = onward[room], number + 1
        return 2, number

    def prepare(self, script: Script, cure: Cure) -> None:
        for her in script.player.every(ASSISTANT) if cure.team.stand_in is ASSISTANT else ():
            script.walk(her, cure.room)

    def is_relaxation(self) -> bool:
        """Changed rules may let her walk with a third nurse."""
        has_more_walks = _shared_walks_left(self.clinic) and self.clinic.rules.moves_per_person > _WALKS_MODELLED
        return not (has_more_walks and self.player.every(NURSE)[1:])


class _Assistant(Adapter):
    part = _Shift
    rover = ASSISTANT

    def needs(self, clinic: Clinic) -> Needs:
        return Needs(pairs=(NURSE, ASSISTANT) if _shared_walks_left(clinic) else ())


ADAPTER = _Assistant()
