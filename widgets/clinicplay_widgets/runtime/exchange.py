"""The messages between a screen and its views in the browser. static/exchange.js is the other end.

Any message may be lost, doubled or late. So a view numbers its messages, and each is handled once and in its turn.
Updates are numbered too, and a view that misses one asks for the whole painting.
"""

from typing import Any

import htpy as h

from clinicplay_widgets.runtime.screen import Screen

Message = dict[str, Any]

_BY_THE_USER = ("hello", "go", "act", "refuse")


class Exchange:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._serial = 0
        self._handled: dict[str, int] = {}

    def answer(self, message: Message, buffers: list[bytes]) -> tuple[Message, list[bytes]]:
        """The reply to a view's message, with its binary parts."""
        screen, kind, view, count = self._screen, message["kind"], message["view"], message["count"]
        handled = self._handled.get(view, 0)
        if kind == "beat" or count != handled + 1:
            return {"view": view, "checked": count, "handled": handled, "latest": self._serial}, []
        self._handled[view] = count
        if kind in _BY_THE_USER:
            screen.clear_notices()
        if "storage" in message:
            screen.storage.receive(**message["storage"], afresh=kind == "hello")
        reply = {"view": view, "count": count}
        if kind == "plotly":
            from plotly.offline import get_plotlyjs

            return reply, [get_plotlyjs().encode()]
        with screen.guarded():
            if kind == "figure":
                return reply | {"figure": screen.figure_json(message["name"], has_webgl=message["webgl"])}, []
            if kind == "cite":
                return reply | {"card": str(h.fragment[screen.rule_card(message["rule"], message.get("mark"))])}, []
            screen.handle(message, buffers)
        reply |= self.update(whole=kind in ("hello", "catch-up"))
        if "storage" in message:
            reply["store"] = screen.storage.unconfirmed(self._serial)
        return reply | {"commands": screen.take_commands()}, []

    def update(self, *, whole: bool = False) -> Message:
        """What every view is to show now."""
        changes = self._screen.update(whole=whole)
        self._serial += 1
        return changes | {"serial": self._serial, "whole": whole}

    def forget(self, view: str) -> None:
        self._handled.pop(view, None)
