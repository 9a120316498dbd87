"""What someone meant by what they typed: the one known word that it can be, or else the few that are near it."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_LONGEST = 100
_MOST_NEAR = 5
_WORD = re.compile(r"[^\W_]+(?:\+\d+)?")
_SPELLINGS = {
    "paed": "ped",
    "colour": "color",
    "neighbour": "neighbor",
    "artefact": "artifact",
    "centre": "center",
    "conveyer": "conveyor",
    "theatre": "room",
    "theater": "room",
    "car park": "parking",
    "isation": "ization",
    "randomiser": "randomizer",
    "×": "x",
    "’": "",
    "'": "",
}
_OTHER_SPELLING = re.compile("|".join(_SPELLINGS))


def meant(typed: str, known: Iterable[str]) -> str | None:
    """The known word that differs at most in letter case, punctuation, word order and British spelling."""
    known = list(known)
    if typed in known:
        return typed
    words = words_in(typed)
    found = [word for word in known if "".join(words_in(word)) == "".join(words)]
    if len(found) != 1:
        found = [word for word in known if sorted(words_in(word)) == sorted(words)]
    return found[0] if len(found) == 1 else None


def near(typed: str, known: Iterable[str]) -> list[str]:
    """The known words that are a slip of the hand away, or that it shortens. None, if many are equally near."""
    words = words_in(typed[:_LONGEST])
    costs = {word: cost for word in known if (cost := _cost(words, words_in(word))) is not None}
    least = min(costs.values(), default=0)
    nearest = [word for word, cost in costs.items() if cost == least]
    return nearest if len(nearest) <= _MOST_NEAR else []


def words_in(text: str) -> tuple[str, ...]:
    return _words_in(text) if len(text) <= _LONGEST else (text,)


@lru_cache(maxsize=4096)
def _words_in(text: str) -> tuple[str, ...]:
    text = _OTHER_SPELLING.sub(
        lambda word: _SPELLINGS[word[0]], " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    )
    return tuple(word.removesuffix("+0") for word in _WORD.findall(re.sub(r" ?\+ ?", "+", text)))


def _cost(typed: tuple[str, ...], known: tuple[str, ...]) -> float | None:
    """How far apart two names are. Every typed word must be in the known name, or every known word in the typed."""
    if not typed or not known:
        return None
    whole = "".join(typed), "".join(known)
    if min(map(len, whole)) > 3 and (len(typed) == 1) != (len(known) == 1) and _slips(*whole) in (0, 1):
        return 1
    pairs = [(_slips(word, other), i, j) for i, word in enumerate(typed) for j, other in enumerate(known)]
    cost, used, found = 0.0, set[int](), set[int]()
    for slips, i, j in sorted(pair for pair in pairs if pair[0] is not None):
        if i not in used and j not in found:
            cost += slips or 0
            used.add(i)
            found.add(j)
    if len(used) < min(len(typed), len(known)) or max(len(typed[i]) for i in used) < 2:
        return None
    return cost + 1.5 * abs(len(typed) - len(known))


def _slips(typed: str, known: str) -> int | None:
    """The slips between two words, if they are few. Another number or square is no slip, but a doubled key is."""
    from rapidfuzz.distance import OSA

    if typed == known:
        return 0
    if re.sub(r"(.)\1", r"\1", typed) == known:
        return 1
    if re.findall(r"\d+", typed) != re.findall(r"\d+", known) or re.fullmatch(r"\w\d+(\+\d+)?", known):
        return None
    allowed = (max(len(typed), len(known)) + 2) // 4 if len(known) > 2 else 0
    if (slips := OSA.distance(typed, known)) <= min(allowed, 3):
        return slips
    return 2 if known.startswith(typed) else None
