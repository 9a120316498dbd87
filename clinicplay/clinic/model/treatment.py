"""A treatment as data: who takes part, what it needs and what it pays."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from clinicplay.clinic.model.people import Figure
from clinicplay.core.moves import Refusal


@dataclass(frozen=True)
class Supply:
    """Something that a treatment uses up. Supplies with the same name are the same stock."""

    name: str
    left: Callable[[Any, Any], int] = field(compare=False)
    """From the state and the player, how many there are to use."""
    lacking: Refusal = field(compare=False)


class Treatment(NamedTuple):
    """What `Care.plan` returns. The engine checks `privacy`, `without_doctor` and `uses`, so `plan` needn't."""

    rule: str
    action: str
    """In words that follow a player's name: `treats the {patient} on {room}`."""
    patient: Figure
    team: tuple[Figure, ...]
    """Those who are busy afterwards."""
    fee: int
    stand_in: Figure | None = None
    """Who took a nurse's place, and can do so again."""
    room_bonuses: bool = True
    """Whether gardens and the like add to the fee."""
    other_bonuses: bool = True
    uses: tuple[Supply, ...] = ()
    """What it takes one of. `Care.afterwards` takes them away."""
    privacy: Refusal | None = None
    """Set if no other patient may be in the room: what to say when one is."""
    without_doctor: Refusal | None = None
    """Set if no doctor may be in the room: what to say when one is."""
    patient_stays: bool = False
    ruling: str = ""
    """The ruling that allows it, where another reading would not. Its fee's event cites that."""
    bonus_ruling: str = ""
    """The same for its bonuses."""

    @property
    def room(self) -> str:
        return self.patient.place
