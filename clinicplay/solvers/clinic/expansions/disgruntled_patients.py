"""Disgruntled Patients: their routes and order, where everyone else is during each trip, and who hears them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from itertools import combinations, permutations
from typing import TYPE_CHECKING, NamedTuple, cast

from clinicplay.clinic.expansions.disgruntled_patients import (
    DISGRUNTLED,
    RESERVE_FIGURE,
    DisgruntledRules,
    HearComplaint,
    Promises,
    Reserve,
)
from clinicplay.clinic.model.people import NURSE, ORDERLY, Figure, Route
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.treatment import Supply
from clinicplay.clinic.rules.routes import routes_to, starts
from clinicplay.clinic.settings.base import ANY
from clinicplay.core.moves import Move
from clinicplay.solvers.clinic.adapters import Adapter, Reason
from clinicplay.solvers.clinic.forms import Form
from clinicplay.solvers.clinic.model_parts import Needs, Part
from clinicplay.solvers.clinic.survey import NEVER

if TYPE_CHECKING:
    from clinicplay.solvers.clinic.planner.scope import Clinic
    from clinicplay.solvers.clinic.planner.script import Script, Walker
    from clinicplay.solvers.clinic.planner.treatments import Cure
    from clinicplay.solvers.clinic.planner.walks import Party
    from clinicplay.solvers.highs import Sum


class Trip(NamedTuple):
    party: int
    time: Sum
    enters: dict[str, Sum]
    ends: dict[str, Sum]
    stages: dict[int, tuple[Sum, Sum]]
    """For each party that may step aside: whether it has left its start by then, and whether it is at its end."""


def _rules(state: ClinicState) -> DisgruntledRules:
    return cast(DisgruntledRules, state.rules)


def _refills_the_reserve(state: ClinicState) -> bool:
    return _rules(state).heard_patient_goes == "to-the-reserve"


def _is_a_promise(state: ClinicState) -> bool:
    return _rules(state).exempt_at_destination == "listener" and _rules(state).destination_is_met


def _moves(party: Party) -> dict[str, Sum]:
    return {walk.end: walk.taken for walk in party.walks if walk.end != party.figure.place}


class _Crowd(Part):
    def supply(self, supply: Supply) -> Sum | None:
        if supply != RESERVE_FIGURE or not _refills_the_reserve(self.clinic.state):
            return None
        heard = self.model.care.given(lambda cure: cure.patient.role is DISGRUNTLED)
        return heard + self.clinic.state.part(Reserve).figures

    def constrain(self) -> None:
        program, model = self.program, self.model
        parties = list(enumerate(model.walks.parties)) if model.scope.in_the_way else []
        self._trips = [
            self._route(i, party) for i, party in parties if party.figure.role is DISGRUNTLED and _moves(party)
        ]
        self._before: dict[tuple[int, int], Sum] = {}
        """Whether one party's trip comes before another's."""
        self._order_the_trips()
        self._exempt: dict[str, list[Sum]] = defaultdict(list)
        """In each destination, for each trip."""
        met = program.total([self._meetings(trip) for trip in self._trips]) + self._broken_promises()
        for one, other in permutations(self._trips, 2):
            may_be_later = 1 - self._before[one.party, other.party]
            for party in one.stages.keys() & other.stages.keys():
                for now, then in zip(one.stages[party], other.stages[party], strict=True):
                    program.at_most(now, then + may_be_later)
        model.walking += [trip.time for trip in self._trips]
        model.popularity.append(-self._lost(_rules(self.clinic.state).meeting_penalty * met))
        model.fuss.append(met)

    def _lost(self, penalties: Sum) -> Sum:
        """Under one reading of POP-2, no more than the player has."""
        if self.clinic.rules.popularity_below_zero:
            return penalties
        program, most = self.program, _rules(self.clinic.state).meeting_penalty * len(self.player.people) ** 2
        lost, is_all = program.count(most), program.count()
        program.at_most(penalties - most * is_all, lost)
        program.at_most(max(0, self.player.popularity) * is_all, lost)
        return lost

    def _route(self, number: int, party: Party) -> Trip:
        """One unit of flow through the clinic's graph, from a start to the end that is chosen."""
        program, clinic, figure = self.program, self.clinic, party.figure
        graph, ends = clinic.state.ways(clinic.player, figure).graph, _moves(party)
        sources = {start: program.amount(1) for start in starts(clinic.state, clinic.player, figure)}
        flow = {edge: program.amount(1) for edge in graph.edges}
        enters = {space: program.count() for space in clinic.player.layout.walkable}
        for node in graph:
            inflow = program.total(flow[edge] for edge in graph.in_edges(node))
            outflow = program.total(flow[edge] for edge in graph.out_edges(node))
            program.equal(inflow + sources.get(node, 0), outflow + ends.get(node, 0))
            program.equal(inflow, enters.get(node, 0))
        ordinary = program.total(graph.edges[edge]["time"] * amount for edge, amount in flow.items())
        time, speed = program.count(NEVER), _rules(clinic.state).disgruntled_speed
        # DIS-8 rounds down.
        program.at_most(ordinary, speed * time + (speed - 1) * program.total(ends.values()))
        program.at_most(program.total(clinic.survey.time(figure, end) * taken for end, taken in ends.items()), time)
        return Trip(number, time, enters, ends, {})

    def _order_the_trips(self) -> None:
        program, parties = self.program, self.model.walks.parties
        for one, other in combinations(self._trips, 2):
            are_alike = parties[one.party].figure == parties[other.party].figure
            self._before[one.party, other.party] = program.total([1]) if are_alike else program.count()
            self._before[other.party, one.party] = 1 - self._before[one.party, other.party]
            if are_alike:
                program.at_most(program.total(other.ends.values()), program.total(one.ends.values()))
        for a, b, c in permutations([trip.party for trip in self._trips], 3):
            if a < min(b, c):
                program.at_most(self._before[a, b] + self._before[b, c] + self._before[c, a], 2)

    def _meetings(self, trip: Trip) -> Sum:
        """How many people cost Popularity on a trip."""
        program, walks, met = self.program, self.model.walks, defaultdict[str, list[tuple[Figure, "Sum"]]](list)
        for number, party in enumerate(walks.parties):
            if number != trip.party and walks.may_be_met(party.figure):
                for space, is_there in self._whereabouts(trip, number, party).items():
                    if space in trip.enters:
                        met[space].append((party.figure, is_met := program.amount(1)))
                        program.at_most(is_there + trip.enters[space] - 1, is_met)
        exempt = []
        for end, taken in trip.ends.items():
            most, is_anyone = self._exemption(walks.parties[trip.party].figure, end)
            exempt.append(program.count(most))
            self._exempt[end].append(exempt[-1])
            program.at_most(exempt[-1], min(most, len(met[end])) * taken)
            eligible = [is_met for figure, is_met in met[end] if is_anyone or self._may_be_exempt(figure)]
            program.at_most(exempt[-1], program.total(eligible))
        count = program.count(NEVER)
        program.equal(count + program.total(exempt), program.total(m for there in met.values() for _, m in there))
        return count

    def _broken_promises(self) -> Sum:
        """DIS-A4: whoever was exempt costs as much after all, unless a complaint is heard in that room."""
        program, promised, is_promise = self.program, self.player.part(Promises).rooms, _is_a_promise(self.clinic.state)
        broken = []
        for room, cures in self.model.care.in_room.items():
            if promises := [*[1] * promised.count(room), *(self._exempt[room] if is_promise else ())]:
                heard = [cure.given for cure in cures if cure.patient.role is DISGRUNTLED and not cure.is_from_afar]
                broken.append(program.count(len(promises)))
                program.at_most(program.total(promises) - program.total(heard), broken[-1])
        return program.total(broken)

    def _may_be_exempt(self, figure: Figure) -> bool:
        """Were every nurse beside them."""
        state, player = self.clinic.state, self.player.copy()
        player.people = [nurse._replace(place=figure.place) for nurse in player.every(NURSE)]
        must_listen = _rules(state).exempt_at_destination == "listener"
        return figure.role.is_medical_staff and not (
            must_listen and figure.role.listening_refusal(state, player, figure)
        )

    def _exemption(self, hurrier: Figure, end: str) -> tuple[int, bool]:
        """Ask the engine how many are exempt at the destination, and whether they needn't be medical staff."""
        staff = [Figure(NURSE, end), Figure(NURSE, end), Figure(ORDERLY, end)]
        exempt = routes_to(*self.clinic.survey.peopled([hurrier, *staff]), hurrier, end)[0].exempt
        return ANY if exempt[1:] else len(exempt), len(exempt) == len(staff)

    def _whereabouts(self, trip: Trip, number: int, party: Party) -> dict[str, Sum]:
        """Where someone stands during a trip, of the spaces where they could be met."""
        program, start = self.program, party.figure.place
        vias, ends = defaultdict[str, list["Sum"]](list), defaultdict[str, list["Sum"]](list)
        for walk in party.walks:
            if walk.via:
                vias[walk.via if walk.via in self.model.scope.watched else ""].append(walk.taken)
            if walk.via or walk.end != start:
                ends[walk.end].append(walk.taken)
        if not ends:
            return {start: 1}
        stands = [{place: program.amount(1) for place in stops} for stops in (vias, ends)]
        for stops, shares in zip((vias, ends), stands, strict=True):
            for place, is_there in shares.items():
                program.at_most(is_there, program.total(stops[place]))
        has_arrived = program.total(stands[1].values())
        has_set_off = program.total(stands[0].values()) + has_arrived
        if (went_first := self._before.get((number, trip.party))) is None:
            trip.stages[number] = program.count(), program.count()
            program.equal(has_set_off, trip.stages[number][0])
            program.equal(has_arrived, trip.stages[number][1])
        else:
            program.at_most(has_set_off, went_first)
            program.at_most(went_first + program.total(_moves(party).values()) - 1, has_set_off)
        places = {start: 1 - has_set_off}
        for place, is_there in (*stands[0].items(), *stands[1].items()):
            places[place] = places.get(place, 0) + is_there
        return places

    def move_first(self, script: Script) -> None:
        of, trips = script.of, {trip.party: trip for trip in self._trips}
        hurriers = [walker for walker in script.walkers if walker.figure.role is DISGRUNTLED]
        hurriers.sort(key=lambda w: sum(of(first) for (_, then), first in self._before.items() if then == w.party))
        for hurrier in hurriers:
            trip = trips.get(hurrier.party)
            stages = {party: sum(map(of, stage)) for party, stage in trip.stages.items()} if trip else {}
            script.advance([(walker, 2 - stages[walker.party]) for walker in script.walkers if walker.party in stages])
            self._hurry(script, hurrier, of(trip.time) if trip else 0)
        entered = {space for trip in self._trips for space, enters in trip.enters.items() if of(enters)}
        if entered & ({walker.walk.via for walker in script.walkers} - self.model.scope.watched):
            script.overlooked |= entered

    def _hurry(self, script: Script, walker: Walker, time: int) -> None:
        """By the quietest route that takes no longer than planned."""
        name, start, end = script.player.name_of(walker.figure), walker.figure.place, walker.stops.pop()
        figure = next(script.player.named(name, start))
        times = [route.time for route in routes_to(script.state, script.player, figure, end)]
        chosen = max([*times[:1], *(slower for slower in times if slower <= time)], default=0)
        script.replay.play(Move(("hurry", name, start, end, str(chosen))))

    def turn(self, script: Script, cure: Cure) -> tuple[int, int] | None:
        """A hearing may free a room, or refill the reserve."""
        return (0, cure.is_from_afar) if cure.patient.role is DISGRUNTLED else None


