"""A game as a table file's keys; or, at a moment that none can hold, the nearest that one can."""

from clinicplay.core.errors import BadInput
from clinicplay.core.game import Game
from clinicplay.core.seats import CHANCE, seat_title
from clinicplay.core.tables import Content
from clinicplay.core.words import counted

_FURTHEST = 1000


def table_of(game: Game) -> Content:
    inspector, state = game.kind.inspector, game.state
    if inspector.table_moment(state, game.names) is None:
        raise BadInput(_why_not_now(game))
    heading: Content = {"game": game.name, "revision": game.revision}
    rules = {"rules": entered} if (entered := state.rules.entered()) else {}
    return heading | inspector.table(state, game.options, game.names) | rules


def _why_not_now(game: Game) -> str:
    if game.to_move is None:
        now = "the game is over"
    else:
        who = "the next step" if game.to_move == CHANCE else seat_title(game.to_move, game.names)
        now = f"{who} is to {game.state.prompt().task}"
    before, after = _moment_before(game), _moment_after(game)
    nearest = f"The nearest that it can is {before}." if before else ""
    if after:
        nearest += f" The next is {after}." if before else f"The nearest that it can is {after}: play on to there."
    return f"A table file can't hold this moment: {now}. {nearest} A record, from save, holds any moment."


def _moment_before(game: Game) -> str | None:
    node, undos = game.timeline.current, 0
    while node.parent is not None:
        undos += node.seat != CHANCE or game.dice == "manual"
        node = node.parent
        if node.to_move != CHANCE and (
            moment := game.kind.inspector.table_moment(game.timeline.state_at(node), game.names)
        ):
            return f"{moment}, {counted(undos, 'undo')} back"
    return None


def _moment_after(game: Game) -> str | None:
    """Where the game comes to if everyone does as little as they can: a move that ends a turn is listed last."""
    state = game.state.copy()
    for _ in range(_FURTHEST):
        if not (moves := state.legal_moves()):
            break
        state.apply(moves[-1], [])
        if moment := game.kind.inspector.table_moment(state, game.names):
            return moment
    return None
