"""Move in the model: who ends where, by which way, and in what Time."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from clinicplay.clinic.model.people import ORDERLY, Figure, Role
from clinicplay.clinic.rules.routes import goes_straight_in, routes_to
from clinicplay.clinic.settings.base import ANY
from clinicplay.solvers.clinic.model_parts import Errand, Part
from clinicplay.solvers.clinic.planner.scope import Clinic, Scope
from clinicplay.solvers.clinic.survey import NEVER
from clinicplay.solvers.highs import IntegerProgram, Sum


class Itinerary(NamedTuple):
    """A way to spend the Move. Staying put is a walk to one's own place."""

    via: str
    """Where it stops on the way, if anywhere."""
    end: str
    time: int
    taken: Sum = 0
    """By how many."""
    fetches: frozenset[str] = frozenset()
    """The spaces on its way where there is something to pick up."""
    is_stranded: bool = False
    """It stays where it has no place, as the clinic has none for it (HIRE-5, say)."""
    errand: Errand | None = None


class Party(NamedTuple):
    """People who look alike and stand together."""

    figure: Figure
    size: int
    walks: list[Itinerary]


class Walks:
    def __init__(self, program: IntegerProgram, clinic: Clinic, scope: Scope, parts: Sequence[Part]) -> None:
        self.program, self.clinic, self.scope, self._parts = program, clinic, scope, parts
        self.parties = [self._party(figure, size) for figure, size in self._groups()]
        movers = [(index, party.figure, party.size) for index, party in enumerate(self.parties)]
        joint = (walk for part in parts if scope.has_joint_walks for walk in part.joint_walks(movers))
        self.joint = [(walk, program.count()) for walk in joint]
        self._arrivals: dict[str, list[tuple[Figure, Sum]]] = defaultdict(list)
        self._overflow: dict[tuple[str, str | None], list[Sum]] = defaultdict(list)
        self._send_everyone()

    def there(self, room: str, role: Role, level: int | None = None, *, even_if_busy: bool = False) -> Sum:
        """How many of a sort are in a place when Move ends."""
        alike = [(f, n) for f, n in self._arrivals[room] if f.role is role and level in (None, f.level)]
        return self.program.total(n for figure, n in alike if even_if_busy or not figure.busy)

    def who_may_be_in(self, room: str) -> list[tuple[Figure, Sum]]:
        return self._arrivals[room]

    def everyone(self) -> list[tuple[Figure, Sum]]:
        """Each figure where it may end Move, with how many do."""
        return [(f._replace(place=place), n) for place, there in self._arrivals.items() for f, n in there]

    def ends_of(self, role: Role) -> list[str]:
        return [figure.place for figure, _ in self.everyone() if figure.role is role]

    def time(self) -> Sum:
        """Of all but the trips whose routes the model chooses."""
        walks = [walk.time * walk.taken for _, walk in self.all()]
        return self.program.total([*walks, *(walk.time * taken for walk, taken in self.joint)])

    def moves(self) -> Sum:
        walks = [
            (bool(w.via) + (w.end != figure.place or bool(w.via or w.errand))) * w.taken for figure, w in self.all()
        ]
        return self.program.total([*walks, *(walk.moves * taken for walk, taken in self.joint)])

    def all(self) -> Iterator[tuple[Figure, Itinerary]]:
        return ((party.figure, walk) for party in self.parties for walk in party.walks)

    def _groups(self) -> list[tuple[Figure, int]]:
        """Those who may step aside for a hurried trip are planned for one by one."""
        # In a fixed order, so that a tie doesn't go by the order in which people were hired or typed.
        people = Counter(sorted((figure._replace(has_car=True) for figure in self.clinic.player.people), key=repr))
        return [
            group
            for figure, size in people.items()
            for group in ([(figure, 1)] * size if figure.role.one_trip or self.may_be_met(figure) else [(figure, size)])
        ]

    def may_be_met(self, figure: Figure) -> bool:
        """Anyone else can wait outside until the last hurried trip is over."""
        return figure.role in self.scope.in_the_way and (
            self.clinic.player.is_inside(figure) or bool(figure.role.one_trip)
        )

    def _party(self, figure: Figure, size: int) -> Party:
        clinic, ends = self.clinic, self.clinic.ends(figure)
        may_stay = not clinic.is_moving or clinic.survey.may_stay_put(figure)
        if may_stay:
            ends.append(figure.place)
        has_route = bool(figure.role.one_trip and self.scope.in_the_way)
        pickups = {space for part in self._parts for space in part.pickups(figure)}
        walks = [Itinerary("", end, 0 if has_route else clinic.survey.time(figure, end)) for end in ends]
        walks = [self._fetching(figure, walk, pickups) for walk in walks]
        if clinic.moves_left(figure) > 1 and not figure.role.one_trip:
            walks += [detour for walk in walks for detour in self._detours(figure, walk, pickups)]
        errands = [errand for part in self._parts for errand in part.errands(figure)]
        walks += [Itinerary("".join(e.stops[:-1]), e.stops[-1], e.time, errand=e) for e in errands if e.time < NEVER]
        short, short_inside = clinic.shortfalls.get(figure.role.counts_as, (0, 0))
        if short_inside if clinic.player.is_inside(figure) else short > short_inside and not may_stay:
            walks.append(Itinerary("", figure.place, 0, is_stranded=True))
        return Party(figure, size, [walk._replace(taken=self.program.count(size)) for walk in walks])

    def _detours(self, figure: Figure, walk: Itinerary, pickups: set[str]) -> Iterator[Itinerary]:
        """To fetch something, to be out of the way of a hurried trip, or to spend Time on purpose."""
        clinic, survey, player = self.clinic, self.clinic.survey, self.clinic.player
        dodges, dawdles = self.may_be_met(figure), self.scope.is_exact and clinic.needs.time > 0
        if walk.end not in player.layout.modules or not (pickups or dodges or dawdles):
            return
        self.program.check_the_clock()
        detours = [
            walk._replace(via=via, time=survey.time(figure, via) + survey.time(figure._replace(place=via), walk.end))
            for via in (player.layout.walkable if dodges or dawdles else sorted(pickups))
            if via not in (figure.place, walk.end) and not goes_straight_in(player, figure, via)
        ]
        spare_time = clinic.triage + clinic.needs.time
        # Once a detour is safe from being met, no slower one that does the same is of use.
        done = set() if dodges else {(walk.fetches, dawdles and walk.time)}
        for detour in sorted(detours, key=lambda detour: (detour.time, detour.via in self.scope.watched)):
            if detour.time >= NEVER:
                break
            detour = self._fetching(figure, detour, pickups)
            does = detour.fetches, dawdles and detour.time
            pays = dodges and clinic.goal.is_worth_time(detour.time - walk.time - spare_time, clinic.needs.at_stake)
            if does not in done and (pays or dawdles or detour.fetches - walk.fetches):
                if not (dodges and detour.via in self.scope.watched):
                    done.add(does)
                yield detour

    def _fetching(self, figure: Figure, walk: Itinerary, pickups: Collection[str]) -> Itinerary:
        state, player, passed = self.clinic.state, self.clinic.player, {figure.place}
        for stop in filter(None, (walk.via, walk.end)) if pickups else ():
            if stop != figure.place:
                passed.update(routes_to(state, player, figure, stop)[0].path)
            figure = figure._replace(place=stop)
        return walk._replace(fetches=frozenset(passed.intersection(pickups)))

    def _send_everyone(self) -> None:
        program, is_inside = self.program, self.clinic.player.is_inside
        ways = [[(walk.end, walk.taken, walk.is_stranded) for walk in party.walks] for party in self.parties]
        for joint, taken in self.joint:
            for index, end in joint.ends:
                ways[index].append((end, taken, False))
        stranded: dict[tuple[str | None, bool], list[Sum]] = defaultdict(list)
        for (figure, size, _), ends in zip(self.parties, ways, strict=True):
            program.equal(program.total(taken for _, taken, _ in ends), size)
            for end, taken, is_stranded in ends:
                if is_stranded:
                    stranded[figure.role.counts_as, is_inside(figure)].append(taken)
                # Only an orderly who has no place is gone when Move ends.
                if not (is_stranded and figure.role is ORDERLY):
                    self._arrivals[end].append((figure, taken))
                    self._overflow[end, figure.role.counts_as] += [taken] * is_stranded
        for (sort, are_inside), taken in stranded.items():
            short, short_inside = self.clinic.shortfalls[sort]
            program.at_most(program.total(taken), short_inside if are_inside else short - short_inside)

    def keep_to_capacity(self) -> None:
        for room in self.clinic.player.layout.modules:
            sharing: dict[tuple[str, int], list[Sum]] = defaultdict(list)
            for figure, taken in self._arrivals[room]:
                if figure.role.counts_as and (most := self.clinic.survey.stays(figure).get(room, ANY)) < ANY:
                    sharing[figure.role.counts_as, most].append(taken)
            for (people, most), arrivals in sharing.items():
                extra = self.program.total(part.extra_room(room, people) for part in self._parts)
                self.program.at_most(
                    self.program.total(arrivals), most + extra + self.program.total(self._overflow[room, people])
                )
