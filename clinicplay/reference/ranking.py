"""Scores every rule for a question: a weighted sum of signs that the rule answers it."""

import tomllib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from math import sqrt
from pathlib import Path

import numpy as np

from clinicplay.core.catalogue import Rule
from clinicplay.reference.matching import Field, Questions, Scores, Topics, joined, pairs, rarities
from clinicplay.reference.pieces import pieces
from clinicplay.reference.vocabulary import Vocabulary, Word, mended, words_of

# `python benchmarks/rule_finder.py --fit` works these out.
WEIGHTS = {
    "words in the rule": 0.98,
    "words in the rule or its questions": 1.37,
    "share of the words found": 2.47,
    "share of its title asked": 0.79,
    "pairs of telling words": 0.19,
    "pairs of any words": 0.35,
    "likeness to its nearest question": 1.86,
    "chance of its topic": 0.39,
    "its topic is not named": -2.59,
    "only another topic is named": -1.24,
    "named pieces that it lacks": -1.15,
    "pieces in its title not named": -0.96,
    "gives the money asked about": 0.76,
    "its title denies, as the question does": 0.91,
    "only its title denies": 0.26,
    "is a ruling": -0.38,
    "is an example": -2.1,
    "does not affect play": -0.37,
}
_ASKING_FOR_MONEY = "how much cost price earn salary fee"
_DENIALS = "not nobody nothing untreated uncured unheard"


def written_questions() -> dict[str, list[str]]:
    """By the id of the rule that answers them."""
    paths = sorted(Path(__file__).with_name("questions").glob("*.toml"))
    return {key: asked for path in paths for key, asked in tomllib.loads(path.read_text(encoding="utf-8")).items()}


class Index:
    def __init__(self, rules: Sequence[Rule], written: Mapping[str, Sequence[str]]) -> None:
        self.rules = rules
        self.vocabulary = vocabulary = Vocabulary()
        questions = {rule.id: [*written.get(rule.id, ())] for rule in rules}
        for rule_id, question in (pair for piece in pieces() for pair in piece.questions()):
            questions[rule_id].append(question)
        texts = [[rule.title, rule.text, *rule.keywords, rule.topic] for rule in rules]
        whole = [[*text, *questions[rule.id]] for rule, text in zip(rules, texts, strict=True)]
        sentences = [[vocabulary.telling(vocabulary.read(each)) for each in own] for own in whole]
        terms = [set(joined(own)) for own in sentences]
        asked = [[vocabulary.words_in(each) for each in (rule.title, *questions[rule.id])] for rule in rules]

        self._in_rule = Field([joined(own[: len(text)]) for own, text in zip(sentences, texts, strict=True)])
        self._in_whole = Field([joined(own) for own in sentences])
        self._telling_pairs = Field([joined(map(pairs, own)) for own in sentences])
        self._any_pairs = Field([joined(pairs([word.stem for word in each]) for each in own) for own in asked])
        self._rarity = rarities(terms)
        self._titles = [set(own[0]) for own in sentences]
        self.subjects = set[str]().union(*(own[0] for own in sentences), *(vocabulary.read(p.title) for p in pieces()))
        """The words that rules are about: those of their titles, and the pieces."""
        denials = set(vocabulary.read(_DENIALS))
        self._denying = _signs(bool(title & denials) for title in self._titles)
        self._questions = Questions(asked)
        self._topics = Topics([rule.topic for rule in rules], sentences)
        names = [frozenset(vocabulary.read(piece.names[0])) for piece in pieces()]
        self._lacking = {name: _signs(not name <= own for own in terms) for name in names}
        self._titled = {name: _signs(name <= title for title in self._titles) for name in names}
        self._words = Counter([*words_of(" ".join(joined(whole))), *vocabulary.words])
        self._stems = {stem for word in self._words for stem in vocabulary.read(word)}

    def corrected(self, question: str) -> tuple[str, dict[str, str]]:
        """The question with its slips mended, and each slip with the word that it was taken for."""
        words = words_of(question)
        slips = {word: meant for word in words if (meant := mended(word, self._words, self._stems)) != word}
        return " ".join(slips.get(word, word) for word in words), slips

    def scores(self, question: str) -> Scores:
        """Minus infinity for a rule that shares no telling word with the question."""
        signs = self.signs(question)
        total = sum(WEIGHTS[name] * sign for name, sign in signs.items())
        return np.where(signs["share of the words found"] > 0, total, -np.inf)

    def signs(self, question: str) -> dict[str, Scores]:
        words = self.vocabulary.words_in(question)
        terms = {term for word in words for term in word.terms}
        return self._shared_words(words, terms) | self._subjects(words, terms) | self._kinds(terms)

    def _shared_words(self, words: list[Word], terms: set[str]) -> dict[str, Scores]:
        telling = [word for word in words if word.is_telling]
        size = sqrt(len(telling) or 1)
        found = [self._in_whole.best(word) for word in telling]
        rarity = [max(self._rarity.get(term, 0) for term in word.terms) for word in telling]
        shares = ((each > 0) * weight / (sum(rarity) or 1) for each, weight in zip(found, rarity, strict=True))
        neighbours = {f"{a} {b}" for first, second in pairwise(telling) for a in first.terms for b in second.terms}
        return {
            "words in the rule": self._sum(map(self._in_rule.best, telling)) / size,
            "words in the rule or its questions": self._sum(found) / size,
            "share of the words found": self._sum(shares),
            "share of its title asked": _signs(len(title & terms) / (len(title) or 1) for title in self._titles),
            "pairs of telling words": self._telling_pairs.scores(sorted(neighbours)) / size,
            "pairs of any words": self._any_pairs.scores(pairs([word.stem for word in words])) / size,
            "likeness to its nearest question": self._questions.likeness(words),
        }

    def _subjects(self, words: list[Word], terms: set[str]) -> dict[str, Scores]:
        """Clinic's base game has no words that name it, and nor has an expansion from outside the package."""
        is_named = {topic: bool(signs & terms) for topic, signs in self.vocabulary.topics.items()}
        any_named = any(is_named.values())
        return {
            "chance of its topic": self._topics.chances([word for word in words if word.is_telling]),
            "its topic is not named": _signs(not is_named.get(rule.topic, True) for rule in self.rules),
            "only another topic is named": _signs(any_named and rule.topic not in is_named for rule in self.rules),
            "named pieces that it lacks": self._sum(each for name, each in self._lacking.items() if name <= terms),
            "pieces in its title not named": self._sum(each for name, each in self._titled.items() if name - terms),
        }

    def _kinds(self, terms: set[str]) -> dict[str, Scores]:
        wants_money = not terms.isdisjoint(self.vocabulary.read(_ASKING_FOR_MONEY))
        denies = not terms.isdisjoint(self.vocabulary.read(_DENIALS))
        return {
            "gives the money asked about": _signs(wants_money and "$" in rule.text for rule in self.rules),
            "its title denies, as the question does": self._denying * denies,
            "only its title denies": self._denying * (not denies),
            "is a ruling": _signs(rule.provenance == "ruling" for rule in self.rules),
            "is an example": _signs("-X" in rule.id for rule in self.rules),
            "does not affect play": _signs(not rule.affects_play for rule in self.rules),
        }

    def _sum(self, signs: Iterable[Scores]) -> Scores:
        return sum(signs, np.zeros(len(self.rules)))


def _signs(values: Iterable[float]) -> Scores:
    return np.fromiter(values, dtype=np.float64)
