"""From a solution to ordinary moves. The engine checks and plays each, and the plan's figures are read off it."""

from collections.abc import Iterator
from typing import NamedTuple

from clinicplay.clinic.expansions.little_blue_pills import ELDER, ReachingCapsule
from clinicplay.clinic.expansions.nursing_assistant import ASSISTANT
from clinicplay.clinic.model.grid import OUTSIDE
from clinicplay.clinic.model.people import DOCTOR, NURSE, Figure
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.positions.valet import car_move
from clinicplay.clinic.rules.care import Caring
from clinicplay.clinic.rules.expenses import total, upkeep
from clinicplay.clinic.rules.move import Moving, route_of
from clinicplay.core.events import Event
from clinicplay.core.moves import DONE, Move
from clinicplay.solvers.clinic.planner.goals import Outcome, cost_of_leaving
from clinicplay.solvers.clinic.planner.lifts import Lift
from clinicplay.solvers.clinic.planner.model import Model
from clinicplay.solvers.clinic.planner.program import Solution
from clinicplay.solvers.clinic.planner.treatments import Cure
from clinicplay.solvers.clinic.survey import CURE, HEAR, MASSAGE, TREAT_ELDER, allows, move_for


class Step(NamedTuple):
    move: Move
    label: str
    phase: str
    events: tuple[Event, ...]


class Replay:
    """One seat's moves on a copy of the state, in which the other seats' Move and Patient Care are skipped."""

    def __init__(self, state: ClinicState) -> None:
        self.state, self.steps = state.copy(), list[Step]()
        self.player = player = self.state.players[state.to_move or ""]
        self.state.agenda = [
            step for step in state.agenda if not isinstance(step, Moving | Caring) or step.seat == player.seat
        ]
        self._at_first = player.copy()

    def copy(self) -> "Replay":
        twin = Replay(self.state)
        twin.steps, twin._at_first = self.steps[:], self._at_first
        return twin

    def play(self, move: Move | None, door: str = "") -> bool:
        """Play a move if it is legal, and the small decisions that follow from it."""
        if move is None or not allows(self.state, move):
            return False
        self._apply(move)
        self.settle(door)
        return True

    def settle(self, door: str = "") -> None:
        """Cars, capsules and entrances. `door` is the one for an Elder to leave by."""
        state = self.state
        while not isinstance(state.step, Moving | Caring):
            if isinstance(state.step, ReachingCapsule):
                is_of_use = state.round < state.rules.rounds or self.player.every(ELDER)
                self._apply(state.legal_moves()[0] if is_of_use else DONE)
            else:
                self._apply(car_move(state) or min(state.legal_moves(), key=lambda move: self._distance(move, door)))

    def _distance(self, move: Move, door: str) -> tuple[bool, int]:
        route = route_of(self.state, move)
        return move[1] != door, route.time if route else 0

    def _apply(self, move: Move) -> None:
        label, phase, events = self.state.describe(move), self.state.phase, list[Event]()
        self.state.apply(move, events)
        self.steps.append(Step(move, label, phase, tuple(events)))

    def finish(self) -> Outcome:
        """End Patient Care, and say what came of it all."""
        state, now, before = self.state, self.player, self._at_first
        left = [cost_of_leaving(state, now, figure) for figure in now.people if figure.role.is_patient]
        outcome = Outcome(
            now.income - before.income,
            total(upkeep(state, now)),
            now.time - before.time,
            now.popularity - before.popularity,
            *(sum(costs[kind] for costs in left) for kind in range(3)),
        )
        self._apply(DONE)
        return outcome


class _Walker:
    """Someone on their way, with the stops still to make."""

    def __init__(self, party: int, figure: Figure, stops: list[str]) -> None:
        self.party, self.figure, self.stops = party, figure, stops


