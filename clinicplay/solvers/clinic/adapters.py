"""What the solvers may know of an expansion beyond what the engine tells them.

A file in `expansions/` that is named for a built-in expansion has its `ADAPTER`. Any other expansion gets `UNKNOWN`:
its moves are tried, and no plan that it takes part in is called proven.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import TYPE_CHECKING, NamedTuple

from clinicplay.clinic.expansions import BUILT_IN
from clinicplay.clinic.model.expansion import Expansion
from clinicplay.clinic.model.people import Figure, Role
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.core.moves import Move
from clinicplay.solvers.clinic.model_parts import Needs, Part

if TYPE_CHECKING:
    from clinicplay.solvers.clinic.planner.scope import Clinic


class Left(NamedTuple):
    """What someone who is still in the clinic after Patient Care adds to the last three lines of an `Outcome`."""

    worsening: int = 0
    penalties: int = 0
    uncured: int = 0


class Reason(NamedTuple):
    text: str
    rule: str
    time: int | None = None
    popularity: int = 0


class Adapter:
    """The defaults suit an expansion whose treatments and figures behave just as the engine declares them."""

    part: type[Part] = Part
    rover: Role | None = None
    """Who walks from room to room in Patient Care, to stand in for a nurse."""
    is_room_bound = False
    """Whether what its treatments use up is kept room by room."""

    def lasting(self, player: Player) -> tuple[Hashable, ...]:
        """The parts and figures on which routes, fees or its own patients' teams depend, less what a round changes."""
        return ()

    def decide(self, state: ClinicState, player: Player) -> Move | None:
        """The answer to a small decision of the expansion's."""
        return None

    def unmodelled(self, state: ClinicState, player: Player) -> Iterable[Move]:
        """Moves that no model has. Unless a plan is proven, each legal one is tried, with the rest planned round it."""
        return ()

    def reserved(self, player: Player) -> Mapping[str, Reason]:
        """The rooms that one person needs to themselves for a later round's sake, with what company would spoil."""
        return {}

    def left(self, state: ClinicState, player: Player, figure: Figure) -> Left | None:
        return None

    def losses(self, state: ClinicState, before: Player, after: Player) -> int:
        """What it adds to an outcome's `penalties` besides those who are left."""
        return 0

    def needs(self, clinic: Clinic) -> Needs:
        return Needs()


UNKNOWN = Adapter()


@lru_cache(maxsize=64)
def file_of(expansion: Expansion) -> ModuleType | None:
    """A built-in expansion's file in `expansions/`."""
    module = f"{__package__}.expansions.{expansion.name.replace('-', '_')}"
    return import_module(module) if expansion in BUILT_IN and find_spec(module) else None


def adapter_of(expansion: Expansion) -> Adapter:
    return getattr(file_of(expansion), "ADAPTER", UNKNOWN)


def adapters(state: ClinicState) -> list[Adapter]:
    return [adapter_of(expansion) for expansion in state.expansions]


def reserved_rooms(state: ClinicState, player: Player) -> dict[str, Reason]:
    return {room: why for known in adapters(state) for room, why in known.reserved(player).items()}


def strangers(state: ClinicState) -> list[Expansion]:
    """The expansions in play that the solvers have never heard of."""
    return [expansion for expansion in state.expansions if adapter_of(expansion) is UNKNOWN]
