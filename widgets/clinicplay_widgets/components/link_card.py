"""A link to hand out: its QR code, its text and a button that copies it."""

from functools import lru_cache
from pathlib import Path

import htpy as h
import segno
from markupsafe import Markup

from clinicplay_widgets.runtime import stylesheet


def link_card(link: str, whose: str, *buttons: h.Node) -> h.Node:
    """Put it in a `.panel` of its own."""
    return [
        stylesheet(Path(__file__).with_suffix(".css")),
        h.div(".qr", role="img", aria_label=f"QR code of the link for {whose}")[_qr_code(link)],
        h.input(type="text", readonly=True, value=link, aria_label=f"Link for {whose}"),
        h.div(".row.link-buttons")[
            h.button(".button", type="button", data_copy=True, aria_label=f"Copy the link for {whose}")["Copy"], buttons
        ],
    ]


@lru_cache(maxsize=16)
def _qr_code(link: str) -> Markup:
    """Black on white in any theme, which is what cameras read best."""
    return Markup(segno.make_qr(link).svg_inline(omitsize=True, dark="#000", light="#fff"))
