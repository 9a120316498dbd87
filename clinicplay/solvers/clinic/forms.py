"""How the calculators and the lab ask about an expansion's pieces, and explain them.

A built-in expansion's file in `expansions/` may have a `FORM`. The defaults serve any other.
"""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from clinicplay.clinic.model.expansion import Expansion
from clinicplay.clinic.model.people import DOCTOR, PATIENT, Figure, Route
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.core.events import Event
from clinicplay.core.moves import Move
from clinicplay.solvers.clinic.adapters import Reason, file_of
from clinicplay.solvers.clinic.survey import treatments


class Form:
    answers: type[Any] | None = None
    """The player's part whose `rooms` answer its `question`: each room, as often as it was counted."""

    def attempt(self, player: Player, patient: Figure, doctors: list[str]) -> Move | None:
        """What someone would try for a patient of the expansion's, given the doctors from the likeliest."""
        return None

    def choices(self, player: Player, key: str, *, is_sketch: bool) -> Mapping[str, Any] | None:
        """The values to offer for a position key, by their labels. None leaves it to its type, and `{}` hides it."""
        return None

    def sketched(self, key: str) -> Collection[str]:
        """How the calculator asks for a key that lists spaces: `tick` or `count` for a room, and `beside` it."""
        return "tick", "beside"

    def question(self, state: ClinicState, people: Collection[str]) -> str:
        """A count that the calculator must ask of a room with these people in it, and that no position key holds."""
        return ""

    def sketched_wording(self, event: Event) -> str | None:
        """Other words for an event that tells of something that a sketch doesn't know."""
        return None

    def explain(self, state: ClinicState, figure: Figure, route: Route) -> list[Reason]:
        """For the lab: how a route of one of its figures comes to cost what it does."""
        return []


_PLAIN = Form()


def form_of(expansion: Expansion) -> Form:
    return getattr(file_of(expansion), "FORM", _PLAIN)


def answer(expansion: Expansion, player: Player, rooms: Iterable[str]) -> None:
    if part := form_of(expansion).answers:
        player.put(part(tuple(rooms)))


def answered(expansion: Expansion, player: Player) -> tuple[str, ...]:
    """For a player whose Move has been played."""
    return player.part(part).rooms if (part := form_of(expansion).answers) else ()


def likeliest_treatment(state: ClinicState, player: Player, patient: Figure) -> Move:
    """What someone would try, so that the engine can say what is missing."""
    room = patient.place
    for move, treatment in treatments(state, player) if patient.role is not PATIENT else ():
        if treatment.patient == patient:
            return move
    doctors = [figure for figure in player.people if figure.role.counts_as == DOCTOR.counts_as]
    doctors.sort(key=lambda d: (d.place != room, d.busy, abs(d.level - patient.level)))
    names = [doctor.name for doctor in doctors] or [DOCTOR.names[1]]
    told = (form_of(expansion).attempt(player, patient, names) for expansion in state.expansions)
    return next(filter(None, told), Move(("treat", room, player.name_of(patient), names[0])))
