"""Drives the Firefox that is installed, by WebDriver BiDi. Playwright can drive only its own build."""

import json
import re
import shutil
import socket
import subprocess
from contextlib import closing, contextmanager
from itertools import count

import websocket

from served import PATIENCE, until

NO_FIREFOX = "This test needs Firefox on PATH: `apt install firefox-esr`."


def find_firefox():
    return shutil.which("firefox") or shutil.which("firefox-esr")


class Tab:
    def __init__(self, line):
        self.errors = []
        self._line, self._ids = line, count()
        self._ask("session.new", capabilities={})
        self._ask("session.subscribe", events=["log.entryAdded"])
        self._context = self._ask("browsingContext.create", type="tab")["context"]

    def go(self, url):
        self._ask("browsingContext.navigate", context=self._context, url=url, wait="interactive")

    def reload(self):
        self._ask("browsingContext.reload", context=self._context, wait="interactive")

    def evaluate(self, expression):
        """The value of an expression that gives something plain, such as a text."""
        target = {"context": self._context}
        outcome = self._ask(
            "script.evaluate", expression=f"JSON.stringify({expression})", target=target, awaitPromise=False
        )
        assert outcome["type"] == "success", outcome
        return json.loads(outcome["result"].get("value", "null"))

    def wait_for(self, selector, text=""):
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        is_there = f"{found}.some((element) => element.textContent.includes({json.dumps(text)}))"
        until(lambda: self.evaluate(is_there), f"{selector} shows {text!r}")

    def click(self, selector):
        """With the pointer, so that it fails if something else is in the way."""
        self.wait_for(selector)
        element = f"document.querySelector({json.dumps(selector)})"
        box = self.evaluate(f"({element}.scrollIntoView({{block: 'center'}}), {element}.getBoundingClientRect())")
        middle = {"x": round(box["x"] + box["width"] / 2), "y": round(box["y"] + box["height"] / 2)}
        steps = [
            {"type": "pointerMove", **middle},
            *({"type": way, "button": 0} for way in ("pointerDown", "pointerUp")),
        ]
        self._ask(
            "input.performActions",
            context=self._context,
            actions=[{"type": "pointer", "id": "mouse", "actions": steps}],
        )

    def _ask(self, method, **params):
        asked = next(self._ids)
        self._line.send(json.dumps({"id": asked, "method": method, "params": params}))
        while (message := json.loads(self._line.recv())).get("id") != asked:
            if message.get("params", {}).get("type") == "javascript" and message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]


@contextmanager
def firefox_tab(profile):
    profile.mkdir()
    log = profile / "output"
    command = [find_firefox(), "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with socket.socket() as dead_end, log.open("wb") as output:
        dead_end.bind(("127.0.0.1", 0))
        (profile / "user.js").write_text(_proxied_to(dead_end.getsockname()[1]), encoding="utf-8")
        with subprocess.Popen(command, stdout=output, stderr=output) as process:
            try:
                said = until(lambda: re.search(r"(ws://\S+)\s", log.read_text(encoding="utf-8")), "Firefox listens")
                with closing(websocket.create_connection(f"{said[1]}/session", PATIENCE, suppress_origin=True)) as line:
                    yield Tab(line)
            finally:
                process.terminate()


def _proxied_to(port):
    """Firefox would call its makers, so all but loopback goes to a port of ours that takes no calls."""
    proxy = {"type": 1, "http": "127.0.0.1", "http_port": port, "ssl": "127.0.0.1", "ssl_port": port}
    proxy |= {"failover_direct": False, "allow_bypass": False}
    return "".join(f'user_pref("network.proxy.{name}", {json.dumps(value)});\n' for name, value in proxy.items())
