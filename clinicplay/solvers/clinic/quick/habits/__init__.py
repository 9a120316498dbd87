"""What the bots may know of an expansion beyond what the engine tells them.

A file here that is named for a built-in expansion has its `HABIT`. Any other expansion needs none: its treatments join
the roster, and its other moves are tried on a copy of the game.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, NamedTuple

from clinicplay.clinic.model.expansion import Expansion
from clinicplay.clinic.model.people import Figure, Role
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.treatment import Supply
from clinicplay.core.moves import Move
from clinicplay.core.watched import is_ours
from clinicplay.solvers.clinic.survey import Team

if TYPE_CHECKING:
    from clinicplay.solvers.clinic.quick.roster import Job

UNWANTED = -1000.0


class Timing(NamedTuple):
    """The first round in which a bot will do each thing. `greedy_bot` puts one among the state's parts."""

    cure_from: int = 2
    haste_from: int | None = 1


class Habit:
    """Amounts are hunches, in dollars."""

    def worth(self, state: ClinicState, player: Player) -> float:
        """Of what the player holds of the expansion's, for the rounds to come."""
        return 0

    def rough_worth(self, state: ClinicState, player: Player) -> float:
        """The same, of what the expert counts in its program instead."""
        return 0

    def savings(self, state: ClinicState, player: Player) -> int:
        """What to keep for the next round, besides the usual."""
        return 0

    def liking(self, state: ClinicState, player: Player, team: Team) -> float:
        """What a treatment is worth besides its income; `UNWANTED` keeps it off the roster."""
        return 0

    def left(self, state: ClinicState, player: Player, supply: Supply) -> int | None:
        """How many there will be to use in Patient Care, if that isn't how many there are now."""
        return None

    def repeats(self, state: ClinicState, role: Role, patient: Figure) -> int:
        """How many more patients like this one a member of staff could treat in the same room."""
        return 0

    def first_move(self, state: ClinicState, player: Player) -> Move | None:
        """A legal move to make before any other, at whatever decision this is."""
        return None

    def appeal(self, state: ClinicState, player: Player, figure: Figure, room: str, jobs: Sequence[Job]) -> float:
        """Of a place, for someone who has no job."""
        return 0

    def ways(
        self, state: ClinicState, player: Player, index: int, ends: Mapping[int, str], jobs: Sequence[Job]
    ) -> Iterable[Move]:
        """Moves to try before the plain walk of the person with this index. `ends` says where everyone is going."""
        return ()

    def last_walks(self, state: ClinicState, player: Player, jobs: Sequence[Job]) -> Iterable[Move]:
        """Moves to try once everyone is in place."""
        return ()


@lru_cache(maxsize=256)
def habits_of(expansions: tuple[Expansion, ...]) -> tuple[Habit, ...]:
    """Only a built-in expansion has one, whatever another may call itself."""
    files = [type(each).__module__.rpartition(".")[2] for each in expansions if is_ours(type(each))]
    modules = [f"{__name__}.{file}" for file in files]
    return tuple(import_module(module).HABIT for module in modules if find_spec(module))
