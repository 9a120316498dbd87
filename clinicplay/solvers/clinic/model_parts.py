"""What an expansion can add to the planner's model."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from clinicplay.clinic.model.people import Figure, Role

if TYPE_CHECKING:
    from clinicplay.clinic.model.treatment import Supply
    from clinicplay.solvers.clinic.planner.model import Model
    from clinicplay.solvers.clinic.planner.script import Script
    from clinicplay.solvers.clinic.planner.treatments import Cure
    from clinicplay.solvers.clinic.survey import Sort, Team
    from clinicplay.solvers.highs import Sum

Mover = tuple[int, Figure, int]
"""A party's number, its figure and its size."""


class Needs(NamedTuple):
    """What any model of one clinic must allow for."""

    beds: int = 0
    """The most patients that a part may let into one room."""
    time: int = 0
    """The most Time that might be worth spending for its own sake."""
    at_stake: int = 0
    """The most Popularity that one person could save by stepping aside."""
    pairs: tuple[Role, ...] = ()
    """Those who may have joint walks."""
    exact: bool = False
    """Whether a part grants something unless the scope is exact."""


class Errand(NamedTuple):
    """A way to spend the Move that begins with a verb of the expansion's."""

    verb: str
    stops: tuple[str, ...]
    """Where that verb takes the walker, and where they then go, if anywhere."""
    time: int
    words: tuple[str, ...] = ()
    """Those after the verb's `WHO FROM TO`."""


class JointWalk(NamedTuple):
    """The whole Move of several people who go part of the way together."""

    ends: tuple[tuple[int, str], ...]
    """The party of each, and where they end."""
    time: int
    moves: int
    play: Callable[[Script], None]


class Part:
    """An expansion's share of one model, and of playing its solution. The model calls these in the order given."""

    def __init__(self, model: Model) -> None:
        self.model, self.program, self.clinic, self.player = model, model.program, model.clinic, model.clinic.player

    def pickups(self, figure: Figure) -> Collection[str]:
        """The spaces where a figure could fetch something by passing through."""
        return ()

    def errands(self, figure: Figure) -> Iterable[Errand]:
        return ()

    def joint_walks(self, movers: Sequence[Mover]) -> Iterable[JointWalk]:
        return ()

    def extra_room(self, room: str, people: str) -> Sum:
        """What it adds to a room's capacity, by who ends Move there."""
        return 0

    def extra_hands(self, room: str, sort: Sort) -> Sum:
        """How many treatments in a room are given by staff of a sort who are already in another."""
        return 0

    def can_give(self, team: Team) -> bool:
        return True

    def supply(self, supply: Supply) -> Sum | None:
        """How many can be used, if that isn't simply how many there are now."""
        return None

    def constrain(self) -> None:
        """Add to the model's constraints and sums, once it has its walks and treatments."""

    def time_afterwards(self, move: Sum, care: Sum) -> Sum:
        """Further Time, given that of Move and of the walks in Patient Care."""
        return 0

    def move_first(self, script: Script) -> None:
        """Play what must come before the ordinary walks."""

    def turn(self, script: Script, cure: Cure) -> tuple[int, int] | None:
        """When a treatment is given. The usual turn is `(1, 0)`, and `(4, 0)` for one that needs privacy."""
        return None

    def prepare(self, script: Script, cure: Cure) -> None:
        """Play what must come just before a treatment."""

    def is_relaxation(self) -> bool:
        """Whether every tactic that could matter is in the model, so that no legal play beats its optimum."""
        return True
