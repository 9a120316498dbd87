"""Turns rules and questions into the same search terms, whatever the plural, the spelling or the everyday word."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from math import sqrt
from pathlib import Path
from typing import NamedTuple

import snowballstemmer
from rapidfuzz import process
from rapidfuzz.distance import OSA

Phrase = tuple[str, ...]

_SYNONYM = 0.8
_SHORTEST_MENDED = 3
_SHORTEST_WITH_TWO_SLIPS = 8


def words_of(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"[a-z0-9]+", re.sub("['’]s\\b|['’\u0300-\u036f]", "", letters))


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    return str(snowballstemmer.stemmer("english").stemWord(word))


class Word(NamedTuple):
    stem: str
    terms: dict[str, float]
    """Itself, and the rules' own words that it may stand for, each with how much a match counts."""
    is_telling: bool


class Vocabulary:
    def __init__(self) -> None:
        data = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
        self._spellings = {form: word for word, forms in data["spellings"].items() for form in forms}
        self._compounds = {
            self._stems(phrase): _stem(word) for word, phrases in data["compounds"].items() for phrase in phrases
        }
        self._ignored = {_stem(word) for word in data["ignored"].split()}
        self.purpose = set(self.read(data["purpose"]))
        self._synonyms: dict[Phrase, list[Phrase]] = defaultdict(list)
        for ours, theirs in data["synonyms"].items():
            for phrase in theirs:
                self._synonyms[self.read(phrase)].append(self.read(ours))
        self.topics: dict[str, set[str]] = {name: set(self.read(" ".join(w))) for name, w in data["topics"].items()}
        phrases = [p for table in ("spellings", "compounds", "synonyms") for ps in data[table].values() for p in ps]
        known = [data["ignored"], data["purpose"], *phrases, *data["compounds"], *data["spellings"]]
        self.words = set(words_of(" ".join(known)))

    def _stems(self, text: str) -> Phrase:
        return tuple(_stem(self._spellings.get(word, word)) for word in words_of(text))

    def read(self, text: str) -> Phrase:
        """The stems of a text, with each compound as one."""
        stems, read = self._stems(text), []
        at = 0
        while at < len(stems):
            compound = self._compounds.get(stems[at : at + 2])
            read.append(compound or stems[at])
            at += 2 if compound else 1
        return tuple(read)

    def telling(self, stems: Iterable[str]) -> list[str]:
        return [stem for stem in stems if stem not in self._ignored]

    def words_in(self, question: str) -> list[Word]:
        stems = self.read(question)
        terms = [{stem: 1.0} for stem in stems]
        for span, ours in self._everyday_phrases(stems):
            places = [at for at in span if stems[at] not in self._ignored] or [span[0]]
            for at in places:
                for term in self.telling(ours):
                    terms[at][term] = max(terms[at].get(term, 0), _SYNONYM / sqrt(len(places)))
        return [Word(stem, each, bool(self.telling(each))) for stem, each in zip(stems, terms, strict=True)]

    def _everyday_phrases(self, stems: Phrase) -> Iterator[tuple[range, Phrase]]:
        """Each run of a question's stems that is an everyday phrase, with the rules' own words for it."""
        for start in range(len(stems)):
            for end in range(start + 1, min(start + 4, len(stems)) + 1):
                for ours in self._synonyms.get(stems[start:end], ()):
                    yield range(start, end), ours


def _likely_slip(word: str, meant: str) -> bool:
    """A short word with one other letter is more often another word: spots are not slots."""
    if len(word) >= _SHORTEST_WITH_TWO_SLIPS:
        return True
    swapped, dropped_or_added = sorted(word) == sorted(meant), len(word) != len(meant)
    return word[0] == meant[0] and (swapped or len(word) > 5 or (len(word) > 3 and dropped_or_added))


def mended(word: str, known: Mapping[str, int], stems: Collection[str]) -> str:
    """The known word that this one is a slip for, or the start of. `known` counts how often the rules use each."""
    if len(word) < _SHORTEST_MENDED or word in known or _stem(word) in stems or not word.isalpha():
        return word
    slips = 2 if len(word) >= _SHORTEST_WITH_TWO_SLIPS else 1
    near = process.extract(word, list(known), scorer=OSA.distance, score_cutoff=slips, limit=None)
    ranked = [(distance, -known[other], other) for other, distance, _ in near if _likely_slip(word, other)]
    ranked += [(slips, -count, other) for other, count in known.items() if len(word) > 3 and other.startswith(word)]
    return min(ranked)[2] if ranked else word
