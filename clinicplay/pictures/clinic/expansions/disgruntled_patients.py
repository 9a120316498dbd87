"""Disgruntled Patients: the reserve, and the one hurried trip that each makes."""

import htpy as h

from clinicplay.clinic.expansions.disgruntled_patients import DISGRUNTLED, Reserve
from clinicplay.clinic.model.people import Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.core.moves import Move
from clinicplay.pictures.clinic import pieces
from clinicplay.pictures.clinic.looks import Look
from clinicplay.pictures.style import target


class DisgruntledLook(Look):
    def supply(self, state: ClinicState) -> h.Node:
        return h.span(target("reserve"))[pieces.piece(DISGRUNTLED.name), f"{state.part(Reserve).figures} in reserve"]

    def advice(self, move: Move) -> str:
        return "Click an entrance." * (move.verb == "come-back")

    def walk_verb(self, walk: Move) -> str:
        return "Hurry to" * (walk.verb == "hurry")

    def walk_attempt(self, state: ClinicState, figure: Figure, name: str, end: str) -> Move | None:
        hurries = figure.role is DISGRUNTLED and "hurry" in state.verbs
        return Move(("hurry", name, figure.place, end, "0")) if hurries else None

    def only_watches(self, player: Player, patient: Figure) -> bool:
        """One who has just come back to an entrance is next round's business."""
        return patient.role is DISGRUNTLED and not (patient.service or player.is_inside(patient))


LOOK = DisgruntledLook
