"""A valuation of the rest of the game as a goal for the model.

It is no sum that a model could hold. So it is asked what each thing that a plan leaves for later is worth, by changing
one thing at a time.
"""

from collections.abc import Iterable
from contextlib import suppress

from clinicplay.clinic.model.components import COMPONENT_NAMED
from clinicplay.clinic.model.grid import OUTSIDE, PRE_ADMISSIONS
from clinicplay.clinic.model.people import PATIENT, Figure
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.tiles import LABORATORY
from clinicplay.clinic.model.treatment import Treatment
from clinicplay.clinic.rules.care import Caring
from clinicplay.solvers.clinic.adapters import adapters, strangers
from clinicplay.solvers.clinic.forecasts import MISSED, Valuation, is_last_round, settle
from clinicplay.solvers.clinic.planner.goals import GAME, Goal, Outcome, is_ordinary, trouble
from clinicplay.solvers.clinic.planner.model import Model
from clinicplay.solvers.clinic.planner.replay import Ending
from clinicplay.solvers.clinic.planner.results import (
    USUAL_WEIGHTS,
    overtime,
    time_limit,
)
from clinicplay.solvers.clinic.survey import Team, moves_for
from clinicplay.solvers.highs import Sum

Legacy = tuple[str, ...]
"""Something that a plan leaves for later: who stands in a place, or a treatment that has a cost of its own."""

_PARTS = 30
"""Of a point of Popularity, to which prices are rounded."""
_STEP = 6
"""The dollars, and the Time, over which their price is taken."""


