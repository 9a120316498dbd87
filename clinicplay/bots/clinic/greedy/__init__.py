"""The Clinic bot `greedy`. It takes what adds most to a rule-of-thumb estimate, and treats whomever it can at once."""

from itertools import islice
from random import Random

from clinicplay.bots import Bot, deciding
from clinicplay.bots.clinic.greedy.actions import RANKINGS, choices
from clinicplay.bots.clinic.greedy.rule_of_thumb import worth_of
from clinicplay.bots.clinic.routine import purchase, seat_of
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.tiles import GARDEN, PARKING
from clinicplay.clinic.rules.care import Caring
from clinicplay.clinic.rules.choose import Choosing
from clinicplay.clinic.rules.expenses import BuyingPopularity
from clinicplay.clinic.rules.move import Moving
from clinicplay.clinic.rules.setup.opening import Founding, TakingBonusTile
from clinicplay.core.errors import BadInput
from clinicplay.core.moves import DONE, Move
from clinicplay.core.view import View
from clinicplay.core.words import quoted
from clinicplay.solvers.clinic.quick import routine_move
from clinicplay.solvers.clinic.quick.dispatch import Dispatcher, Orders
from clinicplay.solvers.clinic.quick.habits import Timing
from clinicplay.solvers.clinic.quick.trials import gains, ranked
from clinicplay.solvers.clinic.survey import allows

_BONUS_TILES = ("nurse", "money", "orderly", "patient", "yellow-doctor", GARDEN, PARKING)
_SAVINGS = 12
"""What it keeps for the next round's actions."""
_SHORTLIST = 4
_USUAL = Timing()


def greedy(view: View, rng: Random) -> Move:
    return shortlist(view, 1)[0]


def shortlist(view: View, most: int = _SHORTLIST) -> list[Move]:
    """The few moves worth trying, the bot's own choice first."""
    state, player = seat_of(view)
    step = state.step
    if move := routine_move(state):
        return [move]
    if isinstance(step, Moving):
        return [Dispatcher(state, player, Orders()).next_walk()]
    if isinstance(step, Caring):
        return [Dispatcher(state, player, Orders()).next_care()]
    if isinstance(step, Choosing):
        return [move for _, move in choices(state, player)]
    if ranking := RANKINGS.get(type(step)):
        moves = (move for _, move in ranked([(0, DONE), *ranking(state, player)]) if allows(state, move))
        return list(islice(moves, most))
    if isinstance(step, BuyingPopularity):
        return [purchase(state, player, _SAVINGS)]
    if isinstance(step, Founding):
        return [Move(("ready-made",))]
    if isinstance(step, TakingBonusTile):
        return sorted(state.legal_moves(), key=lambda move: _BONUS_TILES.index(move[1]))
    return [move for _, move in gains(state, state.legal_moves(), worth_of)[:1]]


def greedy_bot(*, cure_from: int = _USUAL.cure_from, haste_from: int | None = _USUAL.haste_from) -> Bot:
    """Clinic's `greedy`, but trying the pink capsule's cure, and treating hastily, only from these rounds on.

    With `haste_from=None` it never treats hastily.
    """
    for name, first in (("cure_from", cure_from), ("haste_from", 1 if haste_from is None else haste_from)):
        if isinstance(first, bool) or not hasattr(first, "__index__") or first < 1:
            raise BadInput(f"{name} must be the number of a round, not {quoted(first)}.")
    timing = Timing(cure_from, haste_from)

    def bot(view: View, rng: Random) -> Move:
        state = view.state.copy()
        if not isinstance(state, ClinicState):
            raise BadInput(f"The bot greedy plays Clinic, not {view.kind.title}.")
        # The timing rides on the bot's own copy of the state, so that it reaches every forecast that the bot makes.
        state.put(timing)
        return greedy(View(view.kind, state, view.seat, lambda: view.log), rng)

    changes = [f"{name}={first}" for name, first in timing._asdict().items() if first != getattr(_USUAL, name)]
    bot.__name__ = f"greedy ({', '.join(changes)})" if changes else "greedy"
    return deciding(bot)
