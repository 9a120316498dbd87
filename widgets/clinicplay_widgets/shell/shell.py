"""The app in one browser tab: which page is on show, what pages may ask of it, and its answer to each message."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from urllib.parse import parse_qsl

import htpy as h

from clinicplay.core.errors import BadInput, IllegalMove
from clinicplay.core.game import Game
from clinicplay.core.words import quoted
from clinicplay_widgets.shell import kit
from clinicplay_widgets.shell.header import header
from clinicplay_widgets.shell.house_rules import HouseRules
from clinicplay_widgets.shell.jobs import Job
from clinicplay_widgets.shell.own_cards import OwnCards
from clinicplay_widgets.shell.page import Page
from clinicplay_widgets.shell.painting import Painting, Upload, paint, region, stylesheets_of
from clinicplay_widgets.shell.routes import HOME, ROUTES, href
from clinicplay_widgets.shell.saved_games import SavedGames
from clinicplay_widgets.shell.storage import Storage

_FAULT = "Something went wrong in clinicplay, and that step was not completed. Your saved games are safe."
_TICK_MS = 60
_QUIET_TICK_MS = 250
_log = logging.getLogger("clinicplay")


class Shell:
    """What a page knows as `self.app`."""

    def __init__(self, address: str) -> None:
        self.storage = Storage()
        self.games = SavedGames(self.storage)
        self.rules = HouseRules(self.storage, lambda text: self.notify(text, "warning"))
        self.cards = OwnCards(self.storage)
        self._address = address
        self._route = HOME
        self._page: Page | None = None
        self._pages: dict[str, Page] = {}
        self._painting = Painting()
        self._jobs: list[Job] = []
        self._notices: list[tuple[str, kit.Tone, str | None]] = []
        self._commands: list[tuple[str, ...]] = []
        self._push = False

    def notify(self, text: str, tone: kit.Tone = "info", rule: str | None = None) -> None:
        """Show a notice until the user's next action."""
        if (text, tone, rule) not in self._notices:
            self._notices.append((text, tone, rule))

    def go(self, route: str, **query: object) -> None:
        self._push = True
        self._visit(href(route, **query))

    def set_query(self, **query: object) -> None:
        """Change the address without a visit, so that a refresh or a copied link comes back to the same thing."""
        self._address = href(self._route.name, **query)

    def hand_over(self, route: str, **things: object) -> None:
        """Go to a page, and give its `receive` these things."""
        self.go(route)
        self._page_at(route).receive(**things)

    def open_game(self, game: Game, route: str | None = None, *, bots: Mapping[str, str] | None = None) -> None:
        """Save a copy of a game in the browser, and open that at its table, or at another page such as `review`."""
        self.go(route or game.kind.name, game=self.games.add(game, bots))

    def download(self, name: str, text: str, media_type: str = "text/plain") -> None:
        self._commands.append(("download", name, text, media_type))

    def focus(self, selector: str) -> None:
        self._commands.append(("focus", selector))

    def reset_fields(self) -> None:
        """Drop what the user has typed into fields, in favour of what the page renders."""
        self._commands.append(("resetFields",))

    def start(self, work: Callable[[Job], Any], done: Callable[[Any], object], at_least: float = 0) -> Job:
        """Run `work(job)` in a thread and then, no sooner than `at_least` seconds from now, `done(result)`."""
        self._jobs.append(Job(work, done, at_least))
        return self._jobs[-1]

    def answer(self, message: dict[str, Any], buffers: list[bytes]) -> tuple[dict[str, Any], list[bytes]]:
        """The reply to a message of shell.js, with its binary parts."""
        kind, reply = message["kind"], {"id": message["id"]}
        self.storage.receive(message["stored"], afresh=kind == "hello")
        if kind == "beat":
            return reply, []
        if kind == "plotly":
            from plotly.offline import get_plotlyjs

            return reply, [get_plotlyjs().encode()]
        if kind == "figure":
            with self._guarded():
                make = self._painting.figures.get(message["name"])
                return reply | {"figure": make().to_json() if make else None}, []
        else:
            with self._guarded():
                self._handle(message, buffers)
        return reply | self._changes(), []

    def report_fault(self, error: Exception) -> None:
        _log.error("A page failed", exc_info=error)
        self.notify(_FAULT, "error")

    @contextmanager
    def _guarded(self, *, undoes_field: bool = False) -> Iterator[None]:
        try:
            yield
        except IllegalMove as refusal:
            self.notify(refusal.reason, "refusal", refusal.rule)
        except BadInput as error:
            self.notify(str(error), "error")
            # A field that applies at once must not go on showing a value that was refused.
            if undoes_field:
                self.reset_fields()
        except Exception as error:
            self.report_fault(error)

    def _handle(self, message: dict[str, Any], buffers: list[bytes]) -> None:
        if message["kind"] != "tick":
            self._notices.clear()
        match message["kind"]:
            case "hello":
                self._painting = Painting()
                self._visit(message["address"] or self._address)
            case "go":
                self._push = bool(message.get("push"))
                self._visit(message.get("address") or href("home"))
            case "act":
                self._act(message["action"], message.get("value"), buffers)
            case "refuse":
                raise BadInput(message["text"])
            case "tick":
                for job in [job for job in self._jobs if job.is_ready()]:
                    if job.running:
                        with self._guarded():
                            job.finish()

    def _act(self, name: str, value: Any, buffers: list[bytes]) -> None:
        action = self._painting.actions.get(name)
        if action is None:
            return
        if action.event == "upload":
            value = Upload(value, b"".join(buffers))
        with self._guarded(undoes_field=action.event == "change"):
            action.handler(*action.arguments, *(() if action.event == "click" else (value,)))

    def _visit(self, address: str) -> None:
        name, _, query = address.lstrip("#").partition("?")
        if name not in ROUTES:
            if name:
                self.notify(f"There is no page called {quoted(name)}.", "warning")
            name, address, query = HOME.name, href(HOME.name), ""
        if self._page is not None and name != self._route.name:
            self._page.leave()
        if self._page is None or name != self._route.name:
            self._commands.append(("arrive",))
        self._route, self._address, self._page = ROUTES[name], address, None
        self._page = self._page_at(name)
        self._page.open(dict(parse_qsl(query)))

    def _page_at(self, route: str) -> Page:
        if route not in self._pages:
            self._pages[route] = ROUTES[route].page_class()(self)
        return self._pages[route]

    def _changes(self) -> dict[str, Any]:
        before = self._painting
        self._painting = paint(self._render, before)
        regions: dict[str, str | None] = dict.fromkeys(before.regions.keys() - self._painting.regions.keys())
        regions |= {name: html for name, html in self._painting.regions.items() if before.regions.get(name) != html}
        self._jobs = [job for job in self._jobs if job.running]
        commands, push, self._commands, self._push = self._commands, self._push, [], False
        # A job that reports its progress is a long one, and each look at it takes time from it.
        pauses = [_TICK_MS if job.fraction is None else _QUIET_TICK_MS for job in self._jobs]
        return {
            "address": self._address,
            "push": push,
            "title": f"{self._route.title} · clinicplay",
            "regions": regions,
            "store": self.storage.take_changes(),
            "commands": commands,
            "wake": min(pauses, default=None),
        }

    def _render(self) -> h.Node:
        content = kit.notice(["This page can’t be shown. ", h.a(href=href("home"))["Go to Home"], "."], "error")
        if (page := self._page) is not None:
            with self._guarded():
                content = h.div[stylesheets_of(page), region(f"page {self._route.name}", page.render)]
        return [
            region("header", lambda: header(self._route), key=self._route),
            h.main(tabindex="-1", data_page=self._route.name)[content],
            h.div(".toasts", role="status")[(self._toast(*notice) for notice in self._notices)],
        ]

    def _toast(self, text: str, tone: kit.Tone, rule: str | None) -> h.Node:
        return kit.notice(
            [h.span[text, rule and [" ", kit.citation(rule)]], kit.button("OK", self._notices.clear, quiet=True)], tone
        )
