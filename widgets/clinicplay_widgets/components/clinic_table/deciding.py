"""The gesture for moves that have none of their own, such as an expansion's: buttons, and clicks on what they name."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import htpy as h

from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.move import route_of
from clinicplay.core.moves import DONE, Move
from clinicplay.pictures import clinic as pictures
from clinicplay.pictures.clinic import Marks
from clinicplay.pictures.clinic.marks import place_in
from clinicplay_widgets.components.clinic_table.gesture import Gesture
from clinicplay_widgets.runtime import kit, on_submit

if TYPE_CHECKING:
    from clinicplay_widgets.components.clinic_table.board import ClinicBoard

_MOST_BUTTONS, _MOST_LETTERS = 4, 90
"""More than this goes in a list."""


class Decide(Gesture):
    """It can break into another gesture, to choose among `only` some moves. The desk then stays as it was."""

    def __init__(
        self, board: ClinicBoard, state: ClinicState, only: Sequence[Move] = (), within: Gesture | None = None
    ) -> None:
        self._only, self._within = only, within
        if within:
            self.desk, self.acts_on = within.desk, within.acts_on
        super().__init__(board, state)

    def begin(self) -> None:
        self._clicked: tuple[str, ...] = ()
        moves = self._only or [move for move in self.moves if move != DONE]
        self._clicks = {move: self.own_clicks(move) or self._named(move) for move in moves}

    def _named(self, move: Move) -> tuple[str, ...]:
        """The people and the places that a move names, in its order."""
        words, targets = list(move.args), []
        grid = self.player.layout.grid
        while words:
            word = words.pop(0)
            if words and any(self.player.named(word, words[0])):
                targets.append(f"person:{word}@{words.pop(0)}")
            elif word in grid.spaces or word in self.player.layout.entrances:
                targets.append(word)
        return tuple(targets)

    def _open(self, *more: str) -> list[Move]:
        """The moves that the clicks so far, and these, could still mean."""
        clicked = (*self._clicked, *more)
        return [move for move, clicks in self._clicks.items() if clicks[: len(clicked)] == clicked]

    def _next(self) -> dict[str, list[Move]]:
        depth = len(self._clicked)
        targets = (self._clicks[move][depth] for move in self._open() if self._clicks[move][depth:])
        return {target: self._open(target) for target in targets}

    def marks(self) -> Marks:
        lit, routes = {}, []
        for target, moves in self._next().items():
            is_last = self._clicks[moves[0]] == (*self._clicked, target) and len(moves) == 1
            route = route_of(self.state, moves[0]) if is_last and self.board.previews else None
            lit[target] = f"{route.time} Time" if route else ""
            routes += [route.path] if route else []
        return Marks(live=True, lit=lit, picked=self._clicked, routes=routes if len(routes) <= _MOST_BUTTONS else ())

    def click(self, target: str) -> None:
        lit, place = self._next(), place_in(target)
        if self._clicked[-1:] == (target,) and place not in lit:
            self._clicked = self._clicked[:-1]
        elif (meant := target if target in lit else place) in lit:
            self._clicked += (meant,)
            # A walk that is the only one left is still shown first, with its Time.
            if len(lit[meant]) == 1 and not (self._next() and route_of(self.state, lit[meant][0])):
                self.board.play(lit[meant][0])
        elif any(clicks[: len(self._clicked)] == (*self._clicked[:-1], target) for clicks in self._clicks.values()):
            self._clicked = (*self._clicked[:-1], target)
        elif place and (model := next((word for word in lit if word in lit[word][0]), None)):
            self.board.play(self._aimed_at(lit[model][0], model, place))
        else:
            super().click(target)

    def _aimed_at(self, move: Move, model: str, place: str) -> Move:
        """A legal move with another place for one of its own, so that the engine can say why not."""
        last = len(move) - 1 - move[::-1].index(model)
        return Move((*move[:last], place, *move[last + 1 :]))

    def advice(self) -> h.Node:
        lit, told = self._next(), (look.advice(move) for look in self.looks for move in self._open()[:1])
        if any(target.startswith("person:") for target in lit):
            return next(filter(None, told), "Click a lit person.")
        return next(filter(None, told), "Click what is lit, or choose above." if lit else "Choose above.")

    def controls(self) -> h.Node:
        moves, is_begun = self._open(), bool(self._only or self._clicked)
        choice: h.Node = [self.button(move, primary=len(moves) == 1) for move in moves]
        if len(moves) > _MOST_BUTTONS or (moves[1:] and sum(len(self.label(move)) for move in moves) > _MOST_LETTERS):
            options = kit.options({move: self.label(move) for move in moves}, None)
            choice = h.form(".row.cl-choice", on_submit(self._chosen), data_key=f"choice {hash(tuple(moves))}")[
                h.select(name="move", aria_label="Your choice")[options], kit.submit_button("Play")
            ]
        return [choice, kit.button("Cancel", self.board.reset) if is_begun else self.done_button()]

    def _chosen(self, fields: dict[str, str]) -> None:
        self.board.play(fields["move"])

    def panel(self) -> h.Node:
        if self._within:
            return self._within.panel()
        told = (look.explanations.get(type(self.state.step)) for look in self.looks)
        if rules := next(filter(None, told), None):
            return pictures.section("offer", "What it is for", None, map(self.rule_text, rules))
        return pictures.section("offer", "The rule", None, self.rule_text(self.state.prompt().rule))
