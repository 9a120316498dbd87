"""What the solvers may know of an expansion beyond what the engine tells them.

A file in `expansions/` that is named for a built-in expansion has its `TAILORING`. Any other expansion gets `UNKNOWN`:
its moves are tried, and no plan that it takes part in is called proven.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, NamedTuple

from clinicplay.clinic.expansions import BUILT_IN
from clinicplay.clinic.model.expansion import Expansion
from clinicplay.clinic.model.people import Figure, Role, Route
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.steps import Decision
from clinicplay.core.events import Event
from clinicplay.core.moves import Move

if TYPE_CHECKING:
    from clinicplay.clinic.model.treatment import Supply
    from clinicplay.solvers.clinic.planner.model import Model
    from clinicplay.solvers.clinic.planner.scope import Clinic, Scope
    from clinicplay.solvers.clinic.planner.script import Script
    from clinicplay.solvers.clinic.planner.treatments import Cure
    from clinicplay.solvers.clinic.survey import Sort, Team

Sum = Any
"""In the planner's model: a variable, a linear expression or a whole number."""
Mover = tuple[int, Figure, int]
"""A party's number, its figure and its size."""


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

    def move_last(self, script: Script) -> None:
        pass

    def turn(self, script: Script, cure: Cure) -> tuple[int, int] | None:
        """When a treatment is given. The usual turn is `(1, 0)`, and `(4, 0)` for one that needs privacy."""
        return None

    def prepare(self, script: Script, cure: Cure) -> None:
        """Play what must come just before a treatment."""

    def overlooked(self, script: Script) -> set[str]:
        """The spaces to add to `Scope.watched`, if the solution relied on their being left out."""
        return set()


class Tailoring:
    """The defaults suit an expansion whose treatments and figures behave just as the engine declares them."""

    part: type[Part] = Part
    rover: Role | None = None
    """Who walks from room to room in Patient Care, to stand in for a nurse."""
    formalities: tuple[type[Decision], ...] = ()
    """Decisions that make no difference in this round."""
    is_room_bound = False
    """Whether what its treatments use up is kept room by room."""
    uncured: str = ""
    """The title of the line of worth for `Left.uncured`."""

    def lasting(self, player: Player) -> tuple[Hashable, ...]:
        """The player's parts on which routes, fees or its own patients' teams depend, less what changes in a round."""
        return ()

    def fixtures(self, player: Player) -> Iterable[Figure]:
        """The figures on whom other people's routes depend."""
        return ()

    def attempt(self, player: Player, patient: Figure, doctors: list[str]) -> Move | None:
        """What someone would try for a patient of the expansion's, given the doctors from the likeliest."""
        return None

    # The search for the best Patient Care, which finishes one room before it begins the next

    def at_any_time(self, state: ClinicState, player: Player) -> Collection[str]:
        """The verbs that can't be kept to their room's turn."""
        return ()

    def kept_open(self, state: ClinicState, player: Player) -> Iterable[str]:
        """The rooms where those verbs may yet be played."""
        return ()

    def goes_last(self, state: ClinicState, patient: Figure) -> bool:
        return False

    def remembered(self, state: ClinicState, player: Player, rooms: Collection[str]) -> Hashable:
        """What the rest of the care depends on, besides the parts and the people in the `rooms` that are open."""
        return None

    def worth_trying(self, state: ClinicState, player: Player, moves: list[Move], rooms: Collection[str]) -> list[Move]:
        return moves

    def seeks_time(self, state: ClinicState, player: Player) -> bool:
        """Whether spending Time for its own sake could help."""
        return False

    def acts_as_care_ends(self, state: ClinicState, player: Player) -> bool:
        return False

    # The planner

    def decide(self, state: ClinicState, player: Player) -> Move | None:
        """The answer to a small decision of the expansion's."""
        return None

    def reserved(self, player: Player) -> Mapping[str, Reason]:
        """The rooms that one person needs to themselves for a later round's sake, with what company would spoil."""
        return {}

    def left(self, state: ClinicState, player: Player, figure: Figure) -> Left | None:
        return None

    def losses(self, state: ClinicState, before: Player, after: Player) -> int:
        """What it adds to an outcome's `penalties` besides those who are left."""
        return 0

    def most_beds(self, clinic: Clinic) -> int:
        """The most patients that its part may let into one room."""
        return 0

    def errands(self, clinic: Clinic, scope: Scope, figure: Figure) -> Iterable[Errand]:
        return ()

    def time_wanted(self, clinic: Clinic) -> int:
        """The most Time that might be worth spending for its own sake."""
        return 0

    def at_stake(self, clinic: Clinic) -> int:
        """The most Popularity that one person could save by stepping aside."""
        return 0

    def pickups(self, clinic: Clinic, scope: Scope, figure: Figure) -> Collection[str]:
        """The spaces where a figure could fetch something by passing through."""
        return ()

    def walk_together(self, clinic: Clinic) -> Collection[Role]:
        """Those who may have joint walks."""
        return ()

    def wants_exact(self, clinic: Clinic) -> bool:
        """Whether its part grants something unless the scope is exact."""
        return False

    def is_relaxation(self, clinic: Clinic, scope: Scope) -> bool:
        """Whether every tactic that could matter is in the model, so that no legal play beats its optimum."""
        return True

    # Forms

    def choices(self, player: Player, key: str, *, is_sketch: bool) -> Mapping[str, Any] | None:
        """The values to offer for a position key, by their labels. None leaves it to its type, and `{}` hides it."""
        return None

    def sketched(self, key: str) -> Collection[str]:
        """How the calculator asks for a key that lists spaces: `tick` or `count` for a room, and `beside` it."""
        return "tick", "beside"

    def question(self, state: ClinicState, people: Collection[str]) -> str:
        """A count that the calculator must ask of a room with these people in it, and that no position key holds."""
        return ""

    def answer(self, player: Player, rooms: tuple[str, ...]) -> None:
        """`rooms` lists each as often as it was counted."""

    def renewed(self, keys: dict[str, Any]) -> dict[str, Any]:
        """The keys of a sketch that release 1 stored, as position keys."""
        return keys

    def sketched_wording(self, event: Event) -> str | None:
        """Other words for an event that tells of something that a sketch doesn't know."""
        return None

    def explain(self, state: ClinicState, figure: Figure, route: Route) -> list[Reason]:
        """For the lab: how a route of one of its figures comes to cost what it does."""
        return []


UNKNOWN = Tailoring()


@lru_cache(maxsize=64)
def tailoring_of(expansion: Expansion) -> Tailoring:
    module = f"{__package__}.expansions.{expansion.name.replace('-', '_')}"
    if expansion not in BUILT_IN or not find_spec(module):
        return UNKNOWN
    found: Tailoring = import_module(module).TAILORING
    return found


def tailorings(state: ClinicState) -> list[Tailoring]:
    return [tailoring_of(expansion) for expansion in state.expansions]


def reserved_rooms(state: ClinicState, player: Player) -> dict[str, Reason]:
    return {room: why for known in tailorings(state) for room, why in known.reserved(player).items()}


def strangers(state: ClinicState) -> list[Expansion]:
    """The expansions in play that the solvers have never heard of."""
    return [expansion for expansion in state.expansions if tailoring_of(expansion) is UNKNOWN]
