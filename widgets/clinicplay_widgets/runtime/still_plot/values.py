"""Reading what plotly keeps in a figure, and writing its words as SVG."""

import base64
import html
import math
import re
from typing import Any

import htpy as h

Part = dict[str, Any]
"""A trace, a shape, or an axis or other part of the layout."""


def is_known(value: object) -> bool:
    return value is not None and not (isinstance(value, float) and not math.isfinite(value))


def as_list(values: Any) -> list[Any]:
    """Plotly keeps an array as numpy's, as a list, or packed in base64."""
    if isinstance(values, dict):
        import numpy as np

        shape = [int(size) for size in values.get("shape", "-1").split(",")]
        values = np.frombuffer(base64.b64decode(values["bdata"]), values["dtype"]).reshape(shape)
    return list(values.tolist() if hasattr(values, "tolist") else values)


def of_point(part: Part, name: str, index: int, usual: Any = None) -> Any:
    """An attribute that is one value for all points, or one for each."""
    given = part.get(name, usual)
    if given is None or isinstance(given, str | int | float):
        return given
    each = as_list(given)
    return each[index] if index < len(each) else usual


def words(label: object) -> str:
    return html.unescape(re.sub(r"<[^>]*>", "", str(label).replace("<br>", " ")))


def text(x: float, y: float, label: object, anchor: str = "middle", size: float = 12, **more: Any) -> h.Node:
    """A label in plotly's markup, centred on a height."""
    lines = [line for line in map(words, str(label).split("<br>")) if line]
    top = y + 0.35 * size - 0.55 * size * (len(lines) - 1)
    return [
        h.text(x=f"{x:.0f}", y=f"{top + 1.1 * size * row:.0f}", text_anchor=anchor, font_size=f"{size:.3g}", **more)[
            line
        ]
        for row, line in enumerate(lines)
    ]
