"""The table of Clinic."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import htpy as h

from clinicplay.clinic.expansions import BOXES, BUILT_IN, EXPANSIONS, expansion_names
from clinicplay.clinic.model.expansion import Expansion
from clinicplay.clinic.model.grid import BOARDS
from clinicplay.clinic.positions.taken import file_taken
from clinicplay.clinic.rules.solo import GOALS
from clinicplay.clinic.settings.base import BaseRules
from clinicplay.core.tables import Content
from clinicplay.core.words import capitalised, counted
from clinicplay.pictures.clinic import STYLESHEET
from clinicplay.pictures.clinic.looks import look_of
from clinicplay.public.game import Game
from clinicplay_widgets.app.new_game import Draft
from clinicplay_widgets.app.table_page import TablePage
from clinicplay_widgets.components.clinic_table import ClinicBoard
from clinicplay_widgets.runtime import kit
from clinicplay_widgets.runtime.painting import stylesheet

if TYPE_CHECKING:
    from clinicplay_widgets.components.editor.entered import EnteredTable
    from clinicplay_widgets.components.editor.table_editor import TableEditor

_BOARDS = {"4x3": "4 × 3, the usual", "3x3": "3 × 3, harder"}


def _boxes() -> dict[str, Sequence[Expansion]]:
    others = [expansion for expansion in EXPANSIONS.values() if expansion not in BUILT_IN]
    return {f"{box} expansions": expansions for box, expansions in BOXES.items()} | {"Other expansions": others}


class ClinicPage(TablePage):
    game_name = "clinic"

    def setup_fields(self, draft: Draft) -> h.Node:
        if draft["has position"]:
            return h.p["A position is played on solo, with its own board and expansions."]
        options = self.options(draft)
        players, boards = options["players"], options["board"]
        counts = {count: counted(count, "player") for count in range(1, 5)}
        sides = [boards] * players if isinstance(boards, str) else boards
        return [
            stylesheet(STYLESHEET),
            h.div(".row.seating")[
                kit.select("Players", counts, players, name="players"),
                (
                    kit.select(
                        f"Board of Player {number}" if players > 1 else "Board", _BOARDS, side, name=f"board p{number}"
                    )
                    for number, side in enumerate(sides, start=1)
                ),
            ],
            players == 1 and self._goal_field(options["goal"]),
            (self._box(title, expansions, options["expansions"]) for title, expansions in _boxes().items()),
        ]

    def _goal_field(self, chosen: str | None) -> h.Node:
        rules = self.app.rules.of(self.game_name)
        assert isinstance(rules, BaseRules)
        goals = {"": "No goal, and so no title"} | {name: capitalised(goal.task(rules)) for name, goal in GOALS.items()}
        return h.div(".row.seating")[
            kit.select(
                ["Your goal, to be met when the game ends ", kit.citation("SCORE-8")], goals, chosen or "", name="goal"
            )
        ]

    def _box(self, title: str, expansions: Sequence[Expansion], chosen: Sequence[str]) -> h.Node:
        boxes = (
            kit.checkbox(
                [look_of(each).icon(), h.b[each.title], h.small[each.summary]], each.name in chosen, name=each.name
            )
            for each in expansions
        )
        return bool(expansions) and h.fieldset[h.legend[title], h.div(".grid.expansions")[boxes]]

    def options(self, draft: Draft) -> dict[str, Any]:
        if draft["has position"]:
            return {}
        linked = expansion_names(name for name in draft.get("expansions", "").split(",") if name.strip())
        players = kit.whole_number(draft.get("players", 1 if draft.get("goal") else 2), "The number of players", 1, 4)
        usual = draft.get("board", "4x3").split(",")
        sides = tuple(draft.get(f"board p{seat + 1}", usual[min(seat, len(usual) - 1)]) for seat in range(players))
        return {
            "players": players,
            "board": sides if len(set(sides)) > 1 else sides[0],
            "goal": (draft.get("goal") or None) if players == 1 else None,
            "expansions": tuple(name for name in EXPANSIONS if draft.get(name, name in linked)),
        }

    def table_keys(self, options: dict[str, Any]) -> Content:
        boards = [options["board"]] * options["players"] if isinstance(options["board"], str) else options["board"]
        players = [{} if board == BOARDS[0] else {"board": board} for board in boards]
        goal = {"goal": options["goal"]} if options["goal"] else {}
        return {"expansions": list(options["expansions"]), "player": players} | goal

    def table_editor(self, table: "EnteredTable") -> "TableEditor":
        # It brings the planner with it.
        from clinicplay_widgets.components.editor.clinic_editor import ClinicTableEditor

        return ClinicTableEditor(self.app, table)

    def actions(self, game: Game) -> h.Node:
        about = "Open this clinic, as it stands, in the Movement lab"
        return kit.button("Movement lab", self._open_in_lab, title=about)

    def _open_in_lab(self) -> None:
        self.app.hand_over("movement-lab", position=file_taken(self._board.state, self._board.seat).text())

    @property
    def _board(self) -> ClinicBoard:
        assert self.controller and isinstance(self.controller.board, ClinicBoard)
        return self.controller.board
