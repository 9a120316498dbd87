"""The cards that the table is laid out in, and the things for sale on them."""

import htpy as h

from clinicplay.core.provenance import Provenance
from clinicplay.pictures.clinic.marks import Marks
from clinicplay.pictures.style import target

UNKNOWN_PRICE = "This price is printed only on the board, so ours is assumed"


def section(name: str, title: str, aside: h.Node, *content: h.Node) -> h.Element:
    return h.section(".cl.cl-card", target(name))[h.h2[title, aside and h.small[aside]], content]


def price_text(amount: int, mark: Provenance | None) -> str:
    return f"${amount}" + "*" * (mark == "assumed")


def price_tag(amount: int, mark: Provenance | None) -> h.Element:
    """A price, starred if it is assumed."""
    if mark == "assumed":
        return h.b(".cl-price.cl-assumed", title=UNKNOWN_PRICE)[price_text(amount, mark)]
    return h.b(".cl-price")[price_text(amount, mark)]


def ware(marks: Marks, name: str, label: str, picture: h.Node, tag: h.Node, caption: h.Node = None) -> h.Element:
    return h.span(".cl-thing.cl-ware", marks.on(name, label), title=label)[picture, caption and h.span[caption], tag]


def tray(title: h.Node, *content: h.Node, name: str = "", tint: str | None = None) -> h.Element:
    """A small box beneath a clinic's floors."""
    return h.div(".cl-lobby", target(name) if name else {}, style=tint and f"--tint:{tint}")[h.b[title], h.div[content]]
