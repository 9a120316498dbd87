"""The table of Clinic: one clinic with a desk beside it, then the rest of the main board and the rivals' clinics."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import htpy as h

from clinicplay.clinic.expansions.disgruntled_patients import ComingBack
from clinicplay.clinic.expansions.little_blue_pills import ReachingCapsule, WalkingOut
from clinicplay.clinic.expansions.physiotherapist import OfferingPhysiotherapist
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.positions.valet import car_move
from clinicplay.clinic.rules.admit import Admitting
from clinicplay.clinic.rules.build import Building
from clinicplay.clinic.rules.care import Caring
from clinicplay.clinic.rules.choose import Choosing
from clinicplay.clinic.rules.expenses import BuyingPopularity, Dismissing
from clinicplay.clinic.rules.hire import Hiring
from clinicplay.clinic.rules.move import Moving
from clinicplay.clinic.rules.parking import Parking, RemovingCar, car_place_title
from clinicplay.clinic.rules.setup.opening import Founding, Placing, TakingBonusTile
from clinicplay.core.game import Game
from clinicplay.core.moves import Move
from clinicplay.core.seats import seat_title
from clinicplay.core.timeline import Node
from clinicplay.core.words import listed
from clinicplay.pictures import clinic as pictures
from clinicplay.pictures.clinic import Marks, ledger
from clinicplay.solvers.clinic.care import prompt_care
from clinicplay.solvers.clinic.cautions import Caution, cautions
from clinicplay_widgets.components.clinic_table import choosing
from clinicplay_widgets.components.clinic_table.accounts import Ledger, final_scores
from clinicplay_widgets.components.clinic_table.admitting import Admit, BuyPinkCapsule
from clinicplay_widgets.components.clinic_table.building import Build, Place
from clinicplay_widgets.components.clinic_table.caring import Care
from clinicplay_widgets.components.clinic_table.closer_look import CloserLook
from clinicplay_widgets.components.clinic_table.gesture import Gesture
from clinicplay_widgets.components.clinic_table.moving import MovePeople
from clinicplay_widgets.components.clinic_table.planning import Planner
from clinicplay_widgets.components.clinic_table.popularity import BuyPopularity
from clinicplay_widgets.components.table import GameBoard
from clinicplay_widgets.shell import kit, on_change, region
from clinicplay_widgets.shell.painting import stylesheet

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
    Dismissing: choosing.Dismiss,
    BuyingPopularity: BuyPopularity,
    WalkingOut: choosing.ChooseEntrance,
    ComingBack: choosing.ChooseEntrance,
    ReachingCapsule: choosing.TakeOrLeave,
    OfferingPhysiotherapist: choosing.TakeOrLeave,
}
_SECTIONS = {
    "bonus-tiles": pictures.bonus_tiles,
    "notepad": pictures.notepad,
    "university": pictures.university,
    "shop": pictures.shop,
}
_CARS_BY_HAND = "clinic cars by hand"
_PINK_CAPSULE = "pink-capsule"


def _care_moves(state: ClinicState) -> list[Move]:
    return prompt_care(state).moves


class ClinicBoard(GameBoard):
    subjects: Sequence[str] = ()
    """The targets that a lesson is about. Tracks and the Notepad among them go ahead of the clinic, to be in sight."""
    _next_click = ""

    @cached_property
    def planner(self) -> Planner:
        return Planner(self)

    def reset(self) -> None:
        state = self.view.state
        assert isinstance(state, ClinicState)
        self.state = state
        self.seat = self.view.seat or (state.to_move if state.to_move in state.seats else None) or self._leader()
        self.gesture = (_GESTURES[type(state.step)] if self.moves else Gesture)(self, state)
        self._warning: tuple[tuple[Move | str, ...], list[Caution]] | None = None
        self._ledger = self._new_ledger()
        self._car_moves = self._recent_car_moves()
        self.planner.follow(self.now)
        if self._next_click and self.moves:
            self.gesture.click(self._next_click)
        self._next_click = ""

    def _leader(self) -> str:
        return (self.state.won_by or self.state.turn_order)[0]

    # What plays itself

    @property
    def parks_cars(self) -> bool:
        return not self.app.storage.get(_CARS_BY_HAND)

    def automatic_move(self, game: Game) -> Move | None:
        assert isinstance(game.state, ClinicState)
        return (car_move(game.state) if self.parks_cars else None) or super().automatic_move(game)

    def is_private(self, game: Game) -> bool:
        assert isinstance(game.state, ClinicState)
        return isinstance(game.state.step, Choosing)

    def _recent_car_moves(self) -> list[Move]:
        """The cars that came or went with this player's last choice."""
        moves: list[Move] = []
        for node in reversed(self._game.timeline.current.line()):
            if node.seat == self.seat and node.move and node.move.verb != "done":
                if node.move.verb not in ("park", "remove-car"):
                    break
                moves.insert(0, node.move)
        return moves

    # Clicks

    def click(self, target: str) -> None:
        self._warning = None
        if target != _PINK_CAPSULE or isinstance(self.gesture, BuyPinkCapsule):
            self.gesture.click(target)
        elif len(self.gesture.with_verb("buy-pink-capsule")) > 1:
            self.gesture = BuyPinkCapsule(self, self.state)
        else:
            self.play(Move(("buy-pink-capsule", *self.gesture.player.layout.hubs[:1])))

    def play(self, *moves: Move | str) -> None:
        is_single = self.previews and len(moves) == 1 and not self.refusal(moves[0])
        if is_single and (found := cautions(self.state, Move.parse(str(moves[0])), _care_moves)):
            self._warning = moves, found
        else:
            super().play(*moves)

    def _settle_warning(self, goes_ahead: bool) -> None:
        warning, self._warning = self._warning, None
        if warning and goes_ahead:
            super().play(*warning[0])

    def controls(self) -> h.Node:
        if self._warning is None:
            return self.gesture.controls()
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
        if news == "Admin" and not self._had_a_choice(entries):
            news = "Expenses"
        return Ledger(entries, state.players[self.seat].money, news)

    def _had_a_choice(self, entries: list[ledger.Entry]) -> bool:
        """Whether play stopped to buy Popularity, where the lines before it were shown."""
        purchases = (entry.event.facts for entry in entries if entry.event.rule == "POP-1")
        return any(facts["money"] + facts["left"] >= self.state.rules.popularity_price for facts in purchases)

    def draw(self) -> h.Node:
        state, gesture, marks = self.state, self.gesture, self._marks()
        kinds = {subject.partition(":")[0] for subject in self.subjects}
        leading = gesture.acts_on or ("" if kinds.isdisjoint(("notepad", "queue")) else "notepad")
        on_desk = self._on_desk(leading)
        sections = {
            name: region(f"clinic {name}", draw(state, marks))
            for name, draw in _SECTIONS.items()
            if (name in on_desk or self.shows_main_board) and (name != "bonus-tiles" or self._has_bonus_tiles())
        }
        desk = [*self._panels(), *(sections.pop(name) for name in on_desk if name in sections), gesture.footnote()]
        tracks = self.shows_main_board and region("clinic tracks", pictures.tracks(state, self.names, marks))
        advice = "Go back to change something, or go ahead." if self._warning else gesture.advice()
        return h.div(class_=["cl-felt", {"cl-whole": self.shows_main_board}])[
            stylesheet(pictures.STYLESHEET),
            region("clinic players", pictures.players(state, self.names, self.seat)),
            state.to_move and h.p(".cl-advice", aria_live="polite")[advice],
            "track" in kinds and tracks,
            h.div(".cl-stage", data_leading=leading)[
                h.div(".cl-main")[region("clinic own", self._own_clinic(marks))],
                any(desk) and h.div(".cl-desk")[desk],
            ],
            self.shows_main_board
            and [
                "track" not in kinds and tracks,
                h.div(".cl-row")[sections.values()],
                h.div(".cl-row.cl-rivals")[(self._rival(seat) for seat in state.seats if seat != self.seat)],
            ],
        ]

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
        for_sale = self.gesture.with_verb("buy-pink-capsule") and not any(marks.picked)
        parked = {f"car:{move[1]}" for move in self._car_moves if move.verb == "park"}
        return replace(marks, lit={**marks.lit, _PINK_CAPSULE: ""} if for_sale else marks.lit, fresh=parked)

    def _own_clinic(self, marks: Marks) -> h.Node:
        return pictures.section(
            "clinic",
            f"{seat_title(self.seat, self.names)}’s clinic",
            None,
            pictures.clinic(self.state, self.seat, marks),
            region("clinic key", lambda: pictures.key(self.state), key=self.state.expansions),
            self.shows_main_board and self.view.seat and self._car_note(),
        )

    def _car_note(self) -> h.Node:
        player = self.state.players[self.seat]
        news = [
            f"{wording} {listed(places)}. "
            for verb, wording in (("park", "Car parked on"), ("remove-car", "Car removed from"))
            if (places := [car_place_title(player, move[1]) for move in self._car_moves if move.verb == verb])
        ]
        return h.div(".cl-cars")[
            kit.checkbox("Park and remove cars for me", self.parks_cars, on_change(self._set_parking)),
            bool(news) and self.parks_cars and h.span(".muted")[news, "To choose otherwise, untick this and Undo."],
        ]

    def _set_parking(self, is_automatic: bool) -> None:
        self.app.storage.set(_CARS_BY_HAND, not is_automatic)
        if self.moves:
            self.reset()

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
