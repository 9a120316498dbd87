"""The header that all pages share."""

import htpy as h

from clinicplay_widgets.app.routes import GROUPS, Route
from clinicplay_widgets.runtime.links import href


def header(current: Route) -> h.Element:
    return h.header(".masthead")[
        h.a(".brand", href=href("home"), aria_label="clinicplay: Home")[_logo(), h.span["clinic", h.em["play"]]],
        h.button(".back", type="button", data_back=True)["← Back"],
        h.nav(aria_label="Pages")[(_menu(name, routes, current) for name, routes in GROUPS.items())],
    ]


def _logo() -> h.Element:
    """A die whose five pips make a cross."""
    pips = ((16, 8.5), (8.5, 16), (16, 16), (23.5, 16), (16, 23.5))
    return h.svg(viewBox="0 0 32 32", aria_hidden="true")[
        h.rect(x=1, y=1, width=30, height=30, rx=7, fill="var(--card)"),
        (h.circle(cx=str(x), cy=str(y), r="3.2", fill="var(--red)") for x, y in pips),
    ]


def _menu(name: str, routes: tuple[Route, ...], current: Route) -> h.Element:
    return h.details(class_=["menu", {"here": current in routes}])[
        h.summary[name],
        h.div[
            (
                h.a(href=href(route.name), aria_current="page" if route == current else None)[
                    h.strong[route.title], h.small[route.summary]
                ]
                for route in routes
            )
        ],
    ]
