"""Things to print: the Doctor Who cards, the Eye Spy board, the player aids and the house rules."""

from typing import cast

import htpy as h

from clinicplay.clinic.settings.base import BaseRules
from clinicplay.core import files
from clinicplay.core.errors import BadInput
from clinicplay.core.words import counted
from clinicplay.games import NAMES
from clinicplay.reference.sheets.clinic_aid import clinic_aid
from clinicplay.reference.sheets.house_sheet import house_sheet
from clinicplay.reference.sheets.sabbath_aids import eye_spy_aid, sabbath_days_aid
from clinicplay.sabbath.cards import CardList, read_cards
from clinicplay.sabbath.settings import EyeSpyRules, SabbathDaysRules
from clinicplay_widgets.app.page import Page
from clinicplay_widgets.app.pages.printing.board import board_page
from clinicplay_widgets.app.pages.printing.cards import DECK_TITLES, card_pages
from clinicplay_widgets.app.pages.printing.paper import PAPERS, print_button, printable, text_sheet
from clinicplay_widgets.app.shell import Shell
from clinicplay_widgets.runtime import Upload, href, kit, on_change

_SHEETS = {
    "cards": "Doctor Who cards",
    "board": "Eye Spy board",
    "sabbath-days": "Sabbath Days aid",
    "eye-spy": "Eye Spy aid",
    "clinic": "Clinic aid",
    "house-rules": "House rules",
}
_PAPER = "print/paper"
_LEFT_OUT = "print/decks-left-out"
_NARROW_MARGIN_MM = 6  # three poker cards leave 6.35 mm above and below on Letter


class PrintPage(Page):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.sheet = "cards"

    @property
    def decks(self) -> set[str]:
        left_out = self.app.storage.get(_LEFT_OUT)
        return {deck for deck in DECK_TITLES if not isinstance(left_out, list) or deck not in left_out}

    def open(self, query: dict[str, str]) -> None:
        if query.get("sheet") in _SHEETS:
            self.sheet = query["sheet"]

    def show(self, sheet: str) -> None:
        self.sheet = sheet
        self.app.set_query(sheet=sheet)

    def choose_paper(self, paper: str) -> None:
        self.app.storage.set(_PAPER, paper)

    def include(self, deck: str, wanted: bool) -> None:
        decks = self.decks | {deck} if wanted else self.decks - {deck}
        self.app.storage.set(_LEFT_OUT, sorted(DECK_TITLES.keys() - decks))

    def read_list(self, upload: Upload) -> None:
        text = upload.text()
        with files.about(upload.name):
            self.app.cards.keep(read_cards(text).text())

    def download_list(self) -> None:
        self.app.download("cards.csv", self._cards().text(), "text/csv")

    def render(self) -> h.Node:
        paper = str(self.app.storage.get(_PAPER, "A4"))
        try:
            advice, content = self._chosen()
        except BadInput as error:
            advice, content = kit.notice(str(error), "error"), None
        margin = _NARROW_MARGIN_MM if self.sheet in ("cards", "board") else 12
        return h.div(".stack")[
            kit.heading("Print", "Everything here follows your rule set."),
            kit.tabs(_SHEETS, self.sheet, self.show, "What to print"),
            kit.panel(
                None,
                h.div(".row")[
                    kit.select("Paper", PAPERS, paper, on_change(self.choose_paper)),
                    print_button() if content else None,
                    self._list_buttons() if self.sheet in ("cards", "sabbath-days", "eye-spy") else None,
                ],
                advice,
            ),
            h.div(class_={"narrow": self.sheet != "cards"})[printable(content, paper, margin)] if content else None,
        ]

    def _list_buttons(self) -> h.Node:
        return [
            kit.upload_button("Use a card list file…", self.read_list, accept=".csv,.tsv,.txt"),
            kit.button("Download the card list", self.download_list),
            kit.button("Back to the rulebook’s cards", self.app.cards.forget) if self.app.cards.text else None,
        ]

    def _cards(self) -> CardList:
        return read_cards(self.app.cards.text)

    def _chosen(self) -> tuple[h.Node, h.Node]:
        """What to say about the chosen sheet, and the sheet."""
        rules = self.app.rules.of
        match self.sheet:
            case "cards":
                return self._card_sheets()
            case "board":
                board = board_page(cast(EyeSpyRules, rules("eye-spy")))
                return h.p["One page. You also need two pawns, a die and the cards marked for Eye Spy."], board
            case "sabbath-days":
                aid = sabbath_days_aid(cast(SabbathDaysRules, rules(self.sheet)), self._cards())
                return None, text_sheet(aid, points=12)
            case "eye-spy":
                return None, text_sheet(eye_spy_aid(cast(EyeSpyRules, rules(self.sheet)), self._cards()), points=10)
            case "clinic":
                advice = h.p[
                    "A few prices are printed only on the boards, and are marked. You can ",
                    h.a(href=href("rule-set"))["enter them from your box"],
                    " first. For expansions, the ",
                    h.a(href=href("game-night"))["Randomizer"],
                    " prints a sheet.",
                ]
                return advice, text_sheet(clinic_aid(cast(BaseRules, rules(self.sheet))), points=9)
        sheet = house_sheet(map(rules, NAMES))
        link = h.a(href=href("rule-set"))["Rule set"]
        if not sheet.sections:
            return h.p["You have no house rules yet. Change a number or a ruling on the ", link, " page."], None
        return h.p["These come from the ", link, " page."], text_sheet(sheet, points=11)

    def _card_sheets(self) -> tuple[h.Node, h.Node]:
        cards = self._cards()
        pages = card_pages(cards, cast(EyeSpyRules, self.app.rules.of("eye-spy")), self.decks)
        count = sum(card.deck in self.decks for card in cards.cards.values())
        source = "your own list" if self.app.cards.text else "the rulebook’s list"
        advice = [
            h.div(".row", role="group", aria_label="Decks")[
                (
                    kit.checkbox(title, deck in self.decks, on_change(self.include, deck))
                    for deck, title in DECK_TITLES.items()
                )
            ],
            h.p[
                f"{counted(count, 'card')} from {source}, on {counted(len(pages), 'page')}. ",
                "Print at 100% (not “fit to page”) for poker size, 63.5 × 88.9 mm. ",
                "Cut along the grey lines, and sleeve each card in front of any playing card. ",
                "Which cards are marked for Eye Spy, and as refuges, rests on our rulings: ",
                ([kit.citation(each), " "] for each in ("ES-A3", "ES-A4", "ES-A16")),
            ],
        ]
        return advice, pages
