"""The Eye Spy bot `best`. It moves as the solved game says, and so without regard to its hand."""

from random import Random

from clinicplay.bots.eye_spy import remoteness
from clinicplay.bots.upkeep import routine_move
from clinicplay.core.moves import Move
from clinicplay.core.view import View
from clinicplay.sabbath.cards import DOCTOR, SABBATH
from clinicplay.sabbath.eye_spy.movement import steps_of, wins_on_entry
from clinicplay.sabbath.eye_spy.setup import room_to_place
from clinicplay.sabbath.eye_spy.state import EyeSpy
from clinicplay.solvers.eye_spy import solution_of

_AS_GOOD = 1e-6


def best(view: View, rng: Random) -> Move:
    if move := routine_move(view):
        return move
    state = view.state
    assert isinstance(state, EyeSpy)
    ends = {
        move: end_of(state, state.actor.seat, move)
        for move in view.legal_moves()
        if move.verb not in ("teleport", "use")
    }
    if state.step.name == "place":
        goals: tuple[str, ...] = (state.tardis.usual_rooms(state.rules.room_row)[room_to_place(state)],)
    else:
        worth = chances_on(state, set(ends.values()))
        most = max(worth.values())
        ends = {move: end for move, end in ends.items() if worth[end] >= most - _AS_GOOD}
        # Among equals it presses on, as waiting is often no worse and would fill the game.
        goals = state.tardis.cloister if view.seat == DOCTOR else (state.pawns[DOCTOR],)
    ranks = {move: remoteness(state, end, goals) for move, end in ends.items()}
    least = min(ranks.values())
    return rng.choice([move for move, rank in ranks.items() if rank == least])


def end_of(state: EyeSpy, seat: str, move: Move) -> str:
    return move[1] if move.args else state.pawns[seat]


def chances_on(state: EyeSpy, squares: set[str]) -> dict[str, float]:
    """The chances of the side to move, if its pawn goes to each square."""
    solution, pawns, turn = solution_of(state), state.pawns, state.round
    match state.step.name, state.actor.seat:
        case "start", "doctor":
            return {square: solution.after_starting(square) for square in squares}
        case "start", _:
            return {square: 1 - solution.chance(pawns[DOCTOR], square) for square in squares}
        case "refuge", _:
            return {square: solution.after_turn(square, pawns[SABBATH], turn) for square in squares}
        case _, "sabbath":
            return {square: 1 - solution.after_moving(pawns[DOCTOR], [square], turn) for square in squares}
    answers = [end_of(state, SABBATH, move) for move in steps_of(state, SABBATH)]
    return {
        square: 1 if wins_on_entry(state, square) else solution.after_moving(square, answers, turn)
        for square in squares
    }
