"""Simple players of Eye Spy. None uses an ability or an optional rule."""

from collections.abc import Callable
from random import Random

from clinicplay.bots.upkeep import routine_move
from clinicplay.core.moves import Move
from clinicplay.core.view import View
from clinicplay.sabbath.cards import DOCTOR, SABBATH
from clinicplay.sabbath.eye_spy.state import EyeSpy
from clinicplay.sabbath.tardis import column_of, row_of

Remoteness = Callable[[EyeSpy, str], tuple[int, ...]]


def rush(view: View, rng: Random) -> Move:
    """Takes a shortest way to the Cloister Room, whoever stands on it."""
    if view.legal_moves()[0].verb == "place":
        return _nearest(view, rng, lambda state, square: remoteness(state, square, state.tardis.console))
    return _nearest(view, rng, lambda state, square: remoteness(state, square, state.tardis.cloister))


def hunt(view: View, rng: Random) -> Move:
    """Steps into the Doctor's room if it can, and otherwise towards him."""
    return _nearest(view, rng, lambda state, square: remoteness(state, square, (state.pawns[DOCTOR],)))


def guard(view: View, rng: Random) -> Move:
    """Stays in the Cloister Room, or goes back to it."""

    def from_its_post(state: EyeSpy, square: str) -> tuple[int, ...]:
        return (*remoteness(state, square, state.tardis.cloister), square != state.pawns.get(SABBATH))

    return _nearest(view, rng, from_its_post)


def remoteness(state: EyeSpy, square: str, goals: tuple[str, ...]) -> tuple[int, ...]:
    """Steps first; then as the crow flies, which keeps a pawn from drifting sideways."""
    steps = state.tardis.steps_to(square, goals)
    crow = min((column_of(square) - column_of(goal)) ** 2 + (row_of(square) - row_of(goal)) ** 2 for goal in goals)
    return (len(state.tardis.squares) if steps is None else steps, crow)


def _nearest(view: View, rng: Random, rank_of: Remoteness) -> Move:
    if move := routine_move(view):
        return move
    state = view.state
    assert isinstance(state, EyeSpy)
    ranks = {
        move: rank_of(state, move[1] if move.args else state.pawns[state.actor.seat])
        for move in view.legal_moves()
        if move.verb not in ("teleport", "use")
    }
    least = min(ranks.values())
    return rng.choice([move for move, rank in ranks.items() if rank == least])
