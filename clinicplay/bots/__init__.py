"""Players that decide from what their seat can see. A bot is one function, from a view and a generator to a move."""

from collections.abc import Callable
from functools import wraps
from importlib import import_module
from random import Random
from typing import NamedTuple

from clinicplay.core.errors import BadInput
from clinicplay.core.game import Game
from clinicplay.core.moves import Move
from clinicplay.core.seats import CHANCE
from clinicplay.core.state import State
from clinicplay.core.view import View
from clinicplay.core.words import listed, quoted, slug, unknown
from clinicplay.games import NAMES

Bot = Callable[[View, Random], Move]


class Entry(NamedTuple):
    function: str
    """Where it is in this package, as module:function. It is loaded when first asked for, as some need solvers."""
    about: str
    games: tuple[str, ...]
    seat: str | None = None


EXPERTS = {
    "clinic": "clinic.expert:expert",
    "sabbath-days": "duel_expert.sabbath_days:expert",
    "eye-spy": "duel_expert.eye_spy:expert",
}
"""Each game's `expert`, named as an entry's function is."""

BOTS = {
    "random": Entry("at_random:at_random", "plays any legal move", NAMES),
    "pass": Entry("sabbath_days:always_pass", "never lays a card", ("sabbath-days",)),
    "all-in": Entry("sabbath_days:all_in", "lays its whole hand", ("sabbath-days",)),
    "thrifty": Entry("sabbath_days:thrifty", "lays the cheapest cards that take the lead", ("sabbath-days",)),
    "rush": Entry("eye_spy:rush", "heads straight for the Cloister", ("eye-spy",), "doctor"),
    "hunt": Entry("eye_spy:hunt", "chases the Doctor", ("eye-spy",), "sabbath"),
    "guard": Entry("eye_spy:guard", "waits in the Cloister", ("eye-spy",), "sabbath"),
    "best": Entry("best:best", "plays the solved game", ("eye-spy",)),
    "greedy": Entry("clinic.greedy:greedy", "builds, hires and admits what pays", ("clinic",)),
    "expert": Entry("", "plans ahead, and is the strongest", tuple(EXPERTS)),
    "search": Entry("search:search", "tries its moves out before it chooses", NAMES),
}


def bots_for(game: str, seat: str) -> list[str]:
    return [name for name, entry in BOTS.items() if game in entry.games and entry.seat in (None, seat)]


def known_bot(name: str, game: str, seat: str) -> str:
    """A bot's name as `BOTS` spells it, if it can play that seat."""
    known = bots_for(game, seat)
    if slug(name) not in BOTS:
        raise unknown("bot", name, known)
    if slug(name) not in known:
        raise BadInput(f"The bot {slug(name)} can't play {seat} in {game}. Choose {listed(known, 'or')}.")
    return slug(name)


def bot_named(name: str, game: str, seat: str) -> Bot:
    return deciding(unchecked_bot(name, game, seat))


def unchecked_bot(name: str, game: str, seat: str) -> Bot:
    """For a caller who only ever gives it the view of the seat to move."""
    module, function = (BOTS[known_bot(name, game, seat)].function or EXPERTS[game]).split(":")
    bot: Bot = getattr(import_module(f"{__name__}.{module}"), function)
    return bot


def seat_to_move(view: View) -> str:
    """The seat whose decision it is. Nobody can be asked for a move at any other moment."""
    if view.to_move is None:
        raise BadInput("The game is over, so there is no move to choose.")
    if view.to_move == CHANCE:
        raise BadInput("A roll or a draw comes next, so no player has a move to choose.")
    return view.to_move


def deciding(bot: Bot) -> Bot:
    """The bot, which now refuses a view in which it has nothing to decide."""

    @wraps(bot)
    def checked(view: View, rng: Random) -> Move:
        if view.seat is None or view.seat != view.to_move:
            raise BadInput(f"{seat_to_move(view)} is to move, so a bot needs that seat's view.")
        return bot(view, rng)

    return checked


def bot_move(game: Game, bot: str | Bot) -> Move:
    """What a bot would play now. Asked again at the same moment, it answers the same."""
    seat = seat_to_move(game.view())
    decide = bot_named(bot, game.kind.name, seat) if isinstance(bot, str) else bot
    decisions = sum(node.seat == seat for node in game.timeline.current.line())
    return decide(game.view(seat), Random(f"{game.seed}/{seat}/{decisions}"))


def name_of(bot: str | Bot) -> str:
    return slug(bot) if isinstance(bot, str) else str(getattr(bot, "__name__", "own bot"))


def checked_move(state: State, answer: object, bot: str | Bot, seed: int) -> Move:
    move = Move.parse(str(answer))
    if refusal := state.refusal(move):
        fault = f"The bot {quoted(name_of(bot))} chose {quoted(answer)} in the game with seed {seed}"
        raise BadInput(f"{fault}. {refusal.error()}")
    return move
