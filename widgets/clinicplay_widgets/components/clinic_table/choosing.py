"""The decisions that take one click: actions, bonus tiles, hiring, cars, entrances and dismissals."""

from dataclasses import replace

import htpy as h

from clinicplay.clinic.positions.valet import car_move
from clinicplay.clinic.rules.admit import queue_points
from clinicplay.clinic.rules.choose import ACTION_TITLES
from clinicplay.clinic.rules.expenses import bill, salaries, total
from clinicplay.clinic.rules.move import route_of
from clinicplay.clinic.rules.parking import Parking
from clinicplay.core.moves import Move
from clinicplay.core.words import counted
from clinicplay.pictures import clinic as pictures
from clinicplay.pictures.clinic import Marks, pieces, tiles
from clinicplay.pictures.clinic.marks import who_and_where
from clinicplay_widgets.components.clinic_table.accounts import lines_table
from clinicplay_widgets.components.clinic_table.gesture import Gesture


class ChooseAction(Gesture):
    def choices(self) -> dict[str, Move]:
        return {f"action:{move[1]}": move for move in self.moves}

    def attempt(self, kind: str, name: str) -> str | None:
        return f"choose {name}" if kind == "action" else None

    def advice(self) -> h.Node:
        return "All choose in secret. Then come the Builds, the Hires and the Admits, each in turn order."

    def controls(self) -> h.Node:
        return [self.board.move_button(move, ACTION_TITLES[move[1]], primary=True) for move in self.moves]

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

    def choices(self) -> dict[str, Move]:
        return {f"bonus:{move[1]}": move for move in self.moves}

    def advice(self) -> h.Node:
        return "Click the bonus tile that you want."


class Hire(Gesture):
    desk = ("university", "notepad")
    acts_on = "university"

    def choices(self) -> dict[str, Move]:
        staff = {f"doctor:{m[2]}" if m[1] == "doctor" else f"hire:{m[1]}": m for m in self.with_verb("hire")}
        return staff | {f"capsule:{move[1]}": move for move in self.with_verb("buy-capsule")}

    def attempt(self, kind: str, name: str) -> str | None:
        if name == "physiotherapist":
            return "hire-physiotherapist"
        return {"doctor": f"hire doctor {name}", "hire": f"hire {name}", "capsule": f"buy-capsule {name}"}.get(kind)

    def advice(self) -> h.Node:
        return "Click whom to hire. A doctor needs a nurse for each level between doctor and patient, up or down."


class Cars(Gesture):
    def choices(self) -> dict[str, Move]:
        return {"car:" * (move.verb == "remove-car") + move[1]: move for move in self.moves}

    def marks(self) -> Marks:
        parks = isinstance(self.state.step, Parking)
        return replace(super().marks(), edges=self.player.layout.grid.borders if parks else ())

    def attempt(self, kind: str, name: str) -> str | None:
        grid = self.player.layout.grid
        return f"{self.moves[0].verb} {name}" if name in grid.borders or name in grid.ground else None

    def advice(self) -> h.Node:
        if isinstance(self.state.step, Parking):
            return "Click a lit place. No module or garden can be built on a space that a car touches."
        return "Click any one car: it needn't be the one that came with that person."

    def controls(self) -> h.Node:
        advised = car_move(self.state)
        return self.board.previews and advised and self.button(advised, primary=True)


class ChooseEntrance(Gesture):
    """For an Elder who walks out, and a hasty patient who comes back."""

    def choices(self) -> dict[str, Move]:
        return {move[1]: move for move in self.moves}

    def marks(self) -> Marks:
        routes = {
            move[1]: route for move in self.moves if self.board.previews and (route := route_of(self.state, move))
        }
        tags = {door: f"{routes[door].time} Time" if door in routes else "" for door in self.choices()}
        return Marks(live=True, lit=tags, routes=[route.path for route in routes.values()])

    def attempt(self, kind: str, name: str) -> str | None:
        return None if kind else f"{self.moves[0].verb} {name}"

    def advice(self) -> h.Node:
        return "Click an entrance."

    def controls(self) -> h.Node:
        return len(self.moves) < 4 and [self.button(move) for move in self.moves]


class Dismiss(Gesture):
    desk = ()

    def choices(self) -> dict[str, Move]:
        return {f"person:{move[1]}@{move[2]}": move for move in self.moves}

    def attempt(self, kind: str, name: str) -> str | None:
        return "dismiss {} {}".format(*who_and_where(name)) if kind == "person" else None

    def advice(self) -> h.Node:
        return "Click the employee who has to go."

    def panel(self) -> h.Node:
        lines = self.board.previews and lines_table(bill(self.state, self.player), "Due")
        buttons = (self.board.move_button(move, self.label(move) + self._saving(move)) for move in self.moves)
        return [
            pictures.section("dismissals", "Who goes?", None, buttons),
            lines and pictures.section("bill", "Expenses", None, lines),
        ]

    def _saving(self, move: Move) -> str:
        staying = self.player.copy()
        staying.people.remove(next(staying.named(*move.args)))
        saved = total(salaries(self.state, self.player)) - total(salaries(self.state, staying))
        return f" (${saved} less in salaries)" * self.board.previews


class TakeOrLeave(Gesture):
    """A blue capsule on the Time track, or the Physiotherapist."""

    def choices(self) -> dict[str, Move]:
        capsules = {f"time-capsule:{move[1]}": move for move in self.with_verb("take-capsule")}
        return capsules | {move.verb.replace("-", ":"): move for move in self.with_verb("hire-physiotherapist")}

    def advice(self) -> h.Node:
        return "The offer stands only now."

    def panel(self) -> h.Node:
        rules = ("LBP-19", "LBP-27") if self.with_verb("take-capsule") else ("PHY-11", "PHY-13", "PHY-14", "PHY-24")
        return pictures.section("offer", "What it is for", None, map(self.rule_text, rules))

    def controls(self) -> h.Node:
        return [self.button(move, primary=move is self.moves[0]) for move in self.moves]
