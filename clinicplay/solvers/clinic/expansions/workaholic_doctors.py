"""Workaholic Doctors, who bring extra beds and treat several patients of one colour."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, cast

from clinicplay.clinic.expansions.workaholic_doctors import WORKAHOLIC, WorkaholicRules
from clinicplay.clinic.model.people import PATIENT, WHITE
from clinicplay.clinic.model.tiles import TREATMENT_ROOM
from clinicplay.clinic.rules.capacity import capacity
from clinicplay.clinic.rules.trips import is_held
from clinicplay.solvers.clinic.adapters import Adapter
from clinicplay.solvers.clinic.model_parts import Needs, Part

if TYPE_CHECKING:
    from clinicplay.solvers.clinic.planner.scope import Clinic
    from clinicplay.solvers.clinic.survey import Sort
    from clinicplay.solvers.highs import Sum

_HIM = WORKAHOLIC, 0


class _Overwork(Part):
    def extra_room(self, room: str, people: str) -> Sum:
        """WRK-4, WRK-A2: only where he is, and all the patients are of one colour."""
        program, state, player, walks = self.program, self.clinic.state, self.player, self.model.walks
        if people != PATIENT.counts_as or player.layout.tiles[room] != TREATMENT_ROOM:
            return 0
        usual = capacity(state, player, room, people)[0]
        # WRK-A5.
        beds = max(usual, sum(is_held(state, player, figure) for figure in player.people_in(room)))
        extra, rules = [beds - usual], cast(WorkaholicRules, state.rules)
        for level, most in enumerate(rules.workaholic_beds if player.every(WORKAHOLIC) else (), WHITE):
            if most > beds:
                patients = [(f, n) for f, n in walks.who_may_be_in(room) if f.role.counts_as == people]
                others = [n for figure, n in patients if (figure.role, figure.level) != (PATIENT, level)]
                program.at_most(is_used := program.count(), walks.there(room, WORKAHOLIC))
                program.at_most(program.total(others), max(beds, *rules.workaholic_beds) * (1 - is_used))
                extra.append((most - beds) * is_used)
        return program.total(extra)

    def extra_hands(self, room: str, sort: Sort) -> Sum:
        return self._further_patients.get(room, 0) if sort == _HIM else 0

    @cached_property
    def _further_patients(self) -> dict[str, Sum]:
        """WRK-5: in each room, his patients beyond the first."""
        program, further = self.program, dict[str, "Sum"]()
        limits = cast(WorkaholicRules, self.clinic.rules).workaholic_patients
        for cure in self.model.care.cures:
            if cure.patient.role is PATIENT and _HIM in cure.team.staff:
                doctors = program.count(len(self.player.every(WORKAHOLIC)))
                program.at_most(cure.given, max(1, limits[cure.patient.level - 1]) * doctors)
                program.at_most(doctors, cure.given)
                further[cure.room] = further.get(cure.room, 0) + cure.given - doctors
        return further


class _Workaholics(Adapter):
    part = _Overwork

    def needs(self, clinic: Clinic) -> Needs:
        beds = cast(WorkaholicRules, clinic.rules).workaholic_beds
        return Needs(beds=max(beds) if clinic.player.every(WORKAHOLIC) else 0)


ADAPTER = _Workaholics()
