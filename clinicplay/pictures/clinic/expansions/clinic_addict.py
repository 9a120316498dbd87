"""Clinic Addict: his stack of cubes, and the pink capsule on its way to him."""

from collections.abc import Iterable

import htpy as h

from clinicplay.clinic.expansions.clinic_addict import ADDICT, CARRIED, UNBOUGHT, Addiction, pink_capsule_price
from clinicplay.clinic.model.people import Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.settings.base import COLOURS
from clinicplay.core.moves import Move
from clinicplay.pictures.clinic import cards, pieces
from clinicplay.pictures.clinic.looks import Look, Piece
from clinicplay.pictures.clinic.marks import Marks

_CAPSULE, _BUY = "pink-capsule", "buy-pink-capsule"


class AddictLook(Look):
    def on_floors(self, state: ClinicState, player: Player) -> Iterable[Piece]:
        hub = player.part(Addiction).capsule
        if hub in player.layout.hubs:
            yield Piece(hub, _CAPSULE, f"The pink capsule, {hub}", pieces.capsule_shape("pink"))

    def held(self, state: ClinicState, player: Player, marks: Marks) -> h.Node:
        addiction = player.part(Addiction)
        if not addiction.cubes:
            return cards.tray("Addict", "✓ Cured")
        where = "fetched" if addiction.capsule == CARRIED else f"on {addiction.capsule}"
        capsule: h.Node = [pieces.capsule("pink"), where]
        if addiction.capsule == UNBOUGHT:
            price = f"${pink_capsule_price(state)}" if state.round else ""
            about = marks.on(_CAPSULE, f"The pink capsule, not bought. {price}")
            capsule = h.span(".cl-thing", about)[pieces.capsule("pink"), f"Buy for {price}" if price else "Not bought"]
        return cards.tray(f"Addict: {addiction.title}", capsule, tint="#a8326e")

    def dressed(self, player: Player, figure: Figure, shape: str) -> str:
        if figure.role is not ADDICT:
            return shape
        addiction = player.part(Addiction)
        if addiction.capsule == CARRIED:
            shape = pieces.carrying(shape, pieces.capsule_shape("pink"))
        # The stack stands beside him, and is no taller, so that it covers nothing above.
        shape, side = (
            f'<g transform="translate(-4.5 2) scale(.82)">{shape}</g>',
            min(12, 28 / len(addiction.cubes or [0])),
        )
        for height, level in enumerate(addiction.cubes):
            paint, y = pieces.PAINTS[COLOURS[level - 1]], 13 - side * (height + 1)
            shape += (
                f'<g transform="translate(4 {y:.1f}) scale({side / 12:.2f})">'
                f'<rect width="12" height="12" rx="2" fill="{paint}" class="cl-body"/>'
                f'<text x="6" y="10" font-size="11" fill="{pieces.text_on(paint)}" class="cl-sign">{level}</text></g>'
            )
        return shape

    def about(self, player: Player, figure: Figure) -> str:
        return player.part(Addiction).title if figure.role is ADDICT else ""

    def clicks(self, player: Player, move: Move) -> tuple[str, ...]:
        return (_CAPSULE, move[1]) if move.verb == _BUY else ()

    def attempt(self, state: ClinicState, player: Player, target: str) -> Move | None:
        return Move((_BUY, *player.layout.hubs[:1])) if target == _CAPSULE else None

    def advice(self, move: Move) -> str:
        return "Click the hub that the pink capsule goes in. Your Addict has to fetch it." * (move.verb == _BUY)

    def only_watches(self, player: Player, patient: Figure) -> bool:
        return patient.role is ADDICT and player.part(Addiction).capsule != CARRIED


LOOK = AddictLook
