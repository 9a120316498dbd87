"""What a step says: its note, and its events with their rules."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby

import htpy as h

from clinicplay.core import catalogue
from clinicplay.core.events import Event
from clinicplay_widgets.components.table.log import event_line
from clinicplay_widgets.runtime import kit

_RULE = r"[A-Z]{2,}-[A-Z]?\d+"
# Stars within a word or a sum, as in 2*3*4, are no markup.
_STARRED = r"(?<![\w*])(?P<stars>\*\*?)(?P<stressed>[^\s*](?:[^*]*[^\s*])?)(?P=stars)(?![\w*])"
_MARKUP = re.compile(rf"{_STARRED}|\((?P<rules>{_RULE}(?:, {_RULE})*)\)(?P<stop>[.,;:]?)")


def note_text(note: str) -> h.Node:
    """A blank line parts paragraphs, "- " begins an item, stars stress, and (MOVE-2) cites. All else is text."""
    blocks: list[list[str]] = [["p", ""]]
    for line in map(str.strip, note.splitlines()):
        if line.startswith("- ") or not line:
            blocks.append(["li" if line else "p", line[2:]])
        else:
            blocks[-1][1] = f"{blocks[-1][1]} {line}".lstrip()
    return [
        h.ul[[h.li[_inline(text)] for _, text in group]] if tag == "li" else [h.p[_inline(text)] for _, text in group]
        for tag, group in groupby((block for block in blocks if block[1]), key=lambda block: block[0])
    ]


def _inline(text: str) -> list[h.Node]:
    pieces: list[h.Node] = []
    done = 0
    for found in _MARKUP.finditer(text):
        rules = (found["rules"] or "").split(", ")
        if found["stars"] or all(rule in catalogue.all_rules() for rule in rules):
            stress = h.i if found["stars"] == "*" else h.b
            marked = stress[found["stressed"]] if found["stars"] else _cited(rules, found["stop"])
            pieces += [text[done : found.start()], marked]
            done = found.end()
    return [*pieces, text[done:]]


def _cited(rules: Sequence[str], stop: str) -> h.Node:
    """The punctuation that follows is kept on the last one's line."""
    *others, last = map(kit.citation, rules)
    return [[[each, " "] for each in others], h.span(".walk-cited")[last, stop]]


def telling(note: str, events: Sequence[Event], names: Mapping[str, str], otherwise: str) -> h.Node:
    """Under a note, the events are a click away."""
    lines = h.div(".walk-events")[[event_line(event, names) for event in events] or h.p[otherwise]]
    if not note:
        return lines
    return [
        h.div(".walk-note")[note_text(note)],
        bool(events) and h.details[h.summary["What happened, and by which rules"], lines],
    ]
