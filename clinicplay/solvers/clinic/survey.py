"""What the engine says of one layout: who may stay where, how long each walk takes, and which teams can treat whom.

The answers come from trying things in an empty copy of the clinic, so whoever plans with them restates no rule.
"""

from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from clinicplay.clinic.expansions.clinic_addict import ADDICT, CARRIED, Addiction
from clinicplay.clinic.expansions.disgruntled_patients import Reserve
from clinicplay.clinic.expansions.little_blue_pills import Cabinet
from clinicplay.clinic.expansions.medical_capsules import Capsules
from clinicplay.clinic.expansions.nursing_assistant import ASSISTANT
from clinicplay.clinic.expansions.physiotherapist import PHYSIOTHERAPIST
from clinicplay.clinic.model.expansion import Expansion
from clinicplay.clinic.model.grid import Grid
from clinicplay.clinic.model.layout import Layout
from clinicplay.clinic.model.people import DOCTOR, NURSE, ORDERLY, RED, WHITE, Figure, Role
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.capacity import Rooms
from clinicplay.clinic.rules.care import Caring, Treatment, income_of, treatment_of
from clinicplay.clinic.rules.expenses import total
from clinicplay.clinic.rules.move import way_refusal
from clinicplay.clinic.rules.routes import quickest_route
from clinicplay.clinic.settings.base import ANY, COLOURS, BaseRules
from clinicplay.core.moves import Move

NEVER = 10_000
"""The Time of a walk that can't be made."""
TREAT, HASTE, CAPSULE, HEAR = "treat", "haste", "give-capsule", "hear"
MASSAGE, TREAT_ELDER, CURE = "massage", "treat-elder", "cure-addict"


class Team(NamedTuple):
    """One way to treat a patient in a room, given any capsule or reserve figure that it takes."""

    verb: str
    doctors: tuple[int, ...]
    """Their levels."""
    nurses: int
    orderlies: int
    assisted: bool
    """The Nursing Assistant stands in for a nurse, or is the listener."""
    income: int = 0
    addict_bonus: int = 0
    """What it pays on top if the Addict is in the room."""


class Table:
    """A rule set, its expansions and a player count. What a team needs depends on these, and on the sort of room."""

    def __init__(self, rules: BaseRules, expansions: tuple[Expansion, ...], size: int) -> None:
        self.rules, self.expansions, self.size = rules, expansions, size
        self.treatments: dict[tuple[object, ...], dict[Team, Treatment]] = {}


