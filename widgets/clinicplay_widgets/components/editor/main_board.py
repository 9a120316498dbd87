"""The main board of a table of Clinic: tap a queue or a slot of the university, and choose who is there."""

import re
from collections.abc import Callable, Iterable

import htpy as h

from clinicplay.clinic.expansions.declarations import position_keys_of
from clinicplay.clinic.model.people import figures_by_name
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.tiles import HUB, MODULE_KIND, SPECIAL, SPECIALS, tile_title
from clinicplay.clinic.tables import entering
from clinicplay.clinic.tables.main_board import EMPTY, box_of, spoken
from clinicplay.clinic.tables.stocks import stocks_in
from clinicplay.core.tables import Content
from clinicplay.core.words import capitalised, slug
from clinicplay.pictures.clinic import pieces, tiles
from clinicplay_widgets.components.counters import piece_button, stepper
from clinicplay_widgets.components.editor.sheet import beside, removal, sheet, spot
from clinicplay_widgets.components.editor.table_editor import TableEditor, changed, plainly
from clinicplay_widgets.runtime import kit, on_change


class MainBoard:
    def __init__(self, editor: TableEditor, board: Callable[[], ClinicState]) -> None:
        self._editor, self._table, self._board = editor, editor.table, board
        self._place: str | int = ""
        """A queue's service, or a slot's index."""

    def render(self) -> h.Node:
        state = self._board()
        if self._place not in (*state.queues, *range(len(state.university))):
            self._place = ""
        prices = state.rules.university_prices(state.table_size)
        board = [
            h.h2["The Notepad ", h.small["The front of a queue is on the right."]],
            map(self._queue, state.queues),
            h.h2["The university"],
            h.div(".slots")[(self._slot(index, prices[index]) for index in range(len(state.university)))],
        ]
        return beside(board, self._sheet(state))

    def _queued(self, service: str) -> list[str] | None:
        queue: list[str] | None = self._table.content.get("queues", {}).get(service)
        return queue

    def _doctors(self) -> list[str]:
        slots = len(self._board().university)
        return [*self._table.content.get("university", []), *[EMPTY] * slots][:slots]

    def _queue(self, service: str) -> h.Node:
        queue = self._queued(service)
        shown = "Will be dealt" if queue is None else [pieces.piece(slug(each)) for each in queue[::-1]] or "Nobody"
        return self._spot([h.b[service.title()], h.span[shown]], service, f"{service.title()} queue", service)

    def _slot(self, index: int, price: int) -> h.Node:
        doctor = self._doctors()[index]
        unfilled = "Empty" if "university" in self._table.content else "Dealt"
        shown = h.span[unfilled if doctor == EMPTY else pieces.piece(slug(doctor))]
        return self._spot([shown, h.b[f"${price}"]], index, f"University slot {index + 1}")

    def _spot(self, content: h.Node, place: str | int, label: str, service: str = "") -> h.Node:
        tint = f"--tint:{tiles.SERVICE_COLOURS[service]}" if service else None
        return spot(content, label, self._open, place, is_open=place == self._place, style=tint)

    def _sheet(self, state: ClinicState) -> h.Node:
        box, place = box_of(state), self._place
        if isinstance(place, int):
            empty = kit.button("Empty", self._enrol, EMPTY, quiet=True)
            doctors = self._choices(box.doctor_bag, self._enrol)
            return sheet(h.b[f"Who is in slot {place + 1} of the university?"], action=empty, choices=doctors)
        if not place:
            hint = h.p["Whatever you don’t enter is dealt from the bags."]
            return sheet(h.b["Click a queue or a slot, and choose who is there."], choices=hint)
        queue = self._queued(place) or []
        added = [
            role for each in state.expansions for role in each.roles if role.is_patient and not role.one_to_a_clinic
        ]
        patients = [*box.patient_bag, *(role.name for role in added if role.service == place)]
        return sheet(
            h.b[f"{place.title()}: add its patients, from the front"],
            action=kit.button("Nobody", self._set_queue, (), quiet=True),
            there=[
                removal(pieces.piece(slug(each)), f"{capitalised(each)} {index + 1}", self._dismiss, index)
                for index, each in reversed(list(enumerate(queue)))
            ]
            or "Nobody is here yet.",
            choices=self._choices(dict.fromkeys(patients), self._join),
        )

    def _choices(self, names: Iterable[str], add: Callable[[str], None]) -> h.Node:
        titles = {name: capitalised(figures_by_name()[name].title) for name in names}
        return [piece_button(pieces.piece(n), title, title, add, spoken(n), repeat=True) for n, title in titles.items()]

    def stocks(self) -> h.Node:
        content, state = self._table.content, self._board()
        rationed = [tile for tile in state.stacks if MODULE_KIND.get(tile) in (HUB, SPECIAL)]
        of_players = {key for expansion in state.expansions for key in position_keys_of(expansion)}
        fields = {key: info for stock in stocks_in(state) for key, info in stock.model_fields.items()}
        return h.section(".panel.stack.below")[
            stepper("Nurses on offer", state.nurses, self._offer, most=box_of(state).nurses),
            content.get("action", 1) > 1 and self._ticks("Sold in this round", "sold", rationed),
            state.table_size == 1 and self._ticks("The specials of this solo game", "specials", SPECIALS),
            h.div(".row")[
                (
                    self._editor.number(_title(key), key, 0, 99, "Usual")
                    if key.endswith("_reserve")
                    else kit.text_field(
                        _title(key),
                        ", ".join(content.get(key, [])),
                        on_change(self._list, key),
                        hint="Colours, with commas",
                    )
                    for key in fields
                    if key not in of_players and key.endswith(("_reserve", "_display"))
                )
            ],
        ]

    def _ticks(self, title: str, key: str, stacks: Iterable[str]) -> h.Node:
        ticked = self._table.content.get(key, [])
        boxes = (
            kit.checkbox(
                capitalised(tile_title(tile)), spoken(tile) in ticked, on_change(self._tick, key, spoken(tile))
            )
            for tile in stacks
        )
        return h.fieldset[h.legend[title], h.div(".grid.ticks")[boxes]]

    def _open(self, place: str | int) -> None:
        self._place = place

    def _keep(self, content: Content) -> None:
        with plainly():
            self._table.now.game(entering.without_clinics(content))
        self._table.change(content)

    def _set_queue(self, queue: Iterable[str]) -> None:
        self._keep(entering.with_queue(self._table.content, str(self._place), list(queue)))

    def _join(self, patient: str) -> None:
        self._set_queue([*(self._queued(str(self._place)) or []), patient])

    def _dismiss(self, index: int) -> None:
        self._set_queue(each for at, each in enumerate(self._queued(str(self._place)) or []) if at != index)

    def _enrol(self, doctor: str) -> None:
        """The next slot opens by itself, so that a whole university is one tap a doctor."""
        doctors, index = self._doctors(), int(self._place)
        doctors[index] = doctor
        self._keep(entering.with_university(self._table.content, doctors))
        self._place = index + 1

    def _offer(self, by: int) -> None:
        content = self._table.content
        self._keep(content | {"for_hire": content.get("for_hire", {}) | {"nurse": max(0, self._board().nurses + by)}})

    def _tick(self, key: str, tile: str, is_ticked: bool) -> None:
        others = [each for each in self._table.content.get(key, []) if each != tile]
        self._keep(changed(self._table.content, key, others + [tile] * is_ticked or None))

    def _list(self, key: str, text: str) -> None:
        words = [word.strip() for word in re.split("[,;]", text) if word.strip()]
        self._table.change(changed(changed(self._table.content, "capsule_bag", None), key, words or None))


def _title(key: str) -> str:
    return capitalised(key.replace("_", " "))
