"""Drives the pages without a browser, by the messages that shell.js sends. A fault in a page fails the test."""

import json
import time

from bs4 import BeautifulSoup

from clinicplay_widgets.shell import Shell


class StrictShell(Shell):
    def report_fault(self, error):
        raise error


class Driver:
    """One browser tab. Tabs that are given the same `storage` dict are in the same browser."""

    def __init__(self, address="#home", storage=None, shell=StrictShell):
        self.storage = {} if storage is None else storage
        self.downloads = []
        self.app = shell("#home")
        self._regions, self._known, self._written = {}, {}, {}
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
        return self.text_of("main")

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
        """Click the button or link with this text; failing that, the first whose text holds it."""
        element = self._find("main [data-click], main a[href], main [type=submit], .toasts button", label)
        if element.has_attr("data-click"):
            self._act(element["data-click"])
        elif element.name == "a":
            self.go(element["href"])
        else:
            form = element.find_parent("form")
            self._act(form["data-submit"], fields_of(form))

    def click_target(self, name):
        """Click a thing on a board."""
        thing = self.html.find(attrs={"data-target": name, "role": "button"})
        assert thing, f"Nothing to click is named {name!r}."
        self._act(thing.find_parent(attrs={"data-targets": True})["data-targets"], name)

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

    def figure(self, name):
        """A figure on show, as the JSON that plotly is given."""
        return json.loads(self._send("figure", name=name)["figure"])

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
        found = self._find("main label, main :is(input, select, textarea)[aria-label]", label)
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
        stored = {key: self.storage.get(key) for key in keys if self.storage.get(key) != self._known.get(key)}
        reply, _ = self.app.answer({"kind": kind, "id": 0, "stored": stored, **message}, list(buffers))
        reply = json.loads(json.dumps(reply))
        if "regions" in reply:
            self._regions |= reply["regions"]
            self._soup, self._wake, self.address = None, reply["wake"], reply["address"]
            self.downloads += [tuple(values[:2]) for command, *values in reply["commands"] if command == "download"]
            self._store(**reply["store"])
        self._known = dict(self.storage)
        return reply

    def _store(self, written, removed):
        for key, (head, middle, tail) in written.items():
            old = self._written.get(key, b"")
            self._written[key] = old[: 2 * head] + middle.encode("utf-16-le") + old[len(old) - 2 * tail :]
            self.storage[key] = self._written[key].decode("utf-16-le")
        for key in removed:
            self.storage.pop(key, None)

    def _filled(self, region):
        soup = BeautifulSoup(self._regions[region], "html.parser")
        for box in soup.select("[data-region]"):
            box.append(self._filled(box["data-region"]))
        return soup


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
