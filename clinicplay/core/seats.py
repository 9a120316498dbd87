"""Seats, and what they are called in sentences."""

from collections.abc import Mapping

from clinicplay.core.words import Name, tidied

CHANCE = "chance"
EDITOR = "edit"
"""Stands for the seat in a moment that `Game.edited` made."""
LONGEST_NAME = 30

_TITLES = {"doctor": "the Doctor", "sabbath": "Sabbath"} | {f"p{number}": f"Player {number}" for number in range(1, 5)}


class Seats(tuple[str, ...]):
    """Marks an event's fact as seats, which a sentence gives by the players' names."""

    __slots__ = ()


def seat_title(seat: str, names: Mapping[str, str] | None = None) -> str:
    return Name(names[seat]) if names and names.get(seat) else _TITLES.get(seat, seat)


def player_name(text: object) -> str:
    return tidied(str(text))[:LONGEST_NAME]
