"""Admitting from the Notepad, and rearranging it."""

import htpy as h

from clinicplay.clinic.model.grid import PRE_ADMISSIONS
from clinicplay.clinic.model.people import PATIENT, WHITE, Figure
from clinicplay.clinic.rules.capacity import Rooms
from clinicplay.core.moves import Move
from clinicplay.core.words import listed
from clinicplay.pictures.clinic import Marks
from clinicplay_widgets.components.clinic_table.gesture import Gesture
from clinicplay_widgets.runtime import kit


class Admit(Gesture):
    acts_on = "notepad"
    verbs = ("admit", "shift")

    def begin(self) -> None:
        self._picked = ""

    @property
    def is_half_made(self) -> bool:
        return bool(self._picked)

    def choices(self) -> dict[str, Move]:
        shifts = {f"queue:{move[2]}": move for move in self.with_verb("shift") if move[1] == self._picked}
        return shifts | {f"admit:{move[1]}": move for move in self.with_verb("admit")}

    def marks(self) -> Marks:
        lit = dict.fromkeys(self.choices(), "")
        if self._picked:
            return Marks(live=True, lit=lit, picked={f"queue:{self._picked}"})
        return Marks(live=True, lit={f"queue:{move[1]}": "" for move in self.with_verb("shift")} | lit)

    def click(self, target: str) -> None:
        kind, _, spot = target.partition(":")
        service, _, number = spot.rpartition("-")
        if kind == "queue" and spot == self._picked:
            self._picked = ""
        elif kind == "queue" and not self._picked and int(number) <= len(self.state.queues[service]):
            self._picked = spot
        else:
            super().click(target)

    def attempt(self, kind: str, name: str) -> str | None:
        return {"admit": f"admit {name}", "queue": f"shift {self._picked or name} {name}"}.get(kind)

    def advice(self) -> h.Node:
        if self._picked:
            return "Click a lit neighbouring space to move or swap this patient, for a point."
        return f"“Admit” takes a queue’s front patient, for a point. To rearrange, click a patient.{self._lack()}"

    def _lack(self) -> str:
        patients = (Figure(PATIENT, PRE_ADMISSIONS[service], WHITE, service) for service in self.state.queues)
        lacking = [p.service.title() for p in patients if not Rooms().stays(self.state, self.player, p)]
        return f" You have no room for {listed(lacking, 'or')}." if lacking and self.board.previews else ""

    def controls(self) -> h.Node:
        return kit.button("Cancel", self.begin) if self._picked else self.done_button()
