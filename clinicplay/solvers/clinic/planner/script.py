"""From a model's solution to moves. Whatever a relaxation has granted and the engine refuses is left out."""

from collections import Counter

from clinicplay.clinic.model.grid import OUTSIDE
from clinicplay.clinic.model.people import Figure
from clinicplay.clinic.model.treatment import Treatment
from clinicplay.core.moves import Move
from clinicplay.solvers.clinic.planner.model import Model
from clinicplay.solvers.clinic.planner.replay import Replay
from clinicplay.solvers.clinic.planner.treatments import Cure
from clinicplay.solvers.clinic.planner.walks import Itinerary
from clinicplay.solvers.clinic.survey import moves_for
from clinicplay.solvers.highs import Solution


class Walker:
    """Someone on their way, with the stops still to make."""

    def __init__(self, party: int, figure: Figure, walk: Itinerary) -> None:
        self.party, self.figure, self.walk = party, figure, walk
        self.stops = [walk.via, walk.end] if walk.via else [walk.end]


class Script:
    def __init__(self, replay: Replay, model: Model, solution: Solution) -> None:
        self.replay, self.model, self.of = replay, model, solution.of
        self.state, self.player = replay.state, replay.player
        self.walkers = [
            Walker(number, party.figure, walk)
            for number, party in enumerate(model.walks.parties)
            for walk in party.walks
            for _ in range(self.of(walk.taken) if walk.via or walk.errand or walk.end != party.figure.place else 0)
        ]
        # Of look-alikes outside, the engine moves the one who gets there soonest, so those with most doors go first.
        self.walkers.sort(key=lambda walker: -len(self.player.doors_of(walker.figure)))
        self.cures = [cure for cure in model.care.cures for _ in range(self.of(cure.given))]
        """Those still to be given."""
        self.overlooked: set[str] = set()
        """The spaces to add to `Scope.watched`, if the solution relied on their being left out."""

    def move(self) -> None:
        """All but ending it."""
        for part in self.model.parts:
            part.move_first(self)
        for joint, taken in self.model.walks.joint:
            if self.of(taken):
                joint.play(self)
        self.advance([(walker, 0) for walker in sorted(self.walkers, key=lambda walker: walker.figure.role.is_patient)])

    def advance(self, walkers: list[tuple[Walker, int]]) -> None:
        """Until each has so many stops left. First moves go first, as the engine moves the freshest look-alike."""
        for stops in (2, 1):
            for walker, left in walkers:
                if len(walker.stops) == stops > left:
                    self._take_a_leg(walker)

    def _take_a_leg(self, walker: Walker) -> None:
        figure, errand, end = walker.figure, walker.walk.errand, walker.stops.pop(0)
        is_first = errand and len(walker.stops) + 1 == len(errand.stops)
        if errand and is_first:
            words = self.player.name_of(figure), figure.place, end, *errand.words
            if self.replay.play(Move((errand.verb, *words))):
                figure = figure._replace(place=end)
        walker.figure = self.walk(figure, end)

    def walk(self, figure: Figure, end: str) -> Figure:
        if end in (figure.place, OUTSIDE):
            return figure
        words = self.player.name_of(figure), figure.place, end
        _ = self.replay.play(Move(("move", *words))) or self.replay.play(Move(("pause", *words)))
        return figure._replace(place=end)

    def care(self) -> None:
        self.cures.sort(key=self._turn)
        # A treatment that had to wait for a roommate gets a second try.
        for cure in [cure for cure in self.cures[:] if not self._give(cure)]:
            self._give(cure)

    def _turn(self, cure: Cure) -> tuple[int, int, bool]:
        treatment = cure.team.treatment
        told = next(filter(None, (part.turn(self, cure) for part in self.model.parts)), None)
        usual = (0, 0) if treatment.patient_stays else (4, 0) if treatment.privacy else (1, 0)
        return *(told or usual), bool(treatment.privacy)

    def _give(self, cure: Cure) -> bool:
        for part in self.model.parts:
            part.prepare(self, cure)
        found = moves_for(self.state, cure.patient, cure.room, cure.team) if self.replay.goes_on else {}
        is_given = self.replay.play(max(found, key=lambda move: self._suits(cure, found[move]), default=None))
        if is_given:
            del self.cures[next(index for index, other in enumerate(self.cures) if other is cure)]
        return is_given

    def _suits(self, cure: Cure, treatment: Treatment) -> bool:
        """Whether a team is from the right place: the room itself, or else one that can spare it."""
        if not cure.is_from_afar:
            return all(member.place == cure.room for member in treatment.team)
        spare = Counter((f.place, f.role, f.level) for f in self.player.people if not f.busy)
        spare.subtract(
            (other.room, *sort) for other in self.cures if not other.is_from_afar for sort in other.team.staff
        )
        return all(spare[member.place, member.role, member.level] > 0 for member in treatment.team)
