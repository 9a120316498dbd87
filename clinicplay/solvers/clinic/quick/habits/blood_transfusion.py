"""Whoever has no job gives blood, and a nurse fetches it on her way to a transfusion."""

from collections.abc import Iterable, Mapping, Sequence

from clinicplay.clinic.expansions.blood_transfusion import BloodBank, GiveBlood, Transfuse, tokens_left
from clinicplay.clinic.model.people import NURSE, Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.treatment import Supply
from clinicplay.core.moves import Move
from clinicplay.solvers.clinic.quick.habits import Habit
from clinicplay.solvers.clinic.quick.roster import Job
from clinicplay.solvers.clinic.quick.trials import time_of
from clinicplay.solvers.clinic.survey import Team

_TOKENS_WANTED = 2
_FETCHING = 2
_HUB_KEPT_CLEAR = 2


class BloodHabit(Habit):
    def liking(self, state: ClinicState, player: Player, team: Team) -> float:
        if team.verb != Transfuse.word:
            return 0
        rules, treatment = state.rules, team.treatment
        is_left = treatment.patient_stays and state.round >= rules.rounds
        return -_FETCHING - is_left * rules.patient_penalties[treatment.patient.level - 2] * rules.popularity_price

    def left(self, state: ClinicState, player: Player, supply: Supply) -> int | None:
        is_blood = supply.lacking.rule.startswith("BLD")
        return (
            supply.left(state, player) + len(_in_hubs(player)) if is_blood and state.phase != "Patient Care" else None
        )

    def appeal(self, state: ClinicState, player: Player, figure: Figure, room: str, jobs: Sequence[Job]) -> float:
        return -_HUB_KEPT_CLEAR * (room in player.layout.hubs and room != figure.place)

    def ways(
        self, state: ClinicState, player: Player, index: int, ends: Mapping[int, str], jobs: Sequence[Job]
    ) -> Iterable[Move]:
        nurse, room = player.people[index], ends[index]
        wanted = sum(job.room == room and job.team.verb == Transfuse.word for job in jobs)
        if nurse.role is NURSE and wanted > player.part(BloodBank).spaces.count(room):
            yield from (Move(("carry-blood", nurse.name, nurse.place, room, hub)) for hub in _in_hubs(player))

    def last_walks(self, state: ClinicState, player: Player, jobs: Sequence[Job]) -> Iterable[Move]:
        kept = len(player.part(BloodBank).spaces) - sum(job.team.verb == Transfuse.word for job in jobs)
        is_wanted = kept < min(_TOKENS_WANTED, state.rules.rounds - state.round, len(player.every(NURSE)))
        if not (is_wanted and tokens_left(state)):
            return []
        at_work = {job.room for job in jobs} | set(player.layout.spaces_with("laboratory"))
        moves = [move for move in state.verbs[GiveBlood.word].legal(state, player) if move[2] not in at_work]
        return sorted(moves, key=lambda move: (move[1] == "orderly", time_of(state, move)))


def _in_hubs(player: Player) -> list[str]:
    return [space for space in player.part(BloodBank).spaces if space in player.layout.hubs]


HABIT = BloodHabit()
