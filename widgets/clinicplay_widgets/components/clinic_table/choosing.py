"""The decisions that take one click: actions, bonus tiles, hiring and cars."""

from dataclasses import replace

import htpy as h

from clinicplay.clinic.positions.auto_parking import car_move
from clinicplay.clinic.rules.admit import queue_points
from clinicplay.clinic.rules.choose import ACTION_TITLES
from clinicplay.clinic.rules.parking import Parking
from clinicplay.core.moves import Move
from clinicplay.core.words import counted
from clinicplay.pictures import clinic as pictures
from clinicplay.pictures.clinic import Marks, pieces, tiles
from clinicplay_widgets.components.clinic_table.gesture import Gesture


class ChooseAction(Gesture):
    verbs = ("choose",)

    def choices(self) -> dict[str, Move]:
        return {f"action:{move[1]}": move for move in self.with_verb("choose")}

    def attempt(self, kind: str, name: str) -> str | None:
        return f"choose {name}" if kind == "action" else None

    def advice(self) -> h.Node:
        if len(self.state.seats) == 1:
            return "Choose an action, and then carry it out."
        return "All choose in secret. Then come the Builds, the Hires and the Admits, each in turn order."

    def controls(self) -> h.Node:
        return [self.board.move_button(move, ACTION_TITLES[move[1]], primary=True) for move in self.with_verb("choose")]

    def panel(self) -> h.Node:
        rules, marks = self.state.rules, self.marks()
        points = (
            counted(queue_points(self.state, self.player), "queue point") if self.board.previews else "Queue points"
        )
        cards = {
            "build": (tiles.swatch("treatment-room"), f"Up to {counted(rules.builds_per_action, 'component')}"),
            "hire": (pieces.piece("nurse"), "A doctor, and a nurse or an orderly"),
            "admit": (pieces.piece("yellow-patient"), f"{points} to spend on the Notepad"),
        }
        return pictures.section(
            "actions",
            "Actions",
            f"each at most {rules.same_action_limit} times a round",
            (
                h.span(".cl-thing.cl-ware", marks.on(f"action:{action}", f"Choose {ACTION_TITLES[action]}"))[
                    picture,
                    h.span[ACTION_TITLES[action], h.small[about]],
                    (times := self.player.actions.count(action)) > 0 and h.small[f"{times} used"],
                ]
                for action, (picture, about) in cards.items()
            ),
        )


class TakeBonus(Gesture):
    desk = ("bonus-tiles", "notepad")
    acts_on = "bonus-tiles"
    verbs = ("take-bonus",)

    def choices(self) -> dict[str, Move]:
        return {f"bonus:{move[1]}": move for move in self.with_verb("take-bonus")}

    def advice(self) -> h.Node:
        return "Click the bonus tile that you want."


class Hire(Gesture):
    desk = ("university", "notepad")
    acts_on = "university"
    verbs = ("hire",)

    def choices(self) -> dict[str, Move]:
        return {f"doctor:{m[2]}" if m[1] == "doctor" else f"hire:{m[1]}": m for m in self.with_verb("hire")}

    def attempt(self, kind: str, name: str) -> str | None:
        return {"doctor": f"hire doctor {name}", "hire": f"hire {name}"}.get(kind)

    def advice(self) -> h.Node:
        return "Click whom to hire. A doctor needs a nurse for each level between doctor and patient, up or down."


class Cars(Gesture):
    verbs = ("park", "remove-car", "repark")

    def choices(self) -> dict[str, Move]:
        return {"car:" * (move.verb != "park") + move[1]: move for move in self.with_verb(*self.verbs)}

    def marks(self) -> Marks:
        parks = isinstance(self.state.step, Parking)
        return replace(super().marks(), edges=self.player.layout.grid.borders if parks else ())

    def attempt(self, kind: str, name: str) -> str | None:
        grid, (verb, _, *end) = self.player.layout.grid, self.moves[0]
        return " ".join((verb, name, *end)) if name in grid.borders or name in grid.ground else None

    def advice(self) -> h.Node:
        if isinstance(self.state.step, Parking):
            return "Click a lit place. No module can be built on a space that a car touches."
        if self.with_verb("repark"):
            return "Click a car to move it into the new parking tile. That may free a space to build on."
        return "Click any one car: it needn't be the one that came with that person."

    def controls(self) -> h.Node:
        advised = car_move(self.state)
        return [self.board.previews and advised and self.button(advised, primary=True), self.done_button()]
