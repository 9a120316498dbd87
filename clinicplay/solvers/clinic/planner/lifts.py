"""The ways in which the Nursing Assistant saves Time by walking with a nurse, or with two in turn (NA-5)."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clinicplay.clinic.expansions.nursing_assistant import ASSISTANT, Shift
from clinicplay.clinic.model.grid import OUTSIDE
from clinicplay.clinic.model.people import NURSE, Figure
from clinicplay.solvers.clinic.planner.scope import Clinic
from clinicplay.solvers.clinic.survey import NEVER

Mover = tuple[int, Figure, int]
"""A party's number, its figure and its size."""
Times = NDArray[np.int64]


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

    @property
    def ends(self) -> list[tuple[int, str]]:
        return [(self.assistant, self.end), *((ride.nurse, ride.end) for ride in self.rides)]


def shared_walks_left(clinic: Clinic) -> int:
    player = clinic.player
    able = [figure.role for figure in player.people if clinic.moves_left(figure) > 0]
    if ASSISTANT not in able or NURSE not in able:
        return 0
    return clinic.rules.moves_per_person - player.part(Shift).shared_walks


def lifts(clinic: Clinic, movers: Sequence[Mover]) -> list[Lift]:
    """For each choice of ends, the quickest lift, if it beats walking apart and every shorter lift."""
    if not (walks_left := shared_walks_left(clinic)):
        return []
    nurses = [mover for mover in movers if mover[1].role is NURSE and clinic.moves_left(mover[1]) > 0]
    roads = _Roads(clinic, next(mover for mover in movers if mover[1].role is ASSISTANT), nurses)
    return [*roads.with_one_nurse(), *(roads.with_two_nurses() if walks_left > 1 else ())]


class _Roads:
    """Arrays of Time, indexed by place, by errand (a party of nurses and an end) and by the Assistant's end."""

    def __init__(self, clinic: Clinic, assistant: Mover, nurses: Sequence[Mover]) -> None:
        self.clinic, survey = clinic, clinic.survey
        self.number, self.assistant, _ = assistant
        self.places = places = [OUTSIDE, *clinic.player.layout.walkable]
        self.errands = [(*nurse, end) for nurse in nurses for end in survey.stays(nurse[1])]
        self.ends = list(survey.stays(self.assistant))
        self.between = np.array([[survey.time(Figure(ASSISTANT, a), b) for b in places] for a in places])
        self.nurse_to = np.array([self._to_meet(nurse) for _, nurse, _, _ in self.errands]).reshape(-1, len(places))
        self.nurse_from = self.between[:, [places.index(end) for *_, end in self.errands]].T
        self.nurse_alone = np.array([survey.time(nurse, end) for _, nurse, _, end in self.errands])
        self.start = places.index(self.assistant.place) if clinic.player.is_inside(self.assistant) else 0
        to_ends = self.between[:, [places.index(end) for end in self.ends]].T
        self.alone = to_ends[:, self.start]
        # [errand, end, meet, part]: from where they meet, until both are at their ends.
        shared = self.between + (self.nurse_from[:, None] + to_ends[None])[:, :, None, :]
        shared += NEVER * np.eye(len(places), dtype=np.int64)
        self.parting = shared.argmin(axis=3)
        self.from_meeting = shared.min(axis=3) + self.nurse_to[:, None, :]
        self.single = self.from_meeting + self._to_meet(self.assistant)

    def _to_meet(self, figure: Figure) -> Times:
        """Whoever walks to a meeting must have a move left when they get there."""
        clinic = self.clinic
        here = figure.place if clinic.player.is_inside(figure) else OUTSIDE
        can_come = clinic.moves_left(figure) > 1
        return np.array(
            [0 if place == here else clinic.survey.time(figure, place) if can_come else NEVER for place in self.places]
        )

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
        # [errand, end, part, meet]
        second = self.between + self.from_meeting[:, :, None, :]
        onward, meeting = second.min(axis=3), second.argmin(axis=3)
        with_one = np.minimum(self.single.min(axis=2), self.nurse_alone[:, None] + self.alone)
        numbers = {(nurse, end): index for index, (nurse, _, _, end) in enumerate(self.errands)}
        for one, other in product(range(len(self.errands)), repeat=2):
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
