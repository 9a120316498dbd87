"""Nobody wins uncured: buy the pink capsule early, let the Addict earn his bonus for a round, and then cure him."""

from collections.abc import Iterable, Mapping, Sequence

from clinicplay.clinic.expansions.clinic_addict import ADDICT, PINK_CAPSULE, UNBOUGHT, Addiction, pink_capsule_price
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.treatment import Supply
from clinicplay.clinic.rules.routes import routes_to
from clinicplay.core.moves import Move
from clinicplay.solvers.clinic.quick.habits import UNWANTED, Habit, Timing
from clinicplay.solvers.clinic.quick.roster import Job
from clinicplay.solvers.clinic.survey import Team

_CAPSULE = 70
_CURE = 300
"""More than any treatments that his doctors could give instead."""


class AddictHabit(Habit):
    def rough_worth(self, state: ClinicState, player: Player) -> float:
        """Against a cured clinic. A cure on this round's roster makes up its own part."""
        return -_CAPSULE * _lacks_capsule(player) - _CURE * (bool(player.every(ADDICT)) and _is_due(state))

    def savings(self, state: ClinicState, player: Player) -> int:
        return 2 * pink_capsule_price(state) * _lacks_capsule(player)

    def liking(self, state: ClinicState, player: Player, team: Team) -> float:
        if team.treatment.patient.role is not ADDICT:
            return 0
        return _CURE if _is_due(state) and not _lacks_capsule(player) else UNWANTED

    def left(self, state: ClinicState, player: Player, supply: Supply) -> int | None:
        """He can fetch the capsule on his way."""
        return 1 if supply == PINK_CAPSULE and state.phase != "Patient Care" and not _lacks_capsule(player) else None

    def ways(
        self, state: ClinicState, player: Player, index: int, ends: Mapping[int, str], jobs: Sequence[Job]
    ) -> Iterable[Move]:
        addict, hub = player.people[index], player.part(Addiction).capsule
        if addict.role is ADDICT and hub in player.layout.hubs and not addict.moves:
            is_cured = any(job.patient == index for job in jobs)
            if is_cured and (
                ends[index] == addict.place or hub not in routes_to(state, player, addict, ends[index])[0].path
            ):
                yield Move(("move", addict.name, addict.place, hub))


def _lacks_capsule(player: Player) -> bool:
    return player.part(Addiction).capsule == UNBOUGHT and bool(player.every(ADDICT))


def _is_due(state: ClinicState) -> bool:
    timing: Timing = state.parts.get(Timing, Timing())
    return state.round >= min(timing.cure_from, state.rules.rounds)


HABIT = AddictHabit()
