"""Medical Capsules: those on display beside the university, and those that a player holds."""

from collections import Counter

import htpy as h

from clinicplay.clinic.expansions.medical_capsules import Capsules, Pharmacy, capsule_price
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.core.moves import Move
from clinicplay.pictures.clinic import cards, pieces
from clinicplay.pictures.clinic.looks import Look
from clinicplay.pictures.clinic.marks import Marks
from clinicplay.pictures.style import target


class CapsulesLook(Look):
    def icon(self) -> h.Node:
        return pieces.capsule("orange")

    def held(self, state: ClinicState, player: Player, marks: Marks) -> h.Node:
        held = [
            h.span(role="img", aria_label=f"{colour} capsule", title=f"{colour} capsule")[pieces.capsule(colour)]
            for colour in player.part(Capsules).colours
        ]
        return bool(held) and cards.tray("Capsules held", held, name=marks.prefix + "capsules")

    def supply(self, state: ClinicState) -> h.Node:
        """They lie beside the university."""

    def for_hire(self, state: ClinicState, marks: Marks) -> h.Node:
        wares = (
            cards.ware(
                marks,
                f"capsule:{colour}",
                f"{colour.title()} capsule, ${capsule_price(state, colour)}, {count} on display",
                h.span(".cl-heap")[[pieces.capsule(colour)] * count],
                cards.price_tag(capsule_price(state, colour), state.rules.provenance_of("capsule_prices")),
            )
            for colour, count in Counter(state.part(Pharmacy).display).items()
        )
        return h.div(".cl-slots", target("pharmacy"))[h.small["Capsules"], wares]

    def clicks(self, player: Player, move: Move) -> tuple[str, ...]:
        return (f"capsule:{move[1]}",) if move.verb == "buy-capsule" else ()

    def attempt(self, state: ClinicState, player: Player, target: str) -> Move | None:
        kind, _, colour = target.partition(":")
        return Move(("buy-capsule", colour)) if kind == "capsule" else None


LOOK = CapsulesLook
