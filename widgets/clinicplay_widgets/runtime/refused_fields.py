"""The fields that hold a value which was refused. Each refusal stands until its field is put right."""

import re
from typing import Any, NamedTuple

from clinicplay_widgets.runtime.painting import Painting


class _Refusal(NamedTuple):
    value: Any
    message: str
    rendered: str | None
    """What the page said that the field holds. When that changes, the browser drops what was typed."""


class RefusedFields:
    """A field is known by the name of its action."""

    def __init__(self) -> None:
        self._refusals: dict[str, _Refusal] = {}

    @property
    def messages(self) -> dict[str, str]:
        return {name: refusal.message for name, refusal in self._refusals.items()}

    @property
    def values(self) -> dict[str, Any]:
        return {name: refusal.value for name, refusal in self._refusals.items()}

    def add(self, name: str, value: Any, message: str, painting: Painting) -> None:
        self._refusals[name] = _Refusal(value, message, _rendered(name, painting))

    def discard(self, name: str) -> None:
        self._refusals.pop(name, None)

    def clear(self) -> None:
        self._refusals.clear()

    def drop_outdated(self, painting: Painting) -> bool:
        """Forget the fields that have left the page or been given another value, and say whether there were any."""
        outdated = [name for name, refusal in self._refusals.items() if _rendered(name, painting) != refusal.rendered]
        for name in outdated:
            del self._refusals[name]
        return bool(outdated)


def _rendered(name: str, painting: Painting) -> str | None:
    """The HTML that gives a field its value, or None if there is no such field."""
    if name not in painting.actions:
        return None
    wired = rf'[^>]* data-(?:change|input)="{re.escape(name)}"[^>]*>'
    field = re.compile(rf"<input{wired}|<select{wired}.*?</select>|<textarea{wired}.*?</textarea>", re.DOTALL)
    return "".join(found for html in painting.regions.values() if name in html for found in field.findall(html))
