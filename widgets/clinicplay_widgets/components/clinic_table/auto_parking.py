"""The cars that the table parks and removes for a player, unless they would rather do it."""

from __future__ import annotations

from typing import TYPE_CHECKING

import htpy as h

from clinicplay.clinic.rules.parking import CAR_VERBS, car_place_title
from clinicplay.core.moves import DONE, Move
from clinicplay.core.words import listed
from clinicplay_widgets.runtime import kit, on_change

if TYPE_CHECKING:
    from clinicplay_widgets.components.clinic_table.board import ClinicBoard

_BY_HAND = "clinic cars by hand"


class AutoParking:
    def __init__(self, board: ClinicBoard) -> None:
        self._board = board

    @property
    def is_on(self) -> bool:
        return not self._board.app.storage.get(_BY_HAND)

    def _recent(self) -> list[Move]:
        """The cars that came or went with this player's last choice."""
        moves, node = list[Move](), self._board.now
        while node.parent and node.move:
            if node.seat == self._board.seat and node.move != DONE:
                if node.move.verb not in CAR_VERBS:
                    break
                moves.insert(0, node.move)
            node = node.parent
        return moves

    def just_parked(self) -> set[str]:
        return {f"car:{move[1]}" for move in self._recent() if move.verb == "park"}

    def note(self) -> h.Node:
        player, moves = self._board.state.players[self._board.seat], self._recent()
        news = [
            f"{wording} {listed(places)}. "
            for verb, wording in (("park", "Car parked on"), ("remove-car", "Car removed from"))
            if (places := [car_place_title(player, move[1]) for move in moves if move.verb == verb])
        ]
        return h.div(".cl-cars")[
            kit.checkbox("Park and remove cars for me", self.is_on, on_change(self._set)),
            bool(news) and self.is_on and h.span(".muted")[news, "To choose otherwise, untick this and Undo."],
        ]

    def _set(self, is_on: bool) -> None:
        self._board.app.storage.set(_BY_HAND, not is_on)
        if self._board.moves:
            self._board.reset()
