"""The one place where users' files are read and written, however their editors saved them."""

import codecs
import json
import os
import re
import tomllib
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from clinicplay.core.errors import BadInput
from clinicplay.core.words import quoted, slug, unknown

FORMAT = 1
LARGEST_FILE = 5_000_000
LARGEST_TOML = 150_000
"""tomllib can take many seconds, and hundreds of MB, over a few MB of tiny keys."""
FilePath = str | os.PathLike[str]
Model = TypeVar("Model", bound=BaseModel)

_TOO_DEEP = "it is nested too deeply."
# tomllib takes quadratic time over a long dotted key.
_LONG_DOTTED_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){20}""")
_BOOLEAN_VALUE = re.compile(r"(?im)^([ \t]*+[\w-]++[ \t]*+=[ \t]*+)(true|false)(?=[ \t]*+(?:#|$))")
_COMMENT_LINE = re.compile(r"(?m)^[ \t]*+#.*+")
_CODE_FENCE = re.compile(r"(?s)(\s*+)```\w*+[ \t]*+(\n.*\n)```\s*+")
_JSON_STRING = re.compile(r'(?s)"(?:[^"\\]++|\\.)*+"?')


@contextmanager
def about(place: object) -> Iterator[None]:
    """Put a file's name, or a place in it, before the message of any bad input found within."""
    try:
        yield
    except BadInput as error:
        if type(error) is not BadInput:
            raise
        raise BadInput(f"{place}: {error}") from None


def read_text(path: FilePath) -> str:
    try:
        with Path(path).open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        raise BadInput(f"Can't read {path}: {getattr(error, 'strerror', None) or error}.") from None
    with about(path):
        return decode(data)


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, with plain line ends and spaces."""
    if len(data) > LARGEST_FILE:
        raise BadInput(f"the file is larger than the limit of {LARGEST_FILE // 1_000_000} MB.")
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeError:
            continue
        if "\0" not in text:
            return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    raise BadInput("this is not a text file. Save it as plain text (UTF-8), and try again.")


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ("utf-16",)
    if b"\0" in data[:2]:
        return ("utf-16-be",) if data[0] == 0 else ("utf-16-le",)
    return ("utf-8", "cp1252")


def parse_toml(text: str, *, may_be_empty: bool = False) -> dict[str, Any]:
    """A TOML file's content, less its `format`. The top keys come as lower_case_words."""
    if not text.strip() and not may_be_empty:
        raise BadInput("it is empty.")
    bare = _COMMENT_LINE.sub("", text)
    if len(bare) - sum(map(bare.count, " \t\n")) > LARGEST_TOML:
        raise BadInput(f"it has more than the limit of {LARGEST_TOML:,} characters, besides spaces and comments.")
    if _LONG_DOTTED_KEY.search(text):
        raise BadInput(_TOO_DEEP)
    if pasted := _CODE_FENCE.fullmatch(text):
        text = pasted[1] + pasted[2]
    text = _BOOLEAN_VALUE.sub(lambda match: match[1] + match[2].lower(), text.replace("\xa0", " "))
    try:
        content = folded_keys(tomllib.loads(text))
    except RecursionError:
        raise BadInput(_TOO_DEEP) from None
    except ValueError as error:
        hint = ' Use straight quotes ("), not curly ones.' if re.search(r"[=\[,] *[“”‘’]", text) else ""
        raise BadInput(f"this is not valid TOML: {error}.{hint}") from None
    check_format(content.pop("format", FORMAT))
    return content


def folded_keys(table: Mapping[str, Any]) -> dict[str, Any]:
    folded: dict[str, Any] = {}
    for key, value in table.items():
        name = slug(str(key), "_")
        if name in folded:
            raise BadInput(f"{quoted(key)} is given twice.")
        folded[name] = value
    return folded


def values_in_json(text: str) -> int:
    """About how many values a JSON text holds, found without the memory that building them takes."""
    return sum(map(_JSON_STRING.sub("", text).count, ",[{"))


def parse_json(text: str) -> Any:
    try:
        return json.loads(text)
    except RecursionError:
        raise BadInput(_TOO_DEEP) from None
    except ValueError as error:
        raise BadInput(f"this is not valid JSON: {error}.") from None


def check_format(number: object) -> None:
    if type(number) is not int or number < 1:
        raise BadInput(f"format must be a whole number such as {FORMAT}, not {quoted(number)}.")
    if number > FORMAT:
        raise BadInput(f"it has format {number}, which is newer than this clinicplay reads ({FORMAT}). Please upgrade.")


def as_list(value: object) -> object:
    """Where a file may list words, one word needs no brackets."""
    return [value] if isinstance(value, str) else value


def validated(model: type[Model], content: object, what: str = "key") -> Model:
    """Validate with pydantic, and turn its first complaint into a sentence that names the place."""
    try:
        return model.model_validate(content)
    except ValidationError as error:
        fault = error.errors()[0]
    steps = [f"item {step + 1}" if isinstance(step, int) else quoted(step)[1:-1] for step in fault["loc"]]
    if fault["type"] == "extra_forbidden":
        known = model.model_fields if len(steps) == 1 else ()
        raise unknown(what, steps[-1], known, ", ".join(steps[:-1]))
    place = ", ".join(steps)
    if fault["type"] == "missing":
        raise BadInput(f"{place} is missing.")
    if fault["type"] == "value_error":
        cause = fault["msg"].removeprefix("Value error, ")
        raise BadInput(f"{place}: {cause}" if place else cause)
    cause = re.sub(r"^(Input|Tuple|List|String) ", "", fault["msg"]).replace(" after validation", "")
    cause = re.sub(r"valid integer.*", "whole number", cause).replace("valid tuple", "list")
    shown = "" if isinstance(fault["input"], dict | list | tuple) else f", not {quoted(fault['input'])}"
    raise BadInput(f"{place or 'the content'} {cause}{shown}.")


def write_text(path: FilePath, text: str) -> None:
    """Write atomically: a crash leaves the old file or the new one, never half of either."""
    target = Path(path)
    draft = target.parent / f".{uuid.uuid4().hex}.tmp"
    try:
        try:
            with draft.open("w", encoding="utf-8", newline="\n") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(f"Can't write {path}: {error.strerror}.") from None
