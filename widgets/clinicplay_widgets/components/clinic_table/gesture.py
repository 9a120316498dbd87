"""How one kind of decision is made by clicks. The engine says what is legal, and why not."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, ClassVar

import htpy as h

from clinicplay.clinic.model.state import ClinicState
from clinicplay.core import catalogue
from clinicplay.core.moves import DONE, Move, Refusal
from clinicplay.pictures.clinic import Marks
from clinicplay.pictures.clinic.looks import looks
from clinicplay_widgets.runtime import kit

if TYPE_CHECKING:
    from clinicplay_widgets.components.clinic_table.board import ClinicBoard

_PRICE = re.compile(r" \([^()]*\)$")


class Gesture:
    """A board makes a fresh one for each moment. This one, with no moves, is for looking on."""

    desk: tuple[str, ...] = ("notepad", "university")
    """The parts of the main board that lie beside the clinic."""
    acts_on: str = ""
    """The one of them that takes this decision's clicks. On a narrow screen it alone goes above the clinic."""

    verbs: ClassVar[tuple[str, ...]] = ()
    """Those that it has clicks for. The board offers any others beside them."""

    def __init__(self, board: ClinicBoard, state: ClinicState) -> None:
        self.board = board
        self.state = state
        self.player = state.players[board.seat]
        self.moves = board.moves
        self.looks = looks(state)
        self.begin()

    def begin(self) -> None:
        """Set up the half-made choice."""

    @property
    def is_half_made(self) -> bool:
        return False

    def handles(self, move: Move) -> bool:
        return move.verb in self.verbs or move == DONE

    def own_clicks(self, move: Move) -> tuple[str, ...]:
        """The targets that an expansion has named for a move of its own."""
        return next(filter(None, (look.clicks(self.player, move) for look in self.looks)), ())

    def advice(self) -> h.Node:
        """What to click next."""

    def choices(self) -> dict[str, Move]:
        """The targets that play a move with one click."""
        return {}

    def attempt(self, kind: str, name: str) -> str | None:
        """The move that a click on an unlit target would mean. `kind` is what comes before the colon, if any."""
        return None

    def marks(self) -> Marks:
        return Marks(live=bool(self.moves), lit=dict.fromkeys(self.choices(), ""))

    def click(self, target: str) -> None:
        kind, _, name = target.rpartition(":")
        tried = (look.attempt(self.state, self.player, target) for look in self.looks)
        if move := self.choices().get(target) or next(filter(None, tried), None) or self.attempt(kind, name):
            self.board.play(move)
        else:
            rule, task = self.state.prompt()
            self.board.refuse(Refusal(rule, f"Not now: the next step is to {task}."))

    def double_click(self, target: str) -> None:
        """The second click of two while the marks say `twice`."""

    def show(self, move: Move) -> None:
        """Point out a legal move, without playing it."""
        self.tell(f"Next: {self.state.describe(move)}.")

    def controls(self) -> h.Node:
        return self.done_button()

    def panel(self) -> h.Node:
        """What goes on the desk, above the parts of the main board."""

    def footnote(self) -> h.Node:
        """What goes on the desk, last."""

    def label(self, move: Move) -> str:
        words = self.state.describe(move)
        return words if self.board.previews else _PRICE.sub("", words)

    def button(self, move: Move, *, primary: bool = False) -> h.Element:
        return self.board.move_button(move, self.label(move), primary=primary)

    def done_button(self, *, primary: bool = False) -> h.Node:
        return DONE in self.moves and self.button(DONE, primary=primary)

    def with_verb(self, *verbs: str) -> list[Move]:
        return [move for move in self.moves if move.verb in verbs]

    def tell(self, advice: str) -> None:
        self.board.app.notify(advice)

    def rule_text(self, rule: str) -> h.Element:
        settings = self.state.rules.settings()
        is_changed = any(settings[key].rule == rule for key in self.state.rules.differences())
        words = catalogue.rule(rule).text + " (Your rule set changes this.)" * is_changed
        return h.p(".small")[words, " ", kit.citation(rule, self.state.rules.mark_of_rule(rule))]
