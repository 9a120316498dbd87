"""Simple players of The Sabbath Days. None uses an ability."""

from random import Random

from clinicplay.bots.upkeep import routine_move
from clinicplay.core.moves import Move
from clinicplay.core.view import View
from clinicplay.sabbath.sabbath_days.standing import cheapest_lead
from clinicplay.sabbath.sabbath_days.state import SabbathDays


def always_pass(view: View, rng: Random) -> Move:
    return routine_move(view) or view.legal_moves()[-1]


def all_in(view: View, rng: Random) -> Move:
    return routine_move(view) or view.legal_moves()[0]


def thrifty(view: View, rng: Random) -> Move:
    """Lays the cheapest cards that take the lead. It isn't worth it if none do, or once the game is decided."""
    if move := routine_move(view):
        return move
    state = view.state
    assert isinstance(state, SabbathDays)
    cards = None if state.clinched else cheapest_lead(state)
    return cards[0].lay if cards else view.legal_moves()[-1]
