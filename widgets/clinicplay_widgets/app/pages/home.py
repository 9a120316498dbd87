"""Home: the games to resume, and the way to every page and notebook."""

import os

import htpy as h

from clinicplay.server import listing
from clinicplay_widgets.app.backup import Backup
from clinicplay_widgets.app.game_list import GameList
from clinicplay_widgets.app.page import Page
from clinicplay_widgets.app.routes import GROUPS, Route
from clinicplay_widgets.app.shared_games import shared_list
from clinicplay_widgets.app.shell import Shell
from clinicplay_widgets.runtime import kit
from clinicplay_widgets.runtime.links import href

# Line drawings on a square of 24.
_ICONS = {
    "Learn": "M12 6c-2-1.5-5-2-9-2v14c4 0 7 .5 9 2 2-1.5 5-2 9-2V4c-4 0-7 .5-9 2v14",
    "Analyse": "M4 4v16h17M8 15l4-5 3 3 5-7",
    "Rules": "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M15.5 15.5 21 21",
    "Game night": "M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5M17 3v4M15 5h4",
    "notebooks": "M6 3h13v18H6zM4 7h4M4 12h4M4 17h4M11 8h5M11 12h5",
    "clinic": "M4 21V8h16v13M2 21h20M8 8V3h8v5M12 10.5v5M9.5 13h5M10 21v-3h4v3",
    "sabbath-days": "M10 4h10v15H10zM10 7 3 9l3.5 12 7-2M15 8.5l2 3-2 3-2-3z",
    "eye-spy": "M2 12c5-8 15-8 20 0-5 8-15 8-20 0M12 8.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7M12 12h.01",
}


class HomePage(Page):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self._saved = GameList(app)
        self._backup = Backup(app)
        self._is_served = listing.SERVING in os.environ
        self._ours: list[listing.Section] = []
        self._own: list[listing.Section] = []

    def open(self, query: dict[str, str]) -> None:
        self._ours = listing.our_sections()
        self._own = listing.shared_sections()

    def render(self) -> h.Node:
        return h.div(".home.stack")[
            h.div[
                h.h1["Play it, and see why"],
                h.p(".lead")[
                    "Every step names the rule behind it, and says how sure we are of that rule. New here? ",
                    h.a(href=href("learn"))["Start with a lesson"],
                    ".",
                ],
            ],
            (h.div(".own")[self._section(section)] for section in self._own),
            shared_list(self.app),
            self._saved.render("Carry on with a game"),
            h.section[h.h2["Play"], h.div(".grid", style="--column:16em")[map(_game, GROUPS["Play"])]],
            h.div(".grid", style="--column:15em")[
                (_group(name, routes) for name, routes in GROUPS.items() if name != "Play")
            ],
            map(self._section, self._ours),
            self._backup.render(),
            not self._is_served
            and h.p(".muted")[h.code["clinicplay serve"], " and ", h.code["clinicplay lab"], " open these notebooks."],
            h.p(".muted.small")[
                "Unofficial. Clinic is by Alban Viard; The Sabbath Days and Eye Spy are by C Gerard Luft. "
                "A few of Clinic’s numbers are printed only on its boards, so ours are assumed: if you own the box, ",
                h.a(href=href("rule-set", game="clinic"))["check them"],
                ".",
            ],
        ]

    def _section(self, section: listing.Section) -> h.Element:
        return h.section(".panel.group.listed")[
            h.h2[_icon("notebooks"), section.title], h.div[map(self._entry, section.entries)]
        ]

    def _entry(self, entry: listing.Entry) -> h.Element:
        badge = entry.kind != "notebook" and [" ", kit.badge(entry.kind)]
        words = [h.strong[entry.title, badge], h.small[entry.summary]]
        if self._is_served:
            return h.a(href=entry.url)[words]
        return h.div[words, h.small[h.code[entry.address.removeprefix("/notebooks/")]]]


def _icon(name: str) -> h.Element:
    return h.svg(".icon", viewBox="0 0 24 24", aria_hidden="true")[h.path(d=_ICONS[name])]


def _game(route: Route) -> h.Element:
    return h.a(class_=["box", route.name], href=href(route.name, new="yes"))[
        _icon(route.name), h.span[h.strong[route.title], route.summary]
    ]


def _group(name: str, routes: tuple[Route, ...]) -> h.Element:
    return h.section(".panel.group")[
        h.h2[_icon(name), name],
        (h.a(href=href(route.name))[h.strong[route.title], h.small[route.summary]] for route in routes),
    ]
