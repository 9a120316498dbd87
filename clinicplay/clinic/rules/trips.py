"""Who may still move in this Move (MOVE-11, MOVE-12)."""

from collections.abc import Iterable
from functools import cache
from math import inf

from clinicplay.clinic.model.expansion import Expansion
from clinicplay.clinic.model.people import Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.revisable import revisable
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.tiles import OUTPATIENT_SERVICES, PATIENTS_ROOMS
from clinicplay.clinic.rules.routes import goes_straight_in, quickest_route, way_refusal
from clinicplay.core.moves import Refusal

_GONE_STRAIGHT_IN = Refusal(
    "MOVE-7", "A patient who has gone into Outpatient Services moves no further.", mark="ruling"
)
_HELD = Refusal("MOVE-12", "A patient who ended a round in a room never moves again, not even to step aside.")


def mover(state: ClinicState, player: Player, name: str, place: str, end: str | None = None) -> Figure | None:
    """Who a walk's words mean: of people who look alike and can move, the one who has moved least.

    Of hires with different ways in (HIRE-4), it is the quickest to `end`, and then the one with the fewest. So walks
    made in the order of most ways in first take no more Time than their planner meant.
    """
    alike = [figure for figure in player.people if figure.place == place and player.name_of(figure) == name]
    if alike and alike.count(alike[0]) == len(alike):
        return alike[0]
    differ = ways_in_differ(player, alike)

    def rank(figure: Figure) -> tuple[float, ...]:
        is_rooted, doors = bool(rooted_refusal(state, player, figure)), len(player.doors_of(figure))
        if not differ or end is None:
            return is_rooted, figure.moves, -doors
        time = inf if way_refusal(state, player, figure, end) else quickest_route(state, player, figure, end).time
        return is_rooted, figure.moves, time, doors

    return min(alike, key=rank, default=None)


def ways_in_differ(player: Player, figures: Iterable[Figure]) -> bool:
    return len({player.doors_of(figure) for figure in figures}) > 1


def rooted_refusal(state: ClinicState, player: Player, figure: Figure) -> Refusal | None:
    """Why a figure can't move now, wherever to."""
    if figure.moves >= state.rules.moves_per_person:
        is_outpatient = figure.role.is_patient and player.layout.tiles.get(figure.place) == OUTPATIENT_SERVICES
        return _GONE_STRAIGHT_IN if is_outpatient else _tired(figure.title)
    if not figure.moves and figure.role.counts_as == "patients" and is_held(state, player, figure):
        return as_ruled(state, player, figure, figure.place, _HELD)
    for expansion in state.expansions.using[Expansion.walk_refusal]:
        if refusal := expansion.walk_refusal(state, player, figure):
            return refusal
    return None


def as_ruled(state: ClinicState, player: Player, figure: Figure, end: str, refusal: Refusal) -> Refusal:
    """The refusal of a walk, citing the ruling of an expansion that decided it, if one did."""
    for expansion in state.expansions.using[Expansion.ruling_behind]:
        if ruling := expansion.ruling_behind(state, player, figure, end, refusal):
            return refusal.under(ruling)
    return refusal


@revisable
def is_held(state: ClinicState, player: Player, figure: Figure) -> bool:
    """MOVE-12: a patient who was in a room of its own as Move began."""
    return (
        figure.role.counts_as == "patients"
        and not figure.moves
        and player.layout.tiles.get(figure.place) in PATIENTS_ROOMS
        and figure.role.staying_refusal(state, player, figure, figure.place) is None
    )


@cache
def _tired(title: str) -> Refusal:
    return Refusal(
        "MOVE-11",
        f"The {title} can't move again in this Move. The rulebook sets no limit on moves, but this app does, "
        "so that a Move always ends: undo to send them another way.",
    )


def is_last_move(state: ClinicState, player: Player, figure: Figure, end: str) -> bool:
    """Outpatient Services are no short cut: whoever goes straight in under MOVE-7 moves no further."""
    is_tired = figure.moves + 1 >= state.rules.moves_per_person
    return is_tired or bool(figure.role.one_trip) or goes_straight_in(player, figure, end)


def after_moving(state: ClinicState, player: Player, figure: Figure, end: str) -> Figure:
    moves = state.rules.moves_per_person if is_last_move(state, player, figure, end) else figure.moves + 1
    return Figure(figure.role, end, figure.level, figure.service, moves, figure.busy, figure.has_car, figure.marks)
