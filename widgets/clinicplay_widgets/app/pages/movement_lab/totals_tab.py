"""The position as it stands: its rooms, its bill and its score."""

from collections.abc import Sequence

import htpy as h

from clinicplay.clinic.model.people import Line
from clinicplay.clinic.model.tiles import TREATMENT_ROOM, tile_title
from clinicplay.clinic.positions.position import Position
from clinicplay.clinic.rules.expenses import bill, total
from clinicplay.clinic.rules.scoring import score_lines
from clinicplay.core.words import capitalised, counted
from clinicplay.pictures.clinic.marks import Marks
from clinicplay_widgets.app.pages.movement_lab.tab import Tab, floors
from clinicplay_widgets.components.counters import signed
from clinicplay_widgets.runtime import kit


class TotalsTab(Tab):
    title = "Totals"

    def render(self, position: Position) -> h.Node:
        state, player, totals = position.state, position.player, position.totals()
        tiles, costs = player.layout.tiles, bill(state, player)
        rooms = [
            h.li[
                h.span[f"{room}: {service.title()} {tile_title(tiles[room])}"],
                kit.citation("BUILD-10" if tiles[room] == TREATMENT_ROOM else "BUILD-11"),
            ]
            for room, service in totals.working_rooms.items()
        ]
        score = [Line("SCORE-7", "Popularity so far", player.popularity), *score_lines(state, player)]
        return h.div(".with-side.lab-grid")[
            floors(state, Marks(), "The clinic as it stands, with nobody moved or treated."),
            h.div(".stack.side")[
                kit.panel(
                    "Rooms that work",
                    h.ul(".lines")[rooms],
                    h.p(".sum")[f"{counted(len(rooms), 'working room')}, {counted(totals.buildings, 'building')}"],
                ),
                kit.panel("Expenses", _lines(costs, "$"), h.p(".sum")[f"${total(costs)} in all"]),
                kit.panel(
                    "If the game ended now",
                    _lines(score, ""),
                    h.p(".sum")[f"Final score {signed(totals.final_score).removeprefix('+')}"],
                ),
            ],
        ]


def _lines(lines: Sequence[Line], unit: str) -> h.Element:
    def amount(line: Line) -> str:
        return signed(line.amount, unit).removeprefix("+" if unit else "")

    return h.ul(".lines")[
        (
            h.li[h.span[capitalised(line.what), " ", kit.citation(line.rule, line.mark)], h.b[amount(line)]]
            for line in lines
        )
    ]
