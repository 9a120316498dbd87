"""Seeded random games, for the tests that every game must pass."""

from random import Random

from clinicplay.conformance import WEALTHY
from clinicplay.conformance import random_move as pick
from clinicplay.games import kind_of, set_up

__all__ = ["BASE_BOX", "EXPANSIONS", "SIXTH_EXTENSION", "WEALTHY", "moments", "pick", "play_on"]

SIXTH_EXTENSION = [
    "little-blue-pills",
    "clinic-addict",
    "disgruntled-patients",
    "nursing-assistant",
    "medical-capsules",
    "physiotherapist",
]
BASE_BOX = ["blood-transfusion", "extinguishers", "workaholic-doctors", "zombies"]
EXPANSIONS = SIXTH_EXTENSION + BASE_BOX


def moments(game, seed, rules=None, log=None, **options):
    """Each state of a random game with the move about to be played, and at last the final state with None."""
    kind, rng, log = kind_of(game), Random(seed), [] if log is None else log
    state = kind.start(*set_up(kind, rules, options), log)
    while state.to_move is not None:
        move = pick(state, rng)
        yield state, move
        state.apply(move, log)
    yield state, None


def play_on(game, decisions, seed=0):
    rng = Random(seed)
    for _ in range(decisions):
        if game.is_over:
            break
        game.play(pick(game.state, rng))
    return game
