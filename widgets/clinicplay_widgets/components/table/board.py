"""A board draws one seat's view of a game, and turns clicks into moves. It works at a table or on any other page."""

from collections.abc import Callable, Collection, Iterable, Mapping
from pkgutil import resolve_name
from types import MappingProxyType
from typing import ClassVar

import htpy as h

from clinicplay.core.moves import Move, Refusal
from clinicplay.core.seats import CHANCE
from clinicplay.core.timeline import Node
from clinicplay.core.view import View
from clinicplay.core.words import capitalised
from clinicplay.pictures.drawing import status
from clinicplay.public.game import Game
from clinicplay_widgets.runtime import Screen, kit, on_target, pointing_at, region
from clinicplay_widgets.runtime.painting import on_target_twice, stylesheets_of

_MOST_BUTTONS = 6
_BOARDS = {
    "clinic": "clinic_table:ClinicBoard",
    "eye-spy": "duel_table.eye_spy:EyeSpyBoard",
    "sabbath-days": "duel_table.sabbath_days:SabbathDaysBoard",
}


def board_for(game: str) -> type["GameBoard"]:
    board: type[GameBoard] = resolve_name(f"clinicplay_widgets.components.{_BOARDS[game]}")
    return board


class GameBoard:
    """A game's board overrides `draw` and `click`, and may override any other method down to `play`."""

    view: View
    names: Mapping[str, str]
    moves: list[Move]
    """What the user may play now: nothing, unless the board is active and its seat is to move."""
    awaits_outcome = False
    """Whether the user is to say what was rolled or drawn at a real table."""
    previews = True
    """Whether to show what a choice would cost or bring. A lesson turns this off, as it would give answers away."""
    advises = True
    """Whether its previews may include a move to make, or the odds of one. The host of a shared game chooses."""
    shows_main_board = True
    """If not, there is only the seat's own part of the table, with what the decision needs beside it."""
    fits = False
    """Whether it keeps to the height of the flex column that it is in, with what is left over in tabs."""
    panels: Collection[str] | None = None
    """The only parts for a board that `fits` to show, out of `all_panels`."""
    all_panels: ClassVar[tuple[str, ...]] = ()
    values: Mapping[str, float] = MappingProxyType({})
    """A number for any of the places, to colour them by. They have been through `pictures.figures.board_values`."""
    selected: str | None = None
    """A place to ring."""
    on_select: Callable[[str], object] | None = None
    """Told of each place that is clicked. If it is set, places take clicks even when nobody may move."""
    on_replay: Callable[[Node, list[Move]], object] | None = None
    """Plays moves in place of those since a moment, for a game that can't simply be taken back to it."""

    def __init__(
        self,
        app: Screen,
        on_play: Callable[[list[Move]], object],
        on_refusal: Callable[[Refusal], object] | None = None,
    ) -> None:
        self.app = app
        self.moves = []
        self._on_play = on_play
        self._on_refusal = on_refusal
        self._moment: object = None

    @property
    def selectable(self) -> bool:
        return self.on_select is not None

    @property
    def proposes(self) -> bool:
        return self.previews and self.advises

    def reset(self) -> None:
        """Drop half-made choices. Called before each new moment or viewer is drawn."""

    def draw(self) -> h.Node:
        raise NotImplementedError

    def click(self, target: str) -> None:
        """Answer a click on a `style.target`. Called only when the user may move."""
        raise NotImplementedError

    def double_click(self, target: str) -> None:
        """Answer the second click of a double click on a target that has `data-twice`, after `click`."""

    def outcome_at(self, target: str) -> Move | None:
        """The roll or draw that a click on a target stands for. Called only if it `awaits_outcome`."""
        return None

    def outcome_hint(self) -> h.Node:
        """What to know when entering a roll or a draw."""

    def place_of(self, target: str) -> str | None:
        """The place that a click on a target selects, in the words of position files."""
        return target

    def below(self) -> h.Node:
        """Panels for under the board at a whole table. Called after `show`."""

    def controls(self) -> h.Node:
        """The buttons beside the sentence that says what to do. Called only when the user may move."""
        return [self.move_button(move) for move in self.moves] if len(self.moves) <= _MOST_BUTTONS else None

    def automatic_move(self, game: Game) -> Move | None:
        """The move that plays itself for a person, if any."""
        moves = game.legal_moves()
        return moves[0] if len(moves) == 1 else None

    def is_private(self, game: Game) -> bool:
        """Whether the others should look away while the seat to move decides."""
        return game.view(game.to_move).state.snapshot() != game.view().state.snapshot()

    def play(self, *moves: Move | str) -> None:
        """Play moves as one gesture. If the first is illegal it is refused, with its rule."""
        if moves and (refusal := self.refusal(moves[0])):
            self.refuse(refusal)
        elif moves:
            self._on_play([Move.parse(str(move)) for move in moves])

    def refusal(self, move: Move | str) -> Refusal | None:
        return self._game.refusal(move)

    def refuse(self, refusal: Refusal) -> None:
        if self._on_refusal:
            self._on_refusal(refusal)
        else:
            self.app.notify(capitalised(refusal.reason), "refusal", refusal.rule, refusal.provenance)

    def move_button(self, move: Move | str, label: h.Node = None, *, primary: bool = False) -> h.Element:
        move = Move.parse(str(move))
        return kit.button(label or self.view.state.describe(move), self.play, move, primary=primary)

    def show(self, game: Game, seat: str | None, *, active: bool = True, pointing: Iterable[str] = ()) -> h.Node:
        """The board as `seat` sees it, with the targets in `pointing` highlighted."""
        self._game, self.names = game, game.names
        if self._moment != (moment := (game.state, game.timeline.current, seat, active, self.advises)):
            self.view = game.view(seat)
            self.moves = self.view.legal_moves() if active else []
            self.awaits_outcome = active and game.to_move == CHANCE
            self.reset()
            self._moment = moment
        picture = region(f"board {id(self):x}", self.draw)
        wiring = on_target(self._clicked) | on_target_twice(self._clicked_twice) | pointing_at(pointing)
        return h.div(wiring, class_=["board", {"fits": self.fits}])[stylesheets_of(self), picture]

    def show_controls(self) -> h.Node:
        """The controls for the moment that `show` last drew."""
        return h.div(".row.controls")[self.controls()] if self.moves else None

    def _clicked(self, target: str) -> None:
        place = self.on_select and self.place_of(target)
        if self.moves:
            self.click(target)
        elif self.awaits_outcome and (outcome := self.outcome_at(target)):
            self.play(outcome)
        elif not self.on_select:
            self.app.notify(f"There is nothing to choose on the board now. {status(self.view, self.names)}")
        if place and self.on_select:
            self.on_select(place)

    def _clicked_twice(self, target: str) -> None:
        if self.moves:
            self.double_click(target)
