"""Little Blue Pills: Elders who must come in and walk out, and the capsules on the Time track."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Mapping, Sequence
from heapq import heappop, heappush
from typing import TYPE_CHECKING, Any, cast

from clinicplay.clinic.expansions.little_blue_pills import (
    BLUE_CAPSULE,
    ELDER,
    Cabinet,
    Pills,
    PillsRules,
    ReachingCapsule,
    TreatElder,
)
from clinicplay.clinic.model.people import NURSE, ORDERLY, Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.treatment import Supply
from clinicplay.clinic.rules.routes import quickest_route
from clinicplay.core import catalogue
from clinicplay.core.events import Event
from clinicplay.core.moves import DONE, Move
from clinicplay.solvers.clinic.adapters import Adapter
from clinicplay.solvers.clinic.forms import Form
from clinicplay.solvers.clinic.model_parts import Needs, Part

if TYPE_CHECKING:
    from clinicplay.solvers.clinic.planner.replay import Replay
    from clinicplay.solvers.clinic.planner.scope import Clinic
    from clinicplay.solvers.clinic.planner.script import Script
    from clinicplay.solvers.clinic.planner.treatments import Cure
    from clinicplay.solvers.highs import Sum

_LONG = 1000
"""More Time than a round with an Elder in it takes."""


def _most_treated(player: Player) -> int:
    return min(len(player.every(role)) for role in (ELDER, NURSE, ORDERLY))


def _capsules_ahead(state: ClinicState, player: Player) -> list[int]:
    """The Time to each blue capsule that an Elder may need."""
    if _most_treated(player) <= player.part(Cabinet).has_capsule:
        return []
    return sorted({space - player.time for space in state.part(Pills).capsules if space > player.time})


def _idle_walks(start: Replay) -> Sequence[Move]:
    """The quickest walks in Patient Care that take the Time disc to a blue capsule, if one is wanted."""
    latest = max(start.state.part(Pills).capsules, default=0)
    waiting, seen = [(start.player.time, 0, start, list[Move]())], set[Hashable]()
    while waiting:
        time, _, replay, walks = heappop(waiting)
        if replay.player.part(Cabinet).has_capsule:
            return walks
        for move in replay.state.legal_moves() if time < latest and replay.goes_on else ():
            if move.verb == "move":
                (after := replay.copy()).play(move)
                if (key := (after.player.time, move[-1])) not in seen:
                    seen.add(key)
                    heappush(waiting, (after.player.time, len(seen), after, [*walks, move]))
    return ()


class _Elders(Part):
    def supply(self, supply: Supply) -> Sum | None:
        return _most_treated(self.player) if supply == BLUE_CAPSULE else None

    def constrain(self) -> None:
        self._rules, self._exits = cast(PillsRules, self.clinic.rules), list[dict[tuple[str, str], "Sum"]]()
        """For each Elder in the order of treatment: his room and the entrance that he leaves by."""
        self._cures = {cure.room: cure.given for cure in self.model.care.cures if cure.team.verb == TreatElder.word}
        self.model.popularity.append(self._rules.elder_popularity * self.program.total(self._cures.values()))
        if self.player.part(Cabinet).has_capsule:
            # LBP-27.
            self.program.at_most(1 - self.program.total(self._cures.values()), is_kept := self.program.count())
            self.model.expenses.append(self._rules.blue_capsule_upkeep * is_kept)

    def time_afterwards(self, move: Sum, care: Sum) -> Sum:
        """They come last, one after another, each with a blue capsule, and walk out."""
        program, clinic, player = self.program, self.clinic, self.player
        walks_out = {
            (room, door): quickest_route(clinic.state, player, Figure(ELDER, room), door).time
            for room in self._cures
            for door in player.layout.entrances
        }
        earlier, now, is_due = None, move + care, 1
        for turn in range(min(_most_treated(player), len(self._cures))):
            self._exits.append(exits := {way: program.count() for way in walks_out})
            program.at_most(is_treated := program.total(exits.values()), is_due)
            if turn == 0 and not player.part(Cabinet).has_capsule:
                self._reach_a_capsule(is_treated, None, move if self._must_land else now)
            # A spent capsule comes back on the track, where a third Elder's walk or a rover's might reach it.
            elif turn and (self.model.scope.is_exact or (turn == 1 and not clinic.has_rover)):
                self._reach_a_capsule(is_treated, earlier, now)
            earlier, now = now, now + program.total(walks_out[way] * taken for way, taken in exits.items())
            is_due = is_treated
        ways = [(way, taken) for exits in self._exits for way, taken in exits.items()]
        for room, given in self._cures.items():
            program.equal(given, program.total(taken for way, taken in ways if way[0] == room))
        return program.total(walks_out[way] * taken for way, taken in ways)

    @property
    def _must_land(self) -> bool:
        return self.model.scope.is_exact and self._rules.blue_capsule_reach == "land-exactly"

    def _reach_a_capsule(self, is_needed: Sum, earlier: Sum | None, now: Sum) -> None:
        """LBP-13: the disc gets to one between two moments."""
        program = self.program
        reached = {space: program.count() for space in _capsules_ahead(self.clinic.state, self.player)}
        space = program.total(space * is_reached for space, is_reached in reached.items())
        program.equal(program.total(reached.values()), is_needed)
        program.at_most(space, now)
        if earlier is not None:
            program.at_most(earlier + 1, space + _LONG * (1 - is_needed))
        if self._must_land:
            program.at_most(now, space + _LONG * (1 - is_needed))

    def _doors(self, script: Script) -> dict[str, str]:
        return dict(way for exits in self._exits for way, taken in exits.items() if script.of(taken))

    def turn(self, script: Script, cure: Cure) -> tuple[int, int] | None:
        return (3, list(self._doors(script)).index(cure.room)) if cure.team.verb == TreatElder.word else None

    def prepare(self, script: Script, cure: Cure) -> None:
        script.replay.wish = self._doors(script)[cure.room] if cure.team.verb == TreatElder.word else ""
        if cure.team.verb == TreatElder.word and self.clinic.has_rover:
            for move in _idle_walks(script.replay):
                script.replay.play(move)

    def is_relaxation(self) -> bool:
        """The exact model knows no capsule that comes back on the track."""
        return not self.model.scope.is_exact or _most_treated(self.player) <= 2


class _Pills(Adapter):
    part = _Elders

    def needs(self, clinic: Clinic) -> Needs:
        time = max(_capsules_ahead(clinic.state, clinic.player), default=0)
        return Needs(time=time, exact=bool(time) or _most_treated(clinic.player) > 1)

    def lasting(self, player: Player) -> tuple[Hashable, ...]:
        return (player.part(Cabinet)._replace(has_capsule=True),)

    def decide(self, state: ClinicState, player: Player) -> Move | None:
        if not isinstance(state.step, ReachingCapsule):
            return None
        return state.legal_moves()[0] if state.round < state.rules.rounds or player.every(ELDER) else DONE


class _Form(Form):
    def attempt(self, player: Player, patient: Figure, doctors: list[str]) -> Move | None:
        return Move((TreatElder.word, patient.place)) if patient.role is ELDER else None

    def choices(self, player: Player, key: str, *, is_sketch: bool) -> Mapping[str, Any] | None:
        return {} if is_sketch and key == "time_capsules" else None

    def sketched(self, key: str) -> Collection[str]:
        return ("tick",) if key == "satellite_tv" else ("beside",)

    def sketched_wording(self, event: Event) -> str | None:
        return catalogue.rule(event.rule).text if event.rule == "LBP-24" else None


ADAPTER = _Pills()
FORM = _Form()
