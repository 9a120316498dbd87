"""The whole model: Move, Patient Care and each expansion's part, summed up as an outcome."""

from clinicplay.clinic.model.people import ORDERLY, PATIENT, Figure
from clinicplay.clinic.model.tiles import SUPPLY_ROOM
from clinicplay.clinic.rules.expenses import total, upkeep
from clinicplay.solvers.clinic.adapters import Left, strangers
from clinicplay.solvers.clinic.planner.goals import INCOME, Outcome, cost_of_leaving, drawbacks, trouble
from clinicplay.solvers.clinic.planner.scope import Clinic, Scope
from clinicplay.solvers.clinic.planner.treatments import Treatments
from clinicplay.solvers.clinic.planner.walks import Walks
from clinicplay.solvers.clinic.strangers import play_hooks
from clinicplay.solvers.clinic.survey import NEVER
from clinicplay.solvers.highs import IntegerProgram, Solution, Sum


class Model:
    """Building one raises `OutOfTime` at the deadline."""

    def __init__(self, clinic: Clinic, scope: Scope, deadline: float) -> None:
        self.clinic, self.scope = clinic, scope
        self.program = program = IntegerProgram(deadline)
        self.parts = parts = [adapter.part(self) for adapter in clinic.adapters]
        self.walks = Walks(program, clinic, scope, parts)
        if clinic.is_moving:
            self.walks.keep_to_capacity()
        for room in sorted(scope.reserved):
            program.at_most(program.total(number for _, number in self.walks.who_may_be_in(room)), 1)
        self.care = Treatments(self.walks, parts)
        self.care.constrain()
        # The parts add to these.
        self.walking: list[Sum] = [self.walks.time()]
        self.care_time: list[Sum] = []
        self.income: list[Sum] = [self.care.income()]
        self.popularity: list[Sum] = []
        self.expenses: list[Sum] = []
        """Besides salaries and upkeep."""
        self.fuss: list[Sum] = [self.walks.moves()]
        """What a tidy plan has little of, where the goal doesn't mind."""
        self.left: list[tuple[Figure, Sum]] = [(figure, 1) for figure in clinic.player.people]
        """Who is in the clinic afterwards."""
        self.left += [(cure.patient, -cure.given) for cure in self.care.cures if not cure.team.treatment.patient_stays]
        for part in parts:
            part.constrain()
        if strangers(clinic.state):
            self._pay_for_standing()
        move, care = self._time_of_move(), program.total(self.care_time)
        time = move + care + program.total(part.time_afterwards(move, care) for part in parts)
        income, popularity = program.total(self.income), program.total(self.popularity)
        worsening, penalties, uncured = self._cost_of_those_left()
        treated = self.care.given(bool)
        self.outcome = Outcome(income, self._upkeep(), time, popularity, worsening, penalties, uncured, treated)
        self.objectives = clinic.goal.objectives(self)

    def staying(self) -> list[tuple[Figure, Sum]]:
        """Who stands where as Move ends, less those who are treated and leave."""
        gone = [cure for cure in self.care.cures if not cure.team.treatment.patient_stays]
        return [*self.walks.everyone(), *((cure.patient._replace(place=cure.room), -cure.given) for cure in gone)]

    def solve(self, ceiling: tuple[int, ...]) -> Solution | None:
        solution = self.program.solve(self.objectives, ceiling)
        if solution is None:
            return None
        troubles = self.program.total(trouble(c.team.verb, c.team.treatment) * c.given for c in self.care.cures)
        # Every other goal has weighed the harm already.
        if solution.is_best and (solution.of(troubles) or self.clinic.goal.name == INCOME):
            mildest = self.program.solve([-drawbacks(self.outcome, troubles)], (), solution)
            solution = solution._replace(values=mildest.values) if mildest else solution
        tidy = self._tidy(self.treatments_in(solution), solution)
        return solution._replace(values=tidy.values) if tidy else solution

    def treatments_in(self, solution: Solution) -> list[int]:
        """How often each is given. Every model of a clinic lists the same treatments."""
        return [solution.of(cure.given) for cure in self.care.cures]

    def reach(self, ceiling: tuple[int, ...], treatments: list[int]) -> Solution | None:
        """Try a simpler model's treatments, which is far quicker than solving afresh and often as good."""
        for objective, most in zip(self.objectives, ceiling, strict=True):
            self.program.equal(objective, most)
        return self._tidy(treatments, None)

    def _tidy(self, treatments: list[int], start: Solution | None) -> Solution | None:
        """Conveyors and triage make some moves free, and nobody wants those that achieve nothing."""
        for cure, times in zip(self.care.cures, treatments, strict=True):
            self.program.fix(cure.given, times)
        return self.program.least(self.program.total([*self.walking, self.outcome.time, *self.fuss]), start)

    def _pay_for_standing(self) -> None:
        """What an unknown expansion pays for someone in a place, each taken alone."""
        seat, pay = self.clinic.player.seat, dict[tuple[str, str], tuple[int, int]]()
        hooks = ("move_ends", "business_begins", "care_begins") * (self.clinic.state.phase == "Move") + ("care_ends",)

        def tracks_with(*people: Figure) -> tuple[int, int]:
            player = (state := self.clinic.state.copy()).players[seat]
            player.people = list(people)
            play_hooks(state, seat, strangers(state), hooks)
            return player.money, player.popularity

        money, popularity = tracks_with()
        for figure, number in self.staying():
            if (key := (figure.name, figure.place)) not in pay:
                self.program.check_the_clock()
                pay[key] = tracks_with(figure)
            self.income.append((pay[key][0] - money) * number)
            self.popularity.append((pay[key][1] - popularity) * number)

    def _time_of_move(self) -> Sum:
        """MOVE-10. Unless the scope is exact it may be more than is walked, if anyone could still waste Time."""
        program, clinic = self.program, self.clinic
        time = program.count(NEVER if clinic.is_moving or clinic.has_rover else 0)
        net = program.total(self.walking) + (clinic.walked - clinic.triage)
        program.at_most(net, time)
        if self.scope.is_exact and clinic.needs.time:
            is_spent = program.count()
            program.at_most(time, net + clinic.triage * (1 - is_spent))
            program.at_most(time, NEVER // 10 * is_spent)
        return time

    def _upkeep(self) -> Sum:
        program, clinic = self.program, self.clinic
        state, empty = clinic.survey.peopled([])
        empty.treated = clinic.player.treated
        due = standing = total(upkeep(state, empty))
        for room in clinic.player.layout.working_rooms:
            empty.treated = (*clinic.player.treated, Figure(PATIENT, room))
            if extra := total(upkeep(state, empty)) - standing:
                due = due + extra * (is_used := program.count())
                for cure in self.care.in_room[room]:
                    program.at_most(cure.given, self.care.most_patients(room) * is_used)
        stores = clinic.player.layout.spaces_with(SUPPLY_ROOM)
        orderlies = [self.walks.there(room, ORDERLY, even_if_busy=True) for room in stores]
        program.at_most(due - clinic.rules.orderly_discount * program.total(orderlies), paid := program.count(NEVER))
        return paid

    def _cost_of_those_left(self) -> list[Sum]:
        state, player = self.clinic.state, self.clinic.player
        each = {figure: cost_of_leaving(state, player, figure) for figure in {figure for figure, _ in self.left}}
        return [
            self.program.total(each[figure][kind] * number for figure, number in self.left if each[figure][kind])
            for kind in range(len(Left._fields))
        ]
