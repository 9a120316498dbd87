"""The cards that the table is laid out in, and the things for sale on them."""

from functools import lru_cache

import htpy as h
from markupsafe import Markup

from clinicplay.core.provenance import Provenance
from clinicplay.pictures.clinic.marks import Marks
from clinicplay.pictures.style import target

UNKNOWN_PRICE = "This price is printed only on the board, so ours is assumed"


def section(name: str, title: str, aside: h.Node, *content: h.Node) -> h.Element:
    return h.section(".cl.cl-card", target(name))[h.h2[title, aside and h.small[aside]], content]


def price_text(amount: int, mark: Provenance | None) -> str:
    return f"${amount}" + "*" * (mark == "assumed")


@lru_cache(maxsize=64)
def price_tag(amount: int, mark: Provenance | None) -> Markup:
    """A price, starred if it is assumed."""
    if mark == "assumed":
        return Markup(h.b(".cl-price.cl-assumed", title=UNKNOWN_PRICE)[price_text(amount, mark)])
    return Markup(h.b(".cl-price")[price_text(amount, mark)])


def ware(marks: Marks, name: str, label: str, picture: h.Node, tag: h.Node, caption: h.Node = None) -> Markup:
    return marks.thing(name, label, Markup(h.fragment[picture, caption and h.span[caption], tag]), "cl-thing cl-ware")


def tray(
    title: h.Node, *content: h.Node, name: str = "", tint: str | None = None, button: dict[str, str] | None = None
) -> h.Element:
    """A small box beneath a clinic's floors. One that takes clicks has the attributes of a `button`."""
    return h.div(".cl-lobby", button or (target(name) if name else {}), style=tint and f"--tint:{tint}")[
        h.b[title], h.div[content]
    ]
