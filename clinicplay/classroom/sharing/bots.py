"""The bots of a shared table. Any open page plays them, and the file lets each move count once."""

import time

from clinicplay.bots import bot_move
from clinicplay.classroom.sharing import stored
from clinicplay.classroom.sharing.moving import Turn
from clinicplay.classroom.sharing.referee import Referee
from clinicplay.core.moves import Move
from clinicplay.public.game import Game

_BOOKED_SECONDS = 4
"""The other pages leave a turn for this long to the one that booked it, which may since have been closed."""
_THINKING_SECONDS = 2


def play_a_turn(referee: Referee, pause: float = 0) -> bool:
    """Play a bot's turn, if one has been due for `pause` seconds and nobody else is playing it."""
    with referee.lock:
        if not _is_due(referee, pause):
            return False
        with referee.transaction() as database:
            if not _is_due(referee, pause):
                return False
            stored.book_bots(database, referee.key, time.time() + _BOOKED_SECONDS)
        game = referee.whole_game()
        seat = str(game.to_move)
        turn = Turn.of(referee.play, seat)
    moves = _thought_out(game, seat)
    with referee.changing() as change:
        if Turn.of(change.play, seat) == turn and change.play.bots.get(seat) == game.bots[seat]:
            for move in moves:
                change.add(seat, stored.Entry(str(move), False))
    return True


def _is_due(referee: Referee, pause: float) -> bool:
    heading, now = referee.heading, time.time()
    # Both ranges are closed at the far end, in case the clock has been put back.
    is_held = now < heading.bots_booked_until <= now + _BOOKED_SECONDS or 0 <= now - heading.changed < pause
    return referee.game.to_move in referee.play.bots and not is_held


def _thought_out(game: Game, seat: str) -> list[Move]:
    moves, deadline = list[Move](), time.monotonic() + _THINKING_SECONDS
    while game.to_move == seat and time.monotonic() < deadline:
        moves.append(bot_move(game, game.bots[seat]))
        game.play(moves[-1])
    return moves
