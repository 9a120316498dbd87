"""The app in one browser tab: which page is on show, and what pages may ask of it."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl

import htpy as h

from clinicplay.core.provenance import Provenance
from clinicplay.core.words import quoted
from clinicplay.public.game import Game
from clinicplay_widgets.app.header import header
from clinicplay_widgets.app.house_rules import HouseRules
from clinicplay_widgets.app.own_cards import OwnCards
from clinicplay_widgets.app.page import Page
from clinicplay_widgets.app.routes import HOME, ROUTES
from clinicplay_widgets.app.saved_games import SavedGames
from clinicplay_widgets.components.learner import Learner
from clinicplay_widgets.runtime import kit
from clinicplay_widgets.runtime.links import href
from clinicplay_widgets.runtime.painting import region, stylesheets_of
from clinicplay_widgets.runtime.rule_card import rule_card
from clinicplay_widgets.runtime.screen import Screen

_FOLLOWED = "Another tab has changed these entries. This page now shows its changes."


class Shell(Screen):
    """What a page knows as `self.app`."""

    fault_notice = f"{Screen.fault_notice} Your saved games are safe."

    def __init__(self, address: str) -> None:
        super().__init__(self._header_and_page)
        self.games = SavedGames(self.storage)
        self.rules = HouseRules(self.storage, lambda text: self.notify(text, "warning"))
        self.cards = OwnCards(self.storage)
        self.learner = Learner(self, self._change_learner)
        self._address = address
        self._route = HOME
        self._page: Page | None = None
        self._pages: dict[str, Page] = {}
        self._push = False
        self.storage.on_overruled = self._save_again
        self.storage.on_news = self._follow

    def go(self, route: str, **query: object) -> None:
        self._push = True
        self._visit(href(route, **query))

    def set_query(self, **query: object) -> None:
        """Change the address without a visit, so that a refresh or a copied link comes back to the same thing."""
        self._address = href(self._route.name, **query)

    def rename_in_address(self, old_id: str, new_id: str) -> None:
        self._address = self._address.replace(f"={old_id}", f"={new_id}")

    def hand_over(self, route: str, **things: object) -> None:
        """Go to a page, and give its `receive` these things."""
        self.go(route)
        self._page_at(route).receive(**things)

    def open_game(
        self, game: Game, route: str | None = None, *, bots: Mapping[str, str] | None = None, origin: str = ""
    ) -> None:
        """Save a copy of a game in the browser, and open that at its table, or at another page such as `review`.

        `origin` tells the copy from the game that it was made of, in the list of saved games and at the table.
        """
        self.go(route or game.kind.name, game=self.games.add(game, bots, origin))

    def forget_other_pages(self) -> None:
        """Have each read the storage afresh at its next visit."""
        self._pages = {name: page for name, page in self._pages.items() if page is self._page}

    def scroll_to_top(self) -> None:
        """As on arriving at a page. Following any link does this by itself."""
        self._commands.append(("arrive",))

    def take_drafts(self) -> dict[str, str]:
        """What was being typed at this address, into each field with a `data-draft`, when the page was last left."""
        prefix = f"draft:{self._address} "
        drafts = {key.removeprefix(prefix): self.storage.text(key) or "" for key in self.storage.keys(prefix)}
        for name in drafts:
            self.storage.remove(prefix + name)
        return drafts

    def handle(self, message: dict[str, Any], buffers: list[bytes]) -> None:
        super().handle(message, buffers)
        if message["kind"] == "hello":
            self._visit(message["address"] or self._address)
        elif message["kind"] == "go":
            self._push = bool(message.get("push"))
            self._visit(message.get("address") or href("home"))

    def rule_card(self, rule: str, provenance: Provenance | None) -> h.Node:
        return rule_card(rule, provenance, h.a(href=href("rules", id=rule))["Open in the rule finder"])

    def update(self, *, whole: bool) -> dict[str, Any]:
        changes, push, self._push = super().update(whole=whole), self._push, False
        title = (self._page and self._page.title) or self._route.title
        return changes | {"address": self._address, "push": push, "title": f"{title} · clinicplay"}

    def _change_learner(self) -> None:
        if self._page is not None:
            self._page.change_learner()

    def _save_again(self) -> None:
        for page in self._pages.values():
            page.save_again()

    def _follow(self, keys: set[str]) -> None:
        self.learner.hear(keys)
        for page in self._pages.values():
            if any(key.startswith(page.follows) for key in keys):
                with self.guarded():
                    page.reread()
                if page is self._page:
                    self.reset_fields()
                    self.notify(_FOLLOWED)
        # The action that comes with the news must not work on what was painted before it.
        if self._page is not None:
            self._paint()

    def _visit(self, address: str) -> None:
        name, _, query = address.lstrip("#").partition("?")
        if name not in ROUTES:
            if name:
                self.notify(f"There is no page called {quoted(name)}.", "warning")
            name, address, query = HOME.name, href(HOME.name), ""
        if self._page is not None and name != self._route.name:
            self._page.leave()
        if self._page is None or address != self._address:
            self.scroll_to_top()
        self._route, self._address, self._page = ROUTES[name], address, None
        self._page = self._page_at(name)
        self._page.open(dict(parse_qsl(query)))

    def _page_at(self, route: str) -> Page:
        if route not in self._pages:
            self._pages[route] = ROUTES[route].page_class()(self)
        return self._pages[route]

    def _header_and_page(self) -> h.Node:
        content: h.Node = kit.notice(["This page can’t be shown. ", h.a(href=href("home"))["Go to Home"], "."], "error")
        if (page := self._page) is not None:
            with self.guarded():
                content = h.div[stylesheets_of(page), region(f"page {self._route.name}", page.render)]
        if self._route is HOME:
            content = [self.learner.name_form() if self.learner.needs_name else self.learner.signature(), content]
        return [
            region("header", lambda: header(self._route), key=self._route),
            h.main(tabindex="-1", data_page=self._route.name, data_follows=bool(page and page.follows))[content],
        ]
