"""A board draws one seat's view of a game, and turns clicks into moves. It works at a table or on any other page."""

from collections.abc import Callable, Iterable, Mapping

import htpy as h

from clinicplay.core.game import Game
from clinicplay.core.moves import Move, Refusal
from clinicplay.core.view import View
from clinicplay.core.words import capitalised
from clinicplay.pictures.drawing import status
from clinicplay_widgets.shell import Shell, kit, on_target, pointing_at, region
from clinicplay_widgets.shell.painting import stylesheets_of

_MOST_BUTTONS = 6


class Board:
    """A game's board overrides `draw` and `click`, and may override `reset`, `controls` and the two questions."""

    view: View
    names: Mapping[str, str]
    moves: list[Move]
    """What the user may play now: nothing, unless the board is active and its seat is to move."""
    previews = True
    """Whether to show what a choice would cost or bring. A lesson turns this off, as it would give answers away."""

    def __init__(
        self,
        app: Shell,
        on_play: Callable[[list[Move]], object],
        on_refusal: Callable[[Refusal], object] | None = None,
    ) -> None:
        self.app = app
        self.moves = []
        self._on_play = on_play
        self._on_refusal = on_refusal
        self._moment: object = None

    def reset(self) -> None:
        """Drop half-made choices. Called before each new moment or viewer is drawn."""

    def draw(self) -> h.Node:
        raise NotImplementedError

    def click(self, target: str) -> None:
        """Answer a click on a `style.target`. Called only when the user may move."""
        raise NotImplementedError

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
            self.app.notify(capitalised(refusal.reason), "refusal", refusal.rule)

    def move_button(self, move: Move | str, label: h.Node = None, *, primary: bool = False) -> h.Element:
        move = Move.parse(str(move))
        return kit.button(label or self.view.state.describe(move), self.play, move, primary=primary)

    def show(self, game: Game, seat: str | None, *, active: bool = True, pointing: Iterable[str] = ()) -> h.Node:
        """The board as `seat` sees it, with the targets in `pointing` highlighted."""
        self._game, self.names = game, game.names
        if self._moment != (moment := (game.timeline.current, seat, active)):
            self.view = game.view(seat)
            self.moves = self.view.legal_moves() if active else []
            self.reset()
            self._moment = moment
        picture = region(f"board {id(self):x}", self.draw)
        return h.div(".board", on_target(self._clicked), pointing_at(pointing))[stylesheets_of(self), picture]

    def show_controls(self) -> h.Node:
        """The controls for the moment that `show` last drew."""
        return h.div(".row.controls")[self.controls()] if self.moves else None

    def _clicked(self, target: str) -> None:
        if self.moves:
            self.click(target)
        else:
            self.app.notify(f"There is nothing to choose on the board now. {status(self.view, self.names)}")
