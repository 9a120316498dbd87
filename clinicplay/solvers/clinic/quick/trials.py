"""Trying moves out on a copy of the state."""

from collections.abc import Callable, Iterable
from itertools import islice

from clinicplay.clinic.model.expansion import Expansion
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.steps import Decision
from clinicplay.clinic.rules.move import Moving, route_of
from clinicplay.core.moves import Move
from clinicplay.solvers.clinic.quick.cars import parking_move
from clinicplay.solvers.clinic.survey import allows

Line = tuple[Move, ...]
Ranked = list[tuple[float, Move]]
Worth = Callable[[ClinicState, str], float]
"""Of a position to a seat, in dollars."""

_MOST_TRIED = 60


def after(state: ClinicState, line: Iterable[Move]) -> ClinicState | None:
    """A copy in which the moves are played and their cars are parked. None if one of them is refused."""
    trial = state.copy()
    for move in line:
        if not allows(trial, move):
            return None
        trial.apply(move, [])
        while trial.to_move == state.to_move and (car := parking_move(trial)):
            trial.apply(car, [])
    return trial


def expansions_moves(state: ClinicState) -> list[Move]:
    """The legal moves that expansions add to this decision."""
    if not state.expansions:
        return []
    step = state.pending(Decision)
    added = [verb for verb in state.verbs.values() if verb not in step.verbs]
    return [move for verb in added for move in verb.legal(state, state.players[step.seat])]


def gains(state: ClinicState, moves: Iterable[Move], worth: Worth) -> Ranked:
    """What each move would add, best first."""
    seat, found = state.to_move or "", Ranked()
    trials = [(move, trial) for move in islice(moves, _MOST_TRIED) if (trial := after(state, [move]))]
    if trials:
        now = worth(state, seat)
        found = [(worth(trial, seat) - now, move) for move, trial in trials]
    return ranked(found)


def ranked(found: Ranked) -> Ranked:
    return sorted(found, key=lambda entry: -entry[0])


def best_paid(state: ClinicState, moves: Iterable[Move]) -> Move | None:
    """The move that brings most at once, if any brings anything."""
    return next((move for gain, move in gains(state, moves, takings) if gain > 0), None)


def takings(state: ClinicState, seat: str) -> float:
    player, rules, step = state.players[seat], state.rules, state.step
    time = player.time + (step.walked if isinstance(step, Moving) and step.seat == seat else 0)
    points = player.popularity + promised(state, player) - time / rules.time_per_penalty
    return player.money + rules.popularity_price * points


def promised(state: ClinicState, player: Player) -> float:
    """The Popularity that expansions say their pieces will still bring."""
    return sum([each.future_worth(state, player) for each in state.expansions.using[Expansion.future_worth]])


def time_of(state: ClinicState, move: Move) -> int:
    route = route_of(state, move)
    return route.time if route else 0
