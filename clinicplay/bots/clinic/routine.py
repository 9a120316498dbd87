"""The decisions that `greedy` and `expert` take alike."""

from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.expenses import most_popularity
from clinicplay.core.moves import Move
from clinicplay.core.view import View
from clinicplay.solvers.clinic.quick.habits import habits_of


def seat_of(view: View) -> tuple[ClinicState, Player]:
    state = view.state
    assert isinstance(state, ClinicState) and view.seat is not None
    return state, state.players[view.seat]


def purchase(state: ClinicState, player: Player, savings: float) -> Move:
    """All the Popularity that leaves so much for the next round's actions."""
    savings += sum(habit.savings(state, player) for habit in habits_of(state.expansions))
    kept = savings * (state.round < state.rules.rounds)
    points = min(most_popularity(state, player), max(0, player.money - kept) // state.rules.popularity_price)
    return Move(("buy-popularity", str(int(points))))
