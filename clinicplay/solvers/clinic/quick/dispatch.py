"""Move and Patient Care: everyone goes where the roster wants them, and then it is carried out."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from clinicplay.clinic.model.people import ORDERLY, PATIENT, RED, Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.tiles import LABORATORY, SUPPLY_ROOM
from clinicplay.clinic.rules.care import treatment_of
from clinicplay.clinic.rules.move import route_of
from clinicplay.clinic.settings.base import ANY
from clinicplay.core.moves import DONE, Move
from clinicplay.solvers.clinic.quick.habits import habits_of
from clinicplay.solvers.clinic.quick.hooks import lodgings_of
from clinicplay.solvers.clinic.quick.priorities import priorities_of
from clinicplay.solvers.clinic.quick.roster import Job, roster, staffed
from clinicplay.solvers.clinic.quick.trials import best_paid, expansions_moves
from clinicplay.solvers.clinic.survey import allows, moves_for, survey_of

# Hunches, in dollars.
_STUDY = 6
_FIRM = 50
_AT_HAND = 0.5
_TRIES_FOR_ROOMS = 80


class Orders(NamedTuple):
    """What a bot has decided of this round's care. People are indices into the player's."""

    waiting: frozenset[int] = frozenset()
    """Patients who are kept for a later round."""
    students: frozenset[int] = frozenset()
    tries: int = 1
    """How many rosters to look through."""
    haste: int = 1
    """How many times its usual price an idle step is taken to cost."""
    may_idlers_study: bool = True
    jobs: tuple[Job, ...] = ()
    """A roster that is known to treat everyone who isn't waiting."""

    def applied_to(self, people: list[Figure]) -> list[Figure]:
        """Those who are set aside count as busy, so that no roster takes them."""
        aside = self.waiting | self.students
        return [f._replace(busy=True) if index in aside else f for index, f in enumerate(people)] if aside else people


def settled(player: Player) -> list[Figure]:
    """The people once Move is over, as a roster must see them."""
    return [_settled(figure, player.is_inside(figure)) for figure in player.people]


@lru_cache(maxsize=4096)
def _settled(figure: Figure, is_inside: bool) -> Figure:
    return figure._replace(moves=ANY, busy=figure.busy or not is_inside)


