"""A person's way from one place to another, and its Time (MOVE-2 to MOVE-7)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from clinicplay.clinic.model.graph import Path
from clinicplay.clinic.model.grid import SERVICE_AWAITED, space_of
from clinicplay.clinic.model.steps import Verb
from clinicplay.clinic.model.tiles import OUTPATIENT_SERVICES

if TYPE_CHECKING:
    from clinicplay.clinic.model.people import Figure
    from clinicplay.clinic.model.player import Player
    from clinicplay.clinic.model.state import ClinicState


class Route(NamedTuple):
    path: Path
    """The places from start to end."""
    time: int
    """Before triage."""
    ordinary_time: int
    """What it would take someone who walks at the usual pace."""
    popularity: int = 0
    met: tuple[Figure, ...] = ()
    """Those who cost Popularity on the way."""
    exempt: tuple[Figure, ...] = ()
    """Those who are met at the end and cost nothing."""


class Trip(Verb):
    """A verb in which someone walks."""

    def route(self, state: ClinicState, player: Player, *words: Any, **_: Any) -> Route:
        raise NotImplementedError


def quickest_route(state: ClinicState, player: Player, figure: Figure, end: str) -> Route:
    if goes_straight_in(player, figure, end):
        return Route((figure.place, end), 0, 0)
    leaving = end in player.layout.entrances
    steps, path = player.layout.ways.quickest(starts(state, player, figure), space_of(end) if leaving else end)
    time = (steps + leaving) * state.rules.time_per_step
    return Route(from_its_place(figure, (*path, end) if leaving else path), time, time)


def starts(state: ClinicState, player: Player, figure: Figure) -> Path:
    """Where a figure can start to walk. MOVE-4: from outside, that is any entrance or helipad."""
    layout = player.layout
    if player.is_inside(figure) or (figure.role.keeps_its_entrance and figure.place in layout.entrances):
        return (figure.place,)
    return layout.entrances + layout.helipads if figure.role.uses_helipads(state, figure) else layout.entrances


def from_its_place(figure: Figure, path: Path) -> Path:
    return path if path[0] == figure.place else (figure.place, *path)


def goes_straight_in(player: Player, figure: Figure, end: str) -> bool:
    """MOVE-7: from pre-admissions into Outpatient Services."""
    return (
        figure.place in SERVICE_AWAITED
        and figure.role.goes_straight_to_outpatients
        and player.layout.tiles.get(end) == OUTPATIENT_SERVICES
    )
