"""The board of Eye Spy."""

import htpy as h

from clinicplay.core.moves import Move
from clinicplay.pictures import eye_spy as pictures
from clinicplay.pictures.duel import Marks
from clinicplay.sabbath.cards import Card
from clinicplay.sabbath.eye_spy.danger import fight, may_fight_on
from clinicplay.sabbath.eye_spy.movement import STAY
from clinicplay.sabbath.eye_spy.state import EyeSpy
from clinicplay_widgets.components.duel_table.board import DuelBoard
from clinicplay_widgets.runtime import kit

_SQUARE_VERBS = ("place", "start", "move", "refuge")


class EyeSpyBoard(DuelBoard):
    state: EyeSpy
    all_panels = ("tardis", "fight", "hand", "discards")

    def table(self, marks: Marks) -> h.Node:
        marks = marks._replace(odds=self.proposes)
        return pictures.table(self.view, self.names, marks, self.advice(marks), self._risks(), self.values)

    def place_of(self, target: str) -> str | None:
        return target if target in self.state.tardis.squares else None

    @property
    def _awaits_a_room(self) -> bool:
        return self.awaits_outcome and self.state.step.name == "jettison"

    def outcome_at(self, target: str) -> Move | None:
        return Move(("jettison", target)) if self._awaits_a_room and target in self.state.tardis.squares else None

    def outcome_hint(self) -> h.Node:
        said = "Click the square that came up. If it isn’t lit, it is spared or already gone: roll both dice again. "
        return self._awaits_a_room and [said, kit.citation("ES-A22")]

    def _squares(self) -> dict[str, Move]:
        """The move that a click on each lit square plays."""
        if self._awaits_a_room:
            return {move[1]: move for move in self.state.legal_moves()}
        if self.picked:
            return {move[2]: move for move in self.ways() if move.verb == "teleport"}
        squares = {move[1]: move for move in self.moves if move.verb in _SQUARE_VERBS}
        if STAY in self.moves:
            squares[self.state.pawns[self.state.actor.seat]] = STAY
        return squares

    def _risks(self) -> dict[str, str]:
        state = self.state
        if self.asked != "move" or self.picked or not self.proposes:
            return {}
        chances, squares = fight(state), [square for square in self._squares() if may_fight_on(state, square)]
        return {square: pictures.percent(chances.driven_off(state, state.actor.seat, square)) for square in squares}

    def advice(self, marks: Marks) -> h.Node:
        if self.asked != "move" or not any(move.verb in ("teleport", "use") for move in self.moves):
            return super().advice(marks)
        if not self.picked:
            return h.p(".aside")["A lit card can be played before the step."]
        use = "Click a lit room to teleport there" if self._squares() else "Jettison rooms with the button above"
        return h.p(".note")[f"{use}. That discards {self.picked[0].name}."]

    def lit(self) -> set[str]:
        return super().lit() | self._squares().keys()

    def controls(self) -> h.Node:
        if self.asked == "start":
            return [self.move_button(move) for move in self.moves]
        return self.move_button(STAY) if STAY in self.moves and not self.picked else super().controls()

    def click(self, target: str) -> None:
        if target not in self.state.tardis.squares:
            super().click(target)
        elif move := self._squares().get(target):
            self.play(move)
        elif self.asked == "move" and self.picked:
            self.play(Move(("teleport", self.picked[0].id, target)))
        else:
            self.play(Move((self.asked if self.asked in _SQUARE_VERBS else "move", target)))

    def attempt(self, card: Card) -> Move:
        if self.asked == "move" and card.room:
            return Move(("teleport", card.id, self.state.squares_of(card.room)[0]))
        return super().attempt(card)
