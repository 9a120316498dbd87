"""Controls for counting Clinic's pieces with a thumb."""

from pathlib import Path
from typing import Any

import htpy as h

from clinicplay.clinic.model.people import Figure
from clinicplay.core.words import capitalised
from clinicplay.pictures import clinic as pictures
from clinicplay_widgets.runtime import kit, stylesheet
from clinicplay_widgets.runtime.painting import Handler


def stylesheets() -> h.Node:
    return [stylesheet(pictures.STYLESHEET), stylesheet(Path(__file__).with_suffix(".css"))]


def stepper(
    label: str, value: int, add: Handler, *arguments: object, most: int, least: int = 0, shown: h.Node = None
) -> h.Element:
    """Calls `add(*arguments, 1)` or `add(*arguments, -1)`, so that quick taps all count. `shown` replaces the label."""

    def step(sign: str, word: str, by: int, is_at_end: bool) -> h.Element:
        return kit.button(sign, add, *arguments, by, repeat=True, disabled=is_at_end, aria_label=f"{word}: {label}")

    return h.div(".stepper", role="group", aria_label=label)[
        h.span[shown or label],
        step("−", "Fewer", -1, value <= least),
        h.output[value],
        step("+", "More", 1, value >= most),
    ]


def piece_button(
    icon: h.Node, caption: str, label: str, handler: Handler, *arguments: object, **more: Any
) -> h.Element:
    content = [icon, h.small[caption]]
    return kit.button(content, handler, *arguments, aria_label=label, title=label, data_piece=True, **more)


def short_title(figure: Figure) -> str:
    """For under a piece: the one word that tells it from the others."""
    words = [word for word in figure.title.split() if word.lower() not in ("patient", "doctor")]
    return capitalised(words[-1] if words else figure.title)


def signed(amount: float, unit: str = "") -> str:
    """With its sign before its unit: `+$5`."""
    return f"{'+' if amount > 0 else '−' if amount < 0 else ''}{unit}{round(abs(amount), 2):g}"
