"""The Clinic Randomizer: its Module cards, and drawing tonight's expansions from them."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from functools import cache, lru_cache
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from clinicplay.clinic.expansions import BUILT_IN, EXPANSIONS
from clinicplay.core import files
from clinicplay.core.errors import BadInput
from clinicplay.core.spreadsheets import read_rows
from clinicplay.core.words import counted, fold, quoted, slug, suggestion

USUAL_CARDS = 4  # RND-6
MOST_ADVISED = 5  # RND-6
LARGEST_DECK = 1000
CARD_LIST = Path(__file__).with_suffix(".csv")

UNKNOWN_BOX = "unknown"
OWN_BOX = "Your own"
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
_YES, _NO = ("yes", "y", "true", "1", "x"), ("no", "n", "false", "0")


class ModuleCard(NamedTuple):
    title: str
    boxes: tuple[str, ...]
    components: tuple[str, ...]
    expansion: str | None
    """The expansion that plays this module here, if one does."""

    @property
    def name(self) -> str:
        """As a rule's `expansions` name it."""
        return self.expansion or "-".join(re.findall(r"\w+", fold(self.title)))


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
        return [name for name in EXPANSIONS if name in drawn]


def draw(deck: Sequence[ModuleCard], cards: int, seed: int, owned: Collection[str] | None = None) -> Draw:
    """RND-5: draw at random from the cards whose boxes are all owned."""
    usable = list(deck) if owned is None else in_boxes(deck, owned)
    if cards < 1:
        raise BadInput(f"Draw at least 1 card, not {cards}.")
    if cards > len(usable):
        raise BadInput(f"Can't draw {counted(cards, 'card')}: only {len(usable)} to draw from.")
    usable = shuffled(usable, seed)
    return Draw(tuple(usable[:cards]), tuple(usable[cards:]))


def shuffled(cards: Iterable[ModuleCard], seed: int) -> list[ModuleCard]:
    # Keyed by title, so that a seed gives the same order on any Python, whatever the order of the rows.
    return sorted(cards, key=lambda card: blake2b(f"{seed}/{fold(card.title)}".encode(errors="replace")).digest())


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


def standard_deck() -> tuple[ModuleCard, ...]:
    """Our 36 cards (RND-A1), and one for each expansion of the user's own."""
    ours = parse_deck(_our_list())
    listed = {card.expansion for card in ours}
    own = [each for each in EXPANSIONS.values() if each not in BUILT_IN and each.name not in listed]
    titles = {fold(card.title) for card in ours}
    return ours + tuple(
        ModuleCard(each.title + " (yours)" * (fold(each.title) in titles), (OWN_BOX,), (), each.name) for each in own
    )


@cache
def _our_list() -> str:
    return files.read_text(CARD_LIST)


def parse_deck(text: str, *, strict: bool = True) -> tuple[ModuleCard, ...]:
    """The cards of a card list, which needs the columns `title` and `boxes`.

    Unless `strict`, a card that is marked playable needn't be: its expansion may have come from a notebook's cell.
    """
    return _parsed(text, strict, tuple(EXPANSIONS.values()))


@lru_cache(maxsize=4)
def _parsed(text: str, strict: bool, _known_expansions: object) -> tuple[ModuleCard, ...]:
    cards: dict[str, ModuleCard] = {}
    spellings: dict[str, str] = {}
    for line, cells in read_rows(unicodedata.normalize("NFC", text), ("title", "boxes"), LARGEST_DECK):
        with files.about(f"line {line}"):
            card = _card(cells, strict)
            if fold(card.title) in cards:
                raise BadInput(f"{quoted(card.title)} is listed twice.")
        boxes = dict.fromkeys(spellings.setdefault(fold(box), box) for box in card.boxes)
        cards[fold(card.title)] = card._replace(boxes=tuple(boxes))
    if not cards:
        raise BadInput("the list has no cards under its header.")
    return tuple(cards.values())


def _card(cells: dict[str, str], strict: bool) -> ModuleCard:
    for column in ("title", "boxes", "components"):
        if len(cells.get(column, "")) > _LONGEST_CELL:
            raise BadInput(f"the {column} cell is longer than {_LONGEST_CELL} characters.")
    if not cells["title"]:
        raise BadInput("the card has no title.")
    boxes = tuple(box_named(box) for box in _parts(cells["boxes"], "[;,+]")) or (UNKNOWN_BOX,)
    components = _parts(cells.get("components", ""), ";")
    return ModuleCard(
        cells["title"], boxes, components, _expansion(cells["title"], fold(cells.get("playable", "")), strict)
    )


def _parts(cell: str, separators: str) -> tuple[str, ...]:
    return tuple(part.strip() for part in re.split(separators, cell) if part.strip())


def _expansion(title: str, playable: str, strict: bool) -> str | None:
    if playable in _NO:
        return None
    if playable and playable not in _YES:
        raise BadInput(f"playable must be yes or no, not {quoted(playable)}.")
    name = expansion_titled(title, loosely=bool(playable))
    if playable and strict and not name:
        nearest = suggestion(title, [each.title for each in EXPANSIONS.values()])
        raise BadInput(f"{quoted(title)} is marked playable, but can't be played here. {nearest}".strip())
    return name


def expansion_titled(title: str, *, loosely: bool = False) -> str | None:
    """The expansion that plays `TITLE` or `Something with TITLE`; or `loosely`, whatever ends in its title."""
    names = {slug(word): each.name for each in EXPANSIONS.values() for word in (each.title, each.name)}
    words = slug(title).split("-")
    starts = [at for at in range(len(words)) if loosely or not at or words[at - 1] == "with"]
    return next(filter(None, (names.get("-".join(words[at:])) for at in starts)), None)
