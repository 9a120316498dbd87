"""How a screen hears of a change that was made elsewhere, such as by another page's kernel."""

import logging
import threading
from collections.abc import Callable

HasNews = Callable[[], object]

_log = logging.getLogger("clinicplay")


class Listeners:
    """Each function is called over and over in a thread of its own, for as long as every painting asks for it."""

    def __init__(self) -> None:
        self.on_news: Callable[[], object] | None = None
        """Called in a listener's thread."""
        self._stops: dict[HasNews, threading.Event] = {}
        self._asked: set[HasNews] = set()

    def ask(self, has_news: HasNews, every: float) -> None:
        self._asked.add(has_news)
        if self.on_news and has_news not in self._stops:
            stop = self._stops[has_news] = threading.Event()
            threading.Thread(target=self._listen, args=(has_news, every, stop), daemon=True).start()

    def drop_unasked(self) -> None:
        """Stop those that nobody has asked for since this was last called."""
        for has_news in self._stops.keys() - self._asked:
            self._stops.pop(has_news).set()
        self._asked = set()

    def stop(self) -> None:
        self._asked.clear()
        self.drop_unasked()

    def _listen(self, has_news: HasNews, every: float, stop: threading.Event) -> None:
        has_failed = False
        while not stop.wait(every):
            try:
                if has_news() and self.on_news and not stop.is_set():
                    self.on_news()
            except Exception:
                if not has_failed:
                    _log.exception("A page can't hear of changes")
                has_failed = True
