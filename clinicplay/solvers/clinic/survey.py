"""What the engine says of one layout: who may stay where, how long each walk takes, and which teams can treat whom.

The answers come from trying things in an empty copy of the clinic, so whoever plans with them restates no rule.
"""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations_with_replacement, product
from typing import Any, Generic, NamedTuple, TypeVar

from clinicplay.clinic.model.expansion import Expansion
from clinicplay.clinic.model.grid import BOARDS
from clinicplay.clinic.model.layout import Layout
from clinicplay.clinic.model.people import DOCTOR, NURSE, ORDERLY, PATIENT, RED, WHITE, Figure, Role, Route
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.treatment import Treatment
from clinicplay.clinic.rules.capacity import Rooms
from clinicplay.clinic.rules.care import Care, Caring, Treat, income_of
from clinicplay.clinic.rules.expenses import total
from clinicplay.clinic.rules.routes import routes_to, way_refusal
from clinicplay.clinic.rules.setup.main_board import set_out_expansions
from clinicplay.clinic.settings.base import ANY, BaseRules
from clinicplay.core.moves import Move
from clinicplay.solvers.clinic.adapters import UNKNOWN, adapter_of

NEVER = 10_000
"""The Time of a walk that can't be made."""
TREAT = Treat.word
_MOST_DOCTORS = 4
Sort = tuple[Role, int]
"""A role and a level."""
Kept = TypeVar("Kept")


class Team(NamedTuple):
    """One way to treat a patient in a room, given whatever the treatment uses up."""

    verb: str
    staff: tuple[Sort, ...]
    """Those who are busy afterwards."""
    stand_in: Role | None
    anywhere: bool
    """The staff may be in any module."""
    treatment: Treatment
    doctors: tuple[int, ...]
    """Their levels."""
    nurses: int
    orderlies: int
    income: int = 0
    watched: tuple[tuple[Role, int], ...] = ()
    """What it pays on top if a figure of such a role is in the room."""


class Table:
    """A rule set, its expansions and a player count. What a team needs depends on these, and on the sort of room."""

    def __init__(
        self, rules: BaseRules, expansions: tuple[Expansion, ...], size: int, revision: int, round: int
    ) -> None:
        self.adapters = [adapter_of(expansion) for expansion in expansions]
        self.is_known = UNKNOWN not in self.adapters
        self.roles = [role for expansion in expansions for role in expansion.roles]
        pays_more = Expansion.treatment_bonuses
        self.state = state = ClinicState(rules, expansions, BOARDS[0], 1, size, revision)
        self.onlookers = [role for expansion in state.expansions.using[pays_more] for role in expansion.roles]
        """Those whose presence may add to a fee."""
        set_out_expansions(state)
        state.round = round
        self.teams: dict[Hashable, tuple[Team, ...]] = {}
        self.plain_setting = _Setting(self, (), state, {})


@dataclass(frozen=True)
class _Setting:
    """All that a survey depends on besides the layout. Two with the same key are alike."""

    table: Table
    key: Hashable
    state: ClinicState = field(compare=False)
    parts: Mapping[type, Any] = field(compare=False)
    fixtures: tuple[Figure, ...] = ()


class _Keyed(Generic[Kept]):
    """Something as a cache's argument, found by a key that is quicker to compare."""

    __slots__ = ("key", "value")

    def __init__(self, key: Hashable, value: Kept) -> None:
        self.key, self.value = key, value

    def __hash__(self) -> int:
        return hash(self.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Keyed) and self.key == other.key


