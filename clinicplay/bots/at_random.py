"""The bot that every game has."""

from random import Random

from clinicplay.core.moves import Move
from clinicplay.core.view import View


def at_random(view: View, rng: Random) -> Move:
    return rng.choice(view.legal_moves())
