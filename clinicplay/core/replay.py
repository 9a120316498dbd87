"""Loading a record replays it through the rules."""

from clinicplay.core.errors import BadInput
from clinicplay.core.files import about, validated
from clinicplay.core.game import Game
from clinicplay.core.moves import Move
from clinicplay.core.record import Record
from clinicplay.core.state import Kind
from clinicplay.core.timeline import Node
from clinicplay.core.words import quoted, unknown


class BrokenRecord(BadInput):
    """A record with a move that can't be played. `game` is the game up to there."""

    def __init__(self, message: str, game: Game) -> None:
        super().__init__(message)
        self.game = game


def replay(kind: Kind, record: Record) -> Game:
    with about("rules"):
        rules = kind.default_rules(record.revision).changed(record.rules)
    with about("options"):
        options = validated(kind.options, record.options | {"revision": record.revision}, "option")
        game = Game(kind, rules, options, record.seed, "manual")
    for seat in record.names:
        if seat not in game.seats:
            raise unknown("seat", seat, game.seats, "names")
    game.names = dict(record.names)
    fault = _play_moves(game, record)
    for number, note in record.notes.items():
        if not fault or number < len(game.timeline.nodes):
            _node(game, number, "a note").note = note
    if not fault:
        if record.redo is not None:
            game.go_to(_node(game, record.redo, "redo"))
        game.go_to(_node(game, record.current, "current"))
    game.dice = record.dice
    if fault:
        raise BrokenRecord(fault, game)
    return game


def _play_moves(game: Game, record: Record) -> str | None:
    """Play the moves up to the first faulty one, and say what is wrong with that."""
    timeline = game.timeline
    for number, (parent, notation) in enumerate(record.moves, start=1):
        this = f"Move {number} of the record, {quoted(notation)},"
        if not 0 <= parent < number:
            return f"{this} follows move {quoted(parent)}, which doesn't come before it."
        timeline.go_to(timeline.nodes[parent])
        move = Move.parse(notation)
        if refusal := timeline.state.refusal(move):
            return f"{this} is illegal: {refusal.error()}"
        timeline.advance(move)
        if timeline.current.number != number:
            return f"{this} repeats move {timeline.current.number}."
    return None


def _node(game: Game, number: int, what: str) -> Node:
    if not 0 <= number < len(game.timeline.nodes):
        raise BadInput(f"{what} points at move {quoted(number)}, which the record doesn't have.")
    return game.timeline.nodes[number]
