"""Bots on Clinic's bare state, with each of their moves checked."""

from collections import Counter
from random import Random

from clinicplay.core.seats import CHANCE
from clinicplay.core.view import View
from clinicplay.games import kind_of, set_up

CLINIC = kind_of("clinic")


def view_of(state):
    return View(CLINIC, state, state.to_move, tuple)


def play(bots, seed, rules=None, **options):
    """A whole game. Returns the last state, each seat's verbs, and the log."""
    log, verbs, rng = [], Counter(), Random(seed)
    state = CLINIC.start(*set_up(CLINIC, rules, {"players": len(bots), **options}), log)
    while (seat := state.to_move) is not None:
        move = state.chance().outcome(seed) if seat == CHANCE else bots[state.seats.index(seat)](view_of(state), rng)
        assert state.refusal(move) is None, (seed, options, move)
        verbs[seat, move.verb] += 1
        state.apply(move, log)
    return state, verbs, log


def round_by(bot, script):
    """The moves of a bot from a scripted moment to the end of Patient Care."""
    game, moves = script.game, []
    while game.state.phase in ("Move", "Patient Care"):
        moves.append(str(game.step(bot)))
    return moves
