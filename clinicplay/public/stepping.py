"""A bot takes the next decision of a game, for `Game.step` and `Game.next_phase`."""

from collections.abc import Mapping

from clinicplay.bots import Bot, bot_move, checked_move, name_of
from clinicplay.bots.guides import GUIDES
from clinicplay.core.errors import BadInput
from clinicplay.core.game import Game, SeatedBots
from clinicplay.core.moves import Move
from clinicplay.core.seats import CHANCE
from clinicplay.core.words import quoted, unknown


def take_step(game: Game, bots: SeatedBots) -> Move:
    seat = game.to_move
    assert seat is not None
    if seat == CHANCE:
        move = game.state.chance().outcome(game.seed)
        game.play(move)
        return move
    bot = _bot_of(game, seat, bots)
    move = checked_move(game.state, bot_move(game, bot), bot, game.seed)
    game.play(move, stand_in="" if seat in game.bots else name_of(bot))
    return move


def _bot_of(game: Game, seat: str, bots: SeatedBots) -> str | Bot:
    if isinstance(bots, Mapping):
        for named in bots:
            if named not in game.seats:
                raise unknown("seat", named, game.seats)
        bots = bots.get(seat)
    if bots is None:
        return game.bots.get(seat) or GUIDES[game.kind.name].stand_in(game.state, seat)
    if not isinstance(bots, str) and not callable(bots):
        raise BadInput(f"A bot is a name, or a function of a view and a generator, not {quoted(bots)}.")
    return bots
