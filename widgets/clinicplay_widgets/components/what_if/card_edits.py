"""Edits to a card list, which is kept as its CSV text. None is the rulebook's list."""

from collections.abc import Callable

from clinicplay.core.errors import BadInput
from clinicplay.core.spreadsheets import read_rows, write_rows
from clinicplay.core.words import capitalised, counted
from clinicplay.sabbath.cards import Card, read_cards

Cells = dict[str, str]
_MOST_CHANGES_TOLD = 8


def with_power(text: str | None, card_id: str, power: int) -> str:
    return _edited(text, card_id, lambda cells: [cells | {"power": str(power)}])


def with_copy(text: str | None, card_id: str) -> str:
    return _edited(text, card_id, lambda cells: [cells, cells | {"id": ""}])


def without(text: str | None, card_id: str) -> str:
    return _edited(text, card_id, lambda cells: [])


def _edited(text: str | None, card_id: str, edit: Callable[[Cells], list[Cells]]) -> str:
    cards = read_cards(text)
    rows = [row.cells for row in read_rows(cards.text(), ("id",), len(cards.cards))]
    edited = [new for cells in rows for new in (edit(cells) if cells["id"] == card_id else [cells])]
    try:
        return read_cards(write_rows([rows[0], *(cells.values() for cells in edited)])).text()
    except BadInput as error:
        raise BadInput(f"Not changed. {capitalised(str(error))}") from None


def card_changes(text: str | None) -> list[str]:
    """How a list differs from the rulebook's, in words."""
    if text is None:
        return []
    old, new = read_cards().cards, read_cards(text).cards
    words = [f"Without {card.name}" for card in old.values() if card.id not in new]
    for card in new.values():
        if card.id not in old:
            words.append(f"A further card: {card.name}" + (f", power {card.power}" if card.power else ""))
        elif card.power != old[card.id].power:
            words.append(f"{card.name}: power {card.power} (was {old[card.id].power})")
        elif _traits(card) != _traits(old[card.id]):
            words.append(f"{card.name} is changed")
    if len(words) > _MOST_CHANGES_TOLD:
        words[_MOST_CHANGES_TOLD:] = [counted(len(words) - _MOST_CHANGES_TOLD, "more card change")]
    return words


def _traits(card: Card) -> tuple[object, ...]:
    return (card.deck, card.name, card.kind, card.ability, card.room, card.eye_spy)
