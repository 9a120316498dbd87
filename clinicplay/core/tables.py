"""What the table files of all three games share: their heading, their text, and how they are refused."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any

import tomli_w
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StrictInt

from clinicplay.core import files
from clinicplay.core.catalogue import TABLE
from clinicplay.core.errors import BadInput
from clinicplay.core.events import Event
from clinicplay.core.state import REVISION
from clinicplay.core.words import capitalised, quoted, unknown

Content = dict[str, Any]
"""A table file's keys, as plain data."""
Whole = Annotated[StrictInt, BeforeValidator(files.as_amount)]
Count = Annotated[Whole, Field(ge=0, le=9999)]
PlayerName = Annotated[str, Field(max_length=200)]

_COMPLAINT = re.compile(r"(?P<key>[a-z_]+)(?:, (?P<place>[^:]+?))?(?:: (?P<reason>.*)| (?:should|is|needs) .*)", re.S)
_LIST = re.compile(r"= \[\n(?P<items>(?:    [\"\d][^\n]*+\n)++)\]")
_LONGEST_LIST = 100
_RULE = re.compile(r" \((?P<rule>[A-Z]+-\w+)\)(?=\.)")


class TableFault(BadInput):
    """What couldn't stand on a table. The message says it all, and a form can find its field by the attributes."""

    seat: str | None = None
    """Whose entry is at fault, if anyone's."""
    key = place = rule = ""
    reason = ""
    """The cause alone, as a sentence."""


@contextmanager
def located(seat: str | None = None, title: object = "") -> Iterator[None]:
    """Raise any bad input found within as a `TableFault`, with a player's or a file's title before its message."""
    try:
        yield
    except TableFault as fault:
        fault.args = (f"{files.name_of(title)}: {fault}",) if title else fault.args
        raise
    except BadInput as error:
        if type(error) is not BadInput:
            raise
        found, rule = _COMPLAINT.fullmatch(str(error)), _RULE.search(str(error))
        refused = TableFault(f"{files.name_of(title)}: {error}" if title else str(error))
        refused.seat, refused.rule = seat, rule["rule"] if rule else ""
        refused.key, refused.place = (found["key"], found["place"] or "") if found else ("", "")
        refused.reason = capitalised(_RULE.sub("", (found and found["reason"]) or str(error)))
        raise refused from None


class Entry(BaseModel):
    """A part of a table file, with its words still as they were typed."""

    model_config = ConfigDict(extra="forbid")


class Heading(Entry):
    """What must be known before a game's own keys can be read."""

    game: str
    revision: Annotated[Whole, Field(ge=1)] = REVISION
    rules: Annotated[dict[str, Any], Field(max_length=999)] = {}

    @classmethod
    def of(cls, content: Mapping[str, Any]) -> "Heading":
        if "game" not in content and content.keys().isdisjoint(("player", "players")):
            hint = " For a position file, use load_position." * ("tiles" in content)
            raise BadInput(f'game is missing. A table file begins with a line such as game = "clinic".{hint}')
        heading = files.validated(cls, {"game": "clinic"} | {k: content[k] for k in cls.model_fields if k in content})
        if heading.revision > REVISION:
            newer = f"it is played under revision {heading.revision} of the rules, and this clinicplay has {REVISION}"
            raise BadInput(f"revision: {newer}. Please upgrade.")
        return heading


def is_a_record(text: str) -> bool:
    return text.lstrip().startswith("{")


def table_content(text: str) -> Content:
    """The keys of a table file."""
    if is_a_record(text):
        raise BadInput("this is JSON, and a table file is TOML. Open the record of a game with load.")
    return files.parse_toml(text)


def body_of(text: str) -> Content:
    """The keys that are the game's own."""
    return {key: value for key, value in table_content(text).items() if key not in Heading.model_fields}


def table_text(content: Mapping[str, Any]) -> str:
    """The table file of these keys. Those that are None are left out."""
    try:
        text = tomli_w.dumps({"format": files.FORMAT, **_without_none(files.as_plain(content))})
    except (TypeError, RecursionError):
        raise BadInput("A table is made of numbers, words, lists, and dicts whose keys are words.") from None
    return _LIST.sub(_on_one_line, text)


def _on_one_line(found: re.Match[str]) -> str:
    """As people type a short list. tomli-w gives each item a line."""
    items = ", ".join(line.strip().removesuffix(",") for line in found["items"].split("\n")[:-1])
    return f"= [{items}]" if len(items) <= _LONGEST_LIST else found[0]


def _without_none(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _without_none(item) for key, item in value.items() if item is not None}
    return list(map(_without_none, value)) if isinstance(value, list | tuple) else value


def filled(**keys: Any) -> Content:
    """Those that have anything to say."""
    return {key: value for key, value in keys.items() if value}


def section(given: object, known: list[str]) -> Content:
    """The keys of one of a file's tables, however they were spelt."""
    if not isinstance(given, Mapping):
        raise BadInput(f"it should be a table of keys and values, not {quoted(given)}.")
    content = files.folded_keys(given)
    for key in content:
        if key not in known:
            raise unknown("key", key, known)
    return content


def table_event(seat: str | None, wording: str, changes: Mapping[str, int] | None = None, **facts: object) -> Event:
    return Event(TABLE.id, seat, wording, facts, changes or {})


def assumption(seat: str | None, wording: str, **facts: object) -> Event:
    """Something that a table file left out, and what stands in its place."""
    return Event(TABLE.id, seat, f"Assumed: {wording}", facts | {"assumed": True})
