"""The Physiotherapist, who waits beside the university to be hired in Admin."""

from typing import ClassVar, cast

import htpy as h

from clinicplay.clinic.expansions.physiotherapist import PHYSIOTHERAPIST, OfferingPhysiotherapist, PhysiotherapistRules
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.core.moves import Move
from clinicplay.pictures.clinic import cards, pieces
from clinicplay.pictures.clinic.looks import Look
from clinicplay.pictures.clinic.marks import Marks

_TARGET, _HIRE = "hire:physiotherapist", Move(("hire-physiotherapist",))


class PhysiotherapistLook(Look):
    sources: ClassVar = {"PHY-24": "Physiotherapist"}
    explanations: ClassVar = {OfferingPhysiotherapist: ("PHY-11", "PHY-13", "PHY-14", "PHY-24")}

    def for_hire(self, state: ClinicState, marks: Marks) -> h.Node:
        cost, title = cast(PhysiotherapistRules, state.rules).physiotherapist_price, PHYSIOTHERAPIST.title
        tag = cards.price_tag(cost, state.rules.provenance_of("physiotherapist_price"))
        caption = [title, h.small["hired in Admin"]]
        return cards.ware(marks, _TARGET, f"{title}, ${cost}", pieces.piece(PHYSIOTHERAPIST.name), tag, caption)

    def clicks(self, player: Player, move: Move) -> tuple[str, ...]:
        return (_TARGET,) if move == _HIRE else ()

    def attempt(self, state: ClinicState, player: Player, target: str) -> Move | None:
        return _HIRE if target == _TARGET else None

    def advice(self, move: Move) -> str:
        return "The offer stands only now." * (move == _HIRE)


LOOK = PhysiotherapistLook