class _Disgruntled(Adapter):
    part = _Crowd

    def needs(self, clinic: Clinic) -> Needs:
        return Needs(at_stake=len(clinic.hurriers) * _rules(clinic.state).meeting_penalty)


class _Form(Form):
    answers = Promises

    def attempt(self, player: Player, patient: Figure, doctors: list[str]) -> Move | None:
        listeners = [figure.name for figure in player.people_in(patient.place) if figure.role.is_medical_staff]
        return (
            Move((HearComplaint.word, patient.place, [*listeners, NURSE.name][0]))
            if patient.role is DISGRUNTLED
            else None
        )

    def question(self, state: ClinicState, people: Collection[str]) -> str:
        is_asked = DISGRUNTLED.name in people and _is_a_promise(state)
        return "Complaints that must be heard here, as a listener was exempt in Move" * is_asked

    def explain(self, state: ClinicState, figure: Figure, route: Route) -> list[Reason]:
        if figure.role is not DISGRUNTLED:
            return []
        speed, penalty = _rules(state).disgruntled_speed, _rules(state).meeting_penalty
        pace = "halved" if speed == 2 else f"divided by {speed}"
        rounded = ", rounded down," if route.ordinary_time % speed else ""
        promise = ", if it is heard there" if _is_a_promise(state) else ""
        return [
            Reason(f"{route.ordinary_time} Time {pace}{rounded} is {route.time}", "DIS-8", route.time),
            *(Reason(f"Meets the {met.title} on {met.place}", "DIS-9", popularity=-penalty) for met in route.met),
            *(Reason(f"The {one.title} at its destination costs nothing{promise}", "DIS-10") for one in route.exempt),
        ]


ADAPTER = _Disgruntled()
FORM = _Form()
