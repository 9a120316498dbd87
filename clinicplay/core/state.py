"""What every game's state can do, and what the rest of the program knows about a kind of game."""

from abc import ABC, abstractmethod
from collections import ChainMap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pkgutil import resolve_name
from random import Random
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, StrictInt, model_serializer

from clinicplay.core.chance import Chance
from clinicplay.core.events import Event
from clinicplay.core.moves import Move, Refusal
from clinicplay.core.settings import RuleSet

if TYPE_CHECKING:
    from clinicplay.core.inspector import Inspector

REVISION = 3
"""Raised whenever a correction of the rules changes how a saved game would play."""


class Prompt(NamedTuple):
    """What the seat to move must do, in words that follow its name: `lay a card or pass`."""

    rule: str
    task: str


class State(ABC):
    """A moment of a game. It holds no history, no seed and no order of a deck or bag, and it copies cheaply."""

    __slots__ = ()

    rules: RuleSet
    seats: tuple[str, ...]
    to_move: str | None
    """A seat, `CHANCE`, or None when the game is over."""
    round: int
    """The round or turn, from 1; 0 during setup."""
    phase: str
    """One of the kind's `phases`."""

    @abstractmethod
    def legal_moves(self) -> Sequence[Move]:
        """Every move that `refusal` accepts, in a stable order. At a chance step, its outcomes."""

    @abstractmethod
    def refusal(self, move: Move) -> Refusal | None:
        """Why the move can't be played now, whatever its words; None if it can."""

    @abstractmethod
    def apply(self, move: Move, log: list[Event]) -> None:
        """Play a legal move in place, unchecked, and run on to the next decision or chance step."""

    @abstractmethod
    def chance(self) -> Chance:
        """The pending roll or draw, when `CHANCE` is to move."""

    @abstractmethod
    def prompt(self) -> Prompt:
        """What is to be done now. It gives away no secret."""

    @abstractmethod
    def describe(self, move: Move) -> str:
        """A legal move in a few plain words, for a button or a timeline: `Lay Fitz Kreiner (+3)`."""

    @abstractmethod
    def copy(self) -> Self: ...

    @abstractmethod
    def masked(self, seat: str | None) -> Self:
        """A copy without what the seat (the public, for None) can't see. It can list that seat's legal moves."""

    @abstractmethod
    def resampled(self, rng: Random) -> Self:
        """A playable copy of a masked state, with what was hidden dealt afresh."""

    @abstractmethod
    def snapshot(self) -> object:
        """Everything in the state as plain values, so that equal snapshots mean the same position."""

    @abstractmethod
    def scores(self) -> dict[str, int]: ...

    @abstractmethod
    def winners(self) -> list[str]:
        """The winning seats of a finished game: maybe none, maybe several. None while it goes on."""


class Options(BaseModel):
    """What a game is started with besides its rule set. Files are held as their text, so a record stands alone."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    revision: Annotated[StrictInt, Field(ge=1, le=REVISION, exclude=True)] = REVISION
    """The revision of the rules to play under."""
    table: str | None = None
    """The text of a table file to go on from. It brings the other options with it."""

    @model_serializer(mode="wrap")
    def _with_a_table_only_if_it_has_one(self, dump: Callable[[Self], dict[str, Any]]) -> dict[str, Any]:
        return {key: value for key, value in dump(self).items() if key != "table" or value is not None}


@dataclass(frozen=True)
class Kind:
    """One of the games."""

    name: str
    title: str
    phases: tuple[str, ...]
    rule_set: type[RuleSet]
    options: type[Options]
    start: Callable[[Any, Any, list[Event]], State]
    """From a rule set and options to the first decision or chance step, logging the setup."""
    inspector: "Inspector[Any]"
    address: str
    """Where it is defined, as module:name."""
    file_options: tuple[str, ...] = ()
    """The options that users give as the path of a file."""
    former_defaults: Mapping[int, Mapping[str, Any]] = field(default_factory=dict, compare=False)
    """For each earlier revision, the settings whose default was not the next revision's."""

    def default_rules(self, revision: int = REVISION) -> RuleSet:
        since = (self.former_defaults.get(each, {}) for each in range(revision, REVISION))
        return self.rule_set.with_defaults(dict(ChainMap(*map(dict, since))))

    def __reduce__(self) -> tuple[Any, ...]:
        """There is one of each kind, so a pickle holds only its address."""
        return resolve_name, (self.address,)
