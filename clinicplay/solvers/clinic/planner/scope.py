"""The clinic to be planned, and how much of it one model takes in."""

from typing import NamedTuple, cast

from clinicplay.clinic.expansions.little_blue_pills import ELDER, Cabinet, Pills
from clinicplay.clinic.model.people import NURSE, ORDERLY, Figure, Role
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.move import Moving, time_after_triage
from clinicplay.clinic.settings.complete import ClinicRules
from clinicplay.solvers.clinic.planner.goals import Goal
from clinicplay.solvers.clinic.survey import NEVER, survey_of


class Scope(NamedTuple):
    """A hopeful model grants some things that may prove impossible, so no plan can beat its answer."""

    in_the_way: frozenset[Role] = frozenset()
    """Whom a Disgruntled Patient can meet. Leaving anyone out is hopeful."""
    is_exact: bool = False
    """Time that is spent to reach a blue capsule must be walked, and surplus orderlies leave in the engine's order."""


class Clinic:
    """A player who is in Move or in Patient Care."""

    def __init__(self, state: ClinicState, goal: Goal) -> None:
        self.state, self.goal, self.rules = state, goal, cast(ClinicRules, state.rules)
        self.player = player = state.players[state.to_move or ""]
        self.survey = survey_of(state, player)
        self.is_moving = isinstance(state.step, Moving)
        self.walked = state.pending(Moving).walked if self.is_moving else 0
        self.triage = NEVER - time_after_triage(state, player, NEVER) if self.is_moving else 0
        self.hurriers = [figure for figure in player.people if figure.role.one_trip and self.ends(figure)]
        self.elders_to_treat = min(len(player.every(role)) for role in (ELDER, NURSE, ORDERLY))
        self.capsules_ahead: list[int] = []
        """The Time to each blue capsule that an Elder may need."""
        if self.elders_to_treat and self.elders_to_treat > player.part(Cabinet).has_capsule:
            self.capsules_ahead = sorted({s - player.time for s in state.part(Pills).capsules if s > player.time})

    def moves_left(self, figure: Figure) -> int:
        return self.rules.moves_per_person - figure.moves if self.is_moving else 0

    def ends(self, figure: Figure) -> list[str]:
        """The other places where a figure could end Move."""
        rooms = self.survey.stays(figure) if self.moves_left(figure) > 0 else {}
        return [room for room in rooms if room != figure.place and self.survey.time(figure, room) < NEVER]
