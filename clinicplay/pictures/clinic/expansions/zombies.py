"""Zombies in a Clinic: what to know as they take their step."""

from typing import ClassVar

from clinicplay.clinic.expansions.zombies import ZOMBIE, MovingZombies
from clinicplay.core.moves import Move
from clinicplay.pictures.clinic.looks import Look


class ZombiesLook(Look):
    sources: ClassVar = {"ZMB-6": "Deaths", "ZMB-A6": "Deaths", "ZMB-8": "Zombies"}
    explanations: ClassVar = {MovingZombies: ("ZMB-5", "ZMB-6", "ZMB-7")}

    def advice(self, move: Move) -> str:
        words = "Click a zombie, and then a lit space. Whoever is there must get away before Move ends."
        return words * (ZOMBIE.name in move)


LOOK = ZombiesLook