class Script:
    """Plays a solution. Whatever a hopeful model has promised and the engine refuses is left out."""

    def __init__(self, replay: Replay, model: Model, solution: Solution) -> None:
        self.replay, self.model, self.of = replay, model, solution.of
        self.state, self.player = replay.state, replay.player

    def play(self) -> bool:
        """False if the Move can't be ended."""
        if self.model.clinic.is_moving:
            self._move()
            if not self.replay.play(DONE):
                return False
        self._care()
        return True

    def _move(self) -> None:
        crowd, of = self.model.crowd, self.of
        walkers = [
            _Walker(number, party.figure, [walk.via, walk.end] if walk.via else [walk.end])
            for number, party in enumerate(self.model.walks.parties)
            for walk in party.walks
            for _ in range(of(walk.taken) if walk.via or walk.end != party.figure.place else 0)
        ]
        trips = {trip.party: trip for trip in crowd.trips}
        hurriers = [walker for walker in walkers if walker.figure.role.one_trip]
        hurriers.sort(key=lambda w: sum(of(first) for (_, then), first in crowd.before.items() if then == w.party))
        for hurrier in hurriers:
            trip = trips.get(hurrier.party)
            progress = {party: of(stage) for party, stage in trip.progress.items()} if trip else {}
            self._advance([(w, 2 - progress[w.party]) for w in walkers if w.party in progress])
            self._hurry(hurrier, of(trip.time) if trip else 0)
        for lift, taken in self.model.walks.lifts:
            if of(taken):
                self._share_the_walk(lift)
        self._advance([(walker, 0) for walker in sorted(walkers, key=lambda walker: walker.figure.role.is_patient)])

    def _advance(self, walkers: list[tuple[_Walker, int]]) -> None:
        """Until each has so many stops left. First moves go first, as the engine moves the freshest look-alike."""
        for stops in (2, 1):
            for walker, left in walkers:
                if len(walker.stops) == stops > left:
                    walker.figure = self._walk(walker.figure, walker.stops.pop(0))

    def _walk(self, figure: Figure, end: str) -> Figure:
        if end in (figure.place, OUTSIDE):
            return figure
        verb = "move" if end in self.model.clinic.survey.stays(figure) else "pause"
        self.replay.play(Move((verb, self.player.name_of(figure), figure.place, end)))
        return figure._replace(place=end)

    def _hurry(self, walker: _Walker, time: int) -> None:
        """By the quietest route that takes no longer than planned."""
        name, start, end = self.player.name_of(walker.figure), walker.figure.place, walker.stops.pop()
        figure = next(self.player.named(name, start))
        quickest, *slower = (route.time for route in figure.role.routes(self.state, self.player, figure, end))
        self.replay.play(Move(("hurry", name, start, end, str(max([quickest, *(t for t in slower if t <= time)])))))

    def _share_the_walk(self, lift: Lift) -> None:
        parties = self.model.walks.parties
        assistant, nurses = parties[lift.assistant].figure, []
        for ride in lift.rides:
            nurse = self._walk(parties[ride.nurse].figure, ride.meet)
            assistant = self._walk(assistant, ride.meet)
            self.replay.play(Move(("pair", assistant.name, assistant.place, ride.part)))
            assistant = assistant._replace(place=ride.part)
            nurses.append((nurse._replace(place=ride.part), ride.end))
        for figure, end in (*nurses, (assistant, lift.end)):
            self._walk(figure, end)

    def _care(self) -> None:
        cures = [cure for cure in self.model.care.cures for _ in range(self.of(cure.given))]
        exits = dict(way for exits in self.model.exits for way, taken in exits.items() if self.of(taken))
        rounds, elders = list(self._rounds()), list(exits)

        def turn(cure: Cure) -> tuple[int, int, bool]:
            verb = cure.team.verb
            if verb in (MASSAGE, HEAR):
                return 0, 0, verb == HEAR
            if cure.team.assisted:
                return 2, rounds.index(cure.room), verb == CURE
            if verb == TREAT_ELDER:
                return 3, elders.index(cure.room), False
            return 4 if verb == CURE else 1, 0, False

        # A cure that had to wait for a roommate gets a second try.
        refused = [cure for cure in sorted(cures, key=turn) if not self._give(cure, exits.get(cure.room, ""))]
        for cure in refused:
            self._give(cure, exits.get(cure.room, ""))

    def _rounds(self) -> Iterator[str]:
        """The rooms that the Nursing Assistant visits, in order."""
        walks = {"" if first else a: b for (a, b, first), taken in self.model.care.rounds.items() if self.of(taken)}
        room = walks.get("")
        while room:
            yield room
            room = walks.get(room)

    def _give(self, cure: Cure, door: str) -> bool:
        team = cure.team
        if team.assisted and (place := self.player.every(ASSISTANT)[0].place) != cure.staff_room:
            self.replay.play(Move(("move", ASSISTANT.name, place, cure.staff_room)))
        if team.verb != HEAR:
            return self.replay.play(move_for(self.state, cure.patient, cure.room, team), door)
        listener = ASSISTANT.name if team.assisted else DOCTOR.names[team.doctors[0]] if team.doctors else NURSE.name
        return self.replay.play(Move((HEAR, cure.room, listener, *[cure.staff_room] * (cure.staff_room != cure.room))))
