"""What an expansion declares, and the points of a round where it can hook in."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from inspect import isfunction
from numbers import Integral
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from clinicplay.clinic.model.components import Component
from clinicplay.clinic.model.people import Figure, Line, Role, Route
from clinicplay.clinic.model.steps import Decision, Step, Verb
from clinicplay.clinic.model.treatment import Treatment
from clinicplay.core.moves import Refusal
from clinicplay.core.settings import RuleSet
from clinicplay.core.watched import OneOfAKind

if TYPE_CHECKING:
    from clinicplay.clinic.model.player import Player
    from clinicplay.clinic.model.state import ClinicState

Steps = Iterable[Step] | None
Spaces = Annotated[tuple[str, ...], Field(max_length=48), "spaces"]
"""A position key that lists spaces of the board. They are checked before the expansion reads them."""
Colours = Annotated[tuple[str, ...], Field(max_length=99), "colours"]
"""A position key that lists colours, checked likewise."""
SHEET_STEPS = ("fetch", "setup", "actions", "move", "care", "expenses", "admin", "scoring")


class PositionKeys(BaseModel):
    """The keys that an expansion adds to position files. Each needs a default, and its `title` labels it in forms."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class SheetLine(NamedTuple):
    """A line of the Game night sheet."""

    step: str
    """`fetch` (the table's pieces), `setup`, `actions`, `move`, `care`, `expenses`, `admin` or `scoring`."""
    text: str
    """It may name settings, `players` and `services` (how many are in play) in braces.

    `{cups*players}` and `{cups+players}` do that sum, and `{cups:cup}` gives "1 cup" or "2 cups".
    """
    rules: str = ""
    """The ids of the rules that it sums up, with spaces between. If one is a ruling, the sheet says so."""
    when: Mapping[str, Any] = MappingProxyType({})
    """It is shown only while these settings have these values, or one of a list of values."""


class Token(NamedTuple):
    """Pieces that are no people and aren't built, for boards to draw."""

    title: str
    place: str = ""
    """A space. Left out, they are held by the player, or lie beside the main board."""
    number: int = 1
    colour: str = "#8d99ae"
    sign: str = ""


