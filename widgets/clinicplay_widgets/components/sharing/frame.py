"""The table's layout, for one seat of a shared game or for its spectators."""

import htpy as h

from clinicplay.classroom.sharing.seat import Seat
from clinicplay.core.seats import LONGEST_NAME, seat_title
from clinicplay.core.words import capitalised, counted, listed
from clinicplay.public.game import Game
from clinicplay_widgets.components.sharing.controller import SeatController
from clinicplay_widgets.components.sharing.undoing import Undoing
from clinicplay_widgets.components.table.controller import Controller
from clinicplay_widgets.components.table.frame import Frame, Tab
from clinicplay_widgets.components.table.seats import seat_box, seed_and_rules
from clinicplay_widgets.runtime import Screen, kit, on_change
from clinicplay_widgets.runtime.painting import stylesheets_of

_HOST_KNOWS = "Whoever shared this game can look up the cards or choices that were hidden at that moment."


def frame_for(app: Screen, game: Game) -> Frame:
    return SeatFrame(SeatController(app, game)) if isinstance(game, Seat) else Frame(Controller(app, game))


class SeatFrame(Frame):
    _game: Seat

    def __init__(self, controller: SeatController) -> None:
        super().__init__(controller)
        self._undoing = Undoing(controller.game)

    def _tabs(self) -> dict[str, Tab]:
        game, tabs = self._game, super()._tabs() | {"seats": ("Seats", self._seats)}
        is_wanted = {"timeline": False, "advice": game.seat and game.allows_advice, "moves": game.seat}
        return {name: tab for name, tab in tabs.items() if is_wanted.get(name, True)}

    def _download_button(self) -> h.Node:
        return self._game.is_over and super()._download_button()

    def _notes(self) -> h.Node:
        game = self._game
        opened = [
            f"{self._title(seat)}’s seat has been opened in {counted(count, 'browser')}."
            for seat, count in game.browsers.items()
            if count > (0 if seat in game.bots else 1)
        ]
        is_early = game.seat and not game.turn.presses
        notes = " ".join([*opened, *[_HOST_KNOWS] * bool(game.host_knows_secrets and is_early)])
        return [super()._notes(), notes and h.p[kit.badge("Fair play"), " ", notes]]

    def _controls(self) -> h.Node:
        game = self._game
        return h.div(".transport.company", role="group", aria_label="At this table")[
            stylesheets_of(self._transport),
            h.ul[map(self._chip, game.seats)],
            game.seat and self._undoing.button(),
            self._undoing.request(),
        ]

    def _chip(self, seat: str) -> h.Node:
        game = self._game
        who = "bot" if seat in game.bots else "you" if seat == game.seat else ""
        return h.li(style=f"--seat:var(--{seat})", aria_current="true" if seat in game.awaited else None)[
            seat in game.awaited and h.span(role="img", aria_label="Awaited:")["▶ "],
            h.b[self._title(seat)],
            who and f" ({who})",
        ]

    def _seats(self) -> h.Node:
        game = self._game
        return h.div(".stack")[
            map(self._seat, game.seats),
            h.p(".muted.small")[
                f"Advice is {'on' if game.allows_advice else 'off'}. ",
                game.host_knows_secrets and f"{_HOST_KNOWS} ",
                seed_and_rules(game),
            ],
        ]

    def _seat(self, seat: str) -> h.Node:
        game = self._game
        bot, name = str(game.bots.get(seat, "")), game.names.get(seat, "")
        if seat == game.seat and not bot:
            field = kit.text_field("Your name", name, on_change(game.rename), maxlength=LONGEST_NAME, size=14)
            return seat_box(seat, bot, field)
        return seat_box(seat, bot, listed(filter(None, (name, bot and f"the bot {bot}")), "·") or "A person")

    def _title(self, seat: str) -> str:
        return capitalised(seat_title(seat, self._game.names))
