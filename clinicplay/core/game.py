"""A game in progress: the checked, undoable face of a state and its timeline."""

import warnings
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from inspect import cleandoc
from random import Random
from typing import Any, ClassVar, Literal, Self, TypeVar

from clinicplay.core import editing, files
from clinicplay.core.by_seat import BySeat
from clinicplay.core.errors import BadInput
from clinicplay.core.events import Event
from clinicplay.core.moves import Move, Refusal
from clinicplay.core.observers import Observers
from clinicplay.core.phases import phases_of
from clinicplay.core.record import Record
from clinicplay.core.seats import CHANCE, EDITOR
from clinicplay.core.settings import RuleSet
from clinicplay.core.state import Kind, Options, State
from clinicplay.core.timeline import Node, Timeline
from clinicplay.core.view import View
from clinicplay.core.words import listed, quoted, slug, understood, unknown

Dice = Literal["auto", "manual"]
AnyBot = str | Callable[[View, Random], Move]
"""A bot's name, or a function from a view and a generator to a move."""
SeatedBots = AnyBot | Mapping[str, AnyBot] | None
Value = TypeVar("Value")


class Game:
    """What the layers below `clinicplay.public` know of a game: it has no way to a bot or a picture."""

    _view_class: ClassVar[type[View]] = View

    def __init__(self, kind: Kind, rules: RuleSet, options: Options, seed: int, dice: Dice = "auto") -> None:
        self.kind = kind
        self.options = options
        self.seed = seed
        self._names: dict[str, str] = {}
        self._bots: dict[str, AnyBot] = {}
        self._observers = Observers[Any]()
        setup: list[Event] = []
        self.timeline = Timeline(kind.start(rules, options, setup), setup)
        self._dice: Dice = "manual"
        self.dice = dice

    @property
    def dice(self) -> Dice:
        """`auto`: the seed plays every roll and draw. `manual`: they are moves of the seat `chance`."""
        return self._dice

    @dice.setter
    def dice(self, dice: Dice) -> None:
        if dice not in ("auto", "manual"):
            raise BadInput(f'dice must be "auto" or "manual", not {quoted(dice)}.')
        if dice != self._dice:
            self._dice = dice
            self._play_chance()
            self.notify()

    @property
    def name(self) -> str:
        """Which game this is, as `new_game` names it."""
        return self.kind.name

    @property
    def names(self) -> dict[str, str]:
        """The players' names by seat, for the log and the pages."""
        return BySeat(self._names, self, "names")

    @names.setter
    def names(self, names: Mapping[str, str]) -> None:
        given = {seat: _checked_name(seat, name) for seat, name in self._by_seat(names, "names").items()}
        if given != self._names:
            self._names = given
            self.notify()

    @property
    def bots(self) -> dict[str, AnyBot]:
        """The bot of each seat that no person plays. A record keeps those that are given by name."""
        return BySeat(self._bots, self, "bots")

    @bots.setter
    def bots(self, bots: Mapping[str, AnyBot]) -> None:
        given = {
            seat: bot if seat in self._bots and self._bots[seat] is bot else self._checked_bot(seat, bot)
            for seat, bot in self._by_seat(bots, "bots").items()
        }
        if given != self._bots:
            self._bots = given
            self.notify()

    @property
    def rules(self) -> RuleSet:
        """The rule set: each setting is an attribute, and `differences()` gives those that aren't the default."""
        return self.state.rules

    @property
    def revision(self) -> int:
        """The revision of the rules that this game is played under. A saved game keeps its own."""
        return self.options.revision

    @property
    def state(self) -> State:
        """The whole position, secrets included, which must not be changed. Pages and bots take a `view`."""
        return self.timeline.state

    @property
    def seats(self) -> tuple[str, ...]:
        """`doctor` and `sabbath`, or `p1` to `p4`."""
        return self.state.seats

    @property
    def to_move(self) -> str | None:
        """A seat; `chance` at a roll or draw with manual dice; None once the game is over."""
        return self.state.to_move

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self.state.to_move is None

    @property
    def winners(self) -> list[str]:
        """The seats that won: maybe several, and none in a draw or while the game goes on."""
        return self.state.winners()

    @property
    def scores(self) -> dict[str, int]:
        """Each seat's Popularity, its artifacts, or in Eye Spy 1 for a win."""
        return self.state.scores()

    @property
    def log(self) -> list[Event]:
        """The public events so far. `str(event)` is a sentence, and `events()` makes a table of them."""
        return self.view().log

    def view(self, seat: str | None = None) -> View:
        """What a seat can see now, or with no seat the public: `view.players`, `view.queues`, `view.hands` and more."""
        if seat is not None and seat not in self.seats:
            raise unknown("seat", seat, self.seats)
        now = self.timeline.current
        return self._view_class(
            self.kind, self.state, seat, lambda: (event for node in now.line() for event in node.events)
        )

    def legal_moves(self) -> list[Move]:
        """Every move that can be played now. `str(move)` is its notation."""
        return list(self.state.legal_moves())

    def refusal(self, move: Move | str) -> Refusal | None:
        """Why a move is illegal here, or None if it is legal."""
        return self.state.refusal(Move.parse(str(move)))

    def play(self, move: Move | str, *, stand_in: str = "") -> None:
        """Play a move or its notation. An `IllegalMove` names the rule in the way, and changes nothing.

        `stand_in` names the bot that chose it for a person, so that the timeline and the record say so.
        """
        move = Move.parse(str(move))
        if refusal := self.state.refusal(move):
            raise refusal.error()
        self.timeline.advance(move)
        self.timeline.current.stand_in, self.timeline.current.is_joined = stand_in, False
        self._play_chance()
        self.notify()

    def note(self, text: str, *, phase: str | None = None) -> None:
        """Put a note on this moment, in place of any that it has. The record keeps it, and a `Walkthrough` shows it.

        With a `phase` that is over, such as "Admin", the note goes on the end of that phase, when it was last played.
        """
        if not isinstance(text, str):
            raise BadInput(f"A note is text, not {quoted(text)}.")
        node, named = self.timeline.current, {slug(name): name for name in self.kind.phases}
        phase = None if phase is None else named[understood("phase", phase, named)]
        while phase is not None and all(when.phase != phase for when in phases_of(self.kind, node)):
            if node.parent is None:
                raise BadInput(f"This game hasn't reached {phase} yet. Play on past it, and then write its note.")
            node = node.parent
        node.write_note(cleandoc(text).strip(), None if phase == node.phase else phase)
        self.notify()

    def undo(self) -> bool:
        """Take back one decision. False if there is none."""
        decision = self._last_decision()
        if decision is None or decision.parent is None:
            return False
        self.go_to(decision.parent)
        return True

    def redo(self) -> bool:
        """Play again the decision last taken back. False if there is none."""
        following = self.timeline.current.last_visited
        if following is None:
            return False
        self.go_to(following)
        return True

    @property
    def can_undo(self) -> bool:
        return self._last_decision() is not None

    @property
    def can_redo(self) -> bool:
        return self.timeline.current.last_visited is not None

    def go_to(self, node: Node) -> None:
        """Move to any moment of the timeline, on any branch."""
        nodes, before = self.timeline.nodes, self.timeline.current
        if not isinstance(node, Node) or node.number >= len(nodes) or nodes[node.number] is not node:
            raise BadInput("That is not a moment of this game's timeline.")
        for step in node.line()[1:]:
            assert step.parent is not None
            step.parent.last_visited = step
        self.timeline.go_to(node)
        self._play_chance()
        if self.timeline.current is not before:
            self.notify()

    def observe(self, callback: Callable[[Self], object]) -> None:
        """Have `callback(game)` called after each change: a move, an undo, a redo, a jump, other dice or players."""
        if not callable(callback):
            raise BadInput(f"observe needs a function that takes the game, not {quoted(callback)}.")
        if callback not in self._observers.callbacks:
            self._observers.callbacks.append(callback)

    def unobserve(self, callback: Callable[[Self], object]) -> None:
        """End what `observe` began."""
        if callback in self._observers.callbacks:
            self._observers.callbacks.remove(callback)

    def notify(self) -> None:
        """Tell the observers of a change, such as to a note in the timeline."""
        self._observers.notify(self)

    def one_change(self) -> AbstractContextManager[None]:
        """Within this `with`, the observers are told nothing. After it they are told once, if anything changed."""
        return self._observers.held(self)

    def copy(self) -> Self:
        """A game of its own with the same history and the same luck to come. Observers stay behind."""
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin.timeline, twin._observers = self.timeline.copy(), Observers()
        twin._names, twin._bots = dict(self._names), dict(self._bots)
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def edited(self, seat: str | None = None, **changes: Any) -> Self:
        """A new game in which something has been changed by hand. Its log shows the edit, and its record keeps it.

        Clinic takes a seat's `money`, `time` and `popularity`; `tiles={"b2": "garden", "c1": None}`; its whole list of
        `entrances` or `conveyors`; and `add` and `remove`, such as `add={"outside": ["nurse"]}`. Cars follow.
        With no seat it takes a table file's keys for the main board: `round`, `queues`, `university` and so on.
        The Doctor Who games take `hands`, and `artifacts` or `pawns`: each a dict by seat, or the value for `seat`.
        In all three, `rules={...}` changes settings from here on. What couldn't stand on a table is a `BadInput`.
        """
        twin = self.copy()
        changes = editing.with_seats({key: value for key, value in changes.items() if value is not None}, self._names)
        notation = editing.notation_of(changes if seat is None else {"seat": seat} | changes)
        editing.play_edit(self.kind, self.options, twin.timeline, notation)
        twin._play_chance()
        return twin

    def record(self) -> Record:
        return Record.of(self)

    def save(self, path: files.File) -> None:
        """Write the game's record, with its branches and notes, for `clinicplay.load`."""
        files.write_text(path, self.record().text())
        if seats := listed(seat for seat, bot in self._bots.items() if not isinstance(bot, str)):
            left_out = f"A record holds no code, so it leaves out your own bot for {seats}."
            warnings.warn(f"{left_out} After loading, set game.bots again.", stacklevel=2)

    def _checked_bot(self, seat: str, bot: AnyBot) -> AnyBot:
        if not isinstance(bot, str) and not callable(bot):
            raise BadInput(f"A bot is a name, or a function of a view and a generator, not {quoted(bot)}.")
        return bot

    def _by_seat(self, given: Mapping[str, Value], what: str) -> dict[str, Value]:
        if not isinstance(given, Mapping):
            raise BadInput(f'{what} must be a dict by seat, such as {{"{self.seats[-1]}": …}}, not {quoted(given)}.')
        for seat in given:
            if seat not in self.seats:
                raise unknown("seat", seat, self.seats, what)
        return dict(given)

    def _last_decision(self) -> Node | None:
        node = self.timeline.current
        while node.parent is not None and node.seat == CHANCE and self._dice == "auto":
            node = node.parent
        return None if node.parent is None else node

    def _play_chance(self) -> None:
        timeline = self.timeline
        while self._dice == "auto" and timeline.state.to_move == CHANCE:
            # What was once typed in here stands, so that going back never rerolls it.
            before = timeline.current.last_visited
            if before and before.seat == EDITOR:
                timeline.go_to(before)
            else:
                timeline.advance(before.move if before and before.move else timeline.state.chance().outcome(self.seed))

    def __repr__(self) -> str:
        now = "over" if self.is_over else f"round {self.state.round}, {self.state.phase}, {self.to_move} to move"
        return f"<{self.kind.title}: {now}>"


def _checked_name(seat: str, name: object) -> str:
    if not isinstance(name, str):
        raise BadInput(f"names: the name of {seat} must be text, not {quoted(name)}.")
    # Half of a character, as cutting an emoji in two leaves, could not be saved.
    return name.encode(errors="replace").decode()
