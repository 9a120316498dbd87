"""Paper sizes, and sheets of text."""

from pathlib import Path

import htpy as h

from clinicplay.reference.sheets.sheet import Line, Section, Sheet
from clinicplay_widgets.runtime import href, stylesheet

PAPERS = {"A4": "A4", "letter": "US Letter"}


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
    return h.article(".text-sheet", style=f"--points:{points}pt")[
        h.header[h.h2[sheet.title], h.p[sheet.subtitle], h.p(".key")[(h.span[each, " "] for each in sheet.key())]],
        h.div(".columns")[map(_section, sheet.sections)],
        h.footer["Look up any id in clinicplay’s rule finder."],
    ]


def _section(section: Section) -> h.Element:
    return h.section[h.h3[section.title], section.note and h.p(".note")[section.note], map(_line, section.lines)]


def _line(line: Line) -> h.Element:
    ids = ([" ", h.a(href=href("rules", id=each), data_rule=each)[each, line.marks.get(each)]] for each in line.rules)
    return h.p[h.strong[line.label], " ", line.text, h.span(".ids")[ids]]
