"""Loading a record replays it through the rules."""

from typing import Any, TypeVar

from clinicplay.core import editing
from clinicplay.core.errors import BadInput
from clinicplay.core.files import about, validated
from clinicplay.core.game import AnyBot, Game
from clinicplay.core.moves import Move
from clinicplay.core.record import Record, digest_of
from clinicplay.core.settings import RuleSet
from clinicplay.core.state import Kind, Options
from clinicplay.core.timeline import Node
from clinicplay.core.words import listed, quoted

Played = TypeVar("Played", bound=Game)


class BrokenRecord(BadInput):
    """A record that doesn't play as it was saved.

    If a move can't be played, `game` is the game up to there. If only a score differs, it is the whole game.
    """

    def __init__(self, message: str, game: Any) -> None:
        super().__init__(message)
        self.game = game

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.game)


def replay(cls: type[Played], kind: Kind, record: Record) -> Played:
    with about("rules"):
        rules = kind.default_rules(record.revision).restored(record.rules, record.entered)
    with about("options"):
        options = validated(kind.options, record.options | {"revision": record.revision}, "option")
        game = cls(kind, rules, options, record.seed, "manual")
    return _played_into(game, record)


def unpickled(
    cls: type[Played], kind: Kind, rules: RuleSet, options: Options, record: Record, bots: dict[str, AnyBot]
) -> Played:
    game = _played_into(cls(kind, rules, options, record.seed, "manual"), record)
    game._bots = dict(bots)
    return game


def _played_into(game: Played, record: Record) -> Played:
    """Give a game that has just begun, with manual dice, the history in a record."""
    game.names = record.names
    # A record opens even if it names a bot that doesn't exist. Whoever opened it says so.
    game._bots = dict(game._by_seat(record.bots, "bots"))
    fault = _play_moves(game, record)
    for number, note in record.notes.items():
        if not fault or number < len(game.timeline.nodes):
            _node(game, number, "a note").note = note
    for number, notes in record.phase_notes.items():
        if not fault or number < len(game.timeline.nodes):
            _node(game, number, "a note").phase_notes = notes
    for number, bot in record.stand_ins.items():
        if not fault or number < len(game.timeline.nodes):
            _node(game, number, "stand_ins").stand_in = bot
    for number in record.joined:
        if not fault or number < len(game.timeline.nodes):
            _node(game, number, "joined").is_joined = True
    if not fault:
        if record.redo is not None:
            game.go_to(_node(game, record.redo, "redo"))
        game.go_to(_node(game, record.current, "current"))
        fault = _changed_score(game, record)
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
        if notation.startswith(editing.PREFIX):
            try:
                editing.play_edit(game.kind, game.options, timeline, notation)
            except BadInput as error:
                return f"{this} is an edit that can't be made: {error}"
        elif refusal := timeline.state.refusal(move := Move.parse(notation)):
            return f"{this} is illegal: {refusal.error()}"
        else:
            timeline.advance(move)
        if timeline.current.number != number:
            return f"{this} repeats move {timeline.current.number}."
    return None


def _changed_score(game: Game, record: Record) -> str | None:
    """The first round that doesn't end on the scores that it was saved with."""
    if record.digest is None:
        return None
    now = digest_of(game.timeline)
    for number in sorted(record.digest.keys() | now.keys()):
        if record.digest.get(number) != now.get(number):
            parent = _node(game, number, "the digest").parent
            saved, replayed = (_spoken_scores(digest.get(number)) for digest in (record.digest, now))
            return (
                f"This game no longer plays as it did when it was saved: its digest of scores doesn't match. "
                f"After move {number}, in round {parent.round if parent else 0}, the record has {saved}, "
                f"and the rules now give {replayed}."
            )
    return None


def _spoken_scores(scores: str | None) -> str:
    return "no end of a round" if scores is None else f"the scores {quoted(listed(scores.split()))[1:-1]}"


def _node(game: Game, number: int, what: str) -> Node:
    if not 0 <= number < len(game.timeline.nodes):
        raise BadInput(f"{what} points at move {quoted(number)}, which the record doesn't have.")
    return game.timeline.nodes[number]
