"""The starting clinic, and the bonus tile."""

from clinicplay.bots.clinic.candidates import line_of
from clinicplay.bots.clinic.expert.appraisal import appraised
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.tiles import ENTRANCE, HUB_OF, SUPPLY_ROOM, TREATMENT_ROOM
from clinicplay.clinic.rules.setup.opening import Placing
from clinicplay.solvers.clinic.quick.trials import Line, after, gains

_PIECES = (HUB_OF["psychiatry"], TREATMENT_ROOM, SUPPLY_ROOM, ENTRANCE)
OPENINGS = [
    line_of(tuple(zip(_PIECES, places.split(), strict=True)))
    for places in (
        "a1 b1 b1+1 a1-south",
        "b1 a1 a1+1 b1-south",
        "a1 a2 a2+1 a1-south",
        "a1 b1 b2 a1-south",
    )
]
"""The expert's own is the first. A supply room upstairs is free at the start, and leaves the ground for cars."""


def setup_moves(state: ClinicState, player: Player) -> list[Line]:
    """The sensible ways to go on, best first."""
    step = state.step
    if isinstance(step, Placing) and step.components[-1] == ENTRANCE:
        placed = {("build", tile, space) for space, tile in player.layout.tiles.items()}
        lines = [line[len(placed) :] for line in OPENINGS if placed == set(line[: len(placed)])]
        if lines := [line for line in lines if after(state, line)]:
            return lines
        if step.components[1:]:
            return [(move,) for move in state.legal_moves()]
    return [(move,) for _, move in gains(state, state.legal_moves(), _value)]


def _value(state: ClinicState, seat: str) -> float:
    """A tile that is still to be placed counts at its best site."""
    step, value = state.step, appraised(state, seat).value
    if isinstance(step, Placing) and step.seat == seat and ENTRANCE not in step.components:
        trials = filter(None, (after(state, [move]) for move in state.legal_moves()))
        return max((appraised(trial, seat).value for trial in trials), default=value)
    return value
