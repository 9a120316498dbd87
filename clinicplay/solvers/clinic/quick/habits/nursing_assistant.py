"""The Nursing Assistant comes in with a nurse who is going the same way, which saves its Time."""

from collections.abc import Iterable, Mapping, Sequence

from clinicplay.clinic.expansions.nursing_assistant import ASSISTANT
from clinicplay.clinic.model.people import NURSE
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.core.moves import Move
from clinicplay.solvers.clinic.quick.habits import Habit
from clinicplay.solvers.clinic.quick.roster import Job


class AssistantHabit(Habit):
    def ways(
        self, state: ClinicState, player: Player, index: int, ends: Mapping[int, str], jobs: Sequence[Job]
    ) -> Iterable[Move]:
        nurse = player.people[index]
        for other, assistant in enumerate(player.people) if nurse.role is NURSE else ():
            are_outside = not (player.is_inside(nurse) or player.is_inside(assistant))
            if assistant.role is ASSISTANT and are_outside and ends.get(other) == ends[index]:
                yield Move(("pair", assistant.name, assistant.place, ends[index]))


HABIT = AssistantHabit()
