"""Who sits where and who rolls the dice: the fields for a new game, and for changing them in mid-game."""

from pathlib import Path

import htpy as h

from clinicplay.bots import BOTS, bots_for
from clinicplay.core.seats import LONGEST_NAME, player_name, seat_title
from clinicplay.core.words import capitalised, listed
from clinicplay.public.game import Game
from clinicplay_widgets.components.table.controller import Controller
from clinicplay_widgets.runtime import kit, on_change, stylesheet

_OWN_BOT = "your own"
DICE = {"auto": "The app rolls and draws", "manual": "We type in real rolls and draws"}


def player_choices(game: str, seat: str) -> dict[str, str]:
    return {"": "A person"} | {name: f"Bot: {name}" for name in bots_for(game, seat)}


def seed_and_rules(game: Game) -> str:
    changed = [game.rules.settings()[key].label for key in game.rules.differences()]
    # Whoever knows the seed can deal the same game in another tab, and see every hand and draw.
    seed = f"Seed {game.seed}. " if game.is_over else "The seed is shown once the game is over. "
    return seed + (f"House rules: {listed(changed)}." if changed else "Played by the default rules.")


def seat_box(seat: str, bot: str, *fields: h.Node) -> h.Element:
    about = bot in BOTS and h.p(".muted.small")[f"This bot {BOTS[bot].about}."]
    return h.fieldset(".seat", style=f"--seat:var(--{seat})")[
        h.legend[capitalised(seat_title(seat))],
        h.div(".row")[fields],
        about,
        stylesheet(Path(__file__).with_suffix(".css")),
    ]


class SeatsPanel:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._game = controller.game

    def render(self) -> h.Node:
        controller, game = self._controller, self._game
        views = {"": "The public"} | {seat: capitalised(seat_title(seat, game.names)) for seat in game.seats}
        return h.div(".stack")[
            map(self._seat, game.seats),
            len(controller.people) > 1
            and kit.checkbox(
                "Cover secrets while the device is passed", controller.covers_secrets, on_change(self._cover)
            ),
            not controller.people
            and kit.select("Watch as", views, controller.watched_seat or "", on_change(self._watch)),
            kit.select("Dice and draws", DICE, game.dice, on_change(self._set_dice)),
            h.p(".muted.small")[seed_and_rules(game)],
        ]

    def _seat(self, seat: str) -> h.Node:
        player, name = self._game.bots.get(seat, ""), self._game.names.get(seat, "")
        choices = player_choices(self._game.kind.name, seat)
        bot = player if isinstance(player, str) and player in choices else _OWN_BOT
        choices |= {bot: "A bot of your own"} if bot == _OWN_BOT else {}
        return seat_box(
            seat,
            bot,
            kit.select("Played by", choices, bot, on_change(self._seat_bot, seat)),
            kit.text_field("Name", name, on_change(self._rename, seat), maxlength=LONGEST_NAME, size=10),
        )

    def _seat_bot(self, seat: str, bot: str) -> None:
        if bot != _OWN_BOT:
            self._controller.seat(seat, bot)

    def _rename(self, seat: str, text: str) -> None:
        names = self._game.names | {seat: player_name(text)}
        self._game.names = {seat: name for seat, name in names.items() if name}

    def _cover(self, wanted: bool) -> None:
        self._controller.covers_secrets = wanted

    def _watch(self, seat: str) -> None:
        self._controller.watched_seat = seat or None

    def _set_dice(self, dice: str) -> None:
        self._controller.stop()
        self._game.dice = "manual" if dice == "manual" else "auto"
        self._controller.resume()
