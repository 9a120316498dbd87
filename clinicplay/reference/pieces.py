"""The games' pieces, each with the rules that bear on it, and the questions that everyone asks about a piece."""

import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

# Each heading of pieces.toml: its wording, and the questions that its first rule answers.
_HEADINGS = {
    "does": ("What it does", ["{}", "what does a {} do", "what is a {} for", "how does a {} work", "why get a {}"]),
    "costs": ("What it costs", ["how much is a {}", "what does a {} cost", "price of a {}"]),
    "pays": ("What it pays", ["how much do I earn for a {}"]),
    "goes": ("Where it goes", ["where can a {} go"]),
    "holds": ("Who fits in it", ["what is the capacity of a {}"]),
    "upkeep": ("What it costs each round", ["what is the upkeep of a {} each round"]),
    "scores": ("What it scores", ["how many points is a {} worth at the end"]),
}


class Piece(NamedTuple):
    title: str
    names: tuple[str, ...]
    rules: dict[str, tuple[str, ...]]
    """The ids under each heading."""

    def headed(self) -> dict[str, tuple[str, ...]]:
        """The ids under each heading's wording."""
        return {_HEADINGS[heading][0]: ids for heading, ids in self.rules.items()}

    def questions(self) -> Iterator[tuple[str, str]]:
        """Each with the id of the rule that answers it."""
        for heading, ids in self.rules.items():
            yield from ((ids[0], question.format(name)) for question in _HEADINGS[heading][1] for name in self.names)


@cache
def pieces() -> tuple[Piece, ...]:
    entries = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return tuple(
        Piece(title, tuple(entry.pop("names")), {heading: tuple(ids) for heading, ids in entry.items()})
        for title, entry in entries.items()
    )
