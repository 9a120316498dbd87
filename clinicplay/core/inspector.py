"""What a notebook asks of a kind of game besides playing it: plain values, edits, and the figures of its rounds."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from clinicplay.core.errors import BadInput
from clinicplay.core.events import Event
from clinicplay.core.settings import RuleSet
from clinicplay.core.state import Options, State

Played = TypeVar("Played", bound=State)
Row = dict[str, Any]


class When(NamedTuple):
    round: int
    phase: str


class Inspector(ABC, Generic[Played]):
    parts: ClassVar[Mapping[str, Callable[[Any], object]]]
    """The plain values of a view by their names, each read from a masked state."""
    editable: ClassVar[tuple[str, ...]]
    """What `Game.edited` takes, besides `rules`."""
    setup_settings: ClassVar[tuple[str, ...]] = ()
    """Those that only shape the setup, and don't show before its first draw."""

    def editable_in(self, state: Played) -> tuple[str, ...]:
        """`editable`, and what this game's expansions add."""
        return self.editable

    @abstractmethod
    def edit(self, state: Played, seat: str | None, changes: Mapping[str, Any], log: list[Event]) -> None:
        """Change a state in place and log it, or raise `BadInput` if the result couldn't stand on a table."""

    @abstractmethod
    def change_rules(self, state: Played, rules: RuleSet) -> None:
        """Have a state go on under other rules, or raise `BadInput` if it can't."""

    @abstractmethod
    def when(self, event: Event, before: When, after_the_move: When) -> When:
        """The round and phase of an event, from those of the one before it."""

    @abstractmethod
    def round_rows(self, state: Played, events: Sequence[tuple[str, Event]]) -> dict[str, Row]:
        """Each seat's figures for a round, from its events with their phases and the first state after it."""

    @abstractmethod
    def first_player(self, state: Played) -> str:
        """Who begins, given the state at the game's first decision."""

    def deciders(self, state: Played) -> tuple[str, ...]:
        """The seats that have to decide now. There are several if the rules have them all decide at once."""
        return (state.to_move,) if state.to_move in state.seats else ()

    def with_first(self, state: Played, decider: str) -> Played:
        """A copy in which one of the `deciders` is to move. It makes no difference to the game who goes first."""
        return state.copy()

    def position(self, state: Played, seat: str | None) -> Any:
        raise BadInput("Only Clinic has positions. In the Doctor Who games, copy or save the game.")

    def table_moment(self, state: Played, names: Mapping[str, str]) -> str | None:
        """This moment in a few words, if a table file can hold it."""
        return None

    def table(self, state: Played, options: Options, names: Mapping[str, str]) -> dict[str, Any]:
        """The game's own keys of a table file, at a `table_moment`."""
        raise NotImplementedError

    def table_options(self, text: str) -> dict[str, Any]:
        """The options that a table file brings with it."""
        raise NotImplementedError

    def table_names(self, text: str) -> dict[str, str]:
        """The players' names in a table file, by seat."""
        raise NotImplementedError

    def optional_plays(self, state: Played) -> dict[str, str]:
        """What players may do here that simple bots never do: the rule that is logged for it, and its name."""
        return {}

    def why_idle(self, setting: str, options: Options) -> str | None:
        """Why a setting can't matter in a game with these options, if it can't."""
        return None
