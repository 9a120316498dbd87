"""The one place where users' files are read and written, however their editors saved them."""

import json
import os
import re
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from clinicplay.core.encodings import text_in
from clinicplay.core.errors import BadInput
from clinicplay.core.typed_toml import TOO_DEEP, toml_content
from clinicplay.core.words import quoted, slug, unknown

FORMAT = 1
LARGEST_FILE = 5_000_000
LARGEST_TOML = 150_000
"""tomllib can take many seconds, and hundreds of MB, over a few MB of tiny keys."""
FilePath = str | os.PathLike[str]
Model = TypeVar("Model", bound=BaseModel)

_COMMENT_LINE = re.compile(r"(?m)^[ \t]*+#.*+")
_AMOUNT = re.compile(r"(?:[-+]?\$? ?|\$-)(?P<digits>[0-9]{1,9})(?: ?\$)?")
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
    if not isinstance(path, str | os.PathLike):
        raise BadInput(f"The path of a file is needed here, not {quoted(path)}.")
    try:
        with Path(path).open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        raise BadInput(f"Can't read {path}: {getattr(error, 'strerror', None) or error}.") from None
    with about(path):
        return decode(data)


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16, Windows-1252 or Mac Roman, with plain line ends."""
    if len(data) > LARGEST_FILE:
        raise BadInput(f"the file is larger than the limit of {LARGEST_FILE // 1_000_000} MB.")
    if (text := text_in(data)) is None:
        raise BadInput("this is not a text file. Save it as plain text (UTF-8), and try again.")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def parse_toml(text: str, *, may_be_empty: bool = False) -> dict[str, Any]:
    """A TOML file's content, less its `format`. The top keys come as lower_case_words."""
    if not text.strip() and not may_be_empty:
        raise BadInput("it is empty.")
    bare = _COMMENT_LINE.sub("", text)
    if len(bare) - sum(map(bare.count, " \t\n")) > LARGEST_TOML:
        raise BadInput(f"it has more than the limit of {LARGEST_TOML:,} characters, besides spaces and comments.")
    content = folded_keys(toml_content(text))
    check_format(as_amount(content.pop("format", FORMAT)))
    return content


def folded_keys(table: Mapping[str, Any] | list[tuple[str, Any]]) -> dict[str, Any]:
    folded: dict[str, Any] = {}
    for key, value in table.items() if isinstance(table, Mapping) else table:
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
        raise BadInput(TOO_DEEP) from None
    except ValueError as error:
        raise BadInput(f"this is not valid JSON: {error}.") from None


def check_format(number: object) -> None:
    if type(number) is not int or number < 1:
        raise BadInput(f"format must be a whole number such as {FORMAT}, not {quoted(number)}.")
    if number > FORMAT:
        raise BadInput(f"it has format {number}, which is newer than this clinicplay reads ({FORMAT}). Please upgrade.")


def as_plain(value: Any) -> Any:
    """numpy's and pandas' numbers and arrays as Python's own, wherever they are within a value."""
    if isinstance(value, Mapping):
        return {as_plain(key): as_plain(item) for key, item in value.items()}
    if type(value) in (list, tuple):
        return type(value)(map(as_plain, value))
    return value.tolist() if hasattr(value, "tolist") and not isinstance(value, type) else value


def as_amount(value: object) -> object:
    """A whole number may be typed as text, and money with its sign: `"$8"`, `"-$2"`."""
    found = isinstance(value, str) and _AMOUNT.fullmatch(value.strip().replace("−", "-"))
    return int(found["digits"]) * (-1 if "-" in found[0] else 1) if found else value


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
