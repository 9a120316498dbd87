"""Paper sizes, and sheets of text."""

from pathlib import Path

import htpy as h

from clinicplay.core.catalogue import rule
from clinicplay.reference.sheets.sheet import Line, Section, Sheet
from clinicplay_widgets.shell import href, stylesheet

PAPERS = {"A4": "A4", "letter": "US Letter"}
_MARKS = {"ruling": "★", "reported": "°", "assumed": "*"}
_MARK_MEANINGS = {"ruling": "our ruling", "reported": "reported in a public source", "assumed": "assumed"}


def printable(content: h.Node, paper: str | None = None, margin_mm: int = 12) -> h.Node:
    """What the Print button prints. Without a `paper`, the printer's own is used."""
    size = f"size: {paper}; " if paper in PAPERS else ""
    return [
        stylesheet(Path(__file__).with_suffix(".css")),
        h.style[f"@page {{ {size}margin: {margin_mm}mm; }}"],
        h.div(".printout", data_printable=True)[content],
    ]


def print_button(label: str = "Print") -> h.Element:
    return h.button(".button.primary", type="button", data_print=True)[label]


def text_sheet(sheet: Sheet, points: float) -> h.Element:
    """`points` is the size of its type on paper."""
    cited = {rule(each).provenance for section in sheet.sections for line in section.lines for each in line.rules}
    key = [f"{_MARKS[name]} {meaning}" for name, meaning in _MARK_MEANINGS.items() if name in cited]
    return h.article(".text-sheet", style=f"--points:{points}pt")[
        h.header[h.h2[sheet.title], h.p[sheet.subtitle]],
        h.div(".columns")[map(_section, sheet.sections)],
        h.footer[" · ".join(["Look up any id in clinicplay’s rule finder", *key])],
    ]


def _section(section: Section) -> h.Element:
    return h.section[h.h3[section.title], section.note and h.p(".note")[section.note], map(_line, section.lines)]


def _line(line: Line) -> h.Element:
    ids = ([" ", h.a(href=href("rules", id=each))[each, _MARKS.get(rule(each).provenance)]] for each in line.rules)
    return h.p[h.strong[line.label], " ", line.text, h.span(".ids")[ids]]
