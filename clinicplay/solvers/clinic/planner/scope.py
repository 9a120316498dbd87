"""The clinic to be planned, and how much of it one model takes in."""

from typing import NamedTuple

from clinicplay.clinic.model.people import Figure, Role
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.capacity import Rooms
from clinicplay.clinic.rules.dead_ends import shortfall
from clinicplay.clinic.rules.move import Moving, time_after_triage
from clinicplay.clinic.rules.trips import rooted_refusal
from clinicplay.solvers.clinic.adapters import adapters
from clinicplay.solvers.clinic.model_parts import Needs
from clinicplay.solvers.clinic.planner.goals import Goal
from clinicplay.solvers.clinic.survey import NEVER, survey_of


class Scope(NamedTuple):
    """A relaxation grants some things that may prove impossible, so no plan can beat its optimum."""

    in_the_way: frozenset[Role] = frozenset()
    """Whom someone in a hurry can meet. Leaving anyone out relaxes the model."""
    watched: frozenset[str] = frozenset()
    """The spaces where someone who has stepped aside can still be met. Leaving any out relaxes it too."""
    is_exact: bool = False
    """Time that is spent on purpose must be walked, and what is needed must be fetched."""
    has_joint_walks: bool = True
    """Without them a model is no relaxation, but is quick to build however large the clinic."""
    reserved: frozenset[str] = frozenset()
    """The rooms that only one person may end Move in. With any, a model is no relaxation."""


class Clinic:
    """A player who is in Move or in Patient Care."""

    def __init__(self, state: ClinicState, goal: Goal) -> None:
        self.state, self.goal, self.rules = state, goal, state.rules
        self.player = player = state.players[state.to_move or ""]
        self.survey = survey_of(state, player)
        self.adapters = known = adapters(state)
        self.is_moving = isinstance(state.step, Moving)
        self.walked = state.pending(Moving).walked if self.is_moving else 0
        self.triage = NEVER - time_after_triage(state, player, NEVER) if self.is_moving else 0
        self._moves_left = {figure: self._count_moves(figure) for figure in player.people}
        sorts = dict.fromkeys(figure.role.counts_as for figure in player.people if self.is_moving)
        self.shortfalls = {sort: shortfall(state, player, Rooms(), sort) for sort in sorts}
        """For each sort of people, how many can be given no place: of all of them, and of those inside."""
        self.hurriers = [figure for figure in player.people if figure.role.one_trip and self.ends(figure)]
        self.has_rover = any(player.every(adapter.rover) for adapter in known if adapter.rover)
        beds, time, at_stake, pairs, exact = zip(Needs(), *(adapter.needs(self) for adapter in known), strict=True)
        self.needs = Needs(max(beds), max(time), sum(at_stake), sum(pairs, ()), any(exact))

    def _count_moves(self, figure: Figure) -> int:
        can_move = self.is_moving and not rooted_refusal(self.state, self.player, figure)
        return self.rules.moves_per_person - figure.moves if can_move else 0

    def moves_left(self, figure: Figure) -> int:
        return self._moves_left[figure] if figure in self._moves_left else self._count_moves(figure)

    def ends(self, figure: Figure) -> list[str]:
        """The other places where a figure could end Move."""
        rooms = self.survey.stays(figure) if self.moves_left(figure) > 0 else {}
        return [room for room in rooms if room != figure.place and self.survey.time(figure, room) < NEVER]
