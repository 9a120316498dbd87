"""Take a blue capsule when it is reached, and count on one that this round's Move will reach."""

from collections.abc import Iterable, Sequence

from clinicplay.clinic.expansions.little_blue_pills import (
    BLUE_CAPSULE,
    ELDER,
    Pills,
    ReachingCapsule,
    TreatElder,
    WalkingOut,
)
from clinicplay.clinic.model.people import DOCTOR, NURSE
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.tiles import LABORATORY
from clinicplay.clinic.model.treatment import Supply
from clinicplay.clinic.rules.move import Moving, time_after_triage
from clinicplay.core.moves import DONE, Move
from clinicplay.solvers.clinic.quick.habits import Habit
from clinicplay.solvers.clinic.quick.roster import Job, staffed
from clinicplay.solvers.clinic.quick.trials import time_of
from clinicplay.solvers.clinic.survey import survey_of

_SHORT_MOVE = 5
"""In Time: few Moves take less."""


class PillsHabit(Habit):
    def left(self, state: ClinicState, player: Player, supply: Supply) -> int | None:
        if supply != BLUE_CAPSULE or state.phase == "Patient Care":
            return None
        reach = time_after_triage(state, player, _SHORT_MOVE)
        return 1 if any(0 < space - player.time <= reach for space in state.part(Pills).capsules) else None

    def first_move(self, state: ClinicState, player: Player) -> Move | None:
        if isinstance(state.step, WalkingOut):
            return min(state.legal_moves(), key=lambda move: time_of(state, move))
        if not isinstance(state.step, ReachingCapsule):
            return None
        return state.legal_moves()[0] if state.round < state.rules.rounds or player.every(ELDER) else DONE

    def last_walks(self, state: ClinicState, player: Player, jobs: Sequence[Job]) -> Iterable[Move]:
        """If the Move has fallen short of the capsule, someone who has no job takes a stroll."""
        if BLUE_CAPSULE.left(state, player) or all(job.team.verb != TreatElder.word for job in jobs):
            return []
        reached = player.time + time_after_triage(state, player, state.pending(Moving).walked)
        if any(player.time < space <= reached for space in state.part(Pills).capsules):
            return []
        at_work = staffed(survey_of(state, player), player.people, list(jobs))
        labs, layout = player.layout.spaces_with(LABORATORY), player.layout
        staff = [figure for index, figure in enumerate(player.people) if index not in at_work]
        idle = [figure for figure in staff if figure.role in (DOCTOR, NURSE) and figure.place not in labs]
        kept = {job.room for job in jobs if job.team.treatment.without_doctor}
        ends = [room for room in (*layout.hubs, *layout.working_rooms) if room not in kept]
        return [Move(("move", figure.name, figure.place, end)) for figure in idle for end in ends]


HABIT = PillsHabit()
