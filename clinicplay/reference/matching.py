"""The measures of how well a question's words match a text, each for all the rules at once."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import log, sqrt

import bm25s
import numpy as np
from numpy.typing import NDArray

from clinicplay.reference.vocabulary import Word

Scores = NDArray[np.float64]
_SMOOTHING = 0.2


class Field:
    """One part of every rule, as a BM25 index."""

    def __init__(self, documents: list[list[str]]) -> None:
        self._bm25 = bm25s.BM25(k1=1.2, b=0.4)
        self._bm25.index(documents, show_progress=False)
        self._size = len(documents)

    def scores(self, terms: Iterable[str]) -> Scores:
        known = [term for term in terms if term in self._bm25.vocab_dict]
        return np.array(self._bm25.get_scores(known), dtype=np.float64) if known else np.zeros(self._size)

    def best(self, word: Word) -> Scores:
        """A word counts once for a rule: as it was typed, or as its best synonym."""
        best: Scores = np.max([weight * self.scores([term]) for term, weight in word.terms.items()], axis=0)
        return best


class Questions:
    """The questions that each rule answers, to compare with a new one by the cosine of their TF-IDF vectors."""

    def __init__(self, by_rule: Sequence[Sequence[Sequence[Word]]]) -> None:
        questions = [each for own in by_rule for each in own]
        self._starts = np.cumsum([0, *map(len, by_rule[:-1])])
        self._rarity = rarities([{term for word in each for term in word.terms} for each in questions])
        self._lengths = np.array([self._length(each) for each in questions])
        self._places: dict[str, dict[int, float]] = defaultdict(dict)
        for at, question in enumerate(questions):
            for term, weight in (pair for word in question for pair in word.terms.items()):
                self._places[term][at] = max(weight, self._places[term].get(at, 0))

    def likeness(self, words: Sequence[Word]) -> Scores:
        total = np.zeros(len(self._lengths))
        for word in {word.stem: word for word in words}.values():
            best = np.zeros_like(total)
            for term, weight in word.terms.items():
                if places := self._places.get(term):
                    at = list(places)
                    best[at] = np.maximum(best[at], np.array([*places.values()]) * weight * self._rarity[term] ** 2)
            total += best
        return np.maximum.reduceat(np.minimum(total / self._lengths / self._length(words), 1), self._starts)

    def _length(self, words: Sequence[Word]) -> float:
        distinct = {word.stem: word.terms for word in words}.values()
        sizes = (max(self._rarity.get(term, 0) * weight for term, weight in terms.items()) for terms in distinct)
        return sqrt(sum(size**2 for size in sizes)) or 1


class Topics:
    """Which game or expansion a question is about, by naive Bayes."""

    def __init__(self, topics: Sequence[str], terms: Sequence[Sequence[Sequence[str]]]) -> None:
        names = list(dict.fromkeys(topics))
        self._of_rule = np.array([names.index(topic) for topic in topics])
        self._counts: dict[str, Scores] = defaultdict(lambda: np.zeros(len(names)))
        for topic, sentences in zip(self._of_rule, terms, strict=True):
            for term in joined(sentences):
                self._counts[term][topic] += 1
        self._sizes = np.sum([*self._counts.values()], axis=0)

    def chances(self, words: Sequence[Word]) -> Scores:
        """The logarithm of each rule's topic's chance beside the likeliest's."""
        total = np.zeros(len(self._sizes))
        for word in words:
            if known := [weight * self._counts[term] for term, weight in word.terms.items() if term in self._counts]:
                counts = np.sum(known, axis=0)
                total += np.log((1 - _SMOOTHING) * counts / self._sizes + _SMOOTHING * counts.sum() / self._sizes.sum())
        chances: Scores = (total - total.max())[self._of_rule]
        return chances


def rarities(documents: Sequence[set[str]]) -> dict[str, float]:
    counts = Counter(term for terms in documents for term in terms)
    return {term: log(1 + len(documents) / count) for term, count in counts.items()}


def pairs(terms: Sequence[str]) -> list[str]:
    return [f"{first} {second}" for first, second in pairwise(terms)]


def joined(parts: Iterable[Sequence[str]]) -> list[str]:
    return [each for part in parts for each in part]
