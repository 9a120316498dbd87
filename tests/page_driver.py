"""Drives the pages without a browser, by the messages that a view sends. A fault in a page fails the test."""

import json
import time

from bs4 import BeautifulSoup

from clinicplay_widgets.app.shell import Shell
from clinicplay_widgets.runtime.exchange import Exchange


class StrictShell(Shell):
    def report_fault(self, error):
        raise error


class Driver:
    """One browser tab. Tabs that are given the same `storage` dict are in the same browser."""

    def __init__(self, address="#home", storage=None, shell=StrictShell):
        self.storage = {} if storage is None else storage
        self.downloads = []
        self.app = shell("#home")
        self._answer = Exchange(self.app).answer
        self._begin(address)

    def _begin(self, address):
        self.cited = ""
        self._regions, self._known, self._count, self._serial = {}, {}, 0, 0
        self._soup = self._wake = None
        self._send("hello", address=address)

    @property
    def page(self):
        return self.app._page

    @property
    def html(self):
        """The page as BeautifulSoup."""
        if self._soup is None:
            self._soup = self._filled("app")
        return self._soup

    @property
    def text(self):
        return self.text_of(":is(main, .cp-content)")

    @property
    def notices(self):
        return self.text_of(".toasts .notice > span")

    def text_of(self, selector):
        return " ".join(words(element) for element in self.html.select(selector))

    def refreshed(self):
        """The tab after a refresh: a new kernel, with the same address and storage."""
        return Driver(self.address, self.storage)

    def go(self, address):
        self._send("go", address=address, push=True)

    def click(self, label):
        """Click the button or link with this text; failing that, the first whose text holds it.

        A citation leaves the words of its rule's card in `cited`.
        """
        element = self._find(":is(main, .cp-content) :is([data-click], a[href], [type=submit]), .toasts button", label)
        if element.has_attr("data-click"):
            self._act(element["data-click"])
        elif element.has_attr("data-rule"):
            card = self._send("cite", rule=element["data-rule"], mark=element.get("data-mark"))["card"]
            self.cited = words(BeautifulSoup(card, "html.parser"))
        elif element.name == "a":
            self.go(element["href"])
        else:
            form = element.find_parent("form")
            self._act(form["data-submit"], fields_of(form))

    def click_target(self, name, twice=False):
        """Click a thing on a board, or double-click it."""
        thing = self.html.find(attrs={"data-target": name, "role": "button"})
        assert thing, f"Nothing to click is named {name!r}."
        board = thing.find_parent(attrs={"data-targets": True})
        self._act(board["data-targets"], name)
        if twice and thing.has_attr("data-twice"):
            self._act(board["data-targets-twice"], name)

    def lit(self):
        return [thing["data-target"] for thing in self.html.select("[data-lit]")]

    def fill(self, label, value):
        """Set the field with this label or name: text, an option's value, or a checkbox's bool."""
        control = self.html.find(attrs={"name": label}) or self._control(label)
        value = value if isinstance(value, bool) else str(value)
        if control.name == "select":
            assert control.find("option", value=value), f"{label!r} has no option {value!r}."
        if action := control.get("data-change") or control.get("data-input"):
            self._act(action, value)
            return
        control.typed = value
        if action := control.find_parent("form").get("data-change"):
            self._act(action, fields_of(control.find_parent("form")))

    def upload(self, label, name, data):
        self._act(self._control(label)["data-upload"], name, [data.encode() if isinstance(data, str) else data])

    def figure(self, name, webgl=True):
        """A figure on show, as the JSON that plotly is given."""
        return json.loads(self._send("figure", name=name, webgl=webgl)["figure"])

    def wait(self, seconds=60):
        """Let the page's jobs run to their end, without the pauses that are there for people."""
        deadline = time.monotonic() + seconds
        while self._wake:
            assert time.monotonic() < deadline, "A job is still running."
            for job in self.app._jobs:
                job._due = 0
                job._thread.join(0.2)
            self._send("tick")

    def _control(self, label):
        found = self._find(":is(main, .cp-content) :is(label, :is(input, select, textarea)[aria-label])", label)
        return found.select_one("input, select, textarea") or found

    def _find(self, selector, label):
        named = [(element.get("aria-label") or words(element), element) for element in self.html.select(selector)]
        found = [element for name, element in named if name == label]
        found += [element for name, element in named if label in name]
        assert found, f"No {label!r} among {[name for name, _ in named]}."
        return found[0]

    def _act(self, action, value=None, buffers=()):
        self._send("act", buffers, action=action, value=value)

    def _send(self, kind, buffers=(), **message):
        keys = self.storage.keys() | self._known.keys()
        news = {key: self.storage.get(key) for key in keys if self.storage.get(key) != self._known.get(key)}
        self._count += 1
        message |= {"kind": kind, "view": "driver", "count": self._count}
        reply, _ = self._answer(message | {"storage": {"confirmed": self._serial, "news": news}}, list(buffers))
        reply = json.loads(json.dumps(reply))
        if "regions" in reply:
            self._show(reply)
            self.address = reply.get("address")
            self.downloads += [tuple(values[:2]) for command, *values in reply["commands"] if command == "download"]
            for key, text in reply["store"].items():
                self.storage[key] = text
                if text is None:
                    del self.storage[key]
        self._known = dict(self.storage)
        return reply

    def _show(self, update):
        self._regions |= update["regions"]
        self._soup, self._wake, self._serial = None, update["wake"], update["serial"]

    def _filled(self, region):
        soup = BeautifulSoup(self._regions[region], "html.parser")
        for box in soup.select("[data-region]"):
            box.append(self._filled(box["data-region"]))
        return soup


class WidgetDriver(Driver):
    """One view of a widget, which is on show until `remove`. It hears what the widget sends unasked."""

    def __init__(self, widget, storage=None):
        self.storage, self.downloads, self.widget, self.app = {} if storage is None else storage, [], widget, widget.app
        self.is_nudged = False
        self.app.report_fault = StrictShell.report_fault.__get__(self.app)
        widget.send = self._hear
        self._begin("")

    @property
    def html(self):
        if self.is_nudged:
            self.is_nudged = False
            self._send("tick")
        return super().html

    def remove(self):
        """As when its cell is cleared or run again."""
        self._answer({"kind": "bye", "view": "driver"}, [])

    def _answer(self, message, buffers):
        self._reply = None
        self.widget._handle_custom_msg(message, buffers)
        return self._reply, []

    def _hear(self, message, buffers=None):
        if "view" in message:
            self._reply = message
        elif "nudge" in message:
            self.is_nudged = True
        else:
            self._show(message)


def words(element):
    return " ".join(element.get_text(" ").split())


def fields_of(form):
    controls = form.select("[name]:not([type=submit], [type=radio]:not([checked]))")
    return {control["name"]: vars(control).get("typed", value_of(control)) for control in controls}


def value_of(control):
    if control.name == "select":
        return (control.select_one("[selected]") or control.option)["value"]
    if control.name == "textarea":
        return control.get_text()
    return control.has_attr("checked") if control.get("type") == "checkbox" else control.get("value", "")
