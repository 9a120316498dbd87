"""The cards, and the card lists that they are read from."""

import re
from collections.abc import Collection, Iterable, Mapping, Set
from contextlib import suppress
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from clinicplay.core.errors import BadInput
from clinicplay.core.events import Event
from clinicplay.core.files import about
from clinicplay.core.moves import Move
from clinicplay.core.spreadsheets import Row, read_rows, write_rows
from clinicplay.core.state import REVISION
from clinicplay.core.words import fold, listed, printable, quoted, slug, understood
from clinicplay.sabbath.ability import ABILITIES

DOCTOR, SABBATH, ARTIFACT = DECKS = ("doctor", "sabbath", "artifact")
LARGEST_DECK = 1000
MOST_POWER = 99
KINDS = ("leader", "creature", "event", "place", "room", "ship", "station", "tardis", "weapon", "artifact")
ROOMS = {
    "doctors-room": "Doctor's Room",
    "dormitories": "Dormitories",
    "workshop": "Workshop",
    "stellarium": "Stellarium",
    "sickbay": "Sickbay",
    "power-room": "Power Room",
    "console": "Console Room",
}


_LONGEST_NAME = 80
_APOSTROPHE = re.compile("['’]")
COLUMNS = ("deck", "id", "name", "power", "kind", "ability", "room", "eye_spy", "ccg")
_REQUIRED = ("deck", "name", "power")
_MOST_CARDS = len(DECKS) * LARGEST_DECK + 2
_COPIES = ("copies", "quantity", "qty", "count")
_LEFT_OUT_OF_EYE_SPY = {DOCTOR: ("ship", "station", "tardis"), SABBATH: ("ship", "weapon"), ARTIFACT: KINDS}
_SWITCHES = {"yes": True, "y": True, "true": True, "1": True, "no": False, "n": False, "false": False, "0": False}


class Card:
    """One card. It carries its commonest moves and events ready made, which is most of the engine's speed."""

    def __init__(
        self,
        deck: str,
        id: str,
        name: str,
        power: int = 0,
        kind: str = "event",
        ability: str = "",
        room: str = "",
        eye_spy: bool = True,
        ccg: str = "",
        number: int = 0,
    ) -> None:
        self.deck = deck
        self.id = id
        self.name = name
        self.power = power
        self.kind = kind
        self.ability = ability
        self.room = room
        self.eye_spy = eye_spy
        self.ccg = ccg
        self.number = number
        self.draw, self.lay, self.discard, self.pay = (Move((verb, id)) for verb in ("draw", "lay", "discard", "pay"))
        self.laying = Event(
            "SD-13", deck, "{who} lays {card} (+{power}).", {"card": name, "power": power}, reveals=True
        )

    def __repr__(self) -> str:
        return f"<{self.name} {self.power}>"


HIDDEN = Card("", "?", "a hidden card")
"""Stands in a view for each card that its seat can't see."""


class CardList(NamedTuple):
    cards: dict[str, Card]
    """Every card by its id, in the list's order."""
    leaders: dict[str, Card]
    decks: dict[str, tuple[Card, ...]]
    """What there is to draw: the leaders are set aside (SD-A7)."""

    def text(self, powers: Mapping[str, int] | None = None) -> str:
        """The list as CSV, which `read_cards` reads; perhaps with other powers for the cards of some ids."""
        rows = ([_cell(card, column, powers or {}) for column in COLUMNS] for card in self.cards.values())
        return write_rows([COLUMNS, *rows])


def _cell(card: Card, column: str, powers: Mapping[str, int]) -> object:
    if column == "power":
        return "" if card.deck == ARTIFACT else powers.get(card.id, card.power)
    if column == "eye_spy":
        return "yes" if card.eye_spy else "no"
    return getattr(card, column)


def power_of(cards: Iterable[Card]) -> int:
    return sum([card.power for card in cards])


def names_of(cards: Iterable[Card]) -> list[str]:
    return [card.name for card in cards]


def in_order(cards: Iterable[Card]) -> list[Card]:
    return sorted(cards, key=lambda card: card.number)


@lru_cache(maxsize=16)
def read_cards(text: str | None = None, revision: int = REVISION) -> CardList:
    """The card list in a CSV text; the rulebook's, for None."""
    if text is None:
        text = (Path(__file__).parent / "cards.csv").read_text(encoding="utf-8")
    cards: dict[str, Card] = {}
    leaders: dict[str, Card] = {}
    rows = _rows(text) if revision > 1 else _rows_as_first_read(text)
    taken = {slug(row.cells.get("id", "")): 1 for row in rows}
    for number, row in enumerate(rows):
        with about(f"line {row.line}"):
            card = _card(row, number, taken)
            if card.id in cards:
                raise BadInput(f"two cards have the id {quoted(card.id)}. Leave the id of a copy empty.")
            if card.kind == "leader" and leaders.setdefault(card.deck, card) is not card:
                raise BadInput(f"the {card.deck} deck has two leaders.")
        cards[card.id] = card
    decks = {deck: tuple(c for c in cards.values() if c.deck == deck and c.kind != "leader") for deck in DECKS}
    for deck, members in decks.items():
        if len(members) > LARGEST_DECK:
            raise BadInput(f"the {deck} deck has {len(members):,} cards, more than the limit of {LARGEST_DECK:,}.")
        if deck != ARTIFACT and deck not in leaders:
            raise BadInput(f"the {deck} deck needs a leader: a card with leader in the column kind.")
    return CardList(cards, leaders, decks)


