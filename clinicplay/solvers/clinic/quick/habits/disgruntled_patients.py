"""Hasty treatment saves staff now, and brings a Disgruntled Patient back later."""

from clinicplay.clinic.expansions.disgruntled_patients import ComingBack, TreatHastily
from clinicplay.clinic.model.grid import space_of
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.core.moves import Move
from clinicplay.solvers.clinic.quick.habits import UNWANTED, Habit, Timing
from clinicplay.solvers.clinic.survey import Team

_REGRET = 4
_LAST_RESORT = 1.6
"""More than a nurse's being tied up, so that haste is for when it earns more."""


class HasteHabit(Habit):
    def liking(self, state: ClinicState, player: Player, team: Team) -> float:
        if team.verb != TreatHastily.word:
            return 0
        first = state.parts.get(Timing, Timing()).haste_from
        regret = _REGRET if state.round < state.rules.rounds else _LAST_RESORT
        return -regret if first and state.round >= first else UNWANTED

    def first_move(self, state: ClinicState, player: Player) -> Move | None:
        """The patient comes back at the door of a hub, to meet as few people as can be."""
        if not isinstance(state.step, ComingBack):
            return None
        return max(state.legal_moves(), key=lambda move: space_of(move[1]) in player.layout.hubs)


HABIT = HasteHabit()
