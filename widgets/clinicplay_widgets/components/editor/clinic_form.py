"""The fields of a table of Clinic: who plays, the moment, the tracks and the expansions."""

from collections.abc import Callable
from typing import cast

import htpy as h

from clinicplay.clinic.expansions import EXPANSIONS
from clinicplay.clinic.model.grid import BOARDS
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.tiles import HUB, SPECIAL
from clinicplay.clinic.positions import edits
from clinicplay.clinic.positions.position import Position
from clinicplay.clinic.rules.choose import ACTION_TITLES
from clinicplay.clinic.rules.solo import GOALS
from clinicplay.clinic.settings.complete import ClinicRules
from clinicplay.clinic.tables import entering
from clinicplay.clinic.tables.file import MOST_PLAYERS
from clinicplay.clinic.tables.moments import PHASES
from clinicplay.core.seats import LONGEST_NAME, player_name, seat_title
from clinicplay.core.words import capitalised
from clinicplay_widgets.components.editor.table_editor import TableEditor, changed
from clinicplay_widgets.runtime import kit, on_change, on_input

_MOST = 9999
_TRACKS = {"money": "Money", "time": "Time", "popularity": "Popularity", "income": "Income left"}


class ClinicForm:
    def __init__(self, editor: TableEditor, board: Callable[[], ClinicState]) -> None:
        self._editor, self._table, self._board = editor, editor.table, board

    @property
    def _rules(self) -> ClinicRules:
        return cast(ClinicRules, self._board().rules)

    def names(self) -> dict[str, str]:
        content = self._table.content
        return {seat: name for seat in self._seats() if (name := entering.entry_of(content, seat).get("name"))}

    def _seats(self) -> list[str]:
        return entering.seats_of(self._table.content)

    def render(self) -> h.Node:
        content, rules, seats = self._table.content, self._rules, self._seats()
        phase = content.get("phase", "actions")
        moments = {str(n): f"Action {n}" for n in range(1, rules.actions_per_round + 1)}
        moments |= {each.lower(): each for each in PHASES[1:]}
        deciders = {"": "Whoever is first"} | {seat: seat_title(seat, self.names()) for seat in seats}
        counts = {count: str(count) for count in range(1, MOST_PLAYERS + 1)}
        rounds = {number: str(number) for number in range(1, rules.rounds + 1)}
        goals = {"": "None"} | {name: capitalised(goal.task(rules)) for name, goal in GOALS.items()}
        moment = content.get("action", 1) if phase == "actions" else phase
        return h.section(".panel.stack")[
            h.div(".row.moment")[
                kit.select("Players", counts, len(seats), on_change(self._seat)),
                kit.select("Round", rounds, content.get("round", 1), on_change(self._set_round)),
                kit.select("About to begin", moments, moment, on_change(self._set_moment)),
                kit.select("To decide", deciders, content.get("to_move", ""), on_change(self._set_decider))
                if seats[1:]
                else kit.select("Goal", goals, content.get("goal", ""), on_change(self._choose, "goal")),
            ],
            h.div(".entries")[(self._player(seat, phase) for seat in seats)],
            h.p(".muted.small")[
                "Enter each clinic under its player’s tab. A rival whom you leave empty has the ready-made start."
            ],
            h.details(data_key="expansions")[
                h.summary[f"Expansions ({len(content.get('expansions', []))})"],
                h.div(".grid.ticks")[
                    (
                        kit.checkbox(each.title, name in content.get("expansions", []), on_change(self._tick, name))
                        for name, each in EXPANSIONS.items()
                    )
                ],
            ],
        ]

    def _player(self, seat: str, phase: str) -> h.Node:
        content, who = self._table.content, seat_title(seat)
        entry, order = entering.entry_of(content, seat), content.get("turn_order") or self._seats()
        taken = entry.get("actions", [])
        actions = {"": "Any"} | dict(ACTION_TITLES)
        turns = dict(enumerate(("1st", "2nd", "3rd", "4th")[: len(order)]))
        return h.div(".entry", style=f"--seat:var(--{seat})", role="group", aria_label=who)[
            kit.text_field(
                "Name",
                entry.get("name", ""),
                on_input(self._name, seat),
                maxlength=LONGEST_NAME,
                placeholder=who,
                aria_label=f"Name of {who}",
            ),
            (self.track(seat, key) for key in _TRACKS if key != "income" or phase == "popularity"),
            len(order) > 1
            and kit.select("Goes", turns, order.index(seat), on_change(self._go, seat), aria_label=f"Turn of {who}"),
            (
                kit.select(
                    f"Action {index + 1} was",
                    actions,
                    taken[index] if index < len(taken) else "",
                    on_change(self._act, seat, index),
                    aria_label=f"Action {index + 1} of {who}",
                )
                for index in range(content.get("action", 1) - 1 if phase == "actions" else 0)
            ),
        ]

    def track(self, seat: str, key: str, label: str = "") -> h.Node:
        return kit.number_field(
            label or _TRACKS[key],
            entering.entry_of(self._table.content, seat).get(key, ""),
            on_input(self._set_track, seat, key),
            placeholder=str(self._rules.starting_money if key == "money" else 0),
            inputmode=None if key == "popularity" else "numeric",
            aria_label=f"{label or _TRACKS[key]} of {seat_title(seat)}",
        )

    def more_of(self, seat: str, clinic: Position, keep: Callable[[Position], None]) -> h.Node:
        """What is seldom changed about one player."""
        content = self._table.content
        bought, boards = entering.entry_of(content, seat).get("bought", []), {b: b.replace("x", " × ") for b in BOARDS}

        def reboard(board: str) -> None:
            keep(edits.on_board(clinic, board))

        return h.div(".row")[
            kit.select("Board", boards, clinic.file.board, on_change(reboard)),
            (
                kit.checkbox(f"Has bought a {kind} in this round", kind in bought, on_change(self._buy, seat, kind))
                for kind in (HUB, SPECIAL)
                if content.get("action", 1) > 1
            ),
        ]

    def _set(self, seat: str, field: str = "", **keys: object) -> None:
        self._table.change(entering.with_entry(self._table.content, seat, **keys), field=field)

    def _name(self, seat: str, text: str) -> None:
        self._set(seat, f"{seat} name", name=player_name(text) or None)

    def _set_track(self, seat: str, key: str, text: str) -> None:
        least = -_MOST * (key == "popularity")
        number = kit.whole_number(text, _TRACKS[key], least, _MOST) if text.strip() else None
        self._set(seat, f"{seat} {key}", **{key: number})

    def _buy(self, seat: str, kind: str, has_bought: bool) -> None:
        others = [each for each in entering.entry_of(self._table.content, seat).get("bought", []) if each != kind]
        self._set(seat, bought=others + [kind] * has_bought)

    def _act(self, seat: str, index: int, action: str) -> None:
        """A table knows all of a player's actions or none, so the others are filled with those not yet named."""
        content = self._table.content
        taken = (
            entering.entry_of(content, seat).get("actions") or [each for each in ACTION_TITLES if each != action] * 9
        )
        taken = [*taken[:index], action, *taken[index + 1 :]][: content["action"] - 1]
        self._set(seat, actions=taken if action else None)

    def _go(self, seat: str, turn: str) -> None:
        order = [other for other in self._table.content.get("turn_order") or self._seats() if other != seat]
        order.insert(int(turn), seat)
        self._table.change(changed(self._table.content, "turn_order", order))

    def _seat(self, players: str) -> None:
        before = self._table.content
        content = entering.with_players(before, int(players))
        board = cast(ClinicState, self._table.now.game(entering.without_clinics(content | {"queues": {}})).state)
        queues = {service: queue for service, queue in content.get("queues", {}).items() if service in board.queues}
        self._table.change(content | {"queues": queues})
        if any(before["player"][int(players) :]) or "university" in before:
            self._editor.app.notify("What no longer fits the table has been taken off it. Undo brings it back.")

    def _choose(self, key: str, value: object) -> None:
        self._table.change(changed(self._table.content, key, value or None))

    def _set_round(self, number: str) -> None:
        self._choose("round", int(number))

    def _set_decider(self, seat: str) -> None:
        content = changed(changed(self._table.content, "begun", None), "to_move", seat or None)
        self._table.change(entering.with_entry(content, seat, choice=None) if seat else content)

    def _set_moment(self, moment: str) -> None:
        phase, action = ("actions", int(moment)) if moment.isdecimal() else (moment, None)
        self._table.change(entering.at_moment(self._table.content, phase, action))

    def _tick(self, name: str, is_played: bool) -> None:
        self._table.change(entering.with_expansion(self._table.content, name, is_played, self._rules))
