"""What the browser keeps, which outlives a refresh and the server. A widget's is in memory, unless it is served."""

import json
from collections.abc import Callable
from typing import Any


class Storage:
    """JSON values by key. Other tabs' changes arrive before each action, so read just before writing.

    A changed text goes to the browser whole, with every reply, until the browser confirms that it has it.
    """

    def __init__(self) -> None:
        self.on_overruled: Callable[[], object] | None = None
        """Called when another tab's text has taken the place of one of ours that never reached the browser."""
        self.on_opened: Callable[[], object] | None = None
        """Called when a new view has brought all that the browser keeps."""
        self.on_news: Callable[[set[str]], object] | None = None
        """Told which keys other tabs have changed."""
        self._texts: dict[str, str] = {}
        self._first_sent: dict[str, int | None] = {}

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
            self._first_sent[key] = None

    def remove(self, key: str) -> None:
        if self._texts.pop(key, None) is not None:
            self._first_sent[key] = None

    def keys(self, prefix: str = "") -> list[str]:
        return sorted(key for key in self._texts if key.startswith(prefix))

    def receive(self, confirmed: int, news: dict[str, str | None], *, afresh: bool) -> None:
        """The browser has stored all up to the update `confirmed`, and others have written the `news`."""
        heard = news.keys() | self._texts.keys() if afresh else news.keys()
        changed = {key for key in heard if news.get(key) != self._texts.get(key)}
        if afresh:
            self._texts.clear()
            self._first_sent.clear()
        self._first_sent = {key: sent for key, sent in self._first_sent.items() if sent is None or sent > confirmed}
        is_overruled = any(key in self._first_sent and text != self._texts.get(key) for key, text in news.items())
        for key, text in news.items():
            self._first_sent.pop(key, None)
            if text is None:
                self._texts.pop(key, None)
            else:
                self._texts[key] = text
        if afresh and self.on_opened:
            self.on_opened()
        if is_overruled and self.on_overruled:
            self.on_overruled()
        if changed and self.on_news:
            self.on_news(changed)

    def unconfirmed(self, serial: int) -> dict[str, str | None]:
        """What the update `serial` asks the browser to write, or with None to remove."""
        self._first_sent = {key: sent or serial for key, sent in self._first_sent.items()}
        return {key: self._texts.get(key) for key in self._first_sent}
