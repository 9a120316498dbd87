"""Tells "what is a garden for?" from other questions about a garden, whose words the ranking can't tell apart."""

import re

from clinicplay.reference.pieces import Piece, pieces
from clinicplay.reference.vocabulary import Vocabulary, words_of

_ASKS_PURPOSE = re.compile(
    r"\b(point (of|in)|purpose|role|job|function|effects?|benefits?|advantages?|upside|deal with|bother|out of)\b"
    r"|\b(use (of|is|are)|any (use|good)|what good|useful|helps?|explain|about|worth (it|\w+ing))\b"
    r"|\b(why|reasons?|should i)\b"
    r"|^(so |and |but )?wh?at\b.*\b(for|do|does|gives?|gives? (me|you|us)|do (for (me|you|us)|with .*))"
    r"( (again|exactly|anyway|actually|then))?$"
    r"|^how (do|does) .*\bwork$"
    r"|^(wh?at|who)s? (is |are )?(an? |the )?\w+( \w+)?$"
)


def piece_asked_about(question: str, vocabulary: Vocabulary) -> Piece | None:
    """The piece whose purpose the question asks. A word on anything else, such as its price, makes it another one."""
    words = vocabulary.words_in(question)
    asks = _ASKS_PURPOSE.search(" ".join(words_of(question)))
    terms = {term for word in words for term in word.terms}
    matches = []
    for piece in pieces():
        names = [set(vocabulary.read(name)) for name in piece.names]
        own = set(vocabulary.read(piece.title)).union(*names)
        others = [word for word in words if own.isdisjoint(word.terms)]
        is_about_it = all(word.stem in vocabulary.purpose or not word.is_telling for word in others)
        if any(name <= terms for name in names) and is_about_it and (asks or not others):
            matches.append((sum(word.terms[term] for word in words for term in own & word.terms.keys()), piece))
    return max(matches, key=lambda match: match[0])[1] if matches else None
