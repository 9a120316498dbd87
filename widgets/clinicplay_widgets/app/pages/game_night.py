"""Game night: the Clinic Randomizer, and one sheet for the modules that it draws."""

import secrets
from typing import cast

import htpy as h
from pydantic import ValidationError

from clinicplay.clinic import randomizer
from clinicplay.clinic.randomizer import Draw, ModuleCard
from clinicplay.clinic.settings.complete import ClinicRules
from clinicplay.core import files
from clinicplay.core.catalogue import rule
from clinicplay.core.errors import BadInput
from clinicplay.core.words import counted, listed
from clinicplay.public.opening import new_game
from clinicplay.reference.sheets.game_night import game_night_sheet, interactions, needed_at_the_table
from clinicplay.reference.sheets.sheet import Line
from clinicplay_widgets.app.page import Page
from clinicplay_widgets.app.pages.game_night_store import GameNight
from clinicplay_widgets.app.pages.printing.paper import print_button, printable, text_sheet
from clinicplay_widgets.runtime import Upload, kit, on_change

_KEY = "game-night"
_MOST_LEFT_OPEN = 12
_PLAYERS = {number: counted(number, "player") for number in range(1, 5)}


class GameNightPage(Page):
    follows = (_KEY,)

    @property
    def night(self) -> GameNight:
        try:
            return GameNight.read(self.app.storage.get(_KEY, {}))
        except (ValidationError, BadInput):
            return GameNight()

    def change(self, **changes: object) -> None:
        self.app.storage.set(_KEY, self.night.model_dump() | changes)

    def own(self, box: str, owned: bool) -> None:
        missing = set(self.night.missing_boxes)
        self.change(missing_boxes=sorted(missing - {box} if owned else missing | {box}))

    def set_only_playable(self, only: bool) -> None:
        self.change(only_playable=only)

    def set_cards(self, text: str) -> None:
        self.change(cards=kit.whole_number(text, "The number of cards", 1, len(self.night.deck())))

    def set_players(self, text: str) -> None:
        self.change(players=kit.whole_number(text, "The number of players", 1, max(_PLAYERS)))

    def draw(self) -> None:
        night, seed = self.night, secrets.randbits(32)
        draw = randomizer.draw(night.usable(), night.cards, seed)
        self.change(drawn=[card.title for card in draw.cards], rejected=[], seed=seed)
        self.app.focus(".game-night .modules")

    def redraw(self, title: str) -> None:
        night = self.night
        before = night.draw()
        if title in (titles := [card.title for card in before.cards]):
            after = before.redrawn(titles.index(title))
            self.change(drawn=[card.title for card in after.cards], rejected=[*night.rejected, title])

    def play(self) -> None:
        night, rules = self.night, self.app.rules.of("clinic")
        self.app.open_game(new_game("clinic", players=night.players, expansions=night.draw().expansions, rules=rules))

    def read_list(self, upload: Upload) -> None:
        text = upload.text()
        with files.about(upload.name):
            deck = randomizer.parse_deck(text)
        self.change(card_list=text, drawn=[], rejected=[])
        self.app.notify(f"The Randomizer will draw from your list of {counted(len(deck), 'card')}.", "success")

    def forget_list(self) -> None:
        self.change(card_list=None, drawn=[], rejected=[])

    def download_list(self) -> None:
        self.app.download("randomizer.csv", files.read_text(randomizer.CARD_LIST), "text/csv")

    def render(self) -> h.Node:
        night = self.night
        draw = night.draw()
        return h.div(".game-night.stack")[
            kit.heading(
                "Game night", "The Clinic Randomizer draws tonight’s expansions, and writes one sheet for them."
            ),
            self._choices(night),
            _set_aside(night),
            self._result(night, draw) if draw.cards else None,
            h.div(".grid")[self._card_list(night), _extra_components()],
        ]

    def _choices(self, night: GameNight) -> h.Node:
        deck = night.deck()
        boxes = (
            kit.checkbox(
                [_box(box), " ", h.small(".muted")[f"({sum(box in card.boxes for card in deck)})"]],
                box not in night.missing_boxes,
                on_change(self.own, box),
            )
            for box in dict.fromkeys([*randomizer.BOXES, *randomizer.boxes_of(deck)])
        )
        warning = randomizer.advice(max(night.cards, len(night.drawn)))
        return kit.panel(
            None,
            h.fieldset[h.legend["Boxes you own (and their cards)"], h.div(".row.boxes")[boxes]],
            night.card_list is None
            and h.p(".small.muted")["Any cards of the 5th Extension are among those whose box we don’t know."],
            kit.checkbox(
                "Only modules that clinicplay can play", night.only_playable, on_change(self.set_only_playable)
            ),
            h.div(".row")[
                kit.select("Players", _PLAYERS, night.players, on_change(self.set_players)),
                kit.number_field("Cards", night.cards, on_change(self.set_cards), min="1"),
                kit.button("Draw again" if night.drawn else "Draw", self.draw, primary=not night.drawn, runs=True),
                h.span(".check.muted")[f"from {counted(len(night.usable()), 'card')}"],
            ],
            warning and kit.notice([warning, " ", kit.citation("RND-6")], "warning"),
        )

    def _result(self, night: GameNight, draw: Draw) -> h.Node:
        rules = cast(ClinicRules, self.app.rules.of("clinic"))
        playable = [card.title for card in draw.cards if card.expansion]
        return [
            h.ul(".modules", tabindex="-1", aria_label="The cards drawn", aria_live="polite")[
                (
                    self._module(card, needed_at_the_table(card, night.players, rules), bool(draw.pile))
                    for card in draw.cards
                )
            ],
            h.div(".row")[
                print_button("Print the sheet"),
                kit.button("Play it here" if playable else "Play the base game here", self.play, runs=True),
                h.span(".muted")[
                    f"With {listed(playable)}." if playable else "None of these modules can be played in clinicplay."
                ],
            ],
            _interactions(draw),
            printable(text_sheet(game_night_sheet(draw, night.players, rules), points=9)),
        ]

    def _module(self, card: ModuleCard, needed: Line | None, can_redraw: bool) -> h.Element:
        return h.li(".module")[
            h.h2[card.title],
            h.div(".small")[(h.div[_box(box)] for box in card.boxes)],
            _pieces(card, needed),
            h.div(".row.spread")[
                h.span(".badge.rulebook")["✓ Plays here"] if card.expansion else kit.badge("Table only"),
                kit.button(
                    "Redraw", self.redraw, card.title, disabled=not can_redraw, aria_label=f"Redraw {card.title}"
                ),
            ],
        ]

    def _card_list(self, night: GameNight) -> h.Node:
        own = night.card_list is not None
        return kit.panel(
            "The card list",
            h.p["You are drawing from your own list."]
            if own
            else h.p[rule("RND-A1").text, " ", kit.citation("RND-A1")],
            h.div(".row")[
                kit.upload_button("Use my own list", self.read_list, accept=".csv,.tsv,.txt"),
                kit.button("Download ours to edit", self.download_list),
                kit.button("Back to ours", self.forget_list) if own else None,
            ],
        )


