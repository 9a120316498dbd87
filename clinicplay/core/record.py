"""The record of a game as it is saved: JSON that needs nothing else to be replayed."""

from importlib.metadata import version
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictInt

from clinicplay.core import files
from clinicplay.core.errors import BadInput
from clinicplay.core.timeline import MOST_MOVES, Timeline
from clinicplay.core.words import quoted

if TYPE_CHECKING:
    from clinicplay.core.game import Game

VERSION = version("clinicplay")
_VALUES_A_MOVE = 3
_MOST_OTHER_VALUES = 10_000
_TEXTS_BY_MOVE = {"notes": "a note", "stand_ins": "a bot's name", "digest": "a list of scores"}


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    format: int = files.FORMAT
    version: str
    revision: StrictInt = 1
    """The revision of the rules that it was played under. The oldest records state none."""
    game: str
    seed: StrictInt
    dice: Literal["auto", "manual"]
    options: dict[str, Any]
    rules: dict[str, Any]
    """Complete, so that later defaults can't change the game."""
    entered: list[str] = []
    """The settings that the user entered, perhaps at their default."""
    names: dict[str, str] = {}
    bots: dict[str, str] = {}
    """The bot of each seat that no person plays."""
    moves: Annotated[list[tuple[StrictInt, str]], Field(fail_fast=True)]
    """Each move with the number of the one that it follows. Moves count from 1, and 0 is the start."""
    current: StrictInt
    redo: StrictInt | None = None
    """The move that redoing leads to in the end."""
    notes: dict[int, str] = {}
    phase_notes: dict[int, dict[str, str]] = {}
    """By move, the notes on phases that ended within it."""
    stand_ins: dict[int, str] = {}
    """The moves that a bot made for a person, each with that bot's name."""
    joined: Annotated[list[StrictInt], Field(fail_fast=True)] = []
    """The moves that were played at one stroke with the move before."""
    digest: dict[int, str] | None = None
    """The scores after each move that ended a round. The oldest records have none."""

    @classmethod
    def of(cls, game: "Game") -> "Record":
        nodes, last = game.timeline.nodes, game.timeline.current
        rules = game.timeline.start.rules
        while last.last_visited is not None:
            last = last.last_visited
        return cls(
            version=VERSION,
            revision=game.revision,
            game=game.kind.name,
            seed=game.seed,
            dice=game.dice,
            options=game.options.model_dump(mode="json"),
            rules=rules.model_dump(mode="json"),
            entered=list(rules.entered()),
            names=dict(game.names),
            bots={seat: bot for seat, bot in game.bots.items() if isinstance(bot, str)},
            moves=[(node.parent.number, str(node.move)) for node in nodes if node.parent],
            current=game.timeline.current.number,
            redo=last.number,
            notes={node.number: node.note for node in nodes if node.note},
            phase_notes={node.number: dict(node.phase_notes) for node in nodes if node.phase_notes},
            stand_ins={node.number: node.stand_in for node in nodes if node.stand_in},
            joined=[node.number for node in nodes if node.is_joined],
            digest=digest_of(game.timeline),
        )

    @classmethod
    def parse(cls, text: str) -> "Record":
        values = files.values_in_json(text)
        if values > (_VALUES_A_MOVE + 3) * MOST_MOVES + _MOST_OTHER_VALUES:
            raise BadInput(f"it holds more than a record at the limit of {MOST_MOVES:,} moves.")
        content = files.parse_json(text)
        if not isinstance(content, dict):
            raise BadInput("this is not the record of a game.")
        files.check_format(content.get("format", files.FORMAT))
        _check_bulk(content, values)
        return files.validated(cls, content)

    def text(self) -> str:
        text = self.model_dump_json(exclude={key for key in ("phase_notes", "joined") if not getattr(self, key)}) + "\n"
        if len(text.encode()) > files.LARGEST_FILE:
            raise BadInput("This game's record would be too large to open again. Shorten its notes.")
        return text


def digest_of(timeline: Timeline) -> dict[int, str]:
    return {node.number: " ".join(map(str, node.scores)) for node in timeline.nodes if node.scores is not None}


def _check_bulk(content: dict[str, Any], values: int) -> None:
    """pydantic gathers every fault that it finds, so it mustn't be handed them by the hundred thousand."""
    if isinstance(moves := content.get("moves"), list):
        if len(moves) > MOST_MOVES:
            raise BadInput(f"it has more than the limit of {MOST_MOVES:,} moves.")
        values -= _VALUES_A_MOVE * len(moves)
    if isinstance(joined := content.get("joined"), list):
        values -= len(joined)
    for key, what in _TEXTS_BY_MOVE.items():
        if isinstance(texts := content.get(key), dict):
            for number, text in texts.items():
                if not number.removeprefix("-").isdecimal() or not isinstance(text, str):
                    raise BadInput(f"{key}, {quoted(number)}: {what} is text under the number of its move.")
            values -= len(texts)
    if values > _MOST_OTHER_VALUES:
        raise BadInput(f"it has more than the limit of {_MOST_OTHER_VALUES:,} values besides its moves and notes.")