class Dispatcher:
    def __init__(self, state: ClinicState, player: Player, orders: Orders) -> None:
        self._state, self._player, self._orders = state, player, orders
        self._survey, self._habits = survey_of(state, player), habits_of(state.expansions)

    def _roster(self, people: list[Figure], walks: bool = False, refused: Sequence[Job] = ()) -> list[Job]:
        """The search is quick and may miss a roster that it found before, so the orders' teams are tried first."""
        orders, priorities = self._orders, priorities_of(self._state, self._player)
        search = partial(roster, self._survey, people, priorities, walks=walks, refused=refused)
        same = search(_TRIES_FOR_ROOMS, kept=orders.jobs) if orders.jobs else []
        if orders.jobs and len(same) >= len(orders.jobs):
            return same
        return max(same, search(orders.tries), key=lambda jobs: sum(job.worth for job in jobs))

    # Move

    def next_walk(self) -> Move:
        state, player, people = self._state, self._player, self._orders.applied_to(self._player.people)
        jobs = self._roster(people, walks=True)
        ends = {job.patient: job.room for job in jobs} | staffed(self._survey, people, jobs)
        self._place_the_rest(ends, jobs)
        # Those who make one trip go while the corridors are quiet, and other patients once their teams are there.
        # Of look-alikes outside, the engine walks the one with the nearest door (HIRE-4), so the freest go first.
        turns = {i: (not f.role.one_trip, not f.role.counts_as, -(len(f.doors) or ANY)) for i, f in enumerate(people)}
        for index in sorted(sorted(ends), key=turns.__getitem__):
            if state.expansions or ends[index] != people[index].place:
                for move in self._ways(index, ends, jobs):
                    if allows(state, move):
                        return move
        for move in (move for habit in self._habits for move in habit.last_walks(state, player, jobs)):
            if allows(state, move):
                return move
        if allows(state, DONE):
            return best_paid(state, expansions_moves(state)) or DONE
        return min(state.legal_moves(), key=self._last_resort)

    def _ways(self, index: int, ends: Mapping[int, str], jobs: list[Job]) -> Iterator[Move]:
        state, player = self._state, self._player
        figure, end = player.people[index], ends[index]
        for habit in self._habits:
            yield from habit.ways(state, player, index, ends, jobs)
        words = player.name_of(figure), figure.place, end
        if end != figure.place and figure.role.one_trip:
            trips = [move for move in expansions_moves(state) if move.args[:3] == words]
            yield from sorted(trips, key=self._toll)
        elif end != figure.place:
            yield Move(("move", *words))

    def _toll(self, move: Move) -> int:
        route = route_of(self._state, move)
        return route.time - route.popularity * self._state.rules.time_per_penalty if route else 0

    def _last_resort(self, move: Move) -> tuple[bool, bool, int]:
        """Someone else began this Move, or an expansion wants more of it. Any move brings its end nearer."""
        figure = next(self._player.named(*move[1:3]), None) if move[2:] else None
        is_needless = figure is not None and move.verb == "move" and self._survey.may_stay_put(figure)
        return move.verb == "pause", is_needless, self._toll(move)

    def _place_the_rest(self, ends: dict[int, str], jobs: list[Job]) -> None:
        player, survey, people = self._player, self._survey, self._player.people
        taken = Counter([(end, people[index].role.counts_as) for index, end in ends.items()])

        def claim(index: int) -> tuple[int, ...]:
            """Those who can't move again come first; then students, those inside, and those who can't stay outside."""
            figure, is_inside = people[index], player.is_inside(people[index])
            is_fixed = figure.moves or (is_inside and figure.role.counts_as == "patients")
            is_ordinary = figure.role is PATIENT
            return -is_fixed, index not in self._orders.students, not is_inside, is_ordinary, -figure.level

        for index in sorted([index for index in range(len(people)) if index not in ends], key=claim):
            figure, sort = people[index], people[index].role.counts_as
            rooms = [room for room, most in survey.stays(figure).items() if most >= ANY or taken[room, sort] < most]
            is_bedded = sort == "patients" and not lodgings_of(survey)
            if figure.place in rooms and (figure.moves or is_bedded or self._is_content(index)):
                ends[index] = figure.place
            elif places := [figure.place] * (not player.is_inside(figure) and survey.may_stay_put(figure)) + rooms:
                ends[index] = max(places, key=lambda place: self._appeal(index, place, jobs))
            taken[ends.get(index, ""), sort] += 1

    def _is_content(self, index: int) -> bool:
        """Whether no other place could appeal to someone who has no job, which saves weighing them all."""
        figure, layout = self._player.people[index], self._player.layout
        if self._state.expansions or figure.role is ORDERLY:
            return not self._state.expansions and layout.tiles[figure.place] == SUPPLY_ROOM
        return figure.role.counts_as != "doctors" or LABORATORY not in layout.tiles.values()

    def _appeal(self, index: int, room: str, jobs: list[Job]) -> float:
        """What a place is worth to someone with no job."""
        state, player, figure = self._state, self._player, self._player.people[index]
        role, tile, later = figure.role, player.layout.tiles.get(room), state.rules.rounds - state.round
        appeal: float = -self._survey.time(figure, room) * self._orders.haste**2
        appeal += sum([each.rent for each in lodgings_of(self._survey) if each[:3] == (room, role, figure.level)])
        if role.is_medical_staff and later and room in player.layout.working_rooms:
            appeal += _AT_HAND
        if role is ORDERLY:
            appeal += (tile == SUPPLY_ROOM) * state.rules.orderly_discount * (later + 1)
        elif role.counts_as == "doctors" and tile == LABORATORY and later:
            unasked = _STUDY if self._orders.may_idlers_study else -_FIRM
            appeal += _FIRM * self._orders.haste if index in self._orders.students else unasked
        elif index in self._orders.waiting and figure.level == RED - 1 and later and tile:
            # It must be treated in the next round, so it may as well free its space in pre-admissions.
            appeal += _STUDY * (room in player.layout.working_treatment_rooms)
        for team in [job.team for job in jobs if job.room == room] if state.expansions else ():
            is_company = bool(team.treatment.privacy) and role.is_company(state)
            is_in_the_way = is_company or (bool(team.treatment.without_doctor) and role.counts_as == "doctors")
            appeal += dict(team.watched).get(role, 0) + _STUDY * (team.stand_in is role) - _FIRM * is_in_the_way
        return appeal + sum([habit.appeal(state, player, figure, room, jobs) for habit in self._habits])

    # Patient Care

    def next_care(self) -> Move:
        state, player, people = self._state, self._player, self._orders.applied_to(settled(self._player))
        priorities, refused = priorities_of(state, player), list[Job]()
        while jobs := self._roster(people, refused=refused):
            spare = Counter((f.place, (f.role, f.level)) for f in player.people if not f.busy)
            spare.subtract((job.room, sort) for job in jobs if not job.team.anywhere for sort in job.team.staff)
            for job in sorted(jobs, key=self._turn):
                if moves := moves_for(state, people[job.patient], job.room, job.team):
                    # Staff who may be anywhere are taken from a room that doesn't need them.
                    return max(
                        moves, key=lambda move: sum(spare[f.place, (f.role, f.level)] > 0 for f in moves[move].team)
                    )
                if fetch := self._fetching(job):
                    return fetch
            refused += jobs
        # The roster knows only what an empty clinic could show of an expansion's moves.
        kept = {player.people[index] for index in self._orders.waiting}
        others = []
        for move in expansions_moves(state):
            given = treatment_of(state, move)
            teams = self._survey.teams(given.patient, given.room) if given else ()
            is_known = any(team.verb == move.verb for team in teams)
            is_unwanted = any(team.verb == move.verb and priorities.liking(team) < 0 for team in teams)
            if not (is_unwanted or (is_known and given and given.patient in kept)):
                others.append(move)
        return best_paid(state, others) or DONE

    def _turn(self, job: Job) -> tuple[bool, ...]:
        """A stand-in helps where it is before it walks on, and a room is emptied before a private treatment."""
        is_away = job.team.stand_in is not None and not self._player.free(job.team.stand_in, job.room)
        return bool(job.team.treatment.privacy), job.team.anywhere, is_away

    def _fetching(self, job: Job) -> Move | None:
        """The walk of a job's stand-in to its room, if the treatment could then be given."""
        state, player = self._state, self._player
        for figure in player.every(job.team.stand_in) if job.team.stand_in else ():
            move = Move(("move", figure.name, figure.place, job.room))
            if allows(state, move):
                twin = state.copy()
                twin.players[player.seat].change(figure, place=job.room)
                if moves_for(twin, player.people[job.patient], job.room, job.team):
                    return move
        return None
