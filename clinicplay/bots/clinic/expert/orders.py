"""Whom to treat now, who had better wait and pay more, and which doctors study."""

from collections.abc import Iterator

from clinicplay.bots.clinic.expert.aims import aim_of
from clinicplay.bots.clinic.expert.appraisal import Prospects, may_wait
from clinicplay.bots.clinic.expert.memory import remembered
from clinicplay.bots.clinic.expert.ranking import Appraisal, best_of
from clinicplay.clinic.model.grid import OUTSIDE, PRE_ADMISSIONS
from clinicplay.clinic.model.people import DOCTOR, Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.tiles import LABORATORY
from clinicplay.solvers.clinic.quick.dispatch import Orders, settled
from clinicplay.solvers.clinic.quick.roster import TRIES


def orders_for_move(state: ClinicState, player: Player) -> tuple[Orders, float]:
    """With the value of the position. They are the same at each step of a Move, unless every step counts."""
    if aim_of(state).haste > 1:
        return _best_orders(Prospects(state, player), player.people, may_walk=True)
    start = state.copy()
    start.agenda, start.to_move = [], player.seat
    start.players[player.seat].people = [_as_it_began(figure) for figure in player.people]
    return _orders_from_the_start(start)


@remembered
def _orders_from_the_start(state: ClinicState) -> tuple[Orders, float]:
    player = state.players[state.to_move or ""]
    return _best_orders(Prospects(state, player), player.people, may_walk=True)


def orders_for_care(state: ClinicState, player: Player) -> tuple[Orders, float]:
    return _best_orders(Prospects(state, player), settled(player), may_walk=False)


def _as_it_began(figure: Figure) -> Figure:
    """Where staff and the Addict began can't be told, so it is left out."""
    if figure.role.is_staff or (may_wait(figure) and not figure.role.counts_as):
        return figure._replace(place=OUTSIDE, moves=0, doors=())
    if may_wait(figure) and figure.moves:
        return figure._replace(place=PRE_ADMISSIONS.get(figure.service, figure.place), moves=0)
    return figure


def _best_orders(prospects: Prospects, people: list[Figure], may_walk: bool) -> tuple[Orders, float]:
    """A local search, from the roster that pays most now."""
    seen: dict[object, tuple[Orders, Appraisal]] = {}

    def tried(orders: Orders) -> tuple[Orders, Appraisal]:
        if (key := orders[:2]) not in seen:
            seen[key] = prospects.under(orders, people)
        return seen[key]

    labs = prospects.player.layout.spaces_with(LABORATORY) if prospects.rounds > 1 else []
    there = [index for index, figure in enumerate(people) if figure.role is DOCTOR and figure.place in labs]
    orders, appraisal = tried(
        Orders(
            frozenset(),
            frozenset(() if may_walk else there),
            TRIES,
            prospects.aim.haste,
            prospects.aim.may_idlers_study,
        )
    )
    value = appraisal.value
    while found := best_of(map(tried, _neighbours(people, orders, len(labs) * may_walk)), value):
        orders, value = found
    return orders, value


def _neighbours(people: list[Figure], orders: Orders, labs: int) -> Iterator[Orders]:
    """One more patient waits or is treated, two change places, or a doctor goes to study."""
    waiting, students = orders[:2]
    patients = [index for index, figure in enumerate(people) if may_wait(figure) and not figure.busy]
    kept, treated = ({people[i]: i for i in patients if (i in waiting) == waits}.values() for waits in (True, False))
    yield from (orders._replace(waiting=waiting | {one}) for one in treated)
    yield from (orders._replace(waiting=waiting - {one}) for one in kept)
    for one in kept:
        yield from (
            orders._replace(waiting=waiting - {one} | {other}) for other in treated if people[one] != people[other]
        )
    doctors = {f.level: index for index, f in enumerate(people) if f.role is DOCTOR and index not in students}
    for doctor in doctors.values() if labs else ():
        if len(students) < labs:
            yield orders._replace(students=students | {doctor})
        yield from (orders._replace(students=students - {other} | {doctor}) for other in sorted(students))
