"""The editor of a whole table of Clinic: its moment and tracks, each clinic, and the main board."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar, cast

import htpy as h

from clinicplay.clinic.model.grid import SERVICES
from clinicplay.clinic.model.people import Line
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.tiles import HUB_OF
from clinicplay.clinic.positions import edits
from clinicplay.clinic.positions.position import Position
from clinicplay.clinic.settings.complete import ClinicRules
from clinicplay.clinic.tables import entering
from clinicplay.clinic.tables.purchases import paid_for
from clinicplay.core.errors import BadInput
from clinicplay.core.seats import seat_title
from clinicplay.core.tables import Content, TableFault
from clinicplay.core.words import capitalised, listed, with_minus
from clinicplay_widgets.components.editor.bills import Bills
from clinicplay_widgets.components.editor.clinic_form import ClinicForm
from clinicplay_widgets.components.editor.entered import EnteredTable
from clinicplay_widgets.components.editor.main_board import MainBoard
from clinicplay_widgets.components.editor.missing import missing_staff
from clinicplay_widgets.components.editor.places import PlaceEditor
from clinicplay_widgets.components.editor.table_editor import TableEditor
from clinicplay_widgets.components.position_keys import KeyFields
from clinicplay_widgets.runtime import Screen, kit, on_change

Made = TypeVar("Made")
_OF_THE_BOARD = ("university", "queues", "for_hire", "for_sale", "sold", "specials")
_SHORT_STACK = re.compile(r'(?P<reason>.*?)\. If your box has more.*for_sale = \{ "(?P<tile>.+)" = 0 \}\.')


class ClinicTableEditor(TableEditor):
    def __init__(self, app: Screen, table: EnteredTable) -> None:
        super().__init__(app, table)
        self._form, self._main_board = ClinicForm(self, self.board), MainBoard(self, self.board)
        self._bills = Bills(self, self._form)
        self._places = PlaceEditor(self.clinic, self._change)
        self._keys = KeyFields(self._set_key, is_sketch=False)
        self._made: dict[str, tuple[str, Any]] = {}
        self._paid = ""

    def _once(self, name: str, content: Content, make: Callable[[], Made]) -> Made:
        if self._made.get(name, ("",))[0] != (text := json.dumps(content)):
            self._made[name] = text, make()
        return cast(Made, self._made[name][1])

    def board(self) -> ClinicState:
        """The main board, with whatever hasn't been entered dealt."""
        bare = entering.without_clinics(self.table.content)
        return self._once("board", bare, lambda: cast(ClinicState, self.table.now.game(bare).state))

    def clinic(self) -> Position:
        content, rules = self.table.content, cast(ClinicRules, self.board().rules)
        return self._once(self.tab, content, partial(entering.clinic_of, content, self.tab, rules))

    def actions(self) -> h.Node:
        about = "The actions are over: do Business and Admin for every clinic"
        return kit.button("Business", self._bills.begin, runs=True, title=about, disabled=bool(self.table.now.business))

    def let_go(self) -> None:
        self._places.let_go()
        self._paid = ""

    def show(self, fault: TableFault) -> None:
        is_of_a_clinic = fault.seat and fault.key not in ("actions", "income")
        self.turn_to(str(fault.seat) if is_of_a_clinic else "board" if fault.key in _OF_THE_BOARD else "table")

    def turn_to(self, tab: str) -> None:
        self._places.close()
        self._paid = ""
        super().turn_to(tab)

    def render(self) -> h.Node:
        if self.table.now.business:
            return self._bills.render()
        content = self.table.content
        titles = {seat: seat_title(seat, self._form.names()) for seat in entering.seats_of(content)}
        titles = {"table": "Table", **titles, "board": "Main board"}
        self.tab = self.tab if self.tab in titles else "table"
        body = {"table": self._form.render, "board": self._main_board.render}.get(self.tab, self._clinic)
        return [kit.tabs(titles, self.tab, self.turn_to, "Parts of the table"), body()]

    def _clinic(self) -> h.Node:
        try:
            clinic = self.clinic()
        except BadInput as error:
            return kit.notice(f"This clinic can’t stand at the table as it now is, so Undo. {error}", "warning")
        player = clinic.player
        tracks = f"${player.money} · {player.time} Time · {with_minus(player.popularity)} Popularity"
        about = "Charge for what is built and hired, and take hires and patients from the main board"
        return [
            h.div(".row.spread.tracks")[
                h.p(role="status")[h.b[f"${player.money}. {self._paid}"] if self._paid else tracks],
                kit.checkbox("Pay", self.table.now.pays, on_change(self._pay), title=about),
            ],
            self._places.render(seat=self.tab, absent=[HUB_OF[s] for s in SERVICES if s not in self.board().services]),
        ]

    def below(self) -> h.Node:
        if self.table.now.business or self.tab == "table":
            return None
        if self.tab == "board":
            return self._main_board.stocks()
        with suppress(BadInput):
            clinic = self.clinic()
            fields = h.div(".grid.pieces")[self._keys.render(clinic.state, clinic.player)]
            more = h.section(".panel.stack.below")[self._form.more_of(self.tab, clinic, self._keep), fields]
            return [missing_staff(clinic, self._keep), more]
        return None

    def in_words(self, fault: TableFault) -> h.Node:
        if short := _SHORT_STACK.fullmatch(fault.reason):
            more = kit.button("Our box has more", self._sell_out, short["tile"], quiet=True)
            return [f"{short['reason']} ({fault.place}). ", kit.citation(fault.rule), more]
        return [fault.seat and f"{seat_title(fault.seat, self._form.names())}: ", super().in_words(fault)]

    def _sell_out(self, tile: str) -> None:
        self.set("for_sale", self.table.content.get("for_sale", {}) | {tile: 0})

    def _pay(self, pays: bool) -> None:
        self.table.change(pays=pays)

    def _keep(self, clinic: Position, field: str = "") -> None:
        self.table.change(entering.with_clinic(self.table.content, self.tab, clinic), field=field)

    def _set_key(self, key: str, value: object) -> None:
        self._keep(edits.with_keys(self.clinic(), **{key: value}), field=f"{self.tab} {key}")

    def _change(self, clinic: Position) -> None:
        content, self._paid = entering.with_clinic(self.table.content, self.tab, clinic), ""
        receipts = self.table.now.receipts
        if self.table.now.pays:
            before, after = self.clinic().player, clinic.player
            content, lines, receipts = paid_for(content, self.tab, self.board(), before, after, receipts)
            self._paid = f"{capitalised(listed(map(_said, lines)))}." if lines else ""
        self.table.change(content, receipts=receipts)


def _said(line: Line) -> str:
    if line.amount < 0:
        return f"got ${-line.amount} back for {line.what}"
    return f"paid ${line.amount} for {line.what}" if line.amount else f"took {line.what}"
