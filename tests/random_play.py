"""Seeded random games, for the tests that every game must pass."""

from random import Random

from clinicplay.core.seats import CHANCE
from clinicplay.games import kind_of, options_of, rule_set

SIXTH_EXTENSION = [
    "little-blue-pills",
    "clinic-addict",
    "disgruntled-patients",
    "nursing-assistant",
    "medical-capsules",
    "physiotherapist",
]
EXPANSIONS = SIXTH_EXTENSION
# Random players go bankrupt in round 1. With money and no upkeep they reach the later rules too.
WEALTHY = {"starting_money": 99, "module_upkeep": 0, "doctor_salaries": (0, 0, 0, 1)}


def pick(state, rng):
    """A kind of move first and then one of that kind, so that rare kinds get their turn."""
    if state.to_move == CHANCE:
        return state.chance().outcome_at(rng.random())
    moves = state.legal_moves()
    assert moves, f"a dead end: {state.prompt()}"
    verbs = list(dict.fromkeys(move.verb for move in moves))
    verb = rng.choices(verbs, [0.3 if verb in ("done", "pause") else 1 for verb in verbs])[0]
    return rng.choice([move for move in moves if move.verb == verb])


def moments(game, seed, rules=None, log=None, **options):
    """Each state of a random game with the move about to be played, and at last the final state with None."""
    kind, rng, log = kind_of(game), Random(seed), [] if log is None else log
    state = kind.start(rule_set(kind, rules), options_of(kind, options), log)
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
