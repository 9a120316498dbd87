"""The table of Clinic."""

from typing import Any

import htpy as h

from clinicplay.clinic.expansions import EXPANSIONS, expansion_names
from clinicplay.clinic.positions.file import position_of
from clinicplay.core.game import Game
from clinicplay.core.words import counted
from clinicplay.pictures.clinic import STYLESHEET, pieces
from clinicplay_widgets.components.clinic_table import ClinicBoard
from clinicplay_widgets.components.table.new_game import Draft
from clinicplay_widgets.components.table.page import TablePage
from clinicplay_widgets.shell import kit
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


class ClinicPage(TablePage):
    game_name = "clinic"
    usual_bots = ("greedy",)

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