class Survey:
    """Get one from `survey_of`."""

    def __init__(self, table: Table, layout: Layout, cabinet: Cabinet) -> None:
        self.table, self.layout = table, layout
        self.state = state = ClinicState(table.rules, table.expansions, layout.grid.board, 1, table.size)
        for plug in state.expansions:
            plug.set_out(state)
        self.player = player = state.players[state.seats[0]]
        player.layout = layout
        for supply in (cabinet, Capsules(COLOURS)):
            player.put(supply)
        state.put(Reserve(1))
        state.round, state.to_move, state.agenda = 1, player.seat, [Caring(player.seat)]
        self._rooms = Rooms()
        self._times: dict[tuple[Role, bool, str, str], int] = {}
        self._teams: dict[tuple[Role, int, str, tuple[int, ...]], tuple[Team, ...]] = {}

    def stays(self, figure: Figure) -> dict[str, int]:
        """The modules where a figure may end Move, each with how many of its sort it holds."""
        return self._rooms.stays(self.state, self.player, figure)

    def may_stay_put(self, figure: Figure) -> bool:
        return self._rooms.staying_refusal(self.state, self.player, figure, figure.place) is None

    def time(self, figure: Figure, end: str) -> int:
        """Of the quickest route to a space."""
        key = figure.role, bool(figure.service), figure.place, end
        if (time := self._times.get(key)) is None:
            time = self._times[key] = self._time(figure, end)
        return time

    def _time(self, figure: Figure, end: str) -> int:
        if end == figure.place:
            return 0
        if way_refusal(self.state, self.player, figure, end):
            return NEVER
        if figure.role.one_trip:
            return figure.role.routes(*self.peopled([figure]), figure, end)[0].time
        return quickest_route(self.state, self.player, figure, end).time

    def peopled(self, people: list[Figure]) -> tuple[ClinicState, Player]:
        """A copy of the clinic with only these people, about to give care."""
        state = self.state.copy()
        player = state.players[self.player.seat]
        player.people = people
        return state, player

    def teams(self, patient: Figure, room: str, cubes: tuple[int, ...] = ()) -> tuple[Team, ...]:
        """Every way to treat a patient there. `cubes` are the Addict's."""
        key = patient.role, patient.level, room, cubes if patient.role is ADDICT else ()
        if key not in self._teams:
            sort = (*key[:2], key[3], self.layout.tiles[room], self.player.service_at(room))
            patient = Figure(patient.role, room, patient.level, self.player.service_at(room))
            if sort not in self.table.treatments:
                self.table.treatments[sort] = self._try_teams(patient, key[3])
            found = self.table.treatments[sort].items()
            self._teams[key] = tuple(self._priced(team, given._replace(patient=patient)) for team, given in found)
        return self._teams[key]

    def _try_teams(self, patient: Figure, cubes: tuple[int, ...]) -> dict[Team, Treatment]:
        room, found = patient.place, dict[Team, Treatment]()
        helpers = [Figure(NURSE, room)] * ANY + [Figure(ORDERLY, room), Figure(PHYSIOTHERAPIST, room)]
        assistants = [[], [Figure(ASSISTANT, room)]] if self.state.plays("nursing-assistant") else [[]]
        for levels in [(), *combinations_with_replacement(range(WHITE, RED + 1), len(cubes) or 1)]:
            for assistant in assistants:
                doctors = [Figure(DOCTOR, room, level) for level in levels]
                state, player = self.peopled([patient, *doctors, *assistant, *helpers])
                player.put(Addiction(cubes, CARRIED))
                for move in state.legal_moves():
                    if treatment := treatment_of(state, move):
                        found[team_in(move, treatment)] = treatment
        return found

    def _priced(self, team: Team, treatment: Treatment) -> Team:
        income = total(income_of(self.state, self.player, treatment))
        if not self.state.plays("clinic-addict"):
            return team._replace(income=income)
        watched = total(income_of(*self.peopled([Figure(ADDICT, treatment.room)]), treatment))
        return team._replace(income=income, addict_bonus=watched - income)


def team_in(move: Move, treatment: Treatment) -> Team:
    roles = [member.role for member in treatment.team]
    doctors = tuple(member.level for member in treatment.team if member.role is DOCTOR)
    assisted = treatment.stand_in is not None or ASSISTANT in roles
    return Team(move.verb, doctors, roles.count(NURSE), roles.count(ORDERLY), assisted)


def allows(state: ClinicState, move: Move) -> bool:
    """For a well-formed move. `state.refusal` also checks the spelling, which lists every legal move."""
    verb = state.verbs.get(move.verb)
    return verb is not None and verb.refusal(state, state.players[state.to_move or ""], *move.args) is None


def move_for(state: ClinicState, patient: Figure, room: str, team: Team) -> Move | None:
    """The legal move in which a team treats a patient, if there is one now."""
    for move in state.verbs[team.verb].legal(state, state.players[state.to_move or ""]):
        treatment = treatment_of(state, move)
        assert treatment is not None
        given = team_in(move, treatment)
        is_theirs = given.doctors == team.doctors and (team.verb != HEAR or given[:5] == team[:5])
        if is_theirs and treatment.room == room and treatment.patient.name == patient.name:
            return move
    return None


def survey_of(state: ClinicState, player: Player) -> Survey:
    cabinet = player.parts.get(Cabinet, Cabinet())._replace(has_capsule=True)
    return survey_for(_table(state.rules, state.expansions, state.table_size), player.layout, cabinet)


def survey_for(table: Table, layout: Layout, cabinet: Cabinet) -> Survey:
    return _survey(table, layout.grid, tuple(layout.tiles.items()), layout.entrances, layout.conveyors, cabinet)


_table = lru_cache(maxsize=16)(Table)


@lru_cache(maxsize=1024)
def _survey(
    table: Table,
    grid: Grid,
    tiles: tuple[tuple[str, str], ...],
    entrances: tuple[str, ...],
    conveyors: tuple[str, ...],
    cabinet: Cabinet,
) -> Survey:
    return Survey(table, Layout(grid, dict(tiles), entrances, conveyors), cabinet)
