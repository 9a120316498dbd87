"""Playing for a solo goal: what falling short of each costs, in the program of the future and outside it."""

from collections.abc import Iterable

from clinicplay.bots.clinic.expert.future import LEVELS, Future, Stock
from clinicplay.bots.clinic.facilities import facilities_of
from clinicplay.bots.clinic.projects import ANY_HUB, Project
from clinicplay.clinic.model.grid import FLOORS
from clinicplay.clinic.model.layout import Layout
from clinicplay.clinic.model.people import PATIENT, WHITE
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.tiles import SUPPLY_ROOM, TREATMENT_ROOM
from clinicplay.clinic.rules.scoring import working_buildings
from clinicplay.solvers.clinic.quick.cars import plots_of
from clinicplay.solvers.clinic.survey import survey_of
from clinicplay.solvers.highs import Sum


class Aim:
    """The defaults are those of a game with no goal. Shortfalls and lags are in misses."""

    haste = 1
    """How many times its usual price a step is taken to cost."""

    may_idlers_study = True
    is_blind = False
    """Whether the program sees too little of the goal to choose an action without playing it out."""

    def shortfalls(self, future: Future) -> Iterable[Sum]:
        return ()

    def stock(self, state: ClinicState, player: Player) -> Stock:
        """What the shortfalls need to be given."""
        return {}

    def lag(self, state: ClinicState, player: Player) -> float:
        """For what the program can't see, or would put off for too long."""
        return 0

    def projects(self, layout: Layout) -> list[Project]:
        return []

    def savings(self, state: ClinicState) -> int:
        """The money to end with."""
        return 0


class _NoWhitePatients(Aim):
    """The last white patient may be the last out of the bag, so it admits everyone."""

    is_blind = True

    def shortfalls(self, future: Future) -> Iterable[Sum]:
        program = future.program
        yield program.excess(program.given("to admit"), program.total(future.used["patients"])) / 10
        yield future.of_level(future.rounds[-1].waiting, WHITE)

    def stock(self, state: ClinicState, player: Player) -> Stock:
        in_the_bag = sum(state.patient_bag.values()) * bool(state.patient_bag.get(PATIENT.names[WHITE]))
        return {"to admit": in_the_bag}

    def lag(self, state: ClinicState, player: Player) -> float:
        white = PATIENT.names[WHITE]
        left = state.patient_bag.get(white, 0) + sum(queue.count(white) for queue in state.queues.values())
        return left * (state.round / state.rules.rounds) ** 2 / 4


class _ThreeBuildings(Aim):
    is_blind = True

    def shortfalls(self, future: Future) -> Iterable[Sum]:
        built = future.program.given("buildings") + future.rounds[-1].has["buildings"]
        yield future.program.excess(future.rules.solo_buildings_goal, built)

    def stock(self, state: ClinicState, player: Player) -> Stock:
        return {"buildings": working_buildings(state, player)}

    def lag(self, state: ClinicState, player: Player) -> float:
        """Later, cars will be in the way. Those that already are can be moved only to a new parking tile."""
        missing, layout = state.rules.solo_buildings_goal - working_buildings(state, player), player.layout
        if missing <= 0:
            return 0
        touched = [set(layout.grid.borders.get(car, ())) for car in player.cars]
        blocked = [sum(not spaces.isdisjoint(plot) for spaces in touched) for plot in plots_of(layout).pairs]
        return (missing + min(blocked, default=0) / 6) * min(0.3, state.round / 16)


class _LittleTime(Aim):
    haste, is_blind = 4, True

    def shortfalls(self, future: Future) -> Iterable[Sum]:
        program, time = future.program, future.program.given("time")
        for ahead, clinic in enumerate(future.rounds):
            steps = 1.2 * (program.total(clinic.treated.values()) + clinic.hired) + 4 * program.total(
                clinic.students.values()
            )
            walked = future.rules.time_per_step * steps + (0 if ahead else program.given("walked"))
            time = time + program.excess(walked, program.given("relief"))
        yield program.excess(time, future.rules.solo_time_goal) / 5

    def stock(self, state: ClinicState, player: Player) -> Stock:
        newcomers = sum(not (figure.role is PATIENT or player.is_inside(figure)) for figure in player.people)
        return {"time": player.time, "walked": 1.2 * newcomers * state.rules.time_per_step}


def _cars_over(future: Future) -> Sum:
    """A hire for whom there is no place to park doesn't come, so each is charged as a miss."""
    last, program = future.rounds[-1], future.program
    people = [*last.doctors.values(), *last.patients.values(), last.has["nurses"], last.has["orderlies"]]
    return program.excess(program.total(people), last.has["parking"])


