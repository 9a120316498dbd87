"""The list that opens when a place is tapped. On a phone it keeps to the foot of the screen."""

from pathlib import Path
from typing import Any

import htpy as h

from clinicplay_widgets.components import counters
from clinicplay_widgets.runtime import kit, stylesheet
from clinicplay_widgets.runtime.painting import Handler


def beside(board: h.Node, sheet: h.Node, *attributes: dict[str, str]) -> h.Element:
    """A board with its list."""
    return h.div(".place-editor", *attributes, tabindex="-1")[
        counters.stylesheets(), stylesheet(Path(__file__).with_suffix(".css")), h.div(".places")[board], sheet
    ]


def sheet(title: h.Node, *, action: h.Node = None, there: h.Node = None, choices: h.Node = None) -> h.Element:
    """Its rows keep their heights, so that a second tap finds the same button as the first."""
    return h.section(".sheet", aria_label="What is there")[
        h.div(".sheet-title")[h.p(role="status")[title], action],
        there is not None and h.div(".there", role="group", aria_label="Take away")[there],
        choices is not None and h.div(".choices", role="group", aria_label="Add")[choices],
    ]


def removal(icon: h.Node, title: str, handler: Handler, *arguments: object) -> h.Element:
    """One of the things that are there."""
    return kit.button(icon, handler, *arguments, aria_label=f"Take away: {title}", title=f"Take away: {title}")


def spot(content: h.Node, label: str, handler: Handler, *arguments: object, is_open: bool, **more: Any) -> h.Element:
    """A place that has no picture, such as a queue or a hand."""
    current = str(is_open).lower()
    return kit.button(content, handler, *arguments, aria_label=label, aria_current=current, data_spot=True, **more)