class Survey:
    """Get one from `survey_of`."""

    def __init__(self, setting: _Setting, layout: _Keyed[Layout]) -> None:
        self._setting, self.table, self.layout = setting, setting.table, layout.value
        self.state = state = setting.state.copy()
        self.player = player = state.players[state.seats[0]]
        player.layout, player.parts = self.layout, {**player.parts, **setting.parts}
        player.people = list(setting.fixtures)
        state.to_move, state.agenda = player.seat, [Caring(player.seat)]
        self._rooms = Rooms()
        self._times: dict[tuple[Role, bool, str, tuple[str, ...], str], int] = {}
        self._teams: dict[tuple[Role, int, str], tuple[Team, ...]] = {}

    def with_layout(self, layout: Layout) -> "Survey":
        return _survey(self._setting, _floors(layout))

    def stays(self, figure: Figure) -> dict[str, int]:
        """The modules where a figure may end Move, each with how many of its sort it holds."""
        return self._rooms.stays(self.state, self.player, figure)

    def may_stay_put(self, figure: Figure) -> bool:
        return self._rooms.staying_refusal(self.state, self.player, figure, figure.place) is None

    def time(self, figure: Figure, end: str) -> int:
        """Of the quickest route to a space."""
        key = figure.role, bool(figure.service), figure.place, figure.doors, end
        if (time := self._times.get(key)) is None:
            is_barred = end != figure.place and way_refusal(self.state, self.player, figure, end)
            time = self._times[key] = NEVER if is_barred else 0 if end == figure.place else self.route(figure, end).time
        return time

    def route(self, figure: Figure, end: str) -> Route:
        """The quickest, to a space that the figure can walk to."""
        state, player = (
            self.peopled([figure, *self.player.people]) if figure.role.one_trip else (self.state, self.player)
        )
        return routes_to(state, player, figure, end)[0]

    def peopled(self, people: list[Figure]) -> tuple[ClinicState, Player]:
        """A copy of the clinic with only these people, about to give care."""
        state = self.state.copy()
        player = state.players[self.player.seat]
        player.people = people
        return state, player

    def teams(self, patient: Figure, room: str) -> tuple[Team, ...]:
        """Every way to treat a patient there."""
        key = patient.role, patient.level, room
        if key not in self._teams:
            layout, service = self.layout, self.player.service_at(room)
            patient = Figure(patient.role, room, patient.level, service)
            kind = layout.tiles[room], service, len(layout.modules) > 1
            sort = patient.name, kind, any(known.is_room_bound for known in self.table.adapters) and room
            sort_here = sort, None if patient.role is PATIENT else self._setting.key
            if (teams := self.table.teams.get(sort_here)) is None:
                teams = self._try_teams(patient)
            if self.table.is_known:
                self.table.teams[sort_here] = teams
            self._teams[key] = tuple(self._priced(team, patient) for team in teams)
        return self._teams[key]

    def _try_teams(self, patient: Figure) -> tuple[Team, ...]:
        room, found = patient.place, dict[Hashable, Team]()
        helpers = [Figure(NURSE, room)] * ANY + [Figure(ORDERLY, room)] * 2
        others = tuple(Figure(role, room, role.has_level) for role in self.table.roles if role.is_staff)
        everyone = (*others, *(other for other in others if not other.role.one_to_a_clinic))
        for size in range(_MOST_DOCTORS + 1 if patient.role.own_care else 2):
            if size > 1 and any(
                len(team.doctors) + team.nurses + team.orderlies == len(team.staff) for team in found.values()
            ):
                break
            for levels, extras in product(
                combinations_with_replacement(range(WHITE, RED + 1), size), dict.fromkeys([(), *zip(others), everyone])
            ):
                state, player = self.peopled([patient, *(Figure(DOCTOR, room, n) for n in levels), *extras, *helpers])
                vetoes = state.expansions.using[Expansion.treatment_refusal]
                for move, treatment in treatments(state, player):
                    key = move.verb, _sorts(treatment), treatment.stand_in
                    is_new = key not in found and treatment.patient == patient
                    if is_new and not any(each.treatment_refusal(state, player, treatment) for each in vetoes):
                        found[key] = self._team(move.verb, treatment)
        return tuple(found.values())

    def _team(self, verb: str, treatment: Treatment) -> Team:
        staff, stand_in = _sorts(treatment), treatment.stand_in and treatment.stand_in.role
        away = next((module for module in self.layout.modules if module != treatment.room), None)
        people = [member._replace(place=away) for member in (*treatment.team, Figure(NURSE)) if away]
        from_afar = treatments(*self.peopled([treatment.patient, *people]))
        anywhere = bool(staff) and any((move.verb, _sorts(given)) == (verb, staff) for move, given in from_afar)
        doctors = tuple(level for role, level in staff if role is DOCTOR)
        nurses, orderlies = staff.count((NURSE, 0)), staff.count((ORDERLY, 0))
        return Team(verb, staff, stand_in, anywhere, treatment, doctors, nurses, orderlies)

    def _priced(self, team: Team, patient: Figure) -> Team:
        treatment = team.treatment._replace(patient=patient)
        income = total(income_of(self.state, self.player, treatment))
        onlookers = {role: self.peopled([Figure(role, patient.place)]) for role in self.table.onlookers}
        bonuses = [(role, total(income_of(*clinic, treatment)) - income) for role, clinic in onlookers.items()]
        watched = tuple((role, bonus) for role, bonus in bonuses if bonus > 0)
        return team._replace(treatment=treatment, income=income, watched=watched)


