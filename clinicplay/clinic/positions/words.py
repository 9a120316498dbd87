"""The words that people type in a position: boards, places, tiles and figures."""

import re
from collections.abc import Collection

from clinicplay.clinic.model.grid import BOARDS, OUTWARDS, place_name
from clinicplay.core.spelling import meant
from clinicplay.core.words import fold, unknown

_PLACES = ("place", "outer side", "parking place")
_SIDES = {side[0]: side for side in OUTWARDS}
_SIDE_LETTER = re.compile(r"(?<![a-z])[nsew](?![a-z0-9])")
_NUMBERS = {
    word: number
    for number, word in enumerate(("one", "two", "three", "four", "five", "six", "seven", "eight", "nine"), 1)
} | {"a": 1, "an": 1}
_COUNT_FIRST = re.compile(rf"(?P<count>\d{{1,3}}|{'|'.join(_NUMBERS)}) ?[x×]? (?P<name>.+)")
_COUNT_LAST = re.compile(r"(?P<name>.+?) \(?[x×] ?(?P<count>\d{1,3})\)?")


def board_named(typed: str) -> str:
    """A board is the same whichever of its sides is given first."""
    sides = re.split("x|×|by", fold(typed).replace(" ", ""))
    for board in BOARDS:
        if sorted(board.split("x")) == sorted(sides):
            return board
    raise unknown("board", typed, BOARDS)


def word_for(typed: str, what: str, words: Collection[str], place: str = "") -> str:
    """The engine's word for what someone typed, whatever its letter case, punctuation, order and spelling."""
    is_place = what in _PLACES
    spelt = _SIDE_LETTER.sub(lambda letter: _SIDES[letter[0]], fold(typed)) if is_place else typed
    word = meant(spelt, words) or meant(_singular(fold(spelt)), words)
    if word is None:
        raise unknown(what, typed, (place_name(each) if is_place else each.replace("-", " ") for each in words), place)
    return word


def one_by_one(names: list[str]) -> list[str]:
    """`2 nurses` and `nurse x2` as a name for each."""
    people: list[str] = []
    for name in names:
        counted = _COUNT_FIRST.fullmatch(fold(name)) or _COUNT_LAST.fullmatch(fold(name))
        people += [counted["name"]] * (_NUMBERS.get(counted["count"]) or int(counted["count"])) if counted else [name]
    return people


def _singular(words: str) -> str:
    return re.sub(r"(?<=[a-z]{3})s\b", "", words.replace("orderlies", "orderly"))
