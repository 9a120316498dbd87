"""Blood Transfusion: the tokens, the donor's couch, and a token carried by a click on it."""

from typing import ClassVar

import htpy as h

from clinicplay.clinic.expansions.blood_transfusion import TRANSFUSED, tokens_left
from clinicplay.clinic.model.people import Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.core.moves import Move
from clinicplay.pictures.clinic import cards, pieces
from clinicplay.pictures.clinic.looks import Look
from clinicplay.pictures.clinic.marks import Marks

_GIVE, _CARRY = "give-blood", "carry-blood"
_DROP = (
    '<path d="M0-13C4-6 10-1 10 4.5A10 9.5 0 0 1-10 4.5C-10-1-4-6 0-13Z" fill="#a4161a" class="cl-body"/>'
    '<text y="9.5" font-size="13" fill="#fff" class="cl-sign">B</text>'
)


class BloodLook(Look):
    shapes: ClassVar = {"blood token": _DROP}

    def held(self, state: ClinicState, player: Player, marks: Marks) -> h.Node:
        couch = h.span(".cl-thing", marks.on(_GIVE, "Give blood"))[pieces.icon(_DROP), "Give"]
        return _GIVE in marks.lit and cards.tray(f"Blood: {tokens_left(state)} left", couch, tint="#a4161a")

    def dressed(self, player: Player, figure: Figure, shape: str) -> str:
        return pieces.carrying(shape, _DROP) if TRANSFUSED in figure.marks else shape

    def clicks(self, player: Player, move: Move) -> tuple[str, ...]:
        if move.verb not in (_GIVE, _CARRY):
            return ()
        return _GIVE if move.verb == _GIVE else f"blood-token:{move[4]}", f"person:{move[1]}@{move[2]}", move[3]

    def advice(self, move: Move) -> str:
        return {
            _GIVE: "Click the donor, and then a hub with nobody else in it. The Time shown includes giving.",
            _CARRY: "Click the token, the nurse who is to carry it, and then the room where she leaves it.",
        }.get(move.verb, "")

    def way_title(self, walk: Move, picked: str) -> str:
        return {_GIVE: "Give blood there", _CARRY: f"With the blood from {walk[-1]}"}.get(walk.verb, "")

    def walk_verb(self, walk: Move) -> str:
        return {_GIVE: "Give blood on", _CARRY: "Carry it to"}.get(walk.verb, "")


LOOK = BloodLook
