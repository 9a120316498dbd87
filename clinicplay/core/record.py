"""The record of a game as it is saved: JSON that needs nothing else to be replayed."""

from collections.abc import Mapping
from importlib.metadata import version
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictInt

from clinicplay.core import files
from clinicplay.core.errors import BadInput
from clinicplay.core.settings import RuleSet
from clinicplay.core.state import Kind, Options
from clinicplay.core.timeline import MOST_MOVES, Timeline
from clinicplay.core.words import quoted

VERSION = version("clinicplay")
_VALUES_A_MOVE = 3
_MOST_OTHER_VALUES = 10_000


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    format: int = files.FORMAT
    version: str
    revision: StrictInt = 1
    """The revision of the rules that it was played under. Release 1 stated none."""
    game: str
    seed: StrictInt
    dice: Literal["auto", "manual"]
    options: dict[str, Any]
    rules: dict[str, Any]
    """Complete, so that later defaults can't change the game."""
    names: dict[str, str] = {}
    moves: Annotated[list[tuple[StrictInt, str]], Field(fail_fast=True)]
    """Each move with the number of the one that it follows. Moves count from 1, and 0 is the start."""
    current: StrictInt
    redo: StrictInt | None = None
    """The move that redoing leads to in the end."""
    notes: dict[int, str] = {}

    @classmethod
    def of(
        cls,
        kind: Kind,
        rules: RuleSet,
        options: Options,
        seed: int,
        dice: Literal["auto", "manual"],
        names: Mapping[str, str],
        timeline: Timeline,
    ) -> "Record":
        last = timeline.current
        while last.last_visited is not None:
            last = last.last_visited
        return cls(
            version=VERSION,
            revision=options.revision,
            game=kind.name,
            seed=seed,
            dice=dice,
            options=options.model_dump(mode="json"),
            rules=rules.model_dump(mode="json"),
            names=dict(names),
            moves=[(node.parent.number, str(node.move)) for node in timeline.nodes if node.parent],
            current=timeline.current.number,
            redo=last.number,
            notes={node.number: node.note for node in timeline.nodes if node.note},
        )

    @classmethod
    def parse(cls, text: str) -> "Record":
        values = files.values_in_json(text)
        if values > (_VALUES_A_MOVE + 1) * MOST_MOVES + _MOST_OTHER_VALUES:
            raise BadInput(f"it holds more than a record at the limit of {MOST_MOVES:,} moves.")
        content = files.parse_json(text)
        if not isinstance(content, dict):
            raise BadInput("this is not the record of a game.")
        files.check_format(content.get("format", files.FORMAT))
        _check_bulk(content, values)
        return files.validated(cls, content)

    def text(self) -> str:
        text = self.model_dump_json() + "\n"
        if len(text.encode()) > files.LARGEST_FILE:
            raise BadInput("This game's record would be too large to open again. Shorten its notes.")
        return text


def _check_bulk(content: dict[str, Any], values: int) -> None:
    """pydantic gathers every fault that it finds, so it mustn't be handed them by the hundred thousand."""
    if isinstance(moves := content.get("moves"), list):
        if len(moves) > MOST_MOVES:
            raise BadInput(f"it has more than the limit of {MOST_MOVES:,} moves.")
        values -= _VALUES_A_MOVE * len(moves)
    if isinstance(notes := content.get("notes"), dict):
        for number, note in notes.items():
            if not number.removeprefix("-").isdecimal() or not isinstance(note, str):
                raise BadInput(f"notes, {quoted(number)}: a note is text under the number of its move.")
        values -= len(notes)
    if values > _MOST_OTHER_VALUES:
        raise BadInput(f"it has more than the limit of {_MOST_OTHER_VALUES:,} values besides its moves and notes.")
