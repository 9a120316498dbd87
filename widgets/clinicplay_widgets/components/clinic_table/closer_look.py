"""The panel under the board that shows one clinic in 3D, as a graph, or by its ledgers."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import htpy as h

from clinicplay.clinic.model.state import ClinicState
from clinicplay.core.seats import seat_title
from clinicplay.pictures.clinic import flat, ledger, plots, solid
from clinicplay.public.game import Game
from clinicplay_widgets.components.clinic_table.accounts import ledger_table
from clinicplay_widgets.runtime import figure, kit, on_change

if TYPE_CHECKING:
    from clinicplay_widgets.components.clinic_table.board import ClinicBoard

_CLOSER_LOOKS = {"3d": "In 3D", "graph": "As a graph", "ledger": "Ledgers"}


class CloserLook:
    def __init__(self, board: ClinicBoard) -> None:
        self._board = board
        self._look = self._looked_at = self._ledger_round = ""

    def render(self, game: Game, seat: str | None) -> h.Node:
        seat = self._looked_at if self._looked_at in game.seats else seat or game.seats[0]
        seats = {other: seat_title(other, game.names) for other in game.seats}
        return h.section(".panel.stack")[
            h.div(".row")[
                h.h2(style="margin:0 auto 0 0")["A closer look"],
                bool(self._look)
                and len(seats) > 1
                and h.select(on_change(self._look_at), aria_label="Whose clinic")[kit.options(seats, seat)],
                h.div(".row")[
                    (
                        kit.button(title, self._toggle, look, pressed=look == self._look)
                        for look, title in _CLOSER_LOOKS.items()
                    )
                ],
            ],
            bool(self._look) and (self._ledgers if self._look == "ledger" else self._solid)(game, seat),
        ]

    def _solid(self, game: Game, seat: str) -> h.Node:
        assert isinstance(game.state, ClinicState)
        player, board = game.state.players[seat], self._board
        path = next(iter(board.gesture.marks().routes), ()) if board.seat == seat else ()
        make = partial(solid.clinic_3d if self._look == "3d" else solid.graph_plot, player, path)
        key = (self._look, player.snapshot(), path)
        return figure(
            "clinic in 3D",
            make,
            key=key,
            label="The clinic in three dimensions. Drag to turn it.",
            height=440,
            flat=partial(flat.board_plot, player, path),
        )

    def _ledgers(self, game: Game, seat: str) -> h.Node:
        view = game.view()
        rounds = {str(e.round): f"Round {e.round}" for e in ledger.dated(view) if e.phase in ledger.LEDGER_PHASES}
        if not rounds:
            return h.p(".muted")["The first ledger begins with Patient Care."]
        shown = self._ledger_round if self._ledger_round in rounds else list(rounds)[-1]
        entries = ledger.entries(view, int(shown), seat)
        at_its_end = plots.standings(game, "money")[seat][int(shown)]
        before = at_its_end - sum(entry.event.changes.get("money", 0) for entry in entries)
        return [kit.tabs(rounds, shown, self._open_ledger, "Rounds"), ledger_table(entries, before, game.names)]

    def _toggle(self, look: str) -> None:
        self._look = "" if look == self._look else look

    def _look_at(self, seat: str) -> None:
        self._looked_at = seat

    def _open_ledger(self, number: str) -> None:
        self._ledger_round = number
