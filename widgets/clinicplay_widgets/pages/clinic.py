"""The table of Clinic."""

from functools import partial
from typing import Any

import htpy as h

from clinicplay.clinic.expansions import EXPANSIONS, expansion_names
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.positions.file import position_of
from clinicplay.core.game import Game
from clinicplay.core.seats import seat_title
from clinicplay.core.words import counted
from clinicplay.pictures.clinic import STYLESHEET, ledger, pieces, solid
from clinicplay_widgets.components.clinic_table import ClinicBoard
from clinicplay_widgets.components.clinic_table.accounts import ledger_table
from clinicplay_widgets.components.table import TablePage
from clinicplay_widgets.components.table.new_game import Draft
from clinicplay_widgets.shell import Shell, figure, kit, on_change
from clinicplay_widgets.shell.painting import stylesheet

_BOARDS = {"4x3": "4 × 3, the usual", "3x3": "3 × 3, tighter"}
_EXPANSIONS = {
    "little-blue-pills": (pieces.piece("lively-elder"), "Lively Elders want a nurse, an orderly and a blue capsule."),
    "clinic-addict": (pieces.piece("addict"), "You are a patient too, and can’t win uncured."),
    "disgruntled-patients": (pieces.piece("disgruntled-patient"), "Haste saves staff, and brings complaints."),
    "nursing-assistant": (pieces.piece("nursing-assistant"), "A second pair of hands for every nurse."),
    "medical-capsules": (pieces.capsule("orange"), "A nurse treats without a doctor. Partly reconstructed."),
    "physiotherapist": (pieces.piece("physiotherapist"), "A massage pays before the cure."),
}
_CLOSER_LOOKS = {"3d": "In 3D", "graph": "As a graph", "ledger": "Ledgers"}


class ClinicPage(TablePage):
    game_name = "clinic"
    board_class = ClinicBoard
    usual_bots = ("greedy",)

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self._look = self._looked_at = self._ledger_round = ""

    def setup_fields(self, draft: Draft) -> h.Node:
        if draft["has position"]:
            return h.p["A position is played on solo, with its own board and expansions."]
        options = self.options(draft)
        counts = {count: counted(count, "player") for count in range(1, 5)}
        return [
            stylesheet(STYLESHEET),
            h.div(".row")[
                kit.select("Players", counts, options["players"], name="players"),
                kit.select("Board", _BOARDS, options["board"], name="board"),
            ],
            h.fieldset[
                h.legend["Expansions from the 6th Extension"],
                h.div(".grid.expansions")[
                    (
                        kit.checkbox(
                            [icon, h.b[EXPANSIONS[name].title], h.small[about]],
                            name in options["expansions"],
                            name=name,
                        )
                        for name, (icon, about) in _EXPANSIONS.items()
                    )
                ],
            ],
        ]

    def options(self, draft: Draft) -> dict[str, Any]:
        if draft["has position"]:
            return {}
        linked = expansion_names(name for name in draft.get("expansions", "").split(",") if name.strip())
        return {
            "players": kit.whole_number(draft.get("players", 2), "The number of players", 1, 4),
            "board": draft.get("board", "4x3"),
            "expansions": tuple(name for name in EXPANSIONS if draft.get(name, name in linked)),
        }

    def actions(self, game: Game) -> h.Node:
        about = "Open this clinic, as it stands, in the Movement lab"
        return kit.button("Movement lab", self._open_in_lab, title=about)

    def _open_in_lab(self) -> None:
        self.app.hand_over("movement-lab", position=position_of(self._board.state, self._board.seat).text())

    @property
    def _board(self) -> ClinicBoard:
        assert self.sitting and isinstance(self.sitting.board, ClinicBoard)
        return self.sitting.board

    def below(self, game: Game, seat: str | None) -> h.Node:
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
            "clinic in 3D", make, key=key, label="The clinic in three dimensions. Drag to turn it.", height=440
        )

    def _ledgers(self, game: Game, seat: str) -> h.Node:
        view, state = game.view(), game.state
        assert isinstance(state, ClinicState)
        rounds = {str(e.round): f"Round {e.round}" for e in ledger.dated(view) if e.phase in ledger.LEDGER_PHASES}
        if not rounds:
            return h.p(".muted")["The first ledger begins with Patient Care."]
        shown = self._ledger_round if self._ledger_round in rounds else list(rounds)[-1]
        entries = ledger.entries(view, int(shown), seat)
        at_its_end = ledger.by_round(view, seat, "money", state.players[seat].money)[int(shown)]
        before = at_its_end - sum(entry.event.changes.get("money", 0) for entry in entries)
        return [kit.tabs(rounds, shown, self._open_ledger, "Rounds"), ledger_table(entries, before, game.names)]

    def _toggle(self, look: str) -> None:
        self._look = "" if look == self._look else look

    def _look_at(self, seat: str) -> None:
        self._looked_at = seat

    def _open_ledger(self, number: str) -> None:
        self._ledger_round = number
