"""Small helpers for reading what people type and for writing sentences."""

import difflib
import re
from collections.abc import Iterable

from clinicplay.core.errors import BadInput

_LONGEST_QUOTE = 60


def fold(text: str) -> str:
    """Lower case with single spaces, so that letter case and stray spaces don't matter."""
    return " ".join(text.casefold().split())


def slug(text: str, joiner: str = "-") -> str:
    """`Eye Spy`, `eye_spy` and `eye-spy` are one word."""
    return re.sub(r"[ _-]+", joiner, fold(text))


def quoted(value: object) -> str:
    """A user's value for a message: short, and free of control characters."""
    text = str(value)
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE] + "…"
    return '"' + "".join(letter if letter.isprintable() else "?" for letter in text) + '"'


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word."""
    nearest = difflib.get_close_matches(word[:_LONGEST_QUOTE], list(known), n=1, cutoff=0)
    return f'Did you mean "{nearest[0]}"?' if nearest else ""


def unknown(what: str, word: object, known: Iterable[str], place: str = "") -> BadInput:
    """The error for a word that isn't one of the known ones."""
    message = f"unknown {what} {quoted(word)}. {suggestion(fold(str(word)), known)}".strip()
    return BadInput(f"{place}: {message}" if place else capitalised(message))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def listed(items: Iterable[object], last: str = "and") -> str:
    """`a, b and c`."""
    words = [str(item) for item in items]
    return "".join(words) if len(words) < 2 else f"{', '.join(words[:-1])} {last} {words[-1]}"


def counted(number: int, noun: str, plural: str = "") -> str:
    """`1 nurse`, `2 nurses`."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def with_minus(number: object) -> str:
    """A number with a real minus sign in place of a hyphen."""
    return str(number).replace("-", "−")


def with_article(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"
