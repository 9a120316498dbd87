"""Medical Capsules. The engine declares all that the solvers need."""

from collections.abc import Hashable

from clinicplay.clinic.expansions.medical_capsules import Capsules
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.settings.base import COLOURS
from clinicplay.solvers.clinic.tailoring import Tailoring


class _Capsules(Tailoring):
    def lasting(self, player: Player) -> tuple[Hashable, ...]:
        return (Capsules(COLOURS),)


TAILORING = _Capsules()