class Expansion(OneOfAKind):
    """An expansion holds no state: its pieces are parts of the state and of the players, kept with `put`.

    Every hook does nothing unless it is overridden. One that returns steps has them played next, in order.
    """

    name: ClassVar[str]
    """As in records and positions: lower case, with hyphens."""
    title: ClassVar[str]
    summary: ClassVar[str] = ""
    """One line, for lists of expansions."""
    catalogue: ClassVar[Mapping[str, str] | str | Path | None] = None
    """Its rules: each id with its text, or TOML, or the path of a TOML file. Left out, the file beside its own."""
    settings: ClassVar[type[RuleSet]] = RuleSet
    """They become attributes of `state.rules`."""
    roles: ClassVar[tuple[Role, ...]] = ()
    components: ClassVar[tuple[Component, ...]] = ()
    verbs: ClassVar[tuple[tuple[type[Decision], Verb], ...]] = ()
    """Moves that it adds to the base game's decisions."""
    position_keys: ClassVar[type[PositionKeys]] = PositionKeys
    """Unless `read_position` is overridden, each player holds one of these, to read with `player.part`."""
    sheet: ClassVar[tuple[SheetLine, ...]] = ()
    """A TOML catalogue can give these instead, as `[[sheet]]` tables."""

    def __repr__(self) -> str:
        return self.name

    @classmethod
    def _owed(cls, method: str, result: object) -> str | None:
        returns = HOOKS[method].__annotations__["return"] if method in HOOKS else ""
        if returns == "list[Line]":
            lines = result if isinstance(result, list | tuple) else [None]
            if not all(isinstance(line, Line) and isinstance(line.amount, Integral) for line in lines):
                return "a list of Line(rule, what, amount), each amount a whole number"
        if returns == "Refusal | None" and result and not isinstance(result, Refusal):
            return "a Refusal(rule, reason), or None"
        return None

    def tokens(self, state: ClinicState, player: Player | None) -> Iterable[Token]:
        """Its loose pieces on one player's board; for None, on and beside the main board."""
        return ()

    # Setup

    def set_out(self, state: ClinicState) -> None:
        """Its pieces go on the table, before anything is drawn."""

    def first_draws(self, state: ClinicState) -> Steps:
        """The main board has been filled."""
        return None

    def clinic_opened(self, state: ClinicState, player: Player) -> Steps:
        """The starting clinic stands, and its doctor has come."""
        return None

    def read_position(self, state: ClinicState, player: Player, keys: Any) -> None:
        """Set its pieces as a position's `position_keys` say. It may raise `BadInput`."""
        if type(keys).model_fields:
            player.put(keys)

    def write_position(self, state: ClinicState, player: Player) -> dict[str, Any]:
        """The value of each of its position keys."""
        return dict(player.parts.get(self.position_keys, {}))

    # Actions

    def before_appointments(self, state: ClinicState, action: int) -> None:
        """Everyone has played their action of this number, and patients are about to be drawn."""

    def divert(self, state: ClinicState, piece: str, service: str) -> Literal["instead", "draw-again"] | None:
        """Put a patient who was drawn for one queue somewhere else, and say whether that queue gets another."""
        return None

    def queue_change_refusal(self, piece: str, start: str, end: str) -> Refusal | None:
        """Why a patient on the Notepad can't go from one service's queue to another's."""
        return None

    # Move

    def move_begins(self, state: ClinicState, player: Player) -> Steps:
        return None

    def any_room_serves(self, state: ClinicState, service: str) -> bool:
        """Whether patients of this service may use rooms of any."""
        return False

    def extra_capacity(self, state: ClinicState, player: Player, room: str, people: str) -> int:
        """How many more `patients`, `doctors`, `nurses` or `orderlies` a module holds, whoever is in it."""
        return 0

    def extra_places(self, state: ClinicState, player: Player, figure: Figure) -> Mapping[str, int]:
        """Modules that hold more of this figure's sort for its sake, as people stand now, and how many more."""
        return {}

    def delays(self, state: ClinicState, player: Player) -> Mapping[str, int]:
        """The extra Time for entering each space, on foot or by conveyor."""
        return {}

    def barred(self, state: ClinicState, player: Player, figure: Figure) -> Mapping[str, Refusal]:
        """The spaces that a figure may not enter. Whoever then can't get to a place of their own may end Move."""
        return {}

    def walk_refusal(self, state: ClinicState, player: Player, figure: Figure) -> Refusal | None:
        """Why a figure, who is where it may stay, can't walk now."""
        return None

    def ruling_behind(self, state: ClinicState, player: Player, figure: Figure, end: str, refusal: Refusal) -> str:
        """The id of a ruling that is what really refuses a figure's walk to `end`, if there is one."""
        return ""

    def route_ruling(self, state: ClinicState, player: Player, figure: Figure, route: Route) -> str:
        """The id of a ruling that allows the route that a figure is about to take in Move, or sets its Time."""
        return ""

    def walked(self, state: ClinicState, player: Player, figure: Figure, route: Route) -> None:
        """A figure has walked in Move, and stands at the end of its route."""

    def move_ends(self, state: ClinicState, player: Player) -> Steps:
        return None

    def time_passed(self, state: ClinicState, player: Player, before: int) -> Steps:
        return None

    # Business

    def business_begins(self, state: ClinicState) -> Steps:
        """Everyone has moved, and nobody has treated yet."""
        return None

    def care_begins(self, state: ClinicState, player: Player) -> Steps:
        return None

    def stand_in(self, state: ClinicState, player: Player, room: str, nurses: int) -> Figure | None:
        """Someone who takes the place of one of the nurses that a treatment needs."""
        return None

    def treatment_refusal(self, state: ClinicState, player: Player, treatment: Treatment) -> Refusal | None:
        """Why a treatment, the base game's or any expansion's, can't be given."""
        return None

    def room_bonuses(self, state: ClinicState, player: Player, room: str) -> list[Line]:
        """What a treatment room adds to each fee, as gardens do."""
        return []

    def treatment_bonuses(self, state: ClinicState, player: Player, treatment: Treatment) -> list[Line]:
        """What else is added to a fee."""
        return []

    def treated(self, state: ClinicState, player: Player, treatment: Treatment) -> None:
        """A treatment has been paid for and its team is busy. The patient hasn't left yet."""

    def care_ends(self, state: ClinicState, player: Player) -> Steps:
        return None

    def other_expenses(self, state: ClinicState, player: Player) -> list[Line]:
        """What is due besides salaries and upkeep."""
        return []

    def popularity_changed(self, state: ClinicState, player: Player) -> None:
        """At any moment of the game."""

    def popularity_settled(self, state: ClinicState, player: Player) -> Steps:
        """Called for each player as Gain Popularity begins, and again when they have bought."""
        return None

    # Admin, in the order of INT-19

    def admin_begins(self, state: ClinicState, player: Player) -> Steps:
        return None

    def is_spared(self, state: ClinicState, player: Player, figure: Figure) -> bool:
        """Whether this Admin leaves a doctor or a patient as they are."""
        return False

    def patients_worsened(self, state: ClinicState, player: Player) -> Steps:
        return None

    def before_turn_order(self, state: ClinicState) -> Steps:
        return None

    def admin_ends(self, state: ClinicState) -> Steps:
        return None

    # The end

    def score_lines(self, state: ClinicState, player: Player) -> list[Line]:
        """Final scoring besides that of its figures."""
        return []

    def future_worth(self, state: ClinicState, player: Player) -> float:
        """For the bots: the Popularity that its pieces will still bring, by plans that they can't see for themselves.

        Leave out `score_lines`, and what its hooks pay in each round. It is no rule, and changes no score.
        """
        return 0

    def winning_refusal(self, state: ClinicState, player: Player) -> Refusal | None:
        """Why the player can't win, whatever their score."""
        return None


