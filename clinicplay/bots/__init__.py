"""Players that decide from what their seat can see. A bot is one function, from a view and a generator to a move."""

from collections.abc import Callable
from importlib import import_module
from random import Random
from typing import NamedTuple

from clinicplay.core.errors import BadInput
from clinicplay.core.game import Game
from clinicplay.core.moves import Move
from clinicplay.core.view import View
from clinicplay.core.words import listed, slug, unknown
from clinicplay.games import NAMES

Bot = Callable[[View, Random], Move]


class Entry(NamedTuple):
    function: str
    """Where it is in this package, as module:function. It is loaded when first asked for, as some need solvers."""
    about: str
    games: tuple[str, ...]
    seat: str | None = None


BOTS = {
    "random": Entry("at_random:at_random", "plays any legal move", NAMES),
    "pass": Entry("sabbath_days:always_pass", "never lays a card", ("sabbath-days",)),
    "all-in": Entry("sabbath_days:all_in", "lays its whole hand", ("sabbath-days",)),
    "thrifty": Entry("sabbath_days:thrifty", "lays the cheapest cards that take the lead", ("sabbath-days",)),
    "rush": Entry("eye_spy:rush", "heads straight for the Cloister", ("eye-spy",), "doctor"),
    "hunt": Entry("eye_spy:hunt", "chases the Doctor", ("eye-spy",), "sabbath"),
    "guard": Entry("eye_spy:guard", "waits in the Cloister", ("eye-spy",), "sabbath"),
    "best": Entry("best:best", "plays the solved game", ("eye-spy",)),
    "greedy": Entry("greedy:greedy", "builds, hires and admits what pays", ("clinic",)),
    "search": Entry("search:search", "tries its moves out before it chooses", NAMES),
}


def bots_for(game: str, seat: str) -> list[str]:
    return [name for name, entry in BOTS.items() if game in entry.games and entry.seat in (None, seat)]


def bot_named(name: str, game: str, seat: str) -> Bot:
    known = bots_for(game, seat)
    if slug(name) not in BOTS:
        raise unknown("bot", name, known)
    if slug(name) not in known:
        raise BadInput(f"The bot {slug(name)} can't play {seat} in {game}. Choose {listed(known, 'or')}.")
    module, function = BOTS[slug(name)].function.split(":")
    bot: Bot = getattr(import_module(f"{__name__}.{module}"), function)
    return bot


def bot_move(game: Game, bot: str | Bot) -> Move:
    """What a bot would play now. Asked again at the same moment, it answers the same."""
    seat = game.to_move
    if seat is None or seat not in game.seats:
        raise BadInput("No player is to move.")
    decide = bot_named(bot, game.kind.name, seat) if isinstance(bot, str) else bot
    decisions = sum(node.seat == seat for node in game.timeline.current.line())
    return decide(game.view(seat), Random(f"{game.seed}/{seat}/{decisions}"))
