"""Blood Transfusion: carrying tokens to the rooms, and the patient who improves and stays."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, cast

from clinicplay.clinic.expansions.blood_transfusion import (
    TRANSFUSED,
    BloodBank,
    BloodRules,
    CarryBlood,
    GiveBlood,
    Transfuse,
    donor_of,
)
from clinicplay.clinic.model.people import NURSE, ORDERLY, Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.treatment import Supply
from clinicplay.core.moves import Move
from clinicplay.solvers.clinic.adapters import Adapter, Left, Reason
from clinicplay.solvers.clinic.forms import Form
from clinicplay.solvers.clinic.model_parts import Errand, Needs, Part

if TYPE_CHECKING:
    from clinicplay.solvers.clinic.planner.scope import Clinic
    from clinicplay.solvers.clinic.survey import Team
    from clinicplay.solvers.highs import Sum


def _tokens(player: Player) -> tuple[str, ...]:
    return player.part(BloodBank).spaces


def _carriers(clinic: Clinic) -> list[Figure]:
    """The nurses who could still bring a token somewhere. One who has made her moves may just have brought it."""
    return clinic.player.every(NURSE) if clinic.is_moving and _tokens(clinic.player) else []


def _donations(clinic: Clinic, orderly: Figure) -> Iterator[Errand]:
    """Giving blood earns nothing this round. But an orderly may stay in the hub, which can save a longer walk."""
    player, survey = clinic.player, clinic.survey
    if orderly.role is not ORDERLY or not clinic.is_moving or any(figure.marks for figure in player.people):
        return
    longest = max((survey.time(orderly, room) for room in clinic.ends(orderly)), default=0)
    for hub in player.layout.hubs:
        time = survey.time(orderly, hub) + cast(BloodRules, clinic.rules).donation_time
        if time < longest:
            yield Errand(GiveBlood.word, (hub,), time)


class _Transfusions(Part):
    """Unless the scope is exact, a token gets to any room for nothing."""

    def can_give(self, team: Team) -> bool:
        return team.verb != Transfuse.word or bool(_tokens(self.player))

    def supply(self, supply: Supply) -> Sum | None:
        cures = self.model.care.cures
        room = next((c.room for c in cures if c.team.verb == Transfuse.word and supply in c.team.treatment.uses), None)
        if room is None or not _carriers(self.clinic):
            return None
        if not self.model.scope.is_exact:
            return len(_tokens(self.player))
        return _tokens(self.player).count(room) + self._carried(end=room) - self._carried(start=room)

    def _carried(self, start: str = "", end: str = "") -> Sum:
        errands = [(walk.errand, walk.taken) for _, walk in self.model.walks.all() if walk.errand]
        carries = [(errand, taken) for errand, taken in errands if errand.verb == CarryBlood.word]
        return self.program.total(
            taken for errand, taken in carries if start == errand.words[0] or end == errand.stops[0]
        )

    def constrain(self) -> None:
        program, model, tokens = self.program, self.model, _tokens(self.player)
        program.at_most(model.care.given(lambda cure: cure.team.verb == Transfuse.word), len(tokens))
        for space in dict.fromkeys(tokens):
            program.at_most(self._carried(start=space), tokens.count(space))
        donors = [walk.taken for _, walk in model.walks.all() if walk.errand and walk.errand.verb == GiveBlood.word]
        program.at_most(program.total(donors), 1)
        for cure in model.care.cures:
            if cure.team.verb == Transfuse.word and cure.team.treatment.patient_stays:
                patient = cure.patient
                improved = patient._replace(level=patient.level - 1, marks=(TRANSFUSED,))
                model.left += [(patient, -cure.given), (improved, cure.given)]
                # BLD-A5.
                theirs = [other.given for other in model.care.in_room[cure.room] if other.patient == patient]
                program.at_most(program.total(theirs), model.walks.there(cure.room, patient.role, patient.level))

    def errands(self, figure: Figure) -> Iterable[Errand]:
        yield from _donations(self.clinic, figure)
        if not (self.model.scope.is_exact and figure.role is NURSE and self.clinic.moves_left(figure)):
            return
        time, layout = self.clinic.survey.time, self.player.layout
        for token in dict.fromkeys(_tokens(self.player)):
            for room in layout.working_treatment_rooms:
                carrying = time(figure, token) + time(figure._replace(place=token), room)
                onward = self.clinic.survey.stays(figure) if self.clinic.moves_left(figure) > 1 else [room]
                for end in onward if room != token else ():
                    stops, more = tuple(dict.fromkeys((room, end))), time(figure._replace(place=room), end)
                    yield Errand(CarryBlood.word, stops, carrying + more, (token,))

    def is_relaxation(self) -> bool:
        """No model hands a token on, gives a nurse two, gives blood to spend Time, or lets a donor step aside first."""
        player, carriers = self.player, _carriers(self.clinic)
        if self.model.scope.in_the_way and any(
            player.is_inside(f) and any(_donations(self.clinic, f)) for f in player.people
        ):
            return False
        is_simple = len(carriers) * len(_tokens(player)) <= 1 and not any(nurse.moves for nurse in carriers)
        return not self.model.scope.is_exact or (is_simple and not self.clinic.needs.time)


class _Blood(Adapter):
    part = _Transfusions
    is_room_bound = True

    def needs(self, clinic: Clinic) -> Needs:
        return Needs(exact=bool(_carriers(clinic)))

    def lasting(self, player: Player) -> tuple[Hashable, ...]:
        return (BloodBank(player.layout.grid.spaces),)

    def reserved(self, player: Player) -> Mapping[str, Reason]:
        donor = donor_of(player)
        if donor is None:
            return {}
        return {
            donor.place: Reason(f"The {donor.title} on {donor.place} is not alone, so will give no blood.", "BLD-3")
        }

    def unmodelled(self, state: ClinicState, player: Player) -> Iterable[Move]:
        """A model's nurse carries one token, with her first move from here. These cover the other ways."""
        carrying = state.verbs.get(CarryBlood.word)
        return carrying.legal(state, player) if carrying else ()

    def left(self, state: ClinicState, player: Player, figure: Figure) -> Left | None:
        """BLD-8."""
        return Left() if TRANSFUSED in figure.marks and state.round < state.rules.rounds else None


class _Form(Form):
    def sketched(self, key: str) -> Collection[str]:
        return ("count",)


ADAPTER = _Blood()
FORM = _Form()