class InPlay(tuple[Expansion, ...]):
    """The expansions of one game. Get one from `in_play`."""

    def __init__(self, expansions: Iterable[Expansion]) -> None:
        self.using: dict[Callable[..., Any], tuple[Expansion, ...]] = {
            hook: tuple(expansion for expansion in self if getattr(type(expansion), name) is not hook)
            for name, hook in HOOKS.items()
        }
        """For each hook of `Expansion`, those that override it."""
        self.components = {component.name: component for expansion in self for component in expansion.components}
        shifting = (Expansion.barred, Expansion.extra_places, Expansion.walk_refusal)
        self.unsettle_move = any(self.using[hook] for hook in shifting)
        """Whether one person's walk can change where people of any other sort may go."""
        self.verbs_of: Callable[[type], dict[str, Verb]] = cache(self._verbs_of)

    def _verbs_of(self, step: type) -> dict[str, Verb]:
        added = [verb for expansion in self for decision, verb in expansion.verbs if decision is step]
        verbs = [*step.verbs, *added] if issubclass(step, Decision) else []
        # `done` is listed last.
        return {verb.word: verb for verb in sorted(verbs, key=lambda verb: verb.word == "done")}

    def __reduce__(self) -> tuple[Any, ...]:
        return in_play, (tuple(self),)


HOOKS = {name: hook for name, hook in vars(Expansion).items() if isfunction(hook) and not name.startswith("_")}


@lru_cache(maxsize=256)
def in_play(expansions: tuple[Expansion, ...]) -> InPlay:
    return InPlay(expansions)
