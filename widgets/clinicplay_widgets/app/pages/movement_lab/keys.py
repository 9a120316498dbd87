"""All of a position that isn't on the floors: the table, the tracks, and what the expansions add."""

import htpy as h

from clinicplay.clinic.expansions import EXPANSIONS
from clinicplay.clinic.model.grid import BOARDS
from clinicplay.clinic.positions import edits
from clinicplay.clinic.positions.position import Position
from clinicplay_widgets.app.pages.movement_lab.bench import Bench
from clinicplay_widgets.components.position_keys import KeyFields
from clinicplay_widgets.runtime import kit, on_change, on_input

_MOST = 9999


class Keys:
    def __init__(self, bench: Bench) -> None:
        self._bench, self._fields = bench, KeyFields(self._set, is_sketch=False)

    def render(self, position: Position) -> h.Element:
        file, player = position.file, position.player
        return h.section(".panel.stack.keys")[
            h.h2["The rest of the position"],
            h.div(".row")[
                kit.select("Board", {b: b.replace("x", " × ") for b in BOARDS}, file.board, on_change(self._reboard)),
                self._number("Players", "players", file.players, 1, 4),
                self._number("Round", "round", file.round, 1, position.rules.rounds),
                self._number("Money", "money", player.money, 0, _MOST),
                self._number("Time", "time", file.time, 0, _MOST),
                self._number("Popularity", "popularity", file.popularity, -_MOST, _MOST),
            ],
            kit.checkbox(
                "Mid-Move: people may stand where they can’t stay", file.mid_move, on_change(self._set, "mid_move")
            ),
            h.fieldset[
                h.legend["Expansions"],
                h.div(".grid.ticks")[
                    (
                        kit.checkbox(expansion.title, name in file.expansions, on_change(self._play_with, name))
                        for name, expansion in EXPANSIONS.items()
                    )
                ],
            ],
            h.div(".grid.pieces")[self._fields.render(position.state, player)],
        ]

    def _number(self, label: str, key: str, value: int, least: int, most: int) -> h.Element:
        return kit.number_field(label, value, on_input(self._set_number, label, key, least, most), min=least, max=most)

    def _set(self, key: str, value: object) -> None:
        self._bench.change(edits.with_keys(self._bench.position(), **{key: value}), field=key)

    def _set_number(self, label: str, key: str, least: int, most: int, text: str) -> None:
        self._set(key, kit.whole_number(text, label, least, most))

    def _reboard(self, board: str) -> None:
        self._bench.change(edits.on_board(self._bench.position(), board))

    def _play_with(self, name: str, is_played: bool) -> None:
        self._bench.change(edits.with_expansion(self._bench.position(), name, is_played))
