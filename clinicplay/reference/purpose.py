"""Tells "what is a garden for?" from other questions about a garden, whose words the ranking can't tell apart."""

import re

from clinicplay.reference.pieces import Piece, pieces
from clinicplay.reference.ranking import Index
from clinicplay.reference.vocabulary import words_of

_PREAMBLE = re.compile(r"^((ok|okay|so|and|but|hey|sorry|i (still )?(dont|do not) (get|see|understand|know)) )+")
_OTHER_QUESTIONS = "how much where when many after before if"
_ASKS_WHY = re.compile(r"\bwhy\b(?! did)")
_ASKS_PURPOSE = re.compile(
    r"\b(point (of|in)|purpose|role|job|function|effects?|benefits?|advantages?|upside|idea|abilit(y|ies))\b"
    r"|\b(deal with|bother|get out of|worth (it|\w+ing))\b"
    r"|\b(use (of|is|are)|any (use|good)|what good|good (at|for)|anything|useful|helps?|explain|about)\b"
    r"|\b(reasons? (to|for)|should i)\b"
    r"|^wh?at\b.*\b(for|do|does|gives?|gives? (me|you|us)|do (for (me|you|us)|with .*))"
    r"( (again|exactly|anyway|actually|then))?$"
    r"|^how (do|does) .*\bwork$"
    r"|^wh?ats? (is |are )?(an? |the )?\w+( \w+)?$"
)


def piece_asked_about(question: str, index: Index) -> Piece | None:
    """The piece whose purpose the question asks. A word on anything else, such as its price, makes it another one."""
    question, vocabulary = _PREAMBLE.sub("", " ".join(words_of(question))), index.vocabulary
    words, asks = vocabulary.words_in(question), _ASKS_PURPOSE.search(question)
    subjects = index.subjects.union(vocabulary.read(_OTHER_QUESTIONS))
    terms = {term for word in words for term in word.terms}
    matches = []
    for piece in pieces():
        names = [set(vocabulary.read(name)) for name in piece.names]
        own = set(vocabulary.read(piece.title)).union(*names)
        others = [word for word in words if own.isdisjoint(word.terms)]
        unexplained = [word for word in others if word.stem not in vocabulary.purpose]
        if asks:
            is_purpose = all(subjects.isdisjoint(word.terms) for word in unexplained)
        else:  # "Why" with any telling word more asks why something happens.
            is_purpose = not others or bool(_ASKS_WHY.search(question) and not any(w.is_telling for w in unexplained))
        if is_purpose and any(name <= terms for name in names):
            matches.append((sum(word.terms[term] for word in words for term in own & word.terms.keys()), piece))
    return max(matches, key=lambda match: match[0])[1] if matches else None
