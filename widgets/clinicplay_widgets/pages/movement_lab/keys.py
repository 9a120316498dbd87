"""All of a position that isn't on the floors: the table, the tracks, and what the expansions add."""

import re
from functools import partial

import htpy as h

from clinicplay.clinic.expansions import EXPANSIONS
from clinicplay.clinic.expansions.clinic_addict import ADDICT, CARRIED, UNBOUGHT, Addiction
from clinicplay.clinic.expansions.disgruntled_patients import Reserve
from clinicplay.clinic.expansions.little_blue_pills import Cabinet, Pills
from clinicplay.clinic.expansions.medical_capsules import Capsules
from clinicplay.clinic.model.grid import BOARDS
from clinicplay.clinic.positions import edits
from clinicplay.clinic.positions.position import Position
from clinicplay.clinic.settings.base import COLOURS
from clinicplay.core.errors import BadInput
from clinicplay.pictures.clinic import pieces
from clinicplay_widgets.components.counters import addiction_field, stepper
from clinicplay_widgets.pages.movement_lab.bench import Bench
from clinicplay_widgets.shell import kit, on_change

_MOST = 9999
_MOST_BLUE_CAPSULES = 4


class Keys:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench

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
                        kit.checkbox(plug.title, name in file.expansions, on_change(self._play_with, name))
                        for name, plug in EXPANSIONS.items()
                    )
                ],
            ],
            h.div(".grid.pieces")[self._pieces(position)],
        ]

    def _pieces(self, position: Position) -> list[h.Node]:
        state, player, fields = position.state, position.player, list[h.Node]()
        if Cabinet in player.parts:
            spaces = ", ".join(map(str, state.part(Pills).capsules))
            has_one = player.part(Cabinet).has_capsule
            fields.append(kit.checkbox("Holds a blue capsule", has_one, on_change(self._set, "blue_capsule")))
            fields.append(kit.text_field("Time spaces with a blue capsule", spaces, on_change(self._lay_capsules)))
        if player.every(ADDICT):
            cubes, capsule, _ = player.part(Addiction)
            places = {UNBOUGHT: "Not bought", CARRIED: "Fetched"} | {hub: f"On {hub}" for hub in player.layout.hubs}
            fields.append(addiction_field([COLOURS[cube - 1] for cube in cubes], self._restack))
            fields.append(kit.select("The pink capsule", places, capsule, on_change(self._set, "pink_capsule")))
        if Reserve in state.parts:
            left = state.part(Reserve).figures
            fields.append(self._number("Disgruntled Patients in the reserve", "disgruntled_reserve", left, 0, 99))
        for colour in COLOURS if Capsules in player.parts else ():
            label, held = f"{colour.title()} capsules", player.part(Capsules).colours.count(colour)
            fields.append(stepper(label, held, self._hold, colour, most=20, shown=[pieces.capsule(colour), label]))
        return fields

    def _number(self, label: str, key: str, value: int, least: int, most: int) -> h.Element:
        return kit.number_field(label, value, on_change(self._set_number, label, key, least, most), min=least, max=most)

    def _set(self, key: str, value: object) -> None:
        self._bench.change(edits.with_keys(self._bench.position(), **{key: value}))

    def _set_number(self, label: str, key: str, least: int, most: int, text: str) -> None:
        self._set(key, kit.whole_number(text, label, least, most))

    def _reboard(self, board: str) -> None:
        self._bench.change(edits.on_board(self._bench.position(), board))

    def _restack(self, cubes: list[str]) -> None:
        self._set("addiction", cubes)

    def _lay_capsules(self, text: str) -> None:
        space = partial(kit.whole_number, what="Each Time space", least=1, most=_MOST)
        spaces = [space(word) for word in re.findall(r"[^\s,;]+", text)]
        if len(spaces) > _MOST_BLUE_CAPSULES:
            raise BadInput(f"There are {_MOST_BLUE_CAPSULES} blue capsules at most.")
        self._set("time_capsules", spaces)

    def _hold(self, colour: str, by: int) -> None:
        held = self._bench.position().player.part(Capsules).colours
        self._set("capsules", [other for other in held if other != colour] + [colour] * (held.count(colour) + by))

    def _play_with(self, name: str, is_played: bool) -> None:
        self._bench.change(edits.with_expansion(self._bench.position(), name, is_played))