class _SevenDoctors(Aim):
    def shortfalls(self, future: Future) -> Iterable[Sum]:
        doctors = future.program.total(future.rounds[-1].doctors.values())
        yield future.program.excess(future.rules.solo_doctors_goal, doctors)
        yield _cars_over(future)


class _EveryDoctor(Aim):
    may_idlers_study = False

    def shortfalls(self, future: Future) -> Iterable[Sum]:
        program = future.program
        yield from (program.excess(1, doctors) for doctors in future.rounds[-1].doctors.values())
        yield _cars_over(future)
        # Only the luck of the draw brings a white doctor to the university, so one is kept out of the laboratory.
        for before in future.rounds[-2:-1]:
            low = [level for level in LEVELS if level - future.rules.doctor_decline <= WHITE]
            yield program.excess(1, program.total(before.doctors[n] - before.students[n] for n in low)) / 3


class _ThreeIllnesses(Aim):
    def shortfalls(self, future: Future) -> Iterable[Sum]:
        program, waiting = future.program, future.rounds[-1].waiting
        colours = program.total(program.least_of(1, future.of_level(waiting, level)) for level in LEVELS)
        yield program.excess(future.rules.solo_illnesses_goal, colours)


class _TopFloorHub(Aim):
    """A tower is all upkeep, so it is left until the last rounds."""

    is_blind = True

    def lag(self, state: ClinicState, player: Player) -> float:
        layout = player.layout
        if any(layout.grid.floor[hub] == FLOORS - 1 for hub in layout.hubs):
            return 0
        height = max((layout.grid.floor[space] for space in _roofs(layout)), default=0)
        return (1 - height / (2 * FLOORS)) * (state.round >= state.rules.rounds - 2)

    def projects(self, layout: Layout) -> list[Project]:
        roofs = sorted(_roofs(layout), key=lambda space: -layout.grid.floor[space])
        return [
            Project(1, [((tile, roof),) for roof in roofs]) for tile in (ANY_HUB, TREATMENT_ROOM, SUPPLY_ROOM) if roofs
        ]


def _roofs(layout: Layout) -> list[str]:
    """The empty spaces above modules, but for one on the top floor that no hub could take."""
    above, floor = layout.grid.above, layout.grid.floor
    tops = [space for space in layout.modules if space in above and above[space] not in layout.tiles]
    return [above[space] for space in tops if floor[space] < FLOORS - 2 or space not in layout.hubs]


class _LastRoundRush(Aim):
    is_blind = True

    def shortfalls(self, future: Future) -> Iterable[Sum]:
        for level, wanted in zip(LEVELS, future.rules.solo_rush_goal, strict=True):
            treated = future.of_level(future.rounds[-1].treated, level)
            if not future.rounds[1:]:
                treated += future.program.given("treated", level)
            yield future.program.excess(wanted, treated)
            # Whole patients of the right colours are harder to come by than fractions, so it keeps a spare.
            if wanted and future.rounds[1:]:
                yield future.program.excess(wanted + 0.5, treated) / 8

    def lag(self, state: ClinicState, player: Player) -> float:
        """By the last round, cars will be in the way of new rooms."""
        beds = len(facilities_of(survey_of(state, player)).bonuses)
        return max(0, sum(state.rules.solo_rush_goal) + 0.5 - beds) / 12 * (state.round >= state.rules.rounds - 3)


class _FourNurses(Aim):
    def shortfalls(self, future: Future) -> Iterable[Sum]:
        yield future.program.excess(future.rules.solo_nurses_goal, future.rounds[-1].has["nurses"])
        yield _cars_over(future)


class _Rich(Aim):
    def savings(self, state: ClinicState) -> int:
        return state.rules.solo_money_goal


class _Lost(Aim):
    """Nothing more is given up for a goal that is missed for good."""

    def lag(self, state: ClinicState, player: Player) -> float:
        return 1


_AIMS = {
    "no-white-patients": _NoWhitePatients(),
    "three-buildings": _ThreeBuildings(),
    "little-time": _LittleTime(),
    "seven-doctors": _SevenDoctors(),
    "every-doctor": _EveryDoctor(),
    "three-illnesses": _ThreeIllnesses(),
    "top-floor-hub": _TopFloorHub(),
    "last-round-rush": _LastRoundRush(),
    "four-nurses": _FourNurses(),
    "rich": _Rich(),
}
_NO_GOAL, _LOST = Aim(), _Lost()


def aim_of(state: ClinicState) -> Aim:
    if state.goal == "little-time" and state.players[state.seats[0]].time > state.rules.solo_time_goal:
        return _LOST
    return _AIMS.get(state.goal or "", _NO_GOAL)
