"""Who may hire the Physiotherapist? A calculator for the end of Admin at a real table."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, cast

import htpy as h
from pydantic import BaseModel, ConfigDict, Field

from clinicplay.clinic.expansions import EXPANSIONS
from clinicplay.clinic.expansions.physiotherapist import (
    GRAVE_CASES,
    LIGHT_CASES,
    Contender,
    PhysiotherapistRules,
    contender_of,
    entitlement,
    severity,
)
from clinicplay.clinic.model.people import figures_by_name
from clinicplay.clinic.settings.base import COLOURS
from clinicplay.core.errors import BadInput
from clinicplay.core.files import validated
from clinicplay.core.words import capitalised, listed
from clinicplay.pictures.clinic import pieces
from clinicplay_widgets.app.from_my_table import entered_clinic, players_of, state_of_table
from clinicplay_widgets.app.page import Page
from clinicplay_widgets.app.shell import Shell
from clinicplay_widgets.components import counters
from clinicplay_widgets.components.counters import piece_button, short_title, stepper
from clinicplay_widgets.runtime import kit, on_change, on_input

_KEY = "physiotherapist"
_MOST_PLAYERS, _MOST_ALIKE, _LONGEST_NAME = 4, 40, 24
# The patients of other boxes, in the colours that the rulebook gives them.
_CUBES = {
    "baby": ("#f9c6dc", "b"),
    "burn-victim": ("#b98a5e", "B"),
    "unclassified": ("#c4c4c4", "?"),
    "critical": ("#d9826a", "C"),
}


class _Board(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Annotated[str, Field(max_length=_LONGEST_NAME)]
    patients: dict[str, Annotated[int, Field(ge=0, le=_MOST_ALIKE)]] = {}
    popularity: Annotated[int, Field(ge=-9999, le=9999)] = 0
    has_one: bool = False


class _Table(BaseModel):
    boards: Annotated[list[_Board], Field(min_length=1, max_length=_MOST_PLAYERS)] = [
        _Board(name=f"Player {number}") for number in (1, 2)
    ]
    """In turn order."""
    away: Annotated[list[_Board], Field(max_length=_MOST_PLAYERS)] = []
    """Those whom a lower number of players has left out. The first is the next to come back."""
    other_boxes: bool = False


class PhysiotherapistPage(Page):
    follows = (_KEY,)

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.reread()

    def reread(self) -> None:
        try:
            self._table = validated(_Table, self.app.storage.get(_KEY, {}))
        except BadInput:
            self._table = _Table()
        self._before_clearing: _Table | None = None

    def render(self) -> h.Node:
        table, rules = self._table, cast(PhysiotherapistRules, self.app.rules.of("clinic"))
        contenders = [Contender(board.name, board.patients, board.popularity, board.has_one) for board in table.boards]
        right = entitlement(rules, contenders)
        name = right.contender.name
        verdict: h.Node = [h.b[f"{name} may hire"], f" for ${rules.physiotherapist_price}."]
        if not right.may_hire:
            verdict = [h.b["Nobody may hire."], f" {name} has the right, but already has one. ", kit.citation("PHY-22")]
        if self.app.has_refused_field:
            verdict = "First put right the field that is marked."
        return h.div(".stack.physiotherapist")[
            counters.stylesheets(),
            kit.heading(
                "Who may hire the Physiotherapist?",
                "At the end of Admin, in the new turn order, tap in every patient on each board, pre-admissions too.",
                kit.button("Bring them back", self._bring_back, self._before_clearing)
                if self._before_clearing
                else kit.button("Clear the patients", self._clear),
                entered_clinic(self.app) is not None and kit.button("Fill from my table", self._fill_from_my_table),
            ),
            h.div(".grid.setup")[
                stepper("Players", len(table.boards), self._seat, least=1, most=_MOST_PLAYERS),
                kit.checkbox("Patients of expansions and other boxes", table.other_boxes, on_change(self._widen)),
            ],
            h.div(".grid")[
                (self._board(index, rules, contender is right.contender) for index, contender in enumerate(contenders))
            ],
            bool(table.away)
            and h.p(".small.muted")[
                f"Not counted: {listed(board.name for board in table.away)}. Raise Players to bring their entries back."
            ],
            h.p(".small.muted")[
                "Severity: ",
                ([_weights(rules, sorts), " ", kit.citation(rule), " "] for rule, sorts in _groups().items()),
            ],
            h.p(".small.muted")[
                "Hiring is optional and needs a place for the car. If the player declines, the right doesn’t pass on. ",
                kit.citation("PHY-23"),
                " ",
                kit.citation("PHY-A1"),
            ],
            h.div(class_=["verdict", "notice", "success" if right.may_hire else "warning"], role="status")[
                h.p[verdict], h.small[f"Severity {right.severity}: {right.reason}. ", kit.citation(right.rule)]
            ],
        ]

    def _board(self, index: int, rules: PhysiotherapistRules, is_entitled: bool) -> h.Element:
        board = self._table.boards[index]
        every_sort = [sort for group in _groups().values() for sort in group]
        sorts = every_sort if self._table.other_boxes else COLOURS
        counts = {sort: board.patients[sort] for sort in every_sort if board.patients.get(sort)}
        weights = {sort: severity(rules, {sort: 1}) for sort in counts}

        def button(sort: str, caption: str, verb: str, by: int) -> h.Element:
            label = f"{verb} {_title(sort).lower()} patient: {board.name}"
            return piece_button(_icon(sort), caption, label, self._count, index, sort, by, repeat=True)

        sums = " + ".join(
            f"{count} × {weights[sort]}" if count > 1 else str(weights[sort]) for sort, count in counts.items()
        )
        return h.section(".panel.stack", data_entitled=is_entitled, aria_label=f"Turn {index + 1}")[
            h.div(".who")[
                h.b[("1st", "2nd", "3rd", "4th")[index]],
                h.input(
                    on_input(self._rename, index),
                    type="text",
                    value=board.name,
                    maxlength=_LONGEST_NAME,
                    aria_label=f"Name of player {index + 1} in turn order",
                ),
                index > 0 and kit.button("Earlier", self._advance, index, aria_label=f"Earlier turn: {board.name}"),
            ],
            h.div(".piece-buttons")[(button(sort, _title(sort), "Add", 1) for sort in sorts)],
            h.div(".piece-buttons.present")[
                [button(sort, "✕", "Remove", -1) for sort, count in counts.items() for _ in range(count)]
                or h.span(".muted")["No patients."]
            ],
            h.p[
                h.b[f"Severity {severity(rules, board.patients)}"],
                sum(counts.values()) > 1 and f" = {sums}",
                is_entitled and [" ", kit.badge("Has the right")],
            ],
            h.div(".row.spread")[
                kit.number_field(
                    "Popularity, for ties",
                    board.popularity,
                    on_input(self._score, index),
                    aria_label=f"Popularity, for ties: {board.name}",
                ),
                kit.checkbox(
                    "Already has one",
                    board.has_one,
                    on_change(self._set, index, "has_one"),
                    aria_label=f"Already has one: {board.name}",
                ),
            ],
        ]

    def _keep(self) -> None:
        self._before_clearing = None
        self.app.storage.set(_KEY, self._table.model_dump())

    def _set(self, index: int, key: str, value: Any) -> None:
        self._table.boards[index] = validated(_Board, self._table.boards[index].model_dump() | {key: value})
        self._keep()

    def _count(self, index: int, sort: str, by: int) -> None:
        patients = self._table.boards[index].patients
        self._set(index, "patients", patients | {sort: max(0, min(_MOST_ALIKE, patients.get(sort, 0) + by))})

    def _rename(self, index: int, name: str) -> None:
        self._set(index, "name", name.strip()[:_LONGEST_NAME] or f"Player {index + 1}")

    def _score(self, index: int, text: str) -> None:
        self._set(index, "popularity", kit.whole_number(text or 0, "Popularity", -9999, 9999))

    def _advance(self, index: int) -> None:
        boards = self._table.boards
        boards.insert(index - 1, boards.pop(index))
        self.app.reset_fields()
        self._keep()

    def _seat(self, by: int) -> None:
        boards, away = self._table.boards, self._table.away
        if by < 0 and len(boards) > 1:
            away.insert(0, boards.pop())
        elif by > 0 and len(boards) < _MOST_PLAYERS:
            names = (f"Player {number}" for number in range(1, _MOST_PLAYERS + 1))
            free = next(name for name in names if all(board.name != name for board in boards))
            boards.append(away.pop(0) if away else _Board(name=free))
        self._keep()

    def _widen(self, is_ticked: bool) -> None:
        self._table.other_boxes = bool(is_ticked)
        self._keep()

    def _clear(self) -> None:
        before = self._table.model_copy(deep=True)
        for board in (*self._table.boards, *self._table.away):
            board.patients = {}
        self._keep()
        self._before_clearing = before

    def _fill_from_my_table(self) -> None:
        if version := entered_clinic(self.app):
            before, titles, boards = self._table, players_of(version), []
            for player in state_of_table(version).in_turn_order():
                _, patients, popularity, has_one = contender_of(player)
                name = titles[player.seat][:_LONGEST_NAME]
                boards.append(_Board(name=name, patients=dict(patients), popularity=popularity, has_one=has_one))
            self._table = _Table(boards=boards, other_boxes=before.other_boxes)
            self._keep()
            self._before_clearing = before
            self.app.reset_fields()

    def _bring_back(self, table: _Table) -> None:
        self._table = table
        self._keep()


def _groups() -> dict[str, Sequence[str]]:
    """The sorts of patient, by the rule that gives their severity."""
    roles = [role for expansion in EXPANSIONS.values() for role in expansion.roles if role.is_patient]
    unlisted = [role.name for role in roles if role.name not in LIGHT_CASES and not role.has_level]
    return {"PHY-18": COLOURS, "PHY-19": GRAVE_CASES, "PHY-20": LIGHT_CASES, "PHY-A11": unlisted}


def _title(sort: str) -> str:
    return short_title(figures_by_name()[sort]) if sort in figures_by_name() else capitalised(sort.replace("-", " "))


def _weights(rules: PhysiotherapistRules, sorts: Iterable[str]) -> str:
    return ", ".join(f"{_title(sort).lower()} {severity(rules, {sort: 1})}" for sort in sorts)


def _icon(sort: str) -> h.Node:
    if sort in _CUBES:
        return pieces.icon(pieces.cube(*_CUBES[sort]))
    return pieces.piece(f"{sort}-patient" if sort in COLOURS else sort)
