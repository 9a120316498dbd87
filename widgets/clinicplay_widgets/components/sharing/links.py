"""What the host of a shared game sees: each link with its QR code, and who plays where."""

from collections.abc import Callable

import htpy as h

from clinicplay.classroom.sharing.hosting import SharedTable
from clinicplay.classroom.sharing.stored import SPECTATORS
from clinicplay.core.seats import seat_title
from clinicplay.core.words import capitalised, counted, listed
from clinicplay.pictures.drawing import status
from clinicplay_widgets.components.link_card import link_card
from clinicplay_widgets.components.table.seats import player_choices
from clinicplay_widgets.runtime import Screen, kit, on_change
from clinicplay_widgets.runtime.painting import stylesheets_of


class LinksPanel:
    def __init__(self, app: Screen, table: SharedTable, address: Callable[[str], str] | None = None) -> None:
        """`address` says where a key opens within this page. With none, links open in a new tab."""
        self._app, self._table, self._address = app, table, address
        self._game = table.spectators
        self._links: dict[str, str] = {}
        self._shown_again: set[str] = set()

    def render(self) -> h.Node:
        game = self._game
        self._links = self._table.links
        self._app.listen(game.has_news, 0.3)
        # Until someone has sat down, the host may be about to give a bot's seat to a person.
        if any(game.browsers.values()):
            self._app.listen(game.play_bots, 0.3)
        awaited = listed(seat_title(seat, game.names) for seat in game.awaited)
        news = status(game.view(), game.names) if game.is_over else f"Waiting for {awaited}."
        advice = kit.checkbox("Allow advice, hints and proposed moves", game.allows_advice, on_change(self._allow))
        return h.div(".stack")[
            stylesheets_of(self),
            h.div(".row.spread")[h.b(aria_live="polite")[news], advice],
            game.host_knows_secrets
            and kit.notice(
                "Cards or choices were already hidden when this game was shared, and your own copy of it shows them. "
                "The players are told so. All luck to come is new.",
            ),
            h.div(".grid.links")[map(self._seat, game.seats), self._spectators()],
        ]

    def _seat(self, seat: str) -> h.Node:
        game = self._game
        bot, browsers = str(game.bots.get(seat, "")), game.browsers[seat]
        title = capitalised(seat_title(seat)) + (f": {game.names[seat]}" if seat in game.names else "")
        content: h.Node
        if bot:
            content = h.p(".muted")["Choose “A person” to get a link for this seat."]
        elif browsers and seat not in self._shown_again:
            content = [
                h.p[f"✓ Taken: opened in {counted(browsers, 'browser')}."],
                kit.button("Show its link again", self._shown_again.add, seat),
            ]
        else:
            content = self._link(seat, f"the seat of {seat_title(seat)}", "Play this seat")
        return h.section(".panel.stack", style=f"--seat:var(--{seat})", data_key=seat)[
            h.h2[title],
            kit.select("Played by", player_choices(game.name, seat), bot, on_change(self._set_bot, seat)),
            content,
        ]

    def _spectators(self) -> h.Node:
        return h.section(".panel.stack", style="--seat:var(--gold)", data_key=SPECTATORS)[
            h.h2["Spectators"],
            h.p(".muted.small.about")["For a projector, or anyone who watches. It shows nobody’s secrets."],
            self._link(SPECTATORS, "spectators", "Watch"),
        ]

    def _link(self, role: str, whose: str, verb: str) -> h.Node:
        if (link := self._links[role]).startswith("#"):
            return h.p["There is no link until this folder has been served with ", h.code["--classroom"], "."]
        address, target = (self._address(self._table.keys[role]), None) if self._address else (link, "_blank")
        return link_card(link, whose, kit.link_button(verb, address, target=target))

    def _set_bot(self, seat: str, bot: str) -> None:
        self._table.set_bot(seat, bot or None)

    def _allow(self, is_allowed: bool) -> None:
        self._table.advice = is_allowed
