"""Small helpers for reading what people type and for writing sentences."""

import re
from collections.abc import Collection, Iterable, Mapping

from clinicplay.core.errors import BadInput
from clinicplay.core.spelling import meant, near

_LONGEST_QUOTE = 60
_MOST_LISTED = 16
# Control codes, line breaks, halves of a character, and the marks that turn the rest of a line round.
# `str.isprintable` would also refuse joiners, wide spaces and the newest emoji, which are ordinary writing.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_SPACES = re.compile(r"[^\S\u3000]+")


class Name(str):
    """A name that someone typed, whose letter case is theirs even at the start of a sentence."""

    __slots__ = ()


def printable(text: str, kept: str = "") -> str:
    """With `?` for each character that could steer a terminal or break a line, other than those `kept`."""
    return _UNPRINTABLE.sub(lambda found: found[0] if found[0] in kept else "?", text)


def tidied(text: str) -> str:
    """On one line, with single spaces. The wide space of Chinese and Japanese stays wide."""
    return _SPACES.sub(" ", text).strip()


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
    return f'"{printable(text)}"'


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


def capitalised(text: str, names: Mapping[str, str] | None = None) -> str:
    """A `Name` stays as it is, as does a text that begins with one of the players' `names` or a word like `eBob`."""
    first_word = text.partition(" ")[0]
    if isinstance(text, Name) or first_word != first_word.lower():
        return text
    if names and any(text.startswith(name) and not text[len(name) :][:1].isalpha() for name in names.values() if name):
        return text
    return text[:1].title() + text[1:]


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