class Priced(Goal):
    """This round's money, Time and Popularity, and all that is left for later, at the prices near one plan."""

    def __init__(self, state: ClinicState, worth: Valuation, near: Ending, own: Ending) -> None:
        super().__init__(GAME, state, USUAL_WEIGHTS)
        self._start, self._seat, self._worth = state, state.to_move or "", worth
        layout = state.players[self._seat].layout
        special = [room for room in layout.modules if layout.tiles[room] in (LABORATORY, *COMPONENT_NAMED)]
        self._posts = layout.modules if strangers(state) else special
        """Where it may matter which of the staff stand."""
        wards = {} if strangers(state) else layout.working_rooms
        self._alike = {room: (layout.tiles[room], service) for room, service in wards.items()}
        """To wait in one ward is as good as in another of its kind, so the plan is free to choose."""
        self._near = near.cared.copy()
        self._prices: dict[Legacy, int] = {}
        self.held: dict[Legacy, Sum] | None = None
        """If set, a plan must leave just this."""
        self._most_waiting = self._room_made(own)
        richer, later = self._near.copy(), self._near.copy()
        richer.players[self._seat].money += _STEP
        richer.players[self._seat].income += _STEP
        later.players[self._seat].time += _STEP
        if is_last_round(state):
            richer.goal = later.goal = None
        now = self._near.copy()
        now.goal = richer.goal
        self._dollar = max(1, round(self._gain(richer, now) / _STEP))
        self._time = max(1, round(self._gain(now, later) / _STEP))

    def is_worth_time(self, time: int, popularity: int) -> bool:
        return time <= 0 or time * self._time < popularity * _PARTS

    def objectives(self, model: Model) -> tuple[Sum, ...]:
        for figure, _ in model.walks.everyone():
            if (key := self._standing(figure)) and key not in self._prices:
                model.program.check_the_clock()
                self._prices[key] = self._price_of_standing(figure)
        for cure in model.care.cures:
            if (key := self._giving(cure.team.verb, cure.team.treatment)) and key not in self._prices:
                model.program.check_the_clock()
                self._prices[key] = self._price_of_giving(cure.patient._replace(place=cure.room), cure.team)
        given = [(cure.team.verb, cure.team.treatment, cure.given) for cure in model.care.cures]
        legacy = self._legacy(model.walks.everyone(), given)
        for key, amount in legacy.items() if self.held is not None else ():
            model.program.equal(amount, (self.held or {}).get(key, 0))
        for key, most in self._most_waiting.items():
            model.program.at_most(legacy.get(key, 0), most)
        return (self._sum(model.outcome, legacy, overtime(model)),)

    def rank(self, ending: Ending) -> tuple[int, ...]:
        legacy, limit = self.legacy_of(ending), time_limit(self._start)
        is_over = limit is not None and ending.cared.players[self._seat].time > limit
        strays = (self.held is not None and legacy != self.held) or not self.makes_room(ending)
        return (self._sum(ending.outcome, legacy, is_over + 2 * strays),)

    def makes_room(self, ending: Ending) -> bool:
        legacy = self.legacy_of(ending)
        return all(legacy.get(key, 0) <= most for key, most in self._most_waiting.items())

    def _room_made(self, own: Ending) -> dict[Legacy, int]:
        """Of each sort of patient that the judge's own play has wait in a bed, how many it leaves in pre-admissions.

        The valuation sees only the Time of that walk: not the space that it frees, nor how long the bed is taken.
        """
        player, left = own.cared.players[self._seat], self.legacy_of(own)
        wards = player.layout.working_rooms
        bedded = [figure for figure in player.people if figure.role is PATIENT and figure.place in wards]
        keys = [self._standing(figure._replace(place=PRE_ADMISSIONS[wards[figure.place]])) for figure in bedded]
        return {key: left.get(key, 0) for key in keys}

    def _sum(self, outcome: Outcome, legacy: dict[Legacy, Sum], misses: Sum) -> Sum:
        now = self._dollar * (outcome.income - outcome.upkeep) - self._time * outcome.time
        later = sum(self._prices.get(key, 0) * amount for key, amount in legacy.items())
        return now + later + _PARTS * (outcome.popularity - MISSED * misses)

    def legacy_of(self, ending: Ending) -> dict[Legacy, Sum]:
        legacy = self._legacy(((figure, 1) for figure in ending.stood), ((*given, 1) for given in ending.given))
        return {key: amount for key, amount in legacy.items() if amount}

    def _legacy(
        self, stood: Iterable[tuple[Figure, Sum]], given: Iterable[tuple[str, Treatment, Sum]]
    ) -> dict[Legacy, Sum]:
        amounts = [(self._standing(figure), number) for figure, number in stood]
        for verb, treatment, number in given:
            amounts.append((self._giving(verb, treatment), number))
            if not treatment.patient_stays:
                amounts.append((self._standing(treatment.patient), -number))
        legacy: dict[Legacy, Sum] = {}
        for key, number in amounts:
            if key:
                legacy[key] = legacy.get(key, 0) + number
        return legacy

    def _standing(self, figure: Figure) -> Legacy:
        if figure.role.is_staff and figure.place not in self._posts:
            return ()
        return figure.name, *self._alike.get(figure.place, (figure.place,))

    def _giving(self, verb: str, treatment: Treatment) -> Legacy:
        staff = sorted(member.name for member in treatment.team if not is_ordinary(member.role))
        return (verb, treatment.patient.name, *staff) if trouble(verb, treatment) else ()

    def _gain(self, state: ClinicState, before: ClinicState) -> int:
        return round(_PARTS * (self._worth(state, self._seat) - self._worth(before, self._seat)))

    def _with(self, people: list[Figure]) -> ClinicState:
        state = self._near.copy()
        state.players[self._seat].people = people
        return state

    def _price_of_standing(self, figure: Figure) -> int:
        """Of a patient, against having been treated. Of staff, against standing anywhere else."""
        player, is_staff = self._near.players[self._seat], figure.role.is_staff
        elsewhere = next((room for room in player.layout.modules if room not in self._posts), OUTSIDE)
        people = [
            other._replace(place=elsewhere)
            if is_staff and other.role.is_staff and other.place == figure.place
            else other
            for other in player.people
        ]
        alike = [other for other in people if (other.name, other.service) == (figure.name, figure.service)]
        if alike:
            people.remove(min(alike, key=lambda other: other.place != figure.place))
        figure = figure._replace(moves=0)
        without = [*people, figure._replace(place=elsewhere)] if is_staff else people
        return self._gain(self._with([*people, figure]), self._with(without))

    def _price_of_giving(self, patient: Figure, team: Team) -> int:
        """What a treatment leaves behind besides its pay and the patient's going, found by giving it on trial."""
        before = self._ready_for(patient := patient._replace(moves=0, has_car=False), team)
        if not (moves := moves_for(before, patient, patient.place, team)):
            return 0
        (after := before.copy()).apply(next(iter(moves)), [])
        settle(after, [])
        player = before.players[self._seat]
        for track in ("money", "income", "time", "popularity", "treated"):
            setattr(player, track, getattr(after.players[self._seat], track))
        if team.treatment.patient_stays:
            return self._gain(after, before)
        if patient.role is not PATIENT:
            # An expansion's patient may be more than a figure, so the whole treatment is valued.
            return self._gain(after, before) + self._price_of_standing(patient)
        player.people.remove(patient)
        return self._gain(after, before)

    def _ready_for(self, patient: Figure, team: Team) -> ClinicState:
        """The clinic with its first people and supplies, and only a patient and a team in one room."""
        state, first, room = self._near.copy(), self._start.players[self._seat], patient.place
        state.agenda, state.to_move = [*state.agenda[:-1], Caring(self._seat)], self._seat
        lasting = (part for each in adapters(state) for part in each.lasting(first) if not isinstance(part, Figure))
        player, at_hand = state.players[self._seat], {type(part): part for part in lasting}
        state.parts, player.parts, player.treated = self._start.parts, first.parts | at_hand, ()
        sorts = [*team.staff, *([(team.stand_in, 0)] if team.stand_in else [])]
        needed = [patient, *(Figure(role, room, level, has_car=False) for role, level in sorts)]
        others = sorted(first.people, key=lambda figure: figure.place != room)
        for figure in needed:
            with suppress(StopIteration):
                others.remove(next(other for other in others if other.name == figure.name))
        player.people = [other for other in others if other.place != room] + needed
        return state