def _pieces(card: ModuleCard, needed: Line | None) -> h.Node:
    if needed:
        return h.p[h.b["Fetch: "], needed.text]
    if card.components:
        return h.p[h.b["In the box: "], f"{listed(card.components)}."]
    return None if card.expansion else h.p(".muted.small")["Its components are in its own rulebook."]


def _set_aside(night: GameNight) -> h.Node:
    titles = night.set_aside()
    return bool(titles) and kit.notice(f"Set aside, as the choices above now rule them out: {listed(titles)}.")


def _interactions(draw: Draw) -> h.Node:
    met = interactions(draw)
    return (
        bool(met)
        and h.details(".panel.interactions", open=len(met) <= _MOST_LEFT_OPEN)[
            h.summary[f"{counted(len(met), 'interaction')} to watch"],
            h.ul[(h.li[each.title, " ", kit.citation(each.id)] for each in met)],
        ]
    )


def _box(box: str) -> h.Node:
    """A box's name, with its disc. A disc whose colour we don't know shows the box's number (RND-A2)."""
    colour = randomizer.DISCS.get(box)
    number = box[0] if box in randomizer.BOXES else "?"
    disc = h.span(class_=["disc", colour], title=colour and f"{colour} disc", aria_hidden="true")
    return [disc[None if colour else number], "Box not known" if box == randomizer.UNKNOWN_BOX else box]


def _extra_components() -> h.Node:
    return kit.panel("Extra Components", h.p[rule("RND-9").text, " ", kit.citation("RND-9")])
