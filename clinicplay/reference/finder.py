"""Finds rules by id, or from a question in a player's own words."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from clinicplay.clinic.expansions import EXPANSIONS
from clinicplay.core.catalogue import Rule, all_rules
from clinicplay.reference.pieces import Piece, pieces
from clinicplay.reference.purpose import piece_asked_about
from clinicplay.reference.ranking import Index, written_questions

LONGEST_QUESTION = 300
_ID = re.compile(r"\b([a-z]{2,12}?)([-\u2010-\u2015_ ]?)([ax]?)[- ]?(\d{1,3})\b", re.IGNORECASE)
_FIRST_TOPIC = "Clinic base game"
_LAST_TOPICS = ("Clinic expansions together", "Clinic Randomizer", "The Sabbath Days", "Eye Spy")
_FURTHEST_BEHIND = 8  # a rule whose score is further below the best is noise


class Found(NamedTuple):
    rules: list[Rule]
    corrections: dict[str, str]
    """Each word taken for a slip, with the word that was searched for."""
    unknown_ids: list[str]
    piece: Piece | None = None
    """The piece that was asked about, whose entry gathers its rules."""
    piece_leads: bool = False
    """The question is what the piece is for, so its entry is the answer, and the rules on what it does come first."""


def find(question: str, *, game: str | None = None, most: int = 10) -> Found:
    """The rules that a question cites by id, or else those that best answer it."""
    question = question[:LONGEST_QUESTION]
    cited, unknown = _cited(question)
    if cited or unknown:
        return Found(cited[:most], {}, unknown)
    index = _index(tuple(all_rules().values()))
    meant, corrections = index.corrected(question)
    scores = np.where([game in (None, rule.game) for rule in index.rules], index.scores(meant), -np.inf)
    order = np.argsort(-scores, kind="stable")[:most]
    best = [index.rules[at] for at in order if scores[at] > scores.max() - _FURTHEST_BEHIND]
    if piece := piece_asked_about(meant, index):
        does = [all_rules()[rule_id] for rule_id in piece.rules["does"]]
        if game in (None, does[0].game):
            return Found([*does, *(rule for rule in best if rule not in does)][:most], corrections, [], piece, True)
    return Found(best, corrections, [], _piece_in(meant, best[:2], index))


def related(rule: Rule) -> list[Rule]:
    """The rules that this one points to, and then those that point to it."""
    rules = all_rules()
    pointing = [other.id for other in rules.values() if rule.id in other.related]
    return [rules[rule_id] for rule_id in dict.fromkeys([*rule.related, *pointing])]


def by_topic() -> dict[str, list[Rule]]:
    """The whole catalogue, in the order of the boxes."""
    order = [_FIRST_TOPIC, *(expansion.title for expansion in EXPANSIONS.values()), *_LAST_TOPICS]
    topics: dict[str, list[Rule]] = {topic: [] for topic in order}
    for rule in all_rules().values():
        topics.setdefault(rule.topic, []).append(rule)
    return {topic: rules for topic, rules in topics.items() if rules}


def _cited(question: str) -> tuple[list[Rule], list[str]]:
    rules = all_rules()
    if exact := [rule for rule in rules.values() if rule.id.casefold() == question.strip(" ?.").casefold()]:
        return exact, []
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


def _piece_in(question: str, best: Sequence[Rule], index: Index) -> Piece | None:
    """The piece that the question names, and that its best answers are about."""
    terms = {term for word in index.vocabulary.words_in(question) for term in word.terms}
    named = [each for each in pieces() if any(terms.issuperset(index.vocabulary.read(name)) for name in each.names)]
    about = (each for rule in best for each in named if any(rule.id in ids for ids in each.rules.values()))
    return next(about, None)


@lru_cache(maxsize=1)
def _index(rules: tuple[Rule, ...]) -> Index:
    return Index(rules, written_questions())
