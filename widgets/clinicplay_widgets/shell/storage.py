"""The browser's own storage, which outlives a refresh and the server."""

import json
from bisect import bisect_left
from typing import Any


class Storage:
    """JSON values by key. Other tabs' changes arrive before each action, so read just before writing."""

    def __init__(self) -> None:
        self._texts: dict[str, str] = {}
        self._sent: dict[str, str] = {}
        self._changed: dict[str, None] = {}

    def get(self, key: str, default: Any = None) -> Any:
        try:
            return json.loads(self._texts[key])
        except (KeyError, ValueError, RecursionError):
            return default

    def set(self, key: str, value: object) -> None:
        self.set_text(key, json.dumps(value, separators=(",", ":")))

    def text(self, key: str) -> str | None:
        return self._texts.get(key)

    def set_text(self, key: str, text: str) -> None:
        if self._texts.get(key) != text:
            self._texts[key] = text
            self._changed[key] = None

    def remove(self, key: str) -> None:
        if self._texts.pop(key, None) is not None:
            self._changed[key] = None

    def keys(self, prefix: str = "") -> list[str]:
        return sorted(key for key in self._texts if key.startswith(prefix))

    def receive(self, texts: dict[str, str | None], *, afresh: bool) -> None:
        if afresh:
            self._texts.clear()
            self._sent.clear()
        for key, text in texts.items():
            if text is None:
                self._texts.pop(key, None)
            else:
                self._texts[key] = text

    def take_changes(self) -> dict[str, Any]:
        """What the browser must write, each as an edit of what it was last sent, and what it must remove."""
        written, removed = {}, []
        for key in self._changed:
            if key in self._texts:
                written[key] = _edit(self._sent.get(key, ""), self._texts[key])
                self._sent[key] = self._texts[key]
            else:
                removed.append(key)
        self._changed.clear()
        return {"written": written, "removed": removed}


def _edit(old: str, new: str) -> tuple[int, str, int]:
    """How much to keep at the start, what comes next, and how much to keep at the end."""
    head = _shared_start(old, new)
    tail = _shared_start(old[head:][::-1], new[head:][::-1])
    end = len(new) - tail
    return _units(new[:head]), new[head:end], _units(new[end:])


def _units(text: str) -> int:
    """A text's length as JavaScript counts it, where an emoji is two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _shared_start(a: str, b: str) -> int:
    return bisect_left(range(min(len(a), len(b))), True, key=lambda last: a[: last + 1] != b[: last + 1])
