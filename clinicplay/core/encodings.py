"""Text from the bytes that editors and spreadsheets save."""

import codecs
import re
from itertools import islice

_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_SIGNS_JUDGED = 2000
_WESTERN_LETTERS = "àáâäãåæçèéêëìíîïñòóôöõøùúûüßÿœ"
_APOSTROPHE = re.compile(r"(?i)(?<=\w)’(?:s|t|d|m|ll|re|ve)\b|(?<=\b[odl])’|(?<=s)’(?!\w)")


def text_in(data: bytes) -> str | None:
    """None if it is no text in UTF-8, UTF-16, Windows-1252 or Mac Roman."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = _decoded(data, "utf-16")
    elif b"\0" in data[:2]:
        text = _decoded(data, "utf-16-be" if data[0] == 0 else "utf-16-le")
    elif (text := _decoded(data, "utf-8")) is None:
        # Nothing in a file names these two, so the one that reads more like writing is taken.
        from_a_mac = b"\r" in data and b"\n" not in data
        readings = [_decoded(data, name) for name in ("cp1252", "mac-roman")[:: -1 if from_a_mac else 1]]
        text = min((each for each in readings if each and not _CONTROL.search(each)), key=_oddness, default=None)
    return None if text is None or "\0" in text else text


def _decoded(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeError:
        return None


def _oddness(text: str) -> int:
    padded = f" {text} "
    return sum(_oddness_at(padded, sign.start()) for sign in islice(_NOT_ASCII.finditer(padded), _SIGNS_JUDGED))


def _oddness_at(text: str, place: int) -> int:
    """From 0 for a sign where writers often put it, to 6 for one where they never do."""
    before, sign, after = text[place - 1], text[place], text[place + 1]
    if sign.lower() in _WESTERN_LETTERS:
        if (before.islower() or (before.isalpha() and after.islower())) if sign.isupper() else after.isupper():
            return 6
        return 1 if before.isalpha() or after.isalpha() else 4
    if sign.isalpha():
        return 6 if sign.isupper() and before.islower() else 4
    if sign == "’":
        return 0 if _APOSTROPHE.match(text, place) else 2
    if sign in "‘“„«":
        return 6 if before.isalpha() else 0
    if sign in "”»…":
        return 6 if after.isalpha() else 0
    if sign in "–—\xa0":
        return 2 if before.isalpha() and after.isalpha() else 0
    return 6 if before.isalpha() or after.isalpha() else 2
