"""Finds rules by id, or from a question in a player's own words, ranked by BM25."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

import bm25s
import numpy as np
from numpy.typing import NDArray

from clinicplay.core.catalogue import Rule, all_rules
from clinicplay.reference.vocabulary import Phrase, Vocabulary, mended, words_of

Scores = NDArray[np.float64]

LONGEST_QUESTION = 300
_ID = re.compile(r"\b([a-z]{2,5}?)([-\u2010-\u2015_ ]?)([ax]?)[- ]?(\d{1,3})\b", re.IGNORECASE)
_TOPIC_ORDER = (
    "Clinic base game",
    "Little Blue Pills",
    "Clinic Addict",
    "Disgruntled Patients",
    "Nursing Assistant",
    "Medical Capsules",
    "The Physiotherapist",
    "Clinic expansions together",
    "Clinic Randomizer",
    "The Sabbath Days",
    "Eye Spy",
)

# The weights were tuned on the "tuning" part of tests/data/rule_questions.csv.
_SYNONYM = 0.8
_PAIR = 0.3
_WHOLE_TITLE = 0.4
_OTHER_TOPIC = 0.7
_WEAKEST = 0.3  # of the best score: anything below is noise


class Found(NamedTuple):
    rules: list[Rule]
    corrections: dict[str, str]
    """Each word taken for a slip, with the word that was searched for."""
    unknown_ids: list[str]


def find(question: str, *, game: str | None = None, most: int = 10) -> Found:
    """The rules that a question cites by id, or else those that best answer it."""
    question = question[:LONGEST_QUESTION]
    cited, unknown = _cited(question)
    if cited or unknown:
        return Found(cited[:most], {}, unknown)
    index = _index(tuple(all_rules().values()))
    words = words_of(question)
    corrections = {word: meant for word in words if (meant := mended(word, index.words, index.stems)) != word}
    scores = index.scores(" ".join(corrections.get(word, word) for word in words))
    scores *= [game in (None, rule.game) for rule in index.rules]
    best = np.argsort(-scores, kind="stable")[:most]
    return Found([index.rules[at] for at in best if scores[at] > _WEAKEST * scores.max()], corrections, [])


def related(rule: Rule) -> list[Rule]:
    """The rules that this one points to, and then those that point to it."""
    rules = all_rules()
    pointing = [other.id for other in rules.values() if rule.id in other.related]
    return [rules[rule_id] for rule_id in dict.fromkeys([*rule.related, *pointing])]


def by_topic() -> dict[str, list[Rule]]:
    """The whole catalogue, in the order of the boxes."""
    topics: dict[str, list[Rule]] = {topic: [] for topic in _TOPIC_ORDER}
    for rule in all_rules().values():
        topics.setdefault(rule.topic, []).append(rule)
    return topics


def _cited(question: str) -> tuple[list[Rule], list[str]]:
    rules = all_rules()
    families = {rule_id.partition("-")[0] for rule_id in rules}
    ids = [
        f"{family}-{ruling}{int(number)}".upper()
        for match in _ID.finditer(question)
        for family, joiner, ruling, number in [match.groups()]
        # "Can I move 2 spaces?" cites nothing.
        if family.upper() in families and (" " not in match[0] or match[0] == question.strip(" ?.") or joiner == "-")
    ]
    ids = list(dict.fromkeys(ids))
    return [rules[each] for each in ids if each in rules], [each for each in ids if each not in rules]


class _Field:
    """One part of every rule, as a BM25 index."""

    def __init__(self, documents: list[list[str]]) -> None:
        self._bm25 = bm25s.BM25(k1=1.0, b=0.4)
        self._bm25.index(documents, show_progress=False)
        self._size = len(documents)

    def scores(self, terms: Iterable[str]) -> Scores:
        known = [term for term in terms if term in self._bm25.vocab_dict]
        return np.array(self._bm25.get_scores(known), dtype=np.float64) if known else np.zeros(self._size)


class _Index:
    def __init__(self, rules: Sequence[Rule]) -> None:
        self.rules = rules
        self._vocabulary = vocabulary = Vocabulary()
        texts = [". ".join([rule.title, rule.text, *rule.keywords]) for rule in rules]
        bodies = [vocabulary.telling(vocabulary.read(text)) for text in texts]
        topics = {topic: vocabulary.telling(vocabulary.read(topic)) for topic in {rule.topic for rule in rules}}
        self._titles = [vocabulary.telling(vocabulary.read(rule.title)) for rule in rules]
        self._body = _Field([body + topics[rule.topic] for rule, body in zip(rules, bodies, strict=True)])
        self._pairs = _Field([_pairs(body) for body in bodies])
        self.words = Counter([*words_of(" ".join([*texts, *topics])), *vocabulary.words])
        self.stems = {stem for word in self.words for stem in vocabulary.read(word)}

    def scores(self, question: str) -> Scores:
        vocabulary = self._vocabulary
        stems = vocabulary.read(question)
        # Each word counts once for a rule: as it was typed, or as its best synonym.
        by_word = [self._match((stem,)) for stem in stems]
        meant = [{stem} for stem in stems]
        for span, ours in vocabulary.synonyms(stems):
            places = [at for at in span if vocabulary.telling([stems[at]])] or [span[0]]
            for at in places:
                by_word[at] = np.maximum(by_word[at], _SYNONYM * self._match(ours) / sqrt(len(places)))
                meant[at] |= set(ours)
        telling = [sorted(terms) for terms in map(vocabulary.telling, meant) if terms]
        pairs = {f"{a} {b}" for first, second in pairwise(telling) for a in first for b in second}
        total: Scores = sum(by_word, _PAIR * self._pairs.scores(sorted(pairs)))
        asked = {term for terms in telling for term in terms}
        named = {topic for topic, signs in vocabulary.topics.items() if signs & asked} or {_TOPIC_ORDER[0]}
        covered = np.array([sum(term in asked for term in title) / max(len(title), 1) for title in self._titles])
        # A rule on how expansions combine is on topic when the question names more than one thing.
        on_topic = [rule.topic in named if rule.topic in vocabulary.topics else len(named) > 1 for rule in self.rules]
        weighted: Scores = total * (1 + _WHOLE_TITLE * covered) * np.where(on_topic, 1, _OTHER_TOPIC)
        return weighted

    def _match(self, phrase: Phrase) -> Scores:
        terms = self._vocabulary.telling(phrase)
        return self._body.scores(terms) / sqrt(max(len(terms), 1))


def _pairs(terms: Sequence[str]) -> list[str]:
    return [f"{first} {second}" for first, second in pairwise(terms)]


@lru_cache(maxsize=1)
def _index(rules: tuple[Rule, ...]) -> _Index:
    return _Index(rules)
