"""The one place where users' files are read and written, however their editors saved them."""

import io
import json
import os
import re
import stat
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, TypeGuard, TypeVar

from pydantic import BaseModel, ValidationError

from clinicplay.core.errors import BadInput
from clinicplay.core.typed_toml import TOO_DEEP, toml_content
from clinicplay.core.words import quoted, slug, unknown

FORMAT = 1
LARGEST_FILE = 5_000_000
LARGEST_TOML = 150_000
"""tomllib can take many seconds, and hundreds of MB, over a few MB of tiny keys."""
FilePath = str | os.PathLike[str]
File = FilePath | IO[Any]
"""A path, or a file that is open, for text or for bytes."""
Model = TypeVar("Model", bound=BaseModel)

# What editors and spreadsheets save. With UTF-7 or HZ among them, chardet would rewrite plain text such as +AGE-.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac-roman"),
    *(f"cp{page}" for page in (874, 932, 949, *range(1250, 1259))),
    *("gb18030", "big5"),
)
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
        raise BadInput(f"{name_of(place)}: {error}") from None


def is_file(source: object) -> TypeGuard[File]:
    return isinstance(source, str | os.PathLike) or callable(getattr(source, "read", None))


def name_of(file: object) -> str:
    """What a message calls a path or an open file."""
    if isinstance(file, str | os.PathLike) or not is_file(file):
        return str(file)
    return name if isinstance(name := getattr(file, "name", None), str) else "the file"


def path_of(path: FilePath) -> Path:
    """With `~` as the home folder. Unlike `Path.expanduser`, it takes `~$draft.toml` for a file's name."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def read_text(file: File) -> str:
    content = read_content(file, LARGEST_FILE)
    with about(file):
        return decode(content)


def read_content(file: File, limit: int) -> bytes | str:
    """A file as it is stored. If it is longer than the `limit`, so is what is returned, but only just."""
    if not is_file(file):
        raise BadInput(f"The path of a file is needed here, not {quoted(file)}.")
    with _reported("read", file):
        if isinstance(file, str | os.PathLike):
            with path_of(file).open("rb") as opened:
                return opened.read(limit + 1)
        content: bytes | str = file.read(limit + 1)
        return content


def decode(content: bytes | str) -> str:
    """A file's content as text, with plain line ends."""
    if len(content) > LARGEST_FILE:
        raise BadInput(f"the file is larger than the limit of {LARGEST_FILE // 1_000_000} MB.")
    if not isinstance(content, str):
        import chardet

        found = chardet.detect(content, max_bytes=LARGEST_FILE, include_encodings=_ENCODINGS, no_match_encoding=None)
        try:
            content = content.decode(found["encoding"] or "")
        except (LookupError, UnicodeError):
            raise BadInput("this is not a text file. Save it as plain text (UTF-8), and try again.") from None
    return content.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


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


def write_text(file: File, text: str) -> None:
    """Write UTF-8. A path is written atomically: a crash leaves the old file or the new one, never half of either."""
    if not isinstance(file, str | os.PathLike) and not callable(getattr(file, "write", None)):
        raise BadInput(f"The path of a file is needed here, not {quoted(file)}.")
    with _reported("write", file):
        if isinstance(file, str | os.PathLike):
            _write_bytes(path_of(file), text.encode())
        elif isinstance(file, io.RawIOBase | io.BufferedIOBase) or "b" in str(getattr(file, "mode", "")):
            file.write(text.encode())
        else:
            file.write(text)


def _write_bytes(path: Path, data: bytes) -> None:
    """As `open` would leave things: links still lead to the file, and it keeps its permissions."""
    try:
        old = path.stat()
    except FileNotFoundError:
        old = None
    if old and not stat.S_ISREG(old.st_mode):
        path.write_bytes(data)  # a pipe or a device, which mustn't be replaced
        return
    if old:
        path.open("ab").close()  # fails if the file is read-only, which replacing it would not
    target = path.resolve()
    draft = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        draft.touch(0o600 if old else 0o666, exist_ok=False)
        with draft.open("wb") as opened:
            opened.write(data)
            opened.flush()
            os.fsync(opened.fileno())
        if old and old.st_nlink > 1:
            target.write_bytes(data)  # replacing it would leave its other names stale
            return
        if old:
            _give_permissions(draft, old)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _give_permissions(path: Path, old: os.stat_result) -> None:
    """As far as the system allows: Windows has no owners, and a memory stick no modes."""
    for owner, group in ((-1, old.st_gid), (old.st_uid, -1)) if hasattr(os, "chown") else ():
        with suppress(OSError):
            os.chown(path, owner, group)
    with suppress(OSError):
        path.chmod(stat.S_IMODE(old.st_mode))


@contextmanager
def _reported(verb: str, file: File) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        cause = str(getattr(error, "strerror", None) or error).rstrip(".")
        if isinstance(error, io.UnsupportedOperation):
            cause = "it wasn't opened for that"
        raise BadInput(f"Can't {verb} {name_of(file)}: {cause}.") from None