def _rows(text: str) -> list[Row]:
    """A row for each card, so one for each of a row's copies."""
    rows, cards = read_rows(text, _REQUIRED, _MOST_CARDS), list[Row]()
    given = rows[0].cells.keys() if rows else set()
    counts = [column for column in _COPIES if column in given]
    _check_columns(given, (*COLUMNS, *(counts or _COPIES[:1])))
    for row in rows:
        with about(f"line {row.line}"):
            copies = _whole(row.cells[counts[0]] or "1", counts[0], LARGEST_DECK) if counts else 1
        cards += [row, *[Row(row.line, row.cells | {"id": ""})] * (copies - 1)][:copies]
        if len(cards) > _MOST_CARDS:
            raise BadInput(f"with its copies it has more than the limit of {LARGEST_DECK:,} cards in a deck.")
    return cards


def _rows_as_first_read(text: str) -> list[Row]:
    """Revision 1 knew no copies and let a quote run on, and its saved games hold the text that it read so."""
    return read_rows(text, _REQUIRED, _MOST_CARDS, check_quotes=False)


def _check_columns(given: Set[str], known: tuple[str, ...]) -> None:
    """Extra columns are welcome, but a misspelt one would silently drop what it holds."""
    missing = [column for column in known if column not in given]
    for column in sorted(given - set(known)):
        if nearest := get_close_matches(column[:_LONGEST_NAME], missing, n=1, cutoff=0.75):
            raise BadInput(f'the header: unknown column {quoted(column)}. Did you mean "{nearest[0]}"?')


def _card(row: Row, number: int, taken: dict[str, int]) -> Card:
    cells = dict.fromkeys(COLUMNS, "") | row.cells
    deck = _word(cells["deck"], "deck", DECKS)
    name = cells["name"]
    if not name or len(name) > _LONGEST_NAME or name != printable(name):
        raise BadInput(f"a card needs a name of 1 to {_LONGEST_NAME} printable characters, not {quoted(name)}.")
    kind = _word(cells["kind"] or (ARTIFACT if deck == ARTIFACT else "event"), "kind", KINDS)
    ability = cells["ability"] and _word(cells["ability"], "ability", ABILITIES)
    room = cells["room"] and _word(cells["room"], "room", ROOMS)
    if (kind == ARTIFACT) != (deck == ARTIFACT):
        raise BadInput(f"the {deck} deck can't hold a card of the kind {kind}.")
    if (ability or room) and kind in ("leader", ARTIFACT):
        raise BadInput(f"a card of the kind {kind} can't have an ability or a room.")
    if (room or ability == "jettison-rooms") and deck != DOCTOR:
        raise BadInput("only the Doctor's cards can lead to a room or jettison rooms.")
    if deck == ARTIFACT and cells["power"] not in ("", "0"):
        raise BadInput("an artifact has no power, so leave that cell empty.")
    power = 0 if deck == ARTIFACT else _whole(cells["power"], "power", MOST_POWER)
    eye_spy = kind not in _LEFT_OUT_OF_EYE_SPY[deck]
    if cells["eye_spy"]:
        eye_spy = _SWITCHES[_word(cells["eye_spy"], "eye_spy value", _SWITCHES)]
    return Card(deck, _id(cells["id"], name, taken), name, power, kind, ability, room, eye_spy, cells["ccg"], number)


def _word(cell: str, what: str, known: Collection[str]) -> str:
    if not cell:
        raise BadInput(f"the {what} is missing. Write {listed(known, 'or')}.")
    return understood(what, cell, known)


def _whole(cell: str, what: str, most: int) -> int:
    # Spreadsheets may write 5 as 5.0, 5,00 or 5E+00.
    with suppress(ValueError):
        if (number := float(re.sub(r",(?=0{1,2}$)", ".", cell))) in range(most + 1):
            return int(number)
    raise BadInput(f"{what} must be a whole number from 0 to {most:,}, not {quoted(cell) if cell else 'empty'}.")


def _id(cell: str, name: str, taken: dict[str, int]) -> str:
    if cell:
        if not re.fullmatch(rf"\w[\w-]{{0,{_LONGEST_NAME}}}", slug(cell)):
            raise BadInput(f"an id is a short word of letters, digits and hyphens, not {quoted(cell)}.")
        return slug(cell)
    stem = made = "-".join(re.findall(r"[a-z0-9]+", _APOSTROPHE.sub("", fold(name)))) or "card"
    while made in taken:
        taken[stem] += 1
        made = f"{stem}-{taken[stem]}"
    taken[made] = 1
    return made
