"""The points of a round where an expansion can hook in. Every hook does nothing unless it is overridden."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar

from pydantic import BaseModel, ConfigDict

from clinicplay.clinic.model.people import Figure, Line, Role
from clinicplay.clinic.model.steps import Decision, Step, Verb
from clinicplay.core.moves import Refusal

if TYPE_CHECKING:
    from clinicplay.clinic.model.player import Player
    from clinicplay.clinic.model.state import ClinicState
    from clinicplay.clinic.rules.care import Treatment

Steps = Iterable[Step]


class PositionKeys(BaseModel):
    """The keys that an expansion adds to position files."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class Expansion:
    """An expansion holds no state: its pieces are `parts` of the state and of the players.

    A hook that returns steps has them played next, in order.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    position_keys: ClassVar[type[PositionKeys]] = PositionKeys
    roles: ClassVar[tuple[Role, ...]] = ()
    verbs: ClassVar[tuple[tuple[type[Decision], Verb], ...]] = ()
    """Moves that it adds to the base game's decisions."""

    def __repr__(self) -> str:
        return self.name

    # Setup

    def set_out(self, state: ClinicState) -> None:
        """Its pieces go on the table, before anything is drawn."""

    def first_draws(self, state: ClinicState) -> Steps:
        return ()

    def clinic_opened(self, state: ClinicState, player: Player) -> Steps:
        return ()

    def read_position(self, state: ClinicState, player: Player, keys: Any) -> None:
        """Set its pieces as a position's `position_keys` say. It may raise `BadInput`."""

    def write_position(self, state: ClinicState, player: Player) -> dict[str, Any]:
        return {}

    # Actions

    def before_appointments(self, state: ClinicState, action: int) -> None:
        pass

    def divert(self, state: ClinicState, piece: str, service: str) -> bool:
        """Put a patient who was drawn for one queue somewhere else. True if it did."""
        return False

    def queue_change_refusal(self, piece: str, start: str, end: str) -> Refusal | None:
        """Why a patient on the Notepad can't go from one service's queue to another's."""
        return None

    # Move

    def any_room_serves(self, state: ClinicState, service: str) -> bool:
        """Whether patients of this service may use rooms of any."""
        return False

    def extra_capacity(self, state: ClinicState, player: Player, room: str, people: str) -> int:
        return 0

    def end_of_move_refusal(self, state: ClinicState, player: Player) -> Refusal | None:
        """Why Move can't end yet. The player must always be able to put it right."""
        return None

    def time_passed(self, state: ClinicState, player: Player, before: int) -> Steps:
        return ()

    # Business

    def stand_in(self, state: ClinicState, player: Player, room: str, nurses: int) -> Figure | None:
        """Someone who takes the place of one of the nurses that a treatment needs."""
        return None

    def room_bonuses(self, state: ClinicState, player: Player, room: str) -> list[Line]:
        return []

    def treatment_bonuses(self, state: ClinicState, player: Player, treatment: Treatment) -> list[Line]:
        return []

    def treated(self, state: ClinicState, player: Player, treatment: Treatment) -> None:
        pass

    def other_expenses(self, state: ClinicState, player: Player) -> list[Line]:
        """What `expenses_paid` will ask for."""
        return []

    def expenses_paid(self, state: ClinicState, player: Player) -> None:
        pass

    def popularity_settled(self, state: ClinicState, player: Player) -> Steps:
        """Called for each player as Gain Popularity begins, and again when they have bought."""
        return ()

    # Admin, in the order of INT-19

    def admin_begins(self, state: ClinicState, player: Player) -> Steps:
        return ()

    def patients_worsened(self, state: ClinicState, player: Player) -> Steps:
        return ()

    def before_turn_order(self, state: ClinicState) -> Steps:
        return ()

    def admin_ends(self, state: ClinicState) -> Steps:
        return ()

    # The end

    def winning_refusal(self, state: ClinicState, player: Player) -> Refusal | None:
        return None
