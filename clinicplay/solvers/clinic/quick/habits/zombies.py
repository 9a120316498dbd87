"""Make a zombie only in the last round, when it scores and can do no harm. Keep any other out of the way."""

from collections.abc import Sequence

from clinicplay.clinic.expansions.zombies import ZOMBIE, Horde, MovingZombies, victims
from clinicplay.clinic.model.grid import PRE_ADMISSIONS
from clinicplay.clinic.model.people import PATIENT, YELLOW, Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.core.moves import Move
from clinicplay.solvers.clinic.quick.habits import UNWANTED, Habit
from clinicplay.solvers.clinic.quick.roster import Job
from clinicplay.solvers.clinic.survey import Team

_FIRM = 100
_PAIR = 2


class ZombieHabit(Habit):
    def worth(self, state: ClinicState, player: Player) -> float:
        if not _lair(state, player):
            return 0
        points = ZOMBIE.score(state, player, Figure(ZOMBIE))[1] + _PAIR * state.rules.patient_penalties[YELLOW - 1]
        return points * state.rules.popularity_price

    def liking(self, state: ClinicState, player: Player, team: Team) -> float:
        lair, patient = _lair(state, player), team.treatment.patient
        is_meant = lair and _is_yellow(patient) and patient.service == player.service_at(lair)
        return UNWANTED if is_meant or patient.place == lair else 0

    def first_move(self, state: ClinicState, player: Player) -> Move | None:
        if not isinstance(state.step, MovingZombies):
            return None
        return min(state.legal_moves(), key=lambda move: _harm(state, player, move))

    def appeal(self, state: ClinicState, player: Player, figure: Figure, room: str, jobs: Sequence[Job]) -> float:
        if room == _lair(state, player):
            return _FIRM if _is_yellow(figure) else -_FIRM
        return -_FIRM * (figure.role is not ZOMBIE and any(zombie.place == room for zombie in player.every(ZOMBIE)))


def _is_yellow(figure: Figure) -> bool:
    return figure.role is PATIENT and figure.level == YELLOW


def _lair(state: ClinicState, player: Player) -> str | None:
    """A treatment room for a pair of yellow patients, if the other patients of its service can do without it."""
    if state.round < state.rules.rounds or state.phase not in ("Actions", "Move") or not state.part(Horde).left:
        return None
    rooms = player.layout.working_treatment_rooms
    for room, service in reversed(rooms.items()):
        patients = [figure for figure in player.people if figure.role.is_patient and figure.service == service]
        pair = [one for one in patients if _is_yellow(one) and one.place in (room, PRE_ADMISSIONS[service])]
        beds = state.rules.treatment_room_capacity[0] * (list(rooms.values()).count(service) - 1)
        is_free = all(figure in pair for figure in player.people_in(room) if figure.role.is_patient)
        if len(pair) == _PAIR and is_free and len(patients) - _PAIR <= beds:
            return room
    return None


def _harm(state: ClinicState, player: Player, move: Move) -> tuple[int, int, int]:
    """Patients who would die, as they can't flee; modules that are barred; and how near the rest of them are."""
    twin, layout = player.copy(), player.layout
    if move.args:
        twin.change(next(one for one in twin.every(ZOMBIE) if one.place == move[2] and not one.moves), place=move[3])
    places = [zombie.place for zombie in twin.every(ZOMBIE)]
    barred = sum((place in layout.modules) + 2 * (place in layout.working_rooms) for place in places)
    barred += 4 * sum(door.partition("-")[0] in places for door in layout.entrances)
    near = sum(space in layout.modules for place in places for space in layout.grid.adjacent[place])
    return sum(figure.role.is_patient for figure in victims(twin)), barred, near


HABIT = ZombieHabit()
