"""Move in the model: who ends where, by which way, and in what Time."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from clinicplay.clinic.expansions.clinic_addict import ADDICT, CARRIED, Addiction
from clinicplay.clinic.expansions.little_blue_pills import ELDER
from clinicplay.clinic.model.people import ORDERLY, Figure, Role
from clinicplay.clinic.rules.capacity import surplus_orderlies
from clinicplay.clinic.rules.routes import goes_straight_in
from clinicplay.clinic.settings.base import ANY
from clinicplay.solvers.clinic.planner.lifts import Lift, lifts
from clinicplay.solvers.clinic.planner.program import Program, Sum
from clinicplay.solvers.clinic.planner.scope import Clinic, Scope


class Walk(NamedTuple):
    """A way to spend the Move. Staying put is a walk to one's own place."""

    via: str
    """Where it stops on the way, if anywhere."""
    end: str
    time: int
    taken: Sum = 0
    """By how many."""
    leaves: bool = False
    """It is a surplus orderly's, who is gone when Move ends."""


class Party(NamedTuple):
    """People who look alike and stand together."""

    figure: Figure
    size: int
    walks: list[Walk]


class Walks:
    def __init__(self, program: Program, clinic: Clinic, scope: Scope) -> None:
        self.program, self.clinic, self.scope = program, clinic, scope
        self.parties = [self._party(figure, size) for figure, size in self._groups()]
        movers = [(index, party.figure, party.size) for index, party in enumerate(self.parties)]
        self.lifts: list[tuple[Lift, Sum]] = [(lift, program.count()) for lift in lifts(clinic, movers)]
        self._arrivals: dict[str, list[tuple[Figure, Sum]]] = defaultdict(list)
        self._send_everyone()
        if clinic.is_moving:
            self._keep_to_capacity()
            self._bring_elders_in()

    def there(self, room: str, role: Role, level: int | None = None) -> Sum:
        """How many of a sort are in a place when Move ends, and not busy."""
        arrivals = self._arrivals[room]
        return self.program.total(n for f, n in arrivals if f.role is role and level in (None, f.level) and not f.busy)

    def who_may_be_in(self, room: str) -> list[tuple[Figure, Sum]]:
        return self._arrivals[room]

    def time(self) -> Sum:
        """Of all but the trips whose routes the model chooses."""
        return self.program.total([walk.time * walk.taken for _, walk in self._all()]) + self.program.total(
            lift.time * taken for lift, taken in self.lifts
        )

    def moves(self) -> Sum:
        walks = [(bool(w.via) + (w.end != figure.place or bool(w.via))) * w.taken for figure, w in self._all()]
        return self.program.total([*walks, *(len(lift.rides) * taken for lift, taken in self.lifts)])

    def with_pink_capsule(self, room: str) -> Sum:
        """Whether the Addict ends Move in a room, and has his capsule."""
        return self.program.total(
            walk.taken for f, walk in self._all() if f.role is ADDICT and walk.end == room and self._fetches(f, walk)
        )

    def _all(self) -> Iterator[tuple[Figure, Walk]]:
        return ((party.figure, walk) for party in self.parties for walk in party.walks)

    def _groups(self) -> list[tuple[Figure, int]]:
        """Those who may meet on a hurried trip are planned for one by one."""
        people = Counter(figure._replace(has_car=True) for figure in self.clinic.player.people)
        return [
            group
            for figure, size in people.items()
            for group in ([(figure, 1)] * size if figure.role.one_trip or self.may_be_met(figure) else [(figure, size)])
        ]

    def may_be_met(self, figure: Figure) -> bool:
        """Anyone else can wait outside until the last Disgruntled Patient has gone by."""
        return figure.role in self.scope.in_the_way and (
            self.clinic.player.is_inside(figure) or bool(figure.role.one_trip)
        )

    def _party(self, figure: Figure, size: int) -> Party:
        clinic, ends = self.clinic, self.clinic.ends(figure)
        if not clinic.is_moving or clinic.survey.may_stay_put(figure):
            ends.append(figure.place)
        has_route = bool(figure.role.one_trip and self.scope.in_the_way)
        walks = [Walk("", end, 0 if has_route else clinic.survey.time(figure, end)) for end in ends]
        if figure.role is ORDERLY and self._may_leave(figure):
            walks.append(Walk("", figure.place, 0, leaves=True))
        if clinic.moves_left(figure) > 1 and not figure.role.one_trip:
            walks += [detour for walk in walks for detour in self._detours(figure, walk)]
        return Party(figure, size, [walk._replace(taken=self.program.count(size)) for walk in walks])

    def _may_leave(self, orderly: Figure) -> bool:
        player = self.clinic.player
        surplus = [figure.place for figure in surplus_orderlies(player)] if self.clinic.is_moving else []
        return orderly.place in surplus if self.scope.is_exact else bool(surplus)

    def _detours(self, figure: Figure, walk: Walk) -> Iterator[Walk]:
        """To fetch the pink capsule, to be out of a Disgruntled Patient's way, or to spend Time on purpose."""
        clinic, survey, player = self.clinic, self.clinic.survey, self.clinic.player
        hub = player.part(Addiction).capsule if figure.role is ADDICT else ""
        dodges, dawdles = self.may_be_met(figure), self.scope.is_exact and bool(clinic.capsules_ahead)
        if walk.end not in player.layout.modules or not (hub or dodges or dawdles):
            return
        spare_time = clinic.triage + max(clinic.capsules_ahead, default=0)
        at_stake, times = len(clinic.hurriers) * clinic.rules.meeting_penalty, {walk.time}
        for via in player.layout.walkable:
            if via in (figure.place, walk.end) or goes_straight_in(player, figure, via):
                continue
            time = survey.time(figure, via) + survey.time(figure._replace(place=via), walk.end)
            fetches = hub in player.layout.hubs and not self._fetches(figure, walk)
            is_useful = (
                (fetches and via == hub)
                or (dodges and (fetches or clinic.goal.is_worth_time(time - walk.time - spare_time, at_stake)))
                or (dawdles and (fetches or time not in times))
            )
            if is_useful:
                times.add(time)
                yield walk._replace(via=via, time=time)

    def _fetches(self, addict: Figure, walk: Walk) -> bool:
        state, player = self.clinic.state, self.clinic.player
        capsule, passed = player.part(Addiction).capsule, [CARRIED]
        for stop in filter(None, (walk.via, walk.end)):
            if stop != addict.place:
                passed += ADDICT.routes(state, player, addict, stop)[0].path
            addict = addict._replace(place=stop)
        return capsule in passed

    def _send_everyone(self) -> None:
        program = self.program
        ways = [[(walk.end, walk.taken) for walk in party.walks if not walk.leaves] for party in self.parties]
        for lift, taken in self.lifts:
            for index, end in lift.ends:
                ways[index].append((end, taken))
        for party, ends in zip(self.parties, ways, strict=True):
            leaving = [walk.taken for walk in party.walks if walk.leaves]
            program.equal(program.total([*(taken for _, taken in ends), *leaving]), party.size)
            for end, taken in ends:
                self._arrivals[end].append((party.figure, taken))
        if self.clinic.is_moving:
            leavers = program.total(walk.taken for _, walk in self._all() if walk.leaves)
            program.equal(leavers, len(surplus_orderlies(self.clinic.player)))

    def _keep_to_capacity(self) -> None:
        for room in self.clinic.player.layout.modules:
            sharing: dict[tuple[str, int], list[Sum]] = defaultdict(list)
            for figure, taken in self._arrivals[room]:
                if figure.role.counts_as and (most := self.clinic.survey.stays(figure)[room]) < ANY:
                    sharing[figure.role.counts_as, most].append(taken)
            for (_, most), arrivals in sharing.items():
                self.program.at_most(self.program.total(arrivals), most)

    def _bring_elders_in(self) -> None:
        """LBP-12: an Elder waits outside only if every room of his is full."""
        program, player = self.program, self.clinic.player
        elders = player.every(ELDER)
        waiting = [w.taken for figure, w in self._all() if figure.role is ELDER and w.end not in player.layout.modules]
        if not waiting:
            return
        one_waits = program.count()
        program.at_most(program.total(waiting), len(elders) * one_waits)
        for room, beds in self.clinic.survey.stays(elders[0]).items():
            patients = [taken for figure, taken in self._arrivals[room] if figure.role.counts_as == "patients"]
            program.at_most(beds * one_waits, program.total(patients))
