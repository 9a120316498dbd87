"""The table of Clinic: one clinic with a desk beside it, then the rest of the main board and the rivals' clinics."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import htpy as h

from clinicplay.clinic.model.grid import place_name
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.positions.auto_parking import car_move
from clinicplay.clinic.rules.admit import Admitting
from clinicplay.clinic.rules.build import Building
from clinicplay.clinic.rules.care import Caring
from clinicplay.clinic.rules.choose import Choosing
from clinicplay.clinic.rules.expenses import BuyingPopularity
from clinicplay.clinic.rules.hire import Hiring
from clinicplay.clinic.rules.move import Moving, route_of
from clinicplay.clinic.rules.parking import Parking, RemovingCar, Reparking
from clinicplay.clinic.rules.setup.opening import Founding, Placing, TakingBonusTile
from clinicplay.core.moves import Move
from clinicplay.core.seats import seat_title
from clinicplay.core.timeline import Node
from clinicplay.core.words import capitalised, slug
from clinicplay.pictures import clinic as pictures
from clinicplay.pictures.clinic import Marks, ledger
from clinicplay.pictures.clinic.marks import place_in
from clinicplay.public.game import Game
from clinicplay.public.planning import cautions
from clinicplay.solvers.clinic.cautions import Caution
from clinicplay_widgets.components.clinic_table import choosing
from clinicplay_widgets.components.clinic_table.accounts import Ledger, final_scores
from clinicplay_widgets.components.clinic_table.admitting import Admit
from clinicplay_widgets.components.clinic_table.auto_parking import AutoParking
from clinicplay_widgets.components.clinic_table.building import Build, Place
from clinicplay_widgets.components.clinic_table.caring import Care
from clinicplay_widgets.components.clinic_table.closer_look import CloserLook
from clinicplay_widgets.components.clinic_table.deciding import Decide
from clinicplay_widgets.components.clinic_table.gesture import Gesture
from clinicplay_widgets.components.clinic_table.moving import MovePeople
from clinicplay_widgets.components.clinic_table.planning import Planner
from clinicplay_widgets.components.clinic_table.popularity import BuyPopularity
from clinicplay_widgets.components.table import GameBoard
from clinicplay_widgets.runtime import kit, region
from clinicplay_widgets.runtime.painting import stylesheet

_GESTURES: dict[type, type[Gesture]] = {
    Founding: Place,
    Placing: Place,
    TakingBonusTile: choosing.TakeBonus,
    Choosing: choosing.ChooseAction,
    Building: Build,
    Hiring: choosing.Hire,
    Admitting: Admit,
    Parking: choosing.Cars,
    RemovingCar: choosing.Cars,
    Moving: MovePeople,
    Caring: Care,
    Reparking: choosing.Cars,
    BuyingPopularity: BuyPopularity,
}
_HOLDING = {"notepad": {"notepad", "queue"}, "university": {"university", "capsule"}, "shop": {"shop", "tile"}}
"""The kinds of target in each part of the main board."""
_SECTIONS = {
    "bonus-tiles": pictures.bonus_tiles,
    "notepad": pictures.notepad,
    "university": pictures.university,
    "shop": pictures.shop,
}
_MAIN_BOARD = tuple(_SECTIONS)


class ClinicBoard(GameBoard):
    subjects: Sequence[str] = ()
    """The targets that a lesson is about. Tracks and the Notepad among them go ahead of the clinic, to be in sight."""
    all_panels = ("players", "clinic", "rivals", "notepad", "university", "shop", "tracks")
    _choice: object = None
    _next_click = ""
    _tab = "clinic"

    @cached_property
    def planner(self) -> Planner:
        return Planner(self)

    @cached_property
    def auto_parking(self) -> AutoParking:
        return AutoParking(self)

    def reset(self) -> None:
        state = self.view.state
        assert isinstance(state, ClinicState)
        self.state = state
        self.seat = self.view.seat or (state.to_move if state.to_move in state.seats else None) or self._leader()
        self.gesture: Gesture = (_GESTURES.get(type(state.step), Decide) if self.moves else Gesture)(self, state)
        # At a shared table the others choose meanwhile, which mustn't close a warning or turn back the ledger.
        is_choosing = isinstance(state.step, Choosing) and bool(self.moves)
        choice = (self._game, state.round, state.action, self.seat, self.previews) if is_choosing else None
        if choice is None or choice != self._choice:
            self._warning: tuple[tuple[Move | str, ...], list[Caution]] | None = None
            self._ledger = self._new_ledger()
        self._choice = choice
        self.planner.follow(self.now)
        if self._next_click and self.moves:
            self.gesture.click(self._next_click)
        self._next_click = ""

    def _leader(self) -> str:
        return (self.state.won_by or self.state.turn_order)[0]

    # What plays itself

    def automatic_move(self, game: Game) -> Move | None:
        state = game.state
        assert isinstance(state, ClinicState)
        if (
            self.previews
            and isinstance(state.step, Moving)
            and any(f.moves for f in state.players[state.step.seat].people)
        ):
            # Even when nobody can walk further, a walk may still be changed.
            return None
        return (car_move(state) if self.auto_parking.is_on else None) or super().automatic_move(game)

    def is_private(self, game: Game) -> bool:
        assert isinstance(game.state, ClinicState)
        return isinstance(game.state.step, Choosing)

    # Clicks

    def place_of(self, target: str) -> str | None:
        return place_name(place_in(target)) or None

    def click(self, target: str) -> None:
        self._warning, self._tab = None, "clinic"
        meant = [move for move in self._other_moves if self.gesture.own_clicks(move)[:1] == (target,)]
        if meant and not (self.gesture.is_half_made and place_in(target)):
            self._choose_among(meant, target)
        else:
            self.gesture.click(target)

    def double_click(self, target: str) -> None:
        self.gesture.double_click(target)

    @property
    def _other_moves(self) -> list[Move]:
        """Those that an expansion adds to a decision of the base game."""
        gesture = self.gesture
        if isinstance(gesture, Decide) or not self.state.expansions:
            return []
        return [move for move in self.moves if gesture.own_clicks(move) or not gesture.handles(move)]

    def _choose_among(self, moves: list[Move], clicked: str = "") -> None:
        self.gesture = Decide(self, self.state, moves, self.gesture)
        if clicked:
            self.gesture.click(clicked)

    def _other_buttons(self) -> Iterator[h.Node]:
        by_verb: dict[str, list[Move]] = {}
        for move in () if self.gesture.is_half_made else self._other_moves:
            by_verb.setdefault(move.verb, []).append(move)
        for verb, moves in by_verb.items():
            firsts = {self.gesture.own_clicks(move)[:1] for move in moves}
            label, clicked = capitalised(verb.replace("-", " ")) + "…", firsts.pop() if len(firsts) == 1 else ()
            is_one_click = len(moves) == 1 and not route_of(self.state, moves[0])
            yield (
                self.gesture.button(moves[0])
                if is_one_click
                else kit.button(label, self._choose_among, moves, *clicked)
            )

    def play(self, *moves: Move | str) -> None:
        is_single = self.previews and len(moves) == 1 and not self.refusal(moves[0])
        if is_single and (found := cautions(self.state, Move.parse(str(moves[0])))):
            self._warning = moves, found
        else:
            super().play(*moves)

    def _settle_warning(self, goes_ahead: bool) -> None:
        warning, self._warning = self._warning, None
        if warning and goes_ahead:
            super().play(*warning[0])

    def controls(self) -> h.Node:
        if self._warning is None:
            return [list(self._other_buttons()), self.gesture.controls()]
        lines = (h.p[caution.text, " ", kit.citation(caution.rule)] for caution in self._warning[1])
        return h.div(".notice.warning.cl-warning", role="alert")[
            h.div[lines],
            h.div(".row")[
                kit.button("Go back", self._settle_warning, False, primary=True),
                kit.button("Do it anyway", self._settle_warning, True),
            ],
        ]

    def play_again_from(self, moment: Node, moves: list[Move], then_click: str) -> None:
        with self._game.one_change():
            if self.on_replay:
                self.on_replay(moment, moves)
            else:
                self._game.go_to(moment)
                self._on_play(moves)
            self._next_click = then_click

    @property
    def now(self) -> Node:
        return self._game.timeline.current

    def state_at(self, moment: Node) -> ClinicState:
        state = self._game.timeline.state_at(moment)
        assert isinstance(state, ClinicState)
        return state

    # Drawing

    def _new_ledger(self) -> Ledger | None:
        state, step = self.state, self.state.step
        if not self.previews:
            return None
        if isinstance(step, BuyingPopularity) and self.moves:
            number, news = state.round, "Expenses"
        elif isinstance(step, Choosing) and state.action == 1 and self.moves:
            number, news = state.round - 1, "Admin"
        elif state.to_move is None or (state.phase == "Admin" and self.moves):
            number, news = state.round, ""
        else:
            return None
        entries = ledger.entries(self.view, number, self.seat)
        if news == "Admin" and not self._had_a_choice():
            news = "Expenses"
        return Ledger(entries, state.players[self.seat].money, news)

    def _had_a_choice(self) -> bool:
        """Whether play stopped to buy Popularity last round, where the lines before it were shown."""
        last_round = (node for node in reversed(self.now.line()) if node.round == self.state.round - 1)
        asked = next((node for node in last_round if node.phase == "Popularity" and node.to_move == self.seat), None)
        return asked is not None and len(self.state_at(asked).legal_moves()) > 1

    def draw(self) -> h.Node:
        if self.fits:
            return self._draw_to_fit()
        gesture, marks = self.gesture, self._marks()
        kinds = {subject.partition(":")[0] for subject in self.subjects}
        leading = gesture.acts_on or next((name for name, held in _HOLDING.items() if held & kinds), "")
        on_desk = self._on_desk(leading)
        desk = [*self._panels(), *(self._part(name, marks) for name in on_desk), gesture.footnote()]
        tracks = self.shows_main_board and self._part("tracks", marks)
        return h.div(class_=["cl-felt", {"cl-whole": self.shows_main_board}])[
            stylesheet(pictures.STYLESHEET),
            self._players(),
            self._advice(),
            "track" in kinds and tracks,
            h.div(".cl-stage", data_leading=leading)[
                h.div(".cl-main")[region("clinic own", self._own_clinic(marks))],
                any(desk) and h.div(".cl-desk")[desk],
            ],
            self.shows_main_board
            and [
                "track" not in kinds and tracks,
                h.div(".cl-row")[(self._part(name, marks) for name in _MAIN_BOARD if name not in on_desk)],
                h.div(".cl-row.cl-rivals")[self._part("rivals", marks)],
            ],
        ]

    def _draw_to_fit(self) -> h.Node:
        marks, tabs = self._marks(), None
        if self.panels is None:
            titles = {seat: seat_title(seat, self.names) for seat in self.state.seats}
            choices = {"clinic" if seat == self.seat else seat: title for seat, title in titles.items()}
            choices |= {"main board": "Main board", "tracks": "Tracks"}
            tab = self._tab if self._tab in choices else "clinic"
            tabs = kit.tabs(choices, tab, self._open_tab, "Parts of the table")
            if tab == "clinic":
                content = self._stage(self._on_desk(self.gesture.acts_on), marks)
            else:
                content = self._spread(_MAIN_BOARD if tab == "main board" else [tab], marks)
        elif "clinic" in self.panels:
            # A decision can't be made without the part that takes its clicks.
            needed = self.gesture.acts_on if self.moves else ""
            content = self._stage([needed, *self.panels], marks)
        else:
            content = self._spread(self.panels, marks)
        return h.div(".cl-felt")[
            stylesheet(pictures.STYLESHEET),
            (self.panels is None or "players" in self.panels) and self._players(),
            tabs,
            bool(self.moves) and self._advice(),
            content,
        ]

    def _open_tab(self, tab: str) -> None:
        self._tab = tab

    def _stage(self, beside: Iterable[str], marks: Marks) -> h.Node:
        is_whole = self.panels is None
        desk = [
            *(self._panels() if is_whole or self.moves else ()),
            *(self._part(name, marks) for name in dict.fromkeys(beside)),
            self.gesture.footnote(),
        ]
        return h.div(class_=["cl-stage", {"cl-tabbed": is_whole}], data_leading=self.gesture.acts_on)[
            h.div(".cl-main")[region("clinic own", self._own_clinic(marks))],
            any(desk) and h.div(".cl-desk", tabindex="0", role="group", aria_label="Beside the clinic")[desk],
        ]

    def _spread(self, names: Iterable[str], marks: Marks) -> h.Node:
        parts = [part for name in names if (part := self._part(name, marks))]
        return bool(parts) and h.div(".cl-row.cl-spread", tabindex="0", role="group", aria_label="On the table")[parts]

    def _part(self, name: str, marks: Marks) -> h.Node:
        """A part of the main board, or rivals' clinics. Any other name gives nothing."""
        state = self.state
        if name in _SECTIONS and (name != "bonus-tiles" or self._has_bonus_tiles()):
            return region(f"clinic {name}", _SECTIONS[name](state, marks))
        if name == "tracks":
            return region("clinic tracks", pictures.tracks(state, self.names, marks))
        return [self._rival(seat) for seat in state.seats if seat != self.seat and name in (seat, "rivals")]

    def _players(self) -> h.Node:
        return region("clinic players", pictures.players(self.state, self.names, self.seat))

    def _advice(self) -> h.Node:
        advice = "Go back to change something, or go ahead." if self._warning else self.gesture.advice()
        return self.state.to_move and h.p(".cl-advice", aria_live="polite")[advice]

    def below(self) -> h.Node:
        return self._closer_look.render(self._game, self.view.seat)

    @cached_property
    def _closer_look(self) -> CloserLook:
        return CloserLook(self)

    def _on_desk(self, leading: str) -> tuple[str, ...]:
        """The parts of the main board that lie beside the clinic."""
        is_choosing = isinstance(self.state.step, Choosing) and bool(self.moves)
        if self.state.to_move is None or not (self.shows_main_board or leading or is_choosing):
            return ()
        desk = tuple(dict.fromkeys(filter(None, (leading, *self.gesture.desk))))
        return desk[:1] if is_choosing and self._ledger and self._ledger.is_open else desk

    def _panels(self) -> list[h.Node]:
        scores = self.state.to_move is None and final_scores(self.view, self.names)
        if not (self._ledger and self._ledger.is_open):
            return [scores, self.gesture.panel()]
        # At the start of a round the ledger stands in for the panel, until it is closed.
        can_close = isinstance(self.state.step, Choosing)
        return [scores, not can_close and self.gesture.panel(), self._ledger.render(self.names, can_close=can_close)]

    def _has_bonus_tiles(self) -> bool:
        return self.state.phase == "Setup" and bool(self.state.bonus_tiles)

    def _marks(self) -> Marks:
        marks = self.gesture.marks()
        offered = () if self.gesture.is_half_made else map(self.gesture.own_clicks, self._other_moves)
        return replace(
            marks,
            live=marks.live or self.selectable,
            lit={clicks[0]: "" for clicks in offered if clicks} | dict(marks.lit),
            fresh=self.auto_parking.just_parked(),
            heat=self.values,
            selected=slug(self.selected or ""),
        )

    def _own_clinic(self, marks: Marks) -> h.Node:
        return pictures.section(
            "clinic",
            f"{seat_title(self.seat, self.names)}’s clinic",
            None,
            pictures.clinic(self.state, self.seat, marks),
            region("clinic key", lambda: pictures.key(self.state), key=self.state.expansions),
            self.shows_main_board and self.view.seat and self.auto_parking.note(),
        )

    def _rival(self, seat: str) -> h.Node:
        state, player = self.state, self.state.players[seat]
        title = f"{seat_title(seat, self.names)}’s clinic"
        return region(
            f"clinic of {seat}",
            lambda: pictures.section(
                f"clinic:{seat}", title, None, pictures.clinic(state, seat, Marks(prefix=f"{seat}/"))
            ),
            key=(title, state.round, state.rules, player.layout, player.people, player.cars, player.parts),
        )
