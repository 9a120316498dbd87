"""Forecasts of a game's state, and what a finished game counts as."""

from clinicplay.bots.clinic.expert.actions import best_action
from clinicplay.bots.clinic.expert.additions import MISS
from clinicplay.bots.clinic.forecast.model import fitted
from clinicplay.bots.clinic.forecast.readings import reading_of
from clinicplay.bots.guides.guide import Forecast
from clinicplay.bots.playouts import Playout
from clinicplay.clinic.game import KIND
from clinicplay.clinic.model.state import HIDDEN, ClinicState
from clinicplay.clinic.rules.scoring import winning_refusal
from clinicplay.clinic.rules.solo import GOALS
from clinicplay.core.errors import BadInput
from clinicplay.core.game import Game
from clinicplay.core.state import State
from clinicplay.core.view import View
from clinicplay.core.words import quoted, understood

_WORLD = 0x9E3779B97F4A7C1
"""A small number might be the game's own seed, and give away its draws."""


def likely_score(state: Game | View | State, seat: str, *, look_ahead: bool = True) -> float:
    """The seat's expected final score, if `expert` plays on. Given a view, it uses nothing that the view hides.

    The expert first plays this round and the next on a copy, or all of a game with a goal. Without that, the answer
    is quicker and rougher.
    """
    now = state.state if isinstance(state, Game | View) else state
    if not isinstance(now, ClinicState):
        raise BadInput(f"likely_score takes a game of Clinic, a view of it or its state, not {quoted(state)}.")
    seat, playout = understood("seat", seat, now.seats), Playout(View(KIND, now, None, tuple), _WORLD, strongest=True)
    assert isinstance(playout.state, ClinicState)
    for player in now.players.values():
        choice = best_action(now, player) if player.choice == HIDDEN else player.choice
        playout.state.players[player.seat].choice = choice
    playout.settle()
    first = playout.state.copy()
    if not look_ahead:
        return forecast(first, seat).score
    playout.look_ahead()
    return forecast(first, seat, playout.state).score


def forecast(state: State, seat: str, later: State | None = None) -> Forecast:
    """Where a playout may stop. `later` is where it stopped again, once it had looked ahead."""
    assert isinstance(state, ClinicState)
    if state.to_move is None:
        return Forecast(result(state, seat), 0, 0, 0)
    reading = reading_of(state, seat)
    return fitted().at_a_glance(reading) if later is None else fitted().blended(reading, forecast(later, seat).score)


def result(state: State, seat: str) -> float:
    """The final score, less a forfeit if the game couldn't be won with any score."""
    assert isinstance(state, ClinicState)
    player = state.players[seat]
    is_missed = state.goal is not None and not GOALS[state.goal].progress(state, player).is_met
    return player.popularity - MISS * (is_missed or winning_refusal(state, player) is not None)


def proviso(state: State, seat: str) -> str:
    assert isinstance(state, ClinicState)
    bar = winning_refusal(state, state.players[seat])
    causes = ["misses the goal"] * bool(state.goal) + [f"can't be won ({bar.rule})" for bar in [bar] if bar]
    return f"A game that {' or '.join(causes)} counts {MISS} Popularity less." if causes else ""
