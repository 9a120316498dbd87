"""A round is a stack of small steps: some run by themselves, some wait for a player, some for a draw."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar

from clinicplay.clinic.model.people import figures_by_name
from clinicplay.core.moves import DONE, Move, Refusal
from clinicplay.core.state import Prompt
from clinicplay.core.watched import BrokenExpansion, UnknownWord, Watched, call_watched
from clinicplay.core.words import quoted, suggestion

if TYPE_CHECKING:
    from clinicplay.clinic.model.player import Player
    from clinicplay.clinic.model.state import ClinicState

Words = tuple[str, ...]


@cache
def move_of(*words: str) -> Move:
    """The lists of legal moves that are kept share their moves, which keeps them small."""
    return Move(words)


class Step(Watched):
    """Copies of a state share its steps, so a step is replaced and never changed."""

    __slots__ = ()

    def waits(self, state: ClinicState) -> bool:
        """Whether play stops here. If not, the step is taken off the agenda and run."""
        return False

    def run(self, state: ClinicState) -> None:
        pass


class Do(Step):
    """A step that needs no decision: `Do(function, *arguments)` calls `function(state, *arguments)` in its turn."""

    __slots__ = ("action", "arguments")

    def __init__(self, action: Callable[..., None], *arguments: object) -> None:
        self.action = action
        self.arguments = arguments

    def run(self, state: ClinicState) -> None:
        if self.action.__module__.startswith("clinicplay."):
            self.action(state, *self.arguments)
        else:
            call_watched(self.action.__name__, self.action, state, *self.arguments)

    def __repr__(self) -> str:
        return f"{self.action.__name__}{self.arguments}"


@dataclass(slots=True)
class Hook(Step):
    """An expansion's hook, for one seat or for the table. The steps that it returns are played next."""

    hook: Callable[..., Iterable[Step] | None]
    seat: str | None = None

    def run(self, state: ClinicState) -> None:
        if returned := self.hook(state, state.players[self.seat]) if self.seat else self.hook(state):
            steps = list(returned) if isinstance(returned, Iterable) else [None]
            if not all(isinstance(step, Step) for step in steps):
                name = f"{type(getattr(self.hook, '__self__', None)).__name__}.{self.hook.__name__}"
                raise BrokenExpansion(f"{name} should return steps in a list, or nothing, and not {quoted(returned)}.")
            state.then(*filter(None, steps))


@dataclass(slots=True)
class Draw(Step):
    """A draw from a bag. It is skipped when the bag is empty."""

    source: ClassVar[str]

    def waits(self, state: ClinicState) -> bool:
        return any(self.bag(state).values())

    def bag(self, state: ClinicState) -> Mapping[str, int]:
        raise NotImplementedError

    def take(self, state: ClinicState, piece: str) -> None:
        raise NotImplementedError

    def describe(self, state: ClinicState, piece: str) -> str:
        figure = figures_by_name().get(piece)
        return f"Draw: {figure.title if figure else piece.replace('-', ' ')}"

    def prompt(self, state: ClinicState) -> Prompt:
        raise NotImplementedError


@dataclass(slots=True)
class Decision(Step):
    """A player's turn to choose. It stays on the agenda until one of its verbs finishes it."""

    verbs: ClassVar[tuple[Verb, ...]]
    seat: str

    def waits(self, state: ClinicState) -> bool:
        return True

    def prompt(self, state: ClinicState) -> Prompt:
        raise NotImplementedError


class Verb(Watched):
    """One kind of move. Its methods take the state, the player to move, and the words that follow the verb."""

    known: ClassVar[set[str]] = set()
    usage: ClassVar[str]
    """The notation, such as `move WHO FROM TO`. Words in brackets may be left out, and `...` repeats."""
    word: ClassVar[str]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if hasattr(cls, "usage"):
            cls.word = cls.usage.split()[0]
            Verb.known.add(cls.word)

    def fits(self, words: Words) -> bool:
        slots = self.usage.split()[1:]
        return sum("[" not in slot for slot in slots) <= len(words) and (
            "..." in self.usage or len(words) <= len(slots)
        )

    def options(self, state: ClinicState, player: Player) -> Iterable[Words]:
        """The words that might make a legal move."""
        return [()]

    def legal(self, state: ClinicState, player: Player) -> Sequence[Move]:
        options = self.options(state, player)
        if not options:
            return []
        return [move_of(self.word, *words) for words in options if self.refusal(state, player, *words) is None]

    def refusal(self, state: ClinicState, player: Player, *words: Any, **_: Any) -> Refusal | None:
        """Why the move can't be played, whatever words were typed; None if it can."""
        return None

    def play(self, state: ClinicState, player: Player, *words: Any, **_: Any) -> None:
        """Carry out a legal move."""
        raise NotImplementedError

    def describe(self, state: ClinicState, player: Player, *words: Any, **_: Any) -> str:
        """The move in a few words, for a button."""
        return " ".join((self.word, *words)).replace("-", " ").capitalize()


class Done(Verb):
    """TURN-5: a player may do less than they could, or nothing."""

    usage = "done"

    def __init__(self, label: str) -> None:
        self.label = label

    def legal(self, state: ClinicState, player: Player) -> Sequence[Move]:
        return () if self.refusal(state, player) else (DONE,)

    def play(self, state: ClinicState, player: Player) -> None:
        state.finish_step()

    def describe(self, state: ClinicState, player: Player) -> str:
        return self.label


def known(word: str, what: str, words: Collection[str]) -> str:
    """The word, if it is one of `words`. If not, the move is refused as naming no such `what`."""
    if word not in words:
        raise UnknownWord(f"There is no {what} {quoted(word)}. {suggestion(word, words)}".strip())
    return word


def number(word: str) -> int:
    """A word of a move as a whole number. If it is none, the move is refused."""
    if not (word.isascii() and word.isdigit() and len(word) < 7):
        raise UnknownWord(f"{quoted(word)} should be a whole number.")
    return int(word)
