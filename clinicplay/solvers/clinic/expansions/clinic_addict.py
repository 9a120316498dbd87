"""Clinic Addict: fetching the pink capsule, and what his cure is worth."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, cast

from clinicplay.clinic.expansions.clinic_addict import (
    ADDICT,
    CARRIED,
    PINK_CAPSULE,
    UNBOUGHT,
    Addiction,
    AddictRules,
    BuyPinkCapsule,
)
from clinicplay.clinic.model.people import Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.treatment import Supply
from clinicplay.clinic.settings.base import COLOURS
from clinicplay.core.moves import Move
from clinicplay.solvers.clinic.adapters import Adapter, Left
from clinicplay.solvers.clinic.forms import Form
from clinicplay.solvers.clinic.model_parts import Part
from clinicplay.solvers.clinic.survey import allows

if TYPE_CHECKING:
    from clinicplay.solvers.highs import Sum


class _Fetching(Part):
    def supply(self, supply: Supply) -> Sum | None:
        return 1 if supply == PINK_CAPSULE else None

    def constrain(self) -> None:
        program, model, addiction = self.program, self.model, self.player.part(Addiction)
        for room, cures in model.care.in_room.items() if addiction.capsule != CARRIED else ():
            if his := [cure.given for cure in cures if cure.patient.role is ADDICT]:
                fetching = [w.taken for f, w in model.walks.all() if f.role is ADDICT and w.end == room and w.fetches]
                program.at_most(program.total(his), program.total(fetching))
        if cast(AddictRules, self.clinic.rules).addict_bonus_paid == "once-a-round":
            is_unpaid = addiction.last_bonus != self.clinic.state.round
            program.at_most(program.total(model.care.bonuses[ADDICT]), int(is_unpaid))

    def pickups(self, figure: Figure) -> Collection[str]:
        hub = self.player.part(Addiction).capsule
        return [hub] if figure.role is ADDICT and hub in self.player.layout.hubs else []

    def is_relaxation(self) -> bool:
        """Under one reading of ADD-A1 the capsule can still be bought, which no model does. A cure earns no income."""
        can_buy = any(allows(self.clinic.state, Move((BuyPinkCapsule.word, hub))) for hub in self.player.layout.hubs)
        return not (can_buy and self.player.every(ADDICT) and self.clinic.goal.name != "income")


class _Addict(Adapter):
    part = _Fetching

    def lasting(self, player: Player) -> tuple[Hashable, ...]:
        return (Addiction(player.part(Addiction).cubes, CARRIED),)

    def unmodelled(self, state: ClinicState, player: Player) -> Iterable[Move]:
        return [Move((BuyPinkCapsule.word, hub)) for hub in player.layout.hubs]

    def left(self, state: ClinicState, player: Player, figure: Figure) -> Left | None:
        return Left(uncured=1) if figure.role is ADDICT else None


class _Form(Form):
    def attempt(self, player: Player, patient: Figure, doctors: list[str]) -> Move | None:
        return Move(("cure-addict", *doctors[: len(player.part(Addiction).cubes)])) if patient.role is ADDICT else None

    def choices(self, player: Player, key: str, *, is_sketch: bool) -> Mapping[str, Any] | None:
        if not player.every(ADDICT):
            return {}
        if key == "pink_capsule":
            hubs = {} if is_sketch else {f"On {hub}": hub for hub in player.layout.hubs}
            return {"Not fetched" if is_sketch else "Not bought": UNBOUGHT, "Fetched": CARRIED} | hubs
        now = tuple(COLOURS[cube - 1] for cube in player.part(Addiction).cubes)
        stacks = [*zip(COLOURS), *((COLOURS[-1], colour) for colour in COLOURS[:2]), now]
        return {" + ".join(stack).capitalize(): stack for stack in stacks}


ADAPTER = _Addict()
FORM = _Form()
