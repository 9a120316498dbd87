"""The Clinic Randomizer: its Module cards, and drawing tonight's expansions from them."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from functools import cache, lru_cache
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from clinicplay.core import files
from clinicplay.core.errors import BadInput
from clinicplay.core.spreadsheets import read_rows
from clinicplay.core.words import counted, fold, quoted, slug, suggestion

USUAL_CARDS = 4  # RND-6
MOST_ADVISED = 5  # RND-6
LARGEST_DECK = 1000
CARD_LIST = Path(__file__).with_suffix(".csv")

UNKNOWN_BOX = "unknown"
BOXES = (
    "Base game",
    "The Extension",
    "2nd Extension",
    "3rd Extension",
    "4th Extension",
    "5th Extension",
    "6th Extension",
)
DISCS = dict(zip(BOXES, ("orange", "red", "blue", "green"), strict=False))  # RND-3; the rest are unknown (RND-A2)

_LONGEST_CELL = 200
_BOX_NAMES = {fold(box): box for box in (*BOXES, UNKNOWN_BOX)} | {fold(box).split()[0]: box for box in BOXES[2:]}
_BOX_NAMES |= {"base": BOXES[0], "extension": BOXES[1], "1st": BOXES[1], "1st extension": BOXES[1]}
_PLAYABLE = {
    "Little Blue Pills": "little-blue-pills",
    "Clinic Addict": "clinic-addict",
    "Disgruntled Patients": "disgruntled-patients",
    "Nursing Assistant": "nursing-assistant",
    "Medical Capsules": "medical-capsules",
    "Pharmacy with Medical Capsules": "medical-capsules",
    "The Physiotherapist": "physiotherapist",
}
_EXPANSIONS = {slug(title): name for title, name in _PLAYABLE.items()} | {name: name for name in _PLAYABLE.values()}
_YES, _NO = ("yes", "y", "true", "1", "x"), ("no", "n", "false", "0")


class ModuleCard(NamedTuple):
    title: str
    boxes: tuple[str, ...]
    components: tuple[str, ...]
    expansion: str | None
    """The expansion that plays this module here, if one does."""


class Draw(NamedTuple):
    cards: tuple[ModuleCard, ...]
    pile: tuple[ModuleCard, ...]

    def redrawn(self, place: int) -> "Draw":
        """RND-7: swap one card for the next of the pile. A rejected card stays out (RND-A5)."""
        if not self.pile:
            raise BadInput("No cards are left to draw from those boxes.")
        return Draw((*self.cards[:place], self.pile[0], *self.cards[place + 1 :]), self.pile[1:])

    @property
    def expansions(self) -> list[str]:
        """What can be played here, in the rulebook's order."""
        drawn = {card.expansion for card in self.cards}
        return [name for name in dict.fromkeys(_PLAYABLE.values()) if name in drawn]


def draw(deck: Sequence[ModuleCard], cards: int, seed: int, owned: Collection[str] | None = None) -> Draw:
    """RND-5: draw at random from the cards whose boxes are all owned."""
    usable = list(deck) if owned is None else in_boxes(deck, owned)
    if cards < 1:
        raise BadInput(f"Draw at least 1 card, not {cards}.")
    if cards > len(usable):
        raise BadInput(f"Can't draw {counted(cards, 'card')}: only {len(usable)} to draw from.")
    # Keyed by title, so that a seed gives the same draw on any Python and for any order of the rows.
    usable.sort(key=lambda card: blake2b(f"{seed}/{fold(card.title)}".encode(errors="replace")).digest())
    return Draw(tuple(usable[:cards]), tuple(usable[cards:]))


def in_boxes(deck: Iterable[ModuleCard], owned: Collection[str]) -> list[ModuleCard]:
    """RND-4: a card with two discs needs both boxes."""
    return [card for card in deck if all(box in owned for box in card.boxes)]


def advice(cards: int) -> str | None:
    """RND-A4: the warning for a large draw."""
    if cards <= MOST_ADVISED:
        return None
    return f"The rulebook advises at most {MOST_ADVISED} cards: with more, the expansions interact too much."


def boxes_of(deck: Iterable[ModuleCard]) -> list[str]:
    """The boxes that a deck draws on: the published ones in order, then any of the user's own, then `unknown`."""
    named = dict.fromkeys(box for card in deck for box in card.boxes)
    return sorted(named, key=lambda box: BOXES.index(box) if box in BOXES else len(BOXES) + (box == UNKNOWN_BOX))


def box_named(name: str) -> str:
    """The usual spelling of a box. A name that we don't know is a box of the user's own."""
    return _BOX_NAMES.get(fold(name), name)


@cache
def standard_deck() -> tuple[ModuleCard, ...]:
    return parse_deck(files.read_text(CARD_LIST))


@lru_cache(maxsize=2)
def parse_deck(text: str) -> tuple[ModuleCard, ...]:
    """The cards of a card list, which needs the columns `title` and `boxes`."""
    cards: dict[str, ModuleCard] = {}
    spellings: dict[str, str] = {}
    for line, cells in read_rows(unicodedata.normalize("NFC", text), ("title", "boxes"), LARGEST_DECK):
        with files.about(f"line {line}"):
            card = _card(cells)
            if fold(card.title) in cards:
                raise BadInput(f"{quoted(card.title)} is listed twice.")
        boxes = dict.fromkeys(spellings.setdefault(fold(box), box) for box in card.boxes)
        cards[fold(card.title)] = card._replace(boxes=tuple(boxes))
    if not cards:
        raise BadInput("the list has no cards under its header.")
    return tuple(cards.values())


def _card(cells: dict[str, str]) -> ModuleCard:
    for column in ("title", "boxes", "components"):
        if len(cells.get(column, "")) > _LONGEST_CELL:
            raise BadInput(f"the {column} cell is longer than {_LONGEST_CELL} characters.")
    if not cells["title"]:
        raise BadInput("the card has no title.")
    boxes = tuple(box_named(box) for box in _parts(cells["boxes"], "[;,+]")) or (UNKNOWN_BOX,)
    components = _parts(cells.get("components", ""), ";")
    return ModuleCard(cells["title"], boxes, components, _expansion(cells["title"], fold(cells.get("playable", ""))))


def _parts(cell: str, separators: str) -> tuple[str, ...]:
    return tuple(part.strip() for part in re.split(separators, cell) if part.strip())


def _expansion(title: str, playable: str) -> str | None:
    if playable in _NO:
        return None
    if playable and playable not in _YES:
        raise BadInput(f"playable must be yes or no, not {quoted(playable)}.")
    if playable and slug(title) not in _EXPANSIONS:
        raise BadInput(f"{quoted(title)} is marked playable, but can't be played here. {suggestion(title, _PLAYABLE)}")
    return _EXPANSIONS.get(slug(title))
