"""Small helpers for reading what people type and for writing sentences."""

import re
from collections.abc import Collection, Iterable

from clinicplay.core.errors import BadInput
from clinicplay.core.spelling import meant, near

_LONGEST_QUOTE = 60
_MOST_LISTED = 16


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
    """A sentence that offers the known words that are near; nothing, if none is."""
    nearest = near(word, known)
    return f"Did you mean {listed(map(quoted, nearest), 'or')}?" if nearest else ""


def unknown(what: str, word: object, known: Iterable[str], place: str = "") -> BadInput:
    """The error for a word that isn't one of the known ones. It offers those that are near, or all of a few."""
    words = list(dict.fromkeys(known))
    choices = f"Choose {listed(map(quoted, words), 'or')}." if 0 < len(words) <= _MOST_LISTED else ""
    message = f"unknown {what} {quoted(word)}. {suggestion(str(word), words) or choices}".strip()
    return BadInput(f"{place}: {message}" if place else capitalised(message))


def understood(what: str, word: object, known: Collection[str], place: str = "") -> str:
    """The known word that someone typed, however they wrote it."""
    found = meant(str(word), known)
    if found is None:
        raise unknown(what, word, known, place)
    return found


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
