"""TOML as people type it: what has one meaning is read, and what hasn't is refused with the way to put it right."""

import re
import tomllib
from contextlib import suppress
from typing import Any

from clinicplay.core.errors import BadInput
from clinicplay.core.words import quoted

TOO_DEEP = "it is nested too deeply."
# tomllib takes quadratic time over a long dotted key.
_LONG_DOTTED_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){20}""")
_CODE_FENCE = re.compile(r"(?s)(\s*+)```\w*+[ \t]*+(\n.*\n)```\s*+")
# Texts and comments come first and have no name, so that what is within them is passed over.
_TEXT_OR_SLIP = re.compile(
    r'''"""(?s:[^"\\]|\\.?|"(?!""))*+(?:"{3,5}|\Z)|\'\'\'(?s:.*?)(?:\'{3,5}|\Z)'''
    r"""|"(?:[^"\\\n]|\\.){0,2000}+"|'[^'\n]{0,2000}+'|\#.*+"""
    r"|[“”„]{3}(?P<long>(?s:.*?))(?:[“”]{3}|\Z)"
    r"""|[“”„"](?P<double>[^“”"\n]*+)[“”"]"""
    r"|[‘’](?P<single>.{0,200}?)[‘’'](?=[^\S\n]*+(?:[,\]=}\#\n]|\Z))"
    r"|(?P<space>[\xa0\u202f\u3000])"
    r"|\b(?P<boolean>(?i:true|false))(?=[^\S\n]*+(?:[,\]}\#\n]|\Z))"
)
_PLAIN_VALUE = re.compile(r"true|false|[-+]?\d[\d_.]*|")
_LONGEST_LINE = 500


def toml_content(text: str) -> dict[str, Any]:
    if _LONG_DOTTED_KEY.search(text):
        raise BadInput(TOO_DEEP)
    if pasted := _CODE_FENCE.fullmatch(text):
        text = pasted[1] + pasted[2]
    try:
        with suppress(ValueError):
            return tomllib.loads(text)
        text = _TEXT_OR_SLIP.sub(_mended, text)
        return tomllib.loads(text)
    except RecursionError:
        raise BadInput(TOO_DEEP) from None
    except ValueError as error:
        raise BadInput(f"this is not valid TOML: {error}. {_hint(text, str(error))}".strip()) from None


def _mended(found: re.Match[str]) -> str:
    """Python's `True`, and a word processor's curly quotes and odd spaces. Texts and comments stay as they are."""
    if found.lastgroup is None:
        return found[0]
    if found.lastgroup == "space":
        return " "
    if found.lastgroup == "boolean":
        return found[0].lower()
    mark = '"""' if found.lastgroup == "long" else '"'
    return mark + found[found.lastgroup].replace('"', '\\"') + mark


def _hint(text: str, fault: str) -> str:
    number = re.search(r"\(at line (\d+)", fault)
    line = (text.split("\n")[int(number[1]) - 1] if number else text.rstrip().rpartition("\n")[2]).strip()
    if len(line) > _LONGEST_LINE or fault.startswith("Cannot"):
        return ""
    if line.count('"') % 2:
        return "A quote on that line is never closed."
    key, equals, value = (part.strip() for part in line.partition("="))
    if not equals:
        key, value = "", line
        if fault.startswith("Expected '='"):
            return "Write each line as name = value."
    if key and not re.fullmatch(r"""[A-Za-z0-9_.-]+|["'].*""", key):
        return f"Put quotes round a name that has a space or a sign in it: {quoted(key)} = …"
    unquoted = re.sub(r""""[^"]*"|'[^']*'|#.*""", "", value)
    items = re.split(r"[,\[\]]", unquoted) if value.startswith("[") or not equals else [unquoted]
    bare = [item.strip() for item in items if not _PLAIN_VALUE.fullmatch(item.strip())]
    return f"Put quotes round words: {quoted(bare[0])}." if bare and "{" not in unquoted else ""