def _sorts(treatment: Treatment) -> tuple[Sort, ...]:
    return tuple((member.role, member.level) for member in treatment.team)


def treatments(state: ClinicState, player: Player, word: str = "") -> Iterator[tuple[Move, Treatment]]:
    """Those whose teams are at hand, by one verb or by any. They may still lack privacy, or what they use up."""
    for verb in state.verbs.values():
        if isinstance(verb, Care) and word in ("", verb.word):
            for words in verb.options(state, player):
                if isinstance(treatment := verb.plan(state, player, *words), Treatment):
                    yield Move((verb.word, *words)), treatment


def allows(state: ClinicState, move: Move) -> bool:
    """For a well-formed move. `state.refusal` also checks the spelling, which lists every legal move."""
    verb = state.verbs.get(move.verb)
    return verb is not None and verb.refusal(state, state.players[state.to_move or ""], *move.args) is None


def moves_for(state: ClinicState, patient: Figure, room: str, team: Team) -> dict[Move, Treatment]:
    """The legal moves in which such a team treats a patient. How many nurses it takes is left to the engine."""
    wanted = [sort for sort in team.staff if sort[0] is not NURSE]
    return {
        move: treatment
        for move, treatment in treatments(state, state.players[state.to_move or ""], team.verb)
        if (treatment.room, treatment.patient.name) == (room, patient.name)
        and [sort for sort in _sorts(treatment) if sort[0] is not NURSE] == wanted
        and allows(state, move)
    }


def survey_of(state: ClinicState, player: Player) -> Survey:
    # Some figures come in by another way in round 1.
    rules = _Keyed(id(state.rules), state.rules)
    table = _table_with(rules, state.expansions, state.table_size, state.revision, min(2, state.round))
    if not state.expansions:
        return _survey(table.plain_setting, _floors(player.layout))
    lasting = tuple(part for adapter in table.adapters for part in adapter.lasting(player))
    fixtures = tuple(each for each in lasting if isinstance(each, Figure))
    parts = {type(each): each for each in lasting if not isinstance(each, Figure)}
    if table.is_known:
        return _survey(_Setting(table, lasting, table.state, parts, fixtures), _floors(player.layout))
    # Any piece of an unknown expansion's may matter.
    now = table.state.copy()
    now.round, now.parts, parts = state.round, state.parts, player.parts | parts
    now.players[now.seats[0]].money = player.money
    key = repr((now.round, player.money, now.parts, parts))
    return _survey(_Setting(table, key, now, parts, fixtures), _floors(player.layout))


def _floors(layout: Layout) -> _Keyed[Layout]:
    built = tuple(layout.tiles.items()), layout.entrances, layout.conveyors, layout.fittings
    return _Keyed((layout.grid, built), layout)


@lru_cache(maxsize=64)
def _table_with(rules: _Keyed[BaseRules], *others: Any) -> Table:
    """Equal rule sets share a table, but it takes long to compare their settings."""
    return _table(rules.value, *others)


_table = lru_cache(maxsize=16)(Table)
_survey = lru_cache(maxsize=1024)(Survey)
