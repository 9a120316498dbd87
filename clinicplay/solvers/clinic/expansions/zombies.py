"""Zombies in a Clinic. The planner tries their steps and plans round them, but proves nothing while one walks."""

from __future__ import annotations

from collections.abc import Hashable
from typing import cast

from clinicplay.clinic.expansions.zombies import ZOMBIE, Horde, victims
from clinicplay.clinic.model.people import DOCTOR, NURSE, PATIENT, YELLOW, Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.tiles import TREATMENT_ROOM
from clinicplay.clinic.settings.weights import PlanWeights
from clinicplay.solvers.clinic.adapters import Adapter, Left
from clinicplay.solvers.clinic.model_parts import Part


class _Outbreak(Part):
    def constrain(self) -> None:
        if self.clinic.is_moving:
            self._flee()
            self._turn_the_untended()

    def _flee(self) -> None:
        """ZMB-6: whoever has somewhere to go leaves, and those who die take part in no treatment."""
        program, player, doomed = self.program, self.player, victims(self.player)
        taken = [(figure.place, figure.role.counts_as) for figure in player.people]
        for figure, walk in self.model.walks.all():
            is_doomed = any(other._replace(has_car=True) == figure for other in doomed) and walk.end == figure.place
            if is_doomed and any(self._has_room(figure, end, taken) for end in self.clinic.ends(figure)):
                program.equal(walk.taken, 0)
        deadly = {figure.place for figure in doomed}
        program.equal(self.model.care.given(lambda cure: cure.room in deadly and cure.patient.role is not ZOMBIE), 0)

    def _has_room(self, figure: Figure, room: str, taken: list[tuple[str, str | None]]) -> bool:
        return taken.count((room, figure.role.counts_as)) < self.clinic.survey.stays(figure)[room]

    def _turn_the_untended(self) -> None:
        """ZMB-2. It may be left undone here, which only relaxes the model."""
        program, walks, everyone = self.program, self.model.walks, len(self.player.people)
        yellow, turned = Figure(PATIENT, level=YELLOW), []
        if sum(figure.name == yellow.name for figure in self.player.people) < 2:
            return
        for room in self.player.layout.spaces_with(TREATMENT_ROOM):
            pairs, is_untended = program.count(everyone), program.count()
            carers = [
                n for f, n in walks.who_may_be_in(room) if f.role is NURSE or f.role.counts_as == DOCTOR.counts_as
            ]
            program.at_most(2 * pairs, walks.there(room, PATIENT, YELLOW))
            program.at_most(pairs, everyone * is_untended)
            program.at_most(program.total(carers), everyone * (1 - is_untended))
            turned.append(pairs)
        program.at_most(zombies := program.total(turned), self.clinic.state.part(Horde).left)
        self.model.left += [(yellow, -2 * zombies), (Figure(ZOMBIE), zombies)]

    def is_relaxation(self) -> bool:
        return not self.player.every(ZOMBIE)


class _Zombies(Adapter):
    part = _Outbreak

    def lasting(self, player: Player) -> tuple[Hashable, ...]:
        return tuple(Figure(ZOMBIE, zombie.place) for zombie in player.every(ZOMBIE))

    def left(self, state: ClinicState, player: Player, figure: Figure) -> Left | None:
        """Until it scores it counts as the two patients that it was, so a plan neither seeks nor shuns the change."""
        if figure.role is not ZOMBIE or state.round >= state.rules.rounds:
            return None
        return Left(worsening=2 * cast(PlanWeights, state.rules).plan_worsening_costs[YELLOW - 1])

    def losses(self, state: ClinicState, before: Player, after: Player) -> int:
        """Staff who are killed cost what they would have scored."""

        def scores(player: Player) -> int:
            each = (figure.role.score(state, before, figure) for figure in player.people if figure.role.is_staff)
            return sum(score[1] for score in each if score)

        return scores(before) - scores(after) if before.every(ZOMBIE) else 0


ADAPTER = _Zombies()
