"""Disgruntled Patients' trips in the model: their routes and order, and where everyone else is during each."""

from collections import defaultdict
from itertools import combinations, permutations
from typing import NamedTuple

from clinicplay.clinic.expansions.disgruntled_patients import DISGRUNTLED
from clinicplay.clinic.model.people import NURSE, ORDERLY, Figure
from clinicplay.clinic.rules.routes import starts
from clinicplay.clinic.settings.base import ANY
from clinicplay.solvers.clinic.planner.program import Sum
from clinicplay.solvers.clinic.planner.walks import Party, Walks
from clinicplay.solvers.clinic.survey import NEVER


class Trip(NamedTuple):
    party: int
    time: Sum
    enters: dict[str, Sum]
    ends: dict[str, Sum]
    progress: dict[int, Sum]
    """For each party that may be met: 0 while it is at its start, 1 at its stop on the way, 2 at its end."""


class Crowd:
    def __init__(self, walks: Walks) -> None:
        self.walks, self.program, self.clinic = walks, walks.program, walks.clinic
        parties = list(enumerate(walks.parties)) if walks.scope.in_the_way else []
        self.trips = [self._route(i, party) for i, party in parties if party.figure.role.one_trip and _moves(party)]
        self.before: dict[tuple[int, int], Sum] = {}
        """Whether one party's trip comes before another's."""
        self._order_the_trips()
        self.met = self.program.total([self._meetings(trip) for trip in self.trips])
        for one, other in permutations(self.trips, 2):
            for party in one.progress.keys() & other.progress.keys():
                may_be_later = 2 - 2 * self.before[one.party, other.party]
                self.program.at_most(one.progress[party], other.progress[party] + may_be_later)

    def _route(self, number: int, party: Party) -> Trip:
        """One unit of flow through the clinic's graph, from a start to the end that is chosen."""
        program, clinic, figure = self.program, self.clinic, party.figure
        graph, ends = clinic.player.layout.ways.graph, _moves(party)
        sources = {start: program.amount() for start in starts(clinic.state, clinic.player, figure)}
        flow = {edge: program.amount() for edge in graph.edges}
        enters = {space: program.count() for space in clinic.player.layout.walkable}
        for node in graph:
            inflow = program.total(flow[edge] for edge in graph.in_edges(node))
            outflow = program.total(flow[edge] for edge in graph.out_edges(node))
            program.equal(inflow + sources.get(node, 0), outflow + ends.get(node, 0))
            program.equal(inflow, enters.get(node, 0))
        steps = program.total(graph.edges[edge]["steps"] * amount for edge, amount in flow.items())
        time, speed = program.count(NEVER), clinic.rules.disgruntled_speed
        # DIS-8 rounds down.
        program.at_most(steps * clinic.rules.time_per_step, speed * time + (speed - 1))
        program.at_most(program.total(clinic.survey.time(figure, end) * taken for end, taken in ends.items()), time)
        return Trip(number, time, enters, ends, {})

    def _order_the_trips(self) -> None:
        numbers = [trip.party for trip in self.trips]
        for one, other in combinations(numbers, 2):
            self.before[one, other] = self.program.count()
            self.before[other, one] = 1 - self.before[one, other]
        for a, b, c in permutations(numbers, 3):
            self.program.at_most(self.before[a, b] + self.before[b, c] + self.before[c, a], 2)

    def _meetings(self, trip: Trip) -> Sum:
        """How many people cost Popularity on a trip."""
        program, met = self.program, defaultdict[str, list[tuple[Figure, Sum]]](list)
        for number, party in enumerate(self.walks.parties):
            if number != trip.party and self.walks.may_be_met(party.figure):
                for space, is_there in self._whereabouts(trip, number, party).items():
                    if space in trip.enters:
                        met[space].append((party.figure, is_met := program.amount()))
                        program.at_most(is_there + trip.enters[space] - 1, is_met)
        exempt = []
        for end, taken in trip.ends.items():
            most, is_anyone = self._exemption(self.walks.parties[trip.party].figure, end)
            exempt.append(program.count(most))
            program.at_most(exempt[-1], min(most, len(met[end])) * taken)
            eligible = [is_met for figure, is_met in met[end] if is_anyone or figure.role.is_medical_staff]
            program.at_most(exempt[-1], program.total(eligible))
        count = program.count(NEVER)
        program.equal(count + program.total(exempt), program.total(m for there in met.values() for _, m in there))
        return count

    def _exemption(self, hurrier: Figure, end: str) -> tuple[int, bool]:
        """Ask the engine how many are exempt at the destination, and whether they needn't be medical staff."""
        staff = [Figure(NURSE, end), Figure(NURSE, end), Figure(ORDERLY, end)]
        exempt = DISGRUNTLED.routes(*self.clinic.survey.peopled([hurrier, *staff]), hurrier, end)[0].exempt
        return ANY if exempt[1:] else len(exempt), len(exempt) == len(staff)

    def _whereabouts(self, trip: Trip, number: int, party: Party) -> dict[str, Sum]:
        program, start = self.program, party.figure.place
        stops: dict[tuple[int, str], list[Sum]] = defaultdict(list)
        for walk in party.walks:
            if walk.via:
                stops[1, walk.via].append(walk.taken)
            if walk.via or walk.end != start:
                stops[2, walk.end].append(walk.taken)
        stands = {stop: program.count() for stop in stops}
        for stop, is_there in stands.items():
            program.at_most(is_there, program.total(stops[stop]))
        has_set_off = program.total(stands.values())
        if (went_first := self.before.get((number, trip.party))) is None:
            program.at_most(has_set_off, 1)
            trip.progress[number] = program.total(stage * is_there for (stage, _), is_there in stands.items())
        else:
            program.at_most(has_set_off, went_first)
            program.at_most(went_first + program.total(_moves(party).values()) - 1, has_set_off)
        places = {start: 1 - has_set_off}
        for (_, place), is_there in stands.items():
            places[place] = places.get(place, 0) + is_there
        return places


def _moves(party: Party) -> dict[str, Sum]:
    return {walk.end: walk.taken for walk in party.walks if walk.end != party.figure.place}
