"""The Physiotherapist, whose massage comes before any other treatment (PHY-11)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from clinicplay.clinic.expansions.physiotherapist import Massage
from clinicplay.solvers.clinic.adapters import Adapter
from clinicplay.solvers.clinic.model_parts import Part
from clinicplay.solvers.clinic.survey import Team

if TYPE_CHECKING:
    from clinicplay.solvers.clinic.planner.script import Script
    from clinicplay.solvers.clinic.planner.treatments import Cure


class _MassageFirst(Part):
    def can_give(self, team: Team) -> bool:
        return not (team.verb == Massage.word and self.player.treated_in)

    def turn(self, script: Script, cure: Cure) -> tuple[int, int] | None:
        return (-1, 0) if cure.team.verb == Massage.word else None


class _Physiotherapist(Adapter):
    part = _MassageFirst


ADAPTER = _Physiotherapist()
