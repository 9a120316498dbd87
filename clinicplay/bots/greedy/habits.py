"""`greedy` with other habits, for asking what a habit is worth."""

from random import Random

from clinicplay.bots import Bot
from clinicplay.bots.greedy import greedy
from clinicplay.bots.greedy.roster import Habits
from clinicplay.clinic.model.state import ClinicState
from clinicplay.core.errors import BadInput
from clinicplay.core.moves import Move
from clinicplay.core.view import View
from clinicplay.core.words import quoted

_USUAL = Habits()


def greedy_bot(*, cure_from: int = _USUAL.cure_from, haste_from: int | None = _USUAL.haste_from) -> Bot:
    """Clinic's `greedy`, but trying to cure its Addict, and treating hastily, only from these rounds on.

    With `haste_from=None` it never treats hastily.
    """
    for name, first in (("cure_from", cure_from), ("haste_from", 1 if haste_from is None else haste_from)):
        if isinstance(first, bool) or not hasattr(first, "__index__") or first < 1:
            raise BadInput(f"{name} must be the number of a round, not {quoted(first)}.")
    habits = Habits(cure_from, haste_from)

    def bot(view: View, rng: Random) -> Move:
        state = view.state.copy()
        if not isinstance(state, ClinicState):
            raise BadInput(f"The bot greedy plays Clinic, not {view.kind.title}.")
        # The habits ride on the bot's own copy of the state, so that they reach every forecast that it makes.
        state.put(habits)
        return greedy(View(view.kind, state, view.seat, lambda: view.log), rng)

    changes = [f"{name}={first}" for name, first in habits._asdict().items() if first != getattr(_USUAL, name)]
    bot.__name__ = f"greedy ({', '.join(changes)})" if changes else "greedy"
    return bot
