"""The form that starts a game."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import htpy as h

from clinicplay.bots.guides import GUIDES
from clinicplay.core import files
from clinicplay.core.chance import new_seed
from clinicplay.core.errors import BadInput
from clinicplay.core.seats import LONGEST_NAME, player_name
from clinicplay.core.tables import Content
from clinicplay.core.words import counted, with_article
from clinicplay.public.game import Game
from clinicplay_widgets.app.shared_games import share_game
from clinicplay_widgets.components.table.seats import DICE, player_choices, seat_box
from clinicplay_widgets.runtime import Upload, href, kit, on_change, on_submit

if TYPE_CHECKING:
    from clinicplay_widgets.app.table_page import TablePage

Draft = dict[str, Any]
"""The form's fields by name: text, or a checkbox's bool. A field that hasn't been touched may be missing."""

_LONGEST_SEED = 39
"""In digits, which those of shared games need."""
_FILES = {"cards": "card list", "position": "position"}
_OWN = "own cards"


def _with_files(draft: Draft, texts: dict[str, str]) -> Draft:
    """A page can tell by `has position` that such a file is in use."""
    return draft | {f"has {option}": option in texts for option in _FILES}


class NewGameForm:
    def __init__(self, page: TablePage) -> None:
        self.draft: Draft = {}
        self._page = page
        self._uploads: dict[str, Upload] = {}
        self._texts: dict[str, str] = {}
        self._seats = self._game(self.draft, 0, self._texts).seats

    def fill(self, draft: Draft) -> None:
        """Take new values, unless no game could start with them."""
        self._seats = self._game(draft, 0, self._texts).seats
        self.draft = draft

    def render(self) -> h.Node:
        page, draft = self._page, self.draft
        changed = len(page.app.rules.of(page.game_name).differences())
        return h.form(".panel.stack", on_change(self._change), on_submit(self._start), novalidate=True)[
            h.h2["New game"],
            page.setup_fields(_with_files(draft, self._texts)),
            h.div(".grid")[map(self._seat, self._seats)],
            h.div(".row")[
                kit.select("Dice and draws", DICE, draft.get("dice", "auto"), name="dice"),
                kit.text_field(
                    "Seed, to repeat a game", draft.get("seed", ""), name="seed", inputmode="numeric", placeholder="Any"
                ),
            ],
            self._offers_own_cards and kit.checkbox("Play with my own cards", draft.get(_OWN, True), name=_OWN),
            h.div(".row")[
                kit.submit_button("Start the game"),
                kit.button(
                    "Play across devices", self._share, runs=True, title="Get a link and a QR code for each seat"
                ),
                map(self._file, page.kind.file_options),
            ],
            h.p(".muted.small")[
                f"Your rule set changes {counted(changed, 'setting')}. " if changed else "The default rules apply. ",
                h.a(href=href("rule-set", game=page.game_name))["See or change the rule set"],
            ],
        ]

    def from_my_table(self) -> h.Node:
        page = self._page
        is_begun = page.app.storage.text(f"table:{page.game_name}") is not None
        return h.div(".panel.row.spread")[
            h.span["In the middle of a real game? Enter it, and ask what to do."],
            h.div(".row")[
                is_begun and kit.link_button("Back to my table", href(page.game_name, table="mine")),
                kit.button("Set up from my table", self._set_up),
            ],
        ]

    def blank_table(self) -> Content:
        """With the rule set, and what has been chosen in the form."""
        page, draft = self._page, _with_files(self.draft, {})
        rules = page.app.rules.of(page.game_name).changed(page.rule_changes(draft)).differences()
        content: Content = {"game": page.game_name, **({"rules": rules} if rules else {})}
        content |= page.table_keys(page.options(draft))
        for seat, entry in zip(self._seats, content.get("player") or [content[s] for s in self._seats], strict=False):
            entry |= {"name": name} if (name := player_name(draft.get(f"name {seat}", ""))) else {}
        own = page.app.cards.text if self._offers_own_cards and draft.get(_OWN, True) else None
        return content | ({"cards": cards} if (cards := self._texts.get("cards", own)) else {})

    def _set_up(self) -> None:
        self._page.my_table.start_afresh()

    @property
    def _offers_own_cards(self) -> bool:
        has_no_file = "cards" in self._page.kind.file_options and "cards" not in self._texts
        return has_no_file and self._page.app.cards.text is not None

    def _seat(self, seat: str) -> h.Node:
        bot, name = self._bot(seat), self.draft.get(f"name {seat}", "")
        return seat_box(
            seat,
            bot,
            kit.select("Played by", player_choices(self._page.game_name, seat), bot, name=f"player {seat}"),
            kit.text_field("Name", name, name=f"name {seat}", maxlength=LONGEST_NAME, size=10, placeholder="Optional"),
        )

    def _bot(self, seat: str) -> str:
        usual = "" if seat == self._seats[0] else GUIDES[self._page.game_name].usual_bot(seat)
        chosen: str = self.draft.get(f"player {seat}", usual)
        return chosen if chosen in player_choices(self._page.game_name, seat) else usual

    def _file(self, option: str) -> h.Node:
        if option in self._uploads:
            return kit.button(f"Don’t use {self._uploads[option].name}", self._use_file, option, None)
        return kit.upload_button(f"Use {with_article(_FILES[option])} file…", self._use_file, option)

    def _use_file(self, option: str, upload: Upload | None) -> None:
        uploads = {key: file for key, file in (self._uploads | {option: upload}).items() if file}
        texts = {key: file.text() for key, file in uploads.items()}
        with files.about(upload.name if upload else "Without that file"):
            self._seats = self._game(self.draft, 0, texts).seats
        self._uploads, self._texts = uploads, texts

    def _change(self, fields: Draft) -> None:
        self.fill(self.draft | fields)

    def _start(self, fields: Draft) -> None:
        self._change(fields)
        typed = self.draft["seed"].strip().replace(",", "")
        if typed and not (typed.isdecimal() and len(typed) <= _LONGEST_SEED):
            raise BadInput(f"The seed must be a whole number from 0 up, of at most {_LONGEST_SEED} digits.")
        game = self._seated_game(int(typed) if typed else new_seed())
        game.dice = "manual" if self.draft["dice"] == "manual" else "auto"
        self._page.app.open_game(game)

    def _share(self) -> None:
        if self.draft.get("seed", "").strip() or self.draft.get("dice") == "manual":
            raise BadInput(
                "At a shared table the app rolls and draws, from a seed that nobody knows. "
                f"Empty the Seed field, and choose “{DICE['auto']}”."
            )
        share_game(self._page.app, self._seated_game(0))

    def _seated_game(self, seed: int) -> Game:
        """With nothing yet rolled or drawn."""
        own = self._page.app.cards.text if self._offers_own_cards and self.draft.get(_OWN, True) else None
        game = self._game(self.draft, seed, self._texts | ({"cards": own} if own else {}))
        game.names = {seat: name for seat in game.seats if (name := player_name(self.draft.get(f"name {seat}", "")))}
        game.bots = {seat: bot for seat in game.seats if (bot := self._bot(seat))}
        return game

    def _game(self, draft: Draft, seed: int, texts: dict[str, str]) -> Game:
        page = self._page
        options = files.validated(page.kind.options, page.options(_with_files(draft, texts)) | texts, "option")
        rules = page.app.rules.of(page.game_name).changed(page.rule_changes(draft))
        return Game(page.kind, rules, options, seed, "manual")
