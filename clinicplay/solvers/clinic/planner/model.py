"""The whole model: Move, hurried trips and Patient Care, joined by the Time track and summed up as an outcome."""

from clinicplay.clinic.expansions.little_blue_pills import ELDER, Cabinet
from clinicplay.clinic.expansions.nursing_assistant import ASSISTANT
from clinicplay.clinic.model.people import ORDERLY, Figure
from clinicplay.clinic.model.tiles import SUPPLY_ROOM
from clinicplay.clinic.rules.expenses import total, upkeep
from clinicplay.clinic.rules.routes import quickest_route
from clinicplay.solvers.clinic.planner.crowd import Crowd
from clinicplay.solvers.clinic.planner.goals import Outcome, cost_of_leaving
from clinicplay.solvers.clinic.planner.program import Program, Solution, Sum
from clinicplay.solvers.clinic.planner.scope import Clinic, Scope
from clinicplay.solvers.clinic.planner.treatments import Treatments
from clinicplay.solvers.clinic.planner.walks import Walks
from clinicplay.solvers.clinic.survey import MASSAGE, NEVER, TREAT_ELDER

_LONG = 1000
"""More Time than a round with an Elder in it takes."""


class Model:
    def __init__(self, clinic: Clinic, scope: Scope) -> None:
        self.clinic, self.scope = clinic, scope
        self.program = program = Program()
        self.walks = Walks(program, clinic, scope)
        self.crowd = Crowd(self.walks)
        self.care = Treatments(self.walks)
        self.exits: list[dict[tuple[str, str], Sum]] = []
        """For each Elder in the order of treatment: his room and the entrance that he leaves by."""
        self._walking = self.walks.time() + program.total(trip.time for trip in self.crowd.trips)
        time = self._treat_elders(self._time_of_move())
        elders = self.care.given(lambda cure: cure.team.verb == TREAT_ELDER)
        popularity = clinic.rules.elder_popularity * elders - clinic.rules.meeting_penalty * self.crowd.met
        self.outcome = Outcome(self.care.income(), self._upkeep(), time, popularity, *self._patients_left())

    def solve(self, ceiling: tuple[int, ...], deadline: float, *, must_answer: bool) -> Solution | None:
        objectives = self.clinic.goal.ranking(self.outcome)
        solution = self.program.solve(objectives, ceiling, deadline, must_answer=must_answer)
        if solution is None:
            return None
        tidy = self._tidy(self.treatments_in(solution), solution, deadline)
        return solution._replace(values=tidy.values) if tidy else solution

    def treatments_in(self, solution: Solution) -> list[int]:
        """How often each is given. Every model of a clinic lists the same treatments."""
        return [solution.of(cure.given) for cure in self.care.cures]

    def reach(self, ceiling: tuple[int, ...], treatments: list[int], deadline: float) -> Solution | None:
        """Try a simpler model's treatments, which is far quicker than solving afresh and often as good."""
        for objective, most in zip(self.clinic.goal.ranking(self.outcome), ceiling, strict=True):
            self.program.equal(objective, most)
        return self._tidy(treatments, None, deadline)

    def _tidy(self, treatments: list[int], start: Solution | None, deadline: float) -> Solution | None:
        """Conveyors and triage make some moves free, and nobody wants those that achieve nothing."""
        for cure, times in zip(self.care.cures, treatments, strict=True):
            self.program.equal(cure.given, times)
        fuss = self._walking + self.outcome.time + self.walks.moves() + self.crowd.met
        return self.program.least(fuss, start, deadline)

    def _time_of_move(self) -> Sum:
        """MOVE-10. Unless the scope is exact, it may be more than is walked: a hope that Time can be wasted."""
        program, clinic = self.program, self.clinic
        time, net = program.count(NEVER if clinic.is_moving else 0), self._walking + (clinic.walked - clinic.triage)
        program.at_most(net, time)
        if self.scope.is_exact and clinic.capsules_ahead:
            is_spent = program.count()
            program.at_most(time, net + clinic.triage * (1 - is_spent))
            program.at_most(time, _LONG * is_spent)
        return time

    def _treat_elders(self, time_of_move: Sum) -> Sum:
        """They come last, one after another, each with a blue capsule. Returns the Time when the last has left."""
        program, clinic, player = self.program, self.clinic, self.clinic.player
        cures = {cure.room: cure.given for cure in self.care.cures if cure.team.verb == TREAT_ELDER}
        walks_out = {
            (room, door): quickest_route(clinic.state, player, Figure(ELDER, room), door).time
            for room in cures
            for door in player.layout.entrances
        }
        earlier, now, is_due = None, time_of_move + self.care.time(), 1
        for turn in range(min(clinic.elders_to_treat, len(cures))):
            self.exits.append(exits := {way: program.count() for way in walks_out})
            program.at_most(is_treated := program.total(exits.values()), is_due)
            if turn == 0 and not player.part(Cabinet).has_capsule:
                self._reach_a_capsule(is_treated, None, time_of_move if self._must_land else now)
            # A spent capsule comes back on the track, where a third Elder's or the Assistant's walk might reach it.
            elif turn and (self.scope.is_exact or (turn == 1 and not player.every(ASSISTANT))):
                self._reach_a_capsule(is_treated, earlier, now)
            earlier, now = now, now + program.total(walks_out[way] * taken for way, taken in exits.items())
            is_due = is_treated
        for room, given in cures.items():
            program.equal(given, program.total(n for exits in self.exits for way, n in exits.items() if way[0] == room))
        return now

    @property
    def _must_land(self) -> bool:
        return self.scope.is_exact and self.clinic.rules.blue_capsule_reach == "land-exactly"

    def _reach_a_capsule(self, is_needed: Sum, earlier: Sum | None, now: Sum) -> None:
        """LBP-13: the disc gets to one between two moments."""
        program = self.program
        reached = {space: program.count() for space in self.clinic.capsules_ahead}
        space = program.total(space * is_reached for space, is_reached in reached.items())
        program.equal(program.total(reached.values()), is_needed)
        program.at_most(space, now)
        if earlier is not None:
            program.at_most(earlier + 1, space + _LONG * (1 - is_needed))
        if self._must_land:
            program.at_most(now, space + _LONG * (1 - is_needed))

    def _upkeep(self) -> Sum:
        program, clinic = self.program, self.clinic
        state, empty = clinic.survey.peopled([])
        empty.treated_in = clinic.player.treated_in
        due = standing = total(upkeep(state, empty))
        for room in clinic.player.layout.working_rooms:
            empty.treated_in = (*clinic.player.treated_in, room)
            if extra := total(upkeep(state, empty)) - standing:
                due = due + extra * (is_used := program.count())
                for cure in self.care.cures:
                    if cure.room == room:
                        program.at_most(cure.given, self.care.most_patients(room) * is_used)
        stores = clinic.player.layout.spaces_with(SUPPLY_ROOM)
        orderlies = [n for room in stores for figure, n in self.walks.who_may_be_in(room) if figure.role is ORDERLY]
        program.at_most(due - clinic.rules.orderly_discount * program.total(orderlies), paid := program.count(NEVER))
        return paid

    def _patients_left(self) -> list[Sum]:
        state, player = self.clinic.state, self.clinic.player
        patients = [(figure, 1) for figure in player.people if figure.role.is_patient]
        patients += [(cure.patient, -cure.given) for cure in self.care.cures if cure.team.verb != MASSAGE]
        costs = [[cost * number for cost in cost_of_leaving(state, player, figure)] for figure, number in patients]
        return [self.program.total(cost[kind] for cost in costs) for kind in range(3)]
